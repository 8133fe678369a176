//! The command line.

pub mod settings;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, ArgGroup, Args, Parser, Subcommand, ValueEnum};
use life64_machine::{CiaModel, ControlPort, SidModel, Video};
use life64_prg::Edition;
use serde::Deserialize;

use crate::output::picture::PaletteName;
use crate::scenario::TestOptions;

const AFTER_HELP: &str = r#"Steps (an address is a number, "label" or "label+1"; docs/steps.md has the details):
  Frames(50), Cycles(1000)       Run on
  Type("run\n")                  Type; lower case is unshifted; {clr} {down} {f1} {stop} ...
  Hold(Space), Release(Space)    Hold a key down, let it go
  Joystick(Port2, [Up, Fire])    Hold these switches; [] lets go
  Poke("lives", 3)               Write 3, [1, 2], Word(1000), "text", File("a.bin") or Bits(0x0F, 2)
  Load("level.prg")              Write a .prg to its load address
  ExpectText("ready.")           Fail unless the text is on the screen; also ExpectNoText
  ExpectMemory("lives", 3)       ... memory holds this
  ExpectRegisters((a: 0))        ... the registers do: a x y s pc carry zero ...
  ExpectFile("scores")           ... drive 8 has it; also ExpectNoFile, ExpectFileData("f", [1])
  ExpectScreen("a.txt")          ... the screen's text is that of a golden file; see --update
  ExpectPicture("a.png")         ... the next frame is that of a golden file
  WaitText("ready.", 100)        Wait for it, at most 100 frames (default 3000); also WaitNoText,
                                 WaitMemory, WaitRegisters, WaitFile and WaitAddress("loop")
  Call(routine: "double", given: (a: 2), expect: (a: 4), max_cycles: 8)
                                 Run one routine and check its results
  SaveSnapshot("a.snap")         Save the machine; LoadSnapshot("a.snap") goes back to it
  PrintScreen                    Print the screen as text
  Screenshot("a.png")            Save the picture
  Dump(0x0400, 1000, "a.bin")    Save memory
  RecordGif("a.gif"), StopGif    Record the frames in between

Exit codes:
  0  The run ended as planned
  1  A step failed, or the cycle limit cut short the steps or a --debug-cart run
  2  Bad usage or input

Examples:
  life64                         Play the Game of Life
  life64 glider.col              ... with this colony
  life64 convert a.rle a.col     Convert a colony
  life64 export turbo life.crt   Take Life to a real C-64
  life64 test tests              Run the scenarios in a folder
  life64 game.prg --drive8 saves
  life64 game.prg --headless --steps 'WaitText("press fire"), Screenshot("title.png")'
  life64 test.prg --headless --debug-cart --limit-cycles 10000000"#;

#[derive(Debug, Parser)]
#[command(version, about, after_help = AFTER_HELP, args_conflicts_with_subcommands = true)]
#[command(args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub run: RunOptions,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run scenario files, which test a C-64 program
    Test(TestOptions),
    /// Write an edition of Life for a real C-64
    #[command(after_help = "Example:\n  life64 export turbo life.d64")]
    Export {
        #[arg(value_parser = edition_parser(), ignore_case = true)]
        edition: Edition,
        /// A program (.prg), an autostarting cartridge (.crt), or a disk with the demo colonies (.d64)
        file: PathBuf,
    },
    /// Convert a colony to another format
    #[command(after_help = "Example:\n  life64 convert gun.rle gun.col")]
    Convert {
        /// The colony to read: .col, .rle, .cells, .lif or .life
        from: PathBuf,
        /// The file to write or replace: .col, .rle or .cells
        to: PathBuf,
    },
}

fn edition_parser() -> impl TypedValueParser<Value = Edition> {
    PossibleValuesParser::new(Edition::ALL.iter().map(|edition| edition.name())).try_map(|name| {
        let named = |edition: &&Edition| edition.name().eq_ignore_ascii_case(&name);
        Edition::ALL.iter().find(named).copied().ok_or("no such edition")
    })
}

/// What to run, on which machine, and until when.
#[derive(Debug, Args)]
#[command(group = ArgGroup::new("end").multiple(true))]
pub struct RunOptions {
    /// A program (.prg, .bas), a disk (.d64), a cartridge (.crt), a snapshot (.snap) or a Life colony (.col, .rle, .cells, .lif)
    pub file: Option<PathBuf>,

    /// What starts when FILE is absent or a colony
    #[arg(long, value_name = "WHAT", default_value = "classic", ignore_case = true)]
    pub boot: Boot,

    /// A folder or a .d64 to mount as drive 8 [default: a per-user folder; headless, no drive]
    #[arg(long, value_name = "PATH")]
    pub drive8: Option<PathBuf>,

    /// Write-protect drive 8
    #[arg(long)]
    pub read_only: bool,

    /// The colours of the window and of screenshots
    #[arg(long, value_name = "NAME", default_value = "colodore", ignore_case = true)]
    pub palette: PaletteName,

    /// Record the sound as a WAV file; works headless too
    #[arg(long, value_name = "FILE")]
    pub record_audio: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Window")]
    pub window: WindowOptions,

    #[command(flatten, next_help_heading = "Machine")]
    pub machine: MachineOptions,

    /// No window, full speed; needs --steps, --limit-cycles or --debug-cart
    #[arg(long, requires = "end", help_heading = AUTOMATION)]
    pub headless: bool,

