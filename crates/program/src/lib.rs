//! One small program tree, and the Rust source that it becomes.
