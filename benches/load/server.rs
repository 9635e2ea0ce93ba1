//! The program under test, with data of its own.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

/// Linux counts processor time in these.
const CLOCK_TICK: Duration = Duration::from_millis(10);

pub(crate) struct Server {
    process: Child,
    binary: PathBuf,
    pub(crate) address: String,
    home: tempfile::TempDir,
}

/// The keys to one group.
pub(crate) struct Group {
    pub(crate) join_key: String,
    pub(crate) host_secret: String,
}

impl Server {
    pub(crate) fn start(binary: &Path) -> Result<Server> {
        let home = tempfile::tempdir()?;
        // As if behind a proxy, so that each device can have an address of its own.
        let process = Command::new(binary)
            .args(["serve", "--listen", "127.0.0.1:0", "--url", "https://localhost"])
            .env("NOUGHTS_HOME", home.path())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut server = Server { process, binary: binary.into(), address: String::new(), home };
        let mut lines = BufReader::new(server.process.stdout.as_mut().context("no output")?).lines();
        let address = lines.find_map(|line| word_after(&line.ok()?, "http://"));
        server.address = address.context("the server did not start")?;
        Ok(server)
    }

    pub(crate) fn new_group(&self, name: &str) -> Result<Group> {
        let mut command = Command::new(&self.binary);
        let output = command.args(["group", "new", name]).env("NOUGHTS_HOME", self.home.path()).output()?;
        let links = String::from_utf8(output.stdout)?;
        Ok(Group {
            join_key: word_after(&links, "#join=").context("no join link")?,
            host_secret: word_after(&links, "#host=").context("no host link")?,
        })
    }

    /// Where the system says, as Linux does.
    pub(crate) fn peak_megabytes(&self) -> Option<u64> {
        let kibibytes: u64 = word_after(&self.system_file("status")?, "VmHWM:")?.parse().ok()?;
        Some(kibibytes * 1024 / 1_000_000)
    }

    /// The processor time that it has used, where the system says.
    pub(crate) fn processor_time(&self) -> Option<Duration> {
        let stat = self.system_file("stat")?;
        let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
        let ticks: Option<u32> = user_and_system.map(|field| field.parse::<u32>().ok()).sum();
        Some(CLOCK_TICK * ticks?)
    }

    fn system_file(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(format!("/proc/{}/{name}", self.process.id())).ok()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn word_after(text: &str, label: &str) -> Option<String> {
    Some(text.split_once(label)?.1.split_whitespace().next()?.into())
}
