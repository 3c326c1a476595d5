//! Steps in plain words.

use fablehowl_rules::{
    Id,
    prose::{counted, sentence},
};

use crate::{
    bar::name_of,
    character::Part,
    numbers::{Category, DamageType, Formula},
    pack::{Condition, Content, Leaves, Step, To, Twist},
};

/// Each with a space before it.
pub(super) fn when(conditions: &[Condition]) -> String {
    conditions.iter().map(|condition| format!(" {condition}")).collect::<Vec<_>>().join(",")
}

/// An effect's name, or a word for several.
pub(super) fn effects_called(content: &Content, word: Id) -> String {
    content.effects.get(word).map_or_else(|| format!("{word} effects"), |effect| effect.name.clone())
}

fn damage(amount: &Formula, kind: Option<DamageType>) -> String {
    let (amount, kind) = (amount.to_string(), kind.map_or(String::new(), |kind| format!("{} ", kind.label())));
    if amount.ends_with(|last: char| last.is_ascii_digit()) {
        format!("{amount} {kind}damage")
    } else {
        format!("{kind}damage equal to {amount}")
    }
}

fn given(formula: &Formula, words: impl FnOnce(&Formula) -> String) -> Option<String> {
    (!formula.terms().is_empty()).then(|| words(formula))
}

fn attack_terms(bonus: &Formula, roll: Option<Twist>) -> impl Iterator<Item = String> {
    let bonus =
        given(bonus, |bonus| format!("{}{bonus} to hit", if bonus.to_string().starts_with('−') { "" } else { "+" }));
    bonus.into_iter().chain(roll.map(|twist| twist.label().to_lowercase()))
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'c> {
    pub content: &'c Content,
    /// What to call the targets.
    pub targets: &'c str,
}

