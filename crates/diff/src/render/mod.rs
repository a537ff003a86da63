//! A report in each format.

mod html;
mod json;
mod markdown;
mod outline;
mod text;

pub(crate) use self::html::html;

/// Which folded kinds of change a text or Markdown report lists in full.
#[derive(Clone, Copy, Debug, Default)]
pub struct Show {
    pub additive: bool,
    pub docs: bool,
}
