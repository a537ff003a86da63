//! The four formats of a report.

mod html;
mod json;
mod markdown;
mod mermaid;
mod text;
