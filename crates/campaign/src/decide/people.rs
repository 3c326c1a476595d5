//! Reputation and diplomacy, and reading people and animals.

use fablehowl_rules::{Id, Part};

use super::LivePlay;
use crate::{
    Flow, Game, Side, Veil, Who,
    live::LARGEST_ANSWER,
    realm::{Approach, Change, Circle, CircleOrder, FURTHEST, Judgement, Market, Mood, Talk},
    tale,
    view::Tone,
};

const LONGEST_REASON: usize = 300;

impl<G: Game> LivePlay<'_, '_, G> {
    fn find_circle(&self, id: Id) -> Flow<Circle> {
        self.world()
            .realm
            .circle(id)
            .cloned()
            .ok_or_else(|| self.refuse(tale!["There is no such person, faction or region."]))
    }

    fn find_talk(&self) -> Flow<Talk> {
        self.world().realm.talk.clone().ok_or_else(|| self.refuse(tale!["No talk is under way."]))
    }

    pub(super) fn set_circle(&mut self, order: &CircleOrder) -> Flow<()> {
        let realm = self.world().realm.clone();
        let taken: Vec<Id> = realm.circles.iter().map(|circle| circle.id).collect();
        let id = self.id_among(order.id, &taken, "people, factions and regions")?;
        let order =
            CircleOrder { id: Some(id), name: self.name(&order.name)?, text: self.description(&order.text)?, ..*order };
        if let Some(wider) = order.within.map(|wider| self.find_circle(wider)).transpose()?
            && realm.outward_from(wider.id).any(|circle| circle.id == id)
        {
            return Err(self.refuse(tale![
                &order.name,
                " cannot belong to ",
                wider.order.name,
                ", which belongs to them."
            ]));
        }
        if order.hidden && realm.talk.as_ref().is_some_and(|talk| talk.circle == id) {
            return Err(self.refuse(tale!["The party is talking with ", &order.name, ". End the talk first."]));
        }
        let is_news = !order.hidden && realm.circle(id).is_none_or(|old| old.order.hidden);
        self.tell(|_| match is_news {
            true => tale!["The party learns of ", &order.name, "."].newsworthy(),
            false => tale![&order.name, " is written down."].tone(Tone::Quiet).for_the_gm(),
        });
        let judgements = realm.circle(id).map(|old| old.judgements.clone()).unwrap_or_default();
        self.change(Change::CircleSet(Box::new(Circle { id, order, judgements })));
        Ok(())
    }

    pub(super) fn remove_circle(&mut self, id: Id) -> Flow<()> {
        let circle = self.find_circle(id)?;
        self.tell(|_| tale![circle.order.name, " is struck out."].tone(Tone::Quiet).for_the_gm());
        self.change(Change::CircleRemoved(id));
        Ok(())
    }

    /// H68
    pub(super) fn change_reputation(&mut self, id: Id, by: i32, reason: &str) -> Flow<()> {
        let (mut circle, reason) = (self.find_circle(id)?, self.words("The reason", reason, LONGEST_REASON)?);
        let before = circle.standing().unwrap_or(0);
        let after = (before + self.within("The change", by, -2 * FURTHEST..=2 * FURTHEST)?).clamp(-FURTHEST, FURTHEST);
        self.tell(|_| {
            let tale =
                tale!["Reputation with ", &circle.order.name, format!(" is now {after:+}: {reason}")].newsworthy();
            if circle.order.hidden {
                tale.for_the_gm()
            } else {
                tale.tone(if by < 0 { Tone::Harm } else { Tone::Help })
            }
        });
        circle.judgements.push(Judgement { by: after - before, reason, clock: self.world().clock });
        self.change(Change::CircleSet(Box::new(circle)));
        Ok(())
    }

