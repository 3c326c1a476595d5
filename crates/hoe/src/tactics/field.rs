//! One look over the fight: whom to strike, and who needs help.

use std::hint::select_unpredictable;

use fablehowl_campaign::{Life, Ranked, Role, Side, Tactics, Who};
use fablehowl_rules::seldom;

use super::{
    Playbook,
    playbook::Ploy,
    reading::{HITS, HITS_PER_POINT},
};
use crate::{
    Stage,
    moves::MoveKey,
    numbers::{Skill, Trait, Value},
    pack::{Aim, Flag},
    situation::Situation,
    targets,
};

pub(super) struct Field {
    pub who: Who,
    pub side: Side,
    pub tactics: Tactics,
    pub threat: f32,
    /// The foe to strike.
    pub mark: Option<Who>,
    /// The ally with the least share of their health, who may be the user.
    pub neediest: Who,
    pub fallen: Option<Who>,
    /// Someone is down, or at half health or less. Items are kept until then.
    pub is_in_trouble: bool,
    minds_allies: bool,
    whim: usize,
}

impl Field {
    /// It is yet to be looked over.
    #[inline(always)]
    pub fn blank(stage: &Stage<'_>, who: Who, tactics: Tactics) -> Self {
        let (&Playbook { threat, minds_allies, .. }, side) = (Playbook::of(stage, who), stage[who].side);
        let (mark, fallen) = (None, None);
        Self { who, side, tactics, threat, mark, neediest: who, fallen, is_in_trouble: false, minds_allies, whim: 0 }
    }

    #[inline(always)]
    pub fn look(&mut self, stage: &Stage<'_>) {
        if seldom(self.tactics == Tactics::Careless) {
            self.whim = stage.whim(self.who);
        }
        self.mark = targets::taunter(stage, self.who).or_else(|| self.choose_mark(stage));
        if self.minds_allies {
            self.look_to_allies(stage);
        }
    }

    #[inline(never)]
    fn look_to_allies(&mut self, stage: &Stage<'_>) {
        let mut neediest = Ranked::new(1_f32.to_bits().into(), Who::at(0));
        let unhurt = neediest;
        for &ally in stage.standing(self.side) {
            let (creature, most) = (&stage[ally], stage.profile(ally).most_health());
            let share = (most - creature.wounds).max(1) as f32 / most as f32;
            // Numbers above 0 are in the order of their bits.
            let ranked = Ranked::new(share.to_bits().into(), ally);
            neediest = neediest.min(if creature.role == Role::Summon { unhurt } else { ranked });
        }
        self.neediest = neediest.who().filter(|_| neediest != unhurt).unwrap_or(self.who);
        self.fallen = stage.fallen(self.side).iter().copied().find(|ally| stage[*ally].role != Role::Summon);
        self.is_in_trouble = (f32::from_bits(neediest.rank() as u32) <= 0.5) | self.fallen.is_some();
    }

    /// Whether those whom it names can still be named.
    #[inline]
    pub fn still_holds(&self, stage: &Stage<'_>) -> bool {
        self.mark.is_some_and(|mark| stage[mark].is_up() && targets::shunned(stage, self.who, mark).is_none())
            && stage[self.neediest].is_up()
            && self.fallen.is_none_or(|fallen| stage[fallen].life == Life::Fallen)
    }

    /// Someone hidden is struck last, since being struck gives them away.
    #[inline(never)]
    fn choose_mark(&self, stage: &Stage<'_>) -> Option<Who> {
        let foes = stage.foes_of(self.side);
        let is_plain_to_see = |foe: &Who| !(stage[*foe].veil.hidden | stage.profile(*foe).has(Flag::Elusive));
        let by_lot = |lot: usize| {
            let (before, from) = foes.split_at((lot as u32 % foes.len().max(1) as u32) as usize);
            from.iter().chain(before).copied().find(is_plain_to_see)
        };
        let liked = match self.tactics {
            Tactics::Sharp => {
                let priorities =
                    foes.iter().copied().filter(is_plain_to_see).map(|foe| (self.priority(stage, foe), foe));
                priorities.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, foe)| foe)
            }
            Tactics::Ordinary => {
                let mut weakest = Ranked::NOBODY;
                for &foe in foes {
                    let health = stage.profile(foe).most_health() - stage[foe].wounds;
                    let is_bloodied = (health <= stage[foe].wounds) & is_plain_to_see(&foe);
                    weakest =
                        weakest.min(select_unpredictable(is_bloodied, Ranked::new(health.into(), foe), Ranked::NOBODY));
                }
                weakest.who().or_else(|| by_lot(self.who.index()))
            }
            Tactics::Careless | Tactics::AttacksOnly => by_lot(self.whim),
        };
        let open = || foes.iter().copied().filter(|foe| targets::shunned(stage, self.who, *foe).is_none());
        liked.or_else(|| open().min_by_key(|foe| stage[*foe].veil.hidden))
    }

    /// The damage that felling them would stop, for each turn that it would take.
    #[inline(never)]
    fn priority(&self, stage: &Stage<'_>, foe: Who) -> f32 {
        let ((attack, damage), target) = (Playbook::of(stage, self.who).weapon, Situation::alone(stage, foe));
        let [maneuvers, dodge, defence, rating] = [
            Value::Skill(Skill::Maneuvers),
            Value::Skill(Skill::Dodge),
            Value::Trait(Trait::Defence),
            Value::Trait(Trait::Rating),
        ]
        .map(|value| target.total(value) as f32);
        let hits = match stage.profile(foe).has(Flag::Stunned) {
            true => 1.0,
            false => (HITS + HITS_PER_POINT * (attack as f32 - maneuvers.max(dodge) - defence)).clamp(0.2, 1.5),
        };
        let gets_through = (1.0 - rating / damage.max(1) as f32).max(0.3);
        let is_casting = stage[foe].body.poise.casting.is_some();
        let threat = Playbook::of(stage, foe).threat * if is_casting { 1.5 } else { 1.0 };
        threat * hits * gets_through / stage.health(foe) as f32
    }

    /// The careless overlook half of what they could do, but never their weapon.
    #[inline]
    pub fn forgets(&self, ploy: &Ploy) -> bool {
        seldom(self.tactics == Tactics::Careless)
            && !matches!(ploy.key, MoveKey::Basic(_))
            && (self.whim >> (8 + ploy.id.as_str().len() % 16)) & 1 == 1
    }

    #[inline]
    pub fn may_name(&self, stage: &Stage<'_>, aim: Aim, target: Who) -> bool {
        targets::unfit(stage, self.who, aim, target).is_none()
    }
}
