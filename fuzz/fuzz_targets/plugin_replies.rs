//! Whatever a plugin says, the host refuses it or can draw it safely.
#![no_main]

#[path = "../../crates/cli/src/drawing/mod.rs"]
#[expect(dead_code, reason = "only the drawing of a picture is fuzzed")]
mod drawing;

use std::collections::BTreeMap;

use noughts_core::picture::Picture;
use noughts_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|json: &str| {
    if let Some(view) = noughts_host::read_plugin_replies(json) {
        check_message(&drawing::draw(&Picture::from_view(&view), &BTreeMap::new()));
        assert!(noughts_host::svg(&view, &BTreeMap::new()).ends_with("</svg>"));
    }
});
