//! `--monitor`, with its commands from a pipe.

use std::fs::File;
use std::process::Command;

use crate::support::{Outcome, Scratch, programs};

/// Counts in a subroutine, and then waits.
#[rustfmt::skip]
const COUNTER: &str = "\
al c000 .start; al c00b .bump; al c008 .done; al c100 .count
a start
ldx #5
jsr bump
dex
bne start+2
jmp done
inc count
rts

> count 0
r pc = start, fl = 24
";

/// Runs BASIC under the monitor. The cycle limit ends a run that misses its stop.
pub fn monitor(dir: &Scratch, options: &[&str], commands: impl AsRef<[u8]>) -> Outcome {
    dir.write("commands", commands);
    let run = dir.life64().args(["--monitor", "--limit-cycles", "20000000"]).args(options);
    let has_file = options.first().is_some_and(|first| !first.starts_with('-'));
    let mut command = if has_file { run } else { run.args(["--boot", "basic"]) }.into_command();
    Outcome::of(command.stdin(File::open(dir.path("commands")).unwrap()))
}

/// Asserts that the run ended well, and printed the `phrases` in this order.
#[track_caller]
fn assert_says(outcome: &Outcome, phrases: &[&str]) {
    outcome.assert_exit(0, &[]);
    let mut rest = outcome.stdout.as_str();
    for phrase in phrases {
        let found = rest.split_once(phrase);
        rest = found.unwrap_or_else(|| panic!("no {phrase:?} in turn in:\n{}", outcome.stdout)).1;
    }
}

#[track_caller]
fn counter_says(commands: &str, phrases: &[&str]) {
    let mut outcome = monitor(&Scratch::new(), &[], format!("{COUNTER}; ---\n{commands}"));
    outcome.stdout = outcome.stdout.split_once("; ---").map_or("", |(_, rest)| rest).into();
    assert_says(&outcome, phrases);
}

#[test]
fn what_is_assembled_is_disassembled_with_its_labels() {
    let lines = ["start:", "C002  20 0B C0  JSR bump", "D0 FA     BNE $C002", "bump:", "INC count"];
    counter_says("d .start bump", &lines);
}

#[test]
fn it_steps_in_out_and_over() {
    counter_says(
        "z 2\nbt\nret\nn 3\nm count count",
        &[
            "bump\n.C:C00B",
            "(1) C:C002 (start+2) calls C:C00B (bump)",
            ".C:C005",
            "X:04",
            "C100  02",
        ],
    );
}

#[test]
fn a_breakpoint_obeys_its_condition_its_count_and_its_switch() {
    counter_says(
        "break bump if X < 5\nignore 1 2\ng\ndisable 1\nuntil done\nbreak\ndel\nbreak",
        &[
            "#1 (Stop on exec C:C00B)",
            "X:02",
            "#2 (Stop on exec C:C008)",
            "disabled, hits: 3",
            "No b",
        ],
    );
}

#[test]
fn a_watchpoint_names_the_store_and_performs_its_command() {
    counter_says(
        "watch store count if @count == 3\ncommand 1 \"p X; p @count * 10\"\ng",
        &["store of 03 to C:C100 (count) by C:C00B (bump)", "$03  +3", "$30  +48"],
    );
}

#[test]
fn a_tracepoint_prints_and_runs_on() {
    counter_says("trace bump\nuntil done", &["Trace exec", "X:05", "X:04", "X:01", "#2 (Stop on"]);
}

#[test]
fn a_tracepoint_whose_command_runs_on_does_not_pass_the_next_stop() {
    counter_says("trace bump\ncommand 1 g\nuntil done\np 1234", &["#2 (Stop on", "$1234"]);
}

#[test]
fn what_a_file_of_commands_has_set_up_lasts_into_the_monitor() {
    let dir = Scratch::new();
    dir.write(
        "setup",
        "al ffd2 .print\ntrace exec print if A == 23\ncommand 1 \"p 1234\"\ng\np 5678",
    );
    let commands = "a c000 lda #23 : jsr print : nop\nbreak c005\ng c000";
    let outcome = monitor(&dir, &["--monitor-commands", "setup"], commands);
    assert_says(&outcome, &["#1 (Trace exec C:FFD2)", "$1234", "#2 (Stop on"]);
    assert!(!outcome.stdout.contains("$5678"));
}

