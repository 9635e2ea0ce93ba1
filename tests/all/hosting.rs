//! Hosting for a group: the real binary, serving on loopback.

mod compatibility;
mod faults;
mod harness;
mod limits;
mod presets;
mod results;
mod tables;
mod trust;
