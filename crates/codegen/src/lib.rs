//! Generates a Rust SDK from the model of a Pulumi package.
