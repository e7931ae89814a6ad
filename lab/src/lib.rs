//! Internal to fracas: scenarios, exact odds, simulation and reports.

pub mod matchup;
pub mod odds;
pub mod report;
pub mod scenario;
pub mod sim;
