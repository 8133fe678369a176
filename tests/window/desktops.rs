//! The window on the desktops that people have: input methods, Wayland, shallow colour, and a
//! window manager.

use std::io::ErrorKind;
use std::os::unix::net::UnixListener;

use super::desktop::Desktop;
use super::open_echo;
use crate::support::{Outcome, Scratch};

const SCREEN: &str = "1200x900";

#[test]
fn an_input_method_that_is_not_running_does_no_harm() {
    let (desktop, dir) = (Desktop::start().with_variable("XMODIFIERS", "@im=ibus"), Scratch::new());
    let window = open_echo(&desktop, &dir, &[]);

    desktop.xdotool("key o k");

    window.wait_for(">OK ");
}

#[test]
fn x11_is_chosen_where_wayland_is_there_too() {
    let dir = Scratch::new();
    let compositor = UnixListener::bind(dir.path("wayland")).unwrap();
    compositor.set_nonblocking(true).unwrap();
    let desktop = Desktop::start().with_variable("WAYLAND_DISPLAY", dir.path("wayland"));

    open_echo(&desktop, &dir, &[]);

    assert_eq!(compositor.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

/// Xvfb resets when its last client leaves, and takes no connection meanwhile. This one ends instead.
#[test]
fn the_server_is_not_left_before_the_window_opens() {
    let (desktop, dir) = (Desktop::start_with("-screen 0 1200x900x24 -terminate"), Scratch::new());
    Outcome::of(desktop.command(&dir).args(["--mute", "--limit-cycles", "50000"]))
        .assert_exit(0, &[]);
}

#[test]
fn a_16_bit_display_shows_the_picture() {
    let (desktop, dir) = (Desktop::start_with("-screen 0 1200x900x16"), Scratch::new());
    let window = open_echo(&desktop, &dir, &[]);

    desktop.xdotool("key o k");

    window.wait_for(">OK ");
}

#[test]
fn a_16_bit_display_that_cannot_convert_colours_is_refused() {
    let desktop = Desktop::start_with("-screen 0 1200x900x16 -extension Composite");
    Outcome::of(&mut desktop.command(&Scratch::new()))
        .assert_exit(2, &["16-bit colour", "24-bit", "--headless"]);
}

#[test]
fn the_window_has_an_icon_and_the_class_that_its_desktop_file_names() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    let window = open_echo(&desktop, &dir, &[]);

    window.wait_for_property("WM_CLASS", r#""life64", "life64""#);
    window.wait_for_property("_NET_WM_ICON", "128 x 128");
    let entry = include_str!("../../assets/desktop/life64.desktop");
    assert!(entry.lines().any(|line| line == "StartupWMClass=life64"));
}

#[test]
fn a_window_manager_gives_full_screen_and_keeps_the_least_size() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    let _manager = desktop.start_window_manager(&dir);
    let mut window = desktop.open(&dir, &["--boot", "basic", "--fullscreen"]);
    window.wait_for_property("_NET_WM_STATE", "FULLSCREEN");
    window.wait_for_size(SCREEN);
    window.wait_for("READY.");

    desktop.xdotool("key alt+Return");
    window.wait_for_size("720x544");
    window.resize(50, 50);
    window.wait_for_size("360x272");
}

#[test]
fn without_a_window_manager_full_screen_covers_the_screen() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    let mut window = open_echo(&desktop, &dir, &[]);

    desktop.xdotool("key a alt+Return");
    window.wait_for_size(SCREEN);
    window.wait_for(">A ");

    desktop.xdotool("key alt+Return b");
    window.wait_for_size("720x544");
    window.wait_for(">AB ");
}

#[test]
fn alt_f4_closes_the_window_and_completes_open_files() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    dir.write("open.bas", "1 open 2,8,2,\"log,s,w\":print#2,\"kept\";:print \"written\":wait 2,0");
    let mut window = desktop.open(&dir, &["open.bas", "--drive8", "."]);
    window.wait_for("WRITTEN");

    desktop.xdotool("key alt+F4");

    assert_eq!(window.wait_for_exit(), Some(0));
    assert_eq!(dir.read("log.seq"), b"KEPT");
}
