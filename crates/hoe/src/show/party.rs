//! What a build is good for, alone and beside the others (H10, H17).

use fablehowl_campaign::{
    Build, Presence, Role, Who,
    view::{LaterLevel, PartyMember, PartyNeed},
};
use fablehowl_rules::prose::listed;

use super::card::calling;
use crate::{
    Lens, Stage,
    character::{Budgets, Choices, known_magic},
    magic,
    numbers::{Skill, Stat, TIERS, Value},
    outfit::Outfit,
    pack::{Aim, Content, Need, Step},
    rolls::skill_dice,
    situation::Situation,
};

/// From this level on, a skill is something to be known for.
const TRAINED: i32 = 2;
const LEVELS_AHEAD: i32 = 6;

fn covers(content: &Content, outfit: &Outfit, need: Need) -> bool {
    let is_trained = |skills: &[Skill]| skills.iter().any(|skill| outfit.skill_levels[*skill as usize] >= TRAINED);
    let spells = outfit.spells.iter().map(|spell| &content.spells[*spell].rules.action);
    let mut actions = outfit.abilities(content).filter_map(|ability| ability.rules.action.as_ref()).chain(spells);
    outfit.class.is_some_and(|class| content.classes[class].covers.contains(&need))
        || match need {
            Need::FrontLine => is_trained(&[Skill::Armor]) && is_trained(&[Skill::Maneuvers]),
            Need::Healing => actions.any(|action| {
                matches!(action.targets, Aim::Ally | Aim::OtherAlly | Aim::AllAllies)
                    && Step::any(&action.steps, &|step| matches!(step, Step::Heal { .. }))
            }),
            Need::Social => is_trained(&[Skill::Diplomacy, Skill::Trading]),
            Need::Exploration => is_trained(&[Skill::Perception, Skill::Survival, Skill::Thievery]),
        }
}

/// The heroes, the other players' drafts, and what they and this build supply between them.
pub(super) fn party(
    lens: &Lens<'_>,
    (own, level): (&Choices, i32),
    who: Option<Who>,
    drafts: &[(String, Build)],
) -> (Vec<PartyMember>, Vec<PartyNeed>) {
    let (stage, content) = (lens.stage, lens.stage.content);
    let is_fellow = |each: &Who| {
        Some(*each) != who && stage[*each].role == Role::Hero && stage[*each].presence != Presence::Retired
    };
    let heroes = stage.world().everyone().filter(is_fellow).filter_map(|each| {
        Some((lens.name(each).to_owned(), stage[each].body.choices()?.clone(), stage.profile(each).outfit.level, false))
    });
    let drafts = drafts.iter().map(|(name, build)| (name.clone(), Choices::read(content, build).0, level, true));
    let fellows: Vec<_> = heroes.chain(drafts).collect();
    let outfits =
        fellows.iter().map(|(name, choices, level, _)| (name.as_str(), Outfit::built(content, choices, *level)));
    let outfits: Vec<_> = outfits.chain([("You", Outfit::built(content, own, level))]).collect();
    let needs = Need::ALL.iter().map(|&need| {
        let covering = outfits.iter().filter(|(_, outfit)| covers(content, outfit, need));
        PartyNeed { name: need.label().to_owned(), covered_by: covering.map(|(name, _)| (*name).to_owned()).collect() }
    });
    let needs = needs.collect();
    let members = fellows.into_iter().map(|(name, choices, _, draft)| PartyMember {
        name,
        summary: calling(content, &choices),
        draft,
    });
    (members.collect(), needs)
}

pub(super) fn strengths(stage: &Stage<'_>, who: Who) -> Vec<String> {
    let (content, profile, own) = (stage.content, stage.profile(who), Situation::alone(stage, who));
    let outfit = &profile.outfit;
    let mut trained: Vec<Skill> =
        Skill::ALL.iter().copied().filter(|skill| outfit.skill_levels[*skill as usize] >= TRAINED).collect();
    trained.sort_by_key(|skill| -own.total(Value::Skill(*skill)));
    let best =
        listed(trained.iter().take(3).map(|skill| format!("{} {:+}", skill.label(), own.total(Value::Skill(*skill)))));
    let hybrid = outfit.class.iter().flat_map(|class| &content.classes[*class].hybrid).filter_map(|&stat| {
        let fed = listed(trained.iter().filter(|skill| skill.stat() == stat).map(|skill| skill.label()));
        (!fed.is_empty()).then(|| format!("{} is a hybrid stat, and adds twice over to {fed}.", stat.label()))
    });
    let roles =
        listed(Need::ALL.iter().filter(|need| covers(content, outfit, **need)).map(|need| need.label().to_lowercase()));
    ((!best.is_empty()).then(|| format!("Best at {best}.")).into_iter())
        .chain(hybrid)
        .chain((!roles.is_empty()).then(|| format!("Helps the party with {roles}.")))
        .collect()
}

