//! What the monitor looks at, the chips, the calculator and the keyboard buffer.

use anyhow::{Context as _, Result, ensure};
use life64_machine::{Bank, Target, to_petscii};

use super::{Arguments, Context};
use crate::debugger::terminal::chips;
use crate::debugger::terminal::place::device_called;
use crate::run::kernal::KEYD_LEN;

const BANKS: [(&str, Bank); 4] =
    [("cpu", Bank::Cpu), ("ram", Bank::Ram), ("rom", Bank::Rom), ("io", Bank::Io)];
pub fn bank(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    if let Some(word) = arguments.next() {
        let name = if word.eq_ignore_ascii_case("default") { "cpu" } else { word };
        let bank = BANKS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let bank = bank.with_context(|| format!("{word} is none of cpu, ram, rom and io"))?;
        arguments.end()?;
        context.state.bank = bank.1;
    }
    let marked =
        |(name, bank)| format!("{}{name}", if bank == context.state.bank { "*" } else { "" });
    context.say(BANKS.map(marked).join(" "));
    Ok(())
}

pub fn device(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let target = match arguments.next() {
        Some(word) => (device_called(word.trim_end_matches(':')))
            .with_context(|| format!("{word} is none of c:, 8:, 9:, 10: and 11:"))?,
        None => Target::C64,
    };
    arguments.end()?;
    context.state.target = context.connected(target)?;
    context.report_stop(&[]);
    Ok(())
}

pub fn io(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let place = context.optional_place(arguments)?;
    arguments.end()?;
    let target = place.map_or(context.state.target, |place| place.target);
    context.say(chips::explain(context.machine(), target, place.map(|place| place.address))?);
    Ok(())
}

pub fn print(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let target = context.state.target;
    let value = context.expression(target, arguments.rest())?.value(context.machine(), target);
    let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
    let label =
        u16::try_from(value).ok().and_then(|it| context.state.labels.of(target).name_at(it));
    context
        .say(format!("{sign}${size:02X}  {value:+}  {sign}%{size:08b}  {}", label.unwrap_or("")));
    Ok(())
}

pub fn keybuf(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let text = arguments.rest();
    let text = text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(text);
    let codes = to_petscii(&text.replace("\\n", "\n"))?;
    ensure!(codes.len() <= KEYD_LEN, "the buffer holds {KEYD_LEN} keys");
    context.console.fill_keyboard_buffer(codes);
    Ok(())
}
