//! Lets a search go on past a panic, so that one common fault does not hide the rest.

use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

use libfuzzer_sys::Corpus;

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Replaces libFuzzer's panic hook, which aborts.
static KEEPS_GOING: LazyLock<bool> = LazyLock::new(|| {
    let note = |panic: &panic::PanicHookInfo| {
        *LAST_PANIC.lock().expect("noting cannot panic") = panic.to_string();
    };
    env::var_os("KEEP_GOING").inspect(|_| panic::set_hook(Box::new(note))).is_some()
});

/// Runs a test. With `KEEP_GOING` set, keeps the smallest input for each kind of panic.
pub fn judge(target: &str, input: &[u8], test: fn(&[u8])) -> Corpus {
    if !*KEEPS_GOING {
        test(input);
    } else if panic::catch_unwind(|| test(input)).is_err() {
        keep(target, input, &LAST_PANIC.lock().expect("noting cannot panic"));
        return Corpus::Reject;
    }
    Corpus::Keep
}

fn keep(target: &str, input: &[u8], panic: &str) {
    let (place, message) = panic.split_once('\n').unwrap_or((panic, ""));
    let place = place.rsplit('/').next().unwrap_or(place).replace(':', "-");
    let words = message.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let kind = words.take(9).collect::<Vec<_>>().join("-");

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("artifacts").join(target);
    let file = folder.join(format!("{place}{kind:.80}"));
    match fs::metadata(&file) {
        Ok(known) if known.len() <= input.len() as u64 => return,
        Ok(_) => {}
        Err(_) => eprintln!("finding {}: {panic}", file.display()),
    }
    fs::create_dir_all(folder).and_then(|()| fs::write(file, input)).expect("it is writable");
}
