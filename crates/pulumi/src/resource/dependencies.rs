use super::Kind;
use crate::engine::lock;
use crate::input::Property;
use crate::output::View;
use crate::{AnyResource, IntoOutput, Output, Resource, Result, Value};

/// A borrowed resource, or a tuple, list or `Option` of resources.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource or a list of them",
    note = "borrow each resource; join resources of different types in a tuple: `(&a, &b)`"
)]
pub trait Dependencies {
    #[doc(hidden)]
    fn add_to(self, resources: &mut Vec<AnyResource>);
}

impl<R: Resource> Dependencies for &R {
    fn add_to(self, resources: &mut Vec<AnyResource>) {
        resources.push(self.as_any().clone());
    }
}

macro_rules! collections {
    ($([$($generics:tt)*] $ty:ty,)*) => {$(
        impl<R: Resource, $($generics)*> Dependencies for $ty {
            fn add_to(self, resources: &mut Vec<AnyResource>) {
                resources.extend(self.iter().map(|resource| resource.as_any().clone()));
            }
        }
    )*};
}
collections!([] Vec<R>, [] &Vec<R>, [] &[R], [const N: usize] [R; N], [const N: usize] &[R; N], [] Option<R>, [] &Option<R>,);

/// The resources that an `apply_in` makes.
impl<R: Resource> Dependencies for &Output<Vec<R>> {
    fn add_to(self, resources: &mut Vec<AnyResource>) {
        resources.push(AnyResource::over(self.into_property()));
    }
}

macro_rules! tuples {
    ($(($($name:ident $index:tt),*))*) => {$(
        impl<$($name: Dependencies),*> Dependencies for ($($name,)*) {
            fn add_to(self, resources: &mut Vec<AnyResource>) {
                $(self.$index.add_to(resources);)*
            }
        }
    )*};
}
crate::output::for_tuples!(tuples);

/// References to `resources`, with each local component replaced by the resources in it.
///
/// This is done when the dependent is made, so it only ever waits for resources made before it. A child that depends
/// on its own parent therefore cannot wait for itself, nor for a sibling that waits for it.
pub(crate) fn expand(resources: &[AnyResource]) -> Property {
    let (mut pending, mut references) = (resources.to_vec(), Vec::new());
    while let Some(resource) = pending.pop() {
        match resource.0.kind {
            Kind::Local => pending.extend_from_slice(&lock(&resource.0.children)),
            Kind::Custom | Kind::Remote => references.push(resource.0.reference.clone()),
        }
    }
    Property::List(references)
}

/// The URNs of the resources that `references` holds or comes from, sorted.
pub(crate) async fn urns_of(references: &Property) -> Result<Vec<String>> {
    let (mut value, mut urns) = (references.resolve().await?, Vec::new());
    value.lift_dependencies(&mut urns);
    add_references(&mut value, &mut urns);
    urns.sort_unstable();
    urns.dedup();
    Ok(urns)
}

pub(super) fn add_references(value: &mut Value, urns: &mut Vec<String>) {
    match value {
        Value::Resource(resource) => urns.push(resource.urn.clone()),
        value => value.for_each_child(&mut |child| add_references(child, urns)),
    }
}
