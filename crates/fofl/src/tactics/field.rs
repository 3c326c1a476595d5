//! One look over the fight: whom to strike, and who needs help.

use fablehowl_campaign::{Life, Role, Square, Tactics, Who};

use super::Playbook;
use crate::{
    Stage,
    pack::Flag,
    situation::{Situation, is_under},
    targets::{self, Targets},
};

pub(super) struct Field {
    pub who: Who,
    pub tactics: Tactics,
    pub threat: f32,
    pub at: Option<Square>,
    /// Those who stand and are known to be there, the user among the allies.
    pub foes: Targets,
    pub allies: Targets,
    /// The foe to strike, and how many feet out of range they are.
    pub mark: Option<Who>,
    pub gap: i32,
    pub nearest: Option<Who>,
    /// To the nearest foe. With the grid off, everyone is beside everyone.
    pub clearance: i32,
    /// Walking away would give a foe an opportunity.
    pub is_engaged: bool,
    /// The ally with the least share of their hit points, who may be dying.
    pub neediest: Who,
    /// They are at half or less.
    pub is_in_trouble: bool,
    pub whim: usize,
}

impl Field {
    pub fn survey(stage: &Stage<'_>, who: Who, tactics: Tactics) -> Self {
        let playbook = Playbook::of(stage, who);
        let mut field = Self {
            who,
            tactics,
            threat: playbook.threat,
            at: stage.world().square(who),
            foes: Targets::new(),
            allies: Targets::new(),
            mark: None,
            gap: 0,
            nearest: None,
            clearance: i32::MAX,
            is_engaged: false,
            neediest: who,
            is_in_trouble: false,
            whim: if tactics == Tactics::Careless { stage.whim(who) } else { 0 },
        };
        let (mut least_health, mut most_tempting) = (1.0, f32::MIN);
        for each in stage.world().everyone() {
            let creature = &stage[each];
            if creature.life == Life::Dead || !targets::is_at_hand(stage, each) {
                continue;
            }
            if !targets::are_foes(stage, who, each) {
                field.allies.extend((creature.life == Life::Standing).then_some(each));
                if creature.wounds > 0 && creature.role != Role::Summon && stage.health_share(each) < least_health {
                    (field.neediest, least_health) = (each, stage.health_share(each));
                }
            } else if creature.life == Life::Standing && !creature.veil.hidden {
                let feet = field.feet_to(stage, each);
                field.foes.push(each);
                field.is_engaged |= feet <= stage.profile(each).outfit.arm.reach;
                if feet < field.clearance {
                    (field.nearest, field.clearance) = (Some(each), feet);
                }
                let gap = (feet - playbook.range).max(0);
                let tempting = field.temptation(stage, each, feet, gap);
                if tempting > most_tempting && !is_under(stage, who, Flag::Charmed, each) {
                    (field.mark, field.gap, most_tempting) = (Some(each), gap, tempting);
                }
            }
        }
        field.is_in_trouble = least_health <= 0.5;
        field
    }

    #[inline]
    pub fn feet_to(&self, stage: &Stage<'_>, other: Who) -> i32 {
        self.at.zip(stage[other].square).map_or(0, |(from, to)| from.feet_to(to))
    }

    /// The user has moved since the survey, or the mark has moved or fallen.
    #[inline]
    pub fn is_stale(&self, stage: &Stage<'_>) -> bool {
        let range = Playbook::of(stage, self.who).range;
        let has_gone = |mark: Who| !stage[mark].is_up() || (self.feet_to(stage, mark) - range).max(0) != self.gap;
        stage.world().square(self.who) != self.at || self.mark.is_some_and(has_gone)
    }

    /// The highest is the mark.
    #[inline]
    fn temptation(&self, stage: &Stage<'_>, foe: Who, feet: i32, gap: i32) -> f32 {
        match self.tactics {
            // The damage that felling them would stop, for each turn that it would take.
            Tactics::Sharp => {
                let armour = Situation::alone(stage, foe).figure(Situation::add_ac).max(1) as f32;
                Playbook::of(stage, foe).threat / (stage.health(foe) as f32 * armour * (1.0 + gap as f32 / 5.0))
            }
            // Whoever is in range, then the bloodied, then the nearest. Among equals, the side spreads out.
            Tactics::Ordinary => {
                let health = stage.health(foe);
                let lot = ((foe.0 + 1) * (self.who.0 + 3) % 5) as f32;
                -100.0 * gap as f32
                    + if health <= stage[foe].wounds { 99.0 / health as f32 } else { -feet as f32 - lot }
            }
            Tactics::Careless => ((self.whim >> (foe.0 % 8 * 3)) % 8) as f32 - 2.0 * gap as f32,
            Tactics::AttacksOnly => 0.0,
        }
    }

    /// How likely an ally is to be attacked before their next turn, from 0 to 1.
    #[inline]
    pub fn exposure(&self, stage: &Stage<'_>, ally: Who) -> f32 {
        const CLOSE: i32 = 10;
        let is_close = |foe: &Who| stage.world().feet_between(ally, *foe).is_none_or(|feet| feet <= CLOSE);
        let is_pressed = if ally == self.who { self.clearance <= CLOSE } else { self.foes.iter().any(is_close) };
        if is_pressed { 1.0 } else { 0.3 }
    }
}
