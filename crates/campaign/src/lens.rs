//! What one viewer may see. Every view is built through here, by listing what is shown.

use fablehowl_rules::{Id, pack::Standing};

use crate::{
    Build, Campaign, Command, Creature, Fight, Game, Life, Presence, Record, Role, Shows, Side, Stage, Who,
    campaign::may_withdraw,
    desk::Pending,
    realm::{Checked, Market, Place, Realm},
    view::{
        self, BuilderView, CampView, Card, Catalog, FightView, GridView, HabitSetting, Health, JournalView, Named,
        Odds, Offer, Prompt, Question, Sheet, SpoilsView, TableView, TalkView, TurnView,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Viewer {
    Gm,
    /// A seat.
    Player(Id),
    /// Sees what every player does, and runs nobody.
    Onlooker,
}

impl Viewer {
    pub fn sees<G: Game>(self, creature: &Creature<G>) -> bool {
        self == Self::Gm || !creature.veil.hidden
    }

    pub fn knows_numbers_of<G: Game>(self, creature: &Creature<G>) -> bool {
        self == Self::Gm || !(creature.veil.hidden || creature.veil.numbers)
    }

    /// Whether they know what it is: its name, kind and story.
    pub fn knows_name_of<G: Game>(self, creature: &Creature<G>) -> bool {
        self == Self::Gm || !(creature.veil.hidden || creature.veil.alias.is_some())
    }

    pub fn knows_place(self, realm: &Realm, place: Id) -> bool {
        realm.place(place).is_some() && (self == Self::Gm || realm.visited.contains(&place))
    }

    pub fn name_of<G: Game>(self, creature: &Creature<G>) -> &str {
        match &creature.veil.alias {
            _ if self == Self::Gm => &creature.name,
            _ if creature.veil.hidden => "Something",
            Some(alias) => alias,
            None => &creature.name,
        }
    }
}

pub struct Lens<'a, G: Game> {
    pub stage: &'a Stage<'a, G>,
    pub viewer: Viewer,
}

impl<G: Game> Lens<'_, G> {
    pub fn sees(&self, who: Who) -> bool {
        self.viewer.sees(&self.stage[who])
    }

    pub fn knows_numbers(&self, who: Who) -> bool {
        self.viewer.knows_numbers_of(&self.stage[who])
    }

    pub fn name(&self, who: Who) -> &str {
        self.viewer.name_of(&self.stage[who])
    }

    /// Whether the viewer may act for this creature.
    pub fn runs(&self, who: Who) -> bool {
        match self.viewer {
            Viewer::Gm => true,
            Viewer::Player(seat) => self.sees(who) && self.stage.world().is_run_by(who, seat),
            Viewer::Onlooker => false,
        }
    }

    pub fn may_open_sheet(&self, who: Who) -> bool {
        self.knows_numbers(who) && self.viewer.knows_name_of(&self.stage[who])
    }

    /// A button of the world between fights, barred if its check fails.
    pub(crate) fn offer<T>(&self, label: &str, command: Command, checked: Checked<T>) -> Offer {
        Offer { barred: checked.err().map(|reason| reason.text(self)), ..Offer::new(label, "Between fights", command) }
    }

    pub(crate) fn place(&self, place: &Place) -> Place {
        let Place { id, name, text, notes, region, bank, lodging } = place.clone();
        Place {
            id,
            name,
            text,
            notes: if self.viewer == Viewer::Gm { notes } else { String::new() },
            region,
            bank,
            lodging,
        }
    }

    /// Those who have not retired.
    pub fn heroes(&self) -> impl Iterator<Item = Who> {
        let is_one = |who: &Who| self.stage[*who].role == Role::Hero && self.stage[*who].presence != Presence::Retired;
        self.stage.world().everyone().filter(is_one)
    }

    /// Their mean level, rounded down.
    pub fn party_level(&self) -> i32 {
        let levels: Vec<i32> = self.heroes().map(|who| G::level(self.stage, who)).collect();
        (levels.iter().sum::<i32>() / levels.len().max(1) as i32).max(1)
    }
}

