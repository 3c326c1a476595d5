//! The builder (H10). Each option is judged by making its choice and looking at the result.

use fablehowl_campaign::{
    Build, Creature, Role, Side, Who, World,
    odds::Measures,
    view::{self, BuildOption, BuildStep, BuilderView, EntryCard, EntryKind, Number, Problem, StepKind},
};
use fablehowl_rules::{
    Id,
    pack::{Entry, Shelf},
};

use super::{catalog, counted, figures, odds::Bout, party};
use crate::{
    Lens, Stage,
    body::Makeup,
    character::{self, Budgets, Choices, Part, known_magic, stat_cost},
    numbers::{Skill, Stat, TIERS},
    outfit::Outfit,
    pack::Content,
    recruit,
};

const MOST_CHANGES: usize = 6;
/// The hero being built, alone on a stage.
const SUBJECT: Who = Who::at(0);

struct Bench<'a> {
    content: &'a Content,
    level: i32,
    choices: Choices,
    outfit: Outfit,
    /// The hero who is levelling up.
    hero: Option<&'a crate::Creature>,
    problems: Vec<Problem>,
    numbers: Vec<Number>,
    /// How the build fares against a plain foe.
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
    let level = who.map_or(level.clamp(1, content.settings.top_level), |who| lens.stage.profile(who).outfit.level);
    let build = build.cloned().or_else(|| Some(hero?.body.choices()?.to_build())).unwrap_or_default();
    let (choices, unreadable) = Choices::read(content, &build);
    let outfit = Outfit::built(content, &choices, level);
    let mut bench = Bench {
        content,
        level,
        choices,
        outfit,
        hero,
        problems: Vec::new(),
        numbers: Vec::new(),
        measures: Measures::default(),
    };
    let stage = bench.stage(&bench.choices);
    (bench.problems, bench.numbers) = (bench.judge(&bench.choices), numbers(&stage));
    bench.measures = Bout::new(&stage, SUBJECT).measures();
    let (party, needs) = party::party(lens, (&bench.choices, level), who, others);
    let is_ready = bench.outfit.class.is_some();
    let is_open =
        |part: &&Part| hero.is_none() || matches!(part, Part::Stats | Part::Skills | Part::Abilities | Part::Spells);
    BuilderView {
        build,
        level,
        steps: Part::ALL.iter().filter(is_open).filter_map(|part| bench.step(*part)).collect(),
        sheet: is_ready
            .then(|| Lens { stage: &stage, viewer: fablehowl_campaign::Viewer::Onlooker }.plain_sheet(SUBJECT)),
        strengths: if is_ready { party::strengths(&stage, SUBJECT) } else { Vec::new() },
        weak_spots: if is_ready { party::weak_spots(&stage, SUBJECT) } else { Vec::new() },
        party,
        needs,
        later: party::later(content, &bench.choices, level),
        suggested: character::suggestion(content, &bench.choices, hero.is_some(), level).map(|it| it.to_build()),
        problems: unreadable.into_iter().chain(bench.problems).collect(),
    }
}

/// What an option may change, the most telling first.
fn numbers(stage: &Stage<'_>) -> Vec<Number> {
    let stats = Stat::ALL.iter().map(|stat| figures::stat(stage, SUBJECT, *stat));
    // The two defences are among the combat numbers already.
    let skills = Skill::ALL.iter().filter(|skill| !matches!(skill, Skill::Maneuvers | Skill::Dodge));
    (stats.chain(figures::combat(stage, SUBJECT)).chain(figures::extras(stage, SUBJECT)))
        .chain(skills.map(|skill| figures::skill(stage, SUBJECT, *skill)))
        .collect()
}

