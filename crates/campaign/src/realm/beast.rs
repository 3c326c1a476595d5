//! Animals and their moods (H69).

use fablehowl_rules::{Id, words};
use utoipa::ToSchema;

use super::{Market, market::Checked};
use crate::{Game, Side, Viewer, Who, tale};

/// The tag of creatures that have moods.
const BEAST: &str = "beast";

words!(
    #[derive(ToSchema)]
    Mood { Hostile = "hostile", Afraid = "afraid", Wary = "wary", Calm = "calm", Friendly = "friendly" }
);

impl Mood {
    pub(crate) fn moved(self, up: bool) -> Self {
        Self::ALL[if up { (self as usize + 1).min(Self::COUNT - 1) } else { (self as usize).saturating_sub(1) }]
    }

    /// From very hard for a hostile one, down to easy for a calm one.
    pub(crate) fn difficulty(self, ladder: [i32; 5]) -> i32 {
        ladder[(Self::Calm as usize).saturating_sub(self as usize)]
    }
}

impl<G: Game> Market<'_, G> {
    /// The animals outside the party that the players know for what they are.
    pub fn beasts(&self) -> impl Iterator<Item = Who> {
        self.stage.world().everyone().filter(|who| {
            let creature = &self.stage[*who];
            let is_about = creature.is_up() && creature.side != Side::Party && Viewer::Onlooker.knows_name_of(creature);
            is_about && G::is_a(self.stage, *who, Id::known(BEAST))
        })
    }

    pub fn mood(&self, who: Who) -> Mood {
        let set = self.realm.moods.iter().find(|(id, _)| *id == self.stage[who].id).map(|(_, mood)| *mood);
        set.unwrap_or(if self.stage[who].side == Side::Foes { Mood::Hostile } else { Mood::Wary })
    }

    /// The test to roll.
    pub fn check_swaying(&self, who: Who, beast: Who) -> Checked<Id> {
        self.can_trade(who)?;
        let test = G::test_for_animals(self.stage, who).ok_or_else(|| tale![who, " has no way with animals."])?;
        match self.mood(beast) {
            _ if self.beasts().all(|each| each != beast) => Err(tale![beast, " is no animal that can be swayed."]),
            Mood::Friendly => Err(tale![beast, " is as friendly as it gets."]),
            _ => self.untried(who, self.stage[beast].id).map(|()| test),
        }
    }
}
