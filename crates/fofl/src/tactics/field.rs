//! One look over the fight: whom to strike, and who needs help.

use fablehowl_campaign::{Role, Square, Tactics, Who};

use super::Playbook;
use crate::{
    Stage,
    pack::Flag,
    situation::{Situation, is_under},
    targets::Targets,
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
    #[inline]
    pub fn survey(stage: &Stage<'_>, who: Who, tactics: Tactics) -> Self {
        let mut field = Self {
            who,
            tactics,
            threat: 0.0,
            at: None,
            foes: Targets::new(),
            allies: Targets::new(),
            mark: None,
            gap: 0,
            nearest: None,
            clearance: i32::MAX,
            is_engaged: false,
            neediest: who,
            is_in_trouble: false,
            whim: 0,
        };
        field.look(stage);
        field
    }

    /// Surveys it afresh.
    #[inline(never)]
    pub fn look(&mut self, stage: &Stage<'_>) {
        let playbook = Playbook::of(stage, self.who);
        (self.threat, self.at) = (playbook.threat, stage.world().square(self.who));
        self.whim = if self.tactics == Tactics::Careless { stage.whim(self.who) } else { 0 };
        self.look_at_foes(stage, playbook.range);
        self.look_to_allies(stage);
    }

    #[inline]
    fn look_at_foes(&mut self, stage: &Stage<'_>, range: i32) {
        (self.mark, self.gap, self.nearest, self.clearance, self.is_engaged) = (None, 0, None, i32::MAX, false);
        self.foes.clear();
        let mut most_tempting = f32::MIN;
        for &foe in stage.foes_of(stage[self.who].side) {
            if stage[foe].veil.hidden {
                continue;
            }
            let feet = self.feet_to(stage, foe);
            let gap = (feet - range).max(0);
            self.is_engaged |= feet <= stage.profile(foe).outfit.arm.reach;
            if feet < self.clearance {
                (self.nearest, self.clearance) = (Some(foe), feet);
            }
            let tempting = self.temptation(stage, foe, feet, gap);
            if tempting > most_tempting && !is_under(stage, self.who, Flag::Charmed, foe) {
                (self.mark, self.gap, most_tempting) = (Some(foe), gap, tempting);
            }
            self.foes.push(foe);
        }
    }

    #[inline]
    fn look_to_allies(&mut self, stage: &Stage<'_>) {
        let (side, mut neediest, mut least) = (stage[self.who].side, self.who, 1.0);
        self.allies.clear();
        for &ally in stage.standing(side) {
            if stage[ally].wounds > 0 && stage[ally].role != Role::Summon && stage.health_share(ally) < least {
                (neediest, least) = (ally, stage.health_share(ally));
            }
            self.allies.push(ally);
        }
        let fallen = stage.fallen(side).iter().find(|ally| stage[**ally].role != Role::Summon);
        (self.neediest, self.is_in_trouble) = fallen.map_or((neediest, least <= 0.5), |ally| (*ally, true));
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
            Tactics::Sharp => priority(stage, foe, gap),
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

/// The damage that felling them would stop, for each turn that it would take.
#[inline(never)]
fn priority(stage: &Stage<'_>, foe: Who, gap: i32) -> f32 {
    let armour = Situation::alone(stage, foe).figure(Situation::add_ac).max(1) as f32;
    Playbook::of(stage, foe).threat / (stage.health(foe) as f32 * armour * (1.0 + gap as f32 / 5.0))
}
