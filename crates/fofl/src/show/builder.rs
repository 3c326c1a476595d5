//! The builder (F30 to F32). What an option would change is found by making its choice and looking at the result.

use fablehowl_campaign::{
    Build, Command, Creature, Role, Side, Viewer, Who, World,
    odds::Measures,
    view::{Budget, BuildOption, BuildStep, BuilderView, Number, Offer, StepKind},
};
use fablehowl_rules::{
    Id,
    prose::{capitalised, counted},
};

use super::{catalog, figures, odds::Bout, party};
use crate::{
    Lens, Stage,
    body::Makeup,
    character::{self, Choices, Draft, Method, Part, score_cost},
    numbers::Stat,
    recruit,
};

const MOST_CHANGES: usize = 6;
/// The hero being built, alone on a stage.
const SUBJECT: Who = Who::at(0);

struct Bench<'a> {
    draft: Draft<'a>,
    /// The hero who is levelling up.
    hero: Option<&'a crate::Creature>,
    /// The viewer's rolled scores.
    rolled: Option<&'a [i32]>,
    may_roll_again: bool,
    numbers: Vec<Number>,
    measures: Measures,
}

pub(super) fn view(
    lens: &Lens<'_>,
    build: Option<&Build>,
    level: i32,
    who: Option<Who>,
    others: &[(String, Build)],
) -> BuilderView {
    let (content, hero) = (lens.stage.content, who.map(|who| &lens.stage[who]));
    let level = who.map_or(level.clamp(1, content.settings.top_level), |who| lens.stage.profile(who).numbers.level);
    let committed = hero.and_then(|hero| hero.body.choices());
    let build = build.cloned().or_else(|| committed.map(Choices::to_build)).unwrap_or_default();
    let (choices, mut problems) = Choices::read(&build);
    let seat = if let Viewer::Player(seat) = lens.viewer { Some(seat) } else { None };
    let (draft, rolled) = (Draft::new(content, &choices, level), lens.stage.world().scores_of(seat));
    let mut bench = Bench {
        draft,
        hero,
        rolled,
        may_roll_again: lens.viewer == Viewer::Gm,
        numbers: Vec::new(),
        measures: Measures::default(),
    };
    let stage = bench.stage(&choices);
    (bench.numbers, bench.measures) = (numbers(&stage), Bout::new(&stage, SUBJECT).measures());
    problems.extend(
        committed
            .map_or_else(|| bench.draft.problems(), |it| character::problems_of_growing(content, it, &choices, level)),
    );
    problems.extend(bench.misdealt());
    let (party, needs) = party::party(lens, &bench.draft.outfit, who, others);
    let is_ready = bench.draft.outfit.class.is_some();
    BuilderView {
        level,
        steps: Part::ALL
            .iter()
            .filter(|part| hero.is_none() || part.grows())
            .filter_map(|part| bench.step(*part))
            .collect(),
        problems,
        sheet: is_ready.then(|| Lens { stage: &stage, viewer: Viewer::Onlooker }.plain_sheet(SUBJECT)),
        strengths: if is_ready { party::strengths(&stage, SUBJECT) } else { Vec::new() },
        weak_spots: if is_ready { party::weak_spots(&stage, SUBJECT) } else { Vec::new() },
        party,
        needs,
        later: party::later(content, &choices, level),
        suggested: character::suggestion(content, &choices, hero.is_some(), level).map(|it| it.to_build()),
        build,
    }
}

/// What an option may change, the most telling first.
fn numbers(stage: &Stage<'_>) -> Vec<Number> {
    [figures::stats(stage, SUBJECT), figures::combat(stage, SUBJECT), figures::listed(stage, SUBJECT, false)].concat()
}

fn help(part: Part, method: Method) -> &'static str {
    match part {
        Part::Species => "Your people give you your speed and your inborn traits.",
        Part::Lineage => "Which branch of them do you come from?",
        Part::Background => "Your life so far gives you training, gear and gold.",
        Part::Class => "Your class sets your hit points, your defence and your special action system.",
        Part::Subclass => "Your path within the class. Its features come as you level up.",
        Part::System => "Your class may take any one of these. With none chosen, it takes the first.",
        Part::Method => "With none chosen, you buy your scores with points.",
        Part::Stats if method == Method::Points => {
            "Higher scores cost more. Every 2 points above 10 add 1 to the modifier."
        }
        Part::Stats => "Give each score to one stat. Every 2 points above 10 add 1 to the modifier.",
        Part::Increases => "Put the points in one stat or spread them.",
        Part::Trainings => "Training adds your Level Bonus, and with a weapon opens its trained actions.",
        Part::Skills => "A skill is a learned perk.",
        Part::Pools => "Each point is placed for good, and pays only for actions of its own kind.",
        Part::Charms => "These cost nothing to use.",
        Part::Specials => "A pick learns a new one, or gives a boost to one that you know.",
        Part::Readied => "What you start with. You choose again at each long rest.",
        Part::Pinnacle => "The crown of your class.",
    }
}

