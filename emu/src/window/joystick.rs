//! The joysticks: one on the host's cursor keys, a second on W, A, S and D, and gamepads.

use life64_machine::{ControlPort, Input, Joystick};

#[cfg(feature = "gamepad")]
use super::gamepads::Gamepads;
use super::keyboard::HostKey;
use crate::run::console::{Console, SWITCHES};

type Layout = &'static [(HostKey, Joystick)];

const FIRST: Layout = &[
    (HostKey::Up, Joystick::Up),
    (HostKey::Down, Joystick::Down),
    (HostKey::Left, Joystick::Left),
    (HostKey::Right, Joystick::Right),
    (HostKey::LeftCtrl, Joystick::Fire),
    (HostKey::RightCtrl, Joystick::Fire),
    // macOS takes Ctrl with an arrow for itself, so Option fires as well.
    #[cfg(target_os = "macos")]
    (HostKey::LeftAlt, Joystick::Fire),
    #[cfg(target_os = "macos")]
    (HostKey::RightAlt, Joystick::Fire),
];
/// Shift cannot fire: with the other player's Ctrl, it would turn S and D into hotkeys.
const SECOND: Layout = &[
    (HostKey::W, Joystick::Up),
    (HostKey::S, Joystick::Down),
    (HostKey::A, Joystick::Left),
    (HostKey::D, Joystick::Right),
    (HostKey::Tab, Joystick::Fire),
    (HostKey::NumPad8, Joystick::Up),
    (HostKey::NumPad5, Joystick::Down),
    (HostKey::NumPad2, Joystick::Down),
    (HostKey::NumPad4, Joystick::Left),
    (HostKey::NumPad6, Joystick::Right),
    (HostKey::NumPad0, Joystick::Fire),
];
const FIRE_KEY: &str = if cfg!(target_os = "macos") { "Option" } else { "Ctrl" };
/// A tap lasts this long, so that a game that looks once a frame sees it.
const TAP_FRAMES: u8 = 2;

/// A key that counts as down.
struct Press {
    key: HostKey,
    is_down: bool,
    /// For how long it has yet to count as down, even if it has come up.
    frames: u8,
}

#[derive(Default)]
pub struct Joysticks {
    pub port: Option<ControlPort>,
    pub second_port: Option<ControlPort>,
    presses: Vec<Press>,
    #[cfg(feature = "gamepad")]
    gamepads: Gamepads,
    /// The switches that it has closed. The others are left alone, as steps may be using them.
    closed: Vec<(ControlPort, Joystick)>,
}

fn other(port: ControlPort) -> ControlPort {
    if port == ControlPort::Port1 { ControlPort::Port2 } else { ControlPort::Port1 }
}

fn number(port: ControlPort) -> u8 {
    if port == ControlPort::Port1 { 1 } else { 2 }
}

impl Joysticks {
    pub fn in_ports(port: Option<ControlPort>, second_port: Option<ControlPort>) -> Joysticks {
        Joysticks { port, second_port, ..Joysticks::default() }
    }

    /// Goes from off to port 2, which most games use, to port 1 and off again. The second joystick
    /// makes way.
    pub fn next_port(&mut self) -> String {
        self.release_all();
        self.port = match self.port {
            None => Some(ControlPort::Port2),
            Some(ControlPort::Port2) => Some(ControlPort::Port1),
            Some(ControlPort::Port1) => None,
        };
        let Some(port) = self.port else { return "Joystick off".into() };
        self.second_port = self.second_port.map(|_| other(port));
        format!("Joystick in port {}; {FIRE_KEY} fires", number(port))
    }

    /// Plugs the second joystick into the port that is free, or unplugs it.
    pub fn toggle_second(&mut self) -> String {
        self.release_all();
        self.second_port = self.second_port.xor(Some(other(self.main_port())));
        match self.second_port {
            Some(port) => format!("W A S D in port {}; Tab fires", number(port)),
            None => "Second joystick off".into(),
        }
    }

    /// The first player's port.
    fn main_port(&self) -> ControlPort {
        self.port.unwrap_or(ControlPort::Port2)
    }

    /// The switch that `key` closes, if its joystick is plugged in.
    fn switch_of(&self, key: HostKey) -> Option<(ControlPort, Joystick)> {
        [(self.port, FIRST), (self.second_port, SECOND)].into_iter().find_map(|(port, layout)| {
            let &(_, switch) = layout.iter().find(|&&(other, _)| other == key)?;
            Some((port?, switch))
        })
    }

    /// Returns whether the key is a joystick's.
    pub fn set_key(&mut self, key: HostKey, down: bool) -> bool {
        let is_ours = self.switch_of(key).is_some();
        for press in self.presses.iter_mut().filter(|press| press.key == key) {
            press.is_down = false;
        }
        if down && is_ours {
            self.presses.push(Press { key, is_down: true, frames: TAP_FRAMES });
        }
        is_ours
    }

    pub fn is_pushed(&self) -> bool {
        !self.closed.is_empty()
    }

    pub fn release_all(&mut self) {
        self.presses.clear();
    }

    /// Opens every switch, whoever closed it. A key that is still down closes its own again.
    pub fn open_all(&mut self, console: &mut Console) {
        self.closed.clear();
        for switch in SWITCHES {
            console.apply(Input::Joystick(ControlPort::Port1, switch, false));
            console.apply(Input::Joystick(ControlPort::Port2, switch, false));
        }
    }

    /// Sets the switches for the next frame.
    pub fn apply(&mut self, console: &mut Console) {
        self.presses.retain(|press| press.is_down || press.frames > 0);
        let closed = self.presses.iter().filter_map(|press| self.switch_of(press.key)).collect();
        let before = std::mem::replace(&mut self.closed, closed);
        #[cfg(feature = "gamepad")]
        {
            let ports = [self.main_port(), other(self.main_port())];
            self.closed.extend(self.gamepads.closed(ports));
        }
        for (port, switch) in before {
            console.apply(Input::Joystick(port, switch, self.closed.contains(&(port, switch))));
        }
        for &(port, switch) in &self.closed {
            console.apply(Input::Joystick(port, switch, true));
        }
        self.presses.iter_mut().for_each(|press| press.frames = press.frames.saturating_sub(1));
    }
}

#[cfg(test)]
mod tests {
    use ControlPort::{Port1, Port2};
    use life64_machine::{Config, Machine};

    use super::*;

    #[test]
    fn a_tap_lasts_two_frames_and_leaves_a_steps_switch_closed() {
        let mut console = Console::new(Machine::new(Config::default()));
        let mut stick = Joysticks::in_ports(Some(Port2), None);
        console.apply(Input::Joystick(Port2, Joystick::Fire, true));
        stick.set_key(HostKey::Up, true);
        stick.set_key(HostKey::Up, false);

        for lines in [0b1110_1110, 0b1110_1110, 0b1110_1111] {
            stick.apply(&mut console);
            assert_eq!(console.machine().peek(0xDC00), lines);
        }
    }

    #[test]
    fn the_hotkeys_never_put_both_joysticks_in_one_port() {
        let mut stick = Joysticks::default();
        assert!(!stick.set_key(HostKey::W, true));
        stick.toggle_second();

        for ports in [(Some(Port2), Some(Port1)), (Some(Port1), Some(Port2)), (None, Some(Port2))] {
            stick.next_port();
            assert_eq!((stick.port, stick.second_port), ports);
        }
        assert!(stick.set_key(HostKey::W, true));
    }
}
