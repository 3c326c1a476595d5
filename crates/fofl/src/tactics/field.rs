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
    pub threat: f32,
    /// Of its staple attack.
    pub range: i32,
    pub at: Option<Square>,
    /// The foe to strike, and how many feet out of range they are.
    pub mark: Option<Who>,
    pub gap: i32,
    pub nearest: Option<Who>,
    /// To the nearest foe. With the grid off, everyone is beside everyone.
    pub clearance: i32,
    /// Walking away would give a foe an opportunity.
    pub is_engaged: bool,
    pub whim: usize,
}

impl Field {
    #[inline]
    pub fn survey(stage: &Stage<'_>, who: Who, tactics: Tactics) -> Self {
        let (&Playbook { threat, range, .. }, side) = (Playbook::of(stage, who), stage[who].side);
        let (at, mark, nearest) = (None, None, None);
        let mut field = Self {
            who,
            side,
            tactics,
            threat,
            range,
            at,
            mark,
            gap: 0,
            nearest,
            clearance: 0,
            is_engaged: false,
            whim: 0,
        };
        field.look(stage);
        field
    }

    /// Surveys it afresh.
    #[inline(never)]
    pub fn look(&mut self, stage: &Stage<'_>) {
        self.at = stage.world().square(self.who);
        let own = self.who.index() as u32;
        match self.tactics {
            Tactics::Sharp => self.look_at_foes(stage, |foe, _, gap| -i64::from(priority(stage, foe, gap).to_bits())),
            // Whoever is in range, then the bloodied, then the nearest. Among equals, the side spreads out.
            Tactics::Ordinary => self.look_at_foes(stage, |foe, feet, gap| {
                let (wounds, lot) = (stage[foe].wounds, (foe.index() as u32 + 1) * (own + 3) % 5);
                let health = stage.profile(foe).most_health - wounds;
                let among_equals =
                    std::hint::select_unpredictable(health <= wounds, health, (1 << 30) + feet + lot as i32);
                (i64::from(gap) << i32::BITS) + i64::from(among_equals)
            }),
            Tactics::Careless => {
                let whim = stage.whim(self.who);
                self.whim = whim;
                self.look_at_foes(stage, |foe, _, gap| {
                    2 * i64::from(gap) - ((whim >> (foe.index() % 8 * 3)) % 8) as i64
                });
            }
            Tactics::AttacksOnly => self.look_at_foes(stage, |_, _, _| 0),
        }
    }

    /// The mark is whoever has the lowest `rank`, given how far off they are and how far out of range.
    #[inline(always)]
    fn look_at_foes(&mut self, stage: &Stage<'_>, rank: impl Fn(Who, i32, i32) -> i64) {
        let (mut mark, mut nearest, mut is_engaged) = (Ranked::NOBODY, Ranked::NOBODY, false);
        let (is_charmed, at, range) = (stage.profile(self.who).has(Flag::Charmed), self.at, self.range);
        for &foe in stage.foes_of(self.side) {
            if stage[foe].veil.hidden {
                continue;
            }
            let feet = feet_between(at, stage[foe].square);
            is_engaged |= feet <= stage.profile(foe).outfit.arm.reach;
            nearest = nearest.min(Ranked::new(feet.into(), foe));
            if !(is_charmed && is_under(stage, self.who, Flag::Charmed, foe)) {
                mark = mark.min(Ranked::new(rank(foe, feet, (feet - range).max(0)), foe));
            }
        }
        (self.mark, self.nearest, self.clearance, self.is_engaged) =
            (mark.who(), nearest.who(), nearest.rank(), is_engaged);
        self.gap = self.mark.map_or(0, |mark| self.gap_to(stage, mark));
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
        let is_bloodied = |ally: Who| stage[ally].wounds.saturating_mul(2) >= stage.profile(ally).most_health;
        self.fallen(stage).is_some() || self.allies(stage).any(|it| is_bloodied(it) && stage[it].role != Role::Summon)
    }

    #[inline]
    pub fn feet_to(&self, stage: &Stage<'_>, other: Who) -> i32 {
        feet_between(self.at, stage[other].square)
    }

    #[inline]
    fn gap_to(&self, stage: &Stage<'_>, other: Who) -> i32 {
        (self.feet_to(stage, other) - self.range).max(0)
    }

    /// The user has moved since the survey, or the mark has moved or fallen.
    #[inline]
    pub fn is_stale(&self, stage: &Stage<'_>) -> bool {
        let has_gone = |mark: Who| !stage[mark].is_up() || self.gap_to(stage, mark) != self.gap;
        stage.world().square(self.who) != self.at || self.mark.is_some_and(has_gone)
    }

    /// How likely an ally is to be attacked before their next turn, from 0 to 1.
    #[inline]
    pub fn exposure(&self, stage: &Stage<'_>, ally: Who) -> f32 {
        const CLOSE: i32 = 10;
        let is_close = |foe: Who| stage.world().feet_between(ally, foe).is_none_or(|feet| feet <= CLOSE);
        let is_pressed = if ally == self.who { self.clearance <= CLOSE } else { self.foes(stage).any(is_close) };
        if is_pressed { 1.0 } else { 0.3 }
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