impl<'a> Bench<'a> {
    fn stage(&self, choices: &Choices) -> Stage<'a> {
        let (content, level) = (self.draft.content, self.draft.outfit.numbers.level);
        let creature = match self.hero {
            Some(hero) => {
                let mut hero = Creature { veil: Default::default(), leader: None, ..hero.clone() };
                hero.body.makeup = Makeup::Built { choices: choices.clone().into(), level };
                hero
            }
            None => Creature::new(
                Id::known("draft"),
                recruit::built(content, choices.clone(), level),
                Side::Party,
                Role::Hero,
            ),
        };
        Stage::new(content, World { creatures: vec![creature], ..World::default() })
    }

    fn misdealt(&self) -> Option<fablehowl_campaign::view::Problem> {
        let choices = self.draft.choices;
        let mut dealt: Vec<i32> = choices.of(Part::Stats).iter().map(|(_, score)| *score).collect();
        dealt.sort_by(|a, b| b.cmp(a));
        let is_wrong = self.hero.is_none()
            && choices.method() == Method::Rolled
            && dealt.len() == Stat::COUNT
            && self.rolled != Some(&dealt);
        is_wrong.then(|| Part::Stats.problem(None, "Those are not the scores that you rolled."))
    }

    /// A step with nothing to choose is left out. Whatever is chosen stays on show, so that it can be unpicked (P16).
    fn step(&self, part: Part) -> Option<BuildStep> {
        let Draft { content, choices, outfit } = &self.draft;
        let (mut ids, budget, picks) = (self.draft.options(part), self.draft.budget(part), choices.of(part));
        let is_moot = match part {
            Part::Subclass => ids.is_empty() && outfit.class.is_some(),
            Part::System => ids.len() < 2 && picks.iter().all(|(id, _)| ids.contains(id)),
            _ => picks.is_empty() && (ids.is_empty() || budget.as_ref().is_some_and(|it| it.total == 0)),
        };
        if is_moot && (part == Part::System || picks.is_empty()) {
            return None;
        }
        let misfits: Vec<Id> = picks.iter().map(|(id, _)| *id).filter(|id| !ids.contains(id)).collect();
        ids.extend(&misfits);
        let left = budget.as_ref().map(|budget| (budget.left(), budget.unit[1].as_str()));
        let mut options: Vec<BuildOption> =
            ids.into_iter().map(|id| self.option(part, id, misfits.contains(&id), left)).collect();
        options.sort_by_key(|option| (option.group.starts_with("At later"), option.group.clone()));
        let system = outfit.system.map(|system| &content.systems[system]);
        let title = match (part, system, outfit.readies(content)) {
            (Part::Pools, Some(system), _) if !system.unit.is_empty() => capitalised(&system.unit),
            (Part::Specials, Some(system), _) => capitalised(&system.noun[1]),
            (Part::Readied, _, Some(readies)) => format!("Readied {}", readies.name),
            _ => part.label().to_owned(),
        };
        let mut step = BuildStep {
            help: help(part, choices.method()).to_owned(),
            budget: budget.as_ref().map(|it| Budget { unit: it.unit[1].clone(), left: it.left(), total: it.total }),
            options,
            empty: "Choose a class first.".to_owned(),
            ..BuildStep::new(part.key(), title, part.kind())
        };
        if part == Part::Stats && choices.method() != Method::Points {
            let is_rolled = choices.method() == Method::Rolled;
            step.kind = StepKind::Deal;
            step.deal =
                if is_rolled { self.rolled.unwrap_or_default().to_vec() } else { content.settings.stat_array.to_vec() };
            step.deal.sort_by(|a, b| b.cmp(a));
            let may_roll = is_rolled && (self.rolled.is_none() || self.may_roll_again);
            step.offer = may_roll.then(|| Offer::new("Roll scores", "Stats", Command::RollScores {}));
        }
        Some(step)
    }

    /// `left` is what the step still has to spend, and its unit.
    fn option(&self, part: Part, id: Id, is_misfit: bool, left: Option<(i32, &str)>) -> BuildOption {
        let (draft, content, settings) = (&self.draft, self.draft.content, &self.draft.content.settings);
        let (stat, counts) = (id.as_str().parse::<Stat>().ok(), part.kind() == StepKind::Points);
        let is_bought = part == Part::Stats && draft.choices.method() == Method::Points;
        let value = stat
            .filter(|_| is_bought)
            .map_or(draft.choices.count(part, id), |stat| draft.choices.score(settings, stat));
        let (next, can_pick) =
            (if counts { value + 1 } else { 1 }, (counts || value == 0) && (part != Part::Stats || is_bought));
        let price = if is_bought { score_cost(settings, next) - score_cost(settings, value) } else { 1 };
        let granted = draft.granter(id).filter(|_| value == 0 && part > Part::Increases && part != Part::Pools);
        let spent_out =
            left.filter(|(left, _)| *left < price && part.kind() != StepKind::One).map(|(left, unit)| match left {
                ..=0 => format!("You have no {unit} left to spend."),
                _ => format!("It costs more than the {left} left."),
            });
        let barred = (is_misfit.then(|| "This no longer fits.".to_owned()))
            .or(granted.map(|from| format!("You have this from {from}.")))
            .or_else(|| draft.objection(part, id, next))
            .or(spent_out);
        let kept = self.hero.and_then(|hero| hero.body.choices()).filter(|_| part.find(content, id).is_some());
        let least =
            if is_bought && stat.is_some() { settings.stat_start } else { kept.map_or(0, |it| it.count(part, id)) };
        let mut entry = catalog::option(content, part, id);
        if let Some(text) = self.blurb(part, id) {
            entry.text = text;
        }
        let ability = content.abilities.get(id).filter(|_| part >= Part::Skills && part != Part::Pools);
        let has_odds = ability.is_some_and(|it| it.action.is_some()) && draft.objection(part, id, next).is_none();
        let is_inert = matches!(part, Part::Method | Part::Pools)
            || ability.is_some_and(|it| !it.traits.does_something() && !has_odds);
        let score = stat
            .filter(|_| matches!(part, Part::Stats | Part::Increases))
            .map(|stat| self.numbers[stat as usize].value.total);
        BuildOption {
            group: match (ability, content.trainings.get(id)) {
                (Some(ability), _) if ability.level > draft.outfit.numbers.level => "At later levels".to_owned(),
                (Some(ability), _) if part == Part::Specials => {
                    ability.action.as_ref().map_or("Always on", |it| it.category.label()).to_owned()
                }
                (_, Some(training)) if part == Part::Trainings => training.kind.label().to_owned(),
                _ => String::new(),
            },
            value,
            value_label: match (score, value) {
                (Some(score), _) if part == Part::Increases || value > 0 => {
                    format!("Score {score}, modifier {:+}", (score - 10).div_euclid(2))
                }
                (None, 1) if part == Part::Specials => "Known".to_owned(),
                (None, 2..) if part == Part::Specials => format!("Known, with {}", counted(value - 1, "boost")),
                _ => String::new(),
            },
            cost: if is_bought { counted(price, "point") } else { String::new() },
            changes: if can_pick && !is_inert { self.changes(part, id, next, &entry.name) } else { Vec::new() },
            barred: barred.filter(|_| can_pick),
            can_lower: value > least && (part.kind() != StepKind::One || is_misfit),
            entry,
        }
    }

    /// The text of an option that is no pack entry.
    fn blurb(&self, part: Part, id: Id) -> Option<String> {
        let (content, settings) = (self.draft.content, &self.draft.content.settings);
        Some(match part {
            Part::Stats | Part::Increases => id.as_str().parse::<Stat>().ok()?.uses().to_owned(),
            Part::Method => match id.as_str().parse().ok()? {
                Method::Points => format!(
                    "Every stat starts at {}, and you have {} points.",
                    settings.stat_start, settings.stat_points
                ),
                Method::Array => format!(
                    "Deal out {}.",
                    fablehowl_rules::prose::listed(settings.stat_array.map(|it| it.to_string()))
                ),
                Method::Rolled => format!(
                    "Roll {}d6 and keep the best three, once for each stat, in front of everyone.",
                    settings.stat_dice
                ),
            },
            Part::Pools => {
                let pays = |it: &&fablehowl_rules::pack::Entry<crate::pack::Ability>| {
                    it.action.as_ref().is_some_and(|it| it.cost.of(id).is_some() || it.any_of.contains(&id))
                };
                let paid = content
                    .abilities
                    .iter()
                    .filter(pays)
                    .filter(|it| it.system.is_some() && it.level <= self.draft.outfit.numbers.level);
                let paid = fablehowl_rules::prose::listed(paid.map(|it| &it.name));
                if paid.is_empty() { "Nothing needs it at this level.".to_owned() } else { format!("Pays for {paid}.") }
            }
            _ => return None,
        })
    }

    fn changes(&self, part: Part, id: Id, next: i32, name: &str) -> Vec<String> {
        let mut after = self.draft.choices.clone();
        after.set(part, id, next);
        let (has_class, stage) = (self.draft.outfit.class.is_some(), self.stage(&after));
        let changes = numbers(&stage).into_iter().zip(&self.numbers).enumerate().filter_map(|(place, (new, old))| {
            // A stat's own rise is plain to see, and until there is a class only the stats mean anything.
            let is_news = if place < Stat::COUNT { new.label != name } else { has_class };
            (is_news && old.value.total != new.value.total)
                .then(|| format!("{} {} → {}", new.label, old.value.total, new.value.total))
        });
        let odds = has_class.then(|| Bout::new(&stage, SUBJECT).news(&self.measures, id));
        changes.take(MOST_CHANGES).chain(odds.into_iter().flatten()).collect()
    }
}
