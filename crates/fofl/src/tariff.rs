//! F50 to F53: the points that an action costs at each step of up-casting, and the pools that they may come from.

use fablehowl_rules::Id;

use crate::pack::{Action, Content};

/// A pack that asks for more is refused.
const MOST_STEPS: i32 = 10;

/// A pool, and its place among those of all systems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pool {
    pub id: Id,
    pub number: u32,
}

impl Pool {
    pub fn all(content: &Content) -> impl Iterator<Item = Self> {
        let kinds = content.systems.iter().flat_map(|system| &system.pools);
        kinds.zip(0..).map(|(kind, number)| Self { id: kind.id, number })
    }
}

#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(crate) struct Tariff {
    /// Mostly it is all from one pool, and then nothing more need be read.
    pub plain: Option<(Pool, i32)>,
    /// Points from one pool each.
    pub named: Vec<(Pool, i32)>,
    /// Points from whichever of these pools the user likes.
    pub open: Vec<(Vec<Pool>, i32)>,
    /// The pools that the user may choose between.
    pub payers: Vec<Pool>,
    /// It is up-cast past the highest level of points.
    pub is_too_high: bool,
}

impl Tariff {
    pub fn all(content: &Content, action: &Action, system: Option<Id>) -> Vec<Self> {
        if action.cost.is_empty() {
            return Vec::new();
        }
        let named = || action.cost.pools().chain(&action.any_of).find_map(|pool| Some(content.pool(*pool)?.2));
        let system = system.and_then(|system| content.systems.get(system)).or_else(named);
        let first = system.and_then(|system| system.pools.first());
        let own = Pool::all(content).skip_while(|pool| first.is_some_and(|first| first.id != pool.id));
        let pools: Vec<Pool> = own.take(system.map_or(0, |system| system.pools.len())).collect();
        let levelled = system.is_some_and(|system| system.levelled);
        let most = action.upcast.map_or(0, |upcast| upcast.most.clamp(0, MOST_STEPS));
        (0..=most).map(|steps| Self::at(content, action, &pools, levelled, steps)).collect()
    }

    fn at(content: &Content, action: &Action, pools: &[Pool], levelled: bool, steps: i32) -> Self {
        let (levels, extra) = match action.upcast {
            Some(upcast) if !levelled => (0, upcast.each.saturating_mul(steps)),
            _ => (steps as usize, 0),
        };
        let mut tariff = Self::default();
        for &(named, needed) in action.cost.iter().filter(|(pool, _)| *pool != content.terms.any) {
            // F51: up-casting raises every point alike.
            let pool = match levels {
                0 => Pool::all(content).find(|pool| pool.id == named),
                _ => pools.iter().copied().skip_while(|pool| pool.id != named).nth(levels),
            };
            tariff.is_too_high |= pool.is_none();
            tariff.named.extend(pool.map(|pool| (pool, needed)));
        }
        let any = action.cost.of(content.terms.any);
        let counts_as_any =
            |pool: &Pool| any.is_some() && (action.any_of.is_empty() || action.any_of.contains(&pool.id));
        let pays = |pool: &Pool| counts_as_any(pool) || (extra > 0 && action.cost.of(pool.id).is_some());
        tariff.payers = pools.iter().copied().skip(levels).filter(pays).collect();
        tariff.open.extend(any.map(|any| (tariff.payers.iter().copied().filter(counts_as_any).collect(), any)));
        match &mut tariff.named[..] {
            _ if extra <= 0 => {}
            [(pool, needed)] if tariff.payers == [*pool] => *needed = needed.saturating_add(extra),
            _ => match &mut tariff.open[..] {
                [(pools, needed)] if *pools == tariff.payers => *needed = needed.saturating_add(extra),
                _ => tariff.open.push((tariff.payers.clone(), extra)),
            },
        }
        if let ([only], [], false) = (&tariff.named[..], &tariff.open[..], tariff.is_too_high) {
            tariff.plain = Some(*only);
        }
        tariff
    }
}
