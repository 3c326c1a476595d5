//! The best move for one purpose, and where to aim it.

use fablehowl_campaign::{Square, Tactics, Who};
use fablehowl_rules::seldom;

use super::{
    Playbook,
    appraisal::{self, Target},
    areas::{Caught, Net},
    field::Field,
    footwork,
    intent::Intent,
    options::Options,
    playbook::Purpose,
    ploy::{Ploy, missed},
};
use crate::{Stage, numbers::Category, pack::Aim, targets};

/// Walking away from a foe's reach, in turns of one's own damage.
const AN_OPPORTUNITY: f32 = 0.4;

/// What a move may do to the rest of the turn.
#[derive(Clone, Copy)]
pub(super) struct Leeway {
    /// The worth of an attack that is still to come, and bits for the slots that it takes or excludes.
    attack: f32,
    its_slots: u8,
    may_walk: bool,
}

impl Leeway {
    pub const ON_THE_SPOT: Self = Self { attack: 0.0, its_slots: 0, may_walk: false };
    pub const WALKING: Self = Self { may_walk: true, ..Self::ON_THE_SPOT };

    #[inline]
    pub fn before(attack: Option<&Intent<'_>>) -> Self {
        attack.map_or(Self::ON_THE_SPOT, |attack| Self {
            attack: attack.worth,
            its_slots: attack.ploy.exclusions | Category::Offensive.bit(),
            may_walk: false,
        })
    }
}

/// So far. Until there is any, its `worth` is the least that will do.
pub(super) struct Best<'p> {
    pub ploy: Option<&'p Ploy>,
    target: Who,
    at: Option<Square>,
    crowd: i16,
    needs_a_walk: bool,
    worth: f32,
}

impl<'p> Best<'p> {
    #[inline(always)]
    fn on(ploy: &'p Ploy, target: Who, worth: f32) -> Self {
        Self { ploy: Some(ploy), target, at: None, crowd: 1, needs_a_walk: false, worth }
    }

    #[inline(always)]
    pub fn intent(&self, ploy: &'p Ploy, field: &Field) -> Intent<'p> {
        let Self { target, at, crowd, needs_a_walk, worth, .. } = *self;
        Intent { ploy, target, at, crowd, needs_a_walk, feet: 0, stirs: field.stirs, worth }
    }
}

/// One search for the best move. Each `u64` is a set of the playbook's ploys.
pub(super) struct Search<'s, 'c, 'p> {
    pub stage: &'s Stage<'c>,
    pub field: &'s Field,
    pub options: &'s Options,
    pub playbook: &'p Playbook,
    pub leeway: Leeway,
}

