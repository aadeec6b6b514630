//! The main loop.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossbeam_channel::select;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use vblank_system::{Error, Result};

use crate::checker::Checker;
use crate::protocol::{Params, path_of};
use crate::requests::{self, Query};
use crate::workspace::{Syntax, Workspace};

/// Serves the editor at the other end of `connection`, until it says to exit or goes away.
pub fn serve(connection: Connection) -> Result<()> {
    let failed = |cause| Error::new(format!("the editor broke the protocol: {cause}"));
    let (id, params) = connection.initialize_start().map_err(failed)?;
    let info = json!({ "name": "vblank", "version": env!("CARGO_PKG_VERSION") });
    let answer = json!({ "capabilities": requests::capabilities(), "serverInfo": info });
    connection.initialize_finish(id, answer).map_err(failed)?;

    let mut server = Server::new(&connection, &params);
    loop {
        select! {
            recv(connection.receiver) -> message => match message {
                Err(_) => return Ok(()),
                Ok(Message::Notification(it)) if it.method == "exit" => return Ok(()),
                Ok(Message::Notification(it)) => server.take_note(&it),
                Ok(Message::Request(it)) if it.method == "shutdown" => server.send(Response::new_ok(it.id, ())),
                Ok(Message::Request(it)) => server.answer(it),
                Ok(Message::Response(_)) => {}
            },
            recv(server.checker.reports) -> report => report.into_iter().for_each(|it| server.checker.receive(it)),
        }
        // Keystrokes that are already waiting would make a check stale at once.
        if connection.receiver.is_empty() {
            server.check();
        }
    }
}

struct Server<'a> {
    connection: &'a Connection,
    workspace: Workspace,
    checker: Checker,
    /// The sources that each open document is a part of.
    sources: HashMap<PathBuf, Vec<PathBuf>>,
    /// The open documents whose sources must be checked again.
    edited: HashSet<PathBuf>,
    /// Raised at the next edit, to stop the requests that are still playing the text as it was.
    is_outdated: Arc<AtomicBool>,
}

impl<'a> Server<'a> {
    fn new(connection: &'a Connection, initialize: &Value) -> Self {
        let folders = initialize["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders.map(|folder| &folder["uri"]).chain([&initialize["rootUri"]]);
        let roots: HashSet<PathBuf> = uris.filter_map(|uri| path_of(uri.as_str()?)).collect();
        Self {
            connection,
            workspace: Workspace::new(roots.into_iter().collect()),
            checker: Checker::new(),
            sources: HashMap::new(),
            edited: HashSet::new(),
            is_outdated: Arc::default(),
        }
    }

    fn take_note(&mut self, notification: &Notification) {
        if notification.method == "workspace/didChangeWatchedFiles" {
            return self.check_all();
        }
        let Params { text_document, content_changes, .. } =
            Params::deserialize(&notification.params).unwrap_or_default();
        let Some(path) = path_of(&text_document.uri) else { return };
        let Some(Syntax { language, .. }) = Syntax::of(&path) else { return };
        match notification.method.as_str() {
            "textDocument/didOpen" => {
                self.workspace.set(&path, text_document.uri, &text_document.text);
                self.workspace.find_texts();
                self.edited.insert(path);
            }
            "textDocument/didChange" => {
                content_changes.iter().for_each(|change| self.workspace.change(&path, change));
                std::mem::take(&mut self.is_outdated).store(true, Ordering::Relaxed);
                self.edited.extend((!language.is_foreign).then_some(path));
            }
            // Other sources may read this file, as a script does an effect text.
            "textDocument/didSave" => self.check_all(),
            "textDocument/didClose" => {
                self.workspace.close(&path);
                self.sources.remove(&path);
                self.edited.remove(&path);
                self.check_all();
            }
            _ => {}
        }
    }

    fn check_all(&mut self) {
        self.workspace.find_texts();
        self.edited.extend(self.workspace.open_paths().cloned());
    }

    fn check(&mut self) {
        for path in self.edited.drain() {
            let sources = self.workspace.sources_of(&path);
            sources.iter().for_each(|source| self.checker.mark_stale(source.clone()));
            self.sources.insert(path, sources);
        }
        self.checker.retain(|source| self.sources.values().flatten().any(|it| it == source));
        self.checker.start(&self.workspace);
        for params in self.checker.take_publications() {
            self.send(Notification::new("textDocument/publishDiagnostics".into(), params));
        }
    }

    /// Each request has a thread and a snapshot of its own, so that findings never wait for one.
    fn answer(&self, Request { id, method, params }: Request) {
        let Some(handler) = requests::handler(&method) else {
            return self.send(Response::new_err(id, ErrorCode::MethodNotFound as i32, method));
        };
        let params = match Params::deserialize(&params) {
            Ok(params) => params,
            Err(cause) => {
                return self.send(Response::new_err(
                    id,
                    ErrorCode::InvalidParams as i32,
                    cause.to_string(),
                ));
            }
        };
        let query = Query::new(self.workspace.clone(), params, self.is_outdated.clone());
        let sender = self.connection.sender.clone();
        std::thread::spawn(move || {
            let answer =
                catch_unwind(AssertUnwindSafe(|| query.map_or(Ok(Value::Null), |it| handler(&it))));
            let response = match answer {
                Ok(Ok(result)) => Response::new_ok(id, result),
                Ok(Err(refusal)) => Response::new_err(id, refusal.code as i32, refusal.message),
                Err(_) => Response::new_err(
                    id,
                    ErrorCode::InternalError as i32,
                    "vblank has a bug".into(),
                ),
            };
            _ = sender.send(response.into());
        });
    }

    /// If that fails the editor has gone, which ends the main loop.
    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }
}
