//! Accepting connections, up to the limit.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use crate::app::App;
use crate::limits::{CONNECTIONS_FROM_ONE_ADDRESS, PATIENCE};
use crate::refusal::Refusal;
use crate::request::Peer;
use crate::routes;

/// The most that is buffered for one connection, each way.
const BUFFER: usize = 32 << 10;
/// Descriptors that are kept for the database, plugins, and saying no.
const SPARE_FILES: u64 = 128;
const MOST_BEING_REFUSED: usize = 32;

/// Asks the system for this many connections, and returns how many it allows.
pub(crate) fn make_room_for(connections: usize) -> usize {
    let allowed = rlimit::increase_nofile_limit((connections as u64).saturating_add(SPARE_FILES));
    allowed.map_or(connections, |files| connections.min(files.saturating_sub(SPARE_FILES).max(16) as usize))
}

pub(crate) async fn accept(listener: TcpListener, app: &Arc<App>) {
    let router = routes::router(app);
    let connection_slots = Arc::new(Semaphore::new(app.limits.connections.min(Semaphore::MAX_PERMITS)));
    let refusal_slots = Arc::new(Semaphore::new(MOST_BEING_REFUSED));
    loop {
        let Ok((stream, from)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let peer = from.ip().to_canonical();
        // Everyone behind a proxy on this machine arrives from loopback.
        let most = if peer.is_loopback() { usize::MAX } else { CONNECTIONS_FROM_ONE_ADDRESS };
        let slot = connection_slots.clone().try_acquire_owned().ok();
        let share = app.rate_limits.connections.take(peer, most);
        if let Some(held) = slot.zip(share) {
            let router = router.clone();
            tokio::spawn(async move {
                serve(stream, Peer(peer), router).await;
                drop(held);
            });
        } else if let Ok(held) = refusal_slots.clone().try_acquire_owned() {
            tokio::spawn(async move {
                let _ = tokio::time::timeout(Duration::from_secs(1), refuse(stream)).await;
                drop(held);
            });
        }
    }
}

async fn serve(stream: TcpStream, peer: Peer, router: Router) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(BUFFER);
    // A connection that fails is a phone going to sleep, and nothing to report.
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
}

async fn refuse(mut stream: TcpStream) -> std::io::Result<u64> {
    let refusal = Refusal::limit("The server has as many connections as it allows. Try again soon.");
    let body = serde_json::to_string(&refusal.body)?;
    let head = "HTTP/1.1 429 Too Many Requests\r\nconnection: close\r\ncontent-type: application/json";
    stream.write_all(format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).as_bytes()).await?;
    stream.shutdown().await?;
    // To close with the request unread would reset the connection, and lose the answer.
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
}
