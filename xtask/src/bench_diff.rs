//! The `diff` part of the benchmark.

use std::path::Path;

/// Measures the given release build of `cargo-pulumi`, and returns a Markdown table.
pub fn measure(_cargo_pulumi: &Path) -> anyhow::Result<String> {
    anyhow::bail!("the `diff` part is not part of this build")
}
