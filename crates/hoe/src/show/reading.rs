//! An entry's rules in plain words.

use fablehowl_rules::{
    Id,
    prose::{listed, sentence},
};

use super::counted;
use crate::{
    numbers::{Formula, Name, Quantity, Stat, Trait, Value},
    pack::{Action, Aim, Condition, Content, EffectKind, Modifier, Spell, Step, To, Traits, Trigger},
    situation::{Passing, Situation},
};

fn conditions(conditions: &[Condition]) -> String {
    conditions.iter().map(|condition| format!(" {condition}")).collect::<Vec<_>>().join(",")
}

fn bracketed(formula: &Formula) -> String {
    if formula.terms().len() > 1 { format!("({formula})") } else { formula.to_string() }
}

/// Reads rules in general or, as far as it knows them, with one creature's numbers worked in.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    content: &'a Content,
    user_numbers: Option<Situation<'a, 'a>>,
    /// The strength of the effect being read.
    power: Option<i32>,
    spell: Option<&'a Spell>,
    from_item: bool,
    targets: &'a str,
    user: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new(content: &'a Content) -> Self {
        Self { content, user_numbers: None, power: None, spell: None, from_item: false, targets: "", user: "" }
    }

    pub fn for_user(user: Situation<'a, 'a>, from_item: bool) -> Self {
        Self { user_numbers: Some(user), from_item, ..Self::new(user.stage.content) }
    }

    fn value_of(self, name: Name) -> Option<i32> {
        match name {
            Name::Quantity(Quantity::Power) => self.power,
            Name::Quantity(Quantity::MagicRoll | Quantity::Dealt) => None,
            _ => self.user_numbers.map(|user| user.named(name, Passing::default())),
        }
    }

    fn folded(self, formula: &Formula, extra: i32) -> Formula {
        let knows_any = self.user_numbers.is_some() || self.power.is_some();
        if knows_any { formula.folded(|name| self.value_of(name), extra) } else { formula.clone() }
    }

    fn amount(self, formula: &Formula) -> String {
        bracketed(&self.folded(formula, 0))
    }

    fn signed(self, formula: &Formula) -> String {
        let text = self.amount(formula);
        if text.starts_with('−') { text } else { format!("+{text}") }
    }

    /// An effect's name, or a word for several.
    fn effects_called(self, word: Id) -> String {
        self.content.effects.get(word).map_or_else(|| format!("{word} effects"), |effect| effect.name.clone())
    }

    fn modifier(self, Modifier { value, by, conditions: when }: &Modifier) -> String {
        let (by, label) = (self.signed(by), value.label());
        let is_a_number = by.trim_start_matches(['+', '−']).parse::<i32>().is_ok();
        let label = match by.trim_start_matches(['+', '−']) {
            "1" => label.replace("rounds of", "round of"),
            _ => label.to_owned(),
        };
        let joint = match value {
            _ if label.starts_with('%') => "",
            Value::Trait(Trait::CastingTime | Trait::Cooldown | Trait::Pierce) => " ",
            _ if is_a_number => " ",
            _ => " to ",
        };
        format!("{by}{joint}{label}{}.", conditions(when))
    }

    fn trigger(self, Trigger { on, conditions: when, once, steps }: &Trigger) -> String {
        let once = once.map_or(String::new(), |once| format!(", {}", once.label()));
        let targets = if on.has_another() { "the other creature" } else { "themselves" };
        let steps = Self { targets, user: "themselves", ..self }.steps(steps);
        sentence(&format!("{}{}{once}: {steps}", on.label(), conditions(when)))
    }

    /// Without what they grant, or what the effects they name do.
    fn standing_rules(self, Traits { modify, flags, immune, triggers, note, .. }: &Traits) -> Vec<String> {
        let immune = listed(immune.iter().map(|id| self.effects_called(*id)));
        (modify.iter().map(|each| self.modifier(each)))
            .chain(flags.iter().map(|flag| sentence(flag.label())))
            .chain((!immune.is_empty()).then(|| format!("Immune to {immune}.")))
            .chain(triggers.iter().map(|each| self.trigger(each)))
            .chain(note.as_ref().map(|note| format!("For the table to apply: {note}")))
            .collect()
    }

    pub fn traits(self, traits: &'a Traits) -> Vec<String> {
        let mut rules = self.standing_rules(traits);
        rules.extend(self.glosses(traits.triggers.iter().flat_map(|trigger| &trigger.steps)));
        rules.extend(traits.grants.iter().map(|id| self.grant(*id)));
        rules
    }

    /// An ability is read out, as far as it goes itself.
    fn grant(self, id: Id) -> String {
        let Some(ability) = self.content.abilities.get(id) else {
            return format!("Knows {}.", self.content.spells.name(id));
        };
        let from = if ability.level > 1 { format!(" (from level {})", ability.level) } else { String::new() };
        let action = ability.action.iter().flat_map(|action| self.action(action, None));
        let rules: Vec<String> =
            action.chain(self.traits(&Traits { grants: Vec::new(), ..ability.traits.clone() })).collect();
        format!("{}{from}: {}", ability.name, rules.join(" "))
    }

    pub fn effect(self, kind: &EffectKind, strength: Option<i32>) -> Vec<String> {
        let reader = Self { power: strength, ..Self::new(self.content) };
        let ends = kind.ends_on.iter().map(|moment| moment.label().to_lowercase()).collect::<Vec<_>>().join(", or ");
        let so_much =
            |what: &str| strength.map_or(format!("{what} equal to its strength"), |it| format!("{it} {what}"));
        (kind.each_turn.map(|what| format!("{} {} as each turn starts.", what.label(), so_much("health"))).into_iter())
            .chain(kind.absorbs.then(|| format!("Absorbs {}.", so_much("damage"))))
            .chain(reader.standing_rules(kind.traits()))
            .chain((!ends.is_empty()).then(|| format!("Ends early {ends}.")))
            .chain(kind.outlasts_fights.then(|| "Does not end with the fight.".to_owned()))
            .collect()
    }

    /// What each effect that these steps apply does.
    fn glosses(self, steps: impl IntoIterator<Item = &'a Step>) -> Vec<String> {
        let mut glosses = Vec::new();
        for step in steps {
            let mut found = self.glosses(step.inner().into_iter().flatten().collect::<Vec<_>>());
            if let Step::Apply { effect, strength, .. } = step
                && let Some(kind) = self.content.effects.get(*effect)
            {
                let strength = self.folded(strength, 0);
                let strength =
                    (!strength.has_dice() && strength.names().next().is_none()).then(|| strength.typical(|_| 0));
                let rules = self.effect(kind, strength).join(" ");
                found.extend((!rules.is_empty()).then(|| format!("{}: {rules}", kind.name)));
            }
            found.retain(|gloss| !glosses.contains(gloss));
            glosses.extend(found);
        }
        glosses
    }

    pub fn action(self, action: &'a Action, spell: Option<&'a Spell>) -> Vec<String> {
        let targets = match (action.targets, action.up_to) {
            (Aim::Foe, 2..) => format!("up to {} foes", action.up_to),
            (Aim::Ally, 2..) => format!("up to {} allies", action.up_to),
            (Aim::OtherAlly, 2..) => format!("up to {} other allies", action.up_to),
            (Aim::Fallen, 2..) => format!("up to {} fallen allies", action.up_to),
            (Aim::Ally, _) => "yourself or an ally".to_owned(),
            (Aim::User, _) => "yourself".to_owned(),
            (aim, _) => aim.label().to_owned(),
        };
        let mut reader = Reader { spell, targets: &targets, user: "yourself", ..self };
        let steps = action.steps.iter().map(|step| {
            let text = sentence(&reader.step(step));
            if step.to() == Some(To::Targets) && action.targets != Aim::User {
                reader.targets = "them";
            }
            text
        });
        // An offer says for itself when it cannot be used.
        let needs = action.conditions.iter().filter(|_| self.user_numbers.is_none());
        let needs = listed(needs.map(|condition| condition.as_requirement()));
        steps.chain((!needs.is_empty()).then(|| format!("Only {needs}."))).chain(self.glosses(&action.steps)).collect()
    }

    fn steps(self, steps: &[Step]) -> String {
        steps.iter().map(|step| self.step(step)).collect::<Vec<_>>().join(", then ")
    }

    /// What follows for the one creature in question.
    fn clause(self, lead: &str, steps: &[Step]) -> String {
        if steps.is_empty() {
            String::new()
        } else {
            format!("; {lead} {}", Reader { targets: "them", ..self }.steps(steps))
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
                let extras = listed(extras.map(|(formula, what)| format!("{} {what}", self.signed(formula))));
                let with = if extras.is_empty() { "" } else { " with " };
                format!("attack {whom}{with}{extras}{}", self.clause("on a hit,", then))
            }
            Step::Damage { amount: base, element, split, flat, direct, drain, .. } => {
                let size = match (self.spell.is_some() && !flat, self.user_numbers) {
                    (false, _) => self.amount(base),
                    (true, None) => format!("({base} + Intelligence + Magic roll)"),
                    (true, Some(user)) => {
                        let bonus = user
                            .total(Value::Stat(Stat::Intelligence))
                            .saturating_add(user.total(Value::Trait(Trait::SpellDamage)));
                        format!("({} + Magic roll)", self.folded(base, bonus))
                    }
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
            Step::Heal { amount: size, .. } => {
                let bonus = self
                    .user_numbers
                    .filter(|_| !self.from_item)
                    .map_or(0, |user| user.total(Value::Trait(Trait::Healing)));
                format!("heal {whom} by {}", self.folded(size, bonus))
            }
            Step::Apply { effect, strength, rounds, minutes, until, .. } => {
                let strength =
                    if strength.terms().is_empty() { String::new() } else { format!(" {}", self.amount(strength)) };
                let lasts = match (rounds, minutes.map(|it| i32::try_from(it).unwrap_or(i32::MAX)), until) {
                    (Some(rounds), ..) => format!("for {}", counted((*rounds).into(), "round")),
                    (_, Some(minutes), _) if minutes % 60 == 0 => format!("for {}", counted(minutes / 60, "hour")),
                    (_, Some(minutes), _) => format!("for {}", counted(minutes, "minute")),
                    (.., until) => until.map_or("", |until| until.label()).to_owned(),
                };
                format!("put {}{strength} on {whom} {lasts}", content.effects.name(*effect))
            }
            Step::Remove { what, .. } => format!("end {} on {whom}", self.effects_called(*what)),
            Step::Check { test, difficulty, failed, passed, .. } => {
                let results = self.clause("if they fail,", failed) + &self.clause("if they succeed,", passed);
                format!("have {whom} roll {} against {}{results}", test.value().label(), self.amount(difficulty))
            }
            Step::If { conditions: when, then, otherwise, .. } => {
                let then = Reader { targets: whom, ..self }.steps(then);
                let then = if then.is_empty() { "do nothing" } else { &then };
                format!("{then}{}{}", conditions(when), self.clause("otherwise", otherwise))
            }
            Step::Interrupt { .. } => format!("interrupt any spell being cast by {whom}"),
            Step::Hasten { rounds, .. } => format!("shorten other cooldowns by {rounds} for {whom}"),
            Step::Revive { amount: size } => format!("raise {whom} with {} health", self.amount(size)),
            Step::Summon { creature, count: 1 } => format!("call {} to the fight", content.creatures.name(*creature)),
            Step::Summon { creature, count } => {
                format!("call {count} × {} to the fight", content.creatures.name(*creature))
            }
            Step::Note { text } => format!("for the table to apply: {text}"),
        }
    }
}
