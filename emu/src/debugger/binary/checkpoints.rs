//! *Checkpoints*, the protocol's word for breakpoints and watchpoints.
//!
//! They are the machine's own breakpoints, so the terminal monitor sees them too. Breakpoints that
//! the protocol cannot describe, such as one on a raster line, are hidden from the client.

use std::collections::BTreeMap;

use anyhow::{Context, anyhow};
use life64_machine::{Accesses, Breakpoint, Machine, Trigger};

use super::wire::{Answer, Body, Fault, Fields, memspace_of, target_of};
use crate::debugger::find_breakpoint;
use crate::debugger::labels::Labels;
use crate::run::console::Console;

const LOAD: u8 = 0b001;
const STORE: u8 = 0b010;
const EXECUTE: u8 = 0b100;

/// Changing one breakpoint arms them all again, so many more would make that slow.
const MAX_CHECKPOINTS: usize = 1000;
/// A tracepoint in a tight loop is hit more often than a client could read about it.
const MAX_EVENTS_AT_ONCE: u32 = 64;

#[derive(Default)]
pub struct Checkpoints {
    /// The checkpoints that do not stop the machine, each with the number of hits that the client
    /// knows of. To the machine they are breakpoints that ignore all their hits.
    tracepoints: BTreeMap<u32, u32>,
}

impl Checkpoints {
    pub fn set(&mut self, fields: &mut Fields, console: &mut Console) -> Answer {
        let (first, last) = (fields.u16()?, fields.u16()?);
        let (stops, enabled) = (fields.flag()?, fields.flag()?);
        let (operations, temporary) = (fields.u8()?, fields.flag()?);
        let memspace = if fields.is_empty() { 0 } else { fields.u8()? };
        let target = target_of(memspace, console.machine())?;
        let [load, store, execute] = [LOAD, STORE, EXECUTE].map(|bit| (operations & bit) != 0);
        if first > last {
            return Err(Fault::Parameter);
        }
        if console.machine().breakpoints().count() >= MAX_CHECKPOINTS {
            return Err(anyhow!("there can be at most {MAX_CHECKPOINTS} checkpoints").into());
        }

        let trigger = Trigger::Access(Accesses { execute, load, store }, first..=last);
        let mut breakpoint = Breakpoint::new(target, trigger);
        (breakpoint.enabled, breakpoint.temporary) = (enabled, temporary);
        breakpoint.ignore = if stops { 0 } else { u32::MAX };
        let number = console.add_breakpoint(breakpoint);
        if !stops {
            self.tracepoints.insert(number, 0);
        }
        self.get(number, console.machine())
    }

    pub fn get(&self, number: u32, machine: &Machine) -> Answer {
        let breakpoint = find_breakpoint(number, machine).ok_or(Fault::NoSuchObject)?;
        self.info(number, breakpoint, false).ok_or(Fault::NoSuchObject)
    }

    pub fn list(&self, machine: &Machine) -> Vec<Body> {
        machine.breakpoints().filter_map(|(number, it)| self.info(number, it, false)).collect()
    }

    /// The checkpoints that have just stopped the machine.
    pub fn hits(&self, machine: &Machine) -> Vec<Body> {
        let hits = machine.hits().iter();
        hits.filter_map(|hit| self.info(hit.number, &hit.breakpoint, true)).collect()
    }

    /// An event for each hit of a tracepoint since the last call.
    pub fn trace(&mut self, console: &mut Console) -> Vec<Body> {
        let mut events = Vec::new();
        for (number, known) in self.tracepoints.clone() {
            let Some(mut breakpoint) = find_breakpoint(number, console.machine()).cloned() else {
                self.tracepoints.remove(&number);
                continue;
            };
            let hits = if breakpoint.temporary { breakpoint.hits.min(1) } else { breakpoint.hits };
            for earlier in known.max(hits.saturating_sub(MAX_EVENTS_AT_ONCE))..hits {
                breakpoint.hits = earlier + 1;
                events.extend(self.info(number, &breakpoint, true));
            }
            self.tracepoints.insert(number, hits);
            if breakpoint.temporary && hits > 0 {
                console.remove_breakpoint(number);
            } else if breakpoint.ignore < u32::MAX / 2 {
                // Each hit counts it down, and at zero the machine would stop.
                console.change_breakpoint(number, |it| it.ignore = u32::MAX);
            }
        }
        events
    }

    fn info(&self, number: u32, breakpoint: &Breakpoint, is_hit: bool) -> Option<Body> {
        let Trigger::Access(accesses, range) = &breakpoint.trigger else { return None };
        let bit = |is_set, bit| if is_set { bit } else { 0 };
        let operations =
            bit(accesses.load, LOAD) | bit(accesses.store, STORE) | bit(accesses.execute, EXECUTE);
        let stops = !self.tracepoints.contains_key(&number);
        let body = Body::default().u32(number).u8(is_hit).u16(*range.start()).u16(*range.end());
        let body = body.u8(stops).u8(breakpoint.enabled).u8(operations).u8(breakpoint.temporary);
        let body = body.u32(breakpoint.hits).u32(if stops { breakpoint.ignore } else { 0 });
        Some(body.u8(breakpoint.condition.is_some()).u8(memspace_of(breakpoint.target)))
    }
}

pub fn delete(fields: &mut Fields, console: &mut Console) -> Answer {
    console.remove_breakpoint(fields.u32()?).map(|_| Body::default()).ok_or(Fault::NoSuchObject)
}

pub fn toggle(fields: &mut Fields, console: &mut Console) -> Answer {
    let (number, enabled) = (fields.u32()?, fields.flag()?);
    let found = console.change_breakpoint(number, |breakpoint| breakpoint.enabled = enabled);
    found.then(Body::default).ok_or(Fault::NoSuchObject)
}

pub fn set_condition(fields: &mut Fields, console: &mut Console, labels: &Labels) -> Answer {
    let (number, text) = (fields.u32()?, fields.text()?);
    let target = find_breakpoint(number, console.machine()).ok_or(Fault::NoSuchObject)?.target;
    let condition =
        labels.expression(target, text).with_context(|| format!("the condition {text:?}"))?;
    console.change_breakpoint(number, |breakpoint| breakpoint.condition = Some(condition));
    Ok(Body::default())
}
