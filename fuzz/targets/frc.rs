//! A compiled file with a good checksum: loaded, listed and played.

#![no_main]

use std::sync::LazyLock;

use fracas_compiler::Options;
use fracas_fuzz::tree::{Grafts, unseal};
use fracas_fuzz::{compile_source, fight, seeds};
use fracas_ir::{Decoded, decode, listing};
use fracas_runtime::Program;
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

fn files() -> Vec<Vec<u8>> {
    let build = |(index, source)| {
        compile_source(source, Options::default().strip(index % 4 > 0)).to_bytes()
    };
    seeds::packs().into_iter().enumerate().filter_map(build).collect()
}

static GRAFTS: LazyLock<Grafts> = LazyLock::new(|| {
    Grafts::new(files().iter().filter_map(|file| unseal(file)).flat_map(|(_, items)| items))
});

fn test(file: &[u8]) {
    let Ok(program) = Program::load(file) else { return };
    let Decoded { pack, debug, .. } = decode(file).expect("it has loaded");
    for section in listing::sections(&pack) {
        section.names().iter().for_each(|name| drop(section.listing(name, &pack, debug.as_ref())));
    }
    fight::play(&program);
}

fuzz_target!(init: seeds::sow("frc", files), |input: &[u8]| -> Corpus {
    fracas_fuzz::judge("frc", input, test)
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    GRAFTS.mutator(buffer, size, max_size, seed)
});
