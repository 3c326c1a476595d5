//! P9: odds are worked out on a stage that holds nothing which their reader may not know.

use crate::{Creature, Effect, Event, Game, Lens, Presence, Side, Stage, Who};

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
        world.creatures[who.0] = match lens.sees(who) {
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
