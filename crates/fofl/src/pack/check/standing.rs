//! Checks on standing rules, formulas and conditions.

use fablehowl_rules::{Id, pack::Place};

use super::{Checker, Scope};
use crate::{
    numbers::{Formula, Name, Quantity, Trait, Value, is_rolled},
    pack::{Condition, Fact, Flag, Modifier, Moment, RollKind, Traits, Twist},
};

impl Traits {
    pub(crate) fn does_something(&self) -> bool {
        let Self { modify, rolls, flags, resists, vulnerable, ignores, immune, triggers, grants, improves, .. } = self;
        let damage = resists.len() + vulnerable.len() + ignores.len();
        modify.len()
            + rolls.len()
            + flags.len()
            + damage
            + immune.len()
            + triggers.len()
            + grants.len()
            + improves.len()
            > 0
            || !self.pools.is_empty()
    }
}

impl Checker<'_> {
    pub(super) fn traits(&mut self, place: &Place, traits: &Traits, scope: Scope) {
        traits.modify.iter().for_each(|modifier| self.modifier(place, modifier, scope));
        traits.immune.iter().for_each(|id| self.effect_word(place, *id));
        traits.grants.iter().for_each(|id| self.known(place, *id));
        self.faults.exists(place, &self.content.abilities, traits.improves.iter().copied());
        for (pool, size) in &traits.pools {
            self.pool(place, *pool);
            self.standing_formula(place, pool.as_str(), size, scope);
        }
        for rule in &traits.rolls {
            self.conditions(place, &rule.conditions);
            let fits = match rule.on {
                RollKind::Damage | RollKind::Healing => matches!(rule.is, Twist::Optimistic | Twist::Pessimistic),
                RollKind::Attacked => rule.is != Twist::Proficient,
                _ => true,
            };
            self.faults.unless(fits, place, rule.is.key(), format!("That cannot apply to {}.", rule.on.label()));
        }
        for flag in traits.flags.iter().filter(|flag| {
            matches!(
                flag,
                Flag::Charmed | Flag::Held | Flag::Timeless | Flag::Carved | Flag::VampireBlood | Flag::Vampire
            )
        }) {
            self.faults.unless(scope.power, place, flag.key(), "Only an effect can carry this flag.");
        }
        for trigger in &traits.triggers {
            let fires = !matches!(trigger.on, Moment::Rolled | Moment::Saved);
            self.faults.unless(fires, place, trigger.on.key(), "This moment is for an effect's `ends_on` alone.");
            self.conditions(place, &trigger.conditions);
            self.steps(place, &trigger.steps, Scope { dealt: true, ..scope });
        }
    }

    fn modifier(&mut self, place: &Place, Modifier { value, by, conditions }: &Modifier, scope: Scope) {
        self.standing_formula(place, value.key(), by, scope);
        self.conditions(place, conditions);
        let is_fixed = match value {
            Value::Stat(_) => {
                let is_circular = by.names().any(|name| matches!(name, Name::Stat(_) | Name::Quantity(Quantity::Key)));
                self.faults.unless(!is_circular, place, value.key(), "A modifier to a stat cannot name a stat or key.");
                true
            }
            Value::Trait(other) => matches!(other, Trait::Health | Trait::Reach) || *other >= Trait::Carry,
        };
        self.faults.unless(
            !is_fixed || conditions.is_empty(),
            place,
            value.key(),
            "This modifier takes no conditions.",
        );
    }

    /// A formula that is worked out with the sheet, and so cannot depend on the sheet's results.
    pub(super) fn standing_formula(&mut self, place: &Place, word: &str, formula: &Formula, scope: Scope) {
        let holds = !is_rolled(formula) && formula.names().all(|name| name.quantity() <= Some(Quantity::Power));
        let message = "This has no dice, and can name only level, level_bonus, tier, key, extra, power and stats.";
        self.faults.unless(holds, place, word, message);
        self.formula(place, formula, scope);
    }

    pub(super) fn formula(&mut self, place: &Place, formula: &Formula, scope: Scope) {
        for quantity in formula.names().filter_map(Name::quantity) {
            let home = match quantity {
                Quantity::Power if !scope.power => "an effect",
                Quantity::Extra if !scope.extra => "an ability or an item's `use`",
                Quantity::Dealt if !scope.dealt => "a trigger, a reaction or an attack's `then`",
                _ => continue,
            };
            let key = quantity.key();
            self.faults.unless(false, place, key, format!("\"{key}\" means something only in {home}."));
        }
    }

    pub(super) fn conditions(&mut self, place: &Place, conditions: &[Condition]) {
        let content = self.content;
        for condition in conditions {
            match condition.fact {
                Fact::Has(id) | Fact::Marked(id) | Fact::Against(id) => self.effect_word(place, id),
                Fact::Is(word) => {
                    let words =
                        content.creatures.words().chain(content.species.words()).chain(content.lineages.words());
                    self.faults.among(place, word, "creature, species or lineage with the id or tag", words);
                }
                Fact::Wields(word) => self.faults.among(place, word, "item with the id or tag", content.items.words()),
                Fact::Using(word) => {
                    let words = content.abilities.words().chain(content.items.words()).chain(content.trainings.words());
                    self.faults.among(place, word, "ability, item or training with the id or tag", words);
                }
                _ => {}
            }
        }
    }

    pub(super) fn effect_word(&mut self, place: &Place, word: Id) {
        let terms = &self.content.terms;
        let words = self.content.effects.words().chain([terms.harmful, terms.helpful]);
        self.faults.among(place, word, "effect with the id or tag", words);
    }
}
