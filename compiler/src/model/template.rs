//! The keys of templates, of `for_each` and of edits to lists.

use serde::Deserialize;

use super::{Headed, Spanned};

/// An op's `with`. By the time it is decoded, the filled template has taken the arguments' place.
#[derive(Debug, Deserialize)]
pub struct Filled<T>(pub Box<Spanned<Headed<T>>>);

// These give the schema the shapes of keys that are acted on before decoding.

#[derive(Debug)]
pub struct Parameters;

#[derive(Debug)]
pub struct Arguments;

#[derive(Debug)]
pub struct ForEach;

#[derive(Debug)]
pub struct Edits;
