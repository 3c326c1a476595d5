//! A creature at a glance.

use fablehowl_campaign::{
    Life, Role, Side, Timer, Viewer, Who,
    view::{CardFacts, EffectChip, Mark, Pool, PoolLook, SlotState, TurnSlot},
};
use fablehowl_rules::prose::capitalised;

use super::{figures, reading};
use crate::{
    Bar, Lens, Move, Stage,
    bar::name_of,
    body::{Reaction, Spending, Turn},
    character::Draft,
    cost,
    numbers::Category,
    pack::{Content, Flag, Per},
    profile, reactions, turn,
    vampirism::Vampirism,
};

pub(super) fn facts(lens: &Lens<'_>, who: Who) -> CardFacts {
    let stage = lens.stage;
    let (content, creature, profile) = (stage.content, &stage[who], stage.profile(who));
    let (choices, level) = (creature.body.choices(), profile.numbers.level);
    let block = profile.outfit.block.map_or("", |block| &content.creatures[block].name);
    let shields = creature.effects.iter().enumerate().filter(|(index, effect)| {
        profile::counts(&creature.effects, *index) && content.effects.get(effect.kind).is_some_and(|kind| kind.absorbs)
    });
    let has_slots = stage.world().is_fighting(who) && creature.is_up() && lens.knows_numbers(who);
    CardFacts {
        summary: format!("Level {level} {}", choices.map_or(block.to_owned(), |it| it.calling(content))),
        glance: figures::glance(stage, who),
        marks: marks(lens, who),
        pools: pools(stage, who),
        slots: if has_slots { slots(lens, who) } else { Vec::new() },
        unspent: choices
            .filter(|_| creature.role == Role::Hero)
            .and_then(|it| Draft::new(content, it, level).unspent()),
        shield: shields.map(|(_, effect)| effect.strength).fold(0, i32::saturating_add),
    }
}

/// F15: what someone outside the party has prepared is the GM's to know.
fn shows_preparation(lens: &Lens<'_>, who: Who) -> bool {
    lens.viewer == Viewer::Gm || lens.stage[who].side == Side::Party
}

fn marks(lens: &Lens<'_>, who: Who) -> Vec<Mark> {
    let (stage, creature) = (lens.stage, &lens.stage[who]);
    let (dying, mark) =
        (creature.body.dying, |name: &str, detail: String, urgent| Mark { name: name.to_owned(), detail, urgent });
    let fate = (creature.life == Life::Fallen).then(|| match stage.content.settings.death_saves {
        _ if dying.steady => mark("Steady", "at 0 hit points".to_owned(), false),
        of => mark("Dying", format!("{} of {of} saves made, {} of {of} failed", dying.successes, dying.failures), true),
    });
    let prepared = match creature.body.turn.reaction {
        Reaction::Prepared(id) if shows_preparation(lens, who) => {
            Some(mark("Prepared", name_of(stage.content, id).to_owned(), false))
        }
        Reaction::Prepared(_) if reactions::party_has_the_insight(stage) => {
            Some(mark("Preparing something", String::new(), false))
        }
        _ => None,
    };
    fate.into_iter().chain(prepared).chain(blood(lens, who).map(|(name, detail)| mark(name, detail, false))).collect()
}

/// F61 to F63
fn blood(lens: &Lens<'_>, who: Who) -> Option<(&'static str, String)> {
    let settings = &lens.stage.content.settings;
    match lens.stage[who].body.vampirism.as_ref().filter(|_| lens.knows_numbers(who))? {
        Vampirism::Rising(at) if lens.viewer == Viewer::Gm => Some(("Will rise", format!("on {at}"))),
        Vampirism::Sire(sire) => {
            let (dc, turns, dies) =
                (sire.dc(settings, sire.next_save), settings.struggle_ends_at[0], sire.dies_at(settings));
            let detail =
                format!("score {}, turns at {turns}, dies at {dies}, DC {dc} save on {}", sire.score, sire.next_save);
            Some((if sire.fed.is_some() { "Dependent Vampire Sire" } else { "Vampire Sire" }, detail))
        }
        _ => None,
    }
}

