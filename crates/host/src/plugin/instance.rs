//! Calling into a plugin, within limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use noughts_core::Fault;
use noughts_core::text::clean;
use wasmtime::component::{Component, ComponentNamedList, Lift, Linker, Lower, TypedFunc};
use wasmtime::{ResourceLimiter, Store, StoreContextMut, Trap, format_err};

use super::options::{PluginEvent, SandboxOptions};
use super::reply::About;
use super::shortage::{is_from_the_system, shortage};
use crate::files::PluginFile;

pub(super) const PACKAGE: &str = "noughts:plugin/";
pub(super) const VERSION: &str = "1.0.0";

const LARGEST_REPLY: usize = 4 << 20;
const LOG_BYTES_A_CALL: usize = 256 << 10;
pub(super) const LONGEST_CAUSE: usize = 1000;
const TABLE_ELEMENTS: usize = 100_000;

/// A compiled component, and the limits that it runs under.
pub(crate) struct Code {
    pub(crate) file: Arc<PluginFile>,
    pub(super) component: Component,
    pub(crate) options: SandboxOptions,
    /// The most fuel that any one call has used.
    pub(crate) most_fuel: AtomicU64,
}

impl Code {
    pub(super) fn exports(&self, interface: &str) -> bool {
        self.component.get_export_index(None, format!("{PACKAGE}{interface}@{VERSION}").as_str()).is_some()
    }

    pub(crate) fn fault(&self, call: &str, cause: &str) -> Fault {
        let cause: String = cause.chars().take(LONGEST_CAUSE).collect();
        Fault::new(clean(&format!("the plugin {} failed in `{call}`: {cause}", self.file.label)))
    }
}

/// What the host keeps for one instance. Memory and tables are counted over the whole component.
struct Allowance {
    memory_left: usize,
    table_left: usize,
    log_left: usize,
    last_log: Option<String>,
}

impl ResourceLimiter for Allowance {
    fn memory_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.memory_left = self.memory_left.checked_sub(desired - current).ok_or(Overdrawn::Memory)?;
        Ok(true)
    }

    /// If the plugin were told that it could have no more, it would crash, and be blamed.
    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> wasmtime::Result<()> {
        if is_from_the_system(&error) { Err(error) } else { Ok(()) }
    }

    fn table_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.table_left = self.table_left.checked_sub(desired - current).ok_or(Overdrawn::Table)?;
        Ok(true)
    }

    fn instances(&self) -> usize {
        64
    }

    fn tables(&self) -> usize {
        16
    }

    fn memories(&self) -> usize {
        4
    }
}

#[derive(Debug, thiserror::Error)]
enum Overdrawn {
    #[error("it went past the memory limit")]
    Memory,
    #[error("it went past the limit of {TABLE_ELEMENTS} table entries")]
    Table,
    #[error("it logged more than {} KiB in one call", LOG_BYTES_A_CALL >> 10)]
    Log,
}

/// One running copy of a plugin, in a store of its own. After any error it must be dropped.
pub(super) struct Instance {
    store: Store<Allowance>,
    instance: wasmtime::component::Instance,
    /// The fuel that the last call used.
    pub(super) fuel_used: u64,
    /// Whether the last call was stopped for doing too much, and not for going wrong.
    pub(super) exhausted: bool,
}

