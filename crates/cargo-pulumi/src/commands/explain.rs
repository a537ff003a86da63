use std::process::ExitCode;

use anstyle::Style;
use pulumi_rust_checks::Check;

use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// The id of a finding, such as iam-clash. Without one, every check is listed
    id: Option<String>,
}

const BOLD: Style = Style::new().bold();

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let text = match args.id {
        Some(id) => page(id.parse()?),
        None => {
            Check::ALL.iter().map(|check| format!("{BOLD}{:<22}{BOLD:#}{}\n", check.id(), check.summary())).collect()
        }
    };
    report::print_styled(&text)?;
    Ok(ExitCode::SUCCESS)
}

fn page(check: Check) -> String {
    let paragraphs: Vec<String> = check.explanation().split("\n\n").map(wrapped).collect();
    format!(
        "{BOLD}{check}{BOLD:#}: {}\n\n{}\n\n\
         To silence it:\n  \
         for one resource  // pulumi: allow({check})  above the line that declares it\n  \
         for a project     allow = [\"{check}\"]  under [package.metadata.pulumi] in Cargo.toml\n  \
         for one run       --allow {check}  or  --allow {check}=NAME\n",
        check.summary(),
        paragraphs.join("\n\n"),
    )
}

fn wrapped(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < 80) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
