//! How a reaction is likely to go, as far as the player who is asked knows.

use fablehowl_campaign::{
    Who,
    odds::{Oddsmaker, Prospect, percent, plain_foe_words},
};

use super::{Forecast, decline, is_hostile, known};
use crate::{
    Lens, Move, Stage,
    pack::{Cue, Step},
    reactions::Occasion,
    response::Response,
    situation::Situation,
    steps,
};

/// `is_settled` says whether a response turns the hit or the failed save. It rests on the other side's numbers.
pub(crate) fn of_reaction(
    stage: &Stage<'_>,
    who: Who,
    it: &Move<'_>,
    occasion: &Occasion<'_>,
    so_far: &Response,
    is_settled: &impl Fn(&Response) -> bool,
) -> Option<String> {
    let (other, mut occasion) = (occasion.other, *occasion);
    let lens = Lens::for_a_question_to(stage, who);
    let is_known = other.into_iter().chain(occasion.ally).all(|each| lens.may_open_sheet(each));
    let has = |test: fn(&Step) -> bool| Step::any(&it.action.steps, &test);
    let (dodges, aids) =
        (has(|it| matches!(it, Step::Dodge { .. })), has(|it| matches!(it, Step::Guard { .. } | Step::Boost { .. })));
    if !(dodges || (aids && is_known)) {
        let target = other.filter(|other| is_hostile(it) && lens.sees(*other))?;
        let prospect = Forecast::new(known(&lens, who), who).against_each(it, 0, &[target]).pop()?;
        let words = Prospect::words(prospect.as_slice())?;
        let level = stage.profile(who).numbers.level;
        return Some(if lens.may_open_sheet(target) {
            words
        } else {
            format!("{words} (against {})", plain_foe_words(level))
        });
    }
    // A lens borrows the stage and its packs alike, and the reaction needs the packs for longer.
    let known = Stage::new(stage.content, known(&lens, who).into_world());
    if !is_known {
        // P9: all that they know of the roll is that it met the AC.
        let hit = Situation::facing(&known, occasion.ally.unwrap_or(who), other.unwrap_or(who), occasion.about);
        (occasion.attack_roll, occasion.dealt) = (hit.figure(Situation::add_ac), 0);
    }
    let responses = Oddsmaker::new(known).weigh(decline, |play| {
        let reply = occasion.reply(so_far);
        steps::run(play, &occasion.reacting(who, it, &reply), &it.action.steps, other.as_slice())?;
        Ok(reply.response.get())
    })?;
    let dodged = percent(responses.chance(|response| response.leaves > so_far.leaves));
    Some(match (dodges, is_known, occasion.cue) {
        (true, true, _) => format!("{dodged} to dodge"),
        (true, false, _) => format!("At best {dodged} to dodge"),
        (.., Cue::FailsSave | Cue::AllyFailsSave) => {
            format!("{} to save after all", percent(responses.chance(is_settled)))
        }
        _ => format!("{} to stop it", percent(responses.chance(is_settled))),
    })
}
