//! Finds the mistakes in a stack that the cloud would refuse, or would accept and regret.
//!
//! [`check`] walks each resource's inputs beside its schema, then looks at the resources together. Rules are read from the
//! docs of a property when a stack first sets it, so the cost follows the stack and not the provider.

mod catalogue;
mod finding;
mod graph;
mod inputs;
mod rules;
mod silence;
mod stack;

use pulumi_rust_schema::Package;

pub use catalogue::Check;
pub use finding::{Basis, Finding, Severity};
pub use rules::{Census, census};
pub use silence::Silences;
pub use stack::{Resource, Stack};

/// Every finding on `stack`, in the order of its resources. A resource whose type is in none of `packages` is skipped, so
/// the packages need hold only the types that the stack uses.
pub fn check(packages: &[Package], stack: &Stack) -> Vec<Finding> {
    let stack = stack::TypedStack::new(packages, stack);
    let mut rules = rules::Rulebook::default();
    let mut findings = Vec::new();
    for resource in &stack.resources {
        inputs::check(resource, &stack, &mut rules, &mut findings);
    }
    graph::check(&stack, &mut findings);
    findings.sort_by_key(|finding| stack.position(&finding.urn));
    findings
}
