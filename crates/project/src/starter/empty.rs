fn main() -> std::process::ExitCode {
    pulumi::run(|cx| {
        // `cargo pulumi search WORD` finds a resource and shows an example to put here.
        cx.export("stack", cx.stack());
        Ok(())
    })
}