impl<'p> Search<'_, '_, 'p> {
    #[inline(always)]
    pub fn among(&self, ploys: u64, purpose: Purpose) -> Best<'p> {
        let &Self { stage, field, playbook, .. } = self;
        let worth = purpose.bother(field.is_sharp) * field.threat;
        let mut best = Best { ploy: None, target: field.who, at: None, crowd: 1, needs_a_walk: false, worth };
        let named = if field.at.is_some() { ploys & !playbook.areas } else { ploys };
        let (at_foes, on_oneself) = (named & playbook.at_foes, named & playbook.on_oneself);
        if let Some(mark) = field.mark.filter(|_| at_foes != 0) {
            let useless = self.weigh(at_foes, &Target::foe(stage, field, mark), self.way_to(mark), &mut best);
            if seldom(((useless != 0) & (field.nearest != field.mark)) | field.is_sharp) {
                self.weigh_on_other_foes(if field.is_sharp { at_foes } else { useless }, &mut best);
            }
        }
        if on_oneself != 0 {
            self.weigh(on_oneself, &Target::ally(stage, field, field.who), (0, true), &mut best);
        }
        if ploys != at_foes | on_oneself {
            self.weigh_the_rest(named & !(at_foes | on_oneself), ploys & !named, purpose, &mut best);
        }
        best
    }

    /// All but the sharp think of no other than the nearest, and only for what is of no use against their mark.
    #[inline(never)]
    fn weigh_on_other_foes(&self, ploys: u64, best: &mut Best<'p>) {
        let &Self { stage, field, .. } = self;
        match (field.tactics, field.nearest) {
            (Tactics::Sharp, _) => {
                let others = field.foes(stage).filter(|foe| Some(*foe) != field.mark);
                others.for_each(|foe| self.weigh_on_a_foe(ploys, foe, best));
            }
            (Tactics::AttacksOnly, _) | (_, None) => {}
            (_, Some(nearest)) => self.weigh_on_a_foe(ploys, nearest, best),
        }
    }

    /// Areas come last, so that most can be seen to be no better before they are worked out.
    #[inline(always)]
    fn weigh_the_rest(&self, named: u64, areas: u64, purpose: Purpose, best: &mut Best<'p>) {
        let playbook = self.playbook;
        if named & playbook.at_allies != 0 {
            self.weigh_on_allies(named & playbook.at_allies, purpose == Purpose::Cure, best);
        }
        for ploy in playbook.each(named & !playbook.at_allies) {
            self.weigh_on_the_dead_or_a_square(ploy, best);
        }
        for ploy in playbook.each(areas) {
            if ploy.terms(self.field).promise > best.worth
                && let Some(net) = Net::of(self.stage, self.field, ploy)
                && net.may_catch_any()
            {
                self.lay(ploy, &net, best);
            }
        }
    }

    #[inline(never)]
    fn weigh_on_allies(&self, ploys: u64, to_cure: bool, best: &mut Best<'p>) {
        let &Self { stage, field, playbook, .. } = self;
        if let Some(fallen) = field.fallen(stage).filter(|_| to_cure) {
            self.weigh_on_an_ally(ploys, fallen, best);
        }
        for squad in stage.squads(field.side) {
            for ally in squad.each(if !to_cure | field.is_sharp { squad.standing() } else { squad.needy() }) {
                let barred = std::hint::select_unpredictable(ally == field.who, playbook.at_other_allies, 0);
                self.weigh_on_an_ally(ploys & !barred, ally, best);
            }
        }
    }

    #[inline(never)]
    fn weigh_on_the_dead_or_a_square(&self, ploy: &'p Ploy, best: &mut Best<'p>) {
        let &Self { stage, field, .. } = self;
        if ploy.aim == Aim::Dead {
            let dead = stage.world().everyone().filter(|each| targets::fits(stage, field.who, Aim::Dead, *each));
            return dead.for_each(|each| self.weigh_on_an_ally(ploy.bit, each, best));
        }
        let worth = appraisal::worth(stage, field, &ploy.parts, field.who, true) - self.cost(ploy);
        if self.beats(best, ploy, worth)
            && let Some(at) = footwork::landing(stage, field, ploy.range)
        {
            *best = Best { at: Some(at), ..Best::on(ploy, field.who, worth) };
        }
    }

    #[inline(never)]
    fn weigh_on_a_foe(&self, ploys: u64, who: Who, best: &mut Best<'p>) {
        self.weigh(ploys, &Target::foe(self.stage, self.field, who), self.way_to(who), best);
    }

    #[inline(never)]
    fn weigh_on_an_ally(&self, ploys: u64, who: Who, best: &mut Best<'p>) {
        self.weigh(ploys, &Target::ally(self.stage, self.field, who), self.way_to(who), best);
    }

    /// How many feet off they are, and whether they are in sight.
    #[inline(always)]
    fn way_to(&self, who: Who) -> (i32, bool) {
        match (self.field.at, self.stage[who].square) {
            (Some(from), Some(to)) => (from.feet_to(to), self.stage.world().grid.in_sight(from, to)),
            _ => (0, true),
        }
    }

    /// Returns those that are of no use on this target, or cannot reach it.
    #[inline(always)]
    fn weigh(&self, ploys: u64, target: &Target<'_, '_>, (feet, is_in_sight): (i32, bool), best: &mut Best<'p>) -> u64 {
        let mut useless = 0;
        for ploy in self.playbook.each(ploys) {
            if ploy.terms(self.field).promise <= best.worth {
                break;
            }
            let needs_a_walk = (feet > 0) & (feet > ploy.range) | !is_in_sight;
            let toll = match needs_a_walk {
                false => Some(0.0),
                true if self.leeway.may_walk => self.toll(ploy, (feet - ploy.range).max(Square::FEET)),
                true => None,
            };
            let Some(toll) = toll else {
                useless |= ploy.bit;
                continue;
            };
            let mut worth = target.worth(&ploy.parts, true) - toll;
            if seldom(ploy.names > 1) {
                worth += self.worth_beside(ploy, target.who);
            }
            useless |= std::hint::select_unpredictable(worth > 0.0, 0, ploy.bit);
            worth -= self.cost(ploy);
            if self.beats(best, ploy, worth) {
                *best = Best { needs_a_walk, ..Best::on(ploy, target.who, worth) };
            }
        }
        useless
    }

    #[inline(always)]
    fn beats(&self, best: &Best<'_>, ploy: &Ploy, worth: f32) -> bool {
        worth > best.worth && ploy.known.is_at_hand(self.stage, self.field.who)
    }

    /// Its price, and what it keeps the user from doing.
    #[inline(always)]
    fn cost(&self, ploy: &Ploy) -> f32 {
        let price = ploy.terms(self.field).price;
        if seldom(ploy.denies & self.leeway.its_slots != 0) { price + self.leeway.attack } else { price }
    }

    /// What it costs to walk so far and still make the move.
    #[inline(never)]
    fn toll(&self, ploy: &Ploy, feet: i32) -> Option<f32> {
        let traded = self.options.legs(self.stage, self.field.who).within(ploy.trades).trades_for(feet)?;
        // A ploy never trades the Offensive action.
        let missed = |slot: Category| if traded & slot.bit() == 0 { 0.0 } else { missed(slot.bit()) };
        let opportunity = if self.field.is_engaged { AN_OPPORTUNITY } else { 0.0 };
        Some(self.field.threat * (missed(Category::Defensive) + missed(Category::Utility) + opportunity))
    }

    /// On the others who would be named with this target.
    #[inline(never)]
    fn worth_beside(&self, ploy: &Ploy, target: Who) -> f32 {
        let &Self { stage, field, .. } = self;
        let side = field.one_side(stage, stage[target].side != field.side);
        let others = side.filter(|each| *each != target && field.feet_to(stage, *each) <= ploy.range);
        others
            .take(usize::from(ploy.names) - 1)
            .map(|each| appraisal::worth(stage, field, &ploy.parts, each, false))
            .sum()
    }

    #[inline(never)]
    fn lay(&self, ploy: &'p Ploy, net: &Net<'_, '_>, best: &mut Best<'p>) {
        let (&Self { stage, field, .. }, cost) = (self, self.cost(ploy));
        let mut caught = Caught::NOBODY;
        let to_beat = if field.is_sharp { 0.0 } else { best.worth + cost };
        let Some((at, crowd)) = net.best_spot(to_beat, &mut caught) else { return };
        let worth = appraisal::worth_among(stage, field, &ploy.parts, caught.all(), true) - cost;
        if self.beats(best, ploy, worth) {
            *best = Best { at: Some(at), crowd, ..Best::on(ploy, caught.all()[0], worth) };
        }
    }
}
