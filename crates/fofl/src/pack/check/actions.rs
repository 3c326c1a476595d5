//! Checks on actions and their steps.

use fablehowl_rules::{Id, pack::Place};

use super::{Checker, Scope};
use crate::{
    numbers::{Category, is_rolled},
    pack::{Action, Aim, Cue, Step, Traits},
};

const DEEPEST_STEPS: usize = 4;
const MOST_STEPS: usize = 12;

impl Checker<'_> {
    pub(super) fn exclusions(&mut self, place: &Place, categories: &[Category]) {
        for category in categories {
            let message = "This must be offensive, defensive, utility or reaction.";
            self.faults.unless(*category <= Category::Reaction, place, category.key(), message);
        }
    }

    pub(super) fn action(&mut self, place: &Place, action: &Action, system: Option<Id>, traits: &Traits) {
        let reacts = action.category == Category::Reaction;
        let scope = Scope { extra: true, dealt: reacts, cue: action.on, ..Scope::default() };
        self.exclusions(place, &action.excludes);
        self.exclusions(place, &action.delays);
        self.conditions(place, &action.conditions);
        self.steps(place, &action.steps, scope);
        self.steps(place, &action.prepared, scope);
        self.cost(place, action, system);
        for (field, formula) in
            [("up_to", &action.up_to), ("parts", &action.parts), ("uses", &action.uses), ("feet", &action.feet)]
        {
            let Some(formula) = formula else { continue };
            self.faults.unless(!is_rolled(formula), place, field, "This has no dice.");
            self.formula(place, formula, Scope { dealt: false, ..scope });
        }
        action.range.iter().for_each(|range| self.faults.within(place, "range", *range, 5..=1000));
        action.area.iter().for_each(|area| self.faults.within(place, "feet", area.feet, 5..=300));
        let is_aimed = action.targets != Aim::User || action.up_to.is_some() || action.area.is_some();
        let revives = action.has(|step| matches!(step, Step::Revive { .. }));
        let teleports = action.has(|step| matches!(step, Step::Teleport { .. }));
        let catches = matches!(action.targets, Aim::Foe | Aim::Ally | Aim::OtherAlly | Aim::Creature);
        let counts_twice = action.uses.is_some() && traits.triggers.iter().any(|trigger| trigger.once.is_some());
        for (holds, word, message) in [
            (reacts == action.on.is_some(), "category", "A reaction needs `on`, and nothing else has one."),
            (reacts || action.prepared.is_empty(), "prepared", "Only a reaction can be prepared."),
            (!reacts || !is_aimed, "targets", "A reaction answers its cue: it has no `targets`, `up_to` or `area`."),
            (action.steps.len() + action.prepared.len() > 0, "category", "An action needs at least one step."),
            (revives == (action.targets == Aim::Dead), "targets", "`revive` and `targets = \"dead\"` go together."),
            (teleports || action.targets != Aim::Square, "targets", "Only a `teleport` is aimed at a square."),
            (
                !teleports || reacts || action.targets != Aim::User,
                "targets",
                "A `teleport` needs a square or creature.",
            ),
            (
                action.area.is_none() || (catches && action.up_to.is_none()),
                "area",
                "An area catches `targets`, with no `up_to`.",
            ),
            (action.parts.is_none() || action.category.is_slot(), "parts", "Only an action in a slot can be split."),
            (
                action.on_self.is_none_or(|own| own.is_slot() && action.category.is_slot()),
                "on_self",
                "Both must be slots.",
            ),
            (
                !action.excludes.contains(&action.category) || reacts,
                "excludes",
                "An action cannot exclude its own slot.",
            ),
            (!counts_twice, "uses", "An entry has `uses` or a trigger with `once`, not both."),
        ] {
            self.faults.unless(holds, place, word, message);
        }
    }

    fn cost(&mut self, place: &Place, action: &Action, system: Option<Id>) {
        let any = self.content.terms.any;
        let pools = || action.cost.pools().chain(&action.any_of).copied().filter(|pool| *pool != any);
        pools().for_each(|pool| self.pool(place, pool));
        action.cost.iter().for_each(|(pool, points)| self.faults.within(place, pool.as_str(), *points, 1..=100));
        let mut systems =
            pools().filter_map(|pool| self.content.pool(pool)).map(|(.., system)| system.id).chain(system);
        let first = systems.next();
        let is_mixed = systems.any(|other| Some(other) != first);
        self.faults.unless(!is_mixed, place, "cost", "A cost draws on the pools of one system, the ability's own.");
        let takes_any = action.cost.of(any).is_some();
        self.faults.unless(!takes_any || first.is_some(), place, "any", "Say which pools with `any_of`.");
        self.faults.unless(takes_any || action.any_of.is_empty(), place, "any_of", "This goes with a cost of `any`.");
        if let Some(upcast) = action.upcast {
            self.faults.unless(!action.cost.is_empty(), place, "upcast", "Only an action with a cost can be up-cast.");
            self.faults.within(place, "most", upcast.most, 1..=10);
            self.faults.within(place, "each", upcast.each, 1..=100);
        }
    }

    pub(super) fn steps(&mut self, place: &Place, steps: &[Step], scope: Scope) {
        if !steps.is_empty() && (scope.depth >= DEEPEST_STEPS || steps.len() > MOST_STEPS) {
            let message = format!("A list has at most {MOST_STEPS} steps, nested at most {DEEPEST_STEPS} deep.");
            return self.faults.unless(false, place, "steps", message);
        }
        for step in steps {
            step.formulas().into_iter().flatten().for_each(|formula| self.formula(place, formula, scope));
            self.step(place, step);
            self.answer(place, step, scope.cue);
            let dealt = scope.dealt || matches!(step, Step::Strike { .. } | Step::Attack { .. });
            let inner = Scope { depth: scope.depth + 1, dealt, ..scope };
            step.inner().into_iter().for_each(|steps| self.steps(place, steps, inner));
        }
    }

    fn step(&mut self, place: &Place, step: &Step) {
        let content = self.content;
        if let Step::Attack { damage, kind, .. } | Step::Save { damage, kind, .. } = step {
            self.faults.unless(
                damage.terms().is_empty() == kind.is_none(),
                place,
                "damage",
                "`damage` and `type` go together.",
            );
        }
        match step {
            Step::Apply { effect, strength, rounds, minutes, until, .. } => {
                self.faults.exists(place, &content.effects, [*effect]);
                let spans = [rounds.is_some(), minutes.is_some_and(|minutes| minutes > 0), until.is_some()];
                let is_timed =
                    spans.iter().filter(|given| **given).count() == 1 && !rounds.as_ref().is_some_and(is_rolled);
                let message = "Say how long it lasts with exactly one of `rounds` (no dice), `minutes` and `until`.";
                self.faults.unless(is_timed, place, effect.as_str(), message);
                if let Some(needs) = content.effects.get(*effect).map(|kind| kind.has_strength()) {
                    let message =
                        format!("This effect {} a `strength`.", if needs { "needs" } else { "makes no use of" });
                    self.faults.unless(needs != strength.terms().is_empty(), place, effect.as_str(), message);
                }
            }
            Step::Remove { what, .. } | Step::Escape { from: what, .. } => self.effect_word(place, *what),
            Step::Weaken { effect, .. } => self.faults.exists(place, &content.effects, [*effect]),
            Step::If { conditions, .. } => self.conditions(place, conditions),
            Step::Save { stat, .. } => self.save(place, Some(*stat)),
            Step::Check { dc, passed, failed, .. } => {
                self.faults.unless(
                    dc.is_some() || passed.len() + failed.len() == 0,
                    place,
                    "check",
                    "This needs a `dc`.",
                );
            }
            Step::Chance { sides, .. } => self.faults.within(place, "sides", *sides, 2..=100),
            Step::Shift { feet, .. } => self.faults.within(place, "feet", *feet, 5..=30),
            Step::Strike { rank, .. } => self.faults.within(place, "rank", *rank, -5..=5),
            Step::Refresh { category, .. } | Step::Exclude { category, .. } => self.exclusions(place, &[*category]),
            Step::Restore { what, .. } => {
                let pools = content.systems.iter().flat_map(|system| &system.pools).map(|pool| pool.id);
                let used = content.abilities.iter().map(|each| each.id).chain(content.items.iter().map(|each| each.id));
                self.faults.among(place, *what, "pool, ability or item", pools.chain(used).chain([content.terms.any]));
            }
            Step::Summon { creature, count } => {
                self.faults.exists(place, &content.creatures, [*creature]);
                self.faults.within(place, "count", *count, 1..=6);
            }
            _ => {}
        }
    }

    /// A step that changes what is being reacted to needs the right cue.
    fn answer(&mut self, place: &Place, step: &Step, cue: Option<Cue>) {
        let (word, cues): (_, &[Cue]) = match step {
            Step::Guard { .. } => ("guard", &[Cue::Hit, Cue::AllyHit]),
            Step::Dodge { .. } => ("dodge", &[Cue::Hit, Cue::AllyHit]),
            Step::Soften { .. } => ("soften", &[Cue::Hit, Cue::AllyHit, Cue::Damage, Cue::AllyDamage]),
            Step::Intercept {} => ("intercept", &[Cue::AllyHit]),
            Step::Boost { .. } => ("boost", &[Cue::FailsSave, Cue::AllyFailsSave]),
            Step::Cancel {} => ("cancel", &[Cue::FoeSpecial, Cue::Teleport]),
            Step::Follow {} => ("follow", &[Cue::Teleport]),
            _ => return,
        };
        let message = format!(
            "This step belongs in a reaction on {}.",
            cues.iter().map(|cue| cue.key()).collect::<Vec<_>>().join(" or ")
        );
        self.faults.unless(cue.is_some_and(|cue| cues.contains(&cue)), place, word, message);
    }
}
