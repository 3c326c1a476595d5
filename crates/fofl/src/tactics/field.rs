//! One look over the fight: whom to strike, and who needs help.

use fablehowl_campaign::{Lanes, Ranked, Role, Side, Squad, Square, Tactics, Who};
use fablehowl_rules::{mostly_one, seldom};

use super::Playbook;
use crate::{
    Stage,
    pack::Flag,
    situation::{Situation, has_a_foe_within, is_under},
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
        let (mut mark, mut nearest, mut is_engaged) = (Ranked::NOBODY, Ranked::NOBODY, false);
        mostly_one(
            stage.squads_against(self.side),
            #[inline(always)]
            |squad| {
                let feet = squad.feet_from(self.at);
                is_engaged |= feet.simd_le(squad.strikes).any();
                nearest = nearest.min(squad.least(feet));
                mark = mark.min(self.habit(squad, feet));
            },
        );
        if seldom(self.tactics != Tactics::Ordinary || stage.profile(self.who).has(Flag::Charmed)) {
            mark = self.choose_otherwise(stage);
        }
        (self.mark, self.nearest, self.clearance, self.is_engaged) =
            (mark.who(), nearest.who(), nearest.rank(), is_engaged);
    }

    /// Whoever is in range comes first, then the bloodied, then the nearest. Among equals, a side spreads out.
    #[inline(always)]
    fn habit(&self, squad: &Squad, feet: Lanes) -> Ranked {
        let range = self.range.clamp(0, Squad::MOST.into()) as i16;
        let furthest = feet.max(Lanes::splat(range)).min(Lanes::splat(Squad::MOST)).reduce_min();
        let lot = (squad.members ^ Lanes::splat(self.who.index() as i16)) & Lanes::splat(3);
        let among_equals = squad.frailty.min(Lanes::splat(Squad::MOST + 1) + feet + lot);
        let liked = squad.least(feet.simd_le(Lanes::splat(furthest)).select(among_equals, Squad::NOTHING));
        liked.in_tier((furthest - range).into())
    }

    #[inline(never)]
    fn choose_otherwise(&mut self, stage: &Stage<'_>) -> Ranked {
        let (who, tactics) = (self.who, self.tactics);
        let may_strike = |foe: Who| !is_under(stage, who, Flag::Charmed, foe);
        if tactics == Tactics::Ordinary {
            let feet =
                |squad: &Squad| squad.sift(squad.seen(), may_strike).select(squad.feet_from(self.at), Squad::NOTHING);
            let liked = stage.squads_against(self.side).iter().map(|squad| self.habit(squad, feet(squad)));
            return liked.min().unwrap_or(Ranked::NOBODY);
        }
        self.whim = if tactics == Tactics::Careless { stage.whim(who) } else { 0 };
        let rank = |foe: Who| match (tactics, (self.feet_to(stage, foe) - self.range).max(0)) {
            (Tactics::Sharp, gap) => -i64::from(priority(stage, foe, gap).to_bits()),
            (Tactics::Careless, gap) => 2 * i64::from(gap) - ((self.whim >> (foe.index() % 8 * 3)) % 8) as i64,
            (Tactics::Ordinary | Tactics::AttacksOnly, _) => 0,
        };
        let foes = self.foes(stage).filter(|foe| may_strike(*foe));
        foes.map(|foe| Ranked::new(rank(foe), foe)).min().unwrap_or(Ranked::NOBODY)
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
        stage.squads(self.side).iter().any(|squad| squad.needy().any()) || self.fallen(stage).is_some()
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
        const NEAR: i16 = 10;
        let is_near =
            if ally == self.who { self.clearance <= NEAR.into() } else { has_a_foe_within(stage, ally, NEAR, None) };
        std::hint::select_unpredictable(is_near, 1.0, 0.3)
    }
}

#[inline(always)]
fn feet_between(one: Option<Square>, other: Option<Square>) -> i32 {
    if let (Some(one), Some(other)) = (one, other) { one.feet_to(other) } else { 0 }
}

/// The damage that felling them would stop, for each turn that it would take. It is above 0.
#[inline(never)]
fn priority(stage: &Stage<'_>, foe: Who, gap: i32) -> f32 {
    let armour = Situation::alone(stage, foe).figure(Situation::add_ac).max(1) as f32;
    Playbook::of(stage, foe).threat / (stage.health(foe) as f32 * armour * (1.0 + gap as f32 / 5.0))
}
