//! Who is at the table, and who plays them.

use fablehowl_rules::Id;

use super::LivePlay;
use crate::{
    Build, Creature, Event, Flow, Game, Lens, Presence, Role, RolledScores, Side, Strength, Table, Veil, Viewer, Who,
    tale, view::Tone,
};

const MOST_COPIES: i32 = 30;
const MOST_HEROES_A_SEAT: usize = 4;
const TOP_LEVEL: i32 = 100;

pub(super) struct Arrival<'a> {
    pub side: Option<Side>,
    pub name: Option<&'a str>,
    pub veil: Option<&'a Veil>,
    pub leader: Option<Id>,
    pub strength: Strength,
    pub id: Option<Id>,
}

impl<G: Game> LivePlay<'_, '_, G> {
    pub(super) fn add_hero(
        &mut self,
        name: Option<&str>,
        build: Option<&Build>,
        ready_made: Option<Id>,
        level: Option<i32>,
        id: Option<Id>,
    ) -> Flow<()> {
        self.check_room_for_a_hero()?;
        let level = level.unwrap_or_else(|| Lens { stage: &self.stage, viewer: Viewer::Gm }.party_level());
        self.within("The level", level, 1..=TOP_LEVEL)?;
        let mut recruit = match (build, ready_made) {
            (None, Some(ready_made)) => self.or_refuse(G::ready_made(self.content(), ready_made, level))?,
            (Some(build), None) => {
                let (recruit, problems) = G::hero(self.content(), build, level);
                let reasons =
                    tale![problems.iter().map(|problem| problem.message.as_str()).collect::<Vec<_>>().join(" ")];
                let recruit = recruit.ok_or_else(|| self.refuse(reasons.clone()))?;
                if !problems.is_empty() {
                    self.forbid(reasons)?;
                }
                self.use_rolled_scores(build)?;
                recruit
            }
            _ => return Err(self.refuse(tale!["A hero needs either a build or a ready-made hero to start from."])),
        };
        recruit.name = self.name(name.unwrap_or(&recruit.name))?;
        let hero = Creature {
            player: self.table.sender.seat(),
            ..Creature::new(self.fresh_id(id)?, recruit, Side::Party, Role::Hero)
        };
        let who = self.bring_in(hero)?;
        self.tell(|_| tale![who, " joins the party at level ", level, "."].remembered_by(who));
        Ok(())
    }

    fn use_rolled_scores(&mut self, build: &Build) -> Flow<()> {
        let Some(mut claimed) = G::rolled_scores(build) else { return Ok(()) };
        let seat = self.table.sender.seat();
        claimed.sort_by(|a, b| b.cmp(a));
        if self.world().scores_of(seat) != Some(&claimed) {
            self.forbid(tale!["Those are not the scores that you rolled."])?;
        }
        self.emit(Event::ScoresSet(RolledScores { seat, scores: Vec::new() }));
        Ok(())
    }

    fn check_room_for_a_hero(&self) -> Flow<()> {
        let Some(seat) = self.table.sender.seat() else { return Ok(()) };
        let own =
            self.world().creatures.iter().filter(|it| it.player == Some(seat) && it.presence != Presence::Retired);
        if own.count() >= MOST_HEROES_A_SEAT {
            return Err(self.refuse(tale![
                "A player has at most ",
                MOST_HEROES_A_SEAT,
                " heroes. Ask the GM to retire one."
            ]));
        }
        Ok(())
    }

    fn fresh_id(&mut self, wanted: Option<Id>) -> Flow<Id> {
        match wanted {
            Some(id) if self.world().find(id).is_some() => {
                Err(self.refuse(tale![format!("A creature already has the id \"{id}\".")]))
            }
            Some(id) if id.as_str().starts_with('_') => Err(self.refuse(tale!["A creature's id cannot begin with _."])),
            Some(id) => Ok(id),
            None => Ok(self.table.mint(self.stage.world())),
        }
    }

