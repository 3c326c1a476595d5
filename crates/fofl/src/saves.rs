//! Saves, checks and contests that an action calls for (F6, F8).

use fablehowl_campaign::{Degree, Flow, Life, Table, Trial, Verdict, Who, tale, view::Tone};
use fablehowl_rules::{Id, Sum};

use crate::{
    Fofl, Play,
    about::{About, Stake},
    damage,
    doing::Doing,
    numbers::{Formula, Stat},
    pack::{Cue, Flag, Leaves, Moment, RollKind, Step},
    reactions::{self, Occasion},
    response::Response,
    rolls::Test,
    situation::is_called,
    steps, triggers,
};

#[inline(always)]
fn difficulty<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    written: Option<&Formula>,
    target: Who,
) -> Flow<Sum<T::Why>> {
    let Some(formula) = written else {
        let mut sum = Sum::of(play.id(doing.author.unwrap_or(target)));
        doing.add_dc(&play.stage, target, &mut sum);
        return Ok(sum);
    };
    doing.reckon(play, formula, "DC")
}

/// Returns whether they succeed. What is at stake is in the doing's `about`.
pub(crate) fn save<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    who: Who,
    stat: Stat,
    dc: Option<&Formula>,
) -> Flow<bool> {
    let (test, author) = (Test::new(stat, RollKind::Save), doing.author);
    let dc = difficulty(play, doing, dc, who)?;
    let total_matters = T::WEIGHS && reactions::anyone_may(&play.stage);
    let gist = |total: i32| (total < dc.total()).then(|| total_matters.then_some(total));
    let roll = test.roll_for_gist(play, who, author, &doing.about, gist)?;
    let saved = roll.total() >= dc.total();
    play.tell(|stage| {
        let tale =
            tale![who, if saved { " makes a " } else { " fails a " }, test.name(), doing.cause_words(stage), "."];
        tale.roll(test.name(), &roll, who).roll("DC", &dc, author.unwrap_or(who))
    });
    if saved {
        return Ok(true);
    }
    let other = author.filter(|author| *author != who);
    let occasion = |cue| Occasion { other, ..Occasion::new(cue, &doing.about, doing.depth) };
    let turns_it = |so_far: &Response| roll.total().saturating_add(so_far.boost) >= dc.total();
    let mut response = Response::NONE;
    reactions::ask_side(play, who, [Cue::FailsSave, Cue::AllyFailsSave], occasion, &mut response, turns_it)?;
    let turned = turns_it(&response);
    if turned {
        play.tell(|_| tale![who, " makes the save after all."].tone(Tone::Help));
    }
    Ok(turned)
}

#[inline(never)]
pub(crate) fn save_step<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    step: &Step,
    targets: &[Who],
) -> Flow<()> {
    let Step::Save { stat, dc, damage, kind, leaves, failed, passed, .. } = step else { return Ok(()) };
    let mut threat = *doing;
    threat.about.set_damage(*kind);
    threat.about.at_stake = Stake::Save(step);
    // It is rolled even for an empty area, which may hold someone hidden.
    let rolled = kind.map(|_| damage::roll(play, &threat, damage)).transpose()?;
    for &target in targets {
        if play.stage[target].life == Life::Dead {
            continue;
        }
        let saved = save(play, &threat, target, *stat, dc.as_ref())?;
        play.table.judged(Verdict { trial: Trial::Save, by: doing.user, target, degree: Degree::plain(saved) });
        let evades =
            *stat == Stat::Dexterity && *leaves == Leaves::Half && play.stage.profile(target).has(Flag::Evasive);
        let leaves = if !saved {
            Leaves::All
        } else if evades {
            Leaves::Nothing
        } else {
            *leaves
        };
        if let Some(rolled) = rolled.as_ref().filter(|_| leaves != Leaves::Nothing) {
            let mut sum = damage::with_bonus(&play.stage, &threat, target, rolled);
            if leaves == Leaves::Half {
                sum.become_(sum.total() / 2, || "Halved by the save");
            }
            damage::deal(play, &threat, target, sum)?;
        }
        steps::run(play, doing, if saved { passed } else { failed }, &[target])?;
    }
    Ok(())
}

