//! What the targets share: first inputs, mutations that keep an input readable, and a fight.

pub mod fight;
mod findings;
pub mod seeds;
pub mod text;
pub mod tree;

use fracas_compiler::{Compilation, Diagnostic, Options, Overlay, compile};
use fracas_runtime::Program;

pub use findings::judge;

/// What follows this in an input is every table that its pack names.
pub const TABLE: &str = "\n#table\n";

pub fn compile_source(source: impl Into<Vec<u8>>, options: Options) -> Compilation {
    let mut pack: Vec<u8> = source.into();
    let mut sources = Overlay::new();
    if let Some(end) = pack.windows(TABLE.len()).position(|bytes| bytes == TABLE.as_bytes()) {
        let table = pack.split_off(end).split_off(TABLE.len());
        let text = String::from_utf8_lossy(&pack);
        let paths = text.split([' ', ',', '}', '\n']).filter(|word| word.ends_with(".csv"));
        paths.for_each(|path| sources.insert(path, table.clone()));
    }
    compile(&sources.with("pack.yaml", pack), "pack.yaml", options)
}

/// Whatever the compiler writes, an engine loads.
pub fn load(compilation: &Compilation) -> Option<Program> {
    Some(Program::load(&compilation.to_bytes()?).expect("what compiles loads"))
}

pub fn assert_presentable(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics.iter().take(8) {
        let text = diagnostic.render(false);
        assert!(text.contains(diagnostic.code), "no code in {text}");
        assert!(
            text.chars().all(|c| matches!(c, '\n' | '\t') || !c.is_control()),
            "a control in {text:?}"
        );
        assert!(!text.contains("tell the makers"), "only the verifier saw it: {text}");
        serde_json::to_string(diagnostic).expect("a diagnostic is JSON");
        diagnostic.label.location.text();
    }
}

/// Puts a mutated input in libFuzzer's buffer, cut to fit, and gives its size.
pub fn deliver(input: &[u8], buffer: &mut [u8], max_size: usize) -> usize {
    let size = input.len().min(max_size);
    buffer[..size].copy_from_slice(&input[..size]);
    size
}
