//! An entry's standing rules and actions in plain words.

use fablehowl_campaign::Shape;
use fablehowl_rules::{
    Id,
    prose::{capitalised, listed, sentence},
};

use super::step_reading::{Reader, effects_called, when};
use crate::{
    bar::name_of,
    character::Part,
    cost::points_in_words,
    numbers::{Category, DamageType},
    pack::{Action, Aim, Area, Content, EffectKind, Modifier, Moment, RollRule, Traits, Trigger, Twist},
};

pub(super) fn area(Area { shape, feet }: Area) -> String {
    match shape {
        Shape::Burst => format!("{feet}-ft burst"),
        Shape::Around => format!("{feet} ft around"),
        Shape::Cone => format!("{feet}-ft cone"),
        Shape::Line => format!("{feet}-ft line"),
    }
}

/// `immediate` is bits by category.
pub(super) fn exclusions(immediate: u8, delayed: &[Category]) -> impl Iterator<Item = String> + use<> {
    let now = listed(Category::ALL.iter().filter(|it| immediate & it.bit() != 0).map(|it| it.label()));
    let later = listed(delayed.iter().map(|it| it.label()));
    let words = [(now, ""), (later, " next turn")].into_iter().filter(|(list, _)| !list.is_empty());
    words.map(|(list, when)| format!("Excludes {list}{when}"))
}

/// As it is written, whoever pays.
pub(super) fn cost(content: &Content, action: &Action, system: Option<Id>) -> String {
    let system =
        system.and_then(|id| content.systems.get(id)).or_else(|| Some(content.pool(*action.any_of.first()?)?.2));
    listed(action.cost.iter().map(|(pool, points)| match system.filter(|_| *pool == content.terms.any) {
        None => points_in_words(content, *pool, *points),
        Some(system) if action.any_of.is_empty() => format!("{points} {} of any kind", system.unit),
        Some(system) => {
            let pools: Vec<&str> = action.any_of.iter().map(|pool| Part::Pools.name_of(content, *pool)).collect();
            format!("{points} {} {}", pools.join(" or "), system.unit)
        }
    }))
}

pub(super) fn action_facts(content: &Content, action: &Action, system: Option<Id>) -> Vec<String> {
    let category = match action.on_self {
        Some(own) => format!("{}, or {} on oneself", action.category.label(), own.label()),
        None => action.category.label().to_owned(),
    };
    let uses = action.uses.as_ref().map(|uses| match uses.to_string().as_str() {
        "1" => format!("Once {}", action.per.label()),
        uses => format!("{} times {}", capitalised(uses), action.per.label()),
    });
    ([category, cost(content, action, system)].into_iter().filter(|fact| !fact.is_empty()))
        .chain(uses)
        .chain(action.range.map(|range| format!("{range} ft")))
        .chain(action.area.map(area))
        .chain(action.minutes.map(|minutes| format!("{minutes} minutes")))
        .chain(exclusions(Category::bits(&action.excludes), &action.delays))
        .collect()
}

pub(super) fn action(content: &Content, action: &Action, system: Option<Id>) -> Vec<String> {
    let targets = match action.targets {
        _ if action.on.is_some() => "the other creature",
        Aim::User => "the user",
        _ if action.area.is_some() => "each one caught",
        _ => "the target",
    };
    let reader = Reader { content, targets };
    let aim = match (action.on, action.area, &action.up_to) {
        (Some(cue), ..) => Some(format!("A reaction when {}", cue.label())),
        (_, Some(_), _) => Some(format!("Catches {}", action.targets.in_an_area())),
        _ if action.targets == Aim::User => None,
        (.., Some(up_to)) => Some(format!("Up to {up_to} targets, each {}", action.targets.label())),
        _ => Some(format!("Aimed at {}", action.targets.label())),
    };
    let only = (!action.conditions.is_empty())
        .then(|| format!("It can be done {}", listed(action.conditions.iter().map(|it| it.as_a_need()))));
    let (has_both, is_levelled) = (
        !action.steps.is_empty() && !action.prepared.is_empty(),
        system.and_then(|id| content.systems.get(id)).is_some_and(|it| it.levelled),
    );
    let steps = (!action.steps.is_empty())
        .then(|| format!("{}{}", if has_both { "Responsive: " } else { "" }, reader.steps(&action.steps)));
    let upcast = action.upcast.map(|it| {
        let price = if is_levelled {
            "raising its points one level".to_owned()
        } else {
            format!("{} more of its points", it.each)
        };
        format!("Up-casting, by up to {}: each step is a boost, for {price}", it.most)
    });
    let parts = action.parts.as_ref().map(|parts| format!("Done {parts} times, and other actions may come between"));
    let feet = action.feet.as_ref().map(|feet| format!("Takes {feet} ft of bought movement"));
    let prepared = (!action.prepared.is_empty()).then(|| format!("Prepared: {}", reader.steps(&action.prepared)));
    [aim, only, steps, prepared, parts, feet, upcast].into_iter().flatten().map(|text| sentence(&text)).collect()
}

