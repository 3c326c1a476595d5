//! One look over the fight: whom to strike, and who needs help.

use fablehowl_campaign::{Life, Role, Tactics, Who};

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
    targets::{self, Targets},
};

pub(super) struct Field {
    pub who: Who,
    pub tactics: Tactics,
    pub threat: f32,
    /// Those who stand, the user among the allies.
    pub foes: Targets,
    pub allies: Targets,
    /// The foe to strike.
    pub mark: Option<Who>,
    /// The ally with the least share of their health.
    pub neediest: Who,
    pub fallen: Option<Who>,
    whim: usize,
}

impl Field {
    pub fn survey(stage: &Stage<'_>, who: Who, tactics: Tactics) -> Self {
        let (threat, whim) =
            (Playbook::of(stage, who).threat, if tactics == Tactics::Careless { whim(stage, who) } else { 0 });
        let (foes, allies) = (Targets::new(), Targets::new());
        let mut field = Self { who, tactics, threat, foes, allies, mark: None, neediest: who, fallen: None, whim };
        let mut least_health = 1.0;
        for each in stage.world().everyone().filter(|each| targets::is_here(stage, *each)) {
            let creature = &stage[each];
            match creature.life {
                Life::Standing if targets::are_foes(stage, who, each) => field.foes.push(each),
                _ if creature.side != stage[who].side => {}
                Life::Standing => {
                    field.allies.push(each);
                    if creature.wounds > 0 && creature.role != Role::Summon && health_share(stage, each) < least_health
                    {
                        (field.neediest, least_health) = (each, health_share(stage, each));
                    }
                }
                Life::Fallen if creature.role != Role::Summon => field.fallen = field.fallen.or(Some(each)),
                Life::Fallen | Life::Dead => {}
            }
        }
        field.mark = field.choose_mark(stage);
        field
    }

    fn choose_mark(&self, stage: &Stage<'_>) -> Option<Who> {
        let open = || self.foes.iter().copied().filter(|foe| targets::shunned(stage, self.who, *foe).is_none());
        let mut marks: Targets = open().filter(|foe| !stage[*foe].veil.hidden).collect();
        if marks.is_empty() {
            marks.extend(open());
        }
        let by_lot = |lot: usize| marks.get(lot % marks.len().max(1)).copied();
        match self.tactics {
            Tactics::Sharp => {
                let priorities = marks.iter().map(|foe| (self.priority(stage, *foe), *foe));
                priorities.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, foe)| foe)
            }
            Tactics::Ordinary => {
                let bloodied = marks.iter().copied().filter(|foe| stage.health(*foe) <= stage[*foe].wounds);
                bloodied.min_by_key(|foe| stage.health(*foe)).or_else(|| by_lot(self.who.0))
            }
            Tactics::Careless | Tactics::AttacksOnly => by_lot(self.whim),
        }
    }

    /// The damage that felling them would stop, for each turn that it would take.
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

    /// Items are kept for when someone is down, or at half health or less.
    #[inline]
    pub fn is_in_trouble(&self, stage: &Stage<'_>) -> bool {
        self.fallen.is_some() || stage.health(self.neediest) <= stage[self.neediest].wounds
    }

    /// The careless overlook half of what they could do, but never their weapon.
    #[inline]
    pub fn forgets(&self, ploy: &Ploy, place: usize) -> bool {
        self.tactics == Tactics::Careless
            && !matches!(ploy.key, MoveKey::Basic(_))
            && (self.whim >> (8 + (place + ploy.id.as_str().len()) % 16)) & 1 == 1
    }

    #[inline]
    pub fn may_name(&self, stage: &Stage<'_>, aim: Aim, target: Who) -> bool {
        targets::unfit(stage, self.who, aim, target).is_none()
    }
}

#[inline]
pub(super) fn health_share(stage: &Stage<'_>, who: Who) -> f32 {
    stage.health(who) as f32 / stage.profile(who).most_health() as f32
}

/// A number that is as good as random, and the same whenever the same moment is played again.
pub(super) fn whim(stage: &Stage<'_>, who: Who) -> usize {
    let round = stage.world().fight.as_ref().map_or(0, |fight| fight.round);
    let facts = stage.world().creatures.iter().map(|it| it.wounds).chain([round, who.0 as i32]);
    let mixed = facts.fold(0_u64, |mix, fact| (mix.rotate_left(23) ^ fact as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    (mixed >> 32) as usize
}
