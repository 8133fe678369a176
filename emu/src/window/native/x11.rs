//! X11, and XWayland. Any client may work on a window, so this has a connection of its own.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use minifb::HasWindowHandle;
use raw_window_handle::RawWindowHandle;
use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt, EventMask, GetGeometryReply, PropMode, StackMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::{LEAST_SIZE, Native, Unreachable};
use crate::output::picture::Image;

/// The instance and the class. `StartupWMClass` in `life64.desktop` names them.
const CLASS: &[u8] = b"life64\0life64\0";
/// In a request to the window manager: it comes from an ordinary application.
const FROM_APPLICATION: u32 = 1;
const INPUT_METHOD: &str = "XMODIFIERS";
const WAYLAND: [&str; 2] = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"];
/// The depths whose pixels are minifb's: a byte for each colour, in 32 bits.
const TRUE_COLOUR: u8 = 24;
const WITH_ALPHA: u8 = 32;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _MOTIF_WM_HINTS, _NET_SUPPORTED, _NET_WM_ICON, _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN,
    }
}

/// A first connection to the server, if there is one, and the number of its screen. It is never
/// closed: a server without a desktop, such as Xvfb, resets when its last client leaves, and minifb
/// could not connect meanwhile.
static SERVER: LazyLock<Option<(RustConnection, usize)>> =
    LazyLock::new(|| x11rb::connect(None).ok());

/// Starts life64 again, in the same process, without the variables that mislead minifb. Only the
/// environment can steer minifb, and safe Rust cannot change that of a running program.
///
/// - minifb crashes if the input method is not running, and one that runs would take the C-64's keys.
/// - It prefers Wayland, where GNOME gives it no title bar and nothing in this file works.
pub fn prepare_process() -> Result<()> {
    let is_set = |name: &&str| env::var_os(name).is_some();
    let mut unwanted: Vec<_> = WAYLAND.into_iter().filter(is_set).collect();
    if !unwanted.is_empty() && SERVER.is_none() {
        unwanted.clear();
    }
    unwanted.extend(Some(INPUT_METHOD).filter(is_set));
    if unwanted.is_empty() {
        return Ok(());
    }
    let mut arguments = env::args_os();
    let name = arguments.next().unwrap_or_default();
    // Without /proc, the name is all that tells where the program is.
    let mut again = Command::new(env::current_exe().unwrap_or_else(|_| name.clone().into()));
    for variable in &unwanted {
        again.env_remove(variable);
    }
    Err(again.arg0(name).args(arguments).exec())
        .with_context(|| format!("cannot start again without {}", unwanted.join(" and ")))
}

/// Whether the window must have an alpha channel. minifb crashes on a screen whose pixels are not
/// like its own, but the server converts those of a window with alpha.
pub fn needs_alpha() -> Result<bool> {
    let Some((connection, screen)) = &*SERVER else { return Ok(false) };
    let screen = &connection.setup().roots[*screen];
    if [TRUE_COLOUR, WITH_ALPHA].contains(&screen.root_depth) {
        return Ok(false);
    }
    let mut depths = screen.allowed_depths.iter();
    ensure!(
        depths.any(|allowed| allowed.depth == WITH_ALPHA && !allowed.visuals.is_empty()),
        "the display has {}-bit colour, but the window needs {TRUE_COLOUR}-bit colour or X11's \
         Composite extension; use --headless to run without a window",
        screen.root_depth
    );
    Ok(true)
}

struct X11 {
    connection: RustConnection,
    atoms: Atoms,
    root: Window,
    window: Window,
    /// Where the window was before it covered the screen, with no window manager to remember that.
    former_place: Option<GetGeometryReply>,
}

