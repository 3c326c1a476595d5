//! Improving, making and identifying gear (H65, H66).

use fablehowl_rules::Id;

use super::LivePlay;
use crate::{
    Deed, Degree, Event, Flow, Game, Table, Who, Worn,
    live::LARGEST_ANSWER,
    realm::{Change, Holder, MOST_DAYS, MOST_ENCHANTMENTS, Make, Mending, Piece, PieceOrder, counted},
    tale,
    view::Tone,
};

const MOST_LORE: usize = 10;
const LONGEST_LORE: usize = 1000;

impl<G: Game> LivePlay<'_, '_, G> {
    /// Keeps a belonging as it now is. One that was like any other becomes a piece here.
    pub(super) fn rework(&mut self, holder: Holder, mut piece: Piece) {
        let was = piece.id;
        if was == piece.item {
            piece.id = self.table.mint(self.stage.world());
        }
        let wearer = if let Holder::Creature(who) = holder { Some(&self.stage[who]) } else { None };
        match wearer.and_then(|it| Some((it.id, *it.worn.iter().find(|worn| worn.id() == was)?))) {
            Some((who, old)) => {
                let worn = Worn { piece: Some(piece.id), make: piece.make, ..old };
                self.emit(Event::WornSet { who, slot: old.slot, worn: Some(worn) });
            }
            None if was != piece.id => {
                [(was, -1), (piece.id, 1)].into_iter().for_each(|(id, by)| self.stock(holder, id, by))
            }
            None => {}
        }
        self.change(Change::PieceSet(Box::new(piece)));
    }

    pub(super) fn note_try(&mut self, who: Who, what: Id) {
        self.change(Change::Tried { who: self.id(who), what });
    }

    pub(super) fn enchant(&mut self, who: Who, item: Id, with: Id) -> Flow<()> {
        let (mut piece, uses) = self.ask_market(|market| market.check_enchanting(who, item, with))?;
        let line = tale![who, " works ", self.market().name(with), " into ", self.market().name(item), "."];
        self.tell(|_| line.tone(Tone::Help).remembered_by(who));
        self.consume(&uses);
        piece.make.sockets.iter_mut().filter(|socket| socket.is_none()).take(1).for_each(|it| *it = Some(with));
        self.rework(Holder::Creature(who), piece);
        Ok(())
    }

    fn pay_the_smith(&mut self, who: Who, price: i32, work: &str, item: Id) {
        let line = tale![who, " pays a smith ", price, " gold to ", work, " ", self.market().name(item), "."];
        self.tell(|_| line.remembered_by(who).booked());
        self.emit(Event::GoldChanged { who: self.id(who), carried: -price, banked: 0 });
    }

    pub(super) fn upgrade(&mut self, who: Who, item: Id) -> Flow<()> {
        let (mut piece, price) = self.ask_market(|market| market.check_upgrading(who, item))?;
        self.pay_the_smith(who, price, "upgrade", item);
        piece.make.upgrades += 1;
        self.rework(Holder::Creature(who), piece);
        Ok(())
    }

    pub(super) fn repair(&mut self, who: Who, item: Id, by_hand: bool) -> Flow<()> {
        let (mut piece, mending) = self.ask_market(|market| market.check_repairing(who, item, by_hand))?;
        match mending {
            Mending::Smith { price } => self.pay_the_smith(who, price, "repair", item),
            Mending::ByHand { test, uses } => {
                let (name, difficulty) = (self.market().name(item), self.market().gazetteer.customs.ordinary());
                if !self.attempt(who, test, difficulty, tale!["put ", name, " right"])?.succeeds() {
                    self.note_try(who, piece.item);
                    return Ok(());
                }
                self.consume(&uses);
            }
        }
        piece.make.wear = 0;
        self.rework(Holder::Creature(who), piece);
        Ok(())
    }

    /// A failure costs the day, and a critical one the materials too.
    pub(super) fn craft(&mut self, who: Who, id: Id) -> Flow<()> {
        let uses = self.ask_market(|market| market.check_crafting(who, id).map(|(_, uses)| uses))?;
        let gazetteer = G::gazetteer(self.content());
        let recipe = self.entry(&gazetteer.plans.recipes, id)?;
        let made = counted(&self.market().name(recipe.makes.item), recipe.makes.count);
        let degree =
            self.attempt(who, gazetteer.customs.crafting_test, recipe.difficulty.into(), tale!["make ", &made])?;
        if degree != Degree::Failure {
            self.consume(&uses);
        }
        if degree.succeeds() {
            self.stock(Holder::Creature(who), recipe.makes.item, recipe.makes.count);
            self.tell(|_| tale![who, " makes ", made, "."].tone(Tone::Help).remembered_by(who).booked());
        } else {
            self.note_try(who, id);
            self.tell(|_| {
                tale![if degree == Degree::Failure { "The materials are kept." } else { "The materials are ruined." }]
            });
        }
        Ok(())
    }

