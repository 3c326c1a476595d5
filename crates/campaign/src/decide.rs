//! Turns a command into events, a question or a refusal. Whether its sender may give it is already settled.

mod adventures;
mod ailments;
mod board;
mod checks;
mod fighting;
mod gear;
mod harm;
mod mishaps;
mod people;
mod places;
mod quests;
mod rewards;
mod rooms;
mod roster;
mod trade;
mod traps;
mod travel;
mod upkeep;

use std::ops::RangeInclusive;

use fablehowl_rules::{
    Id,
    pack::{Entry, Shelf},
};

use crate::{
    Command, Deed, Flow, Game, Play, Stack, Who,
    live::Live,
    realm::{Checked, Holder, Market},
    tale,
};

/// Said alike of a creature that is not there and of one that the sender may not see.
pub(crate) const NOBODY: &str = "That creature is not at the table.";
pub(crate) const LARGEST_AMOUNT: i32 = 1_000_000_000;
pub(crate) const LARGEST_NUMBER: i32 = 100_000;
pub(crate) const LONGEST_NAME: usize = 60;
const MOST_NAMED: usize = crate::turns::MOST_CREATURES;

type LivePlay<'c, 'a, G> = Play<'c, G, Live<'a, G>>;

impl<G: Game> LivePlay<'_, '_, G> {
    pub(crate) fn obey(&mut self, command: &Command) -> Flow<()> {
        let (carriers, first_event) = (self.carriers(), self.table.events.len());
        self.carry_out(command)?;
        self.keep_cards();
        self.settle()?;
        self.spread_disease(&carriers, first_event)?;
        self.keep_up()
    }

