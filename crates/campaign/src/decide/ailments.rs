//! Catching and curing diseases (H57).

use fablehowl_rules::Id;

use super::LivePlay;
use crate::{Event, Flow, Game, Life, Role, Who, realm::Change, tale, view::Tone};

impl<G: Game> LivePlay<'_, '_, G> {
    /// The roll is the GM's secret, so that nobody learns of a disease that does not show.
    pub(super) fn expose(&mut self, who: Who, kind: Id, certain: bool) -> Flow<()> {
        let gazetteer = G::gazetteer(self.content());
        let disease = self.entry(&gazetteer.plans.diseases, kind)?;
        if self.world().realm.ailments.iter().any(|it| (it.who, it.kind) == (self.id(who), kind)) {
            self.tell(|_| tale![who, " already has ", &disease.name, "."].tone(Tone::Quiet).for_the_gm());
            return Ok(());
        }
        if !certain {
            let was_secret = std::mem::replace(&mut self.table.secret, true);
            let what = tale!["keep off ", &disease.name];
            let degree = self.attempt(who, gazetteer.customs.resisting_test, disease.resist.into(), what)?;
            self.table.secret = was_secret;
            if degree.succeeds() {
                return Ok(());
            }
        }
        self.sicken(who, disease, 0)
    }

    /// Each creature in the fight that carries a disease, with that disease.
    pub(super) fn carriers(&self) -> Vec<(Id, Id)> {
        if self.world().fight.as_ref().is_some_and(|fight| fight.practice.is_some()) {
            return Vec::new();
        }
        let diseases = G::gazetteer(self.content()).plans.diseases.iter();
        let borne = diseases.flat_map(|disease| self.world().everyone().map(move |who| (who, disease)));
        let borne =
            borne.filter(|(who, disease)| disease.carriers.iter().any(|word| G::is_a(&self.stage, *who, *word)));
        borne.map(|(who, disease)| (self.id(who), disease.id)).collect()
    }

    /// A hero whom a carrier has wounded since that event is exposed, at most once a day to each disease.
    pub(super) fn spread_disease(&mut self, carriers: &[(Id, Id)], first_event: usize) -> Flow<()> {
        let wounds = self.table.events[first_event..].iter().filter_map(|event| match event {
            Event::Hurt { who, by: Some(by), .. } => Some((*who, *by)),
            _ => None,
        });
        let contacts =
            wounds.flat_map(|(who, by)| carriers.iter().filter(move |it| it.0 == by).map(move |it| (who, it.1)));
        for (id, disease) in contacts.collect::<Vec<_>>() {
            let hero = self.world().find(id).filter(|who| self.stage[*who].role == Role::Hero);
            if let Some(who) = hero.filter(|who| self.market().untried(*who, disease).is_ok()) {
                self.note_try(who, disease);
                self.expose(who, disease, false)?;
            }
        }
        Ok(())
    }

    pub(super) fn treat(&mut self, who: Who, patient: Who) -> Flow<()> {
        let (kind, difficulty) =
            self.ask_market(|market| market.check_treating(who, patient).map(|it| (it.id, it.cure)))?;
        let test = G::gazetteer(self.content()).customs.tending_test;
        self.note_try(who, self.id(patient));
        match self.attempt(who, test, difficulty.into(), tale!["cure ", patient])?.succeeds() {
            true => self.cure(patient, kind),
            false => Ok(()),
        }
    }

    pub(super) fn cure(&mut self, who: Who, kind: Id) -> Flow<()> {
        let disease = self.entry(&G::gazetteer(self.content()).plans.diseases, kind)?;
        let ailment = self.world().realm.ailments.iter().find(|it| (it.who, it.kind) == (self.id(who), kind));
        let ailment = ailment.ok_or_else(|| self.refuse(tale![who, " does not have ", &disease.name, "."]))?;
        let shows = self.market().disease_of(ailment).is_some_and(|(_, stage)| stage.effect.is_some());
        let line = tale![who, " is cured of ", &disease.name, "."].tone(Tone::Help);
        self.tell(|_| if shows { line.remembered_by(who) } else { line.for_the_gm() });
        self.shake_off(who, disease);
        Ok(())
    }

    /// A remedy or a spell cures by removing the stage's effect. Death ends a disease too.
    pub(super) fn notice_cures(&mut self) {
        let diseases = &G::gazetteer(self.content()).plans.diseases;
        for ailment in &self.world().realm.clone().ailments {
            match (self.world().find(ailment.who), diseases.get(ailment.kind)) {
                (Some(who), Some(disease)) if self.stage[who].life == Life::Dead => self.shake_off(who, disease),
                (Some(who), Some(_)) if self.market().has_hold(ailment, who) => {}
                (Some(who), Some(disease)) => drop(self.cure(who, disease.id)),
                _ => self.change(Change::AilmentEnded { who: ailment.who, kind: ailment.kind }),
            }
        }
    }
}