/// Returns whether it succeeds, which it does when it has no DC.
pub(crate) fn check<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    stat: Stat,
    dc: Option<&Formula>,
    target: Option<Who>,
) -> Flow<bool> {
    let user = doing.user;
    let roll = Test::new(stat, RollKind::Check).roll(play, user, target, &doing.about)?;
    let dc = dc.map(|dc| doing.reckon(play, dc, "DC")).transpose()?;
    let passed = dc.as_ref().is_none_or(|dc| roll.total() >= dc.total());
    play.tell(|_| match &dc {
        None => tale![user, " rolls ", stat.label(), " for the GM to judge."].roll(stat.label(), &roll, user),
        Some(dc) => tale![user, if passed { " passes a check of " } else { " fails a check of " }, stat.label(), "."]
            .roll(stat.label(), &roll, user)
            .roll("DC", dc, user),
    });
    Ok(passed)
}

/// F6: returns whether the user, who acts, wins.
pub(crate) fn contest<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    own: Test,
    other: Who,
    against: Stat,
) -> Flow<bool> {
    let user = doing.user;
    let roll = own.roll(play, user, Some(other), &doing.about)?;
    let beats = |answer: i32| roll.total() >= answer;
    let answer = Test::new(against, RollKind::Check).roll_for_gist(play, other, Some(user), &About::NOTHING, beats)?;
    let wins = beats(answer.total());
    play.table.judged(Verdict { trial: Trial::Save, by: user, target: other, degree: Degree::plain(!wins) });
    play.tell(|_| {
        tale![
            user,
            " pits ",
            own.name(),
            " against ",
            other,
            "'s ",
            against.label(),
            if wins { ", and wins." } else { ", and loses." }
        ]
        .roll(own.name(), &roll, user)
        .roll(against.label(), &answer, other)
    });
    Ok(wins)
}

/// F36: returns whether the user is rid of it.
pub(crate) fn escape<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    from: Id,
    stat: Stat,
    against: Option<Stat>,
) -> Flow<bool> {
    let (content, user, test) = (play.content(), doing.user, Test::new(stat, RollKind::Check));
    let Some(index) = play.stage[user].effects.iter().position(|it| is_called(content, it.kind, from)) else {
        return Ok(false);
    };
    let (kind, source) = (play.stage[user].effects[index].kind, play.stage[user].effects[index].source);
    let holder = source.and_then(|id| play.world().find(id));
    let grip = Doing { author: holder, ..*doing };
    let is_free = match holder.zip(against) {
        Some((holder, against)) => contest(play, doing, test, holder, against)?,
        None => {
            let (roll, dc) = (test.roll(play, user, holder, &doing.about)?, difficulty(play, &grip, None, user)?);
            let is_free = roll.total() >= dc.total();
            play.tell(|_| {
                let tale = tale![user, if is_free { " gets free." } else { " fails to get free." }];
                tale.roll(test.name(), &roll, user).roll("DC", &dc, holder.unwrap_or(user))
            });
            is_free
        }
    };
    if is_free {
        play.end_effects(user, |effect| (effect.kind, effect.source) == (kind, source));
    }
    Ok(is_free)
}

/// F21: the attacker acts, and so wins a tie.
pub(crate) fn dodge<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    leaves: Leaves,
    attacker: Option<Who>,
) -> Flow<bool> {
    let user = doing.user;
    let roll = Test::DODGE.roll_for_gist(play, user, attacker, &doing.about, |total| total)?;
    let dodged = roll.total() > doing.reply.map_or(0, |reply| reply.attack_roll);
    play.tell(|_| {
        let tale = if dodged {
            tale![user, " dodges, leaving ", leaves.label(), "."]
        } else {
            tale![user, " fails to dodge."]
        };
        tale.tone(if dodged { Tone::Help } else { Tone::Plain }).roll("Dodge", &roll, user)
    });
    if dodged {
        doing.respond(|response| response.soften(doing.id(&play.stage), 0, leaves));
        triggers::fire(play, Moment::Dodged.bit(), user, attacker, doing)?;
    }
    Ok(dodged)
}
