//! Experience, levels, and spending what they bring.

use std::sync::Arc;

use fablehowl_campaign::{Build, Flow, Table, Who, Word, tale, view::Tone};

use crate::{
    Hoe, Play,
    character::{self, Choices},
    happening::Happening,
    pack::Settings,
};

/// H15: the experience at which a level begins.
pub(crate) fn threshold(settings: &Settings, level: i32) -> i32 {
    if level < 2 {
        return 0;
    }
    let doubled = 2_i32.saturating_pow((level - 2).unsigned_abs());
    let times = if settings.experience_is_further { doubled.saturating_mul(2) - 1 } else { doubled };
    settings.second_level_experience.saturating_mul(times)
}

pub(crate) fn level_at(settings: &Settings, experience: i32) -> i32 {
    (2..=settings.top_level).take_while(|level| threshold(settings, *level) <= experience).last().unwrap_or(1)
}

/// H15
pub(crate) fn advance<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, experience: i32, levels: i32) -> Flow<()> {
    let (settings, body) = (&play.content().settings, &play.stage[who].body);
    if body.choices().is_none() {
        return Err(play.refuse(tale![who, " is a stat block, and gains no experience."]));
    }
    let (had, was) = (body.experience, level_at(settings, body.experience));
    let earned = had.saturating_add(experience);
    let to = earned.max(threshold(settings, (level_at(settings, earned) + levels).min(settings.top_level)));
    play.emit_own(Happening::ExperienceSet { who: play.id(who), to });
    play.tell(|_| {
        tale![who, " gains", Word::Private(who, format!(" {}", to - had)), " experience."].remembered_by(who)
    });
    let level = level_at(settings, to);
    if level > was {
        play.tell(|stage| {
            let tale = tale![who, " reaches level ", level, "!"].tone(Tone::Help).remembered_by(who);
            if stage[who].veil.numbers { tale.for_the_gm() } else { tale }
        });
    }
    Ok(())
}

/// H11, H12, H13
pub(crate) fn level_up<T: Table<Hoe>>(play: &mut Play<'_, T>, who: Who, build: &Build) -> Flow<()> {
    let (content, level) = (play.content(), play.stage.profile(who).outfit.level);
    let Some(before) = play.stage[who].body.choices().cloned() else {
        return Err(play.refuse(tale![who, " is a stat block, and has no points to spend."]));
    };
    let (after, unreadable) = Choices::read(content, build);
    if !unreadable.is_empty() {
        return Err(play.refuse(tale![character::in_a_row(&unreadable)]));
    }
    if after == before {
        return Err(play.refuse(tale!["Nothing has been changed."]));
    }
    let problems = character::problems_of_growing(content, &before, &after, level);
    if !problems.is_empty() {
        play.forbid(tale![character::in_a_row(&problems)])?;
    }
    if play.stage.is_fighting(who) {
        play.forbid(tale![who, " can spend points once the fight is over."])?;
    }
    play.tell(|stage| {
        let tale = tale![who, " grows: ", after.gains_since(content, &before).join(", "), "."].remembered_by(who);
        if stage[who].veil.numbers { tale.for_the_gm() } else { tale }
    });
    play.emit_own(Happening::Rebuilt { who: play.id(who), choices: Arc::new(after) });
    Ok(())
}
