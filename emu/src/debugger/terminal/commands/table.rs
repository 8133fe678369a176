//! The commands' names and their help. `docs/monitor.md` has the same tables.

use anyhow::{Context as _, Result};

use super::{
    Arguments, Context, breakpoints, code, files, general, labels, memory, running, source,
};

const SYNTAX: &str = "\
Numbers are hexadecimal; +10 is decimal and %10 binary. An ADDRESS is a number, a label, file:line
or a sum such as table+X, and 8: before it means drive 8. DATA is bytes and \"text\".
A TRIGGER is [load] [store] [exec] ADDRESS [LAST], or raster LINE [CYCLE], or brk, or jam.
A CONDITION is like: A == 5 && @lives < 2 && RL > +250. An empty line repeats a step.";

type Perform = fn(&mut Context, &mut Arguments) -> Result<()>;

/// What an empty line does after a command.
#[derive(Clone, Copy)]
pub enum Again {
    Nothing,
    Same,
    /// The command without its arguments, which goes on where it ended.
    Onwards,
}

pub struct Command {
    /// The full name and then the short ones, with spaces between them.
    pub names: &'static str,
    pub arguments: &'static str,
    pub purpose: &'static str,
    pub perform: Perform,
    pub again: Again,
}

impl Command {
    pub fn name(&self) -> &'static str {
        self.names.split(' ').next().unwrap_or_default()
    }

    const fn again(self, again: Again) -> Self {
        Self { again, ..self }
    }
}

const fn command(
    names: &'static str,
    arguments: &'static str,
    purpose: &'static str,
    perform: Perform,
) -> Command {
    Command { names, arguments, purpose, perform, again: Again::Nothing }
}

pub fn find(name: &str) -> Result<&'static Command> {
    (TOPICS.iter().flat_map(|(_, commands)| *commands))
        .find(|command| command.names.split(' ').any(|known| known.eq_ignore_ascii_case(name)))
        .with_context(|| format!("{name:.40} is no command; `help` lists them"))
}

fn help(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let chosen = arguments.next().map(find).transpose()?;
    arguments.end()?;
    if let Some(command) = chosen {
        let names = command.names.replace(' ', ", ");
        context.say(format!("{names} {}\n  {}\n", command.arguments, command.purpose));
    } else {
        for (topic, commands) in TOPICS {
            context.say(topic);
            for command in *commands {
                context.say(format!(
                    "  {:18} {}",
                    command.names.replace(' ', ", "),
                    command.purpose
                ));
            }
        }
        context.say("`help COMMAND` shows a command's arguments.");
    }
    context.say(SYNTAX);
    Ok(())
}

