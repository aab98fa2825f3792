//! One tab of a headless Chromium, driven by its DevTools protocol.
//!
//! The chores need a dozen of its commands. The crates that cover them all take longer to build than
//! the rest of the workspace's checks take to run.

use std::fs;
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::WebSocket;
use wait_timeout::ChildExt;

const PATIENCE: Duration = Duration::from_secs(90);
const NAMES: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];
/// These keep the browser itself off the network too.
const FLAGS: [&str; 10] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--hide-scrollbars",
    "--remote-debugging-port=0",
];

/// A screen, in CSS pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Screen {
    pub(super) size: [u32; 2],
    pub(super) scale: f64,
    pub(super) is_touched: bool,
}

pub(super) const DESKTOP: Screen = Screen { size: [1200, 900], scale: 1.0, is_touched: false };
pub(super) const PHONE: Screen = Screen { size: [375, 740], scale: 2.0, is_touched: true };

/// The browser's process, which ends with this.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(super) struct Tab {
    socket: WebSocket<TcpStream>,
    session: Option<Value>,
    calls: u64,
    screen: Screen,
    /// What the page has logged, thrown or fetched since it was opened.
    faults: Vec<String>,
    is_loaded: bool,
    process: Process,
    _profile: TempDir,
}

fn find() -> Result<PathBuf> {
    (std::env::var_os("CHROME").map(PathBuf::from))
        .or_else(|| NAMES.iter().find_map(|name| which::which(name).ok()))
        .context("there is no Chromium on the PATH; install it, or name one in CHROME")
}

