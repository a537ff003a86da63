//! The files of one provider's SDK.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use pulumi_rust_schema::{Kind, Package, Release};
use serde_json::json;

use super::Files;

/// Names the plugin that an SDK needs, in the format of Pulumi's other languages.
pub(crate) const PLUGIN_FILE: &str = "pulumi-plugin.json";

/// Another package whose types an SDK uses.
pub struct External {
    pub package: Package,
    /// Its SDK, from the folder of the one being generated.
    pub path: PathBuf,
}

/// The other packages that `package` needs, each with its version.
pub fn external_packages(package: &Package) -> BTreeMap<String, Option<String>> {
    let mut externals = BTreeMap::new();
    package.walk_types(&mut |ty| {
        if let Kind::Named(reference) | Kind::Resource(reference) = &ty.kind {
            externals.extend(reference.package.clone());
        }
    });
    externals.retain(|name, _| *name != package.name && name != "pulumi");
    externals
}

/// Generates the code of `features`, or of all. `runtime` is the runtime's folder, from the SDK's.
pub fn generate(
    package: &Package,
    features: Option<&BTreeSet<String>>,
    runtime: &Path,
    externals: &[External],
) -> Result<Files> {
    let _ = (features, runtime, externals);
    let mut files = Files::new();
    files.insert(PLUGIN_FILE.into(), format!("{:#}\n", plugin(package)).into());
    anyhow::bail!("the generator is not part of this build")
}

fn plugin(package: &Package) -> serde_json::Value {
    let mut plugin = json!({ "resource": true, "name": package.name, "version": package.version });
    if let Some(server) = &package.plugin_download_url {
        plugin["server"] = json!(server);
    }
    if let Some(base) = &package.parameterization {
        let key = if base.extends_base { "extensionParameterization" } else { "parameterization" };
        plugin[key] = json!({ "name": package.name, "version": package.version, "value": base.parameter });
        (plugin["name"], plugin["version"]) = (json!(base.base_name), json!(base.base_version));
    }
    plugin
}

/// As much of a release as these features need.
pub(super) fn load(release: &Release, features: &BTreeSet<String>) -> Result<Package> {
    if release.name() != "gcp" {
        return release.load();
    }
    let services: Vec<_> = features.iter().map(|feature| release.service(feature)).collect::<Result<_>>()?;
    release.load_services(services)
}

/// The features of a release's SDK.
pub(crate) fn features(release: &Release) -> Result<Vec<String>> {
    Ok(release.services().into_iter().map(str::to_owned).collect())
}

/// The name of a release's SDK.
pub(crate) fn package_name(release: &Release) -> Result<String> {
    Ok(format!("pulumi-{}", release.name()))
}
