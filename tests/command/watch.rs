use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{ARENA, Folder};

/// Only so that a broken watcher fails the test, rather than hanging it.
const PATIENCE: Duration = Duration::from_secs(60);

struct Watching {
    command: Child,
    stderr: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder, line: &str) -> Self {
        let mut command = folder.command(line).stderr(Stdio::piped()).spawn().expect("it starts");
        let lines = BufReader::new(command.stderr.take().expect("it is piped")).lines();
        let (sender, stderr) = mpsc::channel();
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { command, stderr }
    }

    #[track_caller]
    fn until(&self, text: &str) {
        for wanted in [text, "Watching"] {
            while !self.stderr.recv_timeout(PATIENCE).expect(wanted).contains(wanted) {}
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        _ = self.command.kill().and_then(|()| self.command.wait());
    }
}

#[test]
fn a_watch_follows_edits_new_files_and_dependencies() {
    let folder = Folder::new()
        .with("base.yaml", ARENA)
        .with("top/pack.yaml", "pack: top\ndepends: [../base.yaml]\n");
    let watching = Watching::start(&folder, "check top --watch");
    watching.until("no problems");

    folder.write("top/more/new.yaml", "attribute_defs: {luck: fate}");
    watching.until("`fate`");

    // As editors save: a new file takes the old one's place.
    folder.write("draft", ARENA.replace("might: 0", "might: 0, fate: 1"));
    fs::rename(folder.path("draft"), folder.path("base.yaml")).unwrap();
    watching.until("no problems");

    fs::remove_file(folder.path("base.yaml")).unwrap();
    watching.until("base.yaml");
    folder.write("base.yaml", ARENA);
    watching.until("`fate`");
}

#[test]
fn a_watch_follows_a_table() {
    let folder = Folder::new()
        .with("gems.yaml", "pack: gems\nitem_defs: {<id>: {for_each: data/gems.csv}}\n")
        .with("data/gems.csv", "id\nruby\n");
    let watching = Watching::start(&folder, "check gems.yaml --watch");
    watching.until("no problems");
    folder.write("data/gems.csv", "id\nruby\nruby\n");
    watching.until("defined twice");
}
