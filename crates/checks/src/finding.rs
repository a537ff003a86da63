use crate::Check;

/// One mistake in one resource. No text in it holds a secret. It may hold the user's own text, so quote it for the
/// format that it is printed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub check: Check,
    pub severity: Severity,
    pub urn: String,
    /// In wire names, such as `rules[0].action`. Empty for the whole resource.
    pub path: String,
    pub message: String,
    /// The sentence of the provider's docs that this rests on, or our own reason where the docs lack the rule.
    pub basis: Option<Basis>,
    pub fix: String,
    /// The other resources that take part in the mistake.
    pub related: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Certain to fail or to do harm.
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    Docs(String),
    Reason(&'static str),
}

impl Finding {
    /// A finding on a whole resource, with nothing to cite.
    pub fn new(
        check: Check,
        severity: Severity,
        urn: &str,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        Finding {
            check,
            severity,
            urn: urn.to_owned(),
            path: String::new(),
            message: message.into(),
            basis: None,
            fix: fix.into(),
            related: Vec::new(),
        }
    }
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

impl Basis {
    pub fn text(&self) -> &str {
        match self {
            Basis::Docs(sentence) => sentence,
            Basis::Reason(reason) => reason,
        }
    }
}

impl std::fmt::Display for Basis {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Basis::Docs(sentence) => write!(formatter, "the docs say: {sentence}"),
            Basis::Reason(reason) => write!(formatter, "not in the provider's docs: {reason}"),
        }
    }
}