    fn carry_out(&mut self, command: &Command) -> Flow<()> {
        match command {
            Command::AddHero { name, build, ready_made, level, id } => {
                self.add_hero(name.as_deref(), build.as_ref(), *ready_made, *level, *id)
            }
            Command::ClaimHero { who } => self.claim_hero(self.find(*who)?),
            Command::LevelUp { who, build } => G::level_up(self, self.find(*who)?, build),
            Command::Rename { who, name } => self.rename(self.find(*who)?, name),
            Command::Act { who, action, targets, how } => {
                let targets = self.find_each(targets)?;
                G::act(self, Deed { actor: self.find(*who)?, action: *action, targets: &targets, how: *how })
            }
            Command::Move { who, to } => self.walk(self.find(*who)?, *to),
            Command::RollScores {} => self.roll_scores(),
            Command::SetGrid { on, width, height } => self.set_grid(*on, *width, *height),
            Command::PaintGround { squares, ground } => self.paint_ground(squares, *ground),
            Command::Place { who, at } => self.place_token(self.find(*who)?, *at),
            Command::Provoke { who, targets } => {
                self.need_a_fight()?;
                G::provoke(self, self.find(*who)?, &self.find_some(targets)?)
            }
            Command::Improvise { who, text, ruling } => self.improvise(self.find(*who)?, text, ruling.as_ref()),
            Command::EndTurn { who } => self.pass_turn(self.find(*who)?),
            Command::Check { who, test, difficulty, against, secret, ask } => {
                (self.table.secret, self.table.asks_to_roll) = (*secret, *ask);
                match against {
                    Some(opponent) => self.contest(self.find(*who)?, *test, *opponent),
                    None => self.check(self.find(*who)?, *test, *difficulty).map(drop),
                }
            }
            Command::Roll { dice, who, secret } => {
                self.table.secret = *secret;
                self.roll_freely(dice, self.find_any(*who)?)
            }
            Command::Equip { who, item, slot } => G::equip(self, self.find(*who)?, Some(*item), *slot),
            Command::Unequip { who, slot } => G::equip(self, self.find(*who)?, None, Some(*slot)),
            Command::Buy { who, shop, item, count } | Command::Sell { who, shop, item, count } => {
                let buying = matches!(command, Command::Buy { .. });
                self.deal(self.find(*who)?, *shop, Stack { item: *item, count: *count }, buying)
            }
            Command::ReverseDeal { who, shop, item } => self.reverse_deal(self.find(*who)?, *shop, *item),
            Command::Haggle { who } => self.haggle(self.find(*who)?),
            Command::Steal { who, shop, item } => self.steal(self.find(*who)?, *shop, *item),
            Command::Bank { who, gold } => self.bank(self.find(*who)?, *gold),
            Command::HandOver { who, to, gold, items } => {
                let (who, to) = (self.find(*who)?, self.find_any(*to)?);
                self.hand_over(who, (Holder::Creature(who), to.map_or(Holder::Party, Holder::Creature)), *gold, *items)
            }
            Command::Take { who, gold, items } => {
                let who = self.find(*who)?;
                self.hand_over(who, (Holder::Party, Holder::Creature(who)), *gold, *items)
            }
            Command::Drop { who, item, count } => self.drop_item(self.find(*who)?, *item, *count),
            Command::AddCreatures { creature, count, side, name, veil, leader, strength, id } => self.add_creatures(
                *creature,
                *count,
                roster::Arrival {
                    side: *side,
                    name: name.as_deref(),
                    veil: veil.as_ref(),
                    leader: *leader,
                    strength: strength.unwrap_or_default(),
                    id: *id,
                },
            ),
            Command::AddNpc { name, role, level, side, id } => self.add_npc(name, *role, *level, *side, *id),
            Command::Remove { who } => self.remove(self.find(*who)?),
            Command::SetVeil { who, veil } => self.set_veil(self.find(*who)?, veil),
            Command::SetPresence { who, presence } => self.set_presence(self.find(*who)?, *presence),
            Command::Assign { who, player, stand_in } => self.assign(self.find(*who)?, *player, *stand_in),
            Command::SetSide { who, side, leader } => self.set_side(self.find(*who)?, *side, *leader),
            Command::StartFight { fighters, opener, sneakers, practice } => {
                self.open_fight(fighters, *opener, sneakers, *practice)
            }
            Command::PlayForMe { who, tactics } => self.play_for_the_gm(self.find(*who)?, tactics.unwrap_or_default()),
            Command::JoinFight { who } => self.send_into_fight(self.find(*who)?),
            Command::Reorder { order } => self.reorder(order),
            Command::EndFight { outcome } => self.need_a_fight().and_then(|()| self.end_fight(*outcome)),
            Command::Wound { who, amount } => self.wound_each(&self.find_some(who)?, *amount),
            Command::Heal { who, amount } => self.heal_each(&self.find_some(who)?, *amount),
            Command::AddEffect { who, effect } => self.afflict_each(&self.find_some(who)?, effect),
            Command::RemoveEffect { who, kind, label } => self.lift(self.find(*who)?, *kind, label.as_deref()),
            Command::Revive { who, health } => self.revive(self.find(*who)?, *health),
            Command::ConfirmDeath { who } => G::confirm_death(self, self.find(*who)?),
            Command::Award { who, experience, levels, gold, items, carrier, spoils } => self.award(
                who,
                rewards::Award {
                    experience: *experience,
                    levels: *levels,
                    gold: *gold,
                    items,
                    carrier: *carrier,
                    spoils: *spoils,
                },
            ),
            Command::ChangeGold { who, carried, banked } => self.change_gold(self.find(*who)?, *carried, *banked),
            Command::Override { who, number, to } => self.override_number(self.find(*who)?, *number, *to),
            Command::Rest { kind, quality, price } => self.rest(*kind, *quality, *price),
            Command::SetPlace { place, go } => self.set_place(place, *go),
            Command::RemovePlace { place } => self.remove_place(*place),
            Command::GoTo { place } => self.go_to_place(*place),
            Command::OpenShop { kind, place, name, id } => self.open_shop(*kind, *place, name.as_deref(), *id),
            Command::CloseShop { shop } => self.close_shop(*shop),
            Command::StockShop { shop, item, count, daily } => {
                self.stock_shop(*shop, Stack { item: *item, count: *count }, *daily)
            }
            Command::BeginEvent { kind, region, days } => self.begin_upheaval(*kind, region.as_deref(), *days),
            Command::EndEvent { kind } => self.call_off_upheaval(*kind),
            Command::ChangeGoods { gold, items } => self.change_goods(*gold, items),
            Command::SetQuest { quest } => self.set_quest(quest),
            Command::StartQuest { quest, draw, card } => self.start_quest(*quest, *draw, *card),
            Command::MarkObjective { quest, index, done } => self.mark_objective(*quest, *index, *done),
            Command::EndQuest { quest, done } => self.end_quest(*quest, *done),
            Command::RemoveQuest { quest } => self.remove_quest(*quest),
            Command::SetCircle { circle } => self.set_circle(circle),
            Command::RemoveCircle { circle } => self.remove_circle(*circle),
            Command::ChangeReputation { circle, amount, reason } => self.change_reputation(*circle, *amount, reason),
            Command::StartTalk { circle, aim, difficulty } => self.start_talk(*circle, aim, *difficulty),
            Command::Talk { who, approach } => self.talk(self.find(*who)?, *approach),
            Command::EndTalk {} => self.end_talk(),
            Command::EndNight { recap } => self.end_night(recap),
            Command::PassTime { minutes } => self.pass_time(*minutes),
            Command::PassRounds { rounds } => self.pass_rounds(*rounds),
            Command::Enchant { who, item, with } => self.enchant(self.find(*who)?, *item, *with),
            Command::Upgrade { who, item } => self.upgrade(self.find(*who)?, *item),
            Command::Repair { who, item, by_hand } => self.repair(self.find(*who)?, *item, *by_hand),
            Command::Identify { who, item } => self.identify(self.find(*who)?, *item),
            Command::Taste { who, item } => self.taste(self.find(*who)?, *item),
            Command::Craft { who, recipe } => self.craft(self.find(*who)?, *recipe),
            Command::MakePiece { piece, who } => {
                self.make_piece(piece, self.find_any(*who)?.map_or(Holder::Party, Holder::Creature))
            }
            Command::Study { who } => self.study(self.find(*who)?),
            Command::Sway { who, target } => self.sway(self.find(*who)?, self.find(*target)?),
            Command::SetMood { who, mood } => self.set_mood(self.find(*who)?, *mood),
            Command::Search { who } => self.search(self.find(*who)?),
            Command::Handle { who, trap, how } => self.handle_trap(self.find(*who)?, *trap, *how),
            Command::LayTrap { trap, id } => self.lay_trap(*trap, *id),
            Command::SpringTrap { trap, who } => self.spring_by_hand(*trap, self.find_any(*who)?),
            Command::Expose { who, disease, certain } => {
                self.find_some(who)?.into_iter().try_for_each(|who| self.expose(who, *disease, *certain))
            }
            Command::Treat { who, target } => self.treat(self.find(*who)?, self.find(*target)?),
            Command::Cure { who, disease } => self.cure(self.find(*who)?, *disease),
            Command::SetRoom { room } => self.set_room(room),
            Command::RemoveRoom { room } => self.remove_room(*room),
            Command::EnterRoom { room, leader } => self.enter_room(*room, self.find_any(*leader)?),
            Command::OpenChest { who } => self.open_chest(self.find(*who)?),
            Command::SetRoad { road } => self.set_road(road),
            Command::RemoveRoad { road } => self.remove_road(*road),
            Command::SetOut { road, mode, skip } => self.set_out(*road, *mode, *skip),
            Command::TravelOn {} => self.travel_on(),
            Command::TurnBack {} => self.turn_back(),
            Command::BeginAdventure { adventure } => self.begin_adventure(*adventure),
            Command::TurnTo { adventure, chapter } => self.turn_to(*adventure, *chapter),
            Command::Cue { adventure, index } => self.give_cue(*adventure, *index),
        }
    }

