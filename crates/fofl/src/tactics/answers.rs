//! F15: what to prepare, and what to answer when the rules ask.

use fablehowl_campaign::{How, Square, Table, Tactics, Who};

use super::{Playbook, field::Field, footwork::clearance, options::is_hampered, ploy::Reflex};
use crate::{
    Choice, Fofl, Plan, Play, Stage, cost,
    pack::{Cue, Step},
    reactions,
};

/// Prepares the most promising reaction, unless that is one that needs no preparing.
#[inline]
pub(super) fn prepare<T: Table<Fofl>>(play: &mut Play<'_, T>, field: &Field, playbook: &Playbook) {
    let (stage, who) = (&play.stage, field.who);
    let is_wary = match field.tactics {
        Tactics::Sharp => true,
        Tactics::Ordinary => field.is_engaged,
        Tactics::Careless | Tactics::AttacksOnly => false,
    };
    if !(playbook.may_prepare & is_wary) || reactions::spent(stage, who).is_some() {
        return;
    }
    for reflex in playbook.reflexes.iter().take_while(|reflex| reflex.promise > 0.0) {
        let it = reflex.known.read(stage.content);
        if cost::bar(stage, who, &it, How::default()).is_some() {
            continue;
        }
        if !reflex.is_prepared {
            break;
        }
        let is_allowed = || Plan::new(stage, who, &it, How::default(), true).bar(stage, who, &it).is_none();
        if !(is_hampered(stage, who) || it.action.minutes.is_some()) || is_allowed() {
            debug_assert!(is_allowed());
            return reactions::prepare(play, who, &it);
        }
    }
}

#[inline]
pub(crate) fn answer(stage: &Stage<'_>, choice: Choice, tactics_of: impl Fn(Who) -> Tactics) -> i32 {
    let answer = match choice {
        Choice::React { who, cue, ally, open, advised, .. } if advised != Choice::DECLINE => {
            react(stage, who, tactics_of(who), cue, ally, open)
        }
        Choice::Sidestep { who, open } => sidestep(stage, who, tactics_of(who), open),
        Choice::React { .. } | Choice::Ready { .. } | Choice::Wither { .. } => None,
    };
    answer.map_or(Choice::DECLINE, |answer| answer as i32)
}

/// The number of the open reaction that gains most.
#[inline]
fn react(stage: &Stage<'_>, who: Who, tactics: Tactics, cue: Cue, ally: Option<Who>, open: u32) -> Option<usize> {
    let thrift = match tactics {
        Tactics::AttacksOnly => return None,
        Tactics::Careless if stage.whim(who).is_multiple_of(2) => return None,
        Tactics::Sharp => 0.5,
        _ => 1.0,
    };
    let is_a_needless_risk = |reflex: &Reflex| {
        cue == Cue::AllyHit
            && ally.is_some_and(|ally| stage.health(ally) >= stage.health(who))
            && reflex.known.read(stage.content).action.has(|step| matches!(step, Step::Intercept {}))
    };
    let (mut best, mut most) = (None, 0.0);
    for reflex in &Playbook::of(stage, who).reflexes {
        let gain = reflex.worth - reflex.price * thrift;
        if open & (1 << reflex.number) != 0 && !reflex.is_prepared && gain > most && !is_a_needless_risk(reflex) {
            (best, most) = (Some(reflex.number), gain);
        }
    }
    best
}

/// Toward a mark who is out of range, or else away from the foes for whoever shoots.
#[inline(never)]
fn sidestep(stage: &Stage<'_>, who: Who, tactics: Tactics, open: u8) -> Option<usize> {
    let playbook = Playbook::of(stage, who);
    let mut field = Field::blank(stage, who, playbook, tactics);
    field.look(stage);
    let (from, mark, gap) = (field.at?, stage[field.mark?].square?, field.gap(stage));
    if gap == 0 && !playbook.shoots() {
        return None;
    }
    let liking = |at: Square| if gap > 0 { -at.feet_to(mark) } else { clearance(stage, field.foes(stage), at) };
    let ways = (0..Square::WAYS.len()).filter(|way| open & (1 << way) != 0);
    let (liked, way) = ways.map(|way| (liking(from.step(Square::WAYS[way])), way)).max()?;
    (liked > liking(from)).then_some(way)
}
