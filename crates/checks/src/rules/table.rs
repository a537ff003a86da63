//! Rules that the provider's docs lack or misstate, each with its reason.

use pulumi_rust_facts::Relation;

use super::{Object, Rule, Test};

pub fn tests(_object: &Object, _name: &str) -> Vec<Rule<Test>> {
    Vec::new()
}

pub fn relations(_object: &Object) -> Vec<Rule<Relation>> {
    Vec::new()
}
