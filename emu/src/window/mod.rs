//! The window: shows each frame on time and feeds the host's keyboard to the C-64.
//!
//! Only this file talks to the display. The rest is plain logic, tested without one.

mod keyboard;
mod pacer;
mod scaler;

use std::{
    ops::ControlFlow,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Instant,
};

use anyhow::Context;
use life64_machine::{Machine, Video};
use minifb::{HasWindowHandle, InputCallback, ScaleMode, WindowOptions};
use raw_window_handle::RawWindowHandle;

use self::{
    keyboard::{EventOrder, HostKey, Keyboard, Keymap, RawEvent},
    pacer::Pacer,
    scaler::{Scaler, Size},
};
use crate::session::Frontend;

/// Twice a PAL picture.
const OPENING_SIZE: Size = Size { width: 768, height: 544 };
/// minifb does not tell when the window has been uncovered, so a still picture is sent this often.
const REPAINT_FRAMES: u32 = 10;

/// The emulator's window.
pub struct Window {
    window: minifb::Window,
    events: Receiver<RawEvent>,
    event_order: EventOrder,
    focused: bool,
    keyboard: Keyboard,
    pacer: Pacer,
    scaler: Scaler,
    frames_unsent: u32,
    #[cfg(feature = "audio")]
    speaker: Option<crate::sound::Speaker>,
}

impl Window {
    /// Opens a window for a machine of that video standard. The palette's colours are `0RGB`.
    pub fn open(title: &str, video: Video, palette: [u32; 16]) -> anyhow::Result<Window> {
        let keymap = Keymap::parse(life64_assets::SYMBOLIC_KEYMAP).context("built-in keymap")?;
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window = minifb::Window::new(
            title,
            OPENING_SIZE.width,
            OPENING_SIZE.height,
            options,
        )
        .map_err(|error| {
            anyhow::anyhow!(
                "no display to open a window on ({error}); use --headless to run without one"
            )
        })?;
        // minifb's own limiter drifts, and knows only whole frame rates.
        window.set_target_fps(0);
        // Polling the keys would miss a tap that starts and ends within a frame.
        let (sender, events) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        let event_order = match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Wayland(_)) => EventOrder::CharacterFirst,
            _ => EventOrder::KeyFirst,
        };
        Ok(Window {
            window,
            events,
            event_order,
            focused: false,
            keyboard: Keyboard::new(keymap),
            pacer: Pacer::new(video, Instant::now()),
            scaler: Scaler::new(palette),
            frames_unsent: 0,
            #[cfg(feature = "audio")]
            speaker: None,
        })
    }

    /// Plays the machine's sound from now on, if there is a sound card.
    #[cfg(feature = "audio")]
    pub fn unmute(&mut self, machine: &mut Machine) {
        self.speaker = crate::sound::Speaker::open();
        if self.speaker.is_some() {
            machine.set_sound(true);
        }
    }

    /// Shows the machine's picture. minifb collects the host's events in the same call.
    fn present(&mut self, machine: &Machine) -> anyhow::Result<()> {
        let picture = machine.picture();
        let (width, height) = self.window.get_size();
        // A minimised window may have no size at all.
        let size = Size { width: width.max(1), height: height.max(1) };
        // Sending the pixels costs more than emulating the frame.
        if self.frames_unsent < REPAINT_FRAMES && self.scaler.shows(picture.pixels, size) {
            self.frames_unsent += 1;
            self.window.update();
            return Ok(());
        }
        self.frames_unsent = 0;
        let source = Size { width: picture.width, height: picture.height };
        let pixels = self.scaler.scale(picture.pixels, source, size);
        self.window
            .update_with_buffer(pixels, size.width, size.height)
            .context("cannot draw in the window")
    }

    fn feed_keyboard(&mut self, machine: &mut Machine) {
        let events: Vec<_> = self.events.try_iter().collect();
        for event in keyboard::pair(&events, self.event_order) {
            self.keyboard.handle(event);
        }
        // No release arrives for a key that is let go in another window. Only the change counts:
        // without a window manager, keys arrive although the window is never active. minifb
        // reports the opposite of the truth on macOS.
        let focused = self.window.is_active() != cfg!(target_os = "macos");
        if self.focused && !focused {
            self.keyboard.release_all();
        }
        self.focused = focused;
        for (key, down) in self.keyboard.next_frame() {
            machine.set_key(key, down);
        }
    }
}

impl Frontend for Window {
    fn frame(&mut self, machine: &mut Machine) -> anyhow::Result<ControlFlow<()>> {
        // Waiting first shows the frames evenly, and gives the next one the freshest keys.
        thread::sleep(self.pacer.wait(Instant::now()));
        self.present(machine)?;
        self.feed_keyboard(machine);
        Ok(if self.window.is_open() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    #[cfg(feature = "audio")]
    fn play(&mut self, samples: &[i16]) {
        if let Some(speaker) = &mut self.speaker {
            speaker.play(samples);
        }
    }
}

/// Queues minifb's two kinds of callback in the order in which they came.
struct Listener(Sender<RawEvent>);

impl Listener {
    fn send(&self, event: RawEvent) {
        // This fails only once the window has gone, when the event no longer matters.
        self.0.send(event).ok();
    }
}

impl InputCallback for Listener {
    fn add_char(&mut self, code_point: u32) {
        if let Some(character) = char::from_u32(code_point) {
            self.send(RawEvent::Character(character));
        }
    }

    fn set_key_state(&mut self, key: HostKey, down: bool) {
        self.send(if down { RawEvent::Down(key) } else { RawEvent::Up(key) });
    }
}
