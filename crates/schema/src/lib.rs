//! The model of a Pulumi package, read from a schema or a Python wheel.
//!
//! [`Package`] is the model, and [`Package::from_json`] reads one from a schema. A [`Release`] is a published version
//! or a file, which a [`Cache`] downloads and parses once, a service at a time.

mod fixups;
mod json;
mod model;
mod release;
mod tokens;
mod wheel;

pub use json::SchemaError;
pub use model::*;
pub use release::{Cache, Release, ReleaseSpec};
pub use wheel::{Archive, ArchiveFile};
