//! A private X server, and life64 running in a window on it.

use std::{
    ffi::OsString,
    fs::File,
    io::{BufRead, BufReader, Write},
    os::unix::fs::FileExt,
    process::{Command, Stdio},
};

use super::{menu_screen, screen};
use crate::support::{Process, Scratch, eventually};

/// Where Xvfb keeps its screen, which it reads and writes in place.
const SCREEN_FILE: &str = "Xvfb_screen0";

fn wait_for_part(part: &str, look: impl Fn() -> String) {
    eventually(|| {
        let text = look();
        text.contains(part).then_some(()).ok_or(format!("waited for {part}, but found: {text}"))
    });
}

/// An X server without a window manager.
pub struct Desktop {
    _server: Process,
    display: String,
    /// Where the server keeps its screen, as a file.
    folder: Scratch,
    /// What the desktop adds to life64's environment.
    variables: Vec<(&'static str, OsString)>,
}

impl Desktop {
    pub fn start() -> Desktop {
        Desktop::start_with("-screen 0 1200x900x24")
    }

    /// A server with these options, which must give it a screen.
    pub fn start_with(options: &str) -> Desktop {
        let folder = Scratch::new();
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -nolisten tcp -nocursor -noreset".split(' '))
            .args(options.split(' '))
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
        let display = format!(":{}", number.trim());
        Desktop { _server: server, display, folder, variables: Vec::new() }
    }

    pub fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Desktop {
        self.variables.push((name, value.into()));
        self
    }

    /// Runs Openbox, with its home in `dir`, for as long as the result is kept.
    pub fn start_window_manager(&self, dir: &Scratch) -> Process {
        let mut openbox = Command::new("openbox");
        openbox.args(["--sm-disable", "--startup", "touch managed"]).current_dir(dir.path("."));
        openbox.env_clear().env("DISPLAY", &self.display).env("HOME", dir.path("."));
        let manager = openbox.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let manager = Process(manager.expect("the window tests need Openbox (Debian: openbox)"));
        eventually(|| dir.path("managed").exists().then_some(()).ok_or("no Openbox".into()));
        manager
    }

    /// life64 on this desktop, not yet started.
    pub fn command(&self, dir: &Scratch) -> Command {
        let mut command = dir.command();
        command.env("DISPLAY", &self.display).envs(self.variables.clone());
        command
    }

    /// Starts life64 and gives its window the focus, in the screen's top left corner.
    pub fn open(&self, dir: &Scratch, arguments: &[&str]) -> Window<'_> {
        let mut command = self.command(dir);
        command.args(arguments).env("RUST_LOG", "warn");
        // Only a test that brings its own sound card is heard.
        if !dir.path(".asoundrc").exists() {
            command.arg("--mute");
        }
        command.stdin(Stdio::piped()).stdout(Stdio::null());
        command.stderr(File::create(self.folder.path("log")).unwrap());
        let mut life64 = Process(command.spawn().unwrap());
        let id = eventually(|| {
            assert_eq!(life64.0.try_wait().unwrap(), None, "life64 ended early");
            self.try_xdotool(&["search", "--onlyvisible", "--name", "^life64"])
        });
        // A window under the pointer would get keys even without the focus.
        self.xdotool(&format!("mousemove 1199 899 windowmove {id} 0 0 windowfocus {id}"));
        Window { desktop: self, life64, id, size: (720, 544) }
    }

    /// Runs xdotool with these words as its arguments, and returns what it prints.
    pub fn xdotool(&self, words: &str) -> String {
        self.try_xdotool(&words.split_whitespace().collect::<Vec<_>>()).unwrap()
    }

    /// Types `text` with no pause between the key events.
    pub fn type_at_once(&self, text: &str) {
        self.try_xdotool(&["type", "--delay", "0", "--", text]).unwrap();
    }

    pub fn type_line(&self, text: &str) {
        self.type_at_once(text);
        self.xdotool("key Return");
    }

    pub fn set_layout(&self, layout: &str) {
        // The first key press of the test device would otherwise bring its own layout back.
        self.xdotool("key Shift_L");
        let status = Command::new("setxkbmap").arg(layout).env("DISPLAY", &self.display).status();
        assert!(status.expect("the window tests need setxkbmap (Debian: x11-xkb-utils)").success());
    }

    /// Puts `text` on the clipboard, for as long as the result is kept.
    pub fn copy(&self, text: &str) -> Process {
        self.folder.write("clipboard", text);
        let file = self.folder.path("clipboard");
        let owner = self.xclip().arg("-quiet").arg(file).stdout(Stdio::null()).spawn();
        let owner = Process(owner.expect("the window tests need xclip (Debian: xclip)"));
        self.wait_for_clipboard(text);
        owner
    }

    /// Waits until the clipboard holds `part`, and returns all that it holds.
    pub fn wait_for_clipboard(&self, part: &str) -> String {
        let read =
            || String::from_utf8_lossy(&self.xclip().arg("-out").output().unwrap().stdout).into();
        wait_for_part(part, read);
        read()
    }