impl<G: Shows> Lens<'_, G> {
    pub fn card(&self, who: Who) -> Card {
        let creature = &self.stage[who];
        let mut facts = G::card(self, who);
        let (now, most) = (self.stage.health(who), G::most_health(self.stage, who));
        let word = match creature.life {
            Life::Dead => "Dead",
            Life::Fallen => "Fallen",
            Life::Standing if now >= most => "Unhurt",
            Life::Standing if now > most / 2 => "Hurt",
            Life::Standing => "Badly hurt",
        };
        let known = |number: i32| self.knows_numbers(who).then_some(number);
        let health = Health { now: known(now), most: known(most), shield: known(facts.shield), word: word.to_owned() };
        if !self.may_open_sheet(who) {
            facts.summary.clear();
        }
        if !self.knows_numbers(who) {
            (facts.glance, facts.pools, facts.unspent, facts.shield) = (Vec::new(), Vec::new(), None, 0);
        }
        Card {
            id: creature.id,
            name: self.name(who).to_owned(),
            side: creature.side,
            role: creature.role,
            presence: creature.presence,
            life: creature.life,
            health,
            effects: G::effect_chips(self, who),
            facts,
            player: creature.player,
            stand_in: creature.stand_in,
            leader: creature
                .leader
                .filter(|leader| self.stage.world().find(*leader).is_some_and(|leader| self.sees(leader))),
            yours: self.runs(who),
            has_sheet: self.may_open_sheet(who),
            veil: (self.viewer == Viewer::Gm).then(|| creature.veil.clone()),
        }
    }

    /// A sheet with nothing to press, as the builder shows it.
    pub fn plain_sheet(&self, who: Who) -> Sheet {
        let mut facts = G::sheet(self, who);
        facts.note_what_is_kept();
        if !self.runs(who) {
            facts.gear.iter_mut().for_each(|line| line.offers.clear());
        }
        Sheet {
            card: self.card(who),
            facts,
            gold: self.stage[who].gold,
            banked: self.stage[who].banked,
            offers: Vec::new(),
            habits: Vec::new(),
        }
    }

    /// While a hidden creature acts, players are shown the next turn that they would know of.
    fn fight(&self, fight: &Fight<G>) -> FightView {
        let world = self.stage.world();
        let seen = |id: &Id| world.find(*id).filter(|who| self.sees(*who) && world[*who].side != Side::Bystanders);
        let acts = |id: &Id| {
            seen(id).is_some_and(|who| world[who].presence == Presence::Present && G::takes_turns(&world[who]))
        };
        let turns =
            std::iter::successors(Some((fight.turn, fight.round)), |(place, round)| Some(fight.after(*place, *round)));
        let shown = turns.take(fight.order.len()).find(|(place, _)| acts(&fight.order[*place]));
        FightView {
            round: shown.map_or(fight.round, |(_, round)| round),
            order: fight.order.iter().copied().filter(|id| seen(id).is_some()).collect(),
            acting: shown.map(|(place, _)| fight.order[place]),
            practice: fight.practice.is_some(),
        }
    }
}

impl<G: Shows> Campaign<G> {
    /// `log` is the latest records that this viewer hears, oldest first, each with whether it is undone.
    pub fn view(&self, stage: &Stage<'_, G>, viewer: Viewer, log: &[(Record, bool)]) -> TableView {
        self.view_with(Odds::Exact, stage, viewer, log)
    }

    pub fn view_with(&self, odds: Odds, stage: &Stage<'_, G>, viewer: Viewer, log: &[(Record, bool)]) -> TableView {
        let (lens, world, is_gm) = (Lens { stage, viewer }, &self.world, viewer == Viewer::Gm);
        let seat = if let Viewer::Player(seat) = viewer { Some(seat) } else { None };
        // A player is offered their own last step whatever the GM did in secret since, so that the button betrays nothing.
        let newest = log.iter().rev().find(|(_, undone)| !undone).map(|(record, _)| record);
        let own = newest.filter(|record| record.retractable && seat.is_some() && record.by == seat);
        let spoils = world.spoils.as_ref().filter(|_| is_gm).map(|spoils| SpoilsView {
            experience: spoils.experience,
            gold: spoils.gold,
            items: spoils.items.clone(),
            item_names: (spoils.items.iter().map(|stack| stack.item))
                .map(|id| Named { id, name: Market::of(stage).name(id) })
                .collect(),
        });
        TableView {
            clock: world.clock.to_string(),
            purse: world.purse,
            party_level: lens.party_level(),
            cards: world.everyone().filter(|who| lens.sees(*who)).map(|who| lens.card(who)).collect(),
            fight: world.fight.as_ref().map(|fight| lens.fight(fight)),
            turn: world.acting().filter(|who| lens.runs(*who)).map(|who| TurnView {
                who: world[who].id,
                offers: G::offers(&lens, who, odds),
                movement: G::movement(&lens, who),
            }),
            grid: G::USES_GRID.then(|| GridView::of(&lens)),
            interruptions: if is_gm { G::interruptions(&lens) } else { Vec::new() },
            questions: self.questions(stage, viewer),
            talk: TalkView::of(&lens),
            prompts: Prompt::all(&lens),
            spoils,
            log: log.iter().filter_map(|(record, undone)| record.entry(viewer, *undone)).collect(),
            undo: if is_gm {
                self.desk.head.as_ref().map(|head| head.step.clone())
            } else {
                own.map(|record| record.reference(viewer))
            },
            redo: self.desk.redo.last().filter(|_| is_gm).map(|next| next.step.clone()),
            real_dice: viewer != Viewer::Onlooker && self.desk.real_dice.contains(&seat),
        }
    }

