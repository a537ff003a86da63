//! What we know about a provider that its schema and its wheel do not say.

use crate::{Package, Shape};

/// Labels that the gcp provider works out from `labels` and its own `defaultLabels`.
const DERIVED_LABELS: [&str; 2] = ["effectiveLabels", "pulumiLabels"];

/// Corrects a package, or any part of one. Applying it again changes nothing.
pub(crate) fn apply(package: &mut Package) {
    let base = package.parameterization.as_ref().map(|parameterization| parameterization.base_name.as_str());
    let is_bridged_google = base == Some("terraform-provider") && matches!(&*package.name, "google" | "google-beta");
    if package.name == "gcp" || is_bridged_google {
        google_credentials_are_secret(package);
    }
    if package.name == "gcp" {
        derived_labels_are_not_inputs(package);
        docs_mark_output_only_fields(package);
    }
}

/// `credentials` holds a service account's private key, and `externalCredentials` an identity token. Upstream marks
/// only `accessToken`.
fn google_credentials_are_secret(package: &mut Package) {
    for properties in [&mut package.provider.inputs, &mut package.provider.outputs, &mut package.config] {
        for name in ["accessToken", "credentials", "externalCredentials"] {
            if let Some(property) = properties.get_mut(name) {
                property.secret = true;
            }
        }
    }
}

/// The provider overwrites them, so setting one does nothing.
fn derived_labels_are_not_inputs(package: &mut Package) {
    for resource in package.resources.values_mut() {
        resource.inputs.retain(|name, input| input.required || !DERIVED_LABELS.contains(&name.as_str()));
    }
    for definition in package.types.values_mut() {
        let Shape::Object(properties) = &mut definition.shape else { continue };
        for name in DERIVED_LABELS {
            if let Some(property) = properties.get_mut(name) {
                property.output_only = true;
            }
        }
    }
}

/// A nested type serves as both input and output, so it lists the fields that the provider fills in among the others.
/// Only the start of their docs tells them apart.
fn docs_mark_output_only_fields(package: &mut Package) {
    for definition in package.types.values_mut() {
        let Shape::Object(properties) = &mut definition.shape else { continue };
        for property in properties.values_mut() {
            let docs = &property.description;
            property.output_only |= docs.starts_with("(Output)") || docs.starts_with("Output only.");
        }
    }
}