impl<'a> Bench<'a> {
    fn committed(&self) -> Option<&'a Choices> {
        self.hero?.body.choices()
    }

    fn judge(&self, choices: &Choices) -> Vec<Problem> {
        match self.committed() {
            Some(before) => character::problems_of_growing(self.content, before, choices, self.level),
            None => character::problems(self.content, choices, self.level),
        }
    }

    fn stage(&self, choices: &Choices) -> Stage<'a> {
        let creature = match self.hero {
            Some(hero) => {
                let mut hero = Creature { veil: Default::default(), leader: None, ..hero.clone() };
                hero.body.makeup = Makeup::Built(choices.clone().into());
                hero
            }
            None => Creature::new(
                Id::known("draft"),
                recruit::built(self.content, choices.clone(), self.level),
                Side::Party,
                Role::Hero,
            ),
        };
        Stage::new(self.content, World { creatures: vec![creature], ..World::default() })
    }

    fn step(&self, part: Part) -> Option<BuildStep> {
        let (content, choices) = (self.content, &self.choices);
        let is_for_class =
            |classes: &[Id]| classes.is_empty() || choices.class.is_some_and(|class| classes.contains(&class));
        let (kind, help, empty, options) = match part {
            Part::Race => (StepKind::One, "Your people give you traits and innate abilities.", "", {
                self.picks(part, &content.races, choices.race.as_slice(), |_| true, catalog::race)
            }),
            Part::Subrace => (StepKind::One, "Where among them do you come from?", "Choose a race first.", {
                self.picks(
                    part,
                    &content.subraces,
                    choices.subrace.as_slice(),
                    |it| Some(it.race) == choices.race,
                    catalog::subrace,
                )
            }),
            Part::Class => {
                (StepKind::One, "Your class sets your health, your hybrid stats and what you can learn.", "", {
                    self.picks(part, &content.classes, choices.class.as_slice(), |_| true, catalog::class)
                })
            }
            Part::Stats => (
                StepKind::Points,
                "A higher stat costs more to raise. Points can be saved for later levels.",
                "",
                self.stats(),
            ),
            Part::Skills => (
                StepKind::Points,
                "Each level adds to a skill's bonus. Train your weapon and one defence first.",
                "",
                self.skills(),
            ),
            Part::Abilities => (
                StepKind::Many,
                "Stronger ones open at later levels, and points can be saved for them.",
                "",
                self.abilities(&is_for_class),
            ),
            Part::Spells if choices.spells.is_empty() && known_magic(content, &self.outfit).next().is_none() => {
                return None;
            }
            Part::Spells => (
                StepKind::Many,
                "A spell starts on a Magic roll. The slow ones are strong, and can be interrupted.",
                "",
                self.spells(),
            ),
            Part::Kit => (StepKind::One, "What you set out with.", "Choose a class first.", {
                self.picks(part, &content.kits, choices.kit.as_slice(), |it| is_for_class(&it.classes), catalog::kit)
            }),
        };
        let budget = Budgets::of(content, choices, &self.outfit).of_part(part);
        Some(BuildStep {
            help: help.to_owned(),
            budget: budget.map(|it| view::Budget { unit: format!("{}s", it.unit), left: it.left(), total: it.total }),
            options,
            empty: if empty.is_empty() { "The packs have nothing to choose here." } else { empty }.to_owned(),
            ..BuildStep::new(part.key(), part.label(), kind)
        })
    }

    /// `value` is what the option stands at, and `next` what picking or raising it would make it.
    fn option(&self, part: Part, entry: EntryCard, value: i32, next: i32) -> BuildOption {
        let mut after = self.choices.clone();
        let barred = after.set(&self.content.settings, part, entry.id, next).err().or_else(|| {
            let is_its_own =
                |it: &Problem| it.step.as_str() == part.key() && it.option.is_none_or(|option| option == entry.id);
            let own = self.judge(&after).into_iter().find(|it| is_its_own(it) && !self.problems.contains(it))?;
            let budget =
                Budgets::of(self.content, &self.choices, &self.outfit).of_part(part).filter(|_| own.option.is_none());
            Some(budget.map_or(own.message, |budget| match budget.left() {
                ..=0 => format!("No {}s are left.", budget.unit),
                left => format!("It costs more than the {} left.", budget.counted(left)),
            }))
        });
        let changes = if after == self.choices { Vec::new() } else { self.changes(&after, &entry) };
        BuildOption {
            entry,
            group: String::new(),
            value,
            value_label: String::new(),
            cost: String::new(),
            changes,
            barred,
            can_lower: false,
        }
    }

    fn changes(&self, after: &Choices, entry: &EntryCard) -> Vec<String> {
        let (has_class, name, stage) = (self.choices.class.is_some(), &entry.name, self.stage(after));
        let changes = numbers(&stage).into_iter().filter_map(|new| {
            let old = self.numbers.iter().find(|old| old.label == new.label).map_or(0, |old| old.value.total);
            // A stat's own rise is plain to see, and until there is a class only the stats mean anything.
            let is_stat = Stat::ALL.iter().any(|stat| stat.label() == new.label);
            let is_news = if is_stat { new.label != *name } else { has_class };
            (is_news && old != new.value.total).then(|| format!("{} {old} → {}", new.label, new.value.total))
        });
        let odds = has_class.then(|| Bout::new(&stage, SUBJECT).news(&self.measures, entry.id));
        changes.take(MOST_CHANGES).chain(odds.into_iter().flatten()).collect()
    }

    /// Whatever is chosen stays on show, so that it can be unpicked (P16).
    fn picks<T>(
        &self,
        part: Part,
        shelf: &Shelf<T>,
        chosen: &[Id],
        suits: impl Fn(&Entry<T>) -> bool,
        card: impl Fn(&Content, &Entry<T>) -> EntryCard,
    ) -> Vec<BuildOption> {
        let kept = self.committed().map_or(&[][..], |it| if part == Part::Spells { &it.spells } else { &it.abilities });
        let lost = chosen.iter().filter(|id| shelf.get(**id).is_none()).map(|id| EntryCard::lost(EntryKind::Rule, *id));
        let cards = shelf
            .iter()
            .filter(|entry| chosen.contains(&entry.id) || suits(entry))
            .map(|entry| card(self.content, entry));
        let options = cards.chain(lost).map(|entry| {
            let is_chosen = chosen.contains(&entry.id);
            let can_lower = is_chosen && matches!(part, Part::Abilities | Part::Spells) && !kept.contains(&entry.id);
            let option = self.option(part, entry, is_chosen.into(), 1);
            BuildOption { can_lower, barred: option.barred.clone().filter(|_| !is_chosen), ..option }
        });
        options.collect()
    }

    fn stats(&self) -> Vec<BuildOption> {
        let settings = &self.content.settings;
        let hybrid = self.outfit.class.map_or(&[][..], |class| &self.content.classes[class].hybrid);
        let options = Stat::ALL.iter().zip(&self.numbers).map(|(&stat, on_sheet)| {
            let value = self.choices.stat(settings, stat);
            let caption = if hybrid.contains(&stat) { "Hybrid stat" } else { "" };
            let entry = EntryCard {
                text: stat.uses().to_owned(),
                ..EntryCard::bare(EntryKind::Rule, Id::known(stat.key()), stat.label(), caption)
            };
            let in_all = (on_sheet.value.total != value).then(|| format!("{} with bonuses", on_sheet.value.total));
            BuildOption {
                value_label: in_all
                    .into_iter()
                    .chain((!caption.is_empty()).then(|| caption.to_owned()))
                    .collect::<Vec<_>>()
                    .join(" · "),
                cost: counted(stat_cost(settings, value + 1) - stat_cost(settings, value), "point"),
                can_lower: value > self.committed().map_or(settings.stat_start, |it| it.stat(settings, stat)),
                ..self.option(Part::Stats, entry, value, value + 1)
            }
        });
        options.collect()
    }

    fn skills(&self) -> Vec<BuildOption> {
        let options = Skill::ALL.iter().map(|&skill| {
            let level = self.choices.skill(skill);
            let stat = if skill == Skill::Magic { self.outfit.archetype.stat() } else { skill.stat() };
            BuildOption {
                group: skill.group().to_owned(),
                value_label: format!("{} · {}", TIERS[level as usize], stat.label()),
                cost: counted(self.content.settings.skill_level_cost, "point"),
                can_lower: level > self.committed().map_or(0, |it| it.skill(skill)),
                ..self.option(
                    Part::Skills,
                    EntryCard::bare(EntryKind::Rule, Id::known(skill.key()), skill.label(), ""),
                    level,
                    level + 1,
                )
            }
        });
        options.collect()
    }

    fn abilities(&self, is_for_class: &dyn Fn(&[Id]) -> bool) -> Vec<BuildOption> {
        let abilities = &self.content.abilities;
        let suits = |it: &Entry<crate::pack::Ability>| !it.innate && is_for_class(&it.classes);
        let mut options = self.picks(Part::Abilities, abilities, &self.choices.abilities, suits, catalog::ability);
        let rank = |id: Id| {
            abilities
                .get(id)
                .map(|it| (it.level > self.level, it.level <= self.level && it.classes.is_empty(), it.level))
        };
        options.sort_by_key(|option| rank(option.entry.id));
        for option in &mut options {
            let Some(ability) = abilities.get(option.entry.id) else { continue };
            option.cost = counted(ability.points, "point");
            option.group = match (ability.level > self.level, ability.classes.is_empty()) {
                (true, _) => "At later levels",
                (false, false) => "For your class",
                (false, true) => "For anyone",
            }
            .to_owned();
        }
        options
    }

    /// The tiers that are open, and the next.
    fn spells(&self) -> Vec<BuildOption> {
        let (content, spells) = (self.content, &self.content.spells);
        let suits = |spell: &Entry<crate::pack::Spell>| {
            let mut access =
                known_magic(content, &self.outfit).filter(|magic| magic.archetypes.contains(&spell.archetype));
            let shown = |tiers: &[i32]| tiers.len().min(1 + tiers.iter().filter(|opens| **opens <= self.level).count());
            !spell.innate && access.any(|magic| usize::from(spell.tier) <= shown(&magic.tiers))
        };
        let mut options = self.picks(Part::Spells, spells, &self.choices.spells, suits, catalog::spell);
        for option in &mut options {
            option.group = spells.get(option.entry.id).map_or(String::new(), |spell| format!("Tier {}", spell.tier));
        }
        options.sort_by(|a, b| a.group.cmp(&b.group));
        options
    }
}
