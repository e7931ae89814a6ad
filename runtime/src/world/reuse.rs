//! Copies that reuse their memory, so that resetting a zone for the next fight allocates nothing.

use std::sync::Arc;

use crate::name::share;

/// Defines a struct whose `clone_from` reuses its memory, which the derived one does not.
macro_rules! reusable {
    ($(#[$attribute:meta])* pub(crate) struct $name:ident {
        $($(#[$doc:meta])* $visibility:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$attribute])*
        pub(crate) struct $name {
            $($(#[$doc])* $visibility $field: $kind,)*
        }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(super) use reusable;

/// An `Arc` that a reset zone keeps if it already has the same one.
#[derive(Default)]
pub(crate) struct Shared<T: ?Sized>(pub Arc<T>);

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    fn clone_from(&mut self, source: &Self) {
        share(&mut self.0, &source.0);
    }
}
