use self::exports::noughts::plugin1_2_0::secrets;
use super::configured;
use super::game::Exports;
use crate::codec::{from_bytes, from_number, to_bytes};
use crate::{Seat, Secrets};

wit_bindgen::generate!({
    path: ["wit", "wit-1.1", "wit-1.2"],
    inline: "package noughts:sdk-secrets; world secrets { export noughts:plugin/secrets@1.2.0; }",
    world: "noughts:sdk-secrets/secrets",
    generate_all,
    pub_export_macro: true,
    export_macro_name: "export_secrets_world",
    runtime_path: "::wit_bindgen::rt",
});

impl<G: Secrets> secrets::Guest for Exports<G> {
    fn known(state: Vec<u8>, seat: Option<u8>) -> Vec<u8> {
        to_bytes(&configured::<G>().known(&from_bytes(&state), seat.map(Seat)))
    }

    fn secrecy(state: Vec<u8>, played: u64) -> Option<secrets::Secret> {
        let secret = configured::<G>().secrecy(&from_bytes(&state), from_number(played))?;
        let witnesses = secret.witnesses.iter().map(|seat| seat.0).collect();
        Some(secrets::Secret { witnesses, noticed: secret.is_noticed })
    }
}
