use fablehowl_rules::{Id, seldom};

use crate::{
    Creature, Event, Game, Life, Outdated, Side, Who, World,
    grid::{Footing, Squads},
    lineup::Lineup,
    timers::Timers,
};

/// A world beside its packs, with every creature's derived totals kept up to date.
pub struct Stage<'c, G: Game> {
    pub content: &'c G::Content,
    world: World<G>,
    profiles: Vec<G::Profile>,
    lineup: Lineup,
    pub(crate) timers: Timers,
    pub(crate) footing: Footing,
    pub(crate) squads: Squads,
    /// By side, all that [`Game::heeds`] says of its creatures.
    heeded: [u32; 3],
}

impl<G: Game> Clone for Stage<'_, G> {
    fn clone(&self) -> Self {
        let (world, profiles) = (self.world.clone(), self.profiles.clone());
        let (lineup, timers) = (self.lineup.clone(), self.timers.clone());
        let (footing, squads) = (self.footing.clone(), self.squads.clone());
        Self { world, profiles, lineup, timers, footing, squads, ..*self }
    }
}

impl<'c, G: Game> Stage<'c, G> {
    pub fn new(content: &'c G::Content, world: World<G>) -> Self {
        let profiles = world.creatures.iter().map(|creature| G::profile(content, creature)).collect();
        let (lineup, timers, footing, squads, heeded) = Default::default();
        let mut stage = Self { content, world, profiles, lineup, timers, footing, squads, heeded };
        stage.muster();
        stage.footing.survey(&stage.world);
        stage
    }

    #[inline]
    pub fn world(&self) -> &World<G> {
        &self.world
    }

    pub fn into_world(self) -> World<G> {
        self.world
    }

    #[inline]
    pub fn profile(&self, who: Who) -> &G::Profile {
        who.among(&self.profiles)
    }

    /// In the order of the world's creatures.
    #[inline]
    pub fn profiles(&self) -> &[G::Profile] {
        &self.profiles
    }

    /// The creature whose turn it is.
    #[inline]
    pub fn acting(&self) -> Option<Who> {
        self.lineup.acting
    }

    #[inline]
    pub fn is_fighting(&self, who: Who) -> bool {
        *who.among(&self.lineup.fighting)
    }

    /// Those of a side who are up and, if there is a fight, in it.
    #[inline]
    pub fn standing(&self, side: Side) -> &[Who] {
        self.lineup.standing(side)
    }

    /// Those of a side who are at the table, in the fight and down, with their fate still open.
    #[inline]
    pub fn fallen(&self, side: Side) -> &[Who] {
        self.lineup.fallen(side)
    }

    /// Those who are up and fighting against a side.
    #[inline]
    pub fn foes_of(&self, side: Side) -> &[Who] {
        if self.world.fight.is_some() { self.lineup.against(side) } else { &[] }
    }

    /// Whether anyone of a side, or of any side, may heed one of these bits. It errs toward yes.
    #[inline]
    pub fn anyone_heeds(&self, side: Option<Side>, bits: u32) -> bool {
        let [party, foes, bystanders] = self.heeded;
        side.map_or(party | foes | bystanders, |side| self.heeded[side as usize]) & bits != 0
    }

    /// What one of the packs' items, or a piece, is known as.
    pub fn item_name(&self, item: Id) -> String {
        crate::realm::Market::of(self).name(item)
    }

    /// A maximum that drops below the wounds fells nobody: whoever stands has at least 1.
    #[inline(always)]
    pub fn health(&self, who: Who) -> i32 {
        if self[who].life == Life::Standing {
            G::most_health(self, who).wrapping_sub(self[who].wounds).max(1)
        } else {
            0
        }
    }

    /// It is always inlined, so that all but one arm falls away where the event is made.
    #[inline(always)]
    pub fn apply(&mut self, event: &Event<G>) {
        match *event {
            Event::FightEnded { .. } if self.world.fight.as_ref().is_some_and(|fight| fight.practice.is_none()) => {
                self.world.evolve(event);
                self.line_up();
            }
            Event::Arrived(_) | Event::Left { .. } | Event::FightEnded { .. } => self.recast(event),
            Event::PlaceReached { place, round } => {
                if let Some(reached) = self.world.reach(place, round) {
                    self.timers.reach(&mut self.world, place, reached);
                }
                self.lineup.pass_the_turn(&self.world);
            }
            _ => {
                self.world.evolve(event);
                self.catch_up(event, World::find);
                if let Event::Placed { .. }
                | Event::LifeSet { .. }
                | Event::PresenceSet { .. }
                | Event::Allied { .. }
                | Event::Veiled { .. } = event
                {
                    self.footing.survey(&self.world);
                }
            }
        }
    }

    /// The same for an event that [`Creature::evolve`] takes, without the search for its creature.
    #[inline(always)]
    pub(crate) fn apply_to(&mut self, who: Who, event: &Event<G>) {
        let creature = who.among_mut(&mut self.world.creatures);
        let stood = creature.token();
        creature.evolve(event);
        if G::USES_GRID && matches!(event, Event::Placed { .. } | Event::LifeSet { .. }) {
            self.footing.follow(&self.world, who, stood);
        }
        self.catch_up(event, |_, _| Some(who));
    }

