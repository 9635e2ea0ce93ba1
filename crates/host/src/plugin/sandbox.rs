//! Compiling plugins, once each.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::time::{Duration, Instant};

use noughts_core::text::excerpt;
use wasmtime::component::Component;
use wasmtime::{Config, Engine, OptLevel};

use super::about::About;
use super::address_space::fit_to_machine;
use super::cache::CacheEntry;
use super::code::{Code, Interface, PACKAGE, Program, VERSIONS};
use super::instance::Instance;
use super::loaded::Plugin;
use super::options::{PluginEvent, SandboxOptions};
use super::shortage::shortage;
use super::stand_in::StandIn;
use super::trace::TraceFilter;
use crate::error::{Diagnostic, Error};
use crate::files::{Home, PluginFile};

/// A file smaller than this compiles before anyone wonders what is happening.
const SLOW_TO_COMPILE: usize = 1 << 20;
/// A compilation that takes longer than this is reported, and again at this interval.
const PATIENCE: Duration = Duration::from_secs(1);

const REBUILD: &str = "build it with the noughts SDK for wasm32-unknown-unknown; a plugin may import only `host` and `board`, and no WASI";

type Compilation = Arc<OnceLock<Result<Arc<Plugin>, Error>>>;

pub(crate) struct Sandbox {
    home: Home,
    options: SandboxOptions,
    trace: TraceFilter,
    /// Made on first use, so that a TOML variant does no wasm work.
    engine: OnceLock<Result<Engine, Error>>,
    /// By digest. Each has a lock of its own, so a slow compilation holds up no other plugin.
    compiled: Mutex<HashMap<String, Compilation>>,
}

impl Sandbox {
    pub(crate) fn new(home: Home, options: SandboxOptions, trace: TraceFilter) -> Sandbox {
        Sandbox { home, options, trace, engine: OnceLock::new(), compiled: Mutex::default() }
    }

    /// Another with the same limits, which has loaded nothing yet.
    pub(crate) fn with_trace(&self, trace: TraceFilter) -> Sandbox {
        Sandbox::new(self.home.clone(), self.options.clone(), trace)
    }

    /// The program at the other end of standard input and output, as a plugin that has been loaded.
    pub(crate) fn connect_stand_in(&self) -> Result<Arc<Plugin>, Error> {
        let file = PluginFile::new("under test".into(), Cow::Borrowed(b"a stand-in has no file"));
        let stand_in =
            StandIn::connect().map_err(|cause| refused(&file, cause, "run it from a project's tests"))?;
        let plugin = Arc::new(self.introduce(&file, Program::StandIn(Arc::new(stand_in)))?);
        let loaded = Arc::new(OnceLock::from(Ok(plugin.clone())));
        self.compiled.lock().unwrap_or_else(PoisonError::into_inner).insert(file.digest.clone(), loaded);
        Ok(plugin)
    }

    /// How a plugin introduces itself. Once that has been heard, it is known without loading the plugin.
    pub(crate) fn about(&self, file: &Arc<PluginFile>) -> Result<About, Error> {
        if let Some(about) = self.cached_about(file) {
            return Ok(about);
        }
        let about = self.load(file)?.about.clone();
        if let Some(entry) = CacheEntry::for_about(&self.home, &file.digest) {
            entry.write(about.json.as_bytes());
        }
        Ok(about)
    }

    /// The same, unless that could mean a long wait for the compiler.
    pub(crate) fn about_if_quick(&self, file: &Arc<PluginFile>) -> Result<Option<About>, Error> {
        if file.bytes.len() < SLOW_TO_COMPILE {
            self.about(file).map(Some)
        } else {
            Ok(self.cached_about(file))
        }
    }

    fn cached_about(&self, file: &PluginFile) -> Option<About> {
        let bytes = CacheEntry::for_about(&self.home, &file.digest)?.read()?;
        About::read(std::str::from_utf8(&bytes).ok()?, &mut drop).ok()
    }

    pub(crate) fn load(&self, file: &Arc<PluginFile>) -> Result<Arc<Plugin>, Error> {
        let slot = self
            .compiled
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(file.digest.clone())
            .or_default()
            .clone();
        let loaded = slot
            .get_or_init(|| self.introduce(file, Program::Wasm(self.compile(file)?)).map(Arc::new))
            .clone();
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

    /// The plugin's code, if it imports and exports only what this version knows.
    fn compile(&self, file: &PluginFile) -> Result<Component, Error> {
        let engine = self.engine.get_or_init(|| self.start_engine()).as_ref().map_err(Error::clone)?;
        let component = self.component(engine, file)?;
        let shape = component.component_type();
        for name in shape.exports(engine).chain(shape.imports(engine)).map(|(name, _)| name) {
            if let Some((_, version)) = name.strip_prefix(PACKAGE).and_then(|rest| rest.split_once('@'))
                && !VERSIONS.contains(&version)
            {
                let known = VERSIONS.join(" and version ");
                let cause = format!(
                    "it uses version {} of the plugin interface, and this noughts knows version {known}",
                    excerpt(version)
                );
                return Err(refused(
                    file,
                    cause,
                    "upgrade noughts, or rebuild the plugin with this version's SDK",
                ));
            }
        }
        let offered = [Interface::HOST, Interface::BOARD].map(Interface::id);
        if let Some((name, _)) = shape.imports(engine).find(|(name, _)| !offered.iter().any(|id| id == name))
        {
            return Err(refused(file, format!("it imports `{}`", excerpt(name)), REBUILD));
        }
        Ok(component)
    }

    /// Checks that the plugin is of one kind, and asks it what it is.
    fn introduce(&self, file: &Arc<PluginFile>, program: Program) -> Result<Plugin, Error> {
        let code = Code::new(file.clone(), program, self.options.clone(), self.trace.clone());
        let kinds = [Interface::GAME, Interface::RULE, Interface::HOUSE_RULE];
        let is_of_one_kind = kinds.into_iter().filter(|&kind| code.exports(kind)).count() == 1
            && (code.exports(Interface::GAME)
                || !Interface::FOR_GAMES.into_iter().any(|extra| code.exports(extra)));
        if !code.exports(Interface::PLUGIN) || !is_of_one_kind {
            let cause = "it must export `plugin`, and one of `game`, `rule` and `house-rule`";
            return Err(refused(file, cause.into(), REBUILD));
        }
        let about = Instance::new(&code, None)?.about(&code)?;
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
