//! What there is to spend in each step.

use fablehowl_rules::prose::counted;

use super::{Draft, Method, Part};
use crate::{
    numbers::{Formula, Stat, Trait},
    pack::Settings,
};

pub(crate) struct Budget {
    /// One and several.
    pub unit: [String; 2],
    pub total: i32,
    pub spent: i32,
}

impl Budget {
    pub fn left(&self) -> i32 {
        self.total - self.spent
    }

    pub fn counted(&self, number: i32) -> String {
        if number == 1 { counted(1, &self.unit[0]) } else { format!("{number} {}", self.unit[1]) }
    }
}

/// F30: the price of a score in a point buy.
pub(crate) fn score_cost(settings: &Settings, score: i32) -> i32 {
    let step = |to: i32| 1 + settings.stat_cost_limits.iter().filter(|limit| to > **limit).count() as i32;
    (settings.stat_start + 1..=score).map(step).sum()
}

impl Draft<'_> {
    /// F32, F50 to F54
    pub fn budget(&self, part: Part) -> Option<Budget> {
        let (settings, outfit) = (&self.content.settings, &self.outfit);
        let reached = |levels: &[i32]| levels.iter().filter(|level| **level <= outfit.numbers.level).count() as i32;
        let more = |of: Trait| outfit.tally.bonuses[of as usize];
        let worth = |formula: &Formula| outfit.numbers.worth(formula, Default::default());
        let plural = |unit: &str| [unit.to_owned(), format!("{unit}s")];
        let system = || outfit.system.map(|system| &self.content.systems[system]);
        let mut spent = self.choices.of(part).iter().map(|(_, number)| number).sum();
        let (unit, total) = match part {
            Part::Stats if self.choices.method() == Method::Points => {
                spent = Stat::ALL.iter().map(|stat| score_cost(settings, self.choices.score(settings, *stat))).sum();
                (plural("point"), settings.stat_points)
            }
            Part::Increases => (plural("stat point"), reached(&settings.stat_increase_levels) * settings.stat_increase),
            Part::Trainings => (plural("training"), settings.trainings.saturating_add(more(Trait::Trainings))),
            Part::Skills => (plural("skill"), reached(&settings.skill_levels).saturating_add(more(Trait::Skills))),
            Part::Pools => ([system()?.unit.clone(), system()?.unit.clone()], worth(&system()?.placed)),
            Part::Charms => (plural("charm"), worth(&system()?.charms)),
            Part::Specials => (system()?.noun.clone(), worth(&system()?.known).saturating_add(more(Trait::Specials))),
            Part::Readied => {
                let name = &outfit.readies(self.content)?.name;
                ([name.trim_end_matches('s').to_owned(), name.clone()], outfit.ready_count(self.content))
            }
            Part::Pinnacle => (plural("pinnacle"), reached(&[settings.top_level])),
            _ => return None,
        };
        Some(Budget { unit, total: total.max(0), spent })
    }

    /// "2 stat points, 1 spell": what later levels have brought, and there is still something to spend on.
    pub fn unspent(&self) -> Option<String> {
        let left = Part::ALL.iter().filter(|part| part.grows()).filter_map(|part| {
            let budget = self.budget(*part).filter(|budget| budget.left() > 0)?;
            self.options(*part).into_iter().any(|id| self.can_raise(*part, id)).then(|| budget.counted(budget.left()))
        });
        Some(left.collect::<Vec<_>>().join(", ")).filter(|left| !left.is_empty())
    }
}
