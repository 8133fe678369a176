//! The binary monitor's commands and events.

use std::io::Read;

use super::binary_client::*;
use crate::support::{Scratch, programs};

#[test]
fn events_come_in_the_order_of_vices_manual() {
    let dir = Scratch::new();
    let mut server = Server::counting(&dir, &[]);
    let mut client = server.connect();

    client.send(0x12, &[0x0E, 0x08, 0x0F, 0x08, 1, 1, EXECUTE, 1]);
    assert_eq!(client.kinds(), [REGISTERS, STOPPED, CHECKPOINT]);
    client.send(EXIT, &[]);
    assert_eq!(client.kinds(), [EXIT, RESUMED]);
    let hit = [1, 0, 0, 0, 1, 0x0E, 8, 0x0F, 8, 1, 1, EXECUTE, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    assert_eq!(
        client.receive(),
        Response { kind: CHECKPOINT, error: 0, id: EVENT, body: hit.into() }
    );
    assert_eq!(client.kinds(), [REGISTERS, STOPPED]);
    client.send(0x71, &[0, 1, 0]);
    assert_eq!(client.kinds(), [0x71, RESUMED, REGISTERS, STOPPED]);

    assert_eq!(client.attempt(0x11, &[1, 0, 0, 0]), Err(0x01), "it was temporary");
    client.ask(0xBB, &[]);
    assert_eq!(client.stream.read(&mut [0]).unwrap(), 0, "nothing follows the answer");
    assert_eq!(server.process.exit_code(), Some(0));
}

#[test]
fn steps_go_in_over_and_out_and_the_beam_follows() {
    let dir = Scratch::new();
    let server = Server::counting(&dir, &[]);
    let mut client = server.connect();
    client.run_to(LOOP);
    // With the screen off, no bad line takes cycles.
    client.poke(0xD011, &[0x0B]);
    assert_eq!(client.stop_after(0x71, &[1, 0xB8, 0x0B]), LOOP, "3000 steps are 1000 rounds");
    let beam = |client: &mut Client| client.register("LIN") * 63 + client.register("CYC");

    let before = beam(&mut client);
    assert_eq!(client.stop_after(0x71, &[0, 1, 0]), CALL);
    assert_eq!(client.stop_after(0x71, &[0, 1, 0]), COUNT);
    assert_eq!(client.stop_after(0x73, &[]), AFTER_CALL);

    assert_eq!(beam(&mut client), (before + 2 + 6 + 6 + 6) % (312 * 63));
}

#[test]
fn checkpoints_have_conditions_and_can_be_listed_and_switched_off() {
    let dir = Scratch::new();
    dir.write("count.lbl", "al C:C000 .counter\n");
    let server = Server::counting(&dir, &["--labels", "count.lbl"]);
    let mut client = server.connect();
    let at_loop = client.checkpoint(LOOP, EXECUTE);

    client.ask(0x22, &[at_loop.clone(), counted("X == 40 && @cpu:.counter >= 0")].concat());
    assert_eq!((client.stop_after(EXIT, &[]), client.register("X")), (LOOP, 0x40));
    assert_eq!(client.attempt(0x22, &[at_loop.clone(), counted("X ==")].concat()), Err(0x8F));
    server.assert_logs("the condition \"X ==\"");

    client.ask(0x15, &[&at_loop[..], &[0]].concat());
    client.poke(COUNTER, &[99]);
    for (operation, count) in [(STORE, 100), (LOAD, 101)] {
        let watch = client.checkpoint(COUNTER, operation);
        assert_eq!((client.stop_after(EXIT, &[]), client.peek(COUNTER)), (RETURN, count));
        client.ask(0x13, &watch);
        assert_eq!(client.attempt(0x13, &watch), Err(0x01));
    }

    let only = client.ask(0x14, &[]);
    assert_eq!((&only[..4], only[10], only[21]), (&at_loop[..], 0, 1), "disabled, conditional");
    assert_eq!(client.receive().body, [1, 0, 0, 0]);
}

#[test]
fn a_checkpoint_that_does_not_stop_reports_each_hit_and_lets_a_step_finish() {
    let dir = Scratch::new();
    let server = Server::counting(&dir, &[]);
    let mut client = server.connect();
    client.run_to(LOOP);
    client.checkpoint_with(COUNT, &[0, 1, EXECUTE, 0]);

    client.send(0x71, &[1, 6, 0]);

    assert_eq!(client.kinds(), [0x71, RESUMED, CHECKPOINT, CHECKPOINT, REGISTERS, STOPPED]);
    assert_eq!(client.register("PC"), LOOP);
}

#[test]
fn banks_reach_beneath_the_memory_map() {
    let dir = Scratch::new();
    let server = Server::counting(&dir, &[]);
    let mut client = server.connect();
    let banks = client.ask(0x82, &[]);
    let id = |name: &str| items(&banks).iter().find(|it| &it[3..] == name.as_bytes()).unwrap()[0];
    client.run_to(LOOP);
    let kernal = client.peek(0xE000);

    client.ask(0x02, &[span(0xE000, 0xE000, 0, id("ram")), vec![!kernal]].concat());
    assert_eq!(client.peek(0xE000), kernal);
    client.set_register("01", 0x34);
    client.ask(0x02, &[span(0xD000, 0xD000, 0, id("io")), vec![77]].concat());

    assert_eq!(client.peek(0xE000), !kernal);
    assert_eq!(client.ask(0x01, &span(0xE000, 0xE000, 0, id("rom"))), [1, 0, kernal]);
    assert_eq!(client.ask(0x01, &span(0xD000, 0xD000, 0, id("io"))), [1, 0, 77]);
    let all = client.ask(0x01, &span(0, 0xFFFF, 0, id("cpu")));
    assert_eq!((word(&all), all.len(), all[2 + usize::from(LOOP)]), (0, 2 + 0x10000, 0xE8));
}

#[test]
fn code_in_the_drive_is_debugged_in_its_memspace() {
    let dir = Scratch::new();
    dir.write("disk/a.seq", "a");
    let server = Server::with(&dir, &["--boot", "basic", "--drive8", "disk"]);
    let mut client = server.connect();
    let code = [0xA9, 0x2A, 0x85, 0x10, 0x4C, 0x04, 0x05]; // LDA #42, STA $10, JMP *
    client.ask(0x02, &[&span(0x0500, 0x0506, 1, 0)[..], &code].concat());
    client.checkpoint_with(0x0502, &[1, 1, EXECUTE, 0, 1]);
    client.ask(0x72, &counted("OPEN1,8,15,\"M-E\"+CHR$(0)+CHR$(5)\r"));

    assert_eq!(client.stop_after(EXIT, &[]), 0x0502);
    assert!(items(&client.ask(REGISTERS, &[1])).contains(&&[0, 42, 0][..]));
    let [computer, drive] = [0, 1].map(|memspace| client.ask(REGISTERS, &[memspace]));
    assert_eq!(items(&drive)[6..], items(&computer)[8..], "both have the beam's LIN and CYC");
    assert_eq!(client.stop_after(0x71, &[0, 1, 0]), 0x0504);
    assert_eq!(client.ask(0x01, &span(0x10, 0x10, 1, 0)), [1, 0, 42]);
    assert_eq!(client.attempt(REGISTERS, &[2]), Err(0x02), "there is no drive 9");

    client.checkpoint_with(0x0504, &[1, 1, EXECUTE, 0, 1]);
    client.ask(0xCC, &[8]);
    client.checkpoint(0xEA31, EXECUTE);
    assert_eq!(client.stop_after(EXIT, &[]), 0xEA31, "the reset has ended the drive's loop");
}

#[test]
fn the_picture_the_joystick_and_the_model_are_served() {
    let dir = Scratch::new();
    let server = Server::counting(&dir, &["--sid", "8580"]);
    let mut client = server.connect();
    client.run_to(LOOP);
    client.poke(0xD020, &[2, 7]);
    client.stop_after(0x71, &[0, 0x10, 0x27]);

    let display = client.ask(0x84, &[1, 0]);
    let [width, height, left, top] = [4, 6, 8, 10].map(|at| usize::from(word(&display[at..])));
    assert_eq!(display.len(), 21 + width * height);
    let pixel = |x, y| display[21 + y * width + x];
    assert_eq!([pixel(left - 1, top), pixel(left, top - 1), pixel(left, top)], [2, 2, 7]);
    assert_eq!(items(&client.ask(0x91, &[1]))[..2], [[0; 3], [0xFF; 3]]);

    assert_eq!(client.attempt(0xA2, &[64, 0, 0, 0]), Err(0x01), "there is no such port");
    client.ask(0xA2, &[1, 0, 0b0_1110, 0]);
    assert_eq!(client.peek(0xDC00) & 0x1F, 0b0_1110);

    assert_eq!(client.ask(0x51, &counted("SidModel")), [1, 4, 1, 0, 0, 0]);
    assert_eq!(client.attempt(0x51, &counted("NoSuchThing")), Err(0x01));
    let set_sid = |model| [vec![0], counted("SidModel"), counted(model)].concat();
    assert_eq!(client.attempt(0x52, &set_sid("1")), Ok(vec![]));
    assert_eq!(client.attempt(0x52, &set_sid("0")), Err(0x8F));
}

#[test]
fn a_jam_is_told_and_a_reset_ends_it() {
    let dir = Scratch::new();
    let server = Server::counting(&dir, &[]);
    let mut client = server.connect();
    client.run_to(LOOP);
    client.poke(COUNT, &[0x02]);
    client.poke(COUNTER, &[123]);

    client.send(EXIT, &[]);
    assert_eq!(client.kinds(), [EXIT, RESUMED, 0x61, REGISTERS, STOPPED]);
    assert_eq!(client.register("PC"), COUNT);

    client.checkpoint(0xFFCF, EXECUTE);
    assert_eq!((client.stop_after(0xCC, &[0]), client.peek(COUNTER)), (0xFFCF, 123));
    assert_eq!(client.stop_after(0xCC, &[1]), 0xFFCF);
    assert_ne!(client.peek(COUNTER), 123, "a power cycle loses the memory");
}

#[test]
fn a_snapshot_comes_back_and_replaces_only_a_snapshot() {
    let dir = Scratch::new();
    dir.write("notes.txt", "mine");
    let server = Server::counting(&dir, &[]);
    let mut client = server.connect();
    let dump = |name| [vec![0, 0], counted(name)].concat();
    client.run_to(LOOP);
    client.ask(0x41, &dump("state.vsf"));
    client.poke(COUNTER, &[7]);
    client.ask(0x41, &dump("state.vsf"));

    client.run_to(RETURN);
    assert_eq!(word(&client.ask(0x42, &counted("state.vsf"))), LOOP);
    assert_eq!(client.peek(COUNTER), 7);

    for (name, cause) in [("count.prg", "an input"), ("notes.txt", "no snapshot")] {
        let before = dir.read(name);
        assert_eq!(client.attempt(0x41, &dump(name)), Err(0x8F));
        server.assert_logs(&format!("{name} would be overwritten, and is {cause}"));
        assert_eq!(dir.read(name), before);
        assert_eq!(client.attempt(0x42, &counted(name)), Err(0x8F));
    }
}

/// VS64 starts the emulator bare, sets its breakpoints, resets, autostarts, and then says *exit*.
#[test]
fn an_editor_starts_life64_as_vice_and_stops_at_the_first_instruction() {
    let dir = Scratch::new();
    dir.write("count.prg", programs::prg(COUNTING));
    let vice = "+remotemonitor -binarymonitor -binarymonitoraddress ip4://127.0.0.1:0 \
                -autostartprgmode 1";
    let server = Server::spawn(dir.life64().args(vice.split(' ')).into_command());
    let mut client = server.connect();
    let autostart = |run, name| [vec![run, 0, 0], counted(name)].concat();
    client.checkpoint(programs::ORIGIN, EXECUTE);

    assert_eq!(client.attempt(0xDD, &autostart(1, "missing.prg")), Err(0x8F));
    server.assert_logs("missing.prg");
    client.ask(0xCC, &[0]);
    client.ask(0xDD, &autostart(1, "count.prg"));
    assert_eq!(client.stop_after(EXIT, &[]), programs::ORIGIN);
    assert_eq!(client.stop_after(0x71, &[0, 1, 0]), LOOP);

    assert_eq!(client.stop_after(0xDD, &autostart(1, "count.prg")), programs::ORIGIN);
}

#[test]
fn a_file_of_monitor_commands_sets_breakpoints_before_the_program_starts() {
    let dir = Scratch::new();
    dir.write("count.prg", programs::prg(COUNTING));
    dir.write("count.vs", "al C:080d .start\r\nbreak .start\r\n");
    let server = Server::with(&dir, &["-autostart", "count.prg", "-moncommands", "count.vs"]);
    let mut client = server.connect();

    assert_eq!(client.stop_after(EXIT, &[]), programs::ORIGIN);
    assert_eq!(word(&client.ask(0x11, &[1, 0, 0, 0])[5..]), programs::ORIGIN);

    // The file's labels serve conditions, also after a power cycle.
    client.ask(0xCC, &[1]);
    client.ask(0x22, &[&[1, 0, 0, 0], &counted("PC == .start")[..]].concat());
}
