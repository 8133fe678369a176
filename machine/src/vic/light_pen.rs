//! The light pen input, which latches the beam's position once a frame.

use serde::{Deserialize, Serialize};

use super::{LIGHT_PEN_INTERRUPT, Vic};

/// The position that is latched lies this many pixels into a cycle.
const LATCH_DELAY: u16 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LightPen {
    /// The LP pin is low.
    low: bool,
    /// The position has been latched in this frame.
    spent: bool,
    pub x: u8,
    pub y: u8,
}

impl LightPen {
    pub fn is_about_to_trigger(&self) -> bool {
        self.low && !self.spent
    }
}

impl Vic {
    pub fn is_light_pen_low(&self) -> bool {
        self.light_pen.low
    }

    /// Changes the level of the LP pin.
    pub fn set_light_pen(&mut self, low: bool) {
        self.light_pen.low = low;
        self.unsettle();
    }

    /// Looks at the pin at the end of a cycle. A trigger in the frame's last line latches nothing,
    /// but still counts as that frame's one trigger.
    pub(super) fn sense_light_pen(&mut self) {
        let timing = self.video.timing();
        if !self.light_pen.low || std::mem::replace(&mut self.light_pen.spent, true) {
            return;
        }
        if self.raster != timing.lines - 1 || self.cycle == 1 {
            self.latch_light_pen(timing.x[usize::from(timing.after(self.cycle, 1))] + LATCH_DELAY);
        }
    }

    /// A pin that is still low at the start of a frame triggers again.
    pub(super) fn rearm_light_pen(&mut self) {
        self.light_pen.spent = self.light_pen.low;
        if self.light_pen.low {
            self.latch_light_pen(self.video.timing().x[4] + 2);
        }
    }

    fn latch_light_pen(&mut self, x: u16) {
        self.light_pen.x = (x / 2) as u8;
        self.light_pen.y = self.raster as u8;
        self.interrupts |= LIGHT_PEN_INTERRUPT;
    }
}
