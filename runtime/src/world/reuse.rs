//! Copies that reuse their memory, so that resetting a zone for the next fight allocates nothing.

use std::{
    collections::BTreeSet,
    ops::{Deref, DerefMut},
    sync::Arc,
};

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

            #[inline(always)]
            fn clone_from(&mut self, source: &Self) {
                #[allow(unused_imports)]
                use $crate::world::reuse::{Reuse, ReuseList};
                $((&mut self.$field).reuse(&source.$field);)*
            }
        }
    };
}
pub(super) use reusable;

/// A method call finds this before [`Reuse`], which takes one more reference.
pub(super) trait ReuseList {
    fn reuse(&mut self, source: &Self);
}

impl<T: Clone> ReuseList for Vec<T> {
    /// Most are empty on both sides.
    #[inline(always)]
    fn reuse(&mut self, source: &Self) {
        if source.is_empty() {
            self.clear();
        } else if self.len() == source.len() {
            self.iter_mut().zip(source).for_each(|(own, source)| own.clone_from(source));
        } else {
            self.clone_from(source);
        }
    }
}

impl<T: Copy + Ord> ReuseList for BTreeSet<T> {
    #[inline(always)]
    fn reuse(&mut self, source: &Self) {
        if !(self.is_empty() && source.is_empty()) && self != source {
            self.retain(|member| source.contains(member));
            self.extend(source);
        }
    }
}

pub(super) trait Reuse<T> {
    fn reuse(&mut self, source: &T);
}

impl<T: Clone> Reuse<T> for &mut T {
    #[inline(always)]
    fn reuse(&mut self, source: &T) {
        T::clone_from(self, source);
    }
}

/// An `Arc` that a reset zone keeps if it already has the same one.
#[derive(Default)]
pub(crate) struct Shared<T: ?Sized>(pub Arc<T>);

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    fn clone_from(&mut self, source: &Self) {
        // Threads contend for the count.
        if !Arc::ptr_eq(&self.0, &source.0) {
            self.0 = Arc::clone(&source.0);
        }
    }
}

/// A list whose first entry stands for nothing and never changes, so that a reset passes over it.
pub(crate) struct AfterNothing<T>(pub Vec<T>);

impl<T: Clone> Clone for AfterNothing<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        if self.len() == source.len() {
            for (own, source) in self[1..].iter_mut().zip(&source[1..]) {
                copy_apart(own, source);
            }
        } else {
            self.0.clone_from(source);
        }
    }
}

/// Out of line, the two are known not to overlap, so neighbouring fields are copied together.
#[inline(never)]
fn copy_apart<T: Clone>(own: &mut T, source: &T) {
    own.clone_from(source);
}

impl<T> Deref for AfterNothing<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for AfterNothing<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

/// A box that may be empty, and keeps its memory through a reset that empties it.
pub(crate) struct Spare<T> {
    used: Option<Box<T>>,
    unused: Option<Box<T>>,
}

impl<T: Clone> Spare<T> {
    #[inline(always)]
    pub fn get(&self) -> Option<&T> {
        self.used.as_deref()
    }

    #[inline]
    pub fn get_or_insert(&mut self, value: &T) -> &mut T {
        self.get_or_fill(|| value)
    }

    /// Where `value` gives a static, the copy is compiled for what that holds.
    #[inline]
    pub fn get_or_fill<'v>(&mut self, value: impl FnOnce() -> &'v T) -> &mut T
    where
        T: 'v,
    {
        self.used.get_or_insert_with(|| filled(self.unused.take(), value))
    }
}

#[inline(never)]
fn filled<'v, T: Clone + 'v>(unused: Option<Box<T>>, value: impl FnOnce() -> &'v T) -> Box<T> {
    let value = value();
    let Some(mut unused) = unused else { return Box::new(value.clone()) };
    T::clone_from(&mut unused, value);
    unused
}

impl<T> Default for Spare<T> {
    fn default() -> Self {
        Self { used: None, unused: None }
    }
}

impl<T: Clone> Clone for Spare<T> {
    fn clone(&self) -> Self {
        Self { used: self.used.clone(), unused: None }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if self.used.is_some() {
            self.unused = self.used.take();
        }
        if let Some(value) = source.get() {
            self.get_or_insert(value);
        }
    }
}
