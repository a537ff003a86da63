//! Cuts a project's `src/python.rs` from the helpers that converted code can call, keeping those that it does.

use std::collections::BTreeSet;

use crate::crate_files::imports;

/// Items with an empty line between them and none inside.
const HELPERS: &str = include_str!("../support/python.rs");

pub fn module(called: &BTreeSet<&str>) -> String {
    let (header, items) = HELPERS.split_once("\n\n").unwrap_or_default();
    let functions: Vec<(&str, &str)> =
        items.split("\n\n").filter_map(|item| Some((name(item)?, item.trim_end()))).collect();
    let mut kept: BTreeSet<&str> = called.clone();
    while let Some((name, _)) = functions.iter().find(|(name, _)| {
        !kept.contains(name) && functions.iter().any(|(caller, code)| kept.contains(caller) && calls(code, name))
    }) {
        kept.insert(name);
    }
    let code: Vec<&str> = functions.iter().filter(|(name, _)| kept.contains(name)).map(|(_, code)| *code).collect();
    let code = code.join("\n\n");
    let imports: String = imports(&code, &BTreeSet::new()).iter().map(|path| format!("use {path};\n")).collect();
    format!("{header}\n\n{imports}{}{code}\n", if imports.is_empty() { "" } else { "\n" })
}

/// The manifest's lines for the libraries that these helpers use.
pub fn dependencies(called: &BTreeSet<&str>) -> Vec<&'static str> {
    let code = module(called);
    let libraries = [
        ("base64::", r#"base64 = "0.23""#),
        ("dotenvy::", r#"dotenvy = "0.15""#),
        ("regex::", r#"regex = "1""#),
        ("sha2::", r#"sha2 = "0.11""#),
        ("serde_saphyr::", r#"serde-saphyr = "3""#),
        ("serde_json::", r#"serde_json = { version = "1", features = ["preserve_order"] }"#),
    ];
    libraries.into_iter().filter(|(path, _)| code.contains(path)).map(|(_, line)| line).collect()
}

fn name(item: &str) -> Option<&str> {
    item.split_once("fn ")?.1.split(['(', '<']).next()
}

/// Whether the code calls the function or passes it to `map`. A method or a variable of that name does not count.
fn calls(code: &str, function: &str) -> bool {
    let is_call =
        |(at, _): (usize, &str)| code[..at].ends_with([' ', '(', '&', '!', '[']) && !code[..at].ends_with("fn ");
    code.match_indices(&format!("{function}(")).any(is_call) || code.contains(&format!(".map({function})"))
}
