//! The checks that any game makes on its entries once they are all read.

use std::{fmt::Display, ops::RangeInclusive};

use super::{Entry, Faults, Place, Shelf, did_you_mean};
use crate::Id;

impl Faults {
    /// A fault at `word` in the entry, unless all is well.
    pub fn unless(&mut self, holds: bool, place: &Place, word: &str, message: impl Into<String>) {
        if !holds {
            self.0.push(place.fault(word, message));
        }
    }

    pub fn within<N: PartialOrd + Display>(&mut self, place: &Place, field: &str, number: N, range: RangeInclusive<N>) {
        if !range.contains(&number) {
            self.0.push(place.fault(field, format!("{number} must be from {} to {}.", range.start(), range.end())));
        }
    }

    pub fn exists<T>(&mut self, place: &Place, shelf: &Shelf<T>, ids: impl IntoIterator<Item = Id>) {
        self.0.extend(ids.into_iter().filter_map(|id| shelf.dangling(id, place)));
    }

    /// `what` finishes "There is no ...".
    pub fn among(&mut self, place: &Place, id: Id, what: &str, known: impl Iterator<Item = Id> + Clone) {
        if !known.clone().any(|each| each == id) {
            let hint = did_you_mean(id.as_str(), known.map(Id::as_str));
            self.0.push(place.fault(id.as_str(), format!("There is no {what} \"{id}\".{hint}")));
        }
    }

    /// What is wrong with each ready-made hero, as the word at fault and a message. A group's own numbers may not suit
    /// the starter pack's heroes, which is no fault of the group's: so those are judged only when it is the only pack.
    pub fn builds<H, P: Iterator<Item = (Id, String)>>(
        &mut self,
        heroes: &Shelf<H>,
        packs: usize,
        problems: impl Fn(&H) -> P,
    ) {
        for hero in heroes.iter().filter(|hero| packs == 1 || hero.place.pack > 0) {
            self.0.extend(problems(hero).map(|(word, message)| hero.place.fault(word.as_str(), message)));
        }
    }

    /// A fault if following `links`, which are written in `field`, leads back to `start`.
    pub fn no_cycle<T>(&mut self, shelf: &Shelf<T>, start: &Entry<T>, field: &str, links: impl Fn(&T) -> &[Id]) {
        let mut reached = vec![start.id];
        let mut next = 0;
        while let Some(from) = reached.get(next).copied() {
            for link in shelf.get(from).map_or(&[][..], |entry| links(entry)) {
                if *link == start.id {
                    let message = format!("\"{link}\" {field} itself, by way of \"{from}\".");
                    return self.0.push(start.place.fault(field, message));
                }
                if !reached.contains(link) {
                    reached.push(*link);
                }
            }
            next += 1;
        }
    }
}
