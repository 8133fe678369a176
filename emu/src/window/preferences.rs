//! The settings that the menu can change, and how each is written in the settings file.

use anyhow::Result;

use crate::cli::{Boot, CiaName, JoystickName, MachineOptions, PaletteName, SidName, VideoName};
use crate::input::settings;

/// A setting with its value. Each means what the option of the same name does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Fullscreen(bool),
    Palette(PaletteName),
    Scanlines(bool),
    DriveLight(bool),
    Mute(bool),
    AutoWarp(bool),
    Joystick(JoystickName),
    Joystick2(JoystickName),
    Keymap(&'static str),
    Video(VideoName),
    Sid(SidName),
    Cia(CiaName),
    /// In KiB.
    Reu(Option<u32>),
    /// `None` gives world a mouse, and other programs none.
    Mouse(Option<JoystickName>),
    Boot(Boot),
}

impl Setting {
    /// Its field and its value in RON, which spells these values as `Debug` does.
    fn spelled(self) -> (&'static str, String) {
        let (field, value): (_, &dyn std::fmt::Debug) = match &self {
            Setting::Fullscreen(on) => ("fullscreen", on),
            Setting::Palette(name) => ("palette", name),
            Setting::Scanlines(on) => ("scanlines", on),
            Setting::DriveLight(on) => ("drive_light", on),
            Setting::Mute(on) => ("mute", on),
            Setting::AutoWarp(on) => ("auto_warp", on),
            Setting::Joystick(port) => ("joystick", port),
            Setting::Joystick2(port) => ("joystick2", port),
            Setting::Keymap(name) => ("keymap", name),
            Setting::Video(name) => ("video", name),
            Setting::Sid(name) => ("sid", name),
            Setting::Cia(name) => ("cia", name),
            Setting::Reu(Some(kib)) => ("reu", kib),
            Setting::Reu(none) => ("reu", none),
            Setting::Mouse(Some(port)) => ("mouse", port),
            Setting::Mouse(none) => ("mouse", none),
            Setting::Boot(name) => ("boot", name),
        };
        (field, format!("{value:?}"))
    }

    pub fn save(self) -> Result<()> {
        let (field, value) = self.spelled();
        settings::save(field, &value)
    }

    /// The settings that `machine` has.
    pub fn of_machine(machine: &MachineOptions) -> Vec<Setting> {
        // A `ReuSize` does not tell its KiB, so the powers of two are tried.
        let has_size = |&kib: &u32| kib.try_into().ok() == machine.reu;
        let reu = machine.reu.and_then(|_| (0..u32::BITS).map(|bit| 1 << bit).find(has_size));
        vec![
            Setting::Palette(machine.palette.unwrap_or_default()),
            Setting::Video(machine.video.unwrap_or_default()),
            Setting::Sid(machine.sid.unwrap_or_default()),
            Setting::Cia(machine.cia.unwrap_or_default()),
            Setting::Reu(reu),
            Setting::Mouse(machine.mouse),
        ]
    }
}
