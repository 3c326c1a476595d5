//! What a level gives to spend, and what things cost (H11, H12, H13, H44).

use super::{Choices, Part};
use crate::{
    outfit::Outfit,
    pack::{Content, Magic, Settings},
};

/// H11: the points it takes to raise a stat from its start to `value`.
pub(crate) fn stat_cost(settings: &Settings, value: i32) -> i32 {
    let cost_of = |step: i32| 1 + settings.stat_cost_limits.iter().filter(|limit| step > **limit).count() as i32;
    (settings.stat_start + 1..=value).map(cost_of).sum()
}

/// H44: the class's access to spells, and any that abilities add.
pub(crate) fn known_magic<'c>(content: &'c Content, outfit: &Outfit) -> impl Iterator<Item = &'c Magic> {
    let class = outfit.class.and_then(|class| content.classes[class].rules.magic.as_ref());
    class.into_iter().chain(outfit.abilities(content).filter_map(|ability| ability.rules.magic.as_ref()))
}

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub part: Part,
    /// In the singular.
    pub unit: &'static str,
    pub total: i32,
    pub spent: i32,
}

impl Budget {
    pub fn left(self) -> i32 {
        self.total.saturating_sub(self.spent)
    }

    /// "3 stat points".
    pub fn counted(self, number: i32) -> String {
        crate::show::counted(number, self.unit)
    }
}

pub(crate) struct Budgets(pub [Budget; 4]);

impl Budgets {
    pub fn of(content: &Content, choices: &Choices, outfit: &Outfit) -> Self {
        let (settings, level) = (&content.settings, outfit.level);
        let by_level = |first: i32, later: i32| first.saturating_add(later.saturating_mul(level - 1));
        let spells = known_magic(content, outfit).map(|magic| magic.known.typical(|_| level).max(0));
        Self([
            Budget {
                part: Part::Stats,
                unit: "stat point",
                total: by_level(settings.stat_points, settings.stat_points_per_level),
                spent: choices.stats.values().map(|value| stat_cost(settings, *value)).sum(),
            },
            Budget {
                part: Part::Skills,
                unit: "skill point",
                total: by_level(settings.skill_points, settings.skill_points_per_level),
                spent: choices.skills.values().sum::<i32>().saturating_mul(settings.skill_level_cost),
            },
            Budget {
                part: Part::Abilities,
                unit: "ability point",
                total: by_level(settings.ability_points, settings.ability_points_per_level),
                spent: choices.abilities.iter().filter_map(|id| content.abilities.get(*id)).map(|it| it.points).sum(),
            },
            Budget {
                part: Part::Spells,
                unit: "spell",
                total: spells.fold(0, i32::saturating_add),
                spent: choices.spells.len() as i32,
            },
        ])
    }

    pub fn of_part(&self, part: Part) -> Option<Budget> {
        self.0.iter().copied().find(|budget| budget.part == part)
    }
}
