//! A private X server, and life64 running in a window on it.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use super::screen;
use crate::support::Scratch;

/// Only a failing test waits this long, so it can allow for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(40);

/// A process that ends with its test, whether that passes or not.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Polls until `check` succeeds; fails with its last complaint if it never does.
pub fn eventually<T>(mut check: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match check() {
            Ok(value) => return value,
            Err(complaint) => assert!(Instant::now() < deadline, "{complaint}"),
        }
        thread::sleep(POLL);
    }
}

/// An X server without a window manager.
pub struct Desktop {
    _server: Process,
    display: String,
    /// Where the server keeps its screen, as a file.
    folder: Scratch,
}

impl Desktop {
    pub fn start() -> Desktop {
        let folder = Scratch::new();
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1200x900x24 -nolisten tcp -nocursor -noreset".split(' '))
            .arg("-fbdir")
            .arg(folder.path("."))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("the window tests need Xvfb (Debian: xvfb)");
        // The server picks a free number, and prints it once it takes connections.
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb ended without opening a display");
        Desktop { _server: server, display: format!(":{}", number.trim()), folder }
    }

    /// Starts life64 and gives its window the focus, in the screen's top left corner.
    pub fn open(&self, dir: &Scratch, arguments: &[&str]) -> Window<'_> {
        let mut command = dir.command();
        command.args(arguments).env("DISPLAY", &self.display).env("RUST_LOG", "warn");
        // Only a test that brings its own sound card is heard.
        if !dir.path(".asoundrc").exists() {
            command.arg("--mute");
        }
        let mut life64 = Process(command.spawn().unwrap());
        let id = eventually(|| {
            assert_eq!(life64.0.try_wait().unwrap(), None, "life64 ended early");
            self.try_xdotool(&["search", "--onlyvisible", "--name", "^life64"])
        });
        // A window under the pointer would get keys even without the focus.
        self.xdotool(&format!("mousemove 1199 899 windowmove {id} 0 0 windowfocus {id}"));
        Window { desktop: self, _life64: life64, id, size: (768, 544) }
    }

    /// Runs xdotool with these words as its arguments, and returns what it prints.
    pub fn xdotool(&self, words: &str) -> String {
        self.try_xdotool(&words.split_whitespace().collect::<Vec<_>>()).unwrap()
    }

    /// Types `text` with no pause between the key events.
    pub fn type_at_once(&self, text: &str) {
        self.try_xdotool(&["type", "--delay", "0", "--", text]).unwrap();
    }

    /// Gives the focus to the root window.
    pub fn take_focus(&self) {
        let root = self.xdotool("search --maxdepth 0 --name .*");
        self.xdotool(&format!("windowfocus {root}"));
    }

    fn try_xdotool(&self, arguments: &[&str]) -> Result<String, String> {
        let output = Command::new("xdotool")
            .args(arguments)
            .env("DISPLAY", &self.display)
            .output()
            .expect("the window tests need xdotool (Debian: xdotool)");
        if !output.status.success() {
            let cause = String::from_utf8_lossy(&output.stderr);
            return Err(format!("xdotool {arguments:?} failed: {cause}"));
        }
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// A running life64.
pub struct Window<'a> {
    desktop: &'a Desktop,
    _life64: Process,
    id: String,
    size: (usize, usize),
}

impl Window<'_> {
    pub fn resize(&mut self, width: usize, height: usize) {
        self.desktop.xdotool(&format!("windowsize {} {width} {height}", self.id));
        self.size = (width, height);
    }

    /// Waits until the window's pixels show `text`.
    pub fn wait_for(&self, text: &str) {
        self.wait_until(text, |screen| screen.contains(text));
    }

    /// Waits until the text that the window shows, 25 lines of 40 characters, passes `check`.
    pub fn wait_until(&self, what: &str, check: impl Fn(&str) -> bool) {
        eventually(|| {
            let dump = self.desktop.folder.read("Xvfb_screen0");
            let screen = screen::read(&dump, self.size);
            check(&screen).then_some(()).ok_or(format!("waited for {what}, but saw:\n{screen}"))
        });
    }
}

impl Drop for Window<'_> {
    /// Lets the next window be found, and read, without any trace of this one.
    fn drop(&mut self) {
        self.desktop.try_xdotool(&["windowunmap", "--sync", &self.id]).ok();
    }
}
