//! What the backend knows of stacks.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value as Json;

use super::Op;
use super::cli::{optional_text, text};

/// One line of `pulumi stack ls`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StackSummary {
    pub name: String,
    /// In RFC 3339.
    pub last_update: Option<String>,
    pub resource_count: Option<u64>,
    /// Only Pulumi Cloud says.
    pub is_updating: Option<bool>,
}

/// One entry of a stack's history.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PastUpdate {
    /// `update`, `refresh`, `destroy` or `import`.
    pub kind: String,
    pub message: String,
    /// `succeeded`, `failed` or `in-progress`.
    pub result: String,
    /// In RFC 3339, as `ended` is.
    pub started: String,
    pub ended: Option<String>,
    pub changes: BTreeMap<Op, u64>,
}

/// A stack's whole state, as `pulumi stack export` prints it. Its secrets stay encrypted.
#[derive(Clone, PartialEq)]
pub struct Deployment(String);

impl StackSummary {
    pub(super) fn parse(json: &Json) -> StackSummary {
        StackSummary {
            name: text(&json["name"]),
            last_update: optional_text(&json["lastUpdate"]),
            resource_count: json["resourceCount"].as_u64(),
            is_updating: json["updateInProgress"].as_bool(),
        }
    }
}

impl PastUpdate {
    pub(super) fn parse(json: &Json) -> PastUpdate {
        PastUpdate {
            kind: text(&json["kind"]),
            message: text(&json["message"]),
            result: text(&json["result"]),
            started: text(&json["startTime"]),
            ended: optional_text(&json["endTime"]),
            changes: super::event::changes(&json["resourceChanges"]),
        }
    }
}

impl Deployment {
    /// Takes the text of an export. The engine checks it when it is imported.
    pub fn from_json(json: impl Into<String>) -> Deployment {
        Deployment(json.into())
    }

    pub fn as_json(&self) -> &str {
        &self.0
    }
}

// One that was exported with `--show-secrets` holds them in the clear.
impl fmt::Debug for Deployment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Deployment({} bytes)", self.0.len())
    }
}