fn modifier(Modifier { value, by, conditions }: &Modifier) -> String {
    let amount = if by.terms().len() > 1 { format!("({by})") } else { by.to_string() };
    format!("{}{amount} to {}{}", if amount.starts_with('−') { "" } else { "+" }, value.label(), when(conditions))
}

fn roll_rule(RollRule { on, is, conditions }: &RollRule) -> String {
    let joint = match is {
        Twist::Advantage | Twist::Disadvantage => " on ",
        Twist::Proficient => " in ",
        Twist::Optimistic | Twist::Pessimistic => " ",
    };
    format!("{}{joint}{}{}", is.label(), on.label(), when(conditions))
}

fn trigger(content: &Content, Trigger { on, conditions, once, steps }: &Trigger) -> String {
    let is_alone = matches!(on, Moment::FightStart | Moment::TurnStart | Moment::TurnEnd);
    let reader = Reader { content, targets: if is_alone { "the user" } else { "the other creature" } };
    let once = once.map_or(String::new(), |once| format!(", {}", once.label()));
    format!("{}{}{once}: {}", on.label(), when(conditions), reader.steps(steps))
}

pub(super) fn traits(content: &Content, traits: &Traits) -> Vec<String> {
    let list = |verb: &str, items: String| (!items.is_empty()).then(|| format!("{verb} {items}"));
    let damage =
        |verb, kinds: &[DamageType]| list(verb, listed(kinds.iter().map(|it| it.label()))).map(|text| text + " damage");
    let granted = |id: &Id| Part::Trainings.find(content, *id).unwrap_or_else(|| name_of(content, *id));
    let pools = traits.pools.iter().map(|(pool, more)| format!("+{more} to {}", Part::Pools.name_of(content, *pool)));
    (traits.modify.iter().map(modifier).chain(traits.rolls.iter().map(roll_rule)))
        .chain(traits.flags.iter().map(|flag| flag.label().to_owned()))
        .chain(damage("Resists", &traits.resists))
        .chain(damage("Takes double", &traits.vulnerable))
        .chain(damage("Takes no", &traits.ignores))
        .chain(list("Immune to", listed(traits.immune.iter().map(|word| effects_called(content, *word)))))
        .chain(traits.triggers.iter().map(|it| trigger(content, it)))
        .chain(list("Gives", listed(traits.grants.iter().map(granted))))
        .chain(list("Adds a boost to", listed(traits.improves.iter().map(granted))))
        .chain(pools)
        .chain(traits.note.iter().map(|note| format!("For the table to apply: {note}")))
        .map(|text| sentence(&text))
        .collect()
}

pub(super) fn effect(content: &Content, effect: &EffectKind) -> Vec<String> {
    let absorbs = effect.absorbs.then(|| "Its strength takes damage in their place, until it is spent.".to_owned());
    let shaken =
        effect.shake_off.map(|stat| format!("A {} save as each of their turns ends can end it.", stat.label()));
    let ends = effect.ends_on.iter().map(|moment| format!("{}, it ends.", moment.label()));
    let then =
        effect.then.map(|it| format!("Then {} follows, for {} minutes.", content.effects.name(it.effect), it.minutes));
    absorbs.into_iter().chain(traits(content, &effect.traits)).chain(shaken).chain(ends).chain(then).collect()
}
