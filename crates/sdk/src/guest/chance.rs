use self::exports::noughts::plugin1_2_0::chance;
use super::configured;
use super::game::Exports;
use crate::Chance;
use crate::codec::{from_bytes, from_number};

wit_bindgen::generate!({
    path: ["wit", "wit-1.1", "wit-1.2"],
    inline: "package noughts:sdk-chance; world chance { export noughts:plugin/chance@1.2.0; }",
    world: "noughts:sdk-chance/chance",
    generate_all,
    pub_export_macro: true,
    export_macro_name: "export_chance_world",
    runtime_path: "::wit_bindgen::rt",
});

impl<G: Chance> chance::Guest for Exports<G> {
    fn odds(state: Vec<u8>) -> Vec<u32> {
        configured::<G>().odds(&from_bytes(&state))
    }

    fn tell(state: Vec<u8>, outcome: u64) -> String {
        configured::<G>().tell(&from_bytes(&state), from_number(outcome)).unwrap_or_default()
    }
}
