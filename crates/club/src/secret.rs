//! Secrets and typed codes, in Crockford's base 32, which has no letters that look alike.

use crate::Error;

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// 130 bits: for links and devices, never typed.
pub(crate) const SECRET_LENGTH: usize = 26;
pub(crate) const PASS_LENGTH: usize = 12;
pub(crate) const JOIN_CODE_LENGTH: usize = 8;

pub(crate) fn random(length: usize) -> Result<String, Error> {
    let mut bytes = vec![0; length];
    getrandom::fill(&mut bytes).map_err(no_randomness)?;
    Ok(bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect())
}

pub(crate) fn random_number() -> Result<u64, Error> {
    getrandom::u64().map_err(no_randomness)
}

fn no_randomness(cause: getrandom::Error) -> Error {
    Error::Storage(format!("the system gave no random numbers: {cause}"))
}

/// A code as it was issued, from the code or its whole link as someone typed it.
pub(crate) fn tidy(typed: &str) -> String {
    let code = typed.rsplit('=').next().unwrap_or_default();
    let meant = |letter: char| match letter.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    code.chars().filter(char::is_ascii_alphanumeric).map(meant).collect()
}

/// What is stored in place of a secret. They are random, so a fast hash with no salt is enough.
pub(crate) fn hash(secret: &str) -> String {
    noughts_host::sha256(tidy(secret).as_bytes())
}

/// A code in fours, to read aloud.
pub(crate) fn in_fours(code: &str) -> String {
    code.as_bytes().chunks(4).map(String::from_utf8_lossy).collect::<Vec<_>>().join("-")
}

/// Whether this is a code that is short enough to type, so that tries at it need a rate limit.
pub fn is_guessable(code: &str) -> bool {
    tidy(code).len() < SECRET_LENGTH
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_people_type_it() {
        for typed in ["K70M-2X1D", " k7om 2xld\n", "K7OM2XID", "http://10.0.0.2:7333/#join=K70M2X1D"] {
            assert_eq!(tidy(typed), "K70M2X1D");
        }
    }
}
