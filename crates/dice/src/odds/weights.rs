use std::collections::{BTreeMap, btree_map};

use num_bigint::BigUint;

use crate::Die;

/// In how many ways each result comes up. No weight is zero. Results are totals unless `K` says otherwise.
#[derive(Clone)]
pub struct Weights<K = i64>(BTreeMap<K, BigUint>);

impl<K: Ord> Weights<K> {
    pub fn none() -> Self {
        Weights(BTreeMap::new())
    }

    pub fn certain(result: K) -> Self {
        Weights(BTreeMap::from([(result, BigUint::ONE)]))
    }

    pub fn add(&mut self, result: K, weight: BigUint) {
        if weight != BigUint::ZERO {
            *self.0.entry(result).or_default() += weight;
        }
    }

    /// From low to high.
    pub fn iter(&self) -> btree_map::Iter<'_, K, BigUint> {
        self.0.iter()
    }

    pub fn total(&self) -> BigUint {
        self.0.values().sum()
    }

    pub fn times(self, factor: &BigUint) -> Self {
        self.into_iter().map(|(result, weight)| (result, weight * factor)).collect()
    }

    /// The ways to get either these results or the others.
    pub fn or(mut self, others: Self) -> Self {
        others.into_iter().for_each(|(result, weight)| self.add(result, weight));
        self
    }

    pub fn map<T: Ord>(self, change: impl Fn(K) -> T) -> Weights<T> {
        self.into_iter().map(|(result, weight)| (change(result), weight)).collect()
    }

    /// The results that pass the test, and the rest.
    pub fn split(self, test: impl Fn(&K) -> bool) -> (Self, Self) {
        let (passed, failed) = self.0.into_iter().partition(|(result, _)| test(result));
        (Weights(passed), Weights(failed))
    }

    /// The ways to get one of these results and, independently, one of the others.
    pub fn and(&self, others: &Self, join: impl Fn(&K, &K) -> K) -> Self {
        self.pairs(others).map(|(left, right, weight)| (join(left, right), weight)).collect()
    }

    pub fn pairs<'a>(&'a self, others: &'a Self) -> impl Iterator<Item = (&'a K, &'a K, BigUint)> {
        self.iter().flat_map(|(left, a)| others.iter().map(move |(right, b)| (left, right, a * b)))
    }

    /// Adds a branch that is taken in `ways` ways, scaled as if it had `common` ways of its own, which its total
    /// must divide. Branches that roll fewer dice would otherwise count for too little.
    pub fn add_branch(&mut self, ways: &BigUint, branch: Self, common: &BigUint) {
        let factor = common / branch.total() * ways;
        branch.into_iter().for_each(|(result, weight)| self.add(result, weight * &factor));
    }
}

impl Weights<i32> {
    pub fn fair(die: Die) -> Self {
        Weights(die.faces().map(|face| (face, BigUint::ONE)).collect())
    }
}

impl Weights {
    /// The weights of `lowest` and of each whole number after it.
    pub fn from_run(lowest: i64, run: Vec<BigUint>) -> Self {
        Weights((lowest..).zip(run).filter(|(_, weight)| *weight != BigUint::ZERO).collect())
    }
}

impl<K: Ord> FromIterator<(K, BigUint)> for Weights<K> {
    fn from_iter<I: IntoIterator<Item = (K, BigUint)>>(results: I) -> Self {
        let mut weights = Weights::none();
        results.into_iter().for_each(|(result, weight)| weights.add(result, weight));
        weights
    }
}

impl<K> IntoIterator for Weights<K> {
    type Item = (K, BigUint);
    type IntoIter = btree_map::IntoIter<K, BigUint>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
