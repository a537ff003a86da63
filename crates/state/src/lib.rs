//! Reads what the Pulumi CLI prints about a stack: `stack export`, a local backend's own file, and `preview --json`.
//!
//! No secret survives the reading, even from `--show-secrets`: each becomes `Value::Secret(Value::Unknown)`.

mod document;
mod preview;
mod resource;
mod values;

pub use document::{Document, Stack, parse, read};
pub use preview::{Diagnostic, Preview, Step};
pub use resource::{Position, Resource};
pub use values::is_credential;
