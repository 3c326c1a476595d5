//! The best move for one purpose, and where to aim it.

use std::cell::OnceCell;

use fablehowl_campaign::{How, Life, Shape, Square, Tactics, Who};
use smallvec::SmallVec;

use super::{
    Playbook, appraisal,
    field::Field,
    footwork::{self, ANY_SLOT, Legs},
    playbook::{Ploy, Purpose, missed},
};
use crate::{
    Bar, Move, Plan, Stage, cost,
    numbers::Category,
    pack::{Aim, Area},
    targets,
};

/// What a move must be worth to be made at all, in turns of its user's damage. The sharp take any gain.
const WORTH_THE_BOTHER: f32 = 0.12;
/// Walking away from a foe's reach, in the same measure.
const AN_OPPORTUNITY: f32 = 0.4;

/// A move that has been settled on.
pub(super) struct Intent<'c> {
    pub it: Move<'c>,
    pub target: Who,
    /// All who are named, if that is more than the target.
    several: Vec<Who>,
    at: Option<Square>,
    upcast: Option<u8>,
    /// The target is out of range, and nothing else about the move is settled until the walk is made.
    pub needs_a_walk: bool,
    /// The movement that it uses up, and bits for the slots that may be traded on its behalf.
    pub feet: i32,
    pub trades: u8,
    worth: f32,
    exclusions: u8,
}

/// What a move may do to the rest of the turn.
#[derive(Clone, Copy)]
pub(super) struct Leeway {
    may_walk: bool,
    /// The worth and the exclusions of an attack that is still to come.
    attack: (f32, u8),
}

impl Leeway {
    pub const ON_THE_SPOT: Self = Self { may_walk: false, attack: (0.0, 0) };
    pub const WALKING: Self = Self { may_walk: true, attack: (0.0, 0) };

    #[inline]
    pub fn before(attack: Option<&Intent<'_>>) -> Self {
        Self { may_walk: false, attack: attack.map_or((0.0, 0), |attack| (attack.worth, attack.exclusions)) }
    }
}

/// Where a move is best aimed.
#[derive(Clone, Copy)]
struct Aiming {
    worth: f32,
    target: Who,
    at: Option<Square>,
    needs_a_walk: bool,
}

struct Chooser<'s, 'c> {
    stage: &'s Stage<'c>,
    field: &'s Field,
    leeway: Leeway,
    legs: OnceCell<Legs>,
}

#[inline]
pub(super) fn best<'c>(stage: &Stage<'c>, field: &Field, purpose: Purpose, leeway: Leeway) -> Option<Intent<'c>> {
    let ploys = Playbook::of(stage, field.who).ploys(purpose);
    let least = match (purpose, field.tactics) {
        _ if ploys.is_empty() => return None,
        (Purpose::Attack | Purpose::Staple, _) => 0.0,
        (_, Tactics::Sharp) => 0.02,
        _ => WORTH_THE_BOTHER,
    };
    Chooser { stage, field, leeway, legs: OnceCell::new() }.among(ploys, least * field.threat)
}