#[rustfmt::skip]
const TOPICS: &[(&str, &[Command])] = &[
    ("Running", &[
        command("goto g", "[ADDRESS]", "Run, from ADDRESS if it is given", running::goto),
        command("exit x", "", "Run on", running::exit),
        command("step z", "[COUNT]", "Step, into subroutines and interrupts", running::step).again(Again::Same),
        command("next n", "[COUNT]", "Step, over subroutines and interrupts", running::next).again(Again::Same),
        command("return ret", "", "Run until this subroutine or interrupt has returned", running::step_out).again(Again::Same),
        command("until un", "[ADDRESS]", "Run to ADDRESS", breakpoints::until),
        command("reset", "[TYPE]", "Press reset (0), or switch off and on (1), and run", running::reset),
        command("quit q", "", "End life64", running::quit),
    ]),
    ("Going back", &[
        command("back bz", "[COUNT]", "Step backwards", running::step_back).again(Again::Same),
        command("backrun bg", "", "Run backwards to the last hit of a breakpoint", running::run_back).again(Again::Same),
        command("laststore who", "ADDRESS [LAST]", "Go back to just before the last store there", running::last_store).again(Again::Same),
    ]),
    ("Breakpoints", &[
        command("break bk", "[TRIGGER [if CONDITION]]", "Stop on exec, or list the breakpoints", breakpoints::set_break),
        command("watch w", "[TRIGGER [if CONDITION]]", "Stop on load and store", breakpoints::watch),
        command("trace tr", "[TRIGGER [if CONDITION]]", "Print each load, store and exec, and run on", breakpoints::trace),
        command("condition cond", "NUMBER [if CONDITION]", "Set or remove a condition", breakpoints::condition),
        command("ignore", "NUMBER [COUNT]", "Pass the next hits without a stop", breakpoints::ignore),
        command("command", "NUMBER \"COMMANDS\"", "Perform commands at each hit", breakpoints::command),
        command("enable en", "[NUMBER]", "Switch one breakpoint on, or all", breakpoints::enable),
        command("disable dis", "[NUMBER]", "Switch one breakpoint off, or all", breakpoints::disable),
        command("delete del", "[NUMBER]", "Remove one breakpoint, or all", breakpoints::delete),
    ]),
    ("Code", &[
        command("registers r", "[NAME = VALUE, ...]", "Show or set A, X, Y, SP, PC and FL", code::registers),
        command("disass d", "[ADDRESS [LAST]]", "Disassemble", code::disassemble).again(Again::Onwards),
        command("a", "ADDRESS [INSTRUCTION [: ...]]", "Assemble, up to an empty line", code::assemble),
        command("source src", "[ADDRESS]", "Show the source around an address", source::list),
        command("backtrace bt", "", "Show the subroutines and interrupts that are under way", code::backtrace),
        command("cpuhistory chis", "[COUNT]", "Show the C-64's last instructions", code::history),
        command("stopwatch sw", "[reset]", "Show the C-64's cycles, or count them from here", code::stopwatch),
    ]),
    ("Memory and chips", &[
        command("mem m", "[ADDRESS [LAST]]", "Show memory", memory::show).again(Again::Onwards),
        command("i", "[ADDRESS [LAST]]", "Show memory as PETSCII", memory::petscii).again(Again::Onwards),
        command("ii", "[ADDRESS [LAST]]", "Show memory as screen codes", memory::screen_codes).again(Again::Onwards),
        command("memchar mc", "[ADDRESS [LAST]]", "Show memory as characters' pixels", memory::characters).again(Again::Onwards),
        command("memsprite ms", "[ADDRESS [LAST]]", "Show memory as sprites", memory::sprites).again(Again::Onwards),
        command(">", "ADDRESS DATA", "Write to memory", memory::write),
        command("fill f", "ADDRESS LAST DATA", "Fill memory, repeating DATA", memory::fill),
        command("hunt h", "ADDRESS LAST DATA", "Find DATA, in which xx is any byte", memory::hunt),
        command("move t", "ADDRESS LAST DESTINATION", "Copy memory", memory::copy),
        command("compare c", "ADDRESS LAST OTHER", "List the bytes that differ", memory::compare),
        command("screen sc", "", "Show the screen's text", memory::screen),
        command("io", "[ADDRESS]", "Explain the registers of all chips, or of one", general::io),
        command("bank", "[NAME]", "Show or choose the view of memory: cpu, ram, rom or io", general::bank),
        command("device dev", "[DEVICE]", "Choose the processor: c:, or a drive from 8: to 11:", general::device),
    ]),
    ("Labels", &[
        command("add_label al", "ADDRESS LABEL", "Name an address", labels::add),
        command("load_labels ll", "[DEVICE] \"FILE\"", "Read a symbol file, as --labels does", labels::load),
        command("show_labels shl", "[DEVICE]", "List the labels", labels::show),
        command("clear_labels cl", "[DEVICE]", "Forget the labels", labels::clear),
    ]),
    ("Files", &[
        command("load l", "\"FILE\" 0 [ADDRESS]", "Load a program, at its own address or at ADDRESS", files::load),
        command("bload bl", "\"FILE\" 0 ADDRESS", "Load bare bytes", files::load_bare),
        command("save s", "\"FILE\" 0 ADDRESS LAST", "Save memory as a program", files::save),
        command("bsave bs", "\"FILE\" 0 ADDRESS LAST", "Save bare bytes", files::save_bare),
        command("dump", "\"FILE\"", "Save a snapshot", files::dump),
        command("undump", "\"FILE\"", "Load a snapshot", files::undump),
        command("autostart", "\"FILE\"", "Start FILE on a new machine, keeping the breakpoints", files::autostart),
        command("playback pb", "\"FILE\"", "Perform a file of commands", files::playback),
    ]),
    ("Other", &[
        command("print p ~", "EXPRESSION", "Show a value in hexadecimal, decimal and binary", general::print),
        command("keybuf", "\"TEXT\"", "Put up to ten keys into the KERNAL's buffer", general::keybuf),
        command("help ?", "[COMMAND]", "List the commands, or explain one", help),
    ]),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_leads_to_its_own_command_and_the_docs_have_them_all() {
        let docs = include_str!("../../../../../docs/monitor.md");
        for command in TOPICS.iter().flat_map(|(_, commands)| *commands) {
            for name in command.names.split(' ') {
                assert_eq!(find(name).unwrap().names, command.names);
            }
            let names = command.names.replace(' ', "`, `");
            let row = format!("| `{names}` | {} | {} |", command.arguments, command.purpose);
            assert!(docs.contains(&row), "docs/monitor.md lacks {row}");
        }
    }
}
