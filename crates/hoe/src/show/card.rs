//! A creature at a glance.

use fablehowl_campaign::{
    Role, Who,
    view::{CardFacts, EffectChip, Mark, Pool, PoolLook},
};

use super::{counted, figures, odds, reading::Reader};
use crate::{
    Lens, Stage,
    character::{Budgets, Choices},
    moves::Move,
    pack::Content,
    surprise,
};

/// "Warrior · Forge dwarf".
pub(super) fn calling(content: &Content, choices: &Choices) -> String {
    let people = choices.subrace.map(|id| content.subraces.name(id)).or(choices.race.map(|id| content.races.name(id)));
    choices.class.map(|id| content.classes.name(id)).into_iter().chain(people).collect::<Vec<_>>().join(" · ")
}

pub(super) fn facts(lens: &Lens<'_>, who: Who) -> CardFacts {
    let stage = lens.stage;
    let (content, creature, profile) = (stage.content, &stage[who], stage.profile(who));
    let (choices, outfit) = (creature.body.choices(), &profile.outfit);
    let block = outfit.block.map_or("", |block| &content.creatures[block].name);
    let shields = creature.effects.iter().enumerate().filter(|(index, effect)| {
        profile.counting().has(*index) && content.effects.get(effect.kind).is_some_and(|kind| kind.absorbs)
    });
    let limited = Move::all(stage, who)
        .filter(|it| !matches!(it, Move::Scroll(..)) && it.action().is_some_and(|it| it.once_per_rest));
    let pools = limited.map(|it| Pool {
        name: it.name().to_owned(),
        left: 1 - creature.has_spent(it.id(stage)),
        most: 1,
        look: PoolLook::Tile,
        detail: "Back after a rest".to_owned(),
        group: String::new(),
    });
    CardFacts {
        summary: format!("Level {} {}", outfit.level, choices.map_or(block.to_owned(), |it| calling(content, it))),
        glance: figures::glance(stage, who),
        marks: marks(lens, who),
        pools: pools.collect(),
        slots: Vec::new(),
        unspent: choices.filter(|_| creature.role == Role::Hero).and_then(|choices| unspent(stage, who, choices)),
        shield: shields.map(|(_, effect)| effect.strength).fold(0, i32::saturating_add),
    }
}

/// H13
fn unspent(stage: &Stage<'_>, who: Who, choices: &Choices) -> Option<String> {
    let budgets = Budgets::of(
        stage.content,
        choices,
        &crate::outfit::Outfit::built(stage.content, choices, stage.profile(who).outfit.level),
    );
    let left: Vec<String> = budgets.0.iter().filter(|it| it.left() > 0).map(|it| it.counted(it.left())).collect();
    (!left.is_empty()).then(|| left.join(", "))
}

fn marks(lens: &Lens<'_>, who: Who) -> Vec<Mark> {
    let (stage, knows) = (lens.stage, lens.knows_numbers(who));
    let poise = &stage[who].body.poise;
    let mark = |name: &str, detail: String, urgent| Mark { name: name.to_owned(), detail, urgent };
    let casting = poise.casting.iter().map(|casting| {
        let lands = knows.then(|| format!("lands in {}", counted(casting.rounds_left, "turn")));
        let detail = lands.into_iter().chain(odds::chance_to_hold(lens, who)).collect::<Vec<_>>().join(", ");
        mark(&format!("Casting {}", stage.content.spells.name(casting.spell)), detail, true)
    });
    let surprised = surprise::rounds_left(stage, who).map(|left| mark("Surprised", counted(left, "round"), false));
    let off_guard = poise.off_guard.then(|| mark("Off guard", "cannot make the next defence".to_owned(), true));
    let cooldowns = poise.cooldowns.iter().filter(|_| knows).filter_map(|(action, turns)| {
        Some(mark(Move::find(stage, who, *action)?.name(), format!("ready in {}", counted(*turns, "turn")), false))
    });
    casting.chain(surprised).chain(off_guard).chain(cooldowns).collect()
}

pub(super) fn effect_chips(lens: &Lens<'_>, who: Who) -> Vec<EffectChip> {
    let (stage, kinds) = (lens.stage, &lens.stage.content.effects);
    let chips = stage[who].effects.iter().enumerate().map(|(index, effect)| EffectChip {
        harmful: kinds.get(effect.kind).is_some_and(|kind| kind.harmful),
        outweighed: !stage.profile(who).counting().has(index),
        ..EffectChip::of(lens, who, effect, kinds, |kind, strength| Reader::new(stage.content).effect(kind, strength))
    });
    chips.collect()
}
