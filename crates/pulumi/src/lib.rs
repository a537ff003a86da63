//! The runtime that a Pulumi program in Rust links.
