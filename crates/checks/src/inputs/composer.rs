//! Fields that only one generation of Cloud Composer has. An environment takes half an hour to fail on them.

use pulumi_rust_wire::{Map, PropertyPath, Value};

use super::Walk;
use super::combinations::is_filled;
use crate::rules::Object;
use crate::{Basis, Check, Severity};

/// Fields of Composer 3 whose docs do not say so, with what earlier generations use.
const ONLY_IN_THREE: [(&str, &str); 4] = [
    ("enablePrivateEnvironment", "config.privateEnvironmentConfig"),
    ("enablePrivateBuildsOnly", "config.privateEnvironmentConfig"),
    ("composerNetworkAttachment", "config.nodeConfig.network"),
    ("composerInternalIpv4CidrBlock", "config.privateEnvironmentConfig.cloudComposerNetworkIpv4CidrBlock"),
];

/// Fields that Composer 3 dropped, with what it uses.
const NOT_IN_THREE: [(&str, &str); 1] = [("privateEnvironmentConfig", "config.enablePrivateEnvironment")];

pub(super) fn check(walk: &mut Walk) {
    let resource = walk.resource;
    let generation = || {
        let version = resource.input("config")?.get("softwareConfig")?.get("imageVersion")?.as_str()?;
        version.strip_prefix("composer-")?.split(['.', '-']).next()?.parse().ok()
    };
    if let Some(generation) = resource.is("composer.Environment").then(generation).flatten() {
        let object = Object::of_resource(resource.package, resource.schema);
        check_object(walk, generation, &object, resource.inputs, &PropertyPath::default());
    }
}

fn check_object(walk: &mut Walk, generation: u32, object: &Object, values: &Map, path: &PropertyPath) {
    for (name, value) in
        values.iter().filter(|(name, value)| is_filled(value) && !super::is_providers_default(values, name))
    {
        let Some(property) = object.fields.get(name) else { continue };
        let path = path.join(name.as_str());
        let instead =
            |table: &[(&str, &'static str)]| table.iter().find(|(field, _)| field == name).map(|(_, instead)| *instead);
        let ours = if generation < 3 { instead(&ONLY_IN_THREE) } else { instead(&NOT_IN_THREE) };
        let (basis, fix) = match (ours, excluding_sentence(&property.description, generation)) {
            (Some(instead), _) => (
                Basis::Reason("Composer 3 replaced the network settings of earlier generations."),
                format!("use `{instead}`, or change `imageVersion`"),
            ),
            (None, Some(sentence)) => (Basis::Docs(sentence), "remove it, or change `imageVersion`".to_owned()),
            (None, None) => {
                if let (Some(inner), Value::Map(values)) =
                    (Object::of_type(object.package, &property.ty, ""), value.inner())
                {
                    check_object(walk, generation, &inner, values, &path);
                }
                continue;
            }
        };
        let purpose = if ours.is_some() && generation < 3 {
            "is for Composer 3"
        } else {
            "is for another generation of Composer"
        };
        let message =
            format!("`{name}` {purpose}, and `config.softwareConfig.imageVersion` selects Composer {generation}");
        let finding = walk.report(Check::Requires, Severity::Error, message, fix);
        finding.path = path.to_string();
        finding.basis = Some(basis);
    }
}

/// The sentence on which versions have a field, if it leaves out this generation.
fn excluding_sentence(description: &str, generation: u32) -> Option<String> {
    let start = description.find("supported for Cloud Composer environments in ")?;
    let sentence = description[start..].split(". ").next()?.trim_end_matches('.');
    let mentions = sentence
        .split("composer")
        .skip(1)
        .filter_map(|rest| rest.trim_start_matches(['-', ' ']).chars().next()?.to_digit(10));
    let mentions: Vec<u32> = mentions.collect();
    let open_ended = sentence.contains("newer") || sentence.contains("higher");
    let supported = mentions.iter().any(|named| *named == generation || (open_ended && *named < generation));
    (!mentions.is_empty() && !supported).then(|| format!("This field is {sentence}."))
}
