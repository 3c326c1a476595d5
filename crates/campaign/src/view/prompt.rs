//! What is going on between fights, as cards with their buttons: the guide, the place, its traps, the road.

use fablehowl_rules::{
    Id,
    prose::{capitalised, counted, listed},
};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Offer, Variant, plans::mishap_in_words};
use crate::{
    Command, Lens, Shows, Viewer, Who,
    realm::{A_DAY, Checked, FODDER, Handling, Journey, Market, Mood, Place, Progress, RATIONS, Road, Room, Snare},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PromptKind {
    /// Its `text` is to be read aloud.
    Guide,
    #[default]
    Surroundings,
    Danger,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Prompt {
    pub kind: PromptKind,
    pub caption: String,
    pub title: String,
    pub text: String,
    /// Only the GM is sent any.
    pub notes: String,
    pub facts: Vec<String>,
    /// The place whose picture goes with it.
    pub place: Option<Id>,
    pub offers: Vec<Offer>,
}

struct Prompter<'a, G: Shows> {
    lens: &'a Lens<'a, G>,
    market: Market<'a, G>,
    is_gm: bool,
}

impl Prompt {
    /// In a fight there is only the guide, with no buttons.
    pub(crate) fn all<G: Shows>(lens: &Lens<'_, G>) -> Vec<Self> {
        let it = Prompter { lens, market: Market::of(lens.stage), is_gm: lens.viewer == Viewer::Gm };
        let realm = it.market.realm;
        let guides = realm.adventures.iter().filter(|_| it.is_gm).filter_map(|progress| it.guide(progress));
        if lens.stage.world().fight.is_some() {
            return guides.map(|guide| Self { offers: Vec::new(), ..guide }).collect();
        }
        let surroundings = match (realm.current_place(), realm.current_room(), &realm.journey) {
            (Some(place), Some(room), _) => Some(it.room(place, room)),
            (Some(place), ..) => Some(it.place(place)),
            (.., journey) => journey.as_ref().map(|journey| it.journey(journey)),
        };
        let for_the_gm = || [it.poisons(), it.ailments(), it.beasts()].into_iter().flatten();
        guides
            .chain(surroundings)
            .chain(realm.snares_here().filter(|snare| it.is_gm || snare.found).filter_map(|snare| it.trap(snare)))
            .chain(it.is_gm.then(for_the_gm).into_iter().flatten())
            .collect()
    }
}

impl<G: Shows> Prompter<'_, G> {
    fn plain(&self, label: &str, command: Command) -> Offer {
        self.lens.offer(label, command, Ok(()))
    }

    fn gms(&self, notes: &str) -> String {
        if self.is_gm { notes.to_owned() } else { String::new() }
    }

    /// One button for whichever of the viewer's heroes does it.
    fn for_a_hero<T>(&self, label: &str, way: impl Fn(Who, Id) -> (Command, Checked<T>)) -> Option<Offer> {
        let heroes = self.market.heroes().filter(|who| self.lens.runs(*who));
        let variants: Vec<Variant> = heroes
            .map(|who| {
                let (command, checked) = way(who, self.lens.stage[who].id);
                let barred = checked.err().map(|reason| reason.text(self.lens));
                Variant { label: self.lens.name(who).to_owned(), facts: Vec::new(), barred, most_targets: 0, command }
            })
            .collect();
        let Variant { command, barred, .. } = variants.iter().min_by_key(|it| it.barred.is_some())?.clone();
        Some(Offer {
            barred,
            variants: if variants.len() > 1 { variants } else { Vec::new() },
            ..self.plain(label, command)
        })
    }

    fn search(&self) -> Option<Offer> {
        self.for_a_hero("Search for traps", |hero, who| (Command::Search { who }, self.market.check_searching(hero)))
    }

    fn guide(&self, progress: &Progress) -> Option<Prompt> {
        let (adventure, number) = (progress.adventure, progress.chapter?);
        let entry = self.market.gazetteer.plans.adventures.get(adventure)?;
        let chapter = entry.chapters.get(number)?;
        let cues = chapter.cues.iter().enumerate().map(|(index, cue)| Offer {
            barred: progress.cued.contains(&(number, index)).then(|| "Done.".to_owned()),
            ..self.plain(&cue.label, Command::Cue { adventure, index })
        });
        let turn = |label: String, chapter| Offer {
            group: "Chapters".to_owned(),
            ..self.plain(&label, Command::TurnTo { adventure, chapter })
        };
        let back = number.checked_sub(1).map(|earlier| turn("Back a chapter".to_owned(), Some(earlier)));
        let next = match entry.chapters.get(number + 1) {
            Some(next) => turn(format!("Next: {}", next.title), Some(number + 1)),
            None => turn("Put the guide away".to_owned(), None),
        };
        Some(Prompt {
            kind: PromptKind::Guide,
            caption: format!("{} · Chapter {} of {}", entry.name, number + 1, entry.chapters.len()),
            title: chapter.title.clone(),
            text: chapter.text.trim().to_owned(),
            notes: chapter.notes.trim().to_owned(),
            offers: cues.chain(back).chain([next]).collect(),
            ..Prompt::default()
        })
    }

    fn doors(&self) -> impl Iterator<Item = Offer> {
        self.market.realm.rooms_ahead().into_iter().filter(|_| self.is_gm).map(|room| {
            let label = format!("{} {}", if room.revealed { "Back to" } else { "Enter" }, room.order.name);
            let checked = if room.revealed { Ok(()) } else { self.market.check_moving_on() };
            self.lens.offer(&label, Command::EnterRoom { room: Some(room.id), leader: None }, checked)
        })
    }

    fn place(&self, place: &Place) -> Prompt {
        let roads = self.market.realm.roads.iter().filter(|_| self.is_gm).filter_map(|road| self.road(road));
        Prompt {
            caption: place.region.clone().unwrap_or_else(|| "The party is in".to_owned()),
            title: place.name.clone(),
            text: place.text.clone(),
            notes: self.gms(&place.notes),
            place: Some(place.id),
            offers: self.doors().chain(roads).collect(),
            ..Prompt::default()
        }
    }

    fn road(&self, road: &Road) -> Option<Offer> {
        let (market, realm) = (self.market, self.market.realm);
        let to = realm.place(road.leads_from(realm.here)?)?;
        let ways = road.order.ways.iter().flat_map(|way| [(way.mode, false), (way.mode, true)]);
        let variants = ways.filter(|(_, skip)| road.known || !skip).filter_map(|(mode, skip)| {
            let (_, way, _, fare) = market.find_way(road.id, mode).ok()?;
            let fare_words = fare.map(|fare| format!("{fare} gold each"));
            Some(Variant {
                label: format!("{}{}", capitalised(mode.label()), if skip { ", skipping the journey" } else { "" }),
                facts: [counted(way.days, "day")].into_iter().chain(fare_words).collect(),
                barred: market.check_setting_out(road, way, fare, skip).err().map(|reason| reason.text(self.lens)),
                most_targets: 0,
                command: Command::SetOut { road: road.id, mode, skip },
            })
        });
        let variants: Vec<Variant> = variants.collect();
        let Variant { command, barred, .. } = variants.iter().min_by_key(|it| it.barred.is_some())?.clone();
        Some(Offer {
            barred,
            variants,
            text: self.provisions(),
            ..self.plain(&format!("Set out for {}", to.name), command)
        })
    }

    fn provisions(&self) -> String {
        let [rations, fodder] = [RATIONS, FODDER].map(|tag| self.market.supplies(tag, i32::MAX).count());
        format!("The party has {} and {fodder} fodder.", counted(rations, "ration"))
    }

    fn room(&self, place: &Place, room: &Room) -> Prompt {
        let (market, realm) = (self.market, self.market.realm);
        let (seen, unseen): (Vec<_>, Vec<_>) = realm.rooms_ahead().into_iter().partition(|it| it.revealed);
        let has_a_chest = room.order.chest.is_some() && !room.looted;
        let facts = [
            (!seen.is_empty()).then(|| format!("Leads to {}", listed(seen.iter().map(|it| &it.order.name)))),
            (!unseen.is_empty()).then(|| format!("{} not yet taken", counted(unseen.len() as i32, "way"))),
            has_a_chest.then(|| "There is a chest".to_owned()),
        ];
        let chest =
            self.for_a_hero("Open the chest", |hero, who| (Command::OpenChest { who }, market.check_looting(hero)));
        let out = self.is_gm.then(|| self.plain("Go outside", Command::EnterRoom { room: None, leader: None }));
        Prompt {
            caption: place.name.clone(),
            title: room.order.name.clone(),
            text: room.order.text.clone(),
            notes: self.gms(&room.order.notes),
            facts: facts.into_iter().flatten().collect(),
            offers: self
                .search()
                .into_iter()
                .chain(chest.filter(|_| has_a_chest))
                .chain(self.doors())
                .chain(out)
                .collect(),
            ..Prompt::default()
        }
    }

    fn journey(&self, journey: &Journey) -> Prompt {
        let to = self.market.realm.place(journey.to).map_or("", |place| &place.name);
        let days = (journey.ahead + A_DAY - 1) / A_DAY;
        let label = if days > 0 { "Travel a day".to_owned() } else { format!("Arrive at {to}") };
        let offers = [
            self.lens.offer(&label, Command::TravelOn {}, self.market.check_moving_on()),
            self.plain("Make camp", Command::Rest { kind: None, quality: None, price: 0 }),
            self.plain("Turn back", Command::TurnBack {}),
        ];
        Prompt {
            caption: format!("On the road, {}", journey.mode.label()),
            title: format!("To {to}"),
            text: if journey.carried { "The fare includes meals.".to_owned() } else { self.provisions() },
            facts: vec![format!("{} behind", counted(journey.days, "day")), format!("{days} ahead at the usual pace")],
            offers: offers.into_iter().filter(|_| self.is_gm).collect(),
            ..Prompt::default()
        }
    }

    fn trap(&self, snare: &Snare) -> Option<Prompt> {
        let (market, trap) = (self.market, snare.id);
        let entry = market.gazetteer.plans.traps.get(snare.kind)?;
        let ways = Handling::ALL.iter().filter(|_| snare.found).filter_map(|&how| {
            self.for_a_hero(how.label(), |hero, who| {
                (Command::Handle { who, trap, how }, market.check_handling(hero, trap, how))
            })
        });
        let gms = [
            self.search().filter(|_| !snare.found && market.realm.room.is_none()),
            self.for_a_hero("Spring it", |_, who| (Command::SpringTrap { trap, who: Some(who) }, Ok(()))),
            Some(self.plain("Take it away", Command::SpringTrap { trap, who: None })),
        ];
        let past = market.heroes().filter(|who| snare.passed.contains(&self.lens.stage[*who].id));
        let past = Some(listed(past.map(|who| self.lens.name(who)))).filter(|names| !names.is_empty());
        let does = mishap_in_words::<G>(self.lens.stage.content, &entry.does).join(" ");
        Some(Prompt {
            kind: PromptKind::Danger,
            caption: if snare.found { "A trap" } else { "A trap that nobody has found" }.to_owned(),
            title: entry.name.clone(),
            text: entry.text.clone(),
            notes: self.gms(&format!("Find {}, disarm {}, get by {}. {does}", entry.find, entry.disarm, entry.avoid)),
            facts: past.map(|names| format!("Past it: {names}")).into_iter().collect(),
            offers: ways.chain(gms.into_iter().flatten().filter(|_| self.is_gm)).collect(),
            ..Prompt::default()
        })
    }

    fn listing(&self, title: &str, facts: Vec<String>, offers: Vec<Offer>) -> Option<Prompt> {
        (!facts.is_empty()).then(|| Prompt {
            kind: PromptKind::Danger,
            title: title.to_owned(),
            facts,
            offers,
            ..Prompt::default()
        })
    }

    fn poisons(&self) -> Option<Prompt> {
        let (content, now) = (self.lens.stage.content, self.lens.stage.world().clock);
        let facts = self.market.poisoned().map(|(who, effect)| {
            format!("{}: {}, {}", self.lens.name(who), G::effect_name(content, effect), effect.timer.describe(now))
        });
        let offers = [("One round", Some(1)), ("To its end", None)];
        let offers = offers.map(|(label, rounds)| self.plain(label, Command::PassRounds { rounds }));
        self.listing("Still at work", facts.collect(), offers.into())
    }

    fn ailments(&self) -> Option<Prompt> {
        let each = self.market.realm.ailments.iter().filter_map(|ailment| {
            let ((disease, stage), name) =
                (self.market.disease_of(ailment)?, self.lens.name(self.lens.stage.world().find(ailment.who)?));
            let hidden = if stage.effect.is_none() { ", hidden from the players" } else { "" };
            let until = ailment.worsens.map_or("cured".to_owned(), |due| due.to_string());
            let fact = format!(
                "{name}: {}, stage {} of {}{hidden}, until {until}",
                disease.name,
                ailment.stage + 1,
                disease.stages.len()
            );
            Some((
                fact,
                self.plain(
                    &format!("Cure {name} of {}", disease.name),
                    Command::Cure { who: ailment.who, disease: disease.id },
                ),
            ))
        });
        let (facts, offers) = each.unzip();
        self.listing("Diseases", facts, offers)
    }

    /// Only while someone could sway them.
    fn beasts(&self) -> Option<Prompt> {
        self.market.heroes().find(|who| G::test_for_animals(self.lens.stage, *who).is_some())?;
        let each = self.market.beasts().map(|beast| {
            let (name, who, now) = (self.lens.name(beast), self.lens.stage[beast].id, self.market.mood(beast));
            let variants = Mood::ALL.iter().map(|&mood| Variant {
                label: capitalised(mood.label()),
                facts: Vec::new(),
                barred: None,
                most_targets: 0,
                command: Command::SetMood { who, mood },
            });
            let offer = self.plain(&format!("Set {name}'s mood"), Command::SetMood { who, mood: now });
            (format!("{name} is {}", now.label()), Offer { variants: variants.collect(), ..offer })
        });
        let (facts, offers) = each.unzip();
        self.listing("Animals", facts, offers).map(|prompt| Prompt { kind: PromptKind::Surroundings, ..prompt })
    }
}
