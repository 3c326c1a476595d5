//! A fight that the GM has prepared, and the commands that start it.

use fablehowl_campaign::{Campaign, Command, Game, Handled, History, Input, Presence, Sender, Side, Who, World};
use fablehowl_rules::Id;
use fablehowl_sim::simulator::{Encounter, Style};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    error::{ApiError, Result},
    limits::{LONGEST_NAME, MOST_GROUPS_OF_FOES, check_length},
};

/// It may be saved half made: the rules judge it when it is simulated or started.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    /// It may be empty.
    pub name: String,
    /// Its `rest_before` is what simulations assume. Starting it rests nobody.
    pub encounter: Encounter,
    /// Those of the party who take no part, and nor do their companions.
    pub sitting_out: Vec<Id>,
    pub style: Style,
}

#[derive(Serialize, ToSchema)]
pub struct SavedPlan {
    pub id: Id,
    pub plan: Plan,
}

pub fn check_size(encounter: &Encounter) -> Result<()> {
    if encounter.foes.len() > MOST_GROUPS_OF_FOES {
        return Err(ApiError::bad_input(format!("An encounter has at most {MOST_GROUPS_OF_FOES} groups of foes.")));
    }
    Ok(())
}

/// The world with these creatures and their companions away.
pub fn without<G: Game>(world: &World<G>, absent: &[Id]) -> World<G> {
    let mut rest = world.clone();
    for (who, creature) in world.everyone().zip(&mut rest.creatures) {
        if absent.contains(&creature.id) || absent.contains(&world.principal(who).id) {
            creature.presence = Presence::Away;
        }
    }
    rest
}

impl Plan {
    pub fn check(&self) -> Result<()> {
        check_length("A name", &self.name, LONGEST_NAME)?;
        check_size(&self.encounter)
    }

    /// Brings the foes in and starts the fight. Foes who were at the table already stay out of it, as they were left
    /// out of its simulations.
    pub fn start<G: Game>(&self, campaign: &Campaign<G>, history: &impl History<G>) -> Result<Handled<G>> {
        if self.encounter.foes.is_empty() {
            return Err(ApiError::refused("A fight needs foes. Add some first."));
        }
        let then = |mut so_far: Handled<G>, command| -> Result<Handled<G>> {
            let input = Input::Command { command, waive: false };
            let Handled { next, entries } = so_far.next.handle(input, &Sender::Gm, history, &mut rand::rng())?;
            so_far.entries.extend(entries);
            Ok(Handled { next, ..so_far })
        };
        let mut arrivals = self.encounter.foes.iter().map(|group| group.arrival());
        let arrived = arrivals.try_fold(Handled { next: campaign.clone(), entries: Vec::new() }, then)?;

        let others = campaign.world.creatures.iter().filter(|it| it.side != Side::Party).map(|it| it.id);
        let world = without(&arrived.next.world, &others.chain(self.sitting_out.iter().copied()).collect::<Vec<_>>());
        let opening = self.encounter.start.opening(&world);
        let ids = |these: &[Who]| these.iter().map(|who| world[*who].id).collect();
        let (fighters, sneakers) = (ids(&opening.fighters), ids(&opening.sneakers));
        let opener = opening.opener.map(|who| world[who].id);
        then(arrived, Command::StartFight { fighters, opener, sneakers, practice: false })
    }
}
