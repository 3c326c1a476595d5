//! Why something cannot be done, as a value that costs nothing, and then in words: the rule, and when it lifts.

use fablehowl_campaign::{Tale, Who, tale};
use fablehowl_rules::Id;

use crate::{
    Stage,
    body::Spending,
    cost::points_in_words,
    numbers::Category,
    pack::{Aim, Condition, Content, Flag, Per},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    Down,
    NotInTheFight,
    NotTheirTurn,
    OnlyInAFight,
    TakesTooLong,
    Flagged(Flag),
    Spent(Category),
    Excluded {
        slot: Category,
        by: Id,
    },
    /// It would exclude something that the turn has already had.
    WouldExclude(Category),
    NothingToTrade,
    OncePerTurn,
    OwnTurn,
    ReactionUsed,
    ReactionPrepared,
    ReactionExcluded {
        by: Id,
        turns: u8,
    },
    NoUses(Per),
    Points {
        pool: Id,
        any: bool,
        lacking: i32,
    },
    NoHigherPoints,
    Feet {
        needed: i32,
        left: i32,
    },
    Unmet(Condition),
    NotATarget(Who, Aim),
    OutOfRange {
        feet: i32,
        range: i32,
    },
    OutOfSight,
    SquareTaken,
    Charmed(Who),
    TooWeak {
        item: Id,
        needs: i32,
    },
    HandsFull {
        weapon: Id,
        shield: Id,
    },
    ArmorInAFight,
    Lacks(Id),
    Gold(i32),
    TooManyRunes(i32),
}

/// The name of the ability, item or effect with this id.
pub(crate) fn name_of(content: &Content, id: Id) -> &str {
    let ability = content.abilities.get(id).map(|it| it.name.as_str());
    ability.or(content.items.get(id).map(|it| it.name.as_str())).unwrap_or_else(|| content.effects.name(id))
}

impl Spending {
    /// "Basic Attack", "30 ft of movement".
    pub(crate) fn words(self, content: &Content) -> String {
        match self {
            Self::Movement { feet } => format!("{feet} ft of movement"),
            Self::Used { action: Some(id), .. } | Self::Social { action: Some(id) } => name_of(content, id).to_owned(),
            _ => "something else".to_owned(),
        }
    }
}

impl Bar {
    pub(crate) fn words(self, stage: &Stage<'_>, who: Who) -> Tale {
        let (content, turn) = (stage.content, &stage[who].body.turn);
        match self {
            Self::Down => tale![who, " is down or away, and can do nothing."],
            Self::NotInTheFight => tale![who, " is not in the fight. The GM can bring them in."],
            Self::NotTheirTurn => tale!["It is not ", who, "'s turn."],
            Self::OnlyInAFight => tale!["That can be done only in a fight."],
            Self::TakesTooLong => tale!["That takes too long for a fight. It opens again when the fight ends."],
            Self::Flagged(flag) => flagged(stage, who, flag),
            Self::Spent(slot) => tale![format!(
                "A turn has one {} action, and this one went on {}. It opens again next turn.",
                slot.label(),
                turn.slots[slot as usize].words(content)
            )],
            Self::Excluded { slot, by } => tale![format!(
                "{} excludes the {} action this turn, so it can be neither taken nor traded. It opens again {}.",
                name_of(content, by),
                slot.label(),
                if turn.delayed[slot as usize].is_some() { "the turn after next" } else { "next turn" }
            )],
            Self::WouldExclude(Category::Reaction) => {
                tale!["This excludes reactions, and one is already prepared. It opens again next turn."]
            }
            Self::WouldExclude(slot) => tale![format!(
                "This cannot share a turn with the {} action, which went on {}. It opens again next turn.",
                slot.label(),
                turn.slots[slot as usize].words(content)
            )],
            Self::NothingToTrade => {
                tale![
                    "This takes the place of an action, and all three are used or excluded. It opens again next turn."
                ]
            }
            Self::OncePerTurn => tale!["A free action can be taken once a turn. It opens again next turn."],
            Self::OwnTurn => tale!["Reactions are taken between turns, and it is ", who, "'s own."],
            Self::ReactionUsed => tale![who, " has had their one reaction. It opens again after their next turn."],
            Self::ReactionPrepared => {
                tale!["A prepared reaction rules out any other. It lapses as the next turn starts."]
            }
            Self::ReactionExcluded { by, turns } => tale![format!(
                "{} excludes reactions until {} has ended.",
                name_of(content, by),
                if turns > 1 { "the turn after next" } else { "the next turn" }
            )],
            Self::NoUses(per) => tale!["No uses are left. ", per.comes_back(), "."],
            Self::Points { pool, any, lacking } => {
                let system = content.pool(pool).map(|(.., system)| system);
                let points = match system {
                    Some(system) if any => format!("{lacking} {}", system.unit),
                    _ => points_in_words(content, pool, lacking),
                };
                let back = system.map_or("", |system| system.comes_back());
                tale![who, " is ", points, " short. ", back, "."]
            }
            Self::NoHigherPoints => tale!["There are no points of so high a level."],
            Self::Feet { needed, left } => tale![format!(
                "That takes {needed} ft of movement, and {left} ft are left. Movement is bought by trading an action."
            )],
            Self::Unmet(condition) => tale![format!("That can be done {}.", condition.as_a_need())],
            Self::NotATarget(target, aim) => tale![target, " cannot be its target: it is for ", aim.label(), "."],
            Self::OutOfRange { feet, range } => tale!["That is ", feet, " ft away, and this reaches ", range, " ft."],
            Self::OutOfSight => tale!["Something blocks the way to it."],
            Self::SquareTaken => tale!["That square is blocked or taken."],
            Self::Charmed(by) => tale![who, " is charmed, and cannot attack ", by, " until that ends."],
            Self::TooWeak { item, needs } => {
                tale![name_of(content, item), " is heavy, and needs Strength ", needs, "."]
            }
            Self::HandsFull { weapon, shield } => tale![crate::gear::clash_in_words(content, weapon, shield)],
            Self::ArmorInAFight => tale!["Armour cannot be changed until the fight ends."],
            Self::Lacks(item) => tale![who, " is not carrying ", name_of(content, item), "."],
            Self::TooManyRunes(most) => {
                tale![who, " can keep ", most, " carved runes active. One has to be ended, or become permanent."]
            }
            Self::Gold(needed) => tale!["That takes ", needed, " gold, and ", who, " has less."],
        }
    }
}

fn flagged(stage: &Stage<'_>, who: Who, flag: Flag) -> Tale {
    let (content, rule) = (stage.content, flag.label().to_lowercase());
    let has_it = |kind| content.effects.get(kind).is_some_and(|it| it.traits.flags.contains(&flag));
    match stage[who].effects.iter().find(|effect| has_it(effect.kind)) {
        None => tale![who, " ", rule, "."],
        Some(effect) => {
            let lasts = effect.timer.describe(stage.world().clock);
            tale![who, " ", rule, " until ", content.effects.name(effect.kind), " ends (", lasts, ")."]
        }
    }
}
