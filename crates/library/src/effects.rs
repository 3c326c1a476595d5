//! What other packs would do to each character, found by comparing their sheets.

use fablehowl_campaign::{
    Campaign, Lens, Shows, Viewer,
    view::{EntryCard, Number, Sheet},
};
use fablehowl_rules::pack::Standing;
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Debug, Serialize, ToSchema)]
pub struct Consequence {
    pub name: String,
    /// "Dodge: +6 → +8", "Gains Cleave".
    pub changes: Vec<String>,
    /// The notices that their sheet would gain.
    pub notices: Vec<String>,
}

pub(crate) fn between<G: Shows>(old: &Campaign<G>, new: &Campaign<G>) -> Vec<Consequence> {
    let stages = [old.stage(), new.stage()];
    let consequences = old.world.everyone().map(|who| {
        let [was, is] = stages.each_ref().map(|stage| Lens { stage, viewer: Viewer::Gm }.plain_sheet(who));
        let notices = is.facts.notices.iter().filter(|notice| !was.facts.notices.contains(notice));
        Consequence { name: is.card.name.clone(), changes: differences(&was, &is), notices: notices.cloned().collect() }
    });
    consequences.filter(|it| !(it.changes.is_empty() && it.notices.is_empty())).collect()
}

pub(crate) fn differences(was: &Sheet, is: &Sheet) -> Vec<String> {
    let (before, after) = (figures(was), figures(is));
    let mut lines = Vec::new();
    let (had, has) = (entries(was), entries(is));
    let find = |among: &[&EntryCard], card: &EntryCard| {
        let found = among.iter().find(|other| (other.kind, other.id) == (card.kind, card.id));
        found.map(|other| EntryCard { standing: Standing::Offered, ..EntryCard::clone(other) })
    };
    lines.extend(has.iter().filter_map(|card| match find(&had, card) {
        None => Some(format!("Gains {}", card.name)),
        earlier => (earlier != find(&has, card)).then(|| format!("{} changes", card.name)),
    }));
    lines.extend(had.iter().filter(|card| find(&has, card).is_none()).map(|card| format!("Loses {}", card.name)));
    let effects = was.card.effects.iter().zip(&is.card.effects).filter(|(before, after)| before != after);
    lines.extend(effects.map(|(effect, _)| format!("{} changes", effect.name)));
    lines.extend(movements(&before, &after));
    lines.dedup();
    lines
}

fn entries(Sheet { facts, .. }: &Sheet) -> Vec<&EntryCard> {
    facts.lists.iter().flat_map(|list| &list.entries).chain(facts.gear.iter().map(|line| &line.entry)).collect()
}

struct Figure {
    label: String,
    value: String,
    /// Such as the dice that it is added to.
    detail: String,
}

/// A label that an earlier group has used comes with its own group's title.
fn figures(Sheet { card, facts, .. }: &Sheet) -> Vec<Figure> {
    let plain = |label: &str, value: String| Figure { label: label.to_owned(), value, detail: String::new() };
    let mut figures = vec![plain("Calling", card.facts.summary.clone())];
    figures.extend(card.facts.unspent.clone().map(|unspent| plain("Left to spend", unspent)));
    let next = facts.progress.as_ref().and_then(|progress| progress.next);
    figures.extend(next.map(|next| plain("Next level at", next.to_string())));
    figures.extend(card.facts.pools.iter().map(|pool| plain(&pool.name, pool.most.to_string())));
    for group in &facts.groups {
        for Number { label, detail, value, signed, .. } in &group.numbers {
            let is_taken = figures.iter().any(|other| other.label == *label);
            figures.push(Figure {
                label: if is_taken { format!("{label} ({})", group.title) } else { label.clone() },
                value: if *signed { format!("{:+}", value.total) } else { value.total.to_string() },
                detail: detail.clone(),
            });
        }
    }
    figures
}

/// How the figure with this label moves, if it does. Of its detail, only the parts that differ are told.
fn movement(label: &str, before: &[Figure], after: &[Figure]) -> Option<String> {
    let told = |this: Option<&Figure>, other: Option<&Figure>| {
        let Some(this) = this else { return "none".to_owned() };
        let differs = |part: &&str| other.is_some_and(|other| other.detail.split(", ").all(|each| each != *part));
        let detail = this.detail.split(", ").filter(differs).collect::<Vec<_>>().join(", ");
        match other {
            _ if detail.is_empty() => this.value.clone(),
            Some(other) if other.value == this.value => detail,
            _ => format!("{} ({detail})", this.value),
        }
    };
    let [was, is] = [before, after].map(|figures| figures.iter().find(|it| it.label == label));
    let (from, to) = (told(was, is), told(is, was));
    (from != to).then(|| format!("{from} → {to}"))
}

/// A line for each way in which figures move, naming all that move so.
fn movements(before: &[Figure], after: &[Figure]) -> Vec<String> {
    let mut moves: Vec<(String, Vec<&str>)> = Vec::new();
    for Figure { label, .. } in after.iter().chain(before) {
        let Some(movement) = movement(label, before, after) else { continue };
        match moves.iter_mut().find(|(other, _)| *other == movement) {
            Some((_, labels)) if labels.contains(&label.as_str()) => {}
            Some((_, labels)) => labels.push(label),
            None => moves.push((movement, vec![label])),
        }
    }
    moves.into_iter().map(|(movement, labels)| format!("{}: {movement}", labels.join(", "))).collect()
}
