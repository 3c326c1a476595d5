use fablehowl_rules::Id;

use crate::{Creature, Event, Game, Life, Outdated, Side, World, grid::Footing, lineup::Lineup, timers::Timers};

/// A creature's position in the world's list. It holds until a creature leaves, and is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Who(u16);

impl Who {
    #[inline]
    pub const fn at(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A world beside its packs, with every creature's derived totals kept up to date.
pub struct Stage<'c, G: Game> {
    pub content: &'c G::Content,
    world: World<G>,
    profiles: Vec<G::Profile>,
    lineup: Lineup,
    pub(crate) timers: Timers,
    pub(crate) footing: Footing,
    /// By side, all that [`Game::heeds`] says of its creatures.
    heeded: [u32; 3],
}

impl<G: Game> Clone for Stage<'_, G> {
    fn clone(&self) -> Self {
        let (world, profiles) = (self.world.clone(), self.profiles.clone());
        let (lineup, timers, footing) = (self.lineup.clone(), self.timers.clone(), self.footing.clone());
        Self { content: self.content, world, profiles, lineup, timers, footing, heeded: self.heeded }
    }
}

impl<'c, G: Game> Stage<'c, G> {
    pub fn new(content: &'c G::Content, world: World<G>) -> Self {
        let profiles = world.creatures.iter().map(|creature| G::profile(content, creature)).collect();
        let (lineup, timers, footing, heeded) = Default::default();
        let mut stage = Self { content, world, profiles, lineup, timers, footing, heeded };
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
        &self.profiles[who.index()]
    }

    /// In the order of the world's creatures.
    #[inline]
    pub fn profiles(&self) -> &[G::Profile] {
        &self.profiles
    }

    /// The creature whose turn it is.
    #[inline]
    pub fn acting(&self) -> Option<Who> {
        *self.lineup.places.get(self.world.fight.as_ref()?.turn)?
    }

    #[inline]
    pub fn is_fighting(&self, who: Who) -> bool {
        self.lineup.fighting[who.index()]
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
        match (&self.world.fight, side) {
            (Some(_), Side::Party) => self.standing(Side::Foes),
            (Some(_), Side::Foes) => self.standing(Side::Party),
            _ => &[],
        }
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
            Event::Arrived(_) | Event::Left { .. } | Event::FightEnded { .. } => self.recast(event),
            Event::PlaceReached { place, round } => {
                if let Some(reached) = self.world.reach(place, round) {
                    self.timers.reach(&mut self.world, place, reached);
                }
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
        let creature = &mut self.world.creatures[who.index()];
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
                return find(&self.world, who).into_iter().for_each(|who| self.lineup.recount(&self.world, who));
            }
            Event::Allied { .. } | Event::FightStarted { .. } | Event::Reordered { .. } => return self.muster(),
            _ => return,
        };
        let Some(who) = find(&self.world, id) else { return };
        if let Event::EffectGained { effect: crate::Effect { timer, .. }, .. } | Event::EffectChanged { timer, .. } =
            *event
        {
            self.timers.note(&self.world, who, timer);
        }
        let (creature, profile) = (&self.world[who], &mut self.profiles[who.index()]);
        let heeded = G::heeds(profile);
        G::refresh(self.content, creature, profile, outdated);
        if !matches!(outdated, Outdated::NewEffect | Outdated::Effects) && G::heeds(profile) != heeded {
            self.gather_the_heeded();
        }
    }

    fn muster(&mut self) {
        self.lineup.muster(&self.world);
        self.timers.gather(&self.world);
        self.gather_the_heeded();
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
        }
        if std::mem::replace(&mut self.world.creatures[who.index()].life, was.life) != was.life {
            self.lineup.recount(&self.world, who);
            self.footing.survey(&self.world);
        }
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
        self.muster();
        self.footing.survey(&self.world);
        if restores && self.world.fight.is_none() {
            self.profiles = self.world.creatures.iter().map(|creature| G::profile(self.content, creature)).collect();
        }
    }
}

impl<G: Game> std::ops::Index<Who> for Stage<'_, G> {
    type Output = Creature<G>;

    #[inline]
    fn index(&self, who: Who) -> &Creature<G> {
        &self.world[who]
    }
}
