//! What C cannot test. `tests/api.c` calls the library as an engine does.

use std::ffi::CStr;
use std::path::Path;

use fracas_compiler::{Disk, Options, compile};

use crate::program::{FracasProgram, fracas_program_load};
use crate::reply::{FracasReply, FracasStatus::*, confirm};
use crate::zone::{FracasZone, fracas_zone_drain_events, fracas_zone_free, fracas_zone_new};

#[test]
fn the_header_is_fresh() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    let (header, path) = (String::from_utf8(header).unwrap(), root.join("include/fracas.h"));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &header).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(header.lines()), "fracas.h is stale: test with UPDATE=1");
}

#[test]
fn a_panic_is_an_error_and_spoils_only_its_own_zone() {
    let file = compile(&Disk, "windup", Options::default()).to_bytes().unwrap();
    let mut program = FracasProgram::default();
    unsafe { fracas_program_load(file.as_ptr().cast(), file.len(), Some(&mut program), None) };
    let [spoilt, other] = [1, 2].map(|seed| {
        let mut zone = FracasZone::default();
        assert_eq!(fracas_zone_new(program, seed, Some(&mut zone), None), FracasOk);
        zone
    });

    let mut reply = FracasReply::EMPTY;
    assert_eq!(confirm(Some(&mut reply), || spoilt.with(|_| panic!("oops"))), FracasPanic);
    let said = unsafe { CStr::from_ptr(reply.data) };
    assert_eq!(said, cr#"{"message":"a bug in fracas: oops","reason":"panic"}"#);
    assert_eq!(fracas_zone_drain_events(spoilt, None), FracasPanic);
    assert_eq!(fracas_zone_drain_events(other, None), FracasOk);
    assert_eq!(fracas_zone_free(spoilt, None), FracasOk);
}
