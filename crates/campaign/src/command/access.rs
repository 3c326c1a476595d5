//! Who may send a command, and when.

use fablehowl_rules::Id;

use super::Command;

impl Command {
    /// The creature it is done by, for those commands that a player may send for one they run.
    pub(crate) fn doer(&self) -> Option<Id> {
        match self {
            Self::LevelUp { who, .. }
            | Self::Rename { who, .. }
            | Self::Act { who, .. }
            | Self::Move { who, .. }
            | Self::Improvise { who, .. }
            | Self::EndTurn { who }
            | Self::Check { who, .. }
            | Self::Equip { who, .. }
            | Self::Unequip { who, .. }
            | Self::Buy { who, .. }
            | Self::Sell { who, .. }
            | Self::ReverseDeal { who, .. }
            | Self::Haggle { who }
            | Self::Steal { who, .. }
            | Self::Bank { who, .. }
            | Self::HandOver { who, .. }
            | Self::Take { who, .. }
            | Self::Talk { who, .. }
            | Self::Enchant { who, .. }
            | Self::Upgrade { who, .. }
            | Self::Repair { who, .. }
            | Self::Identify { who, .. }
            | Self::Taste { who, .. }
            | Self::Craft { who, .. }
            | Self::Handle { who, .. }
            | Self::Treat { who, .. }
            | Self::Sway { who, .. }
            | Self::Study { who }
            | Self::Search { who }
            | Self::OpenChest { who }
            | Self::Drop { who, .. } => Some(*who),
            Self::Roll { who, .. } => *who,
            _ => None,
        }
    }

    pub(crate) fn is_open_to_players(&self) -> bool {
        match self {
            Self::AddHero { level, id, .. } => level.is_none() && id.is_none(),
            Self::Improvise { ruling, .. } => ruling.is_none(),
            Self::Check { against, secret, ask, .. } => against.is_none() && !secret && !ask,
            Self::Roll { secret, .. } => !secret,
            Self::ClaimHero { .. } | Self::RollScores {} => true,
            _ => self.doer().is_some(),
        }
    }

    /// Whether it uses or passes a turn. Only one such command is open at a time.
    pub(crate) fn moves_the_fight(&self) -> bool {
        matches!(
            self,
            Self::Act { .. }
                | Self::Move { .. }
                | Self::Provoke { .. }
                | Self::Improvise { .. }
                | Self::EndTurn { .. }
                | Self::PlayForMe { .. }
                | Self::Equip { .. }
                | Self::Unequip { .. }
                | Self::StartFight { .. }
                | Self::EnterRoom { .. }
                | Self::TravelOn {}
        )
    }
}
