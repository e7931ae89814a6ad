//! Internal to fracas: scenarios, exact odds, simulation and reports.
//!
//! Nothing here is stable. The `fracas` command and the Python package are how to use it.

pub mod matchup;
pub mod matrix;
pub mod odds;
pub mod report;
pub mod scenario;
pub mod sim;
pub mod trials;
pub mod tune;
pub mod weights;
