//! The best move for one purpose, and where to aim it.

use fablehowl_campaign::{How, Life, Shape, Square, Tactics, Who};

use super::{
    Playbook, appraisal,
    field::Field,
    footwork::{self, Legs},
    playbook::{Ploy, Purpose, missed},
};
use crate::{
    Bar, Move, Plan, Stage, cost,
    numbers::Category,
    pack::{Aim, Area},
    targets::{self, Targets},
};

/// What a move must be worth to be made at all, in turns of its user's damage. The sharp take any gain.
const WORTH_THE_BOTHER: f32 = 0.12;
/// Walking away from a foe's reach, in the same measure.
const AN_OPPORTUNITY: f32 = 0.4;

/// A move that has been settled on.
pub(super) struct Intent<'c> {
    pub it: Move<'c>,
    pub how: How,
    pub target: Who,
    /// Empty when it is aimed at a square.
    pub named: Targets,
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

#[derive(Clone, Copy)]
struct Chooser<'s, 'c> {
    stage: &'s Stage<'c>,
    field: &'s Field,
    leeway: Leeway,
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
    Chooser { stage, field, leeway }.among(ploys, least * field.threat)
}

impl<'c> Chooser<'_, 'c> {
    fn among(&self, ploys: &[Ploy], mut most: f32) -> Option<Intent<'c>> {
        let (Self { stage, field, .. }, mut best) = (*self, None);
        let (user, is_sharp) = (&stage[field.who], field.tactics == Tactics::Sharp);
        for ploy in ploys {
            if ploy.promise <= most && !is_sharp {
                break;
            }
            let is_taken = ploy.category.is_slot() && user.body.turn.slot_bar(ploy.category).is_some();
            if is_taken || self.forgets(ploy) || ploy.supply.is_some_and(|(of, most)| user.has_spent(of) > most) {
                continue;
            }
            let cost = self.cost(ploy);
            let Some(aiming) = self.aim(ploy).filter(|aiming| aiming.worth - cost > most) else { continue };
            if let Some(intent) = self.intend(ploy, Aiming { worth: aiming.worth - cost, ..aiming }) {
                most = intent.worth;
                best = Some((intent, ploy, aiming));
            }
        }
        let (intent, ploy, aiming) = best?;
        Some(if ploy.upcasts.is_empty() || intent.needs_a_walk { intent } else { self.up_cast(intent, ploy, aiming) })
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
    fn up_cast(&self, mut intent: Intent<'c>, plain: &Ploy, aiming: Aiming) -> Intent<'c> {
        let Self { stage, field, .. } = *self;
        for ploy in plain.upcasts.iter().filter(|_| field.tactics != Tactics::Careless) {
            let names = if plain.aim == Aim::User || plain.area.is_some() { plain.names } else { ploy.names };
            let named =
                if aiming.at.is_some() { Targets::new() } else { self.name(plain.aim, names, &intent.it, aiming) };
            let worth = match aiming.at.zip(plain.area) {
                Some((at, area)) => self.worth_in(ploy, area, at),
                None => self.worth_among(ploy, &named),
            };
            let (worth, how) = (worth - self.cost(ploy), How { upcast: Some(ploy.upcast), ..intent.how });
            if worth <= intent.worth || cost::bar(stage, field.who, &intent.it, how).is_some() {
                break;
            }
            intent = Intent { how, named, worth, ..intent };
        }
        intent
    }

    #[inline]
    fn worth_among(&self, ploy: &Ploy, targets: &[Who]) -> f32 {
        let worths = targets.iter().enumerate();
        worths.map(|(place, each)| appraisal::worth(self.stage, self.field, ploy, *each, place == 0)).sum()
    }

    /// The first target, and as many more of its side as may be named.
    #[inline]
    fn name(&self, aim: Aim, names: usize, it: &Move<'c>, Aiming { target, .. }: Aiming) -> Targets {
        let (Self { stage, field, .. }, mut named) = (*self, Targets::new());
        named.push(target);
        if names > 1 && aim != Aim::User {
            let side = if targets::are_foes(stage, field.who, target) { &field.foes } else { &field.allies };
            let is_open = |each: &Who| *each != target && targets::bar(stage, field.who, it, *each).is_none();
            named.extend(side.iter().copied().filter(is_open).take(names - 1));
        }
        named
    }

    #[inline]
    fn aim(&self, ploy: &Ploy) -> Option<Aiming> {
        let Self { stage, field, .. } = *self;
        if let Some((area, from)) = ploy.area.zip(field.at) {
            return self.lay(ploy, area, from);
        }
        let on = |target: Who| self.aim_at(ploy, target);
        let is_sharp = field.tactics == Tactics::Sharp;
        match ploy.aim {
            Aim::User => on(field.who),
            Aim::Square => {
                let aiming = on(field.who).filter(|aiming| aiming.worth > 0.0)?;
                Some(Aiming { at: Some(footwork::landing(stage, field, ploy.range)?), ..aiming })
            }
            Aim::Foe | Aim::Creature if is_sharp => field.foes.iter().copied().filter_map(on).reduce(better),
            Aim::Foe | Aim::Creature => {
                let mark = on(field.mark?).filter(|aiming| aiming.worth > 0.0);
                mark.or_else(|| on(field.nearest.filter(|_| field.tactics != Tactics::AttacksOnly)?))
            }
            Aim::Ally | Aim::OtherAlly => {
                let fallen = Some(field.neediest).filter(|ally| stage[*ally].life == Life::Fallen);
                let allies = field.allies.iter().copied().chain(fallen);
                allies.filter(|ally| ploy.aim == Aim::Ally || *ally != field.who).filter_map(on).reduce(better)
            }
            Aim::Dead => {
                let dead = stage.world().everyone().filter(|each| targets::fits(stage, field.who, Aim::Dead, *each));
                dead.filter_map(on).reduce(better)
            }
        }
    }

    /// `None` when the target is too far off.
    #[inline]
    fn aim_at(&self, ploy: &Ploy, target: Who) -> Option<Aiming> {
        let Self { stage, field, leeway } = *self;
        let mut gap = field.feet_to(stage, target) - ploy.range;
        if !targets::in_sight(stage, field.who, target) {
            gap = gap.max(Square::FEET);
        }
        let toll = if gap <= 0 {
            0.0
        } else {
            let traded = leeway.may_walk.then(|| Legs::of(stage, field.who, trades(ploy)).trades_for(gap))??;
            field.threat * (missed(traded) + if field.is_engaged { AN_OPPORTUNITY } else { 0.0 })
        };
        let mut worth = appraisal::worth(stage, field, ploy, target, true);
        if ploy.names > 1 && ploy.aim != Aim::User {
            let side = if targets::are_foes(stage, field.who, target) { &field.foes } else { &field.allies };
            let others = side.iter().filter(|each| **each != target && field.feet_to(stage, **each) <= ploy.range);
            let others = others.take(ploy.names - 1);
            worth += others.map(|each| appraisal::worth(stage, field, ploy, *each, false)).sum::<f32>();
        }
        Some(Aiming { worth: worth - toll, target, at: None, needs_a_walk: gap > 0 })
    }

    /// Those whom an area would catch, as far as the user knows.
    #[inline]
    fn caught(&self, ploy: &Ploy, area: Area, aim: Square) -> impl Iterator<Item = Who> {
        let Self { stage, field, .. } = *self;
        let (foes, allies) = match ploy.aim {
            Aim::Foe => (&field.foes[..], &[][..]),
            Aim::Creature => (&field.foes[..], &field.allies[..]),
            _ => (&[][..], &field.allies[..]),
        };
        let fallen = Some(field.neediest).filter(|ally| !allies.is_empty() && stage[*ally].life == Life::Fallen);
        let (grid, spares_the_user) = (&stage.world().grid, ploy.aim != Aim::Ally);
        foes.iter().chain(allies).copied().chain(fallen).filter(move |each| {
            let squares = field.at.zip(stage[*each].square);
            squares.is_some_and(|(from, at)| grid.covers(area.shape, area.feet, from, aim, at))
                && !(spares_the_user && *each == field.who)
        })
    }

    fn worth_in(&self, ploy: &Ploy, area: Area, aim: Square) -> f32 {
        let caught = self.caught(ploy, area, aim).enumerate();
        caught.map(|(place, each)| appraisal::worth(self.stage, self.field, ploy, each, place == 0)).sum()
    }

    /// Lays an area where it catches most of those it is meant for, and fewest of the rest.
    fn lay(&self, ploy: &Ploy, area: Area, from: Square) -> Option<Aiming> {
        let Self { stage, field, .. } = *self;
        let is_hostile = matches!(ploy.aim, Aim::Foe | Aim::Creature);
        let count = |at: Square| -> i32 {
            let is_meant = |each: Who| targets::are_foes(stage, field.who, each) == is_hostile;
            self.caught(ploy, area, at).map(|each| if is_meant(each) { 1 } else { -2 }).sum()
        };
        let meant = if is_hostile { &field.foes } else { &field.allies };
        let is_sharp = field.tactics == Tactics::Sharp;
        let catches_the_eye =
            |each: &&Who| is_sharp || !is_hostile || [field.mark, field.nearest].contains(&Some(**each));
        let squares = meant.iter().filter(catches_the_eye).filter_map(|each| stage[*each].square);
        let at = match area.shape {
            Shape::Around => from,
            Shape::Cone | Shape::Line => {
                squares.filter(|at| *at != from && from.feet_to(*at) <= area.feet).max_by_key(|at| count(*at))?
            }
            // Laid beyond a foe, a burst spares whoever is fighting them.
            Shape::Burst => {
                let (grid, reach) = (&stage.world().grid, (area.feet / Square::FEET).min(i16::MAX.into()) as i16);
                let beyond = |at: Square| (at, at.step((from.way_to(at).0 * reach, from.way_to(at).1 * reach)));
                let is_open =
                    |at: &Square| from.feet_to(*at) <= ploy.range && grid.holds(*at) && grid.in_sight(from, *at);
                let spots = squares
                    .map(beyond)
                    .flat_map(|(at, beyond)| [Some(at), (ploy.aim == Aim::Creature).then_some(beyond)]);
                spots.flatten().filter(is_open).max_by_key(|at| count(*at))?
            }
        };
        Some(Aiming { worth: self.worth_in(ploy, area, at), target: field.who, at: Some(at), needs_a_walk: false })
    }

    /// Asks the rules, and fills in the details if they allow it.
    fn intend(&self, ploy: &Ploy, aiming: Aiming) -> Option<Intent<'c>> {
        let (Self { stage, field, .. }, it) = (*self, ploy.known.read(self.stage.content)?);
        let Aiming { worth, target, at, needs_a_walk } = aiming;
        if it.is_used_up() && stage[field.who].carries(it.id) == 0 {
            return None;
        }
        let mut intent = Intent {
            it,
            how: How { at, ..How::default() },
            target,
            named: if at.is_some() { Targets::new() } else { self.name(ploy.aim, ploy.names, &it, aiming) },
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
                Legs::of(stage, field.who, intent.trades).trades_for(needed)?;
                intent.feet = needed;
                let bar = crate::plan::unmet(stage, field.who, &it);
                (ploy.is_basic && bar.or_else(|| cost::bar(stage, field.who, &it, intent.how)).is_none())
                    .then_some(intent)
            }
            Some(_) => None,
        }
    }
}

#[inline]
fn better(one: Aiming, other: Aiming) -> Aiming {
    if other.worth > one.worth { other } else { one }
}

/// The slots that can be traded for movement without ruling it out, or the turn's attack.
#[inline]
fn trades(ploy: &Ploy) -> u8 {
    let own = if ploy.category == Category::Social { Category::Utility } else { ploy.category };
    (Category::Defensive.bit() | Category::Utility.bit()) & !(ploy.exclusions | own.bit())
}

impl<'c> Intent<'c> {
    #[inline]
    fn bar(&self, stage: &Stage<'c>, who: Who) -> Option<Bar> {
        let it = &self.it;
        let plan = Plan::new(stage, who, it, self.how, self.named[..] == [who] || it.action.targets == Aim::User);
        plan.bar(stage, who, it).or_else(|| match self.how.at {
            Some(at) => targets::square_bar(stage, who, it, at),
            None if it.action.targets == Aim::User => None,
            None => self.named.iter().find_map(|target| targets::bar(stage, who, it, *target)),
        })
    }

    #[inline]
    pub fn is_open(&self, stage: &Stage<'c>, who: Who) -> bool {
        stage[self.target].is_up() && self.bar(stage, who).is_none()
    }
}
