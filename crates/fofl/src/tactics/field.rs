//! One look over the fight: whom to strike, and who needs help.

use fablehowl_campaign::{Ranked, Role, Side, Square, Tactics, Who};

use super::Playbook;
use crate::{
    Stage,
    pack::Flag,
    situation::{Situation, is_under},
};

pub(super) struct Field {
    pub who: Who,
    pub side: Side,
    pub tactics: Tactics,
    pub is_sharp: bool,
    pub threat: f32,
    /// Of its staple attack.
    pub range: i32,
    pub at: Option<Square>,
    /// The foe to strike.
    pub mark: Option<Who>,
    pub nearest: Option<Who>,
    /// To the nearest foe. With the grid off, everyone is beside everyone.
    pub clearance: i32,
    /// Walking away would give a foe an opportunity.
    pub is_engaged: bool,
    pub whim: usize,
    /// The stage's, when it was surveyed.
    pub stirs: u32,
}

impl Field {
    /// It is yet to be looked over.
    #[inline]
    pub fn blank(stage: &Stage<'_>, who: Who, &Playbook { threat, range, .. }: &Playbook, tactics: Tactics) -> Self {
        Self {
            who,
            side: stage[who].side,
            tactics,
            is_sharp: tactics == Tactics::Sharp,
            threat,
            range,
            at: None,
            mark: None,
            nearest: None,
            clearance: 0,
            is_engaged: false,
            whim: 0,
            stirs: 0,
        }
    }

    #[inline(never)]
    pub fn look(&mut self, stage: &Stage<'_>) {
        (self.at, self.stirs) = (stage.world().square(self.who), stage.stirs());
        if self.tactics != Tactics::Ordinary || stage.profile(self.who).has(Flag::Charmed) {
            return self.look_otherwise(stage);
        }
        let own = self.who;
        self.look_at_foes(stage, |foe, feet, gap| Some(habit(stage, own, foe, feet, gap)));
    }

    #[inline(never)]
    fn look_otherwise(&mut self, stage: &Stage<'_>) {
        let (who, tactics) = (self.who, self.tactics);
        let whim = if tactics == Tactics::Careless { stage.whim(who) } else { 0 };
        self.whim = whim;
        self.look_at_foes(stage, |foe, feet, gap| match tactics {
            _ if is_under(stage, who, Flag::Charmed, foe) => None,
            Tactics::Sharp => Some(-i64::from(priority(stage, foe, gap).to_bits())),
            Tactics::Ordinary => Some(habit(stage, who, foe, feet, gap)),
            Tactics::Careless => Some(2 * i64::from(gap) - ((whim >> (foe.index() % 8 * 3)) % 8) as i64),
            Tactics::AttacksOnly => Some(0),
        });
    }

    /// The mark is whoever has the lowest `rank`, given how far off they are and how far out of range.
    #[inline(always)]
    fn look_at_foes(&mut self, stage: &Stage<'_>, rank: impl Fn(Who, i32, i32) -> Option<i64>) {
        let (mut mark, mut nearest, mut is_engaged) = (Ranked::NOBODY, Ranked::NOBODY, false);
        let (at, range) = (self.at, self.range);
        for &foe in stage.foes_of(self.side) {
            if stage[foe].veil.hidden {
                continue;
            }
            let feet = feet_between(at, stage[foe].square);
            is_engaged |= feet <= stage.profile(foe).arms_reach;
            nearest = nearest.min(Ranked::new(feet.into(), foe));
            if let Some(rank) = rank(foe, feet, (feet - range).max(0)) {
                mark = mark.min(Ranked::new(rank, foe));
            }
        }
        (self.mark, self.nearest, self.clearance, self.is_engaged) =
            (mark.who(), nearest.who(), nearest.rank(), is_engaged);
    }

    /// Those who stand and are known to be there.
    #[inline]
    pub fn foes(&self, stage: &Stage<'_>) -> impl Iterator<Item = Who> {
        stage.foes_of(self.side).iter().copied().filter(|foe| !stage[*foe].veil.hidden)
    }

    /// Those who stand, the user among them.
    #[inline]
    pub fn allies(&self, stage: &Stage<'_>) -> impl Iterator<Item = Who> {
        stage.standing(self.side).iter().copied()
    }

    /// Either of those.
    #[inline]
    pub fn one_side(&self, stage: &Stage<'_>, of_foes: bool) -> impl Iterator<Item = Who> {
        let side = if of_foes { stage.foes_of(self.side) } else { stage.standing(self.side) };
        side.iter().copied().filter(move |each| !(stage[*each].veil.hidden && of_foes))
    }

    /// The first ally who is down.
    #[inline]
    pub fn fallen(&self, stage: &Stage<'_>) -> Option<Who> {
        stage.fallen(self.side).iter().copied().find(|ally| stage[*ally].role != Role::Summon)
    }

    /// An ally is down, or at half their hit points or less.
    #[inline]
    pub fn is_in_trouble(&self, stage: &Stage<'_>) -> bool {
        self.fallen(stage).is_some() || self.allies(stage).any(|ally| needs_care(stage, ally))
    }

    #[inline]
    pub fn feet_to(&self, stage: &Stage<'_>, other: Who) -> i32 {
        feet_between(self.at, stage[other].square)
    }

    /// How many feet out of range the mark is.
    #[inline]
    pub fn gap(&self, stage: &Stage<'_>) -> i32 {
        self.mark.map_or(0, |mark| (self.feet_to(stage, mark) - self.range).max(0))
    }

    /// How likely an ally is to be attacked before their next turn, from 0 to 1.
    #[inline]
    pub fn exposure(&self, stage: &Stage<'_>, ally: Who) -> f32 {
        let clearance = if ally == self.who { self.clearance } else { self.clearance_of(stage, ally) };
        std::hint::select_unpredictable(clearance <= 10, 1.0, 0.3)
    }

    #[inline(never)]
    fn clearance_of(&self, stage: &Stage<'_>, ally: Who) -> i32 {
        let at = stage.world().square(ally);
        self.foes(stage).map(|foe| feet_between(at, stage[foe].square)).min().unwrap_or(i32::MAX)
    }
}

#[inline(always)]
fn feet_between(one: Option<Square>, other: Option<Square>) -> i32 {
    if let (Some(one), Some(other)) = (one, other) { one.feet_to(other) } else { 0 }
}

/// Of an ally who stands.
#[inline]
pub(super) fn needs_care(stage: &Stage<'_>, ally: Who) -> bool {
    (stage[ally].wounds > (stage.profile(ally).most_health - 1) >> 1) & (stage[ally].role != Role::Summon)
}

/// Whoever is in range comes first, then the bloodied, then the nearest. Among equals, a side spreads out.
#[inline(always)]
fn habit(stage: &Stage<'_>, who: Who, foe: Who, feet: i32, gap: i32) -> i64 {
    let (wounds, lot) = (stage[foe].wounds, (foe.index() ^ who.index()) as i32 & 3);
    let health = stage.profile(foe).most_health - wounds;
    let among_equals = std::hint::select_unpredictable(health <= wounds, health, (1 << 30) + feet + lot);
    (i64::from(gap) << i32::BITS) + i64::from(among_equals)
}

/// The damage that felling them would stop, for each turn that it would take. It is above 0.
#[inline(never)]
fn priority(stage: &Stage<'_>, foe: Who, gap: i32) -> f32 {
    let armour = Situation::alone(stage, foe).figure(Situation::add_ac).max(1) as f32;
    Playbook::of(stage, foe).threat / (stage.health(foe) as f32 * armour * (1.0 + gap as f32 / 5.0))
}
