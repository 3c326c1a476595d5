//! A fight, or a row of fights, set up once to be played many times.

use fablehowl_campaign::{
    Creature, Event, Game, Opening, Play, Presence, Role, Side, Stage, Stop, Viewer, World, view::Line,
};
use fablehowl_rules::{Explain, Id, Silent, Working};

use super::{Encounter, Group, Halt, Progress, Start, Style, bout::Bout, dealer::Dealer, tally::Tally};

const MOST_IN_A_ROW: usize = 20;
/// As many as a campaign holds.
const MOST_CREATURES: usize = 200;

/// One fight of a row.
pub(super) struct Leg<G: Game> {
    pub rest_before: Option<Id>,
    /// The foes who are not on the stage from the first.
    pub arriving: Vec<Creature<G>>,
    pub start: Start,
}

pub struct Trial<'c, G: Game> {
    pub(super) stage: Stage<'c, G>,
    pub(super) style: Style,
    /// How the first fight begins, unless it is under way.
    pub(super) opening: Option<Opening>,
    pub(super) legs: Vec<Leg<G>>,
    /// The party, without its summons.
    pub(super) heroes: Vec<Id>,
}

impl<'c, G: Game> Trial<'c, G> {
    /// The fight under way, from where it stands, or else a new one among everyone who is up and has a side.
    pub fn of(content: &'c G::Content, world: &World<G>, start: Start, style: Style) -> Result<Self, Halt> {
        Self::new(content, world.clone(), vec![Leg { rest_before: None, arriving: Vec::new(), start }], style)
    }

    /// The world's party against each encounter in turn, with wounds and spent resources carried over.
    pub fn row(
        content: &'c G::Content,
        world: &World<G>,
        encounters: &[Encounter],
        style: Style,
    ) -> Result<Self, Halt> {
        if !(1..=MOST_IN_A_ROW).contains(&encounters.len()) {
            return Err(Halt::Refused(format!("A row has 1 to {MOST_IN_A_ROW} fights.")));
        }
        let mut legs = Vec::new();
        for (number, Encounter { foes, start, rest_before }) in encounters.iter().enumerate() {
            legs.push(Leg { rest_before: *rest_before, arriving: muster(content, foes, number)?, start: *start });
        }
        let mut play = Play { stage: Stage::new(content, world.clone()), table: Dealer::<Silent>::new(style) };
        play.table.goes_on = true;
        play.end_fight(fablehowl_campaign::Outcome::CalledOff)?;
        if let Some(kind) = legs[0].rest_before.take() {
            super::bout::rest(&mut play, kind)?;
        }
        let mut world = play.stage.into_world();
        world.creatures.retain(|it| it.side == Side::Party && it.presence == Presence::Present);
        world.creatures.iter_mut().for_each(|it| it.square = None);
        world.creatures.append(&mut legs[0].arriving);
        Self::new(content, world, legs, style)
    }

    fn new(content: &'c G::Content, mut world: World<G>, legs: Vec<Leg<G>>, style: Style) -> Result<Self, Halt> {
        Style::check_round_limit(style.round_limit).map_err(Halt::Refused)?;
        // The end of a practice fight would undo the wounds that are to be counted.
        world.fight.iter_mut().for_each(|fight| fight.practice = None);
        let order = world.fight.as_ref().map(|fight| fight.order.clone());
        world.creatures.retain(|it| {
            let takes_part = order.as_ref().is_none_or(|order| order.contains(&it.id));
            takes_part && it.side != Side::Bystanders && it.presence == Presence::Present
        });
        world.creatures.iter_mut().for_each(|it| it.veil.hidden = false);
        for (side, missing) in [(Side::Party, "someone on the party's side"), (Side::Foes, "foes")] {
            if order.is_none() && !world.creatures.iter().any(|it| it.side == side && it.is_up()) {
                return Err(Halt::Refused(format!("A fight needs {missing}.")));
            }
        }
        let party = world.creatures.iter().filter(|it| it.side == Side::Party && it.role != Role::Summon);
        let heroes = party.map(|it| it.id).collect();
        let opening = order.is_none().then(|| legs[0].start.opening(&world));
        // Every fight would put the tokens on the same squares.
        let mut play = Play { stage: Stage::new(content, world), table: Dealer::<Silent>::new(style) };
        play.place_tokens(|stage, who| opening.as_ref().is_some_and(|opening| opening.brings_in(stage.world(), who)));
        Ok(Self { stage: play.stage, style, opening, legs, heroes })
    }

    /// The log of one of the fights that a run with this seed plays. They are numbered from 1.
    pub fn replay(&self, seed: u64, fight: u64) -> Result<Vec<Line>, Halt> {
        self.play_one::<Working>(seed, fight).map(|(_, lines)| lines)
    }

    /// How one fight leaves the world and, if `Why` listens, its log.
    pub fn play_one<Why: Explain>(&self, seed: u64, fight: u64) -> Result<(World<G>, Vec<Line>), Halt> {
        let mut bout = Bout::<G, Why>::new(self);
        bout.play(seed, fight, &Progress::default())?;
        Ok((bout.play.stage.into_world(), bout.play.table.lines))
    }

    /// An empty one for each fight of the row.
    pub(super) fn tallies(&self) -> Vec<Tally> {
        vec![Tally::new(self.heroes.len()); self.legs.len()]
    }
}

/// An encounter's foes, numbered as at a real table.
fn muster<G: Game>(content: &G::Content, groups: &[Group], encounter: usize) -> Result<Vec<Creature<G>>, Halt> {
    let mut play =
        Play { stage: Stage::new(content, World::default()), table: Dealer::<Silent>::new(Style::default()) };
    if groups.is_empty() {
        return Err(Halt::Refused("A fight needs foes.".to_owned()));
    }
    for (place, group) in groups.iter().enumerate() {
        if !(1..=Group::MOST).contains(&group.count) {
            return Err(Halt::Refused(format!("The number of creatures must be from 1 to {}.", Group::MOST)));
        }
        let recruit = G::creature(content, group.creature).map_err(Halt::Refused)?;
        let kin = |groups: &[Group]| -> i32 {
            groups.iter().filter(|it| it.creature == group.creature).map(|it| it.count.clamp(0, Group::MOST)).sum()
        };
        for copy in 1..=group.count {
            let here = play.world().creatures.len();
            if here >= MOST_CREATURES {
                return Err(Halt::Refused(format!("A fight holds at most {MOST_CREATURES} foes.")));
            }
            // No id that a person can give has a space in it.
            let id = Id::known(&format!("foe {encounter} {here}"));
            let mut foe = Creature::new(id, recruit.clone(), Side::Foes, Role::Npc);
            if kin(groups) > 1 {
                foe.name = format!("{} {}", recruit.name, kin(&groups[..place]) + copy).into();
            }
            play.emit(Event::Arrived(Box::new(foe)));
            play.strengthen(fablehowl_campaign::Who::at(here), group.strength)?;
        }
    }
    Ok(play.stage.into_world().creatures)
}

impl From<Stop> for Halt {
    #[cold]
    fn from(stop: Stop) -> Self {
        let reason = match &stop {
            Stop::Refused(refusal) => refusal.reason.heard_by(Viewer::Gm),
            Stop::Waiting => None,
        };
        Self::Refused(reason.map_or("The fight cannot go on without a person.", |line| &line.text).to_owned())
    }
}
