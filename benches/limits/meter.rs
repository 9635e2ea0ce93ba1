//! Timing a command, and taking its peak memory.
//!
//! Linux counts a command's peak from the size of the program that started it, and this benchmark
//! grows large. So a fresh copy of the benchmark starts each command, and prints what it took.

use std::env;
use std::fs::File;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::report::Cost;

/// The first argument of the copy. The command follows it.
const METER_FLAG: &str = "--meter";

/// What `command` took, and its exit code unless a signal ended it.
pub(crate) fn measure(command: &Command, input: File, errors: File) -> (Cost, Option<i32>) {
    let mut meter = Command::new(env::current_exe().unwrap());
    meter.arg(METER_FLAG).arg(command.get_program()).args(command.get_args());
    meter.envs(command.get_envs().map(|(name, value)| (name, value.unwrap())));
    meter.current_dir(command.get_current_dir().unwrap());
    let printed = meter.stdin(input).stderr(errors).output().unwrap().stdout;
    let (time, megabytes, code): (Duration, u64, Option<i32>) = serde_json::from_slice(&printed).unwrap();
    (Cost { time, megabytes }, code)
}

pub(crate) fn is_the_copy() -> bool {
    env::args_os().nth(1).is_some_and(|first| first == METER_FLAG)
}

pub(crate) fn run_as_the_copy() {
    let mut words = env::args_os().skip(2);
    let mut command = Command::new(words.next().unwrap());
    command.args(words).stdout(Stdio::null());
    let started = Instant::now();
    let ended = command.spawn().unwrap().wait4().unwrap();
    let time = started.elapsed();
    let megabytes = ended.rusage.maxrss / 1_000_000;
    println!("{}", serde_json::json!([time, megabytes, ended.status.code()]));
}
