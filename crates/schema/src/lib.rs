//! The model of a Pulumi package, read from a schema or a Python wheel.

mod model;

pub use model::*;
