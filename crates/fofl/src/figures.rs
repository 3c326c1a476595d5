//! The numbers of a sheet. A roll adds up the very same parts.

use fablehowl_rules::{Explain, Part, Sum};

use crate::{
    numbers::{Stat, Trait},
    outfit::Arm,
    pack::{Burden, Content, Flag},
    profile::{Numbers, Profile},
    situation::Situation,
};

impl Numbers {
    #[inline]
    fn add_modifier<E: Explain>(&self, stat: Stat, sum: &mut Sum<E>) {
        sum.add(self.modifier(stat), || format!("{} {}", stat.label(), self.scores[stat as usize]));
    }
}

impl Profile {
    /// F33: AC before any modifier.
    pub(crate) fn add_armour<E: Explain>(&self, content: &Content, sum: &mut Sum<E>) {
        let (settings, outfit) = (&content.settings, &self.outfit);
        if let Some(block) = outfit.block {
            return sum.add(content.creatures[block].ac, || "Nature");
        }
        let worn = outfit.armor.map(|item| &content.items[item]).and_then(|item| Some((item, item.armor?)));
        let dexterity = self.numbers.modifier(Stat::Dexterity);
        let allowed = match worn {
            None => {
                sum.add(settings.unarmored_ac, || Part::house("No armour"));
                dexterity
            }
            Some((item, armor)) => {
                sum.add(settings.armor_base, || Part::house("Base"));
                sum.add(armor.bonus, || &item.name);
                if armor.burden == Burden::Heavy {
                    0
                } else {
                    dexterity.min(settings.armor_dexterity_caps[armor.burden as usize])
                }
            }
        };
        if allowed == dexterity {
            self.numbers.add_modifier(Stat::Dexterity, sum);
        } else {
            sum.outweigh(dexterity, || "Dexterity");
            sum.add(allowed, || Part::house("Dexterity, as far as the armour allows"));
        }
        if let Some(class) = outfit.class.map(|class| &content.classes[class]) {
            sum.add(class.defence, || &class.name);
        }
    }
}

impl Situation<'_, '_> {
    /// Adds the parts that `base` does, then the modifiers, then whatever the GM has fixed in place of them all.
    #[inline(always)]
    pub fn add_figure<E: Explain>(self, of: Trait, sum: &mut Sum<E>, base: impl FnOnce(&mut Sum<E>)) {
        let from = sum.total();
        base(sum);
        self.finish_figure(of, from, sum);
    }

    /// The same once those parts are added to a sum that was at `from`.
    #[inline(always)]
    fn finish_figure<E: Explain>(self, of: Trait, from: i32, sum: &mut Sum<E>) {
        self.add(of, sum);
        self.profile.outfit.fix(of.into(), from, sum);
    }

    #[inline]
    pub fn add_modifier<E: Explain>(self, stat: Stat, sum: &mut Sum<E>) {
        self.profile.numbers.add_modifier(stat, sum);
    }

    /// F7
    #[inline]
    pub fn add_level_bonus<E: Explain>(self, sum: &mut Sum<E>) {
        sum.add(self.profile.numbers.level_bonus, || "Level Bonus");
    }

    /// F33
    #[inline(always)]
    pub fn add_ac<E: Explain>(self, sum: &mut Sum<E>) {
        self.add_figure(Trait::Ac, sum, |sum| {
            if E::LISTENS {
                self.profile.add_armour(self.stage.content, sum)
            } else {
                sum.add(self.profile.armour, || "")
            }
        });
    }

    /// F35
    #[inline]
    pub fn add_carry<E: Explain>(self, sum: &mut Sum<E>) {
        let (each, strength) =
            (self.stage.content.settings.carry_per_strength, self.profile.numbers.scores[Stat::Strength as usize]);
        self.add_figure(Trait::Carry, sum, |sum| {
            sum.add(each * strength, || Part::house(format!("{each} × Strength {strength}")))
        });
    }

    #[inline]
    pub fn add_speed<E: Explain>(self, sum: &mut Sum<E>) {
        let profile = self.profile;
        sum.add(profile.outfit.speed, || "Nature");
        self.add(Trait::Speed, sum);
        sum.at_least(0);
        if profile.stock.load > self.figure(Self::add_carry) {
            sum.become_(sum.total() / 2, || Part::house("Halved by the load"));
        }
        if profile.has(Flag::Slowed) {
            sum.become_(sum.total() / 2, || "Slowed");
        }
        if profile.has(Flag::Immobile) {
            sum.become_(0, || "Cannot move");
        }
        profile.outfit.fix(Trait::Speed.into(), 0, sum);
    }

    #[inline(never)]
    pub fn speed(self) -> i32 {
        self.figure(Self::add_speed).max(0)
    }

    #[inline]
    pub fn add_dc<E: Explain>(self, sum: &mut Sum<E>) {
        self.add_figure(Trait::Dc, sum, |sum| {
            sum.add(self.stage.content.settings.dc_base, || Part::house("Base"));
            self.add_level_bonus(sum);
            self.add_modifier(self.profile.numbers.key, sum);
        });
    }

    /// F34. Without an arm, it is an attack by the key stat.
    #[inline]
    pub fn add_attack<E: Explain>(self, arm: Option<Arm>, proficient: bool, sum: &mut Sum<E>) {
        self.add_figure(Trait::Attack, sum, |sum| {
            self.add_modifier(if arm.is_some() { Stat::Dexterity } else { self.profile.numbers.key }, sum);
            if proficient || arm.is_none_or(|arm| arm.trained) {
                self.add_level_bonus(sum);
            }
        });
    }

    /// F18, F34: what is added to a weapon's dice.
    #[inline(always)]
    pub fn add_weapon_damage<E: Explain>(self, arm: Arm, sum: &mut Sum<E>) {
        let from = sum.total();
        if arm.dice.is_none() {
            sum.add(self.stage.content.settings.unarmed_damage, || Part::house("Empty hand"));
        }
        if !arm.ranged {
            self.add_modifier(Stat::Strength, sum);
        }
        self.finish_figure(Trait::Damage, from, sum);
    }
}
