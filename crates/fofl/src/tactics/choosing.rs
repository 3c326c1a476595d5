//! The best move for one purpose, and where to aim it.

use std::cell::OnceCell;

use arrayvec::ArrayVec;
use fablehowl_campaign::{How, Square, Tactics, Who};

use super::{
    appraisal,
    areas::Net,
    field::Field,
    footwork::{self, ANY_SLOT, Legs},
    playbook::{Ploy, Purpose, missed},
};
use crate::{
    Bar, Move, Plan, Stage, cost,
    numbers::Category,
    pack::{Aim, Flag},
    targets::{self, Targets},
};

type Named = ArrayVec<Who, { targets::MOST_NAMED as usize }>;

/// What a move must be worth to be made at all, in turns of its user's damage. The sharp take any gain.
const WORTH_THE_BOTHER: f32 = 0.12;
/// Walking away from a foe's reach, in the same measure.
const AN_OPPORTUNITY: f32 = 0.4;

/// A move, and where it is best aimed.
#[derive(Clone, Copy)]
pub(super) struct Intent<'p> {
    pub ploy: &'p Ploy,
    pub target: Who,
    at: Option<Square>,
    /// The target is out of range, and nothing else about the move is settled until the walk is made.
    pub needs_a_walk: bool,
    /// The movement that it uses up.
    pub feet: i32,
    worth: f32,
}

impl<'p> Intent<'p> {
    #[inline]
    fn on(ploy: &'p Ploy, target: Who, worth: f32) -> Self {
        Self { ploy, target, at: None, needs_a_walk: false, feet: 0, worth }
    }

    /// Not up-cast, and with its first target only. Nobody is named when it is aimed at a square.
    #[inline]
    pub fn plainly(&self) -> (How, Named) {
        let mut named = Named::new();
        if self.at.is_none() {
            named.push(self.target);
        }
        (How { at: self.at, ..How::default() }, named)
    }
}

/// What a move may do to the rest of the turn.
#[derive(Clone, Copy)]
pub(super) struct Leeway {
    may_walk: bool,
    /// The rules are asked about every move before it is settled on, and not only about the fussy ones.
    is_careful: bool,
    /// The worth and the exclusions of an attack that is still to come.
    attack: (f32, u8),
}

impl Leeway {
    pub const ON_THE_SPOT: Self = Self { may_walk: false, is_careful: false, attack: (0.0, 0) };
    pub const WALKING: Self = Self { may_walk: true, ..Self::ON_THE_SPOT };
    pub const CAREFUL: Self = Self { is_careful: true, ..Self::ON_THE_SPOT };

    #[inline]
    pub fn before(attack: Option<&Intent<'_>>) -> Self {
        Self { attack: attack.map_or((0.0, 0), |attack| (attack.worth, attack.ploy.exclusions)), ..Self::ON_THE_SPOT }
    }
}

/// One search for the best move.
struct Search {
    leeway: Leeway,
    legs: OnceCell<Legs>,
}

#[derive(Clone, Copy)]
pub(super) struct Chooser<'s, 'c> {
    stage: &'s Stage<'c>,
    field: &'s Field,
}

impl<'s, 'c> Chooser<'s, 'c> {
    #[inline]
    pub fn new(stage: &'s Stage<'c>, field: &'s Field) -> Self {
        Self { stage, field }
    }

