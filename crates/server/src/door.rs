//! The listening socket, which moves between loopback and the whole network while the server runs.

use std::{future, io, net::Ipv4Addr};

use axum::{
    extract::connect_info::Connected,
    serve::{IncomingStream, Listener},
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{mpsc, oneshot, watch},
};

use crate::connection::{Connection, Devices, Ticket};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reach {
    Loopback,
    Network,
    /// The server is stopping.
    Nobody,
}

/// How a connection came in.
#[derive(Clone, Copy, Debug)]
pub enum Entrance {
    Loopback,
    Network,
}

impl Reach {
    fn of(open: bool) -> Self {
        if open { Self::Network } else { Self::Loopback }
    }

    fn admits(self, entrance: Entrance) -> bool {
        matches!((self, entrance), (Self::Network, _) | (Self::Loopback, Entrance::Loopback))
    }

    async fn bind(self, port: u16) -> io::Result<TcpListener> {
        TcpListener::bind((if self == Self::Network { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }, port)).await
    }
}

type Order = (Reach, oneshot::Sender<io::Result<()>>);

pub struct Door {
    /// `None` only if another program took the port in the moment between two bindings.
    listener: Option<TcpListener>,
    port: u16,
    reach: watch::Sender<Reach>,
    orders: mpsc::UnboundedReceiver<Order>,
    devices: Devices,
}

/// Works the [`Door`] from elsewhere.
#[derive(Clone)]
pub struct Latch {
    reach: watch::Sender<Reach>,
    orders: mpsc::UnboundedSender<Order>,
}

impl Door {
    pub async fn bind(port: u16, open: bool) -> io::Result<(Self, Latch)> {
        let listener = Reach::of(open).bind(port).await?;
        let (reach, (ordering, orders)) = (watch::Sender::new(Reach::of(open)), mpsc::unbounded_channel());
        let (port, devices) = (listener.local_addr()?.port(), Devices::default());
        let door = Self { port, listener: Some(listener), reach: reach.clone(), orders, devices };
        Ok((door, Latch { reach, orders: ordering }))
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Two sockets cannot listen on one port, so the old one goes first. Connections already made stay.
    async fn move_to(&mut self, wanted: Reach) -> io::Result<()> {
        let present = *self.reach.borrow();
        if present == wanted && self.listener.is_some() {
            return Ok(());
        }
        self.listener = None;
        match wanted.bind(self.port).await {
            Ok(listener) => {
                self.listener = Some(listener);
                self.reach.send_replace(wanted);
                Ok(())
            }
            Err(error) => {
                let back = present.bind(self.port).await;
                self.listener =
                    back.inspect_err(|error| tracing::error!("The port is lost; start again: {error}")).ok();
                Err(error)
            }
        }
    }
}

impl Listener for Door {
    type Io = Connection<TcpStream>;
    type Addr = Entrance;

    async fn accept(&mut self) -> (Self::Io, Entrance) {
        loop {
            let arrival = async {
                match &mut self.listener {
                    Some(listener) => Listener::accept(listener).await,
                    None => future::pending().await,
                }
            };
            tokio::select! {
                (stream, peer) = arrival => {
                    // Updates are small and wanted at once.
                    drop(stream.set_nodelay(true));
                    if stream.local_addr().is_ok_and(|own| own.ip() == Ipv4Addr::LOCALHOST) {
                        return (Connection::new(stream, Ticket::default()), Entrance::Loopback);
                    }
                    if let Some(ticket) = self.devices.admit(peer.ip()) {
                        return (Connection::new(stream, ticket), Entrance::Network);
                    }
                }
                Some((reach, reply)) = self.orders.recv() => drop(reply.send(self.move_to(reach).await)),
            }
        }
    }

    fn local_addr(&self) -> io::Result<Entrance> {
        Ok(Entrance::Loopback)
    }
}

impl Connected<IncomingStream<'_, Door>> for Entrance {
    fn connect_info(stream: IncomingStream<'_, Door>) -> Self {
        *stream.remote_addr()
    }
}

impl Latch {
    pub fn is_open(&self) -> bool {
        *self.reach.borrow() == Reach::Network
    }

    pub async fn set_open(&self, open: bool) -> io::Result<()> {
        let (reply, outcome) = oneshot::channel();
        drop(self.orders.send((Reach::of(open), reply)));
        outcome.await.map_err(|_| io::Error::other("the server is stopping"))?
    }

    pub fn shut(&self) {
        self.reach.send_replace(Reach::Nobody);
    }

    /// Resolves once connections that came in this way are no longer welcome.
    pub async fn shut_against(&self, entrance: Entrance) {
        drop(self.reach.subscribe().wait_for(|reach| !reach.admits(entrance)).await);
    }

    /// Whether this connection is a phone's, left over from before the door was closed to them.
    pub fn bars(&self, entrance: Entrance) -> bool {
        matches!((*self.reach.borrow(), entrance), (Reach::Loopback, Entrance::Network))
    }
}