    pub fn questions(&self, stage: &Stage<'_, G>, viewer: Viewer) -> Vec<Question> {
        self.desk.pending.iter().filter_map(|pending| self.question(&Lens { stage, viewer }, pending)).collect()
    }

    fn question(&self, lens: &Lens<'_, G>, Pending { id, attempt, open }: &Pending) -> Option<Question> {
        let prompt = open.prompt.heard_by(lens.viewer)?;
        let about = open.about.and_then(|about| self.world.find(about));
        if about.is_some_and(|who| !lens.sees(who)) {
            return None;
        }
        let asked = self.asked_seat(attempt, open);
        let waiting_for = match (asked, about, &attempt.sender) {
            (None, ..) => "the GM",
            (_, Some(who), _) => lens.name(who),
            (_, None, crate::Sender::Player { name, .. }) => name,
            (_, None, crate::Sender::Gm) => "the GM",
        };
        let may_answer = self.may_answer(attempt, open, lens.viewer);
        Some(Question {
            id: id.clone(),
            about: about.map(|who| self.world[who].id),
            waiting_for: format!("Waiting for {waiting_for}"),
            so_far: open.so_far.iter().filter_map(|told| told.heard_by(lens.viewer)).cloned().collect(),
            yours: asked.map_or(Viewer::Gm, Viewer::Player) == lens.viewer,
            prompt: may_answer.then(|| prompt.text.clone()),
            asking: may_answer.then(|| open.asking.clone()),
            can_withdraw: may_withdraw(attempt, lens.viewer),
        })
    }

    /// `None` alike for a creature that is not there and one whose sheet this viewer may not open.
    pub fn sheet(&self, viewer: Viewer, id: Id) -> Option<Sheet> {
        self.sheet_with(Odds::Exact, viewer, id)
    }

    pub fn sheet_with(&self, odds: Odds, viewer: Viewer, id: Id) -> Option<Sheet> {
        let stage = self.stage();
        let lens = Lens { stage: &stage, viewer };
        let who = self.world.find(id).filter(|who| lens.may_open_sheet(*who))?;
        let mut sheet = lens.plain_sheet(who);
        if lens.runs(who) {
            sheet.offers = [G::offers(&lens, who, odds), lens.errands(who)].concat();
            sheet.habits = G::habits()
                .into_iter()
                .map(|habit| HabitSetting { answer: self.desk.habit(&stage[who], habit.id), habit })
                .collect();
        }
        Some(sheet)
    }

    /// The builder for a new hero or, given `who`, for that hero's level-up. `others` are the other players' drafts, by
    /// name. Only the GM's `level` counts. `None` when `who` is not this viewer's to build.
    pub fn builder(
        &self,
        viewer: Viewer,
        build: Option<&Build>,
        level: Option<i32>,
        who: Option<Id>,
        others: &[(String, Build)],
    ) -> Option<BuilderView> {
        let stage = self.stage();
        let lens = Lens { stage: &stage, viewer };
        let who = match who {
            Some(id) => Some(self.world.find(id).filter(|who| lens.runs(*who) && lens.may_open_sheet(*who))?),
            None => None,
        };
        let level = level.filter(|_| viewer == Viewer::Gm).unwrap_or_else(|| lens.party_level());
        let mut builder = G::builder(&lens, build, level, who, others);
        builder.steps.iter_mut().for_each(view::BuildStep::drop_hidden);
        Some(builder)
    }

    pub fn camp(&self, viewer: Viewer, shopper: Option<Id>) -> CampView {
        CampView::of(&Lens { stage: &self.stage(), viewer }, shopper)
    }

    pub fn journal(&self, viewer: Viewer) -> JournalView {
        JournalView::of(&Lens { stage: &self.stage(), viewer })
    }

    /// With every entry, hidden ones too.
    pub fn whole_catalog(&self) -> Catalog {
        let mut catalog = G::catalog(&self.content);
        catalog.entries.extend(view::plans::cards::<G>(&self.content));
        catalog
    }

    pub fn catalog(&self, viewer: Viewer) -> Catalog {
        let mut catalog = self.whole_catalog();
        catalog.entries.retain(|entry| entry.standing == Standing::Offered);
        catalog.entries.retain(|entry| viewer == Viewer::Gm || !(entry.secret || entry.kind.is_for_the_gm()));
        catalog
    }
}