/// F50 to F54: the system's points, what is readied, and whatever else has a number of uses.
fn pools(stage: &Stage<'_>, who: Who) -> Vec<Pool> {
    let (content, outfit, readied) = (stage.content, &stage.profile(who).outfit, &stage[who].body.readied);
    let points = outfit.pools.iter().filter_map(|&(id, most)| {
        let (pool, _, system) = content.pool(id)?;
        let group = if system.pools.len() > 1 { capitalised(&system.unit) } else { String::new() };
        let (left, detail) = (cost::points_left(stage, who, id), system.comes_back().to_owned());
        Some(Pool { name: pool.name.clone(), left, most, group, look: system.look, detail })
    });
    let uses = |it: Move<'_>| {
        let (most, per) = it.limit(stage, who).filter(|(_, per)| *per != Per::Round)?;
        let (left, detail) = ((most - it.times_used(stage, who, per)).max(0), per.comes_back().to_owned());
        Some(Pool { name: it.name().to_owned(), left, most, group: String::new(), look: PoolLook::Pips, detail })
    };
    let tiles = readied.iter().map(|id| Pool {
        name: content.items.name(*id).to_owned(),
        group: format!("Readied {}", outfit.readies(content).map_or("things", |it| &it.name)),
        look: PoolLook::Tile,
        ..Move::find(stage, who, *id).and_then(uses).unwrap_or_default()
    });
    points.chain(tiles).chain(Move::all(stage, who).filter(|it| !readied.contains(&it.id)).filter_map(uses)).collect()
}

fn slots(lens: &Lens<'_>, who: Who) -> Vec<TurnSlot> {
    let (stage, turn) = (lens.stage, &lens.stage[who].body.turn);
    let is_theirs = turn::is_theirs(stage, who);
    Category::SLOTS
        .iter()
        .map(|it| slot(stage.content, turn, *it, is_theirs))
        .chain([reaction(lens, who, is_theirs)])
        .collect()
}

fn slot(content: &Content, turn: &Turn, slot: Category, is_theirs: bool) -> TurnSlot {
    let (spending, excluded) = (turn.slots[slot as usize], turn.excluded[slot as usize]);
    let (state, detail) = match (spending, excluded) {
        (Spending::Open, None) => (SlotState::Open, String::new()),
        (Spending::Open, Some(by)) => (SlotState::Excluded, format!("Excluded by {}", name_of(content, by))),
        (Spending::Used { parts_left: more @ 1.., .. }, _) => {
            (SlotState::Begun, format!("{}, {more} more", spending.words(content)))
        }
        (Spending::Used { .. }, _) => (SlotState::Used, capitalised(&spending.words(content))),
        _ => (SlotState::Traded, capitalised(&spending.words(content))),
    };
    let until = match (turn.delayed[slot as usize], state) {
        (Some(by), _) => format!("Excluded next turn by {}", name_of(content, by)),
        (None, SlotState::Open) => String::new(),
        (None, SlotState::Begun) => "Until this turn ends".to_owned(),
        (None, _) => if is_theirs { "Until next turn" } else { "Until their next turn ends" }.to_owned(),
    };
    TurnSlot { name: slot.label().to_owned(), state, detail, until }
}

fn reaction(lens: &Lens<'_>, who: Who, is_theirs: bool) -> TurnSlot {
    let (stage, turn) = (lens.stage, &lens.stage[who].body.turn);
    let name = |id| name_of(stage.content, id).to_owned();
    let (state, detail, until) = match (reactions::spent(stage, who), turn.reaction) {
        _ if stage.profile(who).has(Flag::NoReactions) => {
            (SlotState::Excluded, Flag::NoReactions.label().to_owned(), "")
        }
        (Some(Bar::ReactionExcluded { by, turns }), _) => {
            let until = if turns > 1 { "Until the turn after next has ended" } else { "Until the next turn has ended" };
            (SlotState::Excluded, format!("Excluded by {}", name(by)), until)
        }
        (_, Reaction::Used(on)) => {
            (SlotState::Used, on.map_or("Something else".to_owned(), name), "Until the next turn has ended")
        }
        (_, Reaction::Prepared(id)) if shows_preparation(lens, who) => {
            (SlotState::Prepared, name(id), "Until the next turn starts")
        }
        _ if turn.reactions_excluded[1].is_some() => {
            (SlotState::Open, String::new(), "Excluded once the next turn ends")
        }
        _ => (SlotState::Open, String::new(), if is_theirs { "Ready once this turn ends" } else { "" }),
    };
    TurnSlot { name: Category::Reaction.label().to_owned(), state, detail, until: until.to_owned() }
}

pub(super) fn effect_chips(lens: &Lens<'_>, who: Who) -> Vec<EffectChip> {
    let (content, creature) = (lens.stage.content, &lens.stage[who]);
    let chips = creature.effects.iter().enumerate().map(|(index, effect)| {
        let kind = content.effects.get(effect.kind);
        let mut chip = EffectChip {
            harmful: kind.is_some_and(|kind| kind.harmful),
            outweighed: !profile::counts(&creature.effects, index),
            ..EffectChip::of(lens, who, effect, &content.effects, |kind, _| reading::effect(content, kind))
        };
        let waiting = creature.body.paused.iter().find(|it| (it.kind, it.source) == (effect.kind, effect.source));
        if let Some(paused) = waiting.filter(|_| effect.timer == Timer::Lasting) {
            (chip.lasts, chip.rounds) =
                (format!("{}, paused", paused.timer.describe(paused.since)), paused.timer.rounds_left());
        }
        chip
    });
    chips.collect()
}