    /// Of the ploys for one purpose.
    #[inline(always)]
    pub fn best<'p>(self, ploys: &'p [Ploy], purpose: Purpose, leeway: Leeway) -> Option<Intent<'p>> {
        let Self { stage, field } = self;
        if ploys.is_empty() {
            return None;
        }
        let (shut, words) = (Ploy::shut(stage, field.who), stage.profile(field.who).tally.marks.words);
        let first = ploys.iter().position(|ploy| ploy.is_worth_a_look(shut, words))?;
        let least = match (purpose, field.tactics) {
            (Purpose::Cure, _) if !field.is_in_trouble(stage) => return None,
            (Purpose::Attack | Purpose::Staple, _) => 0.0,
            (_, Tactics::Sharp) => 0.02,
            _ => WORTH_THE_BOTHER,
        };
        self.among(&ploys[first..], shut, leeway, least * field.threat)
    }

    #[inline(never)]
    fn among<'p>(self, ploys: &'p [Ploy], shut: u64, mut leeway: Leeway, mut most: f32) -> Option<Intent<'p>> {
        let (Self { stage, field }, mut best) = (self, None);
        let (profile, marks) = (stage.profile(field.who), &stage.profile(field.who).tally.marks);
        let hampers = [Flag::NoActions, Flag::NoSpecials, Flag::NoMagic, Flag::Charmed];
        leeway.is_careful |= hampers.iter().fold(false, |is_hampered, flag| is_hampered | profile.has(*flag));
        let search = Search { leeway, legs: OnceCell::new() };
        for ploy in ploys.iter().filter(|ploy| ploy.is_worth_a_look(shut, marks.words)) {
            if ploy.promise <= most && field.tactics != Tactics::Sharp {
                break;
            }
            if let Some(intent) = self.weigh(ploy, &search, most) {
                (best, most) = (Some(intent), intent.worth);
            }
        }
        best
    }

    /// `None` unless it is worth more than `least`.
    #[inline(never)]
    fn weigh<'p>(self, ploy: &'p Ploy, search: &Search, least: f32) -> Option<Intent<'p>> {
        if self.forgets(ploy) || !ploy.known.is_at_hand(self.stage, self.field.who) {
            return None;
        }
        let mut intent = self.aim(ploy, search)?;
        intent.worth -= self.cost(ploy, &search.leeway);
        if intent.worth <= least {
            return None;
        }
        if ploy.is_fussy || search.leeway.is_careful {
            intent.feet = self.ask_the_rules(&intent, search)?;
        }
        Some(intent)
    }

    /// The careless overlook half of what they could do, but never a basic action.
    #[inline]
    fn forgets(self, ploy: &Ploy) -> bool {
        self.field.tactics == Tactics::Careless
            && !(ploy.is_basic && ploy.category != Category::Defensive)
            && (self.field.whim >> (8 + ploy.known.id.as_str().len() % 16)) & 1 == 1
    }

    #[inline(always)]
    fn price(self, ploy: &Ploy) -> f32 {
        ploy.price * if self.field.tactics == Tactics::Sharp { 0.5 } else { 1.0 } + ploy.hindrance
    }

    /// Its price, and what it keeps the user from doing.
    #[inline(always)]
    fn cost(self, ploy: &Ploy, leeway: &Leeway) -> f32 {
        let (attack, its_exclusions) = leeway.attack;
        let slot = match ploy.category {
            Category::Social => self.stage[self.field.who].body.turn.spare_slot(ploy.exclusions),
            category => Some(category),
        };
        let slot = slot.map_or(0, Category::bit);
        let spoils_it = (ploy.exclusions | slot) & Category::Offensive.bit() | its_exclusions & slot != 0;
        self.price(ploy) + if spoils_it { attack } else { 0.0 }
    }

    #[inline(always)]
    fn aim<'p>(self, ploy: &'p Ploy, search: &Search) -> Option<Intent<'p>> {
        let Self { stage, field } = self;
        match ploy.aim {
            _ if ploy.area.is_some() && field.at.is_some() => self.lay(ploy),
            Aim::User => Some(Intent::on(ploy, field.who, appraisal::worth(stage, field, ploy, field.who, true))),
            Aim::Foe | Aim::Creature if field.tactics != Tactics::Sharp => {
                let mark = self.aim_at(ploy, field.mark?, search);
                match field.nearest {
                    _ if mark.is_some_and(|intent| intent.worth > 0.0) => mark,
                    _ if field.tactics == Tactics::AttacksOnly => None,
                    nearest if nearest == field.mark => mark,
                    nearest => self.aim_among(ploy, nearest.as_slice(), search),
                }
            }
            _ => self.aim_among_all(ploy, search),
        }
    }

    #[inline(never)]
    fn aim_among_all<'p>(self, ploy: &'p Ploy, search: &Search) -> Option<Intent<'p>> {
        let Self { stage, field } = self;
        match ploy.aim {
            Aim::User | Aim::Square => {
                let intent = self.aim_among(ploy, &[field.who], search).filter(|intent| intent.worth > 0.0)?;
                Some(Intent { at: Some(footwork::landing(stage, field, ploy.range)?), ..intent })
            }
            Aim::Foe | Aim::Creature => self.aim_among(ploy, stage.foes_of(field.side), search),
            Aim::Ally | Aim::OtherAlly => {
                let standing = self.aim_among(ploy, stage.standing(field.side), search);
                let fallen = field.fallen(stage).and_then(|fallen| self.aim_among(ploy, &[fallen], search));
                fallen.filter(|fallen| standing.is_none_or(|it| fallen.worth > it.worth)).or(standing)
            }
            Aim::Dead => {
                let dead = stage.world().everyone().filter(|each| targets::fits(stage, field.who, Aim::Dead, *each));
                self.aim_among(ploy, &dead.collect::<Targets>(), search)
            }
        }
    }

    #[inline(never)]
    fn aim_among<'p>(self, ploy: &'p Ploy, those: &[Who], search: &Search) -> Option<Intent<'p>> {
        let (Self { stage, field }, mut best) = (self, None::<Intent<'p>>);
        for &each in those {
            let is_passed_over = (ploy.only_heals && stage[each].wounds == 0)
                || (each == field.who && ploy.aim == Aim::OtherAlly)
                || (stage[each].veil.hidden && stage[each].side != field.side);
            if !is_passed_over {
                best =
                    self.aim_at(ploy, each, search).filter(|it| best.is_none_or(|best| it.worth > best.worth)).or(best);
            }
        }
        best
    }

    /// `None` when the target is too far off.
    #[inline(always)]
    fn aim_at<'p>(self, ploy: &'p Ploy, target: Who, search: &Search) -> Option<Intent<'p>> {
        let Self { stage, field } = self;
        let mut gap = -ploy.range;
        if let Some((from, to)) = field.at.zip(stage[target].square) {
            gap += from.feet_to(to);
            if !stage.world().grid.in_sight(from, to) {
                gap = gap.max(Square::FEET);
            }
        }
        let toll = if gap > 0 { search.leeway.may_walk.then(|| self.toll(ploy, gap, search))?? } else { 0.0 };
        let mut worth = appraisal::worth(stage, field, ploy, target, true);
        if ploy.names > 1 {
            worth += self.worth_beside(ploy, target);
        }
        Some(Intent { needs_a_walk: gap > 0, ..Intent::on(ploy, target, worth - toll) })
    }

    #[inline]
    fn legs(self, search: &Search) -> Legs {
        *search.legs.get_or_init(|| Legs::of(self.stage, self.field.who, ANY_SLOT))
    }

    /// What it costs to walk so far and still make the move.
    #[inline(never)]
    fn toll(self, ploy: &Ploy, feet: i32, search: &Search) -> Option<f32> {
        let traded = self.legs(search).within(ploy.trades()).trades_for(feet)?;
        Some(self.field.threat * (missed(traded) + if self.field.is_engaged { AN_OPPORTUNITY } else { 0.0 }))
    }

    /// On the others who would be named with this target.
    #[inline(never)]
    fn worth_beside(self, ploy: &Ploy, target: Who) -> f32 {
        let Self { stage, field } = self;
        let side = field.one_side(stage, stage[target].side != field.side);
        let others = side.filter(|each| *each != target && field.feet_to(stage, *each) <= ploy.range);
        others.take(ploy.names - 1).map(|each| appraisal::worth_apart(stage, field, ploy, each, false)).sum()
    }

    #[inline]
    fn worth_among(self, ploy: &Ploy, those: &[Who]) -> f32 {
        let worths = those.iter().enumerate();
        worths.map(|(place, each)| appraisal::worth_apart(self.stage, self.field, ploy, *each, place == 0)).sum()
    }

    #[inline(never)]
    fn lay<'p>(self, ploy: &'p Ploy) -> Option<Intent<'p>> {
        let net = Net::of(self.stage, self.field, ploy)?;
        let at = net.best_spot()?;
        Some(Intent { at: Some(at), ..Intent::on(ploy, self.field.who, self.worth_among(ploy, &net.catch(at))) })
    }

    /// If they allow it, the movement that it uses up.
    #[inline(never)]
    fn ask_the_rules(self, intent: &Intent<'_>, search: &Search) -> Option<i32> {
        let (Self { stage, field }, ploy, (how, named)) = (self, intent.ploy, intent.plainly());
        let it = ploy.known.read(stage.content);
        match Plan::aimed(stage, field.who, &it, how, &named) {
            Ok(_) => Some(0),
            Err(Bar::OutOfRange { .. } | Bar::OutOfSight) if intent.needs_a_walk => Some(0),
            // F36: standing up takes movement. The rules are asked about the rest as if it had been bought.
            Err(Bar::Feet { needed, .. }) if ploy.category == Category::Free && ploy.aim == Aim::User => {
                self.legs(search).within(ploy.trades()).trades_for(needed)?;
                let bar = crate::plan::unmet(stage, field.who, &it).or_else(|| cost::bar(stage, field.who, &it, how));
                (ploy.is_basic && bar.is_none()).then_some(needed)
            }
            Err(_) => None,
        }
    }

    /// Names all who may be named, and up-casts for as long as each step is worth its price and can be paid for.
    #[inline(never)]
    pub fn make_the_most_of(self, intent: &Intent<'_>, it: &Move<'c>, named: &mut Named) -> How {
        let (Self { stage, field }, plain) = (self, intent.ploy);
        self.name(it, plain, plain.names, named);
        let (mut best, mut most, mut caught) = (How { at: intent.at, ..How::default() }, None, None);
        for ploy in plain.upcasts.iter().take_while(|_| field.tactics != Tactics::Careless) {
            let (how, named_so_far) = (How { upcast: Some(ploy.upcast), ..best }, named.len());
            if cost::bar(stage, field.who, it, how).is_some() {
                break;
            }
            let caught = caught.get_or_insert_with(|| Some(Net::of(stage, field, plain)?.catch(intent.at?)));
            let gain =
                |ploy, named: &[Who]| self.worth_among(ploy, caught.as_deref().unwrap_or(named)) - self.price(ploy);
            let so_far = *most.get_or_insert_with(|| gain(plain, named));
            self.name(it, plain, if plain.area.is_some() { plain.names } else { ploy.names }, named);
            match gain(ploy, named) {
                gain if gain > so_far => (best, most) = (how, Some(gain)),
                _ => {
                    named.truncate(named_so_far);
                    break;
                }
            }
        }
        best
    }

    /// Adds others of the first target's side, until there are so many.
    #[inline]
    fn name(self, it: &Move<'c>, ploy: &Ploy, names: usize, named: &mut Named) {
        let Self { stage, field } = self;
        let Some(&first) = named.first().filter(|_| named.len() < names && ploy.aim != Aim::User) else { return };
        for each in field.one_side(stage, stage[first].side != field.side) {
            if named.len() < names && !named.contains(&each) && targets::bar(stage, field.who, it, each).is_none() {
                named.push(each);
            }
        }
    }
}
