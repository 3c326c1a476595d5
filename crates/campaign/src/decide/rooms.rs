//! Places that are explored room by room (H73).

use fablehowl_rules::Id;

use super::{LARGEST_AMOUNT, LivePlay, traps::MOST_TRAPS_IN_A_SPOT};
use crate::{
    Event, Flow, Game, Grid, Ground, Group, Who,
    grid::SIDES,
    realm::{Change, Chest, Holder, MOST_OF_AN_ITEM, Room, RoomOrder},
    tale,
    view::Tone,
};

/// Of exits, groups of foes, and things in a chest.
const MOST_IN_A_ROOM: i32 = 20;

impl<G: Game> LivePlay<'_, '_, G> {
    fn find_room(&self, id: Id) -> Flow<Room> {
        self.world().realm.find_room(id).cloned().ok_or_else(|| self.refuse(tale!["There is no such room."]))
    }

    fn read_map(&self, rows: &[String]) -> Flow<Option<Grid>> {
        let ground = |mark: char| match mark {
            '.' => Ok(Ground::Open),
            '~' => Ok(Ground::Difficult),
            '#' => Ok(Ground::Blocked),
            _ => Err(self.refuse(tale![format!("A map is drawn with . ~ and #, and this one has \"{mark}\".")])),
        };
        let rows = rows.iter().map(|row| row.trim()).filter(|row| !row.is_empty());
        let rows = rows.map(|row| row.chars().map(ground).collect()).collect::<Flow<Vec<Vec<Ground>>>>()?;
        let Some(first) = rows.first() else { return Ok(None) };
        if !G::USES_GRID {
            return Err(self.refuse(tale![G::NAME, " is played without a grid."]));
        }
        let width = self.within("A map's width", first.len() as i32, SIDES)?;
        let height = self.within("A map's height", rows.len() as i32, SIDES)?;
        if rows.iter().any(|row| row.len() != first.len()) {
            return Err(self.refuse(tale!["Every row of a map has to be as long as the first."]));
        }
        Ok(Some(Grid::redrawn(true, width, height, |at| rows[at.y as usize][at.x as usize])))
    }

    fn check_contents(&self, RoomOrder { exits, traps, foes, chest, .. }: &RoomOrder) -> Flow<()> {
        let Chest { gold, items, pieces } = chest.clone().unwrap_or_default();
        self.within("The number of traps", traps.len() as i32, 0..=MOST_TRAPS_IN_A_SPOT as i32)?;
        let longest = exits.len().max(foes.len()).max(items.len() + pieces.len());
        self.within(
            "The number of exits, of kinds of foe and of things in a chest",
            longest as i32,
            0..=MOST_IN_A_ROOM,
        )?;
        traps.iter().try_for_each(|trap| self.entry(&G::gazetteer(self.content()).plans.traps, *trap).map(drop))?;
        for group in foes {
            self.or_refuse(G::creature(self.content(), group.creature))?;
            self.within("The number of creatures", group.count, 1..=Group::MOST)?;
        }
        self.within("Gold", gold, 0..=LARGEST_AMOUNT)?;
        for stack in items {
            self.or_refuse(G::item_name(self.content(), stack.item))?;
            self.within("The number of items", stack.count, 1..=MOST_OF_AN_ITEM)?;
        }
        pieces.iter().try_for_each(|piece| self.tidy_piece(piece).map(drop))
    }