#[test]
fn a_wait_for_memory_outlasts_a_visit_to_a_time_when_the_bytes_were_there() {
    let dir = Scratch::new();
    // The counter passes 2 before the wait begins. The stop at 5 is within the wait.
    let steps = "WaitMemory(0xC100, 3), WaitMemory(0xC100, 2)";
    let commands = "a c000 inc c100 : jmp c000\n> c100 0\nr pc = c000, fl = 24\n\
                    until c000 if @c100 == 5\nback 8\np @c100\ng";
    assert_says(&monitor(&dir, &["--steps", steps], commands), &["$01  +1"]);
}

#[test]
fn it_goes_back_by_steps_to_a_store_and_to_a_breakpoint() {
    counter_says(
        "until done\nback 2\nwho count\nm count count\nbreak bump if X == 4\nbg\nm count count",
        &["DEX", "X:01", "Before the store of 05", "C100  04", "#2 (Stop on", "X:04", "C100  01"],
    );
}

#[test]
fn it_stops_at_a_raster_line_a_brk_and_a_jam() {
    counter_says(
        "until raster +200 +10\n> c200 ea 02 ea 00\nbreak brk\nbreak jam\ng c202\ng c200",
        &[")  line 200/$0C8, cycle 1", "(Stop on C:BRK)", ".C:C203", "(Stop on C:JAM)", "jammed"],
    );
}

#[test]
fn memory_is_filled_copied_compared_and_searched_in_its_bank() {
    counter_says(
        "f 2000 2007 a \"hi\"\nt 2000 2007 2001\nm 2000 2003\nh 2000 2008 48 xx a\nc 2000 2001 2001\n\
         bank ram\n> d020 77\nm d020 d020\nbank cpu\np @d020 & f",
        &["0A 0A 48 49", "..hi", "C:2002\nC:2005\n", "\nC:2001 0A  C:2002 48", "D020  77", "$0E"],
    );
}

#[test]
fn io_explains_even_what_a_program_cannot_read() {
    counter_says(
        "> d400 45 1d 0 8 41 9 f0\n> d418 1f\n> d011 bb 5\n> d015 2\n> d002 10 20\n> d010 2\n\
         > dd06 34 12\n> dd0d 82\nio",
        &[
            "A000 BASIC, D000 I/O",
            "Mode: bitmap",
            "interrupt at line 261",
            "Sprite 1: x 272 y 32",
            "frequency 1D45 (440.0 Hz), width 800, ADSR 09F0, gate on; wave: pulse",
            "mode: low pass",
            "IRQ enabled: timer A",
            "of 1234, stopped",
            "NMI enabled: timer B",
        ],
    );
}

#[test]
fn the_drives_processor_is_a_second_target() {
    let dir = Scratch::new();
    dir.write("disk/empty.seq", "x");
    dir.write("go.bas", "10 for i=1 to 300:next:open 1,8,15,\"m-e\"+chr$(0)+chr$(5):close 1");
    let commands =
        "a 8:0500 lda #2a: sta 0510: rts\nbreak 8:0500\ng\nz 2\nm 510 510\nback\nio 1c00";
    let outcome = monitor(&dir, &["go.bas", "--drive8", "disk"], commands);
    assert_says(
        &outcome,
        &["#1 (Stop on exec 8:0500)", "(8:$0500)", "RTS", "A:2A", ">8:0510  2A", "STA", "Motor"],
    );
}

