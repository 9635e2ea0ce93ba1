//! Writing the files that a command is asked for.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context as _;

/// Writes a file that was asked for, or standard output for `-`.
pub(crate) fn export(text: &str, target: &Path) -> anyhow::Result<()> {
    if target == Path::new("-") {
        crate::output::write(format_args!("{text}"));
    } else {
        write_over(target, text).with_context(|| format!("cannot write {}", target.display()))?;
        warn!("Wrote {}.", target.display());
    }
    Ok(())
}

/// Where a report is to go. It is checked at once, since the report takes a while to make.
pub(crate) fn parse_report_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if folder.is_some_and(|folder| !folder.is_dir()) {
        Err("its folder does not exist; make that first".into())
    } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        Err("that is the name of a ruleset; give the report a name of its own".into())
    } else {
        Ok(path)
    }
}

/// Writes in place, since renaming a new file over the target would lose its links and its owner.
fn write_over(target: &Path, text: &str) -> io::Result<()> {
    if target.is_file() {
        check_room_beside(target, text)?;
    }
    fill_or_remove(File::create(target)?, target, text)
}

/// Writes a trial copy, so that a full disk is found before the earlier file is emptied.
fn check_room_beside(earlier: &Path, text: &str) -> io::Result<()> {
    let trial = earlier.canonicalize().and_then(|path| tempfile::tempfile_in(path.with_file_name("")));
    match trial {
        Ok(mut trial) => trial.write_all(text.as_bytes()),
        Err(error) if error.kind() == io::ErrorKind::StorageFull => Err(error),
        // A file may be writable in a folder that is not.
        Err(_) => Ok(()),
    }
}

/// Writes an empty file. If that fails it is removed, since a part would be taken for the whole.
pub(crate) fn fill_or_remove(mut file: File, path: &Path, text: &str) -> io::Result<()> {
    file.write_all(text.as_bytes()).inspect_err(|_| {
        if path.symlink_metadata().is_ok_and(|entry| entry.is_file()) {
            let _ = std::fs::remove_file(path);
        }
    })
}
