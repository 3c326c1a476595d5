//! Commands that start a fight or move its order.

use fablehowl_rules::Id;

use super::LivePlay;
use crate::{Event, Flow, Game, Opening, Side, Tactics, Who, tale, view::Tone};

impl<G: Game> LivePlay<'_, '_, G> {
    pub(super) fn need_a_fight(&self) -> Flow<()> {
        if self.world().fight.is_some() { Ok(()) } else { Err(self.refuse(tale!["There is no fight under way."])) }
    }

    pub(super) fn need_peace(&self) -> Flow<()> {
        if self.world().fight.is_none() { Ok(()) } else { Err(self.refuse(tale!["The fight has to end first."])) }
    }

    fn check_can_fight(&self, who: Who) -> Flow<()> {
        match &self.stage[who] {
            creature if creature.side == Side::Bystanders => {
                Err(self.refuse(tale![who, " is a bystander. Give them a side first."]))
            }
            creature if !creature.is_up() => Err(self.refuse(tale![who, " is away or down, and cannot fight."])),
            _ => Ok(()),
        }
    }

    pub(super) fn open_fight(
        &mut self,
        fighters: &[Id],
        opener: Option<Id>,
        sneakers: &[Id],
        practice: bool,
    ) -> Flow<()> {
        self.need_peace()?;
        let mut fighters = self.find_distinct(fighters)?;
        fighters.iter().try_for_each(|who| self.check_can_fight(*who))?;
        if fighters.is_empty() {
            fighters = self.world().everyone().filter(|who| self.check_can_fight(*who).is_ok()).collect();
        }
        let leaders: Vec<Id> = fighters.iter().map(|who| self.id(*who)).collect();
        fighters.retain(|who| !self.stage[*who].leader.is_some_and(|leader| leaders.contains(&leader)));
        for (side, missing) in [
            (Side::Party, "A fight needs someone on the party's side."),
            (Side::Foes, "A fight needs foes. Add some first."),
        ] {
            if !fighters.iter().any(|who| self.stage[*who].side == side) {
                return Err(self.refuse(tale![missing]));
            }
        }
        let (opener, sneakers) = (opener.map(|id| self.find(id)).transpose()?, self.find_distinct(sneakers)?);
        if let Some(stray) = opener.iter().chain(&sneakers).find(|who| !fighters.contains(who)) {
            return Err(
                self.refuse(tale![*stray, " cannot begin this fight: they are not in it, or follow someone who is."])
            );
        }
        self.start_fight(&Opening { fighters, opener, sneakers, practice })
    }

    pub(super) fn send_into_fight(&mut self, who: Who) -> Flow<()> {
        self.need_a_fight()?;
        self.check_can_fight(who)?;
        if self.world().is_fighting(who) {
            return Err(self.refuse(tale![who, " is already in the fight."]));
        }
        self.tell(|_| tale![who, " joins the fight."]);
        self.join_fight(who)
    }

    fn need_the_turn(&self, who: Who) -> Flow<()> {
        self.need_a_fight()?;
        if self.world().acting() == Some(who) { Ok(()) } else { Err(self.refuse(tale!["It is not ", who, "'s turn."])) }
    }

    pub(super) fn play_for_the_gm(&mut self, who: Who, tactics: Tactics) -> Flow<()> {
        self.need_the_turn(who)?;
        self.table.left_to_tactics = Some((who, tactics));
        self.play_turn(who, tactics)
    }

    pub(super) fn pass_turn(&mut self, who: Who) -> Flow<()> {
        self.need_the_turn(who)?;
        self.tell(|_| tale![who, " ends their turn."].tone(Tone::Quiet));
        self.end_turn()
    }

    /// Places left behind by creatures that have gone stay where they are, and the turn stays with whoever has it.
    pub(super) fn reorder(&mut self, wanted: &[Id]) -> Flow<()> {
        self.need_a_fight()?;
        let (world, named) = (self.world(), self.find_distinct(wanted)?);
        let Some(fight) = &world.fight else { return Ok(()) };
        // Someone who has since stood aside may be left out.
        let must_be_named = |who: &Who| world.is_fighting(*who) && world[*who].side != Side::Bystanders;
        if !named.iter().all(|who| world.is_fighting(*who))
            || !world.everyone().filter(must_be_named).all(|who| named.contains(&who))
        {
            return Err(self.refuse(tale!["The new order must name everyone in the fight, and nobody else."]));
        }
        let mut next = named.iter().map(|who| world[*who].id);
        let order: Vec<Id> =
            fight.order.iter().map(|id| if wanted.contains(id) { next.next().unwrap_or(*id) } else { *id }).collect();
        let turn = order.iter().position(|id| Some(*id) == fight.acting()).unwrap_or(0);
        self.emit(Event::Reordered { order, turn });
        self.tell(|_| tale!["The order of turns changes."].tone(Tone::Quiet).for_the_gm());
        Ok(())
    }
}
