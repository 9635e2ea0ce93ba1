use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use noughts_club::Club;
use noughts_server::{DEFAULT_PORT, Limits, Options, PublicUrl, Server};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::{Answer, Context, group};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts serve --lan")]
pub(crate) struct Args {
    /// Share with the local network, and show the join link as a QR code
    #[arg(long)]
    lan: bool,
    /// The port to listen on
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
    /// The exact address to listen on, such as 127.0.0.1:0 for any free port
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["lan", "port"])]
    listen: Option<SocketAddr>,
    /// The address that people use, behind a proxy or under a domain name
    #[arg(long)]
    url: Option<PublicUrl>,
    /// The most tables that may be open
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    max_tables: u32,
    /// The most connections that may be open
    #[arg(long, value_name = "N", default_value_t = 32_768, value_parser = clap::value_parser!(u32).range(1..))]
    max_connections: u32,
    /// The computer's time for a move or a hint
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = humantime::parse_duration)]
    think_time: Duration,
    /// Memory for all the computer's searches together
    #[arg(long, value_name = "MIB", default_value_t = 128, value_parser = clap::value_parser!(u16).range(16..))]
    search_memory: u16,
}

pub(crate) fn run(args: Args, context: &Context) -> anyhow::Result<Answer> {
    let address = if args.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let listen = args.listen.unwrap_or((address, args.port).into());
    let is_shared = !listen.ip().is_loopback() || args.url.is_some();
    let limits = Limits {
        tables: args.max_tables,
        connections: args.max_connections as usize,
        think_time: args.think_time,
        search_memory: usize::from(args.search_memory).saturating_mul(1 << 20),
    };
    let club = Club::create(context.library.home())?;
    let server =
        Server::bind(context.library.clone(), club.clone(), Options { listen, url: args.url, limits })?;

    let group = club.found_group(group::name(context))?;
    let (info, url) = (group.info()?, &server.urls()[0]);
    let join_link = url.join_link(&info.join_key);
    let mut lines = vec![format!("Serving at {url}")];
    lines.extend(server.urls()[1..].iter().map(|other| format!("   also at {other}")));
    lines.push(format!("\nGroup:     {}\nJoin link: {join_link}\nJoin code: {}", info.name, info.join_code));
    lines.push(if info.has_host {
        "The host's link is as it was. `noughts group host-link` issues a new one.".into()
    } else {
        format!("Host link: {}\nKeep that one to yourself.", url.host_link(&group.replace_host_secret()?))
    });
    if !info.joining {
        lines.push("Joining is closed. `noughts group joining open` opens it.".into());
    }
    lines.push(if is_shared {
        format!("\n{}", qr_code(&join_link)?)
    } else {
        "\nOnly this machine can connect. Add --lan to let phones in.".into()
    });
    // One write, so that a script which reads the address and closes the pipe does not end the server.
    say!("{}\nCtrl-C stops the server. Games wait where they are.", lines.join("\n"));
    server.run(|trouble| warn!("warning: {trouble}"))?;
    Ok(Answer::Yes)
}

/// Light on dark, as most terminals are. Phones read it either way round.
fn qr_code(link: &str) -> anyhow::Result<String> {
    Ok(QrCode::new(link)?
        .render::<Dense1x2>()
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build())
}
