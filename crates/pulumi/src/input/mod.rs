//! What setters accept, and how it becomes a property.

mod builders;
mod fits;
mod literals;
mod property;

pub use builders::{Builder, ListBuilder, MapBuilder, MixedList, MixedMap, Object};
pub use fits::Fits;
pub(crate) use fits::{Anything, fit};
pub use property::Property;
pub(crate) use property::Step;

use crate::Output;

/// Anything that can stand for a value in a program: a literal, a collection, an output, arguments or a resource,
/// owned or borrowed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be sent to Pulumi",
    note = "use `&str`, `String`, `i64`, `f64`, `bool`, a list or map of those, or an `Output`"
)]
pub trait IntoOutput: Sized {
    /// The type of the value that this stands for: `String` for `&str`, `T` for `Output<T>` and for `Option<T>`.
    type Value;
    /// What decides the targets that it fits. It differs from `Value` where the target decides the type.
    #[doc(hidden)]
    type Kind;
    #[doc(hidden)]
    type Form;

    #[doc(hidden)]
    fn into_property(self) -> Property;

    /// This as an output. To name the type instead of inferring it, use [`Output::new`].
    fn into_output(self) -> Output<Self::Value> {
        Output::from_property(self.into_property())
    }
}

/// What a required argument of type `T` accepts: a literal or an [`Output`], owned or borrowed.
///
/// An `i64` also fits `f64`, pairs fit a map, and everything fits [`Value`](crate::Value).
#[diagnostic::on_unimplemented(
    message = "this argument takes `{T}`, not `{Self}`",
    label = "expected `{T}`, or an `Output` of it"
)]
pub trait Input<T>: OptionalInput<T> + IntoOutput<Form: Present> {}

/// What an optional argument of type `T` accepts: an [`Input`], or an `Option` of one.
#[diagnostic::on_unimplemented(
    message = "this argument takes `{T}`, not `{Self}`",
    label = "expected `{T}`, or an `Output` of it"
)]
pub trait OptionalInput<T>: IntoOutput<Kind: Fits<T>> {}

/// An input that is not an output, for an argument that the provider needs to know at once.
pub trait Plain: IntoOutput<Form: Immediate> {}

impl<T, I: IntoOutput<Kind: Fits<T>, Form: Present>> Input<T> for I {}
impl<T, I: IntoOutput<Kind: Fits<T>>> OptionalInput<T> for I {}
impl<I: IntoOutput<Form: Immediate>> Plain for I {}

/// The three forms that an input takes.
pub struct Literal;
pub struct Later;
pub struct Maybe<F>(F);

#[diagnostic::on_unimplemented(
    message = "this argument is required, so it cannot be an `Option`",
    label = "unwrap it, or give a default"
)]
pub trait Present {}
impl Present for Literal {}
impl Present for Later {}

#[diagnostic::on_unimplemented(
    message = "this argument must be a plain value, not an `Output`",
    label = "the provider needs to know this at once"
)]
pub trait Immediate {}
impl Immediate for Literal {}
impl<F: Immediate> Immediate for Maybe<F> {}
