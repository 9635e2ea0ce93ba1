//! Embeds the page again when a file is added to it, which Cargo would not otherwise notice.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
