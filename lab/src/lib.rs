//! Internal to fracas: scenarios, exact odds, simulation and reports.

pub mod odds;
pub mod scenario;
