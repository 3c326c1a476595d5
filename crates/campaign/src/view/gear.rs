//! Gear as its owner knows it, and the work that can be done on it at camp.

use fablehowl_rules::{
    Id,
    prose::{counted, listed},
};
use serde::Serialize;
use utoipa::ToSchema;

use super::{EntryCard, EntryKind, GearLine, Offer};
use crate::{
    Command, Lens, Shows, Viewer, Who, Worn,
    realm::{self, Market, Piece},
};

/// Something that can be made.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct RecipeLine {
    pub makes: EntryCard,
    pub offer: Offer,
}

impl<G: Shows> Lens<'_, G> {
    pub fn worn_card(&self, worn: &Worn) -> EntryCard {
        self.piece_card(&Piece { make: worn.make, ..self.piece(worn.id()) })
    }

    /// One of the packs' items, or a piece.
    pub fn item_card(&self, id: Id) -> EntryCard {
        self.piece_card(&self.piece(id))
    }

    fn piece(&self, id: Id) -> Piece {
        self.stage.world().realm.piece(id).cloned().unwrap_or_else(|| Piece::of(id, id))
    }

    fn piece_card(&self, piece: &Piece) -> EntryCard {
        let (market, make, now) = (Market::of(self.stage), piece.make, self.stage.world().clock);
        let base = G::item_card(self.stage.content, piece.item);
        let Some(ware) = piece.ware(market.gazetteer, now).filter(|_| piece.id != piece.item || !make.is_plain())
        else {
            return base;
        };
        let mut card = match make.disguised {
            true => EntryCard::bare(EntryKind::Item, piece.id, &ware.name, market.gazetteer.kind_name(ware.kind)),
            false => EntryCard { id: piece.id, name: ware.name.clone(), ..base.clone() },
        };
        let durability = market.gazetteer.customs.workshop.filter(|_| make.wear > 0 && ware.travel.is_none());
        let durability = durability.map(|it| match it.durability - i32::from(make.wear) {
            ..=0 => "Broken: no rating".to_owned(),
            left => format!("Durability {left} of {}", it.durability),
        });
        let spoils = piece.spoils.filter(|spoils| *spoils > now && !make.disguised).map(|it| format!("Spoils on {it}"));
        let state = piece.has_secrets().then(|| "Unidentified".to_owned()).into_iter().chain(durability).chain(spoils);
        card.caption = [card.caption].into_iter().chain(state).collect::<Vec<_>>().join(" · ");
        card.facts.extend((make.upgrades > 0).then(|| counted(make.upgrades.into(), "upgrade")));
        let reading = |id| {
            let EntryCard { name, rules, .. } = G::item_card(self.stage.content, id);
            format!("{name}: {}", rules.join(" "))
        };
        card.rules.extend(make.enchantments().filter(|(_, known)| *known).map(|(id, _)| reading(id)));
        card.rules.extend(piece.lore.iter().cloned());
        if self.viewer == Viewer::Gm && piece.has_secrets() {
            let secrets = (make.disguised.then(|| format!("It is {}.", base.name)).into_iter())
                .chain(make.enchantments().filter(|(_, known)| !known).map(|(id, _)| reading(id)))
                .chain(piece.untold.iter().cloned());
            let secrets = secrets.collect::<Vec<_>>().join(" ");
            card.rules.push(format!("For the GM, from a difficulty of {}: {secrets}", piece.difficulty));
        }
        card
    }

    /// Whatever of theirs can be worked on.
    pub(super) fn workbench(&self, who: Who) -> Vec<GearLine> {
        let creature = &self.stage[who];
        let mut lines: Vec<GearLine> = Vec::new();
        let worn = creature.worn.iter().map(|worn| (self.worn_card(worn), 1, Some("In use".to_owned())));
        for (entry, count, slot) in
            worn.chain(creature.carried.iter().map(|it| (self.item_card(it.item), it.count, None)))
        {
            let offers = self.work_on(who, entry.id);
            if !offers.is_empty() && lines.iter().all(|line| line.entry.id != entry.id) {
                lines.push(GearLine { entry, count, slot, offers });
            }
        }
        lines
    }

    fn work_on(&self, hero: Who, item: Id) -> Vec<Offer> {
        let (market, who) = (Market::of(self.stage), self.stage[hero].id);
        let Some(piece) = self.stage.world().belonging(hero, item) else { return Vec::new() };
        let Some(ware) = market.gazetteer.ware(piece.item) else { return Vec::new() };
        let (make, rules, mut offers) = (piece.make, market.gazetteer.customs.workshop, Vec::new());
        if piece.has_secrets() {
            offers.push(self.offer("Identify", Command::Identify { who, item }, market.check_identifying(hero, item)));
        }
        if make.disguised && ware.is_taken {
            offers.push(self.offer("Try it anyway", Command::Taste { who, item }, market.check_tasting(hero, item)));
        }
        let repair = |label: &str, by_hand| {
            self.offer(label, Command::Repair { who, item, by_hand }, market.check_repairing(hero, item, by_hand))
        };
        match rules.filter(|_| ware.travel.is_none()) {
            _ if make.wear == 0 => {}
            Some(rules) => offers.extend([
                repair(&format!("Repair for {} gold", rules.price_of_repair(make.wear)), false),
                repair("Repair by hand", true),
            ]),
            None => offers.push(repair("Tend it", true)),
        }
        if let Some(rules) = rules.filter(|it| ware.improves && i32::from(make.upgrades) < it.most_upgrades) {
            let label = format!("Upgrade for {} gold", rules.price_of_upgrade(make.upgrades + 1));
            offers.push(self.offer(&label, Command::Upgrade { who, item }, market.check_upgrading(hero, item)));
        }
        let to_hand = self.stage[hero].carried.iter().chain(&market.realm.goods).copied();
        for with in crate::Stack::merged(to_hand).into_iter().map(|stack| stack.item) {
            if let Some(sigil) = market.gazetteer.ware(with).filter(|it| it.fits.contains(&ware.kind)) {
                let (label, command) = (format!("Enchant with {}", sigil.name), Command::Enchant { who, item, with });
                offers.push(self.offer(&label, command, market.check_enchanting(hero, item, with)));
            }
        }
        offers
    }

    /// Those that can be made now come first.
    pub(super) fn recipes(&self, who: Who) -> Vec<RecipeLine> {
        let market = Market::of(self.stage);
        let lines = market.gazetteer.plans.recipes.iter().map(|recipe| {
            let needs = listed(recipe.needs.iter().map(|it| realm::counted(&market.name(it.item), it.count)));
            let command = Command::Craft { who: self.stage[who].id, recipe: recipe.id };
            let offer = Offer {
                text: recipe.text.clone(),
                facts: vec![needs, format!("Difficulty {}", recipe.difficulty)],
                ..self.offer(&recipe.name, command, market.check_crafting(who, recipe.id))
            };
            RecipeLine { makes: self.item_card(recipe.makes.item), offer }
        });
        let mut lines: Vec<_> = lines.collect();
        lines.sort_by_key(|line| line.offer.barred.is_some());
        lines
    }

    /// What any hero may do outside a fight for the sick, and about animals and strangers.
    pub(crate) fn errands(&self, hero: Who) -> Vec<Offer> {
        let (market, who) = (Market::of(self.stage), self.stage[hero].id);
        if self.stage.world().fight.is_some() || market.heroes().all(|each| each != hero) {
            return Vec::new();
        }
        let patients = self.stage.world().everyone().filter(|each| self.knows_numbers(*each));
        let cures = patients.filter_map(|patient| {
            let (disease, command) = (market.symptom(patient)?, Command::Treat { who, target: self.stage[patient].id });
            let offer =
                self.offer(&format!("Treat {}", self.name(patient)), command, market.check_treating(hero, patient));
            Some(Offer { facts: vec![disease.name.clone()], ..offer })
        });
        let beasts = market.beasts().filter(|_| G::test_for_animals(self.stage, hero).is_some()).map(|beast| {
            let command = Command::Sway { who, target: self.stage[beast].id };
            let offer =
                self.offer(&format!("Win over {}", self.name(beast)), command, market.check_swaying(hero, beast));
            Offer { facts: vec![format!("It is {}", market.mood(beast).label())], ..offer }
        });
        let study = (market.workshop().is_ok() && market.strangers().next().is_some()).then(|| Offer {
            text: "A good look may tell who they are, and what they are made of.".to_owned(),
            ..self.offer("Size up the company", Command::Study { who }, market.check_studying(hero))
        });
        cures.chain(beasts).chain(study).collect()
    }
}
