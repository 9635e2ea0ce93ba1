//! Compiling plugins, once each.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::time::{Duration, Instant};

use noughts_core::text::excerpt;
use wasmtime::component::Component;
use wasmtime::{Config, Engine, OptLevel};

use super::address_space::fit_to_machine;
use super::cache::CacheEntry;
use super::instance::{Code, Instance, PACKAGE, VERSION};
use super::loaded::Plugin;
use super::options::{PluginEvent, SandboxOptions};
use super::shortage::shortage;
use crate::error::{Diagnostic, Error};
use crate::files::{Home, PluginFile};

/// A file smaller than this compiles before anyone wonders what is happening.
const SLOW_TO_COMPILE: usize = 1 << 20;
/// A compilation that takes longer than this is reported, and again at this interval.
const PATIENCE: Duration = Duration::from_secs(1);

const REBUILD: &str =
    "build it with the noughts SDK for wasm32-unknown-unknown; a plugin may import only `log`, and no WASI";

type Compilation = Arc<OnceLock<Result<Arc<Plugin>, Error>>>;

pub(crate) struct Sandbox {
    home: Home,
    options: SandboxOptions,
    /// Made on first use, so that a TOML variant does no wasm work.
    engine: OnceLock<Result<Engine, Error>>,
    /// By digest. Each has a lock of its own, so a slow compilation holds up no other plugin.
    compiled: Mutex<HashMap<String, Compilation>>,
}

impl Sandbox {
    pub(crate) fn new(home: Home, options: SandboxOptions) -> Sandbox {
        Sandbox { home, options, engine: OnceLock::new(), compiled: Mutex::default() }
    }

    pub(crate) fn load(&self, file: &Arc<PluginFile>) -> Result<Arc<Plugin>, Error> {
        let slot = self
            .compiled
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(file.digest.clone())
            .or_default()
            .clone();
        let loaded = slot.get_or_init(|| self.introduce(file).map(Arc::new)).clone();
        if let Err(Error::Unavailable(_)) = loaded {
            // A shortage may pass, so the next to ask tries again.
            self.compiled.lock().unwrap_or_else(PoisonError::into_inner).remove(&file.digest);
        }
        loaded
    }

    /// The file with this digest, if it has been loaded.
    pub(crate) fn loaded(&self, digest: &str) -> Option<Arc<PluginFile>> {
        let compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        Some(compiled.get(digest)?.get()?.as_ref().ok()?.code.file.clone())
    }

    /// The plugin's code, from the cache if that has it whole, and otherwise compiled afresh.
    fn component(&self, engine: &Engine, file: &PluginFile) -> Result<Component, Error> {
        let entry = CacheEntry::new(&self.home, engine, &file.digest);
        if let Some(cached) = entry.as_ref().and_then(|entry| entry.load(engine)) {
            return Ok(cached);
        }
        let bytes = match file.bytes.split_first_chunk::<8>() {
            Some((b"\0asm\x01\0\0\0", _)) => {
                Cow::Owned(into_component(&file.bytes).map_err(|cause| refused(file, cause, REBUILD))?)
            }
            Some(([0, b'a', b's', b'm', ..], _)) => Cow::Borrowed(&*file.bytes),
            _ => {
                let help = "name the .wasm file that the build wrote";
                return Err(refused(file, "it is not a WebAssembly file".into(), help));
            }
        };
        let compile = || Component::from_binary(engine, &bytes);
        let compiled =
            if bytes.len() < SLOW_TO_COMPILE { compile() } else { self.with_progress(&file.label, compile) };
        let component = compiled.map_err(|cause| match shortage(&cause, &file.label) {
            Some(fault) => fault.into(),
            None => refused(file, format!("it is not valid WebAssembly: {cause:#}"), REBUILD),
        })?;
        if let Some(entry) = entry {
            entry.store(&component);
        }
        Ok(component)
    }

    /// Checks what the plugin imports and exports, and asks it what it is.
    fn introduce(&self, file: &Arc<PluginFile>) -> Result<Plugin, Error> {
        let engine = self.engine.get_or_init(|| self.start_engine()).as_ref().map_err(Error::clone)?;
        let component = self.component(engine, file)?;
        let shape = component.component_type();
        for name in shape.exports(engine).chain(shape.imports(engine)).map(|(name, _)| name) {
            if let Some((_, version)) = name.strip_prefix(PACKAGE).and_then(|rest| rest.split_once('@'))
                && version != VERSION
            {
                let cause = format!(
                    "it uses version {} of the plugin interface, and this noughts knows version {VERSION}",
                    excerpt(version)
                );
                return Err(refused(
                    file,
                    cause,
                    "upgrade noughts, or rebuild the plugin with this version's SDK",
                ));
            }
        }
        if let Some((name, _)) =
            shape.imports(engine).find(|(name, _)| *name != format!("{PACKAGE}host@{VERSION}"))
        {
            return Err(refused(file, format!("it imports `{}`", excerpt(name)), REBUILD));
        }
        let code = Code {
            file: file.clone(),
            component,
            options: self.options.clone(),
            most_fuel: AtomicU64::new(0),
        };
        if !code.exports("plugin") || code.exports("game") == code.exports("house-rule") {
            let cause = "it must export `plugin`, and one of `game` and `house-rule`";
            return Err(refused(file, cause.into(), REBUILD));
        }
        let about = Instance::new(&code)?.about(&code)?;
        Ok(Plugin { code, about })
    }

    fn start_engine(&self) -> Result<Engine, Error> {
        let mut config = Config::new();
        config
            .consume_fuel(true)
            .cranelift_nan_canonicalization(true)
            .wasm_relaxed_simd(false)
            .wasm_backtrace_max_frames(None);
        // A plugin has been through an optimiser already. A second one adds half to the time to
        // load it, and little to its speed.
        config.cranelift_opt_level(OptLevel::None).generate_address_map(false);
        fit_to_machine(&mut config, self.options.memory);
        Engine::new(&config)
            .map_err(|cause| Error::Unavailable(format!("plugins cannot run on this machine: {cause}")))
    }

    fn with_progress<T>(&self, label: &str, work: impl FnOnce() -> T) -> T {
        let (report, started) = (self.options.report, Instant::now());
        std::thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            scope.spawn(move || {
                while finished.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                    report(PluginEvent::Compiling(label, started.elapsed()));
                }
            });
            work()
        })
    }
}

fn refused(file: &PluginFile, cause: String, help: &str) -> Error {
    Diagnostic::new(format!("cannot load the plugin {}: {cause}", file.label), help).into()
}

/// A core module straight from `cargo build` carries its WIT, so its author needs no other tool.
fn into_component(module: &[u8]) -> Result<Vec<u8>, String> {
    let encode = || wit_component::ComponentEncoder::default().validate(false).module(module)?.encode();
    // The encoder is a build tool, and asserts what a damaged file can break.
    let encoded = std::panic::catch_unwind(encode)
        .map_err(|_| "its description of its interface is damaged".to_owned())?;
    encoded.map_err(|cause| format!("{cause:#}"))
}
