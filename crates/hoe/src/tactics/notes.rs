//! The rules of a creature's that no tactic can use, because they are notes for the table.

use fablehowl_campaign::{Unmodelled, Who};

use crate::{Stage, moves::Move, pack::Step};

pub(crate) fn unmodelled(stage: &Stage<'_>, who: Who) -> Vec<Unmodelled> {
    let (content, mut found) = (stage.content, Vec::new());
    for (source, _) in stage.profile(who).sources(content, &stage[who].effects) {
        let (name, traits) = (content.name(source.id(content)), source.traits(content));
        found.extend(traits.note.as_deref().map(|note| Unmodelled { name: name.to_owned(), note: note.to_owned() }));
        traits.triggers.iter().for_each(|trigger| gather(name, &trigger.steps, &mut found));
    }
    for each in Move::all(stage, who) {
        each.action().into_iter().for_each(|action| gather(each.name(), &action.steps, &mut found));
    }
    found
}

fn gather(name: &str, steps: &[Step], found: &mut Vec<Unmodelled>) {
    for step in steps {
        if let Step::Note { text } = step {
            found.push(Unmodelled { name: name.to_owned(), note: text.clone() });
        }
        step.inner().into_iter().for_each(|inner| gather(name, inner, found));
    }
}
