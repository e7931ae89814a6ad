//! Pack source: compiled, its diagnostics shown, and then played.

#![no_main]

use std::sync::LazyLock;

use fastrand::Rng;
use fracas_compiler::Options;
use fracas_fuzz::{TABLE, assert_presentable, compile_source, deliver, fight, load, seeds};
use fracas_fuzz::{text::Phrases, tree::Grafts};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

const YAML: &str = "&a *a <<: ? ! !!str | |+ >- |2 # , : - [ ] { } [] {} ~ null true .inf .nan 0x1f \
    \n---\n \n...\n %YAML \\u \\x extends remove renamed_from params with for_each add <x> <id> _defs .csv ; sep=; \"\" $value % ms rounds";

static PHRASES: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(seeds::packs(), YAML));
static GRAFTS: LazyLock<Grafts> = LazyLock::new(|| {
    Grafts::new(seeds::packs().iter().filter_map(|pack| seeds::documents(pack)).flatten())
});

fn test(source: &[u8]) {
    let compilation = compile_source(source, Options::default().keep_going(true));
    assert_presentable(compilation.diagnostics());
    compilation.scenarios();
    match load(&compilation) {
        Some(program) => fight::play(&program),
        None => assert!(compilation.has_errors(), "no program, and no error"),
    }
}

fuzz_target!(init: seeds::sow("pack", seeds::packs), |input: &[u8]| -> Corpus {
    fracas_fuzz::judge("pack", input, test)
});

fn graft(source: &[u8], rng: &mut Rng) -> Option<String> {
    let source = str::from_utf8(source).ok()?;
    let (pack, table) = source.split_at(source.find(TABLE).unwrap_or(source.len()));
    let mut documents = seeds::documents(pack)?;
    GRAFTS.mutate(rng.choice(&mut documents)?, rng)?;
    let texts: Result<Vec<_>, _> = documents.iter().map(serde_yaml::to_string).collect();
    Some(texts.ok()?.join("---\n") + table)
}

fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let rng = &mut Rng::with_seed(u64::from(!seed));
    match rng.bool().then(|| graft(&buffer[..size], rng)).flatten() {
        Some(source) => deliver(source.as_bytes(), buffer, max_size),
        None => PHRASES.mutator(buffer, size, max_size, seed),
    }
});
