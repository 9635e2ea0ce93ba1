//! Reading files within a limit, decoding them, and writing them safely.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use crate::error::{Diagnostic, Error, Place, Source};

/// Reads a file, refusing one of more than `limit` bytes without reading the rest.
pub fn read_limited(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|cause| Error::io("read", path, cause))?;
    require_size(&path.display().to_string(), bytes.len(), limit)?;
    Ok(bytes)
}

pub(crate) fn require_size(name: &str, size: usize, limit: usize) -> Result<(), Diagnostic> {
    if size <= limit {
        return Ok(());
    }
    let limit =
        if limit >= 1 << 20 { format!("{} MiB", limit >> 20) } else { format!("{} KiB", limit >> 10) };
    Err(Diagnostic::new(
        format!("{name} is larger than the limit of {limit}"),
        "check that this is the file you meant",
    ))
}

/// Text from UTF-8, or from UTF-16 with a byte-order mark, with every line ending in `\n`. Bytes
/// that are neither become U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, encoding_rs::UTF_8)
}

/// As [`decode`], for text that is in `encoding` unless it has a byte-order mark.
pub(crate) fn decode_as(bytes: &[u8], encoding: &'static encoding_rs::Encoding) -> String {
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// As [`decode`], but text in another encoding is an error.
pub(crate) fn decode_strictly(name: &str, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let source = Arc::new(Source { name: name.into(), text: decode(bytes) });
    match source.text.find([char::REPLACEMENT_CHARACTER, '\0']) {
        None => Ok(source),
        Some(at) => Err(Diagnostic::new(
            "this is not UTF-8 text",
            "save the file again as plain text, choosing the encoding UTF-8",
        )
        .at(Place { source, span: at..at })),
    }
}

/// Replaces a file in one step, so that a crash leaves the old one or the new one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || -> std::io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|cause| Error::io("write", path, cause))
}

/// The lines from the offset `from`, each with its own offset and its ending.
pub(crate) fn lines(text: &str, from: usize) -> impl Iterator<Item = (usize, &str)> {
    text[from..].split_inclusive('\n').scan(from, |next, line| {
        *next += line.len();
        Some((*next - line.len(), line))
    })
}