    pub(super) fn claim_hero(&mut self, who: Who) -> Flow<()> {
        let crate::Sender::Player { seat, name } = self.table.sender.clone() else {
            return Err(self.refuse(tale!["The GM already runs every hero who has no player."]));
        };
        let hero = &self.stage[who];
        if hero.role != Role::Hero || hero.player.is_some() || hero.presence == Presence::Retired {
            return Err(self.refuse(tale![who, " is not free to take. Pick another hero."]));
        }
        self.check_room_for_a_hero()?;
        self.emit(Event::Assigned { who: self.id(who), player: Some(seat), stand_in: None });
        self.tell(|_| tale![name, " now plays ", who, "."]);
        Ok(())
    }

    pub(super) fn rename(&mut self, who: Who, name: &str) -> Flow<()> {
        let name = self.name(name)?;
        self.tell(|stage| {
            let tale = tale![who, " is now called ", &name, "."].remembered_by(who);
            if Viewer::Onlooker.knows_name_of(&stage[who]) { tale } else { tale.for_the_gm() }
        });
        self.emit(Event::Renamed { who: self.id(who), name: name.into() });
        Ok(())
    }

    pub(super) fn add_creatures(&mut self, kind: Id, count: i32, arrival: Arrival<'_>) -> Flow<()> {
        self.within("The number of creatures", count, 1..=MOST_COPIES)?;
        let recruit = self.or_refuse(G::creature(self.content(), kind))?;
        let name = self.name(arrival.name.unwrap_or(&recruit.name))?;
        let leader = arrival.leader.map(|leader| self.find_leader(leader)).transpose()?;
        let side = leader.map(|leader| self.stage[leader].side).or(arrival.side).unwrap_or(Side::Foes);
        let veil = arrival.veil.map(|veil| self.tidy_veil(veil)).transpose()?;
        for copy in 1..=count {
            let wanted =
                arrival.id.map(|id| if count == 1 { Ok(id) } else { format!("{id}-{copy}").parse() }).transpose();
            let mut creature = Creature::new(self.fresh_id(self.or_refuse(wanted)?)?, recruit.clone(), side, Role::Npc);
            creature.leader = arrival.leader;
            creature.veil = veil.clone().unwrap_or(creature.veil);
            // The number must not tell players of copies that they cannot see, or of a kinship between names they do not know.
            let known = |it: &Creature<G>| Viewer::Onlooker.knows_name_of(it);
            let open = known(&creature);
            let names = self.world().creatures.iter().filter(|it| !open || known(it)).map(|it| &*it.name);
            creature.name = numbered(&name, count > 1, names).into();
            let aliases = self
                .world()
                .creatures
                .iter()
                .filter(|it| !it.veil.hidden || creature.veil.hidden)
                .filter_map(|it| it.veil.alias.as_deref());
            creature.veil.alias = creature.veil.alias.as_deref().map(|alias| numbered(alias, count > 1, aliases));
            let who = self.bring_in(creature)?;
            self.strengthen(who, arrival.strength)?;
            self.tell(|_| {
                leader
                    .map_or(tale![who, " arrives."], |leader| tale![who, " arrives with ", leader, "."])
                    .tone(Tone::Quiet)
                    .remembered_by(who)
            });
        }
        Ok(())
    }

    fn find_leader(&self, id: Id) -> Flow<Who> {
        let leader = self.find(id)?;
        if self.stage[leader].leader.is_some() {
            Err(self.refuse(tale![leader, " is a companion, and cannot have one."]))
        } else {
            Ok(leader)
        }
    }

    pub(super) fn add_npc(&mut self, name: &str, role: Id, level: i32, side: Option<Side>, id: Option<Id>) -> Flow<()> {
        let mut recruit =
            self.or_refuse(G::ready_made(self.content(), role, self.within("The level", level, 1..=TOP_LEVEL)?))?;
        recruit.name = self.name(name)?;
        let npc = Creature::new(self.fresh_id(id)?, recruit, side.unwrap_or(Side::Bystanders), Role::Npc);
        let who = self.bring_in(npc)?;
        self.tell(|_| tale![who, " arrives."].remembered_by(who));
        Ok(())
    }

    pub(super) fn remove(&mut self, who: Who) -> Flow<()> {
        self.tell(|_| tale![who, " leaves."]);
        self.emit(Event::Left { who: self.id(who) });
        Ok(())
    }

    fn tidy_veil(&self, veil: &Veil) -> Flow<Veil> {
        Ok(Veil { alias: self.name_if_any(veil.alias.as_deref())?, ..*veil })
    }

