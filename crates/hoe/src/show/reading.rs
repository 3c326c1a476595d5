//! An entry's rules in plain words.

use fablehowl_rules::Id;

use super::{capitalised, counted};
use crate::{
    numbers::{Formula, Trait, Value},
    pack::{Action, Aim, Condition, Content, EffectKind, Modifier, Spell, Step, To, Traits, Trigger},
};

fn sentence(text: &str) -> String {
    format!("{}.", capitalised(text.trim_end_matches('.')))
}

/// "a", "a and b", "a, b and c".
pub(super) fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

fn conditions(conditions: &[Condition]) -> String {
    conditions.iter().map(|condition| format!(" {condition}")).collect::<Vec<_>>().join(",")
}

/// In brackets where it has several terms.
fn amount(formula: &Formula) -> String {
    if formula.terms().len() > 1 { format!("({formula})") } else { formula.to_string() }
}

fn signed(formula: &Formula) -> String {
    let text = amount(formula);
    if text.starts_with('−') { text } else { format!("+{text}") }
}

/// An effect's name, or a word for several.
fn effects_called(content: &Content, word: Id) -> String {
    content.effects.get(word).map_or_else(|| format!("{word} effects"), |effect| effect.name.clone())
}

fn modifier(Modifier { value, by, conditions: when }: &Modifier) -> String {
    let (by, label) = (signed(by), value.label());
    let joint = match value {
        _ if label.starts_with('%') => "",
        Value::Trait(Trait::CastingTime | Trait::Cooldown | Trait::Pierce) => " ",
        _ if by[by.chars().next().map_or(0, char::len_utf8)..].parse::<i32>().is_ok() => " ",
        _ => " to ",
    };
    format!("{by}{joint}{label}{}.", conditions(when))
}

fn trigger(content: &Content, Trigger { on, conditions: when, once, steps }: &Trigger) -> String {
    let once = once.map_or(String::new(), |once| format!(", {}", once.label()));
    let reader = Reader { content, spell: None, targets: "the other creature", user: "themselves" };
    let alone = Reader { targets: "themselves", ..reader };
    let reader = if on.has_another() { reader } else { alone };
    sentence(&format!("{}{}{once}: {}", on.label(), conditions(when), reader.steps(steps)))
}

pub(super) fn traits(
    content: &Content,
    Traits { modify, flags, immune, triggers, grants, note }: Traits<'_>,
) -> Vec<String> {
    let granted = grants.iter().map(|id| match content.abilities.get(*id) {
        Some(ability) if ability.level > 1 => format!("{} (from level {})", ability.name, ability.level),
        Some(ability) => ability.name.clone(),
        None => content.spells.name(*id).to_owned(),
    });
    (modify.iter().map(modifier))
        .chain(flags.iter().map(|flag| sentence(flag.label())))
        .chain(
            (!immune.is_empty())
                .then(|| format!("Immune to {}.", listed(immune.iter().map(|id| effects_called(content, *id))))),
        )
        .chain(triggers.iter().map(|each| trigger(content, each)))
        .chain((!grants.is_empty()).then(|| format!("Comes with {}.", listed(granted))))
        .chain(note.map(|note| format!("For the table to apply: {note}")))
        .collect()
}

pub(super) fn effect(content: &Content, kind: &EffectKind) -> Vec<String> {
    let ends = kind.ends_on.iter().map(|moment| moment.label().to_lowercase()).collect::<Vec<_>>().join(", or ");
    (kind
        .each_turn
        .map(|what| format!("{} health equal to its strength as each turn starts.", what.label()))
        .into_iter())
    .chain(kind.absorbs.then(|| "Absorbs damage equal to its strength.".to_owned()))
    .chain(traits(content, kind.traits()))
    .chain((!ends.is_empty()).then(|| format!("Ends early {ends}.")))
    .chain(kind.outlasts_fights.then(|| "Does not end with the fight.".to_owned()))
    .collect()
}

/// With `whole`, it also says what the action needs.
pub(super) fn action(content: &Content, action: &Action, spell: Option<&Spell>, whole: bool) -> Vec<String> {
    let targets = match (action.targets, action.up_to) {
        (Aim::Foe, 2..) => format!("up to {} foes", action.up_to),
        (Aim::Ally, 2..) => format!("up to {} allies", action.up_to),
        (Aim::OtherAlly, 2..) => format!("up to {} other allies", action.up_to),
        (Aim::Fallen, 2..) => format!("up to {} fallen allies", action.up_to),
        (Aim::Ally, _) => "an ally".to_owned(),
        (Aim::User, _) => "yourself".to_owned(),
        (aim, _) => aim.label().to_owned(),
    };
    let needs = action.conditions.iter().map(|condition| condition.as_requirement());
    let mut reader = Reader { content, spell, targets: &targets, user: "yourself" };
    let steps = action.steps.iter().map(|step| {
        let text = sentence(&reader.step(step));
        if step.to() == Some(To::Targets) && action.targets != Aim::User {
            reader.targets = "them";
        }
        text
    });
    steps.chain((whole && !action.conditions.is_empty()).then(|| format!("Only {}.", listed(needs)))).collect()
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    content: &'a Content,
    spell: Option<&'a Spell>,
    targets: &'a str,
    user: &'a str,
}

