use crate::{Creature, Event, Game, Life, Outdated, World};

/// A creature's position in the world's list. It holds until a creature leaves, and is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Who(pub usize);

/// A world beside its packs, with every creature's derived totals kept up to date.
pub struct Stage<'c, G: Game> {
    pub content: &'c G::Content,
    world: World<G>,
    profiles: Vec<G::Profile>,
}

impl<G: Game> Clone for Stage<'_, G> {
    fn clone(&self) -> Self {
        Self { content: self.content, world: self.world.clone(), profiles: self.profiles.clone() }
    }
}

impl<'c, G: Game> Stage<'c, G> {
    pub fn new(content: &'c G::Content, world: World<G>) -> Self {
        let profiles = world.creatures.iter().map(|creature| G::profile(content, creature)).collect();
        Self { content, world, profiles }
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

    /// A maximum that drops below the wounds fells nobody: whoever stands has at least 1.
    #[inline]
    pub fn health(&self, who: Who) -> i32 {
        if self[who].life == Life::Standing {
            G::most_health(self, who).saturating_sub(self[who].wounds).max(1)
        } else {
            0
        }
    }

    #[inline]
    pub fn apply(&mut self, event: &Event<G>) {
        let outdated = match event {
            Event::EffectGained { who, .. } | Event::EffectChanged { who, .. } | Event::EffectEnded { who, .. } => {
                Some((*who, Outdated::Effects))
            }
            Event::WornSet { who, .. } | Event::Overridden { who, .. } => Some((*who, Outdated::Everything)),
            Event::CarriedChanged { who, .. } if G::WEIGHS_LOADS => Some((*who, Outdated::Everything)),
            Event::Game(event) => G::outdates(event).map(|who| (who, Outdated::Everything)),
            Event::Arrived(_) | Event::Left { .. } | Event::FightEnded { .. } => return self.recast(event),
            _ => None,
        };
        self.world.evolve(event);
        if let Some((id, outdated)) = outdated
            && let Some(who) = self.world.find(id)
        {
            G::refresh(self.content, &self.world[who], &mut self.profiles[who.0], outdated);
        }
    }

    /// Takes back what an action did to the creatures, the fight and the grid, copying only what differs.
    pub(crate) fn restore(&mut self, start: &Self) {
        if self.world.creatures.len() != start.world.creatures.len() || self.world.grid != start.world.grid {
            return *self = start.clone();
        }
        for who in start.world.everyone() {
            if self[who] != start[who] {
                self.restore_creature(start, who);
            }
        }
        if self.world.fight != start.world.fight {
            self.world.fight.clone_from(&start.world.fight);
        }
    }

    pub(crate) fn restore_creature(&mut self, start: &Self, who: Who) {
        (self.world.creatures[who.0], self.profiles[who.0]) = (start[who].clone(), start.profile(who).clone());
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
