//! The limits on connections: how many a device may hold, and how long one may stay silent.

use std::{
    collections::HashMap,
    io::{self, ErrorKind},
    net::IpAddr,
    pin::Pin,
    sync::{Arc, Weak},
    task::{Context, Poll},
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    time::{self, Instant, Sleep},
};

use crate::limits::{LONGEST_SILENCE, MOST_CONNECTIONS_A_DEVICE};

/// Counts against its device until it is dropped.
pub type Ticket = Arc<()>;

#[derive(Default)]
pub struct Devices(HashMap<IpAddr, Weak<()>>);

impl Devices {
    pub fn admit(&mut self, device: IpAddr) -> Option<Ticket> {
        self.0.retain(|_, tickets| tickets.strong_count() > 0);
        let ticket = self.0.get(&device).and_then(Weak::upgrade).unwrap_or_default();
        self.0.insert(device, Arc::downgrade(&ticket));
        (Arc::strong_count(&ticket) <= MOST_CONNECTIONS_A_DEVICE).then_some(ticket)
    }
}

/// A stream that fails once nothing has passed either way for too long. A phone that leaves the network says no goodbye.
pub struct Connection<S> {
    stream: S,
    silence: Pin<Box<Sleep>>,
    _ticket: Ticket,
}

impl<S: Unpin> Connection<S> {
    pub fn new(stream: S, ticket: Ticket) -> Self {
        Self { stream, silence: Box::pin(time::sleep(LONGEST_SILENCE)), _ticket: ticket }
    }

    fn watch<T>(&mut self, context: &mut Context<'_>, polled: Poll<io::Result<T>>) -> Poll<io::Result<T>> {
        if polled.is_pending() {
            return self.silence.as_mut().poll(context).map(|()| Err(ErrorKind::TimedOut.into()));
        }
        self.silence.as_mut().reset(Instant::now() + LONGEST_SILENCE);
        polled
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Connection<S> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, into: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let polled = Pin::new(&mut self.stream).poll_read(context, into);
        self.watch(context, polled)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Connection<S> {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let polled = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.watch(context, polled)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};

    use super::*;

    #[test]
    fn a_device_holds_256_connections_and_crowds_out_no_other() {
        let (mut devices, phone, tablet) = (Devices::default(), [10, 0, 0, 1].into(), [10, 0, 0, 2].into());
        let mut held: Vec<_> = (0..300).filter_map(|_| devices.admit(phone)).collect();
        assert_eq!(held.len(), 256);
        assert!(devices.admit(tablet).is_some());
        held.pop();
        assert!(devices.admit(phone).is_some());
    }

    #[tokio::test(start_paused = true)]
    async fn a_connection_ends_two_minutes_after_its_last_byte() {
        let ((near, _far), start) = (duplex(8), Instant::now());
        let mut connection = Connection::new(near, Ticket::default());
        time::sleep(Duration::from_secs(100)).await;
        connection.write_u8(1).await.unwrap();
        assert_eq!(connection.read_u8().await.unwrap_err().kind(), ErrorKind::TimedOut);
        assert_eq!(start.elapsed().as_secs(), 220);
    }
}