impl<'c> Chooser<'_, 'c> {
    #[inline(never)]
    fn among(&self, ploys: &[Ploy], mut most: f32) -> Option<Intent<'c>> {
        let (&Self { stage, field, .. }, mut best) = (self, None);
        let (user, is_sharp) = (&stage[field.who], field.tactics == Tactics::Sharp);
        let is_harmed = stage.profile(field.who).tally.marks.harmed;
        for ploy in ploys {
            if ploy.promise <= most && !is_sharp {
                break;
            }
            if (ploy.only_relieves && !is_harmed)
                || (ploy.category.is_slot() && user.body.turn.slot_bar(ploy.category).is_some())
                || self.forgets(ploy)
                || ploy.supply.is_some_and(|(of, most)| user.has_spent(of) > most)
            {
                continue;
            }
            let Some(aiming) = self.aim(ploy) else { continue };
            let worth = aiming.worth - self.cost(ploy);
            if worth > most
                && let Some(intent) = self.intend(ploy, Aiming { worth, ..aiming })
            {
                (best, most) = (Some((intent, ploy)), worth);
            }
        }
        let (mut intent, ploy) = best?;
        if !ploy.upcasts.is_empty() && !intent.needs_a_walk && field.tactics != Tactics::Careless {
            self.up_cast(&mut intent, ploy);
        }
        Some(intent)
    }

    /// The careless overlook half of what they could do, but never a basic action.
    #[inline]
    fn forgets(&self, ploy: &Ploy) -> bool {
        self.field.tactics == Tactics::Careless
            && !(ploy.is_basic && ploy.category != Category::Defensive)
            && (self.field.whim >> (8 + ploy.known.id.as_str().len() % 16)) & 1 == 1
    }

    /// Its price, and what it keeps the user from doing.
    #[inline]
    fn cost(&self, ploy: &Ploy) -> f32 {
        let (attack, its_exclusions) = self.leeway.attack;
        let slot = match ploy.category {
            Category::Social => self.stage[self.field.who].body.turn.spare_slot(ploy.exclusions),
            category => Some(category),
        };
        let slot = slot.map_or(0, Category::bit);
        let spoils_it = (ploy.exclusions | slot) & Category::Offensive.bit() != 0 || its_exclusions & slot != 0;
        let thrift = if self.field.tactics == Tactics::Sharp { 0.5 } else { 1.0 };
        ploy.price * thrift + ploy.hindrance + if spoils_it { attack } else { 0.0 }
    }

    /// For as long as each step is worth its price, and can be paid for.
    #[inline(never)]
    fn up_cast(&self, intent: &mut Intent<'c>, plain: &Ploy) {
        let Self { stage, field, .. } = *self;
        for ploy in &plain.upcasts {
            let names = if plain.aim == Aim::User || plain.area.is_some() { plain.names } else { ploy.names };
            let several =
                if intent.at.is_some() { Vec::new() } else { self.name(plain.aim, names, &intent.it, intent.target) };
            let worth = match (intent.at, plain.area) {
                (Some(at), Some(area)) => self.worth_in(ploy, area, at),
                (Some(_), None) => 0.0,
                (None, _) if several.is_empty() => appraisal::worth(stage, field, ploy, intent.target, true),
                (None, _) => self.worth_among(ploy, &several),
            };
            let (worth, upcast) = (worth - self.cost(ploy), Some(ploy.upcast));
            if worth <= intent.worth
                || cost::bar(stage, field.who, &intent.it, How { upcast, ..intent.how() }).is_some()
            {
                break;
            }
            (intent.upcast, intent.several, intent.worth) = (upcast, several, worth);
        }
    }

    #[inline]
    fn worth_among(&self, ploy: &Ploy, targets: &[Who]) -> f32 {
        let worths = targets.iter().enumerate();
        worths.map(|(place, each)| appraisal::worth(self.stage, self.field, ploy, *each, place == 0)).sum()
    }

    /// The first target and as many more of its side as may be named, unless it takes only one.
    #[inline]
    fn name(&self, aim: Aim, names: usize, it: &Move<'c>, target: Who) -> Vec<Who> {
        let Self { stage, field, .. } = *self;
        if names == 1 || aim == Aim::User {
            return Vec::new();
        }
        let side = if targets::are_foes(stage, field.who, target) { &field.foes } else { &field.allies };
        let is_open = |each: &Who| *each != target && targets::bar(stage, field.who, it, *each).is_none();
        let mut named = Vec::with_capacity(names);
        named.push(target);
        named.extend(side.iter().copied().filter(is_open).take(names - 1));
        named
    }

    #[inline]
    fn aim(&self, ploy: &Ploy) -> Option<Aiming> {
        let field = self.field;
        match (ploy.area.zip(field.at), ploy.aim) {
            (Some((area, from)), _) => self.lay(ploy, area, from),
            (None, Aim::User) => {
                let worth = appraisal::worth(self.stage, field, ploy, field.who, true);
                Some(Aiming { worth, target: field.who, at: None, needs_a_walk: false })
            }
            (None, Aim::Foe | Aim::Creature) if field.tactics != Tactics::Sharp => {
                let mark = self.aim_at(ploy, field.mark?);
                match field.nearest {
                    _ if mark.is_some_and(|aiming| aiming.worth > 0.0) => mark,
                    _ if field.tactics == Tactics::AttacksOnly => None,
                    nearest if nearest == field.mark => mark,
                    nearest => self.aim_at(ploy, nearest?),
                }
            }
            _ => self.aim_among_all(ploy),
        }
    }

    #[inline(never)]
    fn aim_among_all(&self, ploy: &Ploy) -> Option<Aiming> {
        let (&Self { stage, field, .. }, mut best) = (self, None::<Aiming>);
        let mut try_on = |target: Who| {
            best = self.aim_at(ploy, target).filter(|it| best.is_none_or(|best| it.worth > best.worth)).or(best);
        };
        match ploy.aim {
            Aim::User | Aim::Square => {
                let aiming = self.aim_at(ploy, field.who).filter(|aiming| aiming.worth > 0.0)?;
                return Some(Aiming { at: Some(footwork::landing(stage, field, ploy.range)?), ..aiming });
            }
            Aim::Foe | Aim::Creature => field.foes.iter().copied().for_each(try_on),
            Aim::Ally | Aim::OtherAlly => {
                field
                    .allies
                    .iter()
                    .filter(|ally| ploy.aim == Aim::Ally || **ally != field.who)
                    .for_each(|it| try_on(*it));
                self.fallen().into_iter().for_each(try_on);
            }
            Aim::Dead => {
                stage
                    .world()
                    .everyone()
                    .filter(|each| targets::fits(stage, field.who, Aim::Dead, *each))
                    .for_each(try_on);
            }
        }
        best
    }

    #[inline]
    fn fallen(&self) -> Option<Who> {
        Some(self.field.neediest).filter(|ally| self.stage[*ally].life == Life::Fallen)
    }

    /// `None` when the target is too far off.
    #[inline(never)]
    fn aim_at(&self, ploy: &Ploy, target: Who) -> Option<Aiming> {
        let Self { stage, field, leeway, .. } = *self;
        let (mut gap, mut toll) = (-ploy.range, 0.0);
        if let Some((from, to)) = field.at.zip(stage[target].square) {
            gap += from.feet_to(to);
            if !stage.world().grid.in_sight(from, to) {
                gap = gap.max(Square::FEET);
            }
        }
        if gap > 0 {
            let traded = leeway.may_walk.then(|| self.legs().within(trades(ploy)).trades_for(gap))??;
            toll = field.threat * (missed(traded) + if field.is_engaged { AN_OPPORTUNITY } else { 0.0 });
        }
        let mut worth = appraisal::worth(stage, field, ploy, target, true);
        if ploy.names > 1 {
            let side = if targets::are_foes(stage, field.who, target) { &field.foes } else { &field.allies };
            let others = side.iter().filter(|each| **each != target && field.feet_to(stage, **each) <= ploy.range);
            let others = others.take(ploy.names - 1);
            worth += others.map(|each| appraisal::worth(stage, field, ploy, *each, false)).sum::<f32>();
        }
        Some(Aiming { worth: worth - toll, target, at: None, needs_a_walk: gap > 0 })
    }

    #[inline]
    fn legs(&self) -> Legs {
        *self.legs.get_or_init(|| Legs::of(self.stage, self.field.who, ANY_SLOT))
    }

    /// Visits those whom an area would catch, as far as the user knows, and says whether each is a foe.
    #[inline(always)]
    fn catch(&self, ploy: &Ploy, area: Area, aim: Square, mut visit: impl FnMut(Who, bool)) {
        let (&Self { stage, field, .. }, fallen) = (self, self.fallen());
        let Some(from) = field.at else { return };
        let sides = [(&field.foes[..], true), (&field.allies[..], false), (fallen.as_slice(), false)];
        let sides = match ploy.aim {
            Aim::Foe => &sides[..1],
            Aim::Creature => &sides[..],
            _ => &sides[1..],
        };
        for &(side, are_foes) in sides {
            for &each in side {
                if stage[each].square.is_some_and(|at| stage.world().grid.covers(area.shape, area.feet, from, aim, at))
                    && (each != field.who || ploy.aim == Aim::Ally)
                {
                    visit(each, are_foes);
                }
            }
        }
    }

    #[inline(never)]
    fn worth_in(&self, ploy: &Ploy, area: Area, aim: Square) -> f32 {
        let (mut sum, mut is_first) = (0.0, true);
        self.catch(ploy, area, aim, |each, _| {
            sum += appraisal::worth(self.stage, self.field, ploy, each, std::mem::take(&mut is_first));
        });
        sum
    }

    /// Those whom it is meant for, less two for each of the rest.
    #[inline(never)]
    fn count_in(&self, ploy: &Ploy, area: Area, aim: Square) -> i32 {
        let (mut count, is_hostile) = (0, matches!(ploy.aim, Aim::Foe | Aim::Creature));
        self.catch(ploy, area, aim, |_, is_foe| count += if is_foe == is_hostile { 1 } else { -2 });
        count
    }

    /// Lays an area where it catches most of those it is meant for, and fewest of the rest.
    #[inline(never)]
    fn lay(&self, ploy: &Ploy, area: Area, from: Square) -> Option<Aiming> {
        let at = if area.shape == Shape::Around { from } else { self.best_spot(ploy, area, from)? };
        Some(Aiming { worth: self.worth_in(ploy, area, at), target: self.field.who, at: Some(at), needs_a_walk: false })
    }

    fn best_spot(&self, ploy: &Ploy, area: Area, from: Square) -> Option<Square> {
        let (&Self { stage, field, .. }, grid) = (self, &self.stage.world().grid);
        let (is_hostile, mut spots) = (matches!(ploy.aim, Aim::Foe | Aim::Creature), SmallVec::<[Square; 8]>::new());
        let sees_them_all = field.tactics == Tactics::Sharp || !is_hostile;
        let is_open = |at: Square| match area.shape {
            Shape::Burst => from.feet_to(at) <= ploy.range && grid.holds(at) && grid.in_sight(from, at),
            _ => at != from && from.feet_to(at) <= area.feet,
        };
        for &each in if is_hostile { &field.foes } else { &field.allies } {
            let catches_the_eye = sees_them_all || field.mark == Some(each) || field.nearest == Some(each);
            let Some(at) = stage[each].square.filter(|_| catches_the_eye) else { continue };
            if is_open(at) {
                spots.push(at);
            }
            // Laid beyond a foe, a burst spares whoever is fighting them.
            if area.shape == Shape::Burst && ploy.aim == Aim::Creature {
                let (reach, (x, y)) = ((area.feet / Square::FEET).min(i16::MAX.into()) as i16, from.way_to(at));
                let beyond = at.step((x * reach, y * reach));
                if is_open(beyond) {
                    spots.push(beyond);
                }
            }
        }
        match spots[..] {
            [only] => Some(only),
            _ => spots.iter().copied().max_by_key(|at| self.count_in(ploy, area, *at)),
        }
    }

    /// Asks the rules, and fills in the details if they allow it.
    #[inline]
    fn intend(&self, ploy: &Ploy, aiming: Aiming) -> Option<Intent<'c>> {
        let (&Self { stage, field, .. }, it) = (self, ploy.known.read(self.stage.content)?);
        let Aiming { worth, target, at, needs_a_walk } = aiming;
        if it.is_used_up() && stage[field.who].carries(it.id) == 0 {
            return None;
        }
        let mut intent = Intent {
            it,
            target,
            several: if at.is_some() { Vec::new() } else { self.name(ploy.aim, ploy.names, &it, target) },
            at,
            upcast: None,
            needs_a_walk,
            feet: 0,
            trades: trades(ploy),
            worth,
            exclusions: ploy.exclusions,
        };
        match intent.bar(stage, field.who) {
            None => Some(intent),
            Some(Bar::OutOfRange { .. } | Bar::OutOfSight) if needs_a_walk => Some(intent),
            // F36: standing up takes movement. The rules are asked about the rest as if it had been bought.
            Some(Bar::Feet { needed, .. }) if ploy.category == Category::Free && ploy.aim == Aim::User => {
                self.legs().within(intent.trades).trades_for(needed)?;
                intent.feet = needed;
                let bar = crate::plan::unmet(stage, field.who, &it);
                (ploy.is_basic && bar.or_else(|| cost::bar(stage, field.who, &it, intent.how())).is_none())
                    .then_some(intent)
            }
            Some(_) => None,
        }
    }
}

