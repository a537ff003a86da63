//! Finds the mistakes in a stack that the cloud would refuse, or would accept and regret.

mod catalogue;
mod finding;
mod silence;

pub use catalogue::Check;
pub use finding::{Basis, Finding, Severity};
pub use silence::Silences;
