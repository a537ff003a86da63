//! Pulumi's YAML files, read as the engine reads them.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use serde_json::{Map, Value};

/// Reads a file whose top level is a mapping. JSON is YAML too.
pub(crate) fn read(path: &Path) -> Result<Map<String, Value>> {
    let text = pulumi_rust_text::read(path)?;
    let mut options = serde_saphyr::Options::default();
    options.strict_booleans = true;
    options.legacy_octal_numbers = true;
    // The lines around a mistake may hold a secret.
    options.with_snippet = false;
    match serde_saphyr::from_str_with_options(&text, options) {
        Ok(Value::Object(mapping)) => Ok(mapping),
        Ok(Value::Null) => Ok(Map::new()),
        Ok(_) => bail!("{} must hold `key: value` lines", path.display()),
        Err(error) => Err(anyhow!("{} is not valid YAML: {error}", path.display())),
    }
}
