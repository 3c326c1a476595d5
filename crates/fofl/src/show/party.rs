//! What a build is good for, alone and beside the others, and what its next levels bring.

use fablehowl_campaign::{
    Build, Who,
    view::{LaterLevel, PartyMember, PartyNeed},
};
use fablehowl_rules::prose::listed;

use crate::{
    Lens, Stage,
    character::{Choices, Draft, Part},
    gear,
    numbers::Stat,
    outfit::Outfit,
    pack::{Aim, Content, Need, Step},
    situation::Situation,
    source::Source,
};

const LEVELS_AHEAD: i32 = 6;
/// From this score on, a stat is something to be known for.
const GIFTED: i32 = 14;

fn covers(content: &Content, outfit: &Outfit, need: Need) -> bool {
    let mut actions = outfit.moves.iter().map(|known| known.read(content).action);
    let is_gifted = |stat: Stat| outfit.numbers.scores[stat as usize] >= GIFTED;
    outfit.class.is_some_and(|class| content.classes[class].covers.contains(&need))
        || match need {
            Need::FrontLine => false,
            Need::Healing => actions.any(|it| {
                matches!(it.targets, Aim::Ally | Aim::OtherAlly) && it.has(|step| matches!(step, Step::Heal { .. }))
            }),
            Need::Social => is_gifted(Stat::Charisma),
            Need::Exploration => is_gifted(Stat::Insight),
        }
}

/// The heroes, the other players' drafts, and what they and this build supply between them.
pub(super) fn party(
    lens: &Lens<'_>,
    own: &Outfit,
    who: Option<Who>,
    drafts: &[(String, Build)],
) -> (Vec<PartyMember>, Vec<PartyNeed>) {
    let (stage, content) = (lens.stage, lens.stage.content);
    let heroes = lens.heroes().filter(|each| Some(*each) != who).filter_map(|each| {
        Some((
            lens.name(each).to_owned(),
            stage[each].body.choices()?.clone(),
            stage.profile(each).numbers.level,
            false,
        ))
    });
    let drafts = drafts.iter().map(|(name, build)| (name.clone(), Choices::read(build).0, own.numbers.level, true));
    let fellows = heroes.chain(drafts).map(|(name, choices, level, draft)| {
        (PartyMember { name, summary: choices.calling(content), draft }, Outfit::built(content, &choices, level))
    });
    let (members, outfits): (Vec<_>, Vec<_>) = fellows.unzip();
    let needs = Need::ALL.iter().map(|&need| {
        let everyone = members.iter().map(|member| member.name.as_str()).zip(&outfits).chain([("You", own)]);
        let covered_by = everyone.filter(|(_, outfit)| covers(content, outfit, need)).map(|(name, _)| name.to_owned());
        PartyNeed { name: need.label().to_owned(), covered_by: covered_by.collect() }
    });
    let needs = needs.collect();
    (members, needs)
}

pub(super) fn strengths(stage: &Stage<'_>, who: Who) -> Vec<String> {
    let (outfit, numbers) = (&stage.profile(who).outfit, &stage.profile(who).numbers);
    let gifts = Stat::ALL.iter().filter(|stat| numbers.scores[**stat as usize] >= GIFTED);
    let gifts = listed(gifts.map(|stat| format!("{} {:+}", stat.label(), numbers.modifier(*stat))));
    let roles = listed(
        Need::ALL.iter().filter(|need| covers(stage.content, outfit, **need)).map(|need| need.label().to_lowercase()),
    );
    let lines = [("Best at", gifts), ("Helps the party with", roles)].into_iter().filter(|(_, list)| !list.is_empty());
    lines.map(|(opening, list)| format!("{opening} {list}.")).collect()
}

pub(super) fn weak_spots(stage: &Stage<'_>, who: Who) -> Vec<String> {
    let (content, outfit, numbers) = (stage.content, &stage.profile(who).outfit, &stage.profile(who).numbers);
    let strength = numbers.scores[Stat::Strength as usize];
    let carried = stage[who].carried.iter().filter_map(|stack| content.items.get(stack.item));
    let too_heavy =
        listed(carried.filter(|item| gear::strength_for(content, item) > Some(strength)).map(|item| &item.name));
    let unpaid = crate::Move::all(stage, who).filter(|it| {
        let lacks = |pool, needed| pool != content.terms.any && outfit.pool(pool) < needed;
        it.costs_points() && it.action.cost.iter().any(|(pool, needed)| lacks(*pool, *needed))
    });
    let unpaid = listed(unpaid.map(|it| it.name()));
    let spots = [
        (!unpaid.is_empty(), format!("Has too few points of the right kind ever to pay for {unpaid}.")),
        (
            numbers.modifier(numbers.key) < 2,
            format!("Special actions rest on {}, which is under 14.", numbers.key.label()),
        ),
        (
            outfit.arm.item.is_some() && !outfit.arm.trained,
            format!("Holds {}, but is not trained in it.", outfit.arm_name(content, outfit.arm)),
        ),
        (!too_heavy.is_empty(), format!("Is not strong enough to use {too_heavy}.")),
        (numbers.modifier(Stat::Dexterity) < 0, "Low Dexterity: weapons, Dodge and initiative all suffer.".to_owned()),
        (
            numbers.modifier(Stat::Fortitude) < 0,
            "Low Fortitude: fewer hit points, and worse saves against death.".to_owned(),
        ),
        (
            stage.profile(who).stock.load > Situation::alone(stage, who).figure(Situation::add_carry),
            "Carries too much, and so has half speed.".to_owned(),
        ),
    ];
    spots.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text).collect()
}

/// F32
pub(super) fn later(content: &Content, choices: &Choices, level: i32) -> Vec<LaterLevel> {
    let levels = (level + 1..=content.settings.top_level.min(level + LEVELS_AHEAD)).map(|level| {
        let [before, after] = [level - 1, level].map(|level| Draft::new(content, choices, level));
        let is_new = |source: &Source| before.outfit.gained.iter().all(|held| held.source != *source);
        let features = after
            .outfit
            .gained
            .iter()
            .map(|held| held.source)
            .filter(is_new)
            .map(|it| it.page(content).name.to_owned());
        let picks = Part::ALL.iter().filter_map(|part| {
            let (had, has) = (before.budget(*part)?, after.budget(*part)?);
            (has.total > had.total).then(|| has.counted(has.total - had.total))
        });
        let points = after.outfit.pools.iter().filter(|(pool, size)| *size > before.outfit.pool(*pool));
        let points =
            points.map(|(pool, size)| crate::cost::points_in_words(content, *pool, size - before.outfit.pool(*pool)));
        let bonus = after.outfit.numbers.level_bonus;
        let bonus = (bonus > before.outfit.numbers.level_bonus).then(|| format!("Level Bonus {bonus:+}"));
        LaterLevel { level, gains: features.chain(bonus).chain(picks).chain(points).collect() }
    });
    levels.collect()
}
