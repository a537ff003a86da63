//! The structure of a Rust type, from which a component provider derives its schema.

use std::borrow::Cow;

/// Parts are functions, so that a recursive type has a finite shape.
pub enum Shape {
    /// One of the schema's `type`s.
    Primitive(&'static str),
    /// `Any`, `Asset` or `Archive`.
    Builtin(&'static str),
    List(fn() -> Shape),
    Map(fn() -> Shape),
    Optional(fn() -> Shape),
    Output(fn() -> Shape),
    Object(ObjectShape),
}

pub struct ObjectShape {
    pub name: &'static str,
    pub module: &'static str,
    pub docs: Docs,
    pub fields: fn() -> Vec<Field>,
}

/// A field by its wire name.
type Field = (Cow<'static, str>, Docs, Shape);

/// The lines of a doc comment.
type Docs = &'static [&'static str];
