//! Going on with other packs. It is a step like any other, so it is logged and can be undone.

use std::sync::Arc;

use rand::Rng;

use crate::{Campaign, Event, Game, Handled, Record, Tale, live::random_name};

impl<G: Game> Campaign<G> {
    /// `content` is what the packs with these hashes load into, and `tales` say how they differ from the last.
    pub fn repack(
        &self,
        hashes: Arc<[String]>,
        content: Arc<G::Content>,
        tales: Vec<Tale>,
        rng: &mut dyn Rng,
    ) -> Handled<G> {
        let (mut handled, event) = (Handled { next: self.clone(), entries: Vec::new() }, Event::PacksSet(hashes));
        handled.next.world.evolve(&event);
        let lines = tales.into_iter().map(|tale| tale.about_the_packs().told(&self.world)).collect();
        let (id, clock) = (random_name(rng), self.world.clock.to_string());
        handled.commit(Record { id, by: None, retractable: false, clock, lines }, vec![event]);
        handled.go_on_with(content, rng);
        handled
    }
}

impl<G: Game> Handled<G> {
    /// Takes up the content of the packs that the world now names, and runs each waiting command again by it.
    pub fn go_on_with(&mut self, content: Arc<G::Content>, rng: &mut dyn Rng) {
        self.next.content = content;
        self.ask_again(rng);
    }
}