    /// H67
    pub(super) fn start_talk(&mut self, id: Id, aim: &str, difficulty: i32) -> Flow<()> {
        self.need_peace()?;
        let (circle, aim) = (self.find_circle(id)?, self.words("What the party wants", aim, LONGEST_REASON)?);
        self.within("The difficulty", difficulty, 0..=LARGEST_ANSWER)?;
        if self.world().realm.talk.is_some() {
            return Err(self.refuse(tale!["Another talk is under way. End it first."]));
        }
        if circle.order.hidden {
            self.set_circle(&CircleOrder { hidden: false, ..circle.order.clone() })?;
        }
        self.tell(|_| tale!["The party talks with ", circle.order.name, ": ", &aim].newsworthy());
        self.change(Change::TalkSet(Some(Talk { circle: id, aim, difficulty, tried: Vec::new() })));
        Ok(())
    }

    /// H67, H68
    pub(super) fn talk(&mut self, who: Who, approach: Approach) -> Flow<()> {
        let (mut talk, customs) = (self.find_talk()?, G::gazetteer(self.content()).customs);
        Market::of(&self.stage).can_trade(who).map_err(|reason| self.refuse(reason))?;
        if talk.tried.iter().any(|(tried, _)| *tried == approach) {
            self.forbid(tale!["That has been tried. A new try needs a new approach."])?;
        }
        let (test, mut roll) = G::test(self, who, customs.diplomacy_test)?;
        if let Some((circle, standing)) = self.world().realm.reputation_with(talk.circle) {
            let label = if circle.order.hidden {
                "Reputation".to_owned()
            } else {
                format!("Reputation {standing:+} with {}", circle.order.name)
            };
            roll.add(customs.sway(standing), || Part::house(label));
        }
        let degree = G::degree(self.content(), roll.total(), talk.difficulty);
        self.tell(|_| {
            tale![who, " tries to ", approach.label().to_lowercase(), ": ", degree.words(), "."]
                .roll(test, &roll, who)
                .remembered_by(who)
        });
        talk.tried.push((approach, degree));
        self.change(Change::TalkSet(Some(talk)));
        Ok(())
    }

    /// H66: an ordinary roll tells who they are, and a hard one their numbers.
    pub(super) fn study(&mut self, who: Who) -> Flow<()> {
        let strangers = self.ask_market(|market| market.check_studying(who))?;
        let customs = G::gazetteer(self.content()).customs;
        let (test, roll) = G::test(self, who, customs.searching_test)?;
        let [_, names, numbers, ..] = customs.difficulties.map(|difficulty| roll.total() >= difficulty);
        self.tell(|_| tale![who, " sizes up the company."].roll(test, &roll, who));
        for stranger in strangers {
            self.note_try(who, self.id(stranger));
            let old = self.stage[stranger].veil.clone();
            let veil =
                Veil { alias: old.alias.clone().filter(|_| !names), numbers: old.numbers && !numbers, hidden: false };
            if veil != old {
                self.set_veil(stranger, &veil)?;
            }
        }
        Ok(())
    }

    /// H69. Whoever fails has no more tries with that animal today.
    pub(super) fn sway(&mut self, who: Who, beast: Who) -> Flow<()> {
        let (test, mood) = (self.ask_market(|market| market.check_swaying(who, beast))?, self.market().mood(beast));
        let difficulty = mood.difficulty(G::gazetteer(self.content()).customs.difficulties);
        let succeeds = self.attempt(who, test, difficulty, tale!["win over ", beast])?.succeeds();
        if !succeeds {
            self.note_try(who, self.id(beast));
        }
        self.set_mood(beast, mood.moved(succeeds))
    }

    /// Only a hostile animal fights.
    pub(super) fn set_mood(&mut self, who: Who, mood: Mood) -> Flow<()> {
        if self.market().beasts().all(|beast| beast != who) {
            return Err(self.refuse(tale![who, " is no animal that can be swayed."]));
        }
        self.change(Change::MoodSet { who: self.id(who), mood: Some(mood) });
        self.tell(|_| tale![who, " is ", mood.label(), "."]);
        let side = if mood == Mood::Hostile { Side::Foes } else { Side::Bystanders };
        if side == self.stage[who].side { Ok(()) } else { self.set_side(who, side, None) }
    }

    pub(super) fn end_talk(&mut self) -> Flow<()> {
        self.find_talk()?;
        self.tell(|_| tale!["The talk is over."].tone(Tone::Quiet));
        self.change(Change::TalkSet(None));
        Ok(())
    }
}
