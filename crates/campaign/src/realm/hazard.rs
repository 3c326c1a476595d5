//! Traps (H55), diseases (H57) and whatever else may befall a party.

use fablehowl_rules::{Id, pack::Entry, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Change, Market, Realm, market::Checked};
use crate::{Clock, Effect, EffectOrder, Flow, Game, Group, Play, Table, Timer, Who, tale, view::Tone};

/// What a trap does, or a bad day on the road.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Mishap {
    /// Dice notation. Nothing lessens it.
    pub damage: Option<String>,
    pub effect: Option<EffectOrder>,
    pub disease: Option<Id>,
    /// Those three strike every hero, not just one.
    pub everyone: bool,
    /// In minutes.
    pub delay: u16,
    /// So many rations are lost.
    pub supplies: u16,
    pub lames: bool,
    /// The foes of the rooms next door come running.
    pub alarm: bool,
    /// Its victim is cut off from the party.
    pub splits: bool,
    pub foes: Vec<Group>,
}

/// `[[trap]]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trap {
    /// Difficulties.
    pub find: u16,
    pub disarm: u16,
    pub avoid: u16,
    pub does: Mishap,
    /// The item that disarming it leaves.
    pub salvage: Option<Id>,
}

/// A trap that is armed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snare {
    pub id: Id,
    pub kind: Id,
    /// With none, it lies where the party is, and is gone when they move on.
    pub room: Option<Id>,
    pub found: bool,
    /// The heroes who have got by it, and those who have failed to disarm it.
    pub passed: Vec<Id>,
    pub baffled: Vec<Id>,
}

words!(
    #[derive(ToSchema)]
    Handling { Disarm = "Disarm it", Avoid = "Get by it", Risk = "Risk it" }
);

/// `[[disease]]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Disease {
    /// The difficulties of not catching it and of curing it.
    pub resist: u16,
    pub cure: u16,
    /// Ids or tags of the creatures whose wounds pass it on.
    #[serde(default)]
    pub carriers: Vec<Id>,
    pub stages: Vec<DiseaseStage>,
    /// The end of its last stage fells its bearer.
    #[serde(default)]
    pub fatal: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DiseaseStage {
    /// With none, it lasts until cured.
    pub days: Option<u16>,
    /// With none, the stage is hidden.
    pub effect: Option<Id>,
    #[serde(default = "crate::creature::one")]
    pub strength: i32,
    #[serde(default)]
    pub text: String,
}

/// A disease that someone has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ailment {
    pub who: Id,
    pub kind: Id,
    pub stage: usize,
    pub worsens: Option<Clock>,
}

impl Realm {
    /// The traps where the party stands.
    pub fn snares_here(&self) -> impl Iterator<Item = &Snare> {
        self.snares.iter().filter(|snare| snare.room.is_none() || snare.room == self.room)
    }
}

impl<'a, G: Game> Market<'a, G> {
    pub fn check_searching(&self, who: Who) -> Checked<()> {
        self.can_trade(who)?;
        self.realm.room.map_or(Ok(()), |room| self.untried(who, room))
    }

    /// Said alike of a trap that is not there and of one that nobody has found.
    pub fn check_handling(&self, who: Who, id: Id, how: Handling) -> Checked<(&'a Snare, &'a Entry<Trap>)> {
        self.can_trade(who)?;
        let snare = self.realm.snares_here().find(|snare| snare.id == id && snare.found);
        let found = snare.and_then(|snare| Some((snare, self.gazetteer.plans.traps.get(snare.kind)?)));
        let ((snare, trap), hero) = (found.ok_or_else(|| tale!["No such trap is known here."])?, self.stage[who].id);
        match how {
            Handling::Disarm if snare.baffled.contains(&hero) => Err(tale![who, " has already failed to disarm it."]),
            Handling::Avoid | Handling::Risk if snare.passed.contains(&hero) => Err(tale![who, " is already past it."]),
            _ => Ok((snare, trap)),
        }
    }

