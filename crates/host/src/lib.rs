//! The language host that lets the Pulumi CLI run Rust programs.
