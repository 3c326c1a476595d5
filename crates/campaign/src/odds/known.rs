//! P9: odds are worked out on a stage that holds nothing which their reader may not know.

use fablehowl_rules::divide_down;

use crate::{Creature, Effect, Event, Fight, Game, Lens, Presence, Side, Stage, Viewer, Who, World};

/// A plain foe's numbers at `level`, on the line through those at level 1 and those at a later one.
pub fn in_line<const N: usize>(first: [i32; N], (later_level, later): (i32, [i32; N]), level: i32) -> [i32; N] {
    std::array::from_fn(|at| {
        first[at] + divide_down((later[at] - first[at]).saturating_mul(level - 1), later_level - 1)
    })
}

/// The stage with a plain foe in the place of everyone but `own` whose sheet the viewer may not open.
///
/// `plain` makes that foe, and gives it whatever the game shows everyone of the real one. To that are added its
/// place, its effects without their strength, and wounds to match the word for its health. The hidden take no part.
pub fn known_stage<'c, G: Game>(
    lens: &Lens<'c, G>,
    own: Who,
    plain: impl Fn(&Creature<G>) -> Creature<G>,
) -> Stage<'c, G> {
    let real = lens.stage;
    let veiled: Vec<Who> = real.world().everyone().filter(|who| *who != own && !lens.may_open_sheet(*who)).collect();
    if veiled.is_empty() {
        return real.clone();
    }
    let mut world = real.world().clone();
    for &who in &veiled {
        let Creature { id, side, role, presence, life, square, .. } = real[who];
        let effects = real[who].effects.iter().map(|effect| Effect {
            strength: 0,
            source: effect.source.filter(|source| *source == real[own].id),
            ..effect.clone()
        });
        let plain = Creature { id, ..plain(&real[who]) };
        world.creatures[who.index()] = match lens.sees(who) {
            true => Creature { side, role, presence, life, square, effects: effects.collect(), ..plain },
            false => Creature { side: Side::Bystanders, presence: Presence::Away, ..plain },
        };
    }
    let mut known = Stage::new(real.content, world);
    for who in veiled.into_iter().filter(|who| lens.sees(*who)) {
        let (now, most, plain_most) = (real.health(who), G::most_health(real, who), G::most_health(&known, who));
        let wounds = match now {
            _ if now >= most => continue,
            _ if now > most / 2 => 1,
            _ => plain_most - plain_most / 2,
        };
        known.apply(&Event::Hurt { who: real[who].id, by: None, with: None, amount: wounds, wounds });
    }
    known
}

impl<'c, G: Game> Lens<'c, G> {
    /// A question is worded once for everyone who may answer it, so it holds only what the least of them knows.
    pub fn for_a_question_to(stage: &'c Stage<'c, G>, who: Who) -> Self {
        let is_a_players = stage.world().seat_of(who).is_some() || Viewer::Onlooker.knows_numbers_of(&stage[who]);
        Self { stage, viewer: if is_a_players { Viewer::Onlooker } else { Viewer::Gm } }
    }
}

/// Their places on a stage made by [`sparring`].
pub const SPARRERS: [Who; 2] = [Who::at(0), Who::at(1)];

/// A creature and a plain foe, alone and past their first round.
pub fn sparring<'c, G: Game>(stage: &Stage<'c, G>, who: Who, plain: Creature<G>, state: G::FightState) -> Stage<'c, G> {
    let own =
        Creature { side: Side::Party, presence: Presence::Present, leader: None, square: None, ..stage[who].clone() };
    let fight = Fight { round: 2, order: vec![own.id, plain.id], turn: 0, practice: None, state };
    Stage::new(stage.content, World { creatures: vec![own, plain], fight: Some(fight), ..World::default() })
}