pub(super) fn weak_spots(stage: &Stage<'_>, who: Who) -> Vec<String> {
    let (content, profile) = (stage.content, stage.profile(who));
    let (settings, outfit) = (&content.settings, &profile.outfit);
    let is_untrained = |skill: Skill| outfit.skill_levels[skill as usize] == 0;
    let spells = || outfit.spells.iter().map(|spell| &content.spells[*spell]);
    let weapons =
        outfit.arms.iter().filter(|arm| arm.item.is_some() && is_untrained(arm.kind.skill())).take(1).map(|arm| {
            format!("Holds {}, but is untrained in {}.", outfit.arm_name(content, *arm), arm.kind.skill().label())
        });
    // Twice the mean, to stay in whole numbers.
    let shaky = spells().filter(|spell| {
        let (dice, blow) = (skill_dice(stage, who, Skill::Magic), magic::blow(who, spell));
        let bonus = Situation { blow: Some(&blow), ..Situation::alone(stage, who) }.total(Value::Skill(Skill::Magic));
        i64::from(dice.count * (dice.sides + 1)) + 2 * i64::from(bonus)
            < 2 * i64::from(magic::by_tier(settings.spell_minimums, spell))
    });
    let shaky = listed(shaky.map(|spell| &spell.name));
    let others = [
        (!shaky.is_empty(), format!("{shaky} will fail to start more often than not. Raise Magic.")),
        (
            spells().any(|spell| spell.casting_time > 0) && is_untrained(Skill::Concentration),
            "Casts slow spells with no Concentration: a hit will usually ruin them.".to_owned(),
        ),
        (
            is_untrained(Skill::Maneuvers) && is_untrained(Skill::Dodge),
            "Untrained in both defences, so easy to hit.".to_owned(),
        ),
        (
            profile.stat(Stat::Constitution) <= settings.stat_start + 2,
            "Low Constitution: less health, and blows bite deeper.".to_owned(),
        ),
    ];
    weapons.chain(others.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text)).collect()
}

/// What the next few levels bring.
pub(super) fn later(content: &Content, choices: &Choices, level: i32) -> Vec<LaterLevel> {
    let settings = &content.settings;
    let levels = (level + 1..=settings.top_level.min(level + LEVELS_AHEAD)).map(|level| {
        let [before, outfit] = [level - 1, level].map(|level| Outfit::built(content, choices, level));
        let (had, has) = (Budgets::of(content, choices, &before), Budgets::of(content, choices, &outfit));
        let points = has
            .0
            .into_iter()
            .zip(had.0)
            .filter(|(has, had)| has.total > had.total)
            .map(|(has, had)| has.counted(has.total - had.total));
        let health = outfit.class.map(|class| format!("+{} health", content.classes[class].health_per_level));
        let skills = settings.skill_levels_open_at.iter().zip(&TIERS[1..]).filter(|(opens, _)| **opens == level);
        let tiers = known_magic(content, &outfit)
            .flat_map(|magic| magic.tiers.iter().zip(1..))
            .filter(|(opens, _)| **opens == level);
        let opening = content.abilities.iter().filter(|ability| {
            let is_for_class = !ability.innate && choices.class.is_some_and(|class| ability.classes.contains(&class));
            ability.level == level && (is_for_class || outfit.abilities(content).any(|own| own.id == ability.id))
        });
        let gains = (health.into_iter().chain(points))
            .chain(skills.map(|(_, tier)| format!("Skills up to {tier}")))
            .chain(tiers.map(|(_, tier): (_, i32)| format!("Tier {tier} spells")))
            .chain(opening.map(|ability| format!("{} opens", ability.name)));
        LaterLevel { level, gains: gains.collect() }
    });
    levels.collect()
}