    /// Run these once the program has started; headless, then exit
    #[arg(long, value_name = "STEP, STEP", group = "end", help_heading = AUTOMATION)]
    pub steps: Option<String>,

    /// Write the golden files of ExpectScreen and ExpectPicture that are missing or differ
    #[arg(long, requires = "steps", help_heading = AUTOMATION)]
    pub update: bool,

    /// Stop N cycles after power-on, or after the snapshot that is FILE
    #[arg(long, value_name = "N", group = "end", help_heading = AUTOMATION)]
    pub limit_cycles: Option<u64>,

    /// A write to $D7FF ends the run, with that byte as exit code
    #[arg(long, group = "end", help_heading = AUTOMATION)]
    pub debug_cart: bool,

    /// Save a PNG at exit, however the run ends
    #[arg(long, value_name = "FILE", help_heading = AUTOMATION)]
    pub screenshot: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Debugging")]
    pub insight: InsightOptions,
}

const AUTOMATION: &str = "Automation";

/// What to tell about the program, from its start on.
#[derive(Debug, Default, Args)]
pub struct InsightOptions {
    /// A symbol file of ld65 (-Ln), VICE, ACME or KickAssembler, for steps, --trace and --profile
    #[arg(long, value_name = "FILE")]
    pub labels: Option<PathBuf>,

    /// Write every instruction, with labels and registers: some 25 MB an emulated second
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,

    /// Write the cycles spent under each label, at exit
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,

    /// Copy what is printed on the screen through CHROUT to stdout
    #[arg(long)]
    pub echo: bool,
}

/// What only a window has. The two switches take `=false`, to overrule the settings.
#[derive(Debug, Args)]
pub struct WindowOptions {
    /// symbolic (what you type is what the C-64 gets), positional, or a RON file
    #[arg(long, value_name = "NAME", default_value = "symbolic")]
    pub keymap: PathBuf,

    /// The port of a joystick on the cursor keys
    #[arg(long, value_name = "PORT", default_value = "off", ignore_case = true)]
    pub joystick: JoystickName,

    /// Darken the gaps between the lines
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, num_args = 0..=1, require_equals = true)]
    #[arg(default_value = "false", default_missing_value = "true", hide_possible_values = true)]
    pub scanlines: bool,

    /// Play no sound
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, num_args = 0..=1, require_equals = true)]
    #[arg(default_value = "false", default_missing_value = "true", hide_possible_values = true)]
    pub mute: bool,

    /// Start FILE again whenever it is rebuilt
    #[arg(long, requires = "file", conflicts_with = "headless")]
    pub watch: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
pub enum JoystickName {
    Off,
    #[value(name = "1")]
    Port1,
    #[value(name = "2")]
    Port2,
}

impl From<JoystickName> for Option<ControlPort> {
    fn from(name: JoystickName) -> Self {
        match name {
            JoystickName::Off => None,
            JoystickName::Port1 => Some(ControlPort::Port1),
            JoystickName::Port2 => Some(ControlPort::Port2),
        }
    }
}

/// Which C-64 to build.
#[derive(Debug, Args)]
pub struct MachineOptions {
    /// The video standard: a 6569 or a 6567R8
    #[arg(long, value_name = "STANDARD", default_value = "pal", ignore_case = true)]
    pub video: VideoName,

    /// The CIAs: 6526 or 8521
    #[arg(long, value_name = "MODEL", default_value = "old", ignore_case = true)]
    pub cia: CiaName,

    /// The SID
    #[arg(long, value_name = "MODEL", default_value = "6581")]
    pub sid: SidName,

    /// Your own KERNAL image (8192 bytes)
    #[arg(long, value_name = "FILE")]
    pub kernal: Option<PathBuf>,

    /// Your own BASIC image (8192 bytes)
    #[arg(long, value_name = "FILE")]
    pub basic: Option<PathBuf>,

    /// Your own character generator image (4096 bytes)
    #[arg(long, value_name = "FILE")]
    pub chargen: Option<PathBuf>,

    /// Feeds everything random [default: random; headless, 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum)]
pub enum Boot {
    Classic,
    Turbo,
    Lite,
    Tiny,
    Basic,
}

impl Boot {
    /// The edition of Life, unless the machine is to stay at READY.
    pub fn edition(self) -> Option<Edition> {
        match self {
            Self::Classic => Some(Edition::Classic),
            Self::Turbo => Some(Edition::Turbo),
            Self::Lite => Some(Edition::Lite),
            Self::Tiny => Some(Edition::Tiny),
            Self::Basic => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
pub enum VideoName {
    Pal,
    Ntsc,
}

impl From<VideoName> for Video {
    fn from(name: VideoName) -> Self {
        match name {
            VideoName::Pal => Self::Pal,
            VideoName::Ntsc => Self::Ntsc,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
pub enum CiaName {
    Old,
    New,
}

impl From<CiaName> for CiaModel {
    fn from(name: CiaName) -> Self {
        match name {
            CiaName::Old => Self::Old,
            CiaName::New => Self::New,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
pub enum SidName {
    #[value(name = "6581")]
    Mos6581,
    #[value(name = "8580")]
    Mos8580,
}

impl From<SidName> for SidModel {
    fn from(name: SidName) -> Self {
        match name {
            SidName::Mos6581 => Self::Mos6581,
            SidName::Mos8580 => Self::Mos8580,
        }
    }
}
