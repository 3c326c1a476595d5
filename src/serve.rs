//! `fablehowl serve` and `fablehowl host-link`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use fablehowl_server::{Asset, Options, PublicUrl, Server};
use rust_embed::Embed;
use tokio::signal;

use crate::{backup, data_dir::DataDir};

/// HOWL on a telephone's keys.
const DEFAULT_PORT: u16 = 4695;

#[derive(Embed)]
#[folder = "$FABLEHOWL_WEB"]
#[allow_missing = true]
struct Web;

fn client_file(path: &str) -> Option<Asset> {
    Web::get(path).map(|file| Asset { media_type: file.metadata.mimetype().to_owned(), bytes: file.data })
}

#[derive(Args)]
struct Whereabouts {
    /// The port to listen on
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    #[command(flatten)]
    data_dir: DataDir,
    /// The address that people use, if it is a name or lies behind a proxy
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
}

#[derive(Args)]
pub struct ServeArgs {
    #[command(flatten)]
    whereabouts: Whereabouts,
    /// Let phones and other machines connect
    #[arg(long)]
    lan: bool,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

/// So many requests are worked on at once: enough to share commits, and few enough to spare memory and the processor.
const WORKERS: usize = 48;

pub fn serve(args: ServeArgs) -> Result<()> {
    // Huge pages start the other commands sooner, but cost a fifth more memory under load. That is all a refusal costs.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    tokio::runtime::Builder::new_multi_thread().max_blocking_threads(WORKERS).enable_all().build()?.block_on(run(args))
}

async fn run(ServeArgs { whereabouts, lan, no_open }: ServeArgs) -> Result<()> {
    let data_dir = whereabouts.data_dir.path()?;
    let Whereabouts { port, public_url, .. } = whereabouts;
    let stop = asked_to_stop()?;
    let server =
        Server::start(Options { data_dir: data_dir.clone(), port, lan, public_url, client: client_file }).await?;
    writeln!(io::stdout(), "The host's link: {}", server.host_link())?;
    eprintln!("Campaigns are kept in {}. Press Ctrl+C to stop.", data_dir.display());
    if !no_open && open::that_detached(server.host_link()).is_err() {
        eprintln!("No browser could be opened. Open the link yourself.");
    }
    backup::keep_making(data_dir);
    server.run(stop).await;
    Ok(())
}

/// Ctrl+C, or a service manager's request. It is listened for from this call on.
#[cfg(unix)]
fn asked_to_stop() -> io::Result<impl Future<Output = ()>> {
    use signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn asked_to_stop() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}

#[derive(Args)]
pub struct HostLinkArgs {
    #[command(flatten)]
    whereabouts: Whereabouts,
    /// Make every earlier link stop working, and sign out the browsers that used them
    #[arg(long)]
    reset: bool,
}

pub fn host_link(HostLinkArgs { whereabouts, reset }: HostLinkArgs) -> Result<()> {
    let link =
        fablehowl_server::host_link(&whereabouts.data_dir.path()?, whereabouts.port, whereabouts.public_url, reset)?;
    Ok(writeln!(io::stdout(), "{link}")?)
}