/// Whether this user, who has just made `folder`, is root. Chromium then refuses its sandbox.
#[cfg(unix)]
fn is_root(folder: &Path) -> bool {
    fs::metadata(folder).is_ok_and(|own| std::os::unix::fs::MetadataExt::uid(&own) == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}

impl Tab {
    pub(super) fn start() -> Result<Self> {
        let profile = tempfile::tempdir()?;
        let mut command = Command::new(find()?);
        command.args(FLAGS).arg(format!("--user-data-dir={}", profile.path().display()));
        command.args(is_root(profile.path()).then_some("--no-sandbox")).arg("about:blank");
        let mut process = Process(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        let began = Instant::now();
        let (port, path) = loop {
            let text =
                fs::read_to_string(profile.path().join("DevToolsActivePort")).unwrap_or_default();
            if let Some((port, path)) = text.split_once('\n').filter(|(_, path)| !path.is_empty()) {
                break (port.trim().parse::<u16>()?, path.trim().to_owned());
            }
            let ended = process.0.wait_timeout(Duration::from_millis(50))?;
            ensure!(ended.is_none() && began.elapsed() < PATIENCE, "Chromium did not start");
        };
        let stream = TcpStream::connect(("127.0.0.1", port))?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        let (socket, _) = tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream)?;
        let mut tab = Self {
            socket,
            session: None,
            calls: 0,
            screen: DESKTOP,
            faults: Vec::new(),
            is_loaded: false,
            process,
            _profile: profile,
        };
        let target = tab.call("Target.createTarget", json!({"url": "about:blank"}))?;
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        tab.session = Some(tab.call("Target.attachToTarget", attach)?["sessionId"].take());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            tab.call(&format!("{domain}.enable"), json!({}))?;
        }
        Ok(tab)
    }

    /// Reads one message, and takes note of it if it is an event.
    fn receive(&mut self) -> Result<Value> {
        let message: Value = serde_json::from_slice(&self.socket.read()?.into_data())?;
        let details = &message["params"];
        match message["method"].as_str().unwrap_or("") {
            "Page.loadEventFired" => self.is_loaded = true,
            "Network.requestWillBeSent"
                if details["type"] == "Document"
                    && !self.is_loaded
                    && details["initiator"]["type"] == "other" => {}
            "Network.requestWillBeSent" if details["request"]["url"] == "data:," => {}
            event @ ("Network.requestWillBeSent"
            | "Runtime.exceptionThrown"
            | "Runtime.consoleAPICalled"
            | "Log.entryAdded") => {
                self.faults.push(format!("{event}: {details}"));
            }
            _ => {}
        }
        Ok(message)
    }

    pub(super) fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        self.session.iter().for_each(|session| request["sessionId"] = session.clone());
        self.socket.send(request.to_string().into())?;
        loop {
            let mut message = self.receive().with_context(|| format!("no answer to {method}"))?;
            if message["id"] == self.calls {
                ensure!(message["error"].is_null(), "{method}: {}", message["error"]);
                return Ok(message["result"].take());
            }
        }
    }

    pub(super) fn open(&mut self, file: &Path, screen: Screen) -> Result<()> {
        let Screen { size: [width, height], scale, is_touched } = screen;
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": scale, "mobile": is_touched});
        self.call("Emulation.setDeviceMetricsOverride", metrics)?;
        self.call("Emulation.setTouchEmulationEnabled", json!({"enabled": is_touched}))?;
        (self.screen, self.is_loaded) = (screen, false);
        let path = std::path::absolute(file)?
            .display()
            .to_string()
            .replace('%', "%25")
            .replace('#', "%23");
        self.call(
            "Page.navigate",
            json!({"url": format!("file:///{}", path.trim_start_matches('/'))}),
        )?;
        while !self.is_loaded {
            self.receive()?;
        }
        self.settle()
    }

    /// Fails if the page has logged, thrown or fetched anything.
    pub(super) fn check_quiet(&mut self) -> Result<()> {
        self.settle()?;
        let faults = std::mem::take(&mut self.faults);
        ensure!(faults.is_empty(), "the page was not quiet: {}", faults.join("\n"));
        Ok(())
    }

    /// The value of an expression in the page, once any promise is kept.
    pub(super) fn eval(&mut self, expression: &str) -> Result<Value> {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", params)?;
        if let Some(thrown) = answer.get("exceptionDetails") {
            bail!("`{expression}` threw {thrown}");
        }
        Ok(answer["result"]["value"].take())
    }

    /// Waits until nothing moves.
    pub(super) fn settle(&mut self) -> Result<()> {
        let script = "new Promise(done => {
            const isBusy = () => document.querySelector('[aria-busy]');
            const look = () => requestAnimationFrame(() => isBusy() ? look() : done());
            look();
        })";
        self.eval(script).map(drop)
    }

    /// The text of an element as it is shown.
    pub(super) fn text(&mut self, selector: &str) -> Result<String> {
        let text = self.eval(&format!("document.querySelector({}).innerText", json!(selector)))?;
        Ok(serde_json::from_value(text)?)
    }

    pub(super) fn is_shown(&mut self, selector: &str) -> Result<bool> {
        Ok(self.eval(&format!("document.querySelector({}).checkVisibility()", json!(selector)))?
            == true)
    }

    /// Presses on an element at one share of its width, and lets go at another.
    pub(super) fn drag(&mut self, selector: &str, from: f64, to: f64) -> Result<()> {
        ensure!(self.is_shown(selector)?, "{selector} cannot be seen");
        let script = format!(
            "{{ const it = document.querySelector({});
                it.scrollIntoView({{block: 'nearest'}});
                it.getBoundingClientRect().toJSON() }}",
            json!(selector)
        );
        let frame = self.eval(&script)?;
        let [left, top, width, height] =
            ["x", "y", "width", "height"].map(|key| frame[key].as_f64().unwrap_or(0.0));
        let moves = [0.25, 0.5, 0.75, 1.0].map(|part| (1, from + part * (to - from)));
        for (phase, share) in
            [(0, from)].into_iter().chain(moves.into_iter().filter(|_| from != to)).chain([(2, to)])
        {
            let (x, y) = (left + share * width, top + height / 2.0);
            if self.screen.is_touched {
                if phase == 2 && from != to {
                    // A finger that lifts while it moves is a fling, and the next tap only stops that.
                    std::thread::sleep(Duration::from_millis(300));
                }
                let (kind, points) = (
                    ["touchStart", "touchMove", "touchEnd"][phase],
                    Vec::from_iter((phase < 2).then(|| json!({"x": x, "y": y}))),
                );
                self.call(
                    "Input.dispatchTouchEvent",
                    json!({"type": kind, "touchPoints": points}),
                )?;
            } else {
                let kind = ["mousePressed", "mouseMoved", "mouseReleased"][phase];
                let event = json!({
                    "type": kind, "x": x, "y": y,
                    "button": "left", "buttons": u8::from(phase < 2), "clickCount": 1,
                });
                self.call("Input.dispatchMouseEvent", event)?;
            }
        }
        Ok(())
    }

    /// Clicks or taps an element, and waits for what that starts.
    pub(super) fn click(&mut self, selector: &str) -> Result<()> {
        self.drag(selector, 0.5, 0.5).and_then(|()| self.settle())
    }

    /// Presses keys, given by their names between spaces.
    pub(super) fn press(&mut self, keys: &str) -> Result<()> {
        const CODES: [(&str, u8); 7] = [
            ("Tab", 9),
            ("Enter", 13),
            ("End", 35),
            ("ArrowLeft", 37),
            ("ArrowUp", 38),
            ("ArrowRight", 39),
            ("ArrowDown", 40),
        ];
        for key in keys.split_whitespace() {
            let code = CODES.iter().find(|(name, _)| *name == key).map_or(0, |&(_, code)| code);
            let text = match code {
                0 => key,
                13 => "\r",
                _ => "",
            };
            for kind in ["keyDown", "keyUp"] {
                self.call(
                    "Input.dispatchKeyEvent",
                    json!({"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code}),
                )?;
            }
        }
        self.settle()
    }

    /// The screen as a PNG file.
    pub(super) fn screenshot(&mut self) -> Result<Vec<u8>> {
        self.settle()?;
        let shot = self.call("Page.captureScreenshot", json!({}))?;
        Ok(base64::prelude::BASE64_STANDARD.decode(shot["data"].as_str().unwrap_or(""))?)
    }
}

impl Drop for Tab {
    /// Lets the browser end its own helpers, and stop writing to its profile.
    fn drop(&mut self) {
        self.session = None;
        let _ = self.call("Browser.close", json!({}));
        let _ = self.process.0.wait_timeout(Duration::from_secs(10));
    }
}
