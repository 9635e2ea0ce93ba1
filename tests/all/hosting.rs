//! Hosting for a group: the real binary, serving on loopback.

mod attendance;
mod compatibility;
mod devices;
mod editing;
mod events;
mod faults;
mod harness;
mod limits;
mod migration;
mod presets;
mod results;
mod rolls;
mod secrets;
mod storage;
mod study;
mod tables;
mod trust;
