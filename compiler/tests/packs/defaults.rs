//! What is left out of a definition.

use crate::support::{build, program};

#[test]
fn a_band_with_no_label_is_called_after_its_result() {
    let pack = program(build("check_defs: {c: {dice: d6, bands: [{min: 4}, {success: false}]}}"));
    let bands = pack.checks[0].bands.iter().map(|band| (band.label.as_str(), band.success));
    assert_eq!(bands.collect::<Vec<_>>(), [("success", true), ("fail", false)]);
}