impl Reader<'_> {
    pub fn sentence(self, steps: &[Step]) -> String {
        sentence(&self.steps(steps))
    }

    pub fn steps(self, steps: &[Step]) -> String {
        steps.iter().map(|step| self.with_outcomes(step)).collect::<Vec<_>>().join("; ")
    }

    fn with_outcomes(self, step: &Step) -> String {
        let openings = match step {
            Step::Strike { .. } | Step::Attack { .. } => ["on a hit", "on a miss"],
            Step::Save { .. } => ["on a failure", "on a success"],
            Step::If { .. } | Step::Chance { .. } => ["then", "otherwise"],
            Step::Weaken { .. } => ["at 0", ""],
            _ => ["on a success", "on a failure"],
        };
        let is_one = step.to() == To::Targets && !self.targets.starts_with("each");
        let inner = if is_one { self } else { Self { targets: "that creature", ..self } };
        let outcomes = openings.into_iter().zip(step.inner()).filter(|(_, steps)| !steps.is_empty());
        let outcomes: Vec<String> =
            outcomes.map(|(opening, steps)| format!("{opening}: {}", inner.steps(steps))).collect();
        if outcomes.is_empty() { self.step(step) } else { format!("{} ({})", self.step(step), outcomes.join("; ")) }
    }

    fn step(self, step: &Step) -> String {
        let (content, who) =
            (self.content, if step.to() == To::Targets { self.targets.to_owned() } else { step.to().to_string() });
        let with = |start: String, terms: Vec<String>| {
            if terms.is_empty() { start } else { format!("{start}, with {}", fablehowl_rules::prose::listed(terms)) }
        };
        match step {
            Step::Strike { bonus, roll, dice, rank, damage: more, kind, .. } => {
                let terms = attack_terms(bonus, *roll)
                    .chain(dice.map(|dice| format!("{dice} as its dice")))
                    .chain((*rank != 0).then(|| format!("{rank:+} die rank")))
                    .chain(given(more, |more| format!("{more} more damage")))
                    .chain(kind.map(|kind| format!("all its damage {}", kind.label())));
                with(format!("a weapon attack on {who}"), terms.collect())
            }
            Step::Attack { bonus, roll, damage: amount, kind, .. } => {
                let harm = given(amount, |amount| format!(" for {}", damage(amount, *kind))).unwrap_or_default();
                with(format!("an attack on {who}{harm}"), attack_terms(bonus, *roll).collect())
            }
            Step::Save { stat, dc, damage: amount, kind, leaves, .. } => {
                let harm = given(amount, |amount| {
                    format!(" against {}, and a success leaves {}", damage(amount, *kind), leaves.label())
                });
                let dc = dc.as_ref().map_or(String::new(), |dc| format!(" at DC {dc}"));
                format!("{who} makes a {} save{dc}{}", stat.label(), harm.unwrap_or_default())
            }
            Step::Damage { amount, kind, drain, .. } => {
                let drained =
                    if drain.points() > 0 { format!(", and the user regains {drain} of it") } else { String::new() };
                format!("{who} takes {}{drained}", damage(amount, *kind))
            }
            Step::Heal { amount, .. } => format!("{who} regains {amount} hit points"),
            Step::Steady { .. } => format!("{who} stops dying"),
            Step::Revive { amount } => format!("{who} returns to life with {amount} hit points"),
            Step::Apply { effect, strength, rounds, minutes, until, .. } => {
                let rounds = rounds.as_ref().map(|it| {
                    if it.to_string() == "1" { "for 1 round".to_owned() } else { format!("for {it} rounds") }
                });
                let minutes = minutes.map(|it| format!("for {}", counted(it.try_into().unwrap_or(i32::MAX), "minute")));
                let lasts = rounds.or(minutes).or(until.map(|it| it.label().to_owned())).unwrap_or_default();
                let strength = given(strength, |strength| match strength.to_string() {
                    it if it == "strength" => " at the same strength".to_owned(),
                    it => format!(" at strength {it}"),
                });
                let strength = strength.unwrap_or_default();
                format!("{who} gets {}{strength} {lasts}", content.effects.name(*effect))
            }
            Step::Remove { what, .. } => format!("{who} is rid of {}", effects_called(content, *what)),
            Step::Weaken { effect, by, .. } => format!("{} loses {by} strength", content.effects.name(*effect)),
            Step::Check { stat, dc: Some(dc), .. } => format!("the user makes a check of {} at DC {dc}", stat.label()),
            Step::Check { stat, .. } => format!("the user rolls {} for the GM to judge", stat.label()),
            Step::Contest { stat, against, proficient, .. } => {
                let bonus = if *proficient { " and Level Bonus" } else { "" };
                format!("the user pits {}{bonus} against the {} of {who}", stat.label(), against.label())
            }
            Step::Escape { from, stat, against, .. } => {
                let against = against.map_or("save DC", |stat| stat.label());
                format!(
                    "the user pits {} against the {against} of its source, to end {}",
                    stat.label(),
                    effects_called(content, *from)
                )
            }
            Step::If { to: To::Targets, conditions, .. } => when(conditions).trim().to_owned(),
            Step::If { conditions, .. } => format!("for {who},{}", when(conditions)),
            Step::Chance { sides, at_least, .. } => format!("if a d{sides} shows at least {at_least}"),
            Step::Push { feet, .. } => match feet.to_string().strip_prefix('−') {
                Some(feet) => format!("{who} is pulled {feet} ft"),
                None => format!("{who} is pushed {feet} ft"),
            },
            Step::Shift { feet, .. } => format!("{who} may move {feet} ft, provoking nothing"),
            Step::Stride { feet } => format!("the user gains {feet} ft of movement"),
            Step::Teleport { swap: true } => format!("the user changes places with {who}"),
            Step::Teleport { swap: false } => "the user teleports there".to_owned(),
            Step::Restore { what, amount, .. } => {
                let plural = if amount.to_string().trim_start_matches('−') == "1" { "" } else { "s" };
                let what = match Part::Pools.find(content, *what) {
                    Some(pool) => format!("point{plural} of {pool}"),
                    None if *what == content.terms.any => format!("point{plural}"),
                    None => format!("use{plural} of {}", name_of(content, *what)),
                };
                match amount.to_string().strip_prefix('−') {
                    Some(amount) => format!("{who} loses {amount} {what}"),
                    None => format!("{who} regains {amount} {what}"),
                }
            }
            Step::Refresh { category: Category::Reaction, .. } => format!("{who} has their reaction again"),
            Step::Refresh { category, .. } => format!("{who} has their {} action again", category.label()),
            Step::Exclude { category: Category::Reaction, .. } => {
                format!("{who} has no reaction until their next turn ends")
            }
            Step::Exclude { category, .. } => format!("{who} loses the {} action of their next turn", category.label()),
            Step::Summon { creature, count } => {
                format!("summons {count} × {} until the fight ends", content.creatures.name(*creature))
            }
            Step::Reveal { .. } => format!("the party learns the numbers of {who}"),
            Step::Note { text } => format!("for the table to apply: {}", text.trim_end_matches('.')),
            Step::Guard { by } => format!("{by} is added to AC against the attack"),
            Step::Dodge { leaves, .. } => {
                format!("a Dexterity roll that beats the attack roll leaves {}", leaves.label())
            }
            Step::Soften { by, leaves } => {
                let left = (*leaves != Leaves::All).then(|| format!("{} is left", leaves.label()));
                fablehowl_rules::prose::listed(
                    given(by, |by| format!("the damage is {by} less")).into_iter().chain(left),
                )
            }
            Step::Intercept {} => "the user is hit instead".to_owned(),
            Step::Boost { by } => format!("{by} is added to the save"),
            Step::Cancel {} => "it does not happen".to_owned(),
            Step::Follow {} => "the user follows them".to_owned(),
        }
    }
}
