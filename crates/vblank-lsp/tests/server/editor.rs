//! An editor with one folder open.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use lsp_server::{Connection, Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) struct Editor {
    connection: Connection,
    folder: TempDir,
    /// What it believes each open file to hold.
    texts: HashMap<String, String>,
    /// The findings last published for each URI.
    findings: HashMap<String, Vec<Value>>,
}

impl Editor {
    pub(crate) fn on(
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    ) -> Self {
        let folder = tempfile::Builder::new().prefix("editor").tempdir().unwrap();
        for (path, content) in files {
            vblank_files::write(&folder.path().join(path), content.as_ref()).unwrap();
        }
        let (connection, server) = Connection::memory();
        std::thread::spawn(|| vblank_lsp::serve(server).unwrap());
        let mut editor =
            Self { connection, folder, texts: HashMap::new(), findings: HashMap::new() };
        editor
            .request("initialize", json!({ "rootUri": editor.uri(""), "capabilities": {} }))
            .unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub(crate) fn uri(&self, name: &str) -> String {
        let path = self.folder.path().join(name).to_str().unwrap().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/').replace(':', "%3A"))
    }

    pub(crate) fn text(&self, name: &str) -> String {
        let on_disk = || std::fs::read_to_string(self.folder.path().join(name)).unwrap();
        self.texts.get(name).cloned().unwrap_or_else(on_disk)
    }

    pub(crate) fn open(&mut self, name: &str) {
        let text = self.text(name);
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": self.uri(name), "text": text } }),
        );
        self.texts.insert(name.to_owned(), text);
    }

    /// Replaces the first `old` in an open file, as a keystroke does.
    pub(crate) fn edit(&mut self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        let start = text.find(old).unwrap();
        let range =
            json!({ "start": position(&text, start), "end": position(&text, start + old.len()) });
        let changes = json!([{ "range": range, "text": new }]);
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": self.uri(name) }, "contentChanges": changes }),
        );
        self.texts.insert(name.to_owned(), text.replacen(old, new, 1));
    }

    /// Asks about the place that `|` marks in `around`, or about all of the file if that is empty.
    pub(crate) fn ask(
        &mut self,
        method: &str,
        name: &str,
        around: &str,
        params: Value,
    ) -> Result<Value, String> {
        let start = self.text(name).find(&around.replacen('|', "", 1)).unwrap();
        self.ask_at(method, name, start + around.find('|').unwrap_or(0), params)
    }

    pub(crate) fn ask_at(
        &mut self,
        method: &str,
        name: &str,
        offset: usize,
        mut params: Value,
    ) -> Result<Value, String> {
        let text = self.text(name);
        params["textDocument"] = json!({ "uri": self.uri(name) });
        params["position"] = position(&text, offset);
        params["range"] =
            json!({ "start": position(&text, 0), "end": position(&text, text.len()) });
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Waits until the findings of a file pass `test`.
    pub(crate) fn findings(&mut self, name: &str, test: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        loop {
            match self.findings.get(&self.uri(name)) {
                Some(findings) if test(findings) => return findings.clone(),
                _ => drop(self.receive()),
            }
        }
    }

    /// The text of a range of a file.
    pub(crate) fn quote(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].to_owned()
    }

    /// A file after the edits of a rename.
    pub(crate) fn renamed(&self, name: &str, answer: &Value) -> String {
        let mut text = self.text(name);
        for edit in answer["changes"][self.uri(name)].as_array().into_iter().flatten().rev() {
            let bytes =
                offset(&text, &edit["range"]["start"])..offset(&text, &edit["range"]["end"]);
            text.replace_range(bytes, edit["newText"].as_str().unwrap());
        }
        text
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.connection.sender.send(Request::new(1.into(), method.into(), params).into()).unwrap();
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    fn notify(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification::new(method.into(), params).into()).unwrap();
    }

    fn receive(&mut self) -> Message {
        // Only so that a broken server fails the test, and does not hang it.
        let message = self.connection.receiver.recv_timeout(Duration::from_secs(120));
        let message =
            message.unwrap_or_else(|_| panic!("no answer; the findings are {:?}", self.findings));
        if let Message::Notification(Notification { params, .. }) = &message {
            let findings = params["diagnostics"].as_array().unwrap().clone();
            self.findings.insert(params["uri"].as_str().unwrap().to_owned(), findings);
        }
        message
    }
}

fn position(text: &str, offset: usize) -> Value {
    let (before, line_start) = (&text[..offset], text[..offset].rfind('\n').map_or(0, |at| at + 1));
    json!({ "line": before.matches('\n').count(), "character": before[line_start..].encode_utf16().count() })
}

fn offset(text: &str, wanted: &Value) -> usize {
    let line = wanted["line"].as_u64().unwrap() as usize;
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units: Vec<u16> =
        text[start..].encode_utf16().take(wanted["character"].as_u64().unwrap() as usize).collect();
    start + String::from_utf16(&units).unwrap().len()
}

/// One key of each item of a list.
pub(crate) fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}