/// The slots that can be traded for movement without ruling it out, or the turn's attack.
#[inline]
fn trades(ploy: &Ploy) -> u8 {
    let own = if ploy.category == Category::Social { Category::Utility } else { ploy.category };
    (Category::Defensive.bit() | Category::Utility.bit()) & !(ploy.exclusions | own.bit())
}

impl<'c> Intent<'c> {
    #[inline]
    pub fn how(&self) -> How {
        How { at: self.at, upcast: self.upcast, ..How::default() }
    }

    /// Nobody is, when it is aimed at a square.
    #[inline]
    pub fn named(&self) -> &[Who] {
        match self.at {
            Some(_) => &[],
            None if self.several.is_empty() => std::slice::from_ref(&self.target),
            None => &self.several,
        }
    }

    #[inline(never)]
    fn bar(&self, stage: &Stage<'c>, who: Who) -> Option<Bar> {
        let (it, named) = (&self.it, self.named());
        let plan = Plan::new(stage, who, it, self.how(), named == [who] || it.action.targets == Aim::User);
        plan.bar(stage, who, it).or_else(|| match self.at {
            Some(at) => targets::square_bar(stage, who, it, at),
            None if it.action.targets == Aim::User => None,
            None => named.iter().find_map(|target| targets::bar(stage, who, it, *target)),
        })
    }

    #[inline]
    pub fn is_open(&self, stage: &Stage<'c>, who: Who) -> bool {
        stage[self.target].is_up() && self.bar(stage, who).is_none()
    }
}
