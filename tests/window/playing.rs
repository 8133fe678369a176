//! What players expect: a second joystick, the drive light, warp while loading, and the title.

use life64_machine::DiskImage;

use super::desktop::Desktop;
use super::hotkeys::open_meter;
use crate::support::{Scratch, programs};

/// A load that never ends. The drive turns its disk and keeps changing the bus's lines, and the
/// C-64 keeps reading them.
const ENDLESS_LOAD: &str = r#"1 open 1,8,15:for i=0 to 12:read b
2 print#1,"m-w"chr$(i)chr$(5)chr$(1)chr$(b):next
3 for i=0 to 5:read b:poke 49152+i,b:next
4 print#1,"m-e"chr$(0)chr$(5):print "loading":sys 49152
5 data 120,169,12,141,0,28,232,142,0,24,76,6,5:rem sei:lda #12:sta $1c00:inx:stx $1800:jmp
6 data 44,0,221,76,0,192:rem bit $dd00:jmp"#;

#[test]
fn two_players_share_the_keyboard() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    dir.write(".config/life64/settings.ron", "(joystick: Port2, joystick2: Port1)");
    let window = open_meter(&desktop, &dir);

    desktop.xdotool("keydown Left keydown Control_R keydown w keydown d");
    window.wait_for("J 11  22 END");
    desktop.xdotool("keyup Left keyup Control_R keyup w keyup d keydown Tab keydown KP_Down");
    window.wait_for("J 31  13 END");
    desktop.xdotool("keyup Tab keyup KP_Down key ctrl+shift+j keydown Up keydown a");
    window.wait_for("J 27  30 END");
}

#[test]
fn the_second_joystick_gives_its_keys_back() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    let window = super::open_echo(&desktop, &dir, &["--joystick2", "2"]);

    desktop.xdotool("key w x ctrl+shift+w w");

    window.wait_for(">XW ");
}

#[test]
fn a_silent_load_warps_until_f10_stops_that() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    dir.write("load.bas", ENDLESS_LOAD);
    let window = desktop.open(&dir, &["load.bas"]);
    window.wait_for_overlay("AUTO WARP");

    desktop.xdotool("key F10");

    // The message goes after a moment, but a badge lasts. When this one shows, F10 has been taken.
    desktop.xdotool("key F9");
    window.wait_for_overlay("PAUSED");
    assert!(!window.shows_overlay("WARP"));
}

#[test]
fn warp_while_loading_and_the_drive_light_can_be_switched_off() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    dir.write("load.bas", ENDLESS_LOAD);
    dir.write(".config/life64/settings.ron", "(auto_warp: false)");
    let window = desktop.open(&dir, &["load.bas", "--drive-light=false"]);
    window.wait_for("LOADING");

    // The title changes twice a second, so the load is well under way when it has done so twice.
    desktop.xdotool("key F9");
    window.wait_for_title("paused");
    desktop.xdotool("key F9");
    window.wait_for_title("%");

    assert!(!window.shows_overlay("WARP") && !window.shows_overlay("8:"));
}

fn write_disk(dir: &Scratch) {
    let mut disk = DiskImage::new(b"GAMES", *b"00");
    // Long enough to leave nothing of an edition of Life that was there before.
    let program = programs::prg(&programs::HALT.repeat(100));
    disk.add_prg(b"FIRST", &program).unwrap();
    disk.add_prg(b"SECOND", &program).unwrap();
    dir.write("games.d64", disk.to_d64());
}

#[test]
fn the_drive_light_names_the_drive_and_the_track() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    write_disk(&dir);
    dir.write("read.bas", "1 open 1,9,15:open 2,9,2,\"#\"\n2 print#1,\"u1 2 0 27 0\":goto 2");
    let window = desktop.open(&dir, &["read.bas", "--drive9", "games.d64"]);

    window.wait_for_drive_light("9:27", true);
    desktop.xdotool("key Escape");
    window.wait_for("BREAK");
    window.wait_for_drive_light("9:27", false);
}

#[test]
fn the_title_follows_what_runs() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    write_disk(&dir);
    let window = desktop.open(&dir, &["--boot", "tiny", "--drive8", "games.d64"]);
    // The title has the name during the load too, so RUN waits until that is over.
    let load_and_run = |name: &str| {
        desktop.type_line(&format!("load\"{name}\",8"));
        window.wait_for(&format!("{:40}\nREADY.", "LOADING"));
        window.wait_for_title("life64 - BASIC - ");
        desktop.type_line("run");
    };
    window.wait_for("●");
    window.wait_for_title("life64 - tiny - ");
    desktop.xdotool("key q");
    window.wait_for_title("life64 - BASIC - ");

    load_and_run("second");
    window.wait_for_title("life64 - second - ");
    desktop.xdotool("keydown Escape key Prior keyup Escape");
    window.wait_for_title("life64 - BASIC - ");
    load_and_run("*");
    window.wait_for_title("life64 - games.d64 - ");

    desktop.xdotool("key ctrl+shift+s ctrl+shift+l");
    window.wait_for_title("life64 - snapshot - ");
}
