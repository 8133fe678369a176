//! The part of a failure's report that shows the machine.

use life64_machine::Machine;

use super::Context;

const SHOWN_INSTRUCTIONS: usize = 12;

/// The screen, the registers and the last instructions.
pub fn describe(machine: &Machine, context: &Context) -> String {
    let screen = machine.screen_text();
    let mut text = format!("The screen:\n{}\n", screen.trim_end());
    text += &format!("The registers, at cycle {}:\n  {}\n", machine.cycle(), machine.registers());
    text += "The last instructions:";
    let label = |address| context.symbols.name_at(address);
    let recent = machine.recent_instructions();
    let sources = context.symbols.sources();
    let mut last_line = None;
    for instruction in &recent[recent.len().saturating_sub(SHOWN_INSTRUCTIONS)..] {
        text.extend(label(instruction.address()).map(|name| format!("\n{name}:")));
        let shown = instruction.labelled(label);
        let line = sources.at(instruction.address());
        text += &match line.filter(|_| std::mem::replace(&mut last_line, line) != line) {
            Some(line) => format!("\n  {shown:<40} ; {}", sources.quote(line)),
            None => format!("\n  {shown}"),
        };
    }
    let next = sources.at(machine.registers().pc);
    text.extend(next.map(|line| format!("\nNext is {}", sources.quote(line))));
    text
}
