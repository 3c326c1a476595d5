use fablehowl_rules::Id;

use crate::{Creature, Event, Game, Life, Outdated, Side, World, lineup::Lineup, timers::Timers};

/// A creature's position in the world's list. It holds until a creature leaves, and is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Who(pub usize);

/// A world beside its packs, with every creature's derived totals kept up to date.
pub struct Stage<'c, G: Game> {
    pub content: &'c G::Content,
    world: World<G>,
    profiles: Vec<G::Profile>,
    lineup: Lineup,
    pub(crate) timers: Timers,
}

impl<G: Game> Clone for Stage<'_, G> {
    fn clone(&self) -> Self {
        let (world, profiles) = (self.world.clone(), self.profiles.clone());
        Self { content: self.content, world, profiles, lineup: self.lineup.clone(), timers: self.timers.clone() }
    }
}

impl<'c, G: Game> Stage<'c, G> {
    pub fn new(content: &'c G::Content, world: World<G>) -> Self {
        let profiles = world.creatures.iter().map(|creature| G::profile(content, creature)).collect();
        let mut stage = Self { content, world, profiles, lineup: Lineup::default(), timers: Timers::default() };
        stage.muster();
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
        &self.profiles[who.0]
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
        self.lineup.fighting[who.0]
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

    /// What one of the packs' items, or a piece, is known as.
    pub fn item_name(&self, item: Id) -> String {
        crate::realm::Market::of(self).name(item)
    }

    /// A maximum that drops below the wounds fells nobody: whoever stands has at least 1.
    #[inline]
    pub fn health(&self, who: Who) -> i32 {
        if self[who].life == Life::Standing {
            G::most_health(self, who).saturating_sub(self[who].wounds).max(1)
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
                    self.timers.reach(&mut self.world, reached);
                }
            }
            _ => {
                self.world.evolve(event);
                self.catch_up(event, World::find);
            }
        }
    }

    /// The same for an event that [`Creature::evolve`] takes, without the search for its creature.
    #[inline(always)]
    pub(crate) fn apply_to(&mut self, who: Who, event: &Event<G>) {
        self.world.creatures[who.0].evolve(event);
        self.catch_up(event, |_, _| Some(who));
    }

    #[inline(always)]
    fn catch_up(&mut self, event: &Event<G>, find: impl Fn(&World<G>, Id) -> Option<Who>) {
        let (id, outdated) = match *event {
            Event::EffectGained { who, .. } | Event::EffectChanged { who, .. } | Event::EffectEnded { who, .. } => {
                (who, Outdated::Effects)
            }
            Event::WornSet { who, .. } | Event::Overridden { who, .. } => (who, Outdated::Everything),
            Event::CarriedChanged { who, item, .. } if G::WEIGHS_LOADS => (who, Outdated::Stock(item)),
            Event::Game(ref event) if let Some(who) = G::outdates(event) => (who, Outdated::Everything),
            Event::LifeSet { .. } | Event::PresenceSet { .. } | Event::Allied { .. } => {
                return self.lineup.count_heads(&self.world);
            }
            Event::FightStarted { .. } | Event::Reordered { .. } => return self.muster(),
            _ => return,
        };
        let Some(who) = find(&self.world, id) else { return };
        if let Event::EffectGained { effect: crate::Effect { timer, .. }, .. } | Event::EffectChanged { timer, .. } =
            *event
        {
            self.timers.note(who, timer);
        }
        G::refresh(self.content, &self.world[who], &mut self.profiles[who.0], outdated);
    }

    fn muster(&mut self) {
        self.lineup.muster(&self.world);
        self.timers.gather(&self.world);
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
                self.profiles[place].clone_from(&start.profiles[place]);
            }
        }
        if world.fight != was.fight {
            world.fight.clone_from(&was.fight);
        }
        world.spoils.clone_from(&was.spoils);
        world.clock = was.clock;
        self.muster();
    }

    /// Takes back what has happened to one creature's health and effects.
    pub(crate) fn restore_creature(&mut self, start: &Self, who: Who) {
        let (creature, was) = (&mut self.world.creatures[who.0], &start[who]);
        creature.wounds = was.wounds;
        if creature.effects != was.effects {
            creature.effects.clone_from(&was.effects);
            self.profiles[who.0].clone_from(start.profile(who));
            self.timers.gather(&self.world);
        }
        if std::mem::replace(&mut self.world.creatures[who.0].life, was.life) != was.life {
            self.lineup.count_heads(&self.world);
        }
    }

    /// Applies an event that changes who is here, or many of them at once.
    #[cold]
    fn recast(&mut self, event: &Event<G>) {
        let restores = self.world.fight.as_ref().is_some_and(|fight| fight.practice.is_some());
        match event {
            Event::Arrived(creature) => self.profiles.push(G::profile(self.content, creature)),
            Event::Left { who } => drop(self.world.find(*who).map(|who| self.profiles.remove(who.0))),
            _ => {}
        }
        self.world.evolve(event);
        self.muster();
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