/// Gives the window its class, frame, icon and least size.
pub fn attach(window: &mut minifb::Window) -> Result<Box<dyn Native>> {
    let Ok(RawWindowHandle::Xlib(handle)) = window.window_handle().map(|handle| handle.as_raw())
    else {
        return Ok(Box::new(Unreachable));
    };
    // This waits for the server, so the window exists before the other connection names it.
    window.get_position();
    let (connection, screen) = x11rb::connect(None)?;
    let atoms = Atoms::new(&connection)?.reply()?;
    let x11 = X11 {
        atoms,
        root: connection.setup().roots[screen].root,
        window: handle.window.try_into()?,
        former_place: None,
        connection,
    };
    x11.describe_window()?;
    Ok(Box::new(x11))
}

impl X11 {
    fn describe_window(&self) -> Result<()> {
        let (connection, window, replace) = (&self.connection, self.window, PropMode::REPLACE);
        connection.change_property8(
            replace,
            window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            CLASS,
        )?;

        // It is there if minifb was told to ask for no frame.
        connection.delete_property(window, self.atoms._MOTIF_WM_HINTS)?;

        let min_size = Some((LEAST_SIZE.width as i32, LEAST_SIZE.height as i32));
        WmSizeHints { min_size, ..WmSizeHints::new() }.set_normal_hints(connection, window)?;

        let icon = Image::from_png(life64_assets::ICON)?;
        let argb = |&[red, green, blue]: &[u8; 3]| u32::from_be_bytes([0xFF, red, green, blue]);
        let size = [icon.width as u32, icon.height() as u32];
        let words: Vec<_> = size.into_iter().chain(icon.pixels.iter().map(argb)).collect();
        let property = self.atoms._NET_WM_ICON;
        connection.change_property32(replace, window, property, AtomEnum::CARDINAL, &words)?;

        let events = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        Ok(connection.change_window_attributes(window, &events)?.check()?)
    }

    /// Whether a property that is a list of atoms has the one for full screen.
    fn lists_fullscreen(&self, window: Window, property: Atom) -> Result<bool> {
        let list =
            self.connection.get_property(false, window, property, AtomEnum::ATOM, 0, 1024)?;
        let list = list.reply()?;
        let mut atoms = list.value32().into_iter().flatten();
        Ok(atoms.any(|atom| atom == self.atoms._NET_WM_STATE_FULLSCREEN))
    }

    fn ask_window_manager(&self, on: bool) -> Result<()> {
        let words = [on.into(), self.atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
        let request = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, words);
        let listeners = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(self.connection.send_event(false, self.root, listeners, request)?.check()?)
    }

    fn cover_screen(&mut self, on: bool) -> Result<()> {
        let place = if on {
            self.former_place = Some(self.connection.get_geometry(self.window)?.reply()?);
            Some(self.connection.get_geometry(self.root)?.reply()?)
        } else {
            self.former_place.take()
        };
        let Some(place) = place else { return Ok(()) };
        let change = ConfigureWindowAux::new()
            .x(i32::from(place.x))
            .y(i32::from(place.y))
            .width(u32::from(place.width))
            .height(u32::from(place.height))
            .stack_mode(StackMode::ABOVE);
        Ok(self.connection.configure_window(self.window, &change)?.check()?)
    }
}

impl Native for X11 {
    fn set_fullscreen(&mut self, on: bool) -> Result<()> {
        if self.lists_fullscreen(self.root, self.atoms._NET_SUPPORTED)? {
            self.ask_window_manager(on)
        } else {
            self.cover_screen(on)
        }
    }

    fn fullscreen_news(&mut self) -> Option<bool> {
        let (state, mut changed) = (self.atoms._NET_WM_STATE, false);
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            changed |= matches!(event, Event::PropertyNotify(change) if change.atom == state);
        }
        changed.then(|| self.lists_fullscreen(self.window, state).ok())?
    }

    fn is_key_down(&self, code: u8) -> bool {
        let keymap = self.connection.query_keymap().ok().and_then(|asked| asked.reply().ok());
        keymap.is_some_and(|keymap| (keymap.keys[usize::from(code / 8)] & (1 << (code % 8))) != 0)
    }
}
