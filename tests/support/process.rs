//! Processes that run beside a test, and waiting for what they do.

use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

/// Only a failing test waits this long, so it can allow for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(40);

/// Polls until `check` succeeds; fails with its last complaint if it never does.
pub fn eventually<T>(mut check: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let began = Instant::now();
        match check() {
            Ok(value) => return value,
            Err(complaint) => assert!(Instant::now() < deadline, "{complaint}"),
        }
        // A costly check must leave the processor to what it waits for.
        thread::sleep(POLL.max(2 * began.elapsed()));
    }
}

/// A process that ends with its test, whether that passes or not.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

impl Process {
    /// Sends a signal, named as for `kill -s`.
    pub fn signal(&self, name: &str) {
        signal(self.0.id(), name);
    }

    /// Waits for its end.
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually(|| self.0.try_wait().unwrap().ok_or("still running".into())).code()
    }
}

pub fn signal(process_id: u32, name: &str) {
    let kill = format!("kill -s {name} {process_id}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
