use pulumi::prelude::*;

fn main() -> std::process::ExitCode {
    pulumi::run(program)
}

fn program(cx: &Context) -> pulumi::Result<()> {
    // `cargo pulumi search WORD` finds a resource and shows an example to put here.
    cx.export("stack", cx.stack());
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_program_previews() -> pulumi::Result<()> {
        pulumi::testing::Mocks::new().preview(super::program)?;
        Ok(())
    }
}
