//! How a creature plays itself.

mod notes;

use fablehowl_campaign::{Deed, Flow, Table, Tactics, Who};
pub(crate) use notes::unmodelled;

use crate::{Choice, Hoe, Play, Stage, action, moves::Move, pack::Aim, targets, terms::Basic};

#[inline]
pub(crate) fn play_turn<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, tactics: Tactics) -> Flow<()> {
    let (stage, attack) = (&play.stage, Move::Basic(Basic::Attack));
    let target = match tactics {
        Tactics::Sharp | Tactics::Ordinary => {
            targets::candidates(stage, who, Aim::Foe).min_by_key(|it| stage.health(*it))
        }
        Tactics::Careless => targets::candidates(stage, who, Aim::Foe).max_by_key(|it| stage.health(*it)),
        Tactics::AttacksOnly => targets::candidates(stage, who, Aim::Foe).next(),
    };
    match target.filter(|_| attack.bar(stage, who).is_none()) {
        Some(target) => action::act(play, Deed::new(who, attack.id(&play.stage), &[target])),
        None => Ok(()),
    }
}

#[inline]
pub(crate) fn answer(_: &Stage<'_>, choice: Choice, _: impl Fn(Who) -> Tactics) -> i32 {
    choice.advised()
}