    #[inline(always)]
    fn catch_up(&mut self, event: &Event<G>, find: impl Fn(&World<G>, Id) -> Option<Who>) {
        let (id, outdated) = match *event {
            Event::EffectGained { who, .. } => (who, Outdated::NewEffect),
            Event::EffectChanged { who, .. } | Event::EffectEnded { who, .. } => (who, Outdated::Effects),
            Event::Spent { who, of, total } => (who, Outdated::Spent(of, total)),
            Event::WornSet { who, .. } | Event::Overridden { who, .. } => (who, Outdated::Everything),
            Event::CarriedChanged { who, item, .. } if G::WEIGHS_LOADS => (who, Outdated::Stock(item)),
            Event::Game(ref event) if let Some(who) = G::outdates(event) => (who, Outdated::Everything),
            Event::LifeSet { who, .. } | Event::PresenceSet { who, .. } => {
                return find(&self.world, who).into_iter().for_each(|who| self.recount(who));
            }
            Event::Placed { who, at: Some(at) } if G::USES_GRID => {
                return find(&self.world, who).into_iter().for_each(|who| self.enrol_square(who, at));
            }
            Event::Placed { who, .. } | Event::Veiled { who, .. } if G::USES_GRID => {
                return find(&self.world, who).into_iter().for_each(|who| self.enrol(who));
            }
            Event::Hurt { who, .. } | Event::Healed { who, .. } if G::USES_GRID => {
                return find(&self.world, who).into_iter().for_each(|who| self.enrol_health(who));
            }
            Event::Allied { .. } => return self.muster(),
            Event::FightStarted { .. } | Event::Reordered { .. } => return self.line_up(),
            _ => return,
        };
        let Some(who) = find(&self.world, id) else { return };
        match *event {
            Event::EffectGained { .. } => self.timers.note(&self.world, who, self[who].effects.len() - 1),
            Event::EffectChanged { index, .. } => {
                self.timers.forget(who, index, false);
                self.timers.note(&self.world, who, index);
            }
            Event::EffectEnded { index, .. } => self.timers.forget(who, index, true),
            _ => {}
        }
        if seldom(G::refresh(self.content, &self.world[who], who.among_mut(&mut self.profiles), outdated)) {
            self.gather_the_heeded();
            if !matches!(event, Event::Spent { .. }) {
                self.enrol(who);
            }
        }
    }

    /// After someone has fallen, risen or gone away.
    #[inline(never)]
    fn recount(&mut self, who: Who) {
        self.lineup.recount(&self.world, who);
        self.enrol(who);
    }

    fn muster(&mut self) {
        self.line_up();
        self.gather_the_heeded();
    }

    /// All that follows from the order of turns.
    fn line_up(&mut self) {
        self.lineup.muster(&self.world);
        self.form_squads();
        self.timers.gather(&self.world);
    }

    #[inline(never)]
    fn gather_the_heeded(&mut self) {
        self.heeded = [0; 3];
        for (creature, profile) in self.world.creatures.iter().zip(&self.profiles) {
            self.heeded[creature.side as usize] |= G::heeds(profile);
        }
    }

    /// Takes back all that fighting and resting do, copying only what differs.
    pub fn restore(&mut self, start: &Self) {
        let (world, was) = (&mut self.world, &start.world);
        if world.creatures.len() != was.creatures.len() || world.grid != was.grid {
            return *self = start.clone();
        }
        for (place, (creature, was)) in world.creatures.iter_mut().zip(&was.creatures).enumerate() {
            (creature.life, creature.wounds, creature.square) = (was.life, was.wounds, was.square);
            if creature != was {
                creature.restore(was);
                G::revert(&mut self.profiles[place], &start.profiles[place]);
            }
        }
        if world.fight != was.fight {
            world.fight.clone_from(&was.fight);
        }
        world.spoils.clone_from(&was.spoils);
        world.clock = was.clock;
        if G::USES_GRID {
            self.footing = start.footing.clone();
        }
        self.muster();
    }

    /// Takes back what has happened to one creature's health and effects.
    pub(crate) fn restore_creature(&mut self, start: &Self, who: Who) {
        let (creature, was) = (&mut self.world.creatures[who.index()], &start[who]);
        creature.wounds = was.wounds;
        if creature.effects != was.effects {
            creature.effects.clone_from(&was.effects);
            G::revert(&mut self.profiles[who.index()], start.profile(who));
            self.timers.gather(&self.world);
            self.gather_the_heeded();
        }
        if std::mem::replace(&mut self.world.creatures[who.index()].life, was.life) != was.life {
            self.lineup.recount(&self.world, who);
            self.footing.survey(&self.world);
        }
        self.enrol(who);
    }

    /// Applies an event that changes who is here, or many of them at once.
    #[cold]
    fn recast(&mut self, event: &Event<G>) {
        let restores = self.world.fight.as_ref().is_some_and(|fight| fight.practice.is_some());
        match event {
            Event::Arrived(creature) => self.profiles.push(G::profile(self.content, creature)),
            Event::Left { who } => drop(self.world.find(*who).map(|who| self.profiles.remove(who.index()))),
            _ => {}
        }
        self.world.evolve(event);
        if restores && self.world.fight.is_none() {
            self.profiles = self.world.creatures.iter().map(|creature| G::profile(self.content, creature)).collect();
        }
        self.muster();
        self.footing.survey(&self.world);
    }
}

impl<G: Game> std::ops::Index<Who> for Stage<'_, G> {
    type Output = Creature<G>;

    #[inline]
    fn index(&self, who: Who) -> &Creature<G> {
        &self.world[who]
    }
}
