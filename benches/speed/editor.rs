//! From an edit in an editor to its diagnostics, through the language server.

use std::io::BufReader;
use std::process::{Command, Stdio};

use fracas_compiler::{Disk, Options, compile};
use lsp_server::{Message, Notification, Request};
use serde_json::json;

use crate::measure::{at_most, figure, race};
use crate::{FRACAS, Outcome, monsters};

pub fn edit() -> Outcome {
    let folder = tempfile::tempdir()?;
    let pack = fracas_import::srd5e(&monsters()?)?;
    pack.write(folder.path(), true)?;
    let sources = pack.files.iter().filter(|(name, _)| name.ends_with(".yaml"));
    let (name, text) = sources.max_by_key(|(_, text)| text.len()).ok_or("there is no file")?;
    let uri = format!("file://{}", folder.path().join(name).display());

    let mut server =
        Command::new(FRACAS).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = server.stdin.take().ok_or("there is no pipe")?;
    let mut output = BufReader::new(server.stdout.take().ok_or("there is no pipe")?);
    let mut exchange = |message: Message| -> Outcome<Message> {
        message.write(&mut input)?;
        Ok(Message::read(&mut output)?.ok_or("the server has ended")?)
    };
    exchange(Request::new(1.into(), "initialize".into(), json!({"capabilities": {}})).into())?;
    let opened =
        json!({"textDocument": {"uri": uri, "languageId": "yaml", "version": 0, "text": text}});
    exchange(Notification::new("textDocument/didOpen".into(), opened).into())?;

    let mut version = 0;
    let mut mistype = || -> Outcome {
        version += 1;
        let typo = format!("strenght_{version}");
        let change = json!({"text": format!("{text}\n---\nattribute_defs: {{brawn: {typo}}}")});
        let params =
            json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]});
        match exchange(Notification::new("textDocument/didChange".into(), params).into())? {
            Message::Notification(told) if told.params.to_string().contains(&typo) => Ok(()),
            other => Err(format!("the mistake was not reported: {other:?}").into()),
        }
    };
    let mut check = || -> Outcome {
        let has_errors = compile(&Disk, folder.path(), Options::default()).has_errors();
        if has_errors { Err("the imported pack has errors".into()) } else { Ok(()) }
    };
    let [edited, compiled] = race([&mut mistype, &mut check])?;
    drop(input);
    server.wait()?;
    figure(&format!("compiling {} monsters", pack.creatures), compiled * 1e3, "ms");
    at_most("from an edit to its diagnostics", edited * 1e3, "ms", 100.0);
    Ok(())
}
