//! The compiler from outside: text in, diagnostics and programs out.

mod classes;
mod defaults;
mod expansion;
mod formulas;
mod generated;
mod keep_going;
mod layers;
mod limits;
mod mistakes;
mod named;
mod pages;
mod robustness;
mod scenarios;
mod schema;
mod slips;
mod support;
mod warnings;