impl Reader<'_> {
    fn steps(self, steps: &[Step]) -> String {
        steps.iter().map(|step| self.step(step)).collect::<Vec<_>>().join(", then ")
    }

    /// What follows for the one creature in question.
    fn clause(self, lead: &str, steps: &[Step]) -> String {
        if steps.is_empty() {
            String::new()
        } else {
            format!("; {lead} {}", Self { targets: "them", ..self }.steps(steps))
        }
    }

    fn step(self, step: &Step) -> String {
        let whom = match step.to() {
            Some(To::Targets) | None => self.targets,
            Some(To::User) => self.user,
            Some(to) => to.label(),
        };
        let content = self.content;
        match step {
            Step::Attack { bonus, damage, then, .. } => {
                let extras =
                    [(bonus, "to hit"), (damage, "damage")].into_iter().filter(|(it, _)| !it.terms().is_empty());
                let extras = listed(extras.map(|(formula, what)| format!("{} {what}", signed(formula))));
                let with = if extras.is_empty() { "" } else { " with " };
                format!("attack {whom}{with}{extras}{}", self.clause("on a hit,", then))
            }
            Step::Damage { amount: base, element, split, flat, direct, drain, .. } => {
                let size = if self.spell.is_some() && !flat {
                    format!("({base} + Intelligence + Magic roll)")
                } else {
                    amount(base)
                };
                let element = element
                    .or(self.spell.map(|spell| spell.element))
                    .map_or(String::new(), |it| format!(" {}", it.label()));
                let (to, direct) = (
                    if *split { ", shared among" } else { " to" },
                    if *direct { ", past rating and Constitution" } else { "" },
                );
                let drain = if drain.points() > 0 { format!(", and regain {drain} of it") } else { String::new() };
                format!("deal {size}{element} damage{to} {whom}{direct}{drain}")
            }
            Step::Heal { amount: size, .. } => format!("heal {whom} by {}", amount(size)),
            Step::Apply { effect, strength, rounds, minutes, until, .. } => {
                let strength =
                    if strength.terms().is_empty() { String::new() } else { format!(" {}", amount(strength)) };
                let lasts = match (rounds, minutes.map(|it| i32::try_from(it).unwrap_or(i32::MAX)), until) {
                    (Some(rounds), ..) => format!("for {}", counted((*rounds).into(), "round")),
                    (_, Some(minutes), _) if minutes % 60 == 0 => format!("for {}", counted(minutes / 60, "hour")),
                    (_, Some(minutes), _) => format!("for {}", counted(minutes, "minute")),
                    (.., until) => until.map_or("", |until| until.label()).to_owned(),
                };
                format!("put {}{strength} on {whom} {lasts}", content.effects.name(*effect))
            }
            Step::Remove { what, .. } => format!("end {} on {whom}", effects_called(content, *what)),
            Step::Check { test, difficulty, failed, passed, .. } => {
                let results = self.clause("if they fail,", failed) + &self.clause("if they succeed,", passed);
                format!("have {whom} roll {} against {}{results}", test.value().label(), amount(difficulty))
            }
            Step::If { conditions: when, then, otherwise, .. } => {
                let then = Self { targets: whom, ..self }.steps(then);
                let then = if then.is_empty() { "do nothing" } else { &then };
                format!("{then}{}{}", conditions(when), self.clause("otherwise", otherwise))
            }
            Step::Interrupt { .. } => format!("interrupt any spell being cast by {whom}"),
            Step::Hasten { rounds, .. } => format!("shorten other cooldowns by {rounds} for {whom}"),
            Step::Revive { amount: size } => format!("raise {whom} with {} health", amount(size)),
            Step::Summon { creature, count: 1 } => format!("call {} to the fight", content.creatures.name(*creature)),
            Step::Summon { creature, count } => {
                format!("call {count} × {} to the fight", content.creatures.name(*creature))
            }
            Step::Note { text } => format!("for the table to apply: {text}"),
        }
    }
}
