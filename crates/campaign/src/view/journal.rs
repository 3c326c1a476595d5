//! The journal: quests, people, places and recaps.

use fablehowl_rules::{Id, pack::Entry, prose::counted};
use serde::Serialize;
use utoipa::ToSchema;

use super::{EntryKind, Named};
use crate::{
    Clock, Game, Lens, Shows, Viewer,
    realm::{Approach, Arcanum, Circle, CircleOrder, Objective, Place, Quest, QuestKind, QuestOrder, QuestState},
};

/// After so many days with no progress, and with more than so many open, the GM is told (H70).
const STALE_AFTER_DAYS: i64 = 7;
const MANY_QUESTS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct ArcanumView {
    pub name: String,
    /// Picks its picture.
    pub number: u8,
    pub text: String,
    pub rules: Vec<String>,
    /// Only the GM is sent this.
    pub omen: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct QuestView {
    pub id: Id,
    pub title: String,
    /// "Side quest · Done".
    pub caption: String,
    pub state: QuestState,
    pub text: String,
    pub objectives: Vec<Objective>,
    /// Its deadline and, for the GM, its reward.
    pub facts: Vec<String>,
    /// "Overdue", "Nothing done for 9 days".
    pub warnings: Vec<String>,
    /// While it is open.
    pub card: Option<ArcanumView>,
    pub takes_a_card: bool,
    /// What `set_quest` takes. Only the GM is sent this.
    pub order: Option<QuestOrder>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Reason {
    pub by: i32,
    pub reason: String,
    pub clock: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct CircleView {
    pub id: Id,
    pub name: String,
    /// "Person · The Ferrymen".
    pub caption: String,
    pub text: String,
    /// None until they have an opinion of their own.
    pub standing: Option<i32>,
    /// What it comes to in a talk.
    pub attitude: String,
    /// Newest first.
    pub reasons: Vec<Reason>,
    /// What `set_circle` takes. Only the GM is sent this.
    pub order: Option<CircleOrder>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Recap {
    pub title: String,
    pub recap: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct JournalView {
    /// The open ones first.
    pub quests: Vec<QuestView>,
    /// For the GM, when many quests are open.
    pub caution: Option<String>,
    /// For the GM, the cards that are not out.
    pub deck: Vec<Named>,
    pub circles: Vec<CircleView>,
    /// Where the party has been.
    pub places: Vec<Place>,
    /// Newest first.
    pub nights: Vec<Recap>,
}

impl JournalView {
    pub fn of<G: Shows>(lens: &Lens<'_, G>) -> Self {
        let (realm, is_gm) = (&lens.stage.world().realm, lens.viewer == Viewer::Gm);
        let mut quests: Vec<&Quest> =
            realm.quests.iter().filter(|it| is_gm || it.state != QuestState::Planned).collect();
        quests.sort_by_key(|quest| (quest.state, quest.order.kind));
        let open = quests.iter().filter(|quest| quest.is_open()).count();
        let deck = realm.deck(G::gazetteer(lens.stage.content)).filter(|_| is_gm);
        let nights = realm.nights.iter().enumerate().rev();
        Self {
            quests: quests.into_iter().map(|quest| quest_view(lens, quest)).collect(),
            caution: (is_gm && open > MANY_QUESTS)
                .then(|| format!("{open} quests are open. The party may be losing track.")),
            deck: deck.map(|card| Named { id: card.id, name: card.name.clone() }).collect(),
            circles: realm
                .circles
                .iter()
                .filter(|it| is_gm || !it.order.hidden)
                .map(|it| circle_view(lens, it))
                .collect(),
            places: realm.visited.iter().filter_map(|id| realm.place(*id)).map(|place| lens.place(place)).collect(),
            nights: nights
                .map(|(index, it)| Recap {
                    title: format!("Game night {} · {}", index + 1, it.clock),
                    recap: it.recap.clone(),
                })
                .collect(),
        }
    }
}

fn quest_view<G: Shows>(lens: &Lens<'_, G>, quest: &Quest) -> QuestView {
    let (order, now, is_gm) = (&quest.order, lens.stage.world().clock, lens.viewer == Viewer::Gm);
    let gazetteer = G::gazetteer(lens.stage.content);
    let kind = match order.kind {
        QuestKind::Main => "Main quest",
        QuestKind::Side => "Side quest",
        QuestKind::Opportunity => "Opportunity",
    };
    let state = match quest.state {
        QuestState::Open => "",
        QuestState::Planned => " · Not begun, and unknown to the players",
        QuestState::Done => " · Done",
        QuestState::Failed => " · Failed",
    };
    let amounts =
        [(order.experience, "experience"), (order.gold, "gold")].into_iter().filter(|(amount, _)| *amount > 0);
    let items =
        order.items.iter().filter_map(|stack| Some(format!("{} × {}", gazetteer.ware(stack.item)?.name, stack.count)));
    let reward = amounts.map(|(amount, unit)| format!("{amount} {unit}")).chain(items).filter(|_| is_gm);
    let idle = now.minutes_since(quest.touched) / Clock::MINUTES_A_DAY;
    let stale = (is_gm && quest.is_open() && idle >= STALE_AFTER_DAYS).then(|| format!("Nothing done for {idle} days"));
    let known = order.objectives.iter().filter(|it| is_gm || it.done || !it.secret);
    QuestView {
        id: quest.id,
        title: order.title.clone(),
        caption: format!("{kind}{state}"),
        state: quest.state,
        text: order.text.clone(),
        objectives: known.map(|it| Objective { secret: it.secret && !it.done, ..it.clone() }).collect(),
        facts: quest.deadline().map(|due| format!("Due {due}")).into_iter().chain(reward).collect(),
        warnings: quest
            .deadline()
            .filter(|due| *due <= now)
            .map(|_| "Overdue".to_owned())
            .into_iter()
            .chain(stale)
            .collect(),
        card: quest
            .card
            .filter(|_| quest.is_open())
            .and_then(|id| gazetteer.plans.arcana.get(id))
            .map(|it| card_view(lens, it)),
        takes_a_card: order.kind == QuestKind::Side && gazetteer.plans.arcana.iter().len() > 0,
        order: is_gm.then(|| order.clone()),
    }
}

fn card_view<G: Shows>(lens: &Lens<'_, G>, card: &Entry<Arcanum>) -> ArcanumView {
    let entries = G::catalog(lens.stage.content).entries;
    let effects = [("Heroes", card.party), ("Foes", card.foes)].into_iter().filter_map(|(who, effect)| {
        let effect = entries.iter().find(|entry| entry.kind == EntryKind::Effect && Some(entry.id) == effect)?;
        Some(format!("{who}: {}", effect.rules.join(" ")))
    });
    let shifts = [("Prices", card.prices), ("This quest's reward", card.reward)]
        .into_iter()
        .filter(|(_, percent)| *percent != 0);
    ArcanumView {
        name: card.name.clone(),
        number: card.number,
        text: card.text.clone(),
        rules: effects.chain(shifts.map(|(what, percent)| format!("{what}: {percent:+}%."))).collect(),
        omen: Some(card.omen.clone()).filter(|omen| lens.viewer == Viewer::Gm && !omen.is_empty()),
    }
}

/// H68, in words. A hidden circle's opinion counts, and players are not told of it.
fn attitude<G: Game>(lens: &Lens<'_, G>, circle: Id) -> String {
    let known = lens
        .stage
        .world()
        .realm
        .reputation_with(circle)
        .filter(|(whose, _)| lens.viewer == Viewer::Gm || !whose.order.hidden);
    let Some((whose, standing)) = known else { return "No opinion that the party knows of".to_owned() };
    let sway = G::gazetteer(lens.stage.content).customs.sway(standing);
    let borrowed = if whose.id == circle { String::new() } else { format!(", as with {}", whose.order.name) };
    format!("{sway:+} in a talk{borrowed}")
}

fn circle_view<G: Game>(lens: &Lens<'_, G>, circle: &Circle) -> CircleView {
    let (realm, order, is_gm) = (&lens.stage.world().realm, &circle.order, lens.viewer == Viewer::Gm);
    let wider = order.within.and_then(|id| realm.circle(id)).filter(|wider| is_gm || !wider.order.hidden);
    let reasons = circle.judgements.iter().rev().map(|it| Reason {
        by: it.by,
        reason: it.reason.clone(),
        clock: it.clock.to_string(),
    });
    CircleView {
        id: circle.id,
        name: order.name.clone(),
        caption: wider
            .map_or(order.kind.label().to_owned(), |wider| format!("{} · {}", order.kind.label(), wider.order.name)),
        text: order.text.clone(),
        standing: circle.standing(),
        attitude: attitude(lens, circle.id),
        reasons: reasons.collect(),
        order: is_gm.then(|| order.clone()),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct ApproachView {
    pub approach: Approach,
    pub name: String,
    /// How it went, once it has been tried.
    pub tried: Option<String>,
}

/// The talk under way. Its approaches are taken with `talk`.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct TalkView {
    pub with: String,
    pub aim: String,
    pub facts: Vec<String>,
    pub approaches: Vec<ApproachView>,
}

impl TalkView {
    pub(crate) fn of<G: Game>(lens: &Lens<'_, G>) -> Option<Self> {
        let realm = &lens.stage.world().realm;
        let talk = realm.talk.as_ref()?;
        let approaches = Approach::ALL.iter().map(|&approach| {
            let tried = talk.tried.iter().rev().find(|(tried, _)| *tried == approach);
            ApproachView {
                approach,
                name: approach.label().to_owned(),
                tried: tried.map(|(_, it)| format!("Tried: {}", it.words())),
            }
        });
        let left =
            Approach::ALL.iter().filter(|approach| talk.tried.iter().all(|(tried, _)| tried != *approach)).count();
        let difficulty = (lens.viewer == Viewer::Gm).then(|| format!("Difficulty {}", talk.difficulty));
        Some(Self {
            with: realm.circle(talk.circle)?.order.name.clone(),
            aim: talk.aim.clone(),
            facts: [attitude(lens, talk.circle), format!("{} left to try", counted(left as i32, "way"))]
                .into_iter()
                .chain(difficulty)
                .collect(),
            approaches: approaches.collect(),
        })
    }
}
