//! What every command shares: the report goes to stdout, progress and errors to stderr, and three exit codes.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

/// The value of `--format`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Markdown,
    Html,
}

/// Writes text that holds ANSI styles to stdout. They are dropped under `NO_COLOR` and when stdout is no terminal.
pub fn print_styled(text: &str) -> Result<()> {
    write(anstream::stdout().lock(), text)
}

/// Writes to stdout byte for byte, for the formats that programs read.
pub fn print(text: &str) -> Result<()> {
    write(std::io::stdout().lock(), text)
}

fn write(mut stdout: impl Write, text: &str) -> Result<()> {
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the report"),
    }
}

/// Writes a line of progress or advice to stderr. Unlike `eprintln!`, it does not panic on a closed pipe.
pub fn note(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Exit 1 for an error finding or a breaking change, and otherwise 0.
pub fn exit_code(found_problem: bool) -> ExitCode {
    ExitCode::from(u8::from(found_problem))
}

/// Prints why the command could not run, and gives exit 2.
pub fn could_not_run(error: &anyhow::Error) -> ExitCode {
    const RED: Style = AnsiColor::Red.on_default().bold();
    let message = format!("{error:#}");
    let lines: Vec<_> = message.lines().map(pulumi_rust_text::terminal).collect();
    note(format_args!("{RED}error{RED:#}: {}", lines.join("\n")));
    ExitCode::from(2)
}
