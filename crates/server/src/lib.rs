//! The HTTP server and web page of noughts. `docs/routes.md` describes what it serves.
//!
//! The server knows no rules and no SQL: it finds out who is asking, holds them to its
//! [`Limits`], and passes their wishes to the club. Whatever can take long (a write, a plugin, a
//! search) runs on another thread, and each table has a task of its own, so that no table waits
//! for another. Whatever can take much memory waits its turn in a pool.

mod address;
mod app;
mod computers;
mod connections;
mod daily;
mod drafts;
mod guard;
mod hall;
mod housekeeping;
mod idempotency;
mod known_secrets;
mod limits;
mod news;
mod page;
mod pool;
mod refusal;
mod request;
mod results_cache;
mod routes;
mod search_pool;
mod study;
mod threads;
mod variants;
mod visitor;

use std::fs::{File, TryLockError};
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use noughts_club::Club;
use noughts_host::Library;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;

pub use self::address::{DEFAULT_PORT, PublicUrl};
use self::app::App;
pub use self::limits::Limits;

/// How to serve.
#[derive(Clone, Debug)]
pub struct Options {
    /// Where to listen.
    pub listen: SocketAddr,
    /// The address that people use, if it is a proxy's or has a domain name.
    pub url: Option<PublicUrl>,
    /// What to refuse.
    pub limits: Limits,
}

/// Why the server could not start.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Two servers would each referee the same tables.
    #[error("another `noughts serve` is using this data; that one serves every group, so use it or stop it")]
    AlreadyRunning,
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {0}: {1}; choose another port with --port or --listen")]
    Listen(SocketAddr, io::Error),
    /// The database refused.
    #[error(transparent)]
    Club(#[from] noughts_club::Error),
    /// The system refused.
    #[error("cannot start the server: {0}")]
    System(io::Error),
}

/// A server that has its port, and is ready to [`run`](Server::run).
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    urls: Vec<PublicUrl>,
    runtime: Runtime,
    _sole_use: File,
}

impl Server {
    /// Takes the port, and sole charge of the club's tables.
    pub fn bind(library: Library, club: Club, mut options: Options) -> Result<Server, Error> {
        let lock_path = library.home().data().join("serve.lock");
        let sole_use = File::create(&lock_path).map_err(|cause| {
            Error::System(io::Error::new(
                cause.kind(),
                format!("cannot write {}: {cause}", lock_path.display()),
            ))
        })?;
        // A file system without locks is no reason not to play.
        if let Err(TryLockError::WouldBlock) = sole_use.try_lock() {
            return Err(Error::AlreadyRunning);
        }
        let runtime = Runtime::new().map_err(Error::System)?;
        let listener = runtime.block_on(listen(options.listen));
        let listener = listener.map_err(|cause| Error::Listen(options.listen, cause))?;
        let local = listener.local_addr().map_err(Error::System)?;
        let urls: Vec<_> = options.url.iter().cloned().chain(PublicUrl::reaching(local)).collect();
        club.set_address(&urls[0].to_string())?;
        options.limits.connections = connections::make_room_for(options.limits.connections);
        let app = Arc::new(App::new(library, club, urls[0].clone(), options.url.is_some(), options.limits));
        Ok(Server { app, listener, urls, runtime, _sole_use: sole_use })
    }

    /// The addresses at which the server can be reached: at least one, the likeliest first.
    pub fn urls(&self) -> &[PublicUrl] {
        &self.urls
    }

    /// Takes up the stored tables, and serves until Ctrl-C. `warn` is told of trouble, never of a secret.
    pub fn run(self, warn: fn(&str)) -> Result<(), Error> {
        let Server { app, listener, runtime, .. } = self;
        let outside_version = app.club.outside_version()?;
        let tables = app.hall.load_stored(warn)?;
        runtime.block_on(async {
            for table in tables {
                app.hall.admit(table);
            }
            tokio::select! {
                () = connections::accept(listener, &app) => {}
                () = housekeeping::run(&app, outside_version, warn) => {}
                Ok(()) = tokio::signal::ctrl_c() => {}
            }
        });
        runtime.shutdown_background();
        Ok(app.club.flush()?)
    }
}

async fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // So that a restart gets its port straight back. On Windows it would let others share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(1024)
}