    pub(super) fn set_room(&mut self, order: &RoomOrder) -> Flow<()> {
        let (place, realm) = (self.find_place(order.place)?, self.world().realm.clone());
        self.check_contents(order)?;
        self.read_map(&order.map)?;
        let id = self.id_among(order.id, &realm.rooms.iter().map(|room| room.id).collect::<Vec<_>>(), "rooms")?;
        if order.exits.iter().any(|exit| *exit == id || realm.rooms_of(place.id).all(|room| room.id != *exit)) {
            return Err(self.refuse(tale![
                "An exit leads to another room of ",
                &place.name,
                ", which has to exist first."
            ]));
        }
        if realm.find_room(id).is_some_and(|old| old.order.place != place.id) {
            return Err(self.refuse(tale!["A room cannot move to another place."]));
        }
        let (name, text, notes) =
            (self.name(&order.name)?, self.description(&order.text)?, self.description(&order.notes)?);
        self.tell(|_| tale![&name, " is drawn into ", &place.name, "."].tone(Tone::Quiet).for_the_gm());
        let order = RoomOrder { id: Some(id), name, text, notes, ..order.clone() };
        self.keep_room(match realm.find_room(id) {
            Some(old) => Room { order, ..old.clone() },
            None => Room { id, order, revealed: false, roused: false, looted: false },
        });
        Ok(())
    }

    fn keep_room(&mut self, room: Room) {
        self.change(Change::RoomSet(Box::new(room)));
    }

    pub(super) fn remove_room(&mut self, id: Id) -> Flow<()> {
        let room = self.find_room(id)?;
        self.tell(|_| tale![room.order.name, " is rubbed out."].tone(Tone::Quiet).for_the_gm());
        self.change(Change::RoomRemoved(id));
        Ok(())
    }

    fn lay_out(&mut self, grid: Grid) {
        for who in self.world().everyone() {
            self.emit(Event::Placed { who: self.id(who), at: None });
        }
        self.redraw(grid);
    }

    /// A room's map goes with it.
    pub(super) fn leave_room(&mut self) {
        if self.world().realm.current_room().is_some_and(|room| !room.order.map.is_empty()) {
            self.lay_out(Grid::default());
        }
    }

    pub(super) fn enter_room(&mut self, id: Option<Id>, leader: Option<Who>) -> Flow<()> {
        self.need_peace()?;
        let (room, realm) = (id.map(|id| self.find_room(id)).transpose()?, self.world().realm.clone());
        match &room {
            _ if id == realm.room => return Err(self.refuse(tale!["The party is already there."])),
            Some(room) if Some(room.order.place) != realm.here => {
                return Err(self.refuse(tale![&room.order.name, " is in another place."]));
            }
            Some(room) if !room.revealed && realm.rooms_ahead().iter().all(|it| it.id != room.id) => {
                self.forbid(tale!["No way leads from here to ", &room.order.name, "."])?;
            }
            _ => {}
        }
        // Going back the way they came takes nobody past a trap.
        if room.as_ref().is_some_and(|room| !room.revealed) {
            self.heed_market(|market| market.check_moving_on())?;
            if self.blunders(leader)? {
                return Ok(());
            }
        }
        self.leave_room();
        self.change(Change::Entered(id));
        let Some(room) = room else {
            self.tell(|_| tale!["The party goes back outside."]);
            return Ok(());
        };
        let RoomOrder { name, traps, foes, start, map, .. } = &room.order;
        let line = tale!["The party enters ", name, "."].tone(Tone::Heading);
        self.tell(|_| if room.revealed { line } else { line.newsworthy() });
        self.read_map(map)?.into_iter().for_each(|grid| self.lay_out(grid));
        traps.iter().filter(|_| !room.revealed).for_each(|trap| self.arm(*trap, id, None));
        self.keep_room(Room { revealed: true, roused: true, ..room.clone() });
        if room.roused { Ok(()) } else { self.bring_foes(foes, *start) }
    }

    pub(super) fn open_chest(&mut self, who: Who) -> Flow<()> {
        let (room, chest) =
            self.ask_market(|market| market.check_looting(who).map(|(room, chest)| (room.clone(), chest.clone())))?;
        if self.blunders(Some(who))? {
            return Ok(());
        }
        let is_empty = chest == Chest::default();
        self.tell(|_| tale![who, " opens the chest", if is_empty { ". It is empty." } else { "." }].remembered_by(who));
        self.keep_room(Room { looted: true, ..room });
        if chest.gold > 0 || !chest.items.is_empty() {
            self.change_goods(chest.gold, &chest.items)?;
        }
        chest.pieces.iter().try_for_each(|piece| self.make_piece(piece, Holder::Party))
    }
}