    pub(super) fn set_veil(&mut self, who: Who, veil: &Veil) -> Flow<()> {
        let (before, veil) = (self.stage[who].veil.clone(), self.tidy_veil(veil)?);
        if veil != Veil::default() && self.world().principal(who).role == Role::Hero {
            return Err(
                self.refuse(tale![who, " belongs to the party, and nothing about them can be kept from the players."])
            );
        }
        if veil.hidden && !before.hidden {
            self.tell(|_| tale![who, " is gone from sight."]);
        }
        self.emit(Event::Veiled { who: self.id(who), veil: veil.clone() });
        self.tell(|_| match (&before.alias, &veil.alias) {
            _ if before.hidden && !veil.hidden => tale![who, " appears."],
            (Some(alias), None) => tale![alias, " turns out to be ", who, "."],
            _ if before.numbers && !veil.numbers => tale!["The party now knows the measure of ", who, "."],
            _ => tale!["What the players know of ", who, " has changed."].tone(Tone::Quiet).for_the_gm(),
        });
        Ok(())
    }

    pub(super) fn set_presence(&mut self, who: Who, presence: Presence) -> Flow<()> {
        let id = self.id(who);
        for each in self.world().everyone() {
            if each == who || self.stage[each].leader == Some(id) {
                self.emit(Event::PresenceSet { who: self.id(each), presence });
                self.join_fight(each)?;
            }
        }
        self.tell(|_| match presence {
            Presence::Present => tale![who, " is back."],
            Presence::Away => tale![who, " is away."],
            Presence::Retired => tale![who, " retires."].remembered_by(who),
        });
        Ok(())
    }

    pub(super) fn assign(&mut self, who: Who, player: Option<Id>, stand_in: Option<Id>) -> Flow<()> {
        if self.stage[who].veil != Veil::default() && player.or(stand_in).is_some() {
            self.emit(Event::Veiled { who: self.id(who), veil: Veil::default() });
        }
        self.emit(Event::Assigned { who: self.id(who), player, stand_in });
        self.tell(|_| match (player, stand_in) {
            (_, Some(_)) => tale!["Someone else plays ", who, " for now."],
            (Some(_), None) => tale![who, " is in their player's hands."],
            (None, None) => tale!["The GM plays ", who, "."],
        });
        Ok(())
    }

    pub(super) fn set_side(&mut self, who: Who, side: Side, leader: Option<Id>) -> Flow<()> {
        let (id, led_by) = (self.id(who), leader.map(|leader| self.find_leader(leader)).transpose()?);
        let followers: Vec<Who> = self.world().everyone().filter(|each| self.stage[*each].leader == Some(id)).collect();
        if led_by.is_some() && (led_by == Some(who) || !followers.is_empty() || self.stage[who].role == Role::Hero) {
            return Err(self.refuse(tale![who, " cannot be that creature's companion."]));
        }
        let side = led_by.map_or(side, |leader| self.stage[leader].side);
        if led_by.is_some() && side == Side::Party {
            self.emit(Event::Veiled { who: id, veil: Veil::default() });
        }
        self.emit(Event::Allied { who: id, side, leader });
        followers.into_iter().for_each(|each| self.emit(Event::Allied { who: self.id(each), side, leader: Some(id) }));
        self.tell(|_| match (led_by, side) {
            (Some(leader), _) => tale![who, " now follows ", leader, "."],
            (None, Side::Party) => tale![who, " sides with the party."],
            (None, Side::Foes) => tale![who, " turns against the party."],
            (None, Side::Bystanders) => tale![who, " stands aside."],
        });
        self.join_fight(who)
    }
}

/// "Goblin", or "Goblin 3" when there are or will be others. A number is never given out twice while its bearer is here.
fn numbered<'a>(name: &str, one_of_several: bool, taken: impl Iterator<Item = &'a str>) -> String {
    let number_of = |other: &str| match other.strip_prefix(name)? {
        "" => Some(1),
        rest => rest.strip_prefix(' ')?.parse::<u32>().ok(),
    };
    match taken.filter_map(number_of).max() {
        None if !one_of_several => name.to_owned(),
        highest => format!("{name} {}", highest.unwrap_or(0).saturating_add(1)),
    }
}
