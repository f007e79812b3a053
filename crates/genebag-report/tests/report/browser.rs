//! Headless Chromium, driven through the DevTools protocol on a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(180);
/// Chromium reads commands from descriptor 3 and answers on 4.
const LAUNCH: &str = r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null"#;
const FLAGS: [&str; 10] = [
    "--headless",
    "--remote-debugging-pipe",
    "--log-level=3",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];

pub(crate) struct Browser {
    process: Child,
    messages: Receiver<Value>,
    /// Everything that was no answer to a command, since the last page was opened.
    events: Vec<Value>,
    session: Option<Value>,
    commands: u64,
    _profile: TempDir,
}

impl Browser {
    pub(crate) fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        let mut process = Command::new("sh")
            .args(["-c", LAUNCH, "sh"])
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let answers = BufReader::new(process.stdout.take().unwrap()).split(0);
        std::thread::spawn(move || {
            let mut answers = answers.map_while(Result::ok);
            answers.all(|bytes| sender.send(serde_json::from_slice(&bytes).unwrap()).is_ok())
        });
        let (events, session) = (Vec::new(), None);
        let mut browser =
            Self { process, messages, events, session, commands: 0, _profile: profile };

        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Network", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    /// Returns once the page has loaded.
    pub(crate) fn open(&mut self, url: &str) {
        self.events.clear();
        let navigation = self.call("Page.navigate", json!({"url": url}));
        assert_eq!(navigation.get("errorText"), None);
        self.evaluate(
            "new Promise(done => document.readyState == 'complete' ? done() : onload = done)",
        );
    }

    pub(crate) fn evaluate(&mut self, script: &str) -> Value {
        let settings = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        let mut outcome = self.call("Runtime.evaluate", settings);
        assert_eq!(outcome.get("exceptionDetails"), None);
        outcome["result"]["value"].take()
    }

    /// The parameters of each event of one kind.
    pub(crate) fn events(&self, kind: &str) -> Vec<&Value> {
        let own = self.events.iter().filter(|event| event["method"] == kind);
        own.map(|event| &event["params"]).collect()
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.commands += 1;
        let mut command = json!({"id": self.commands, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        let pipe = self.process.stdin.as_mut().unwrap();
        pipe.write_all(format!("{command}\0").as_bytes()).expect("is chromium on PATH?");
        loop {
            let mut message = self.messages.recv_timeout(PATIENCE).expect("is chromium on PATH?");
            if message["id"] == self.commands {
                assert_eq!(message.get("error"), None, "{method}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium shuts down when its pipe closes, and one that hangs is stopped.
        drop(self.process.stdin.take());
        while self.messages.recv_timeout(PATIENCE).is_ok() {}
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
