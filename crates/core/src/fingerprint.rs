//! A wide hash of any value.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::xxh3_128;

/// A value of up to so many bytes needs no allocation.
const SHORT: usize = 256;

/// A hash of exactly this value, wide enough to stand in for it.
pub fn fingerprint(value: &impl Hash) -> u128 {
    let mut bytes = Bytes { short: [0; SHORT], long: Vec::new(), length: 0 };
    value.hash(&mut bytes);
    xxh3_128(bytes.as_slice())
}

/// Gathers a value's bytes, which come a field at a time. Here a field is one store. A `SmallVec`
/// makes three calls for each, which slows the solving of a small game by a quarter.
struct Bytes {
    short: [u8; SHORT],
    /// All of the bytes, once there are too many for `short`.
    long: Vec<u8>,
    length: usize,
}

impl Bytes {
    #[inline]
    fn as_slice(&self) -> &[u8] {
        self.short.get(..self.length).unwrap_or(&self.long)
    }

    #[cold]
    fn extend_long(&mut self, bytes: &[u8]) {
        if self.long.is_empty() {
            self.long.extend_from_slice(&self.short[..self.length]);
        }
        self.long.extend_from_slice(bytes);
    }
}

impl Hasher for Bytes {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let end = self.length + bytes.len();
        match self.short.get_mut(self.length..end) {
            Some(room) => room.copy_from_slice(bytes),
            None => self.extend_long(bytes),
        }
        self.length = end;
    }

    fn finish(&self) -> u64 {
        xxh3_128(self.as_slice()) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct InPieces<'a>(&'a [u8], usize);

    impl Hash for InPieces<'_> {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            for piece in self.0.chunks(self.1) {
                hasher.write(piece);
                hasher.write(&[]);
            }
        }
    }

    #[test]
    fn it_is_the_hash_of_all_the_bytes_however_many_there_are_and_however_they_come() {
        let mut bytes = [0; 3 * SHORT];
        fastrand::Rng::with_seed(1).fill(&mut bytes);
        for length in 0..=bytes.len() {
            for piece in [1, 7, SHORT, SHORT + 1] {
                let bytes = &bytes[..length];
                assert_eq!(fingerprint(&InPieces(bytes, piece)), xxh3_128(bytes), "{length} by {piece}");
            }
        }
    }
}