    /// H56: those on whom something counted in rounds is still at work, outside a fight.
    pub fn poisoned(&self) -> impl Iterator<Item = (Who, &'a Effect)> {
        let (world, content) = (self.stage.world(), self.stage.content);
        let standing = world.everyone().filter(|who| world[*who].is_up());
        let borne = standing.flat_map(|who| world[who].effects.iter().map(move |effect| (who, effect)));
        borne.filter(|(_, effect)| G::outlasts_a_fight(content, effect))
    }

    pub fn disease_of(&self, ailment: &Ailment) -> Option<(&'a Entry<Disease>, &'a DiseaseStage)> {
        let disease = self.gazetteer.plans.diseases.get(ailment.kind)?;
        Some((disease, disease.stages.get(ailment.stage)?))
    }

    /// The first of their diseases that shows.
    pub fn symptom(&self, who: Who) -> Option<&'a Entry<Disease>> {
        let own = self.realm.ailments.iter().filter(|it| it.who == self.stage[who].id);
        own.filter_map(|it| self.disease_of(it)).find(|(_, stage)| stage.effect.is_some()).map(|(disease, _)| disease)
    }

    pub fn check_treating(&self, who: Who, patient: Who) -> Checked<&'a Entry<Disease>> {
        self.can_trade(who)?;
        let disease = self.symptom(patient).ok_or_else(|| tale![patient, " shows no sign of a disease."])?;
        self.untried(who, self.stage[patient].id).map(|()| disease)
    }

    /// Whether its stage's effect, if it has one, is still on its bearer. Whatever removes that cures the disease.
    pub fn has_hold(&self, ailment: &Ailment, who: Who) -> bool {
        self.disease_of(ailment).is_some_and(|(disease, stage)| {
            stage.effect.is_none() || self.stage[who].effects.iter().any(|effect| is_symptom(effect, disease))
        })
    }
}

fn is_symptom(effect: &Effect, disease: &Entry<Disease>) -> bool {
    effect.label.as_deref() == Some(&disease.name) && disease.stages.iter().any(|it| it.effect == Some(effect.kind))
}

impl<G: Game, T: Table<G>> Play<'_, G, T> {
    pub(crate) fn shake_off(&mut self, who: Who, disease: &Entry<Disease>) {
        while let Some(index) = self.stage[who].effects.iter().position(|effect| is_symptom(effect, disease)) {
            self.emit(crate::Event::EffectEnded { who: self.id(who), index });
        }
        self.change(Change::AilmentEnded { who: self.id(who), kind: disease.id });
    }

    /// Brings a disease to this stage or, past its last, to its end.
    pub(crate) fn sicken(&mut self, who: Who, disease: &Entry<Disease>, number: usize) -> Flow<()> {
        let now = self.world().clock;
        let has_shown = disease.stages.iter().take(number).any(|stage| stage.effect.is_some());
        self.shake_off(who, disease);
        let Some(stage) = disease.stages.get(number) else {
            let line = tale![format!("{now}: {} has run its course in ", disease.name), who, "."];
            self.tell(|_| if has_shown || disease.fatal { line.remembered_by(who) } else { line.for_the_gm() });
            return if disease.fatal { G::harm(self, who, self.stage.health(who)) } else { Ok(()) };
        };
        let line = tale![format!("{now}: "), who, " has ", &disease.name];
        self.tell(|_| match stage.effect {
            Some(_) => line.then(tale![". ", &stage.text]).tone(Tone::Harm).remembered_by(who),
            None => line.then(tale![", and shows no sign of it. ", &stage.text]).for_the_gm(),
        });
        if let Some(kind) = stage.effect {
            let label = Some(disease.name.as_str().into());
            G::afflict(
                self,
                who,
                Effect { kind, label, source: None, strength: stage.strength, timer: Timer::Lasting },
            )?;
        }
        let worsens = stage.days.map(|days| now.after_days(days.into()));
        let ailment = Ailment { who: self.id(who), kind: disease.id, stage: number, worsens };
        if Market::of(&self.stage).has_hold(&ailment, who) {
            self.change(Change::AilmentBegan(ailment));
        }
        Ok(())
    }
}