    /// Takes the first of its secrets away, and returns it in words.
    fn reveal_next(&self, piece: &mut Piece) -> String {
        let (market, make) = (self.market(), &mut piece.make);
        piece.difficulty += market.gazetteer.customs.workshop.map_or(0, |it| it.secret_step);
        if std::mem::take(&mut make.disguised) {
            let name = piece.name.clone().unwrap_or_else(|| market.name(piece.item));
            format!("{} turns out to be {name}.", std::mem::take(&mut piece.guise))
        } else if let Some((enchantment, _)) = make.enchantments().find(|(_, known)| !known) {
            make.unknown -= 1;
            format!("It bears {}.", market.name(enchantment))
        } else {
            let fact = piece.untold.remove(0);
            piece.lore.push(fact.clone());
            fact
        }
    }

    /// One roll reveals every secret that it reaches.
    pub(super) fn identify(&mut self, who: Who, item: Id) -> Flow<()> {
        let mut piece = self.ask_market(|market| market.check_identifying(who, item))?;
        let (test, roll) = G::test(self, who, G::gazetteer(self.content()).customs.searching_test)?;
        let mut learnt = Vec::new();
        while piece.has_secrets() && roll.total() >= piece.difficulty {
            learnt.push(self.reveal_next(&mut piece));
        }
        let rest = match (learnt.is_empty(), piece.has_secrets()) {
            (true, _) => "It gives nothing away.",
            (_, true) => "There is more to it.",
            _ => "It has no more secrets.",
        };
        learnt.push(rest.to_owned());
        let line = tale![who, " studies ", self.market().name(item), ". ", learnt.join(" ")];
        self.tell(|_| line.roll(test, &roll, who).remembered_by(who));
        self.note_try(who, item);
        self.rework(Holder::Creature(who), piece);
        Ok(())
    }

    pub(super) fn taste(&mut self, who: Who, item: Id) -> Flow<()> {
        let piece = self.ask_market(|market| market.check_tasting(who, item))?;
        self.tell(|_| tale![who, " tries ", &piece.guise, ", come what may."].remembered_by(who));
        self.stock(Holder::Creature(who), item, -1);
        self.stock(Holder::Creature(who), piece.item, 1);
        G::act(self, Deed::new(who, piece.item, &[who]))
    }

    /// The piece that an order describes, not yet with an id of its own.
    pub(super) fn tidy_piece(&self, order: &PieceOrder) -> Flow<Piece> {
        let (market, now) = (self.market(), self.world().clock);
        self.or_refuse(G::item_name(self.content(), order.item))?;
        let ware = self.ask_market(|market| market.ware(order.item))?;
        let (name, guise) = (self.name_if_any(order.name.as_deref())?, self.name_if_any(order.guise.as_deref())?);
        self.within("Its age in days", order.days_old, 0..=MOST_DAYS)?;
        self.within("The number of facts", order.lore.len() as i32, 0..=MOST_LORE as i32)?;
        self.within("The number of enchantments", order.enchantments.len() as i32, 0..=MOST_ENCHANTMENTS as i32)?;
        let mut make = Make { upgrades: order.upgrades, disguised: guise.is_some(), ..Make::default() };
        for (socket, id) in make.sockets.iter_mut().zip(&order.enchantments) {
            if market.gazetteer.ware(*id).is_none_or(|it| it.fits.is_empty()) || !ware.is_worn {
                return Err(self.refuse(tale![market.name(*id), " is no enchantment that ", &ware.name, " can bear."]));
            }
            *socket = Some(*id);
        }
        make.unknown = order.enchantments.len() as u8;
        let untold =
            order.lore.iter().map(|fact| self.words("A fact", fact, LONGEST_LORE)).collect::<Flow<Vec<_>>>()?;
        if !make.is_plain() || !untold.is_empty() || ware.spoils_in.is_none() {
            let rules = self.ask_market(|market| market.workshop())?;
            self.within(
                "The number of upgrades",
                order.upgrades.into(),
                0..=if ware.improves { rules.most_upgrades } else { 0 },
            )?;
        }
        let difficulty = order.difficulty.unwrap_or(market.gazetteer.customs.ordinary());
        Ok(Piece {
            make,
            name,
            guise: guise.unwrap_or_default(),
            untold,
            difficulty: self.within("The difficulty", difficulty, 0..=LARGEST_ANSWER)?,
            spoils: ware.spoils_in.map(|days| now.after_days(i32::from(days) - order.days_old)),
            ..Piece::of(order.item, order.item)
        })
    }

    pub(super) fn make_piece(&mut self, order: &PieceOrder, holder: Holder) -> Flow<()> {
        if let Some(id) = order.id.filter(|id| self.market().ware(*id).is_ok()) {
            return Err(self.refuse(tale![format!("An item already has the id \"{id}\".")]));
        }
        let taken: Vec<Id> = self.world().realm.pieces.iter().map(|piece| piece.id).collect();
        let id = self.id_among(order.id, &taken, "special items")?;
        self.change(Change::PieceSet(Box::new(Piece { id, ..self.tidy_piece(order)? })));
        self.stock(holder, id, 1);
        let found = tale![" comes by ", self.market().name(id), "."];
        self.tell(|stage| match holder {
            Holder::Creature(who) if stage[who].veil.numbers => tale![who].then(found).for_the_gm(),
            Holder::Creature(who) => tale![who].then(found).remembered_by(who).booked(),
            Holder::Party => tale!["The party"].then(found).booked(),
        });
        Ok(())
    }
}