    fn find_any(&self, id: Option<Id>) -> Flow<Option<Who>> {
        id.map(|id| self.find(id)).transpose()
    }

    fn entry<'s, E>(&self, shelf: &'s Shelf<E>, id: Id) -> Flow<&'s Entry<E>> {
        self.or_refuse(shelf.get(id).ok_or_else(|| shelf.lacks(id)))
    }

    fn market(&self) -> Market<'_, G> {
        Market::of(&self.stage)
    }

    fn ask_market<R>(&self, check: impl FnOnce(Market<'_, G>) -> Checked<R>) -> Flow<R> {
        check(self.market()).map_err(|reason| self.refuse(reason))
    }

    /// The same for a rule that the GM may waive.
    fn heed_market(&mut self, check: impl FnOnce(Market<'_, G>) -> Checked<()>) -> Flow<()> {
        check(self.market()).or_else(|reason| self.forbid(reason))
    }

    fn find(&self, id: Id) -> Flow<Who> {
        let found = self.world().find(id).filter(|who| self.table.sender.viewer().sees(&self.stage[*who]));
        found.ok_or_else(|| self.refuse(tale![NOBODY]))
    }

    fn find_each(&self, ids: &[Id]) -> Flow<Vec<Who>> {
        if ids.len() > MOST_NAMED {
            return Err(self.refuse(tale!["Name at most ", MOST_NAMED, " creatures at once."]));
        }
        ids.iter().map(|id| self.find(*id)).collect()
    }

    /// Each once, in the order first named.
    fn find_distinct(&self, ids: &[Id]) -> Flow<Vec<Who>> {
        let found = self.find_each(ids)?;
        Ok(found
            .iter()
            .enumerate()
            .filter(|(place, who)| !found[..*place].contains(who))
            .map(|(_, who)| *who)
            .collect())
    }

    fn find_some(&self, ids: &[Id]) -> Flow<Vec<Who>> {
        if ids.is_empty() { Err(self.refuse(tale!["Choose at least one creature."])) } else { self.find_distinct(ids) }
    }

    fn within(&self, what: &str, number: i32, range: RangeInclusive<i32>) -> Flow<i32> {
        if range.contains(&number) {
            Ok(number)
        } else {
            Err(self.refuse(tale![what, " must be from ", *range.start(), " to ", *range.end(), "."]))
        }
    }

    /// One line of someone's own words, tidied.
    fn words(&self, what: &str, text: &str, longest: usize) -> Flow<String> {
        let tidy = text
            .split(|letter: char| letter.is_whitespace() || letter.is_control())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ");
        match tidy.chars().count() {
            0 => Err(self.refuse(tale![what, " cannot be empty."])),
            length if length > longest => Err(self.refuse(tale![what, " can have at most ", longest, " characters."])),
            _ => Ok(tidy),
        }
    }

    fn name(&self, text: &str) -> Flow<String> {
        self.words("A name", text, LONGEST_NAME)
    }

    fn or_refuse<R>(&self, result: Result<R, String>) -> Flow<R> {
        result.map_err(|message| self.refuse(tale![message]))
    }
}
