//! A GM and four players, who fight one practice fight after another.

use std::time::Duration;

use futures_util::{StreamExt, future::join_all};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use crate::program::{Browser, Program, Socket};

const PATIENCE: Duration = Duration::from_secs(60);

/// As much of a room as it takes to choose the next command.
#[derive(Deserialize)]
pub struct Room {
    pub table: View,
}

#[derive(Deserialize)]
pub struct View {
    pub undo: Option<Step>,
    cards: Vec<Card>,
    fight: Option<Value>,
    questions: Vec<Value>,
}

#[derive(Deserialize)]
pub struct Step {
    pub id: String,
}

#[derive(Deserialize)]
struct Card {
    id: String,
    role: String,
}

impl Room {
    pub fn heroes(&self) -> Vec<String> {
        self.table.cards.iter().filter(|card| card.role == "hero").map(|card| card.id.clone()).collect()
    }
}

pub struct Table {
    gm: Browser,
    path: String,
    room: Room,
    screens: Vec<Socket>,
}

impl Table {
    pub async fn seat(program: &Program, number: usize) -> Self {
        let (gm, (path, room)) = (program.host.clone(), program.new_campaign(number).await);
        let invitation: Value = gm.get(&format!("{path}/invitation")).await;
        let secret = invitation["url"].as_str().unwrap().split_once('#').unwrap().1;
        let mut seated = vec![gm.clone()];
        for who in room.heroes() {
            let player = gm.sign_in("/api/invitations/join", json!({ "secret": secret, "name": who })).await;
            player.command(&path, json!({ "do": "claim_hero", "who": who })).await;
            seated.push(player);
        }
        let screens = join_all(seated.iter().map(|browser| browser.listen(&path))).await;
        assert_eq!(screens.len(), 5);
        Self { gm, path, room, screens }
    }

    /// Reads what the screens were sent as the others arrived.
    pub async fn catch_up(&mut self) {
        let reading = self
            .screens
            .iter_mut()
            .map(async |screen| while timeout(Duration::from_secs(2), next_room(screen)).await.is_ok() {});
        join_all(reading).await;
    }

    /// Gives one command, and waits until every screen shows it.
    pub async fn play(&mut self) {
        let Self { gm, path, room: Room { table }, screens } = self;
        let sent = async {
            match (table.questions.first(), &table.fight) {
                (Some(question), _) => {
                    let reply = json!({ "option": question["asking"]["options"][0]["id"] });
                    gm.send(&format!("{path}/answers"), json!({ "question": question["id"], "reply": reply })).await
                }
                (None, Some(fight)) => gm.command(path, json!({ "do": "play_for_me", "who": fight["acting"] })).await,
                (None, None) => gm.command(path, json!({ "do": "start_fight", "practice": true })).await,
            }
        };
        let (room, shown) = tokio::join!(sent, timeout(PATIENCE, join_all(screens.iter_mut().map(next_room))));
        shown.expect("a screen was not sent the command's result");
        self.room = room;
    }
}

async fn next_room(screen: &mut Socket) {
    while !matches!(screen.next().await.unwrap().unwrap(), Message::Text(text) if text != "ping") {}
}
