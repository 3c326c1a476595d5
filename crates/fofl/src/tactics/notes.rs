//! The rules of a creature's that no tactic can use, because they are notes for the table.

use fablehowl_campaign::{Unmodelled, Who};

use crate::{Move, Stage, pack::Step};

pub(crate) fn unmodelled(stage: &Stage<'_>, who: Who) -> Vec<Unmodelled> {
    let (content, profile, mut found) = (stage.content, stage.profile(who), Vec::new());
    for held in profile.outfit.counting(content).chain(profile.effects.iter().copied()) {
        let page = held.source.page(content);
        found.extend(page.traits.note.iter().map(|note| Unmodelled { name: page.name.to_owned(), note: note.clone() }));
        page.traits.triggers.iter().for_each(|trigger| gather(page.name, &trigger.steps, &mut found));
    }
    for it in Move::all(stage, who).filter(|it| it.action.minutes.is_none()) {
        [&it.action.steps, &it.action.prepared].into_iter().for_each(|steps| gather(it.name(), steps, &mut found));
    }
    found
}

fn gather(name: &str, steps: &[Step], found: &mut Vec<Unmodelled>) {
    for step in steps {
        match step {
            Step::Note { text } => found.push(Unmodelled { name: name.to_owned(), note: text.clone() }),
            _ => step.inner().into_iter().for_each(|inner| gather(name, inner, found)),
        }
    }
}
