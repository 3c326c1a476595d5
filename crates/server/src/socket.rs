//! One WebSocket's life.

use std::time::Duration;

use axum::{
    extract::{
        WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket, close_code},
    },
    http::StatusCode,
    response::Response,
};
use fablehowl_rules::Id;
use tokio::{
    sync::watch,
    time::{self, Instant},
};

use crate::{
    access::Seated,
    error::{ApiError, Result},
    hall::{Hall, Signal},
};

const PING_EVERY: Duration = Duration::from_secs(20);
/// A phone that takes or answers nothing for this long is asleep or gone.
const PATIENCE: Duration = Duration::from_secs(50);
const GOODBYE: Duration = Duration::from_secs(1);
const NO_SEAT: u16 = 4401;
/// Clients have nothing to say here.
const LARGEST_MESSAGE: usize = 1024;

pub async fn accept(upgrade: WebSocketUpgrade, seated: Result<Seated>, through: Option<Id>) -> Result<Response> {
    let upgrade = upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE);
    let upgrade = upgrade.read_buffer_size(LARGEST_MESSAGE).write_buffer_size(0);
    let listening = async {
        let seated = seated?;
        let signals = seated.run(move |hall, me| hall.listen(me, hall.eyes(me, through)?)).await?;
        Ok::<_, ApiError>((seated, signals))
    };
    match listening.await {
        Ok((seated, signals)) => Ok(upgrade.on_upgrade(|socket| attend(socket, seated, signals))),
        // A page is never told why an upgrade was refused, but it is told a close code.
        Err(error) if error.status == StatusCode::UNAUTHORIZED => {
            Ok(upgrade.on_upgrade(|socket| close(socket, NO_SEAT)))
        }
        Err(error) => Err(error),
    }
}

async fn attend(mut socket: WebSocket, seated: Seated, signals: watch::Receiver<Signal>) {
    let code = tokio::select! {
        biased;
        () = seated.house.latch.shut_against(seated.entrance) => close_code::AWAY,
        code = relay(&mut socket, signals) => code,
    };
    // The others see that this seat has left. In a campaign that was put away there is nobody to tell.
    drop(seated.house.enter(seated.campaign, Hall::broadcast).await);
    close(socket, code).await;
}

/// Returns the code to close with.
async fn relay(socket: &mut WebSocket, mut signals: watch::Receiver<Signal>) -> u16 {
    let mut pings = time::interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    pings.set_missed_tick_behavior(time::MissedTickBehavior::Delay);
    let mut last_heard = Instant::now();
    loop {
        let messages = tokio::select! {
            changed = signals.changed() => match changed.map(|()| signals.borrow_and_update().clone()) {
                Ok(Signal::Show(room)) => vec![Message::Text(room.0)],
                Ok(Signal::Unseated) => return NO_SEAT,
                Err(_) => return close_code::AWAY,
            },
            // A page sees only the text, and a browser answers only the frame.
            _ = pings.tick() => vec![Message::text("ping"), Message::Ping(Default::default())],
            heard = socket.recv() => match heard {
                Some(Ok(Message::Close(_)) | Err(_)) | None => return close_code::NORMAL,
                Some(Ok(_)) => {
                    last_heard = Instant::now();
                    continue;
                }
            },
        };
        for message in messages {
            let deadline = last_heard + PATIENCE;
            if Instant::now() > deadline
                || !matches!(time::timeout_at(deadline, socket.send(message)).await, Ok(Ok(())))
            {
                return close_code::AWAY;
            }
        }
    }
}

async fn close(mut socket: WebSocket, code: u16) {
    let goodbye = async {
        drop(socket.send(Message::Close(Some(CloseFrame { code, reason: Default::default() }))).await);
        // Hanging up before the other side has answered can cost it the code.
        while let Some(Ok(_)) = socket.recv().await {}
    };
    drop(time::timeout(GOODBYE, goodbye).await);
}