impl Instance {
    pub(super) fn new(code: &Code) -> Result<Instance, Fault> {
        let allowance = Allowance {
            memory_left: code.options.memory,
            table_left: TABLE_ELEMENTS,
            log_left: LOG_BYTES_A_CALL,
            last_log: None,
        };
        let mut store = Store::new(code.component.engine(), allowance);
        store.limiter(|allowance| allowance);
        store.set_hostcall_fuel(LARGEST_REPLY);
        let options = code.options.clone();
        let label = code.file.label.clone();
        let log = move |mut store: StoreContextMut<'_, Allowance>, (text,): (String,)| {
            let allowance = store.data_mut();
            allowance.log_left = allowance.log_left.checked_sub(text.len() + 16).ok_or(Overdrawn::Log)?;
            if options.trace {
                (options.report)(PluginEvent::Trace(&clean(&format!("{label}: log: {text}"))));
            }
            allowance.last_log = Some(text);
            Ok(())
        };
        let start = || {
            let mut linker = Linker::new(code.component.engine());
            linker.instance(&format!("{PACKAGE}host@{VERSION}"))?.func_wrap("log", log)?;
            store.set_fuel(code.options.fuel)?;
            linker.instantiate(&mut store, &code.component)
        };
        match start() {
            Ok(instance) => Ok(Instance { store, instance, fuel_used: 0, exhausted: false }),
            Err(error) => Err(failure("start-up", &error, store.data(), code)),
        }
    }

    pub(super) fn function<P, R>(
        &mut self,
        code: &Code,
        interface: &str,
        name: &'static str,
    ) -> Result<Function<P, R>, Fault>
    where
        P: ComponentNamedList + Lower,
        R: ComponentNamedList + Lift,
    {
        let interface =
            code.component.get_export_index(None, format!("{PACKAGE}{interface}@{VERSION}").as_str());
        let index = code
            .component
            .get_export_index(interface.as_ref(), name)
            .ok_or_else(|| format_err!("it is missing"));
        let typed = index.and_then(|index| self.instance.get_typed_func(&mut self.store, index));
        let typed = typed.map_err(|cause| {
            code.fault(name, &format!("it does not match the plugin interface: {cause:#}"))
        })?;
        Ok(Function { name, typed })
    }

    pub(super) fn call<P, R>(
        &mut self,
        code: &Code,
        function: &Function<P, (R,)>,
        arguments: P,
    ) -> Result<R, Fault>
    where
        P: ComponentNamedList + Lower,
        (R,): ComponentNamedList + Lift + 'static,
    {
        let allowance = self.store.data_mut();
        allowance.log_left = LOG_BYTES_A_CALL;
        allowance.last_log = None;
        let reply = self
            .store
            .set_fuel(code.options.fuel)
            .and_then(|()| function.typed.call(&mut self.store, arguments));
        self.fuel_used = code.options.fuel - self.store.get_fuel().unwrap_or(0);
        // A batch of games is sized to fit the limit, so it says nothing about the plugin.
        if function.name != "play-out" && self.fuel_used > code.most_fuel.load(Ordering::Relaxed) {
            code.most_fuel.fetch_max(self.fuel_used, Ordering::Relaxed);
        }
        if code.options.trace {
            let outcome = if reply.is_ok() { "returned" } else { "failed" };
            let line =
                format!("{}: {} {outcome} after {} fuel", code.file.label, function.name, self.fuel_used);
            (code.options.report)(PluginEvent::Trace(&line));
        }
        reply.map(|(reply,)| reply).map_err(|error| {
            self.exhausted = error.downcast_ref() == Some(&Trap::OutOfFuel)
                || matches!(error.downcast_ref(), Some(Overdrawn::Log));
            failure(function.name, &error, self.store.data(), code)
        })
    }

    pub(super) fn about(&mut self, code: &Code) -> Result<About, Fault> {
        let about = self.function::<(), (String,)>(code, "plugin", "about")?;
        About::read(&self.call(code, &about, ())?).map_err(|cause| code.fault("about", &cause))
    }

    pub(super) fn configure(&mut self, code: &Code, settings: &str) -> Result<Result<String, String>, Fault> {
        let configure = self.function::<(&str,), (Result<String, String>,)>(code, "plugin", "configure")?;
        self.call(code, &configure, (settings,))
    }
}

fn failure(call: &str, error: &wasmtime::Error, allowance: &Allowance, code: &Code) -> Fault {
    shortage(error, &code.file.label).unwrap_or_else(|| code.fault(call, &explain(error, allowance, code)))
}

fn explain(error: &wasmtime::Error, allowance: &Allowance, code: &Code) -> String {
    match (error.downcast_ref::<Trap>(), error.downcast_ref::<Overdrawn>(), &allowance.last_log) {
        (Some(Trap::OutOfFuel), ..) => {
            format!(
                "it used all its fuel ({}), perhaps in an endless loop; if it only needs longer, raise --fuel",
                code.options.fuel
            )
        }
        (Some(Trap::StackOverflow), ..) => "it ran out of stack, perhaps in an endless recursion".into(),
        (_, Some(Overdrawn::Memory), _) => {
            format!(
                "it went past the memory limit of {} MiB; if it really needs more, raise --plugin-memory",
                code.options.memory >> 20
            )
        }
        (_, Some(overdrawn), _) => overdrawn.to_string(),
        (Some(_), _, Some(last_words)) => last_words.clone(),
        (Some(trap), ..) => format!("it crashed ({trap})"),
        (None, ..) => {
            format!("it sent something malformed, or larger than {} MiB ({error:#})", LARGEST_REPLY >> 20)
        }
    }
}

pub(super) struct Function<P, R> {
    name: &'static str,
    typed: TypedFunc<P, R>,
}
