//! What a creature has left to spend, kept up to date as it is spent.

use fablehowl_rules::{Id, seldom};
use smallvec::SmallVec;

use crate::{
    Creature,
    outfit::Outfit,
    pack::{Content, ItemKind, Per},
    tariff::Pool,
};

/// A pool or a move's uses, and the moves that draw on it.
#[derive(Clone, Debug)]
pub(crate) struct Supply {
    of: Id,
    /// For a pool, its number and size.
    pool: Option<(u32, i32)>,
    /// The bits of all those moves, and the most that may have been spent if all are still to be made.
    moves: u64,
    safe: i32,
    /// Each move's bit, and the most that may have been spent if it is still to be made. The dearest comes first.
    draws: Vec<(u64, i32)>,
}

impl Supply {
    pub fn all(content: &Content, outfit: &Outfit) -> Vec<Self> {
        let pools = Pool::all(content).map(|pool| (pool, outfit.pool(pool.id))).filter(|(_, size)| *size > 0);
        let pools = pools.map(|(pool, size)| Self::new(pool.id, Some((pool.number, size))));
        let mut supplies: Vec<Self> = pools.collect();
        for known in &outfit.moves {
            let (it, bit) = (known.read(content), known.bit);
            let mut points = it.script.tariffs.iter().take(1).flat_map(|tariff| &tariff.named);
            let (of, most) = match (it.per().zip(known.uses), points.next()) {
                (Some((per, uses)), _) if per != Per::Round => (it.id, uses - 1),
                (_, Some((pool, needed))) => (pool.id, outfit.pool(pool.id) - needed),
                _ => continue,
            };
            match supplies.iter_mut().find(|supply| supply.of == of) {
                Some(supply) => supply.serve(bit, most),
                None => supplies.push_mut(Self::new(of, None)).serve(bit, most),
            }
        }
        supplies
    }

    fn new(of: Id, pool: Option<(u32, i32)>) -> Self {
        Self { of, pool, moves: 0, safe: i32::MAX, draws: Vec::new() }
    }

    fn serve(&mut self, bit: u64, most: i32) {
        (self.moves, self.safe) = (self.moves | bit, self.safe.min(most));
        self.draws.insert(self.draws.partition_point(|(_, other)| *other < most), (bit, most));
    }
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Stock {
    /// Bits for moves that plainly cannot be paid for: a glance that spares asking the rules.
    pub spent_out: u64,
    /// F35, in pounds.
    pub load: i32,
    /// By pool number.
    points: SmallVec<[i32; 32]>,
}

impl Stock {
    pub fn of(content: &Content, outfit: &Outfit, creature: &Creature) -> Self {
        let points = Pool::all(content).map(|_| 0).collect();
        let mut stock = Self { points, spent_out: 0, load: load(content, creature) };
        outfit.supplies.iter().for_each(|supply| stock.note(supply, creature.has_spent(supply.of)));
        stock
    }

    pub fn revert(&mut self, was: &Self) {
        self.points.copy_from_slice(&was.points);
        (self.spent_out, self.load) = (was.spent_out, was.load);
    }

    /// They have now spent so much of it in all.
    #[inline]
    pub fn spend(&mut self, outfit: &Outfit, of: Id, total: i32) {
        outfit.supplies.iter().find(|supply| supply.of == of).into_iter().for_each(|supply| self.note(supply, total));
    }

    #[inline]
    fn note(&mut self, supply: &Supply, spent: i32) {
        if let Some((number, size)) = supply.pool {
            self.points[number as usize] = (size - spent).max(0);
        }
        self.spent_out &= !supply.moves;
        if seldom(spent > supply.safe) {
            supply.draws.iter().take_while(|(_, most)| spent > *most).for_each(|(bit, _)| self.spent_out |= bit);
        }
    }

    #[inline]
    pub fn points_left(&self, pool: Pool) -> i32 {
        self.points[pool.number as usize]
    }
}

pub(crate) fn load(content: &Content, creature: &Creature) -> i32 {
    let carried = creature.carried.iter().map(|stack| (stack.item, stack.count));
    carried.chain(creature.worn.iter().map(|worn| (worn.item, 1))).fold(0, |load, (item, count)| {
        let item = content.items.get(item).filter(|item| item.kind != ItemKind::Vehicle);
        load.saturating_add(item.map_or(0, |item| i32::from(item.weight)).saturating_mul(count))
    })
}