#[test]
fn files_carry_memory_snapshots_labels_and_commands() {
    let dir = Scratch::new();
    dir.write("my game.lbl", "al 002000 .table\n");
    dir.write("setup.txt", "\u{FEFF}; labels\r\nLL \"my game.lbl\"\r\n\r\n> table 1 2 3\r\n");
    dir.write("empty.txt", "");
    let commands = "pb empty.txt; pb \"setup.txt\"\ns \"t.prg\" 0 table table+2\nbs \"t.bin\" 0 2001 2002\n\
                    dump \"t.snap\"\nf 2000 2002 0\nl \"t.prg\" 0 3000\nbl \"t.bin\" 0 3003\n\
                    m 3000 3004\nundump \"t.snap\"\nm table table+2\nshl";
    let outcome = monitor(&dir, &[], commands);
    assert_says(&outcome, &["3000  01 02 03 02  03", "2000  01 02 03", "C:2000 .table"]);
    assert_eq!(dir.read("t.prg"), [0, 0x20, 1, 2, 3]);
}

#[test]
fn saving_never_replaces_the_program() {
    let (dir, program) = (Scratch::new(), programs::prg(programs::HALT));
    dir.write("game.prg", &program);
    let outcome = monitor(&dir, &["game.prg"], "s \"game.prg\" 0 2000 2001");
    outcome.assert_exit(2, &["game.prg would be overwritten"]);
    assert_eq!(dir.read("game.prg"), program);
}

#[test]
fn a_failing_command_ends_the_pipe_with_its_line_and_its_cause() {
    let dir = Scratch::new();
    dir.write("self.txt", "pb self.txt");
    dir.write("twice.lbl", "al 2000 .fade\nal 3000 .fade");
    dir.write("junk.crt", "no cartridge");
    for (command, cause) in [
        ("frobnicate", "frobnicate is no command"),
        ("m nowhere", "\"nowhere\" is no number, register or label"),
        ("m 10000", "10000 is not an address"),
        ("> 2000 100", "100 is not a byte"),
        ("f 2000 3000", "the data is missing"),
        ("z 1 2", "\"2\" is more than the command takes"),
        ("break 2000 1000", "before its start"),
        ("break 2000 if A ==", "expected a number"),
        ("break raster 200", "the beam never comes"),
        ("delete 7", "there is no breakpoint 7"),
        ("m 9:0", "there is no drive 9"),
        ("a 2000 sta #1", "STA has no addressing mode"),
        ("l \"none.prg\" 0", "none.prg"),
        ("l \"none.prg 0", "no closing quote"),
        ("ll twice.lbl; break fade", "\"fade\" is ambiguous"),
        ("autostart junk.crt", "junk.crt: it does not begin"),
        ("pb self.txt", "nest at most 8 deep"),
    ] {
        let outcome = monitor(&dir, &[], format!("r\n{command}\np 1234"));
        outcome.assert_exit(2, &[", line ", cause]);
        assert!(!outcome.stdout.contains("$1234"), "{command}");
    }
}

#[test]
fn a_debug_file_gives_breakpoints_stops_and_calls_their_source_lines() {
    let dir = Scratch::new();
    let source =
        "char lives = 3;\nvoid hit(void) {\n\tlives--;\n}\nvoid main(void) {\n\thit();\n}\n";
    dir.write("game.c", source);
    let mut cl65 = Command::new("cl65");
    cl65.current_dir(dir.path("")).args(["-g", "-t", "c64", "-Wl", "--dbgfile,game.dbg"]);
    assert!(cl65.args(["-o", "game.prg", "game.c"]).status().expect("cc65 is needed").success());

    let options = ["game.prg", "--labels", "game.dbg"];
    assert_says(
        &monitor(&dir, &options, "break game.c:3\ng\nbt\nsource\nd main"),
        &["#1 (Stop on", "game.c:3: lives--;", "game.c:6: hit();", ">    3      lives--;", "JSR"],
    );
    monitor(&dir, &options, "break game.c:99").assert_exit(2, &["game.c"]);

    for command in ["s game.c 0 2000 2001", "dump game.c"] {
        monitor(&dir, &options, command).assert_exit(2, &["game.c would be overwritten"]);
    }
    assert_eq!(dir.read("game.c"), source.as_bytes());
}
