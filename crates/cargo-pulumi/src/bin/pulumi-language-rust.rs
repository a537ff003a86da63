//! The language host that the Pulumi CLI starts for `runtime: rust`.

fn main() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}
