//! What stands in the way of work on gear (H65, H66). Commands and the camp's buttons both ask here.

use fablehowl_rules::{Id, pack::Entry};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Gathered, Market, Piece, Ware, market::Checked};
use crate::{Game, Stack, Who, tale};

/// A game's numbers for improving and identifying gear.
#[derive(Clone, Copy, Debug)]
pub struct Workshop {
    pub durability: i32,
    pub most_upgrades: i32,
    /// Of the first. The second costs twice that, and so on.
    pub upgrade_price: i32,
    /// Of a point of durability.
    pub repair_price: i32,
    /// Each of an item's secrets is so much harder than the one before.
    pub secret_step: i32,
}

impl Workshop {
    pub(crate) fn price_of_upgrade(self, step: u8) -> i32 {
        self.upgrade_price.saturating_mul(step.into())
    }

    pub(crate) fn price_of_repair(self, wear: u8) -> i32 {
        self.repair_price.saturating_mul(wear.into())
    }
}

/// `[[recipe]]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub needs: Vec<Stack>,
    pub makes: Stack,
    pub difficulty: u16,
}

/// How a repair is to be made.
pub(crate) enum Mending {
    Smith {
        price: i32,
    },
    /// With a roll of this test, and what it uses up.
    ByHand {
        test: Id,
        uses: Gathered,
    },
}

impl<'a, G: Game> Market<'a, G> {
    pub fn workshop(&self) -> Checked<Workshop> {
        self.gazetteer.customs.workshop.ok_or_else(|| tale![G::NAME, " has no rules for that."])
    }

    /// Something of theirs to work on, with its entry.
    fn on_the_bench(&self, who: Who, item: Id) -> Checked<(Piece, &'a Ware)> {
        self.can_trade(who)?;
        let piece = self.stage.world().belonging(who, item);
        let found = piece.and_then(|piece| self.gazetteer.ware(piece.item).map(|ware| (piece, ware)));
        found.ok_or_else(|| tale![who, " does not have that."])
    }

    fn identified(&self, who: Who, item: Id) -> Checked<(Piece, &'a Ware)> {
        match self.on_the_bench(who, item)? {
            (piece, _) if piece.has_secrets() => Err(tale![self.name(item), " has to be identified first."]),
            found => Ok(found),
        }
    }

    fn has_a_smith(&self) -> bool {
        self.realm.shops.iter().any(|shop| shop.smith && Some(shop.place) == self.realm.here)
    }

    pub fn untried(&self, who: Who, what: Id) -> Checked<()> {
        match self.realm.day.tries.contains(&(self.stage[who].id, what)) {
            true => Err(tale![who, " has tried that today, and can try again tomorrow morning."]),
            false => Ok(()),
        }
    }

    pub fn check_enchanting(&self, who: Who, item: Id, with: Id) -> Checked<(Piece, Gathered)> {
        self.workshop()?;
        let ((piece, ware), name, sigil) = (self.identified(who, item)?, self.name(item), self.ware(with)?);
        let held = piece.make.enchantments().count();
        match ware.sockets {
            _ if !sigil.fits.contains(&ware.kind) => Err(tale![sigil.name, " does not take on ", name, "."]),
            _ if piece.make.enchantments().any(|(each, _)| each == with) => {
                Err(tale![name, " already has ", sigil.name, "."])
            }
            most if held >= most => Err(tale![name, " has no room for another enchantment: it holds ", most, "."]),
            _ => Ok((piece, self.ingredients(who, &[Stack { item: with, count: 1 }])?)),
        }
    }

    /// The piece and the price.
    pub fn check_upgrading(&self, who: Who, item: Id) -> Checked<(Piece, i32)> {
        let (rules, (piece, ware)) = (self.workshop()?, self.identified(who, item)?);
        match piece.make.upgrades {
            _ if !ware.improves => Err(tale![self.name(item), " cannot be upgraded."]),
            done if i32::from(done) >= rules.most_upgrades => Err(tale![self.name(item), " is as good as it gets."]),
            _ if !self.has_a_smith() => Err(tale!["An upgrade needs a smith, and there is none here."]),
            done => Ok((piece, self.has_gold(who, rules.price_of_upgrade(done + 1).into(), "That upgrade")?)),
        }
    }

    pub fn check_repairing(&self, who: Who, item: Id, by_hand: bool) -> Checked<(Piece, Mending)> {
        let ((piece, ware), customs) = (self.on_the_bench(who, item)?, self.gazetteer.customs);
        let mending = match piece.make.wear {
            0 => return Err(tale!["Nothing is wrong with ", self.name(item), "."]),
            _ if ware.travel.is_some() => Mending::ByHand { test: customs.tending_test, uses: Gathered::default() },
            _ if by_hand => {
                let uses =
                    self.patch(who).ok_or_else(|| tale!["A repair by hand takes something to patch it with."])?;
                Mending::ByHand { test: customs.crafting_test, uses }
            }
            _ if !self.has_a_smith() => return Err(tale!["There is no smith here."]),
            wear => {
                Mending::Smith { price: self.has_gold(who, self.workshop()?.price_of_repair(wear).into(), "That")? }
            }
        };
        if matches!(mending, Mending::ByHand { .. }) {
            self.untried(who, piece.item)?;
        }
        Ok((piece, mending))
    }

    pub fn check_crafting(&self, who: Who, id: Id) -> Checked<(&'a Entry<Recipe>, Gathered)> {
        self.can_trade(who)?;
        let recipes = &self.gazetteer.plans.recipes;
        let recipe = recipes.get(id).ok_or_else(|| tale![recipes.lacks(id)])?;
        let uses = self.ingredients(who, &recipe.needs)?;
        self.untried(who, id)?;
        self.has_room(who, recipe.makes.item, recipe.makes.count).map(|()| (recipe, uses))
    }

    pub fn check_identifying(&self, who: Who, item: Id) -> Checked<Piece> {
        match self.on_the_bench(who, item)? {
            (piece, _) if piece.has_secrets() => self.untried(who, item).map(|()| piece),
            _ => Err(tale![self.name(item), " has no secrets."]),
        }
    }

    pub fn check_tasting(&self, who: Who, item: Id) -> Checked<Piece> {
        match self.on_the_bench(who, item)? {
            (piece, ware) if piece.make.disguised && ware.is_taken => Ok(piece),
            _ => Err(tale![self.name(item), " is not something to try on oneself."]),
        }
    }

    /// H66: those whose name or numbers the players have yet to learn, and whom this hero has not studied today.
    pub fn check_studying(&self, who: Who) -> Checked<Vec<Who>> {
        self.workshop()?;
        self.can_trade(who)?;
        let strangers: Vec<Who> = self.strangers().filter(|it| self.untried(who, self.stage[*it].id).is_ok()).collect();
        if strangers.is_empty() {
            Err(tale![who, " has seen all they will of anyone here today."])
        } else {
            Ok(strangers)
        }
    }

    pub fn strangers(&self) -> impl Iterator<Item = Who> {
        self.stage.world().everyone().filter(|who| {
            let veil = &self.stage[*who].veil;
            self.stage[*who].is_up() && !veil.hidden && (veil.numbers || veil.alias.is_some())
        })
    }
}