    /// The screen, as an XWD image.
    fn dump(&self) -> Vec<u8> {
        self.folder.read(SCREEN_FILE)
    }

    fn xclip(&self) -> Command {
        let mut command = Command::new("xclip");
        command
            .args(["-selection", "clipboard"])
            .env("DISPLAY", &self.display)
            .stderr(Stdio::null());
        command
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
    life64: Process,
    id: String,
    size: (usize, usize),
}

impl Window<'_> {
    /// Writes to its standard input, where `--monitor` reads.
    pub fn send(&mut self, commands: &str) {
        self.life64.0.stdin.as_mut().unwrap().write_all(commands.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, width: usize, height: usize) {
        self.desktop.xdotool(&format!("windowsize {} {width} {height}", self.id));
        self.size = (width, height);
    }

    pub fn text(&self) -> String {
        screen::read(&screen::true_colour(self.desktop.dump()), self.size)
    }

    /// Whether a hint, a message, a badge or the drive light shows `text`.
    pub fn shows_overlay(&self, text: &str) -> bool {
        screen::has_overlay(&self.desktop.dump(), self.size, text)
    }

    pub fn find_in_menu(&self, text: &str) -> Option<(usize, usize)> {
        let dump = screen::true_colour(self.desktop.dump());
        menu_screen::find(&dump, self.size, text)
    }

    pub fn wait_for_overlay(&self, text: &str) {
        eventually(|| self.shows_overlay(text).then_some(()).ok_or(format!("waited for {text}")));
    }

    /// Waits until life64 has seen the mouse as it is now, however slowly it runs. It looks after
    /// each painting of its window, so this spoils the corner pixel and sees it painted over, twice.
    pub fn wait_until_input_is_seen(&self) {
        const SPOILT: [u8; 3] = [1, 2, 3];
        let corner = screen::pixels_start(&self.desktop.dump()) as u64;
        let path = self.desktop.folder.path(SCREEN_FILE);
        let screen = File::options().read(true).write(true).open(path).unwrap();
        for _ in 0..2 {
            screen.write_all_at(&SPOILT, corner).unwrap();
            eventually(|| {
                let mut pixel = SPOILT;
                screen.read_exact_at(&mut pixel, corner).unwrap();
                (pixel != SPOILT).then_some(()).ok_or("the window was not painted".into())
            });
        }
    }

    /// Waits until Life is paused and ready for keys.
    pub fn wait_for_brown_border(&self) {
        eventually(|| {
            let brown = screen::has_brown_border(&self.desktop.dump(), self.size);
            brown.then_some(()).ok_or("the border did not turn brown".into())
        });
    }

    /// Puts the host's pointer on a pixel, counted from the corner inside the border.
    pub fn point_at(&self, pixel: (usize, usize)) {
        let (x, y) = screen::locate(pixel, self.size);
        self.desktop.xdotool(&format!("mousemove {x} {y}"));
        self.wait_until_input_is_seen();
    }

    pub fn wait_for_title(&self, text: &str) {
        wait_for_part(text, || self.desktop.xdotool(&format!("getwindowname {}", self.id)));
    }

    /// Waits until the window has this size, such as `720x544`, whoever gives it that.
    pub fn wait_for_size(&mut self, size: &str) {
        wait_for_part(size, || self.desktop.xdotool(&format!("getwindowgeometry {}", self.id)));
        let (width, height) = size.split_once('x').unwrap();
        self.size = (width.parse().unwrap(), height.parse().unwrap());
    }

    pub fn wait_for_property(&self, name: &str, part: &str) {
        wait_for_part(part, || {
            let mut xprop = Command::new("xprop");
            let output =
                xprop.args(["-display", &self.desktop.display, "-id", &self.id, name]).output();
            let output = output.expect("the window tests need xprop (Debian: x11-utils)");
            String::from_utf8_lossy(&output.stdout).into()
        });
    }

    /// Waits until the drive light shows `text`, or until it no longer does.
    pub fn wait_for_drive_light(&self, text: &str, shown: bool) {
        let complaint = || format!("waited for the drive light {text} to be shown: {shown}");
        eventually(|| (self.shows_overlay(text) == shown).then_some(()).ok_or_else(complaint));
    }

    pub fn wait_for_exit(&mut self) -> Option<i32> {
        self.life64.exit_code()
    }

    pub fn wait_for_log(&self, text: &str) {
        wait_for_part(text, || String::from_utf8_lossy(&self.desktop.folder.read("log")).into());
    }

    /// Sends SIGTERM, and returns the exit code.
    pub fn terminate(&mut self) -> Option<i32> {
        self.life64.signal("TERM");
        self.life64.exit_code()
    }

    /// Waits until the window's pixels show `text`.
    pub fn wait_for(&self, text: &str) {
        self.wait_until(text, |screen| screen.contains(text));
    }

    /// Waits until the text that the window shows, 25 lines of 40 characters, passes `check`.
    pub fn wait_until(&self, what: &str, check: impl Fn(&str) -> bool) {
        eventually(|| {
            let screen = self.text();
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
