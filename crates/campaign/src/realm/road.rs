//! Roads between places, and journeys along them (H72).

use fablehowl_rules::{Id, prose::counted, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Market, Mishap, Realm, market::Checked};
use crate::{Clock, Game, Stack, tale};

/// The ground that a day covers at the usual pace.
pub(crate) const A_DAY: i32 = 100;

words!(
    #[derive(ToSchema)]
    Mode { Foot = "on foot", Mounted = "mounted", Wagon = "by wagon", Ship = "by ship", Air = "by air", Magic = "by magic" }
);

/// An item's `travel`: it is a mount or a vehicle.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Conveyance {
    pub mode: Mode,
    #[serde(default = "crate::creature::one")]
    pub seats: i32,
    /// Fodder a day.
    #[serde(default)]
    pub eats: u8,
    /// In percent of the road's usual pace.
    #[serde(default = "usual")]
    pub pace: i32,
}

fn usual() -> i32 {
    A_DAY
}

impl Conveyance {
    pub fn words(self) -> String {
        let eats = if self.eats > 0 { format!(", on {} fodder a day", self.eats) } else { String::new() };
        let pace = if self.pace == A_DAY { String::new() } else { format!(", at {}% of the usual pace", self.pace) };
        format!("Carries {} {}{pace}{eats}.", counted(self.seats, "traveller"), self.mode.label())
    }
}

/// One way to take a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Way {
    pub mode: Mode,
    pub days: i32,
    /// Gold a hero, meals included, for a party with no mounts or vehicle of its own.
    pub fare: Option<i32>,
}

/// A road to add or, with the id of one, what it should become. It leads both ways.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RoadOrder {
    pub id: Option<Id>,
    pub from: Id,
    pub to: Id,
    pub ways: Vec<Way>,
    /// One of the catalog's encounter tables, rolled each day.
    pub table: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Road {
    pub id: Id,
    pub order: RoadOrder,
    /// The party has come to the end of it once, and may skip it.
    pub known: bool,
}

impl Road {
    /// Its far end, if it has one here.
    pub fn leads_from(&self, here: Option<Id>) -> Option<Id> {
        let RoadOrder { from, to, .. } = self.order;
        [(from, to), (to, from)].into_iter().find(|(start, _)| Some(*start) == here).map(|(_, end)| end)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Journey {
    pub road: Id,
    pub from: Id,
    pub to: Id,
    pub mode: Mode,
    /// The fare was paid, so the party needs neither food nor mounts.
    pub carried: bool,
    /// Ground, in hundredths of a usual day.
    pub behind: i32,
    pub ahead: i32,
    pub days: i32,
    pub turned_back: bool,
    /// When the last day's march ended.
    pub halted: Option<Clock>,
}

/// `[[encounter_table]]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EncounterTable {
    pub rows: Vec<Occurrence>,
}

/// A row of one.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Occurrence {
    /// It takes so many faces of the table's die.
    #[serde(default = "crate::creature::one")]
    pub weight: i32,
    pub text: String,
    /// One hero rolls this. Success keeps off what it `does`, and failure forfeits what it gives.
    pub test: Option<Id>,
    #[serde(default)]
    pub difficulty: u16,
    #[serde(default)]
    pub does: Mishap,
    #[serde(default)]
    pub gold: u16,
    #[serde(default)]
    pub items: Vec<Stack>,
}

/// The party's own mounts or vehicles, as many as it needs, the fastest first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Train {
    pub pace: i32,
    pub eats: i32,
}

impl Realm {
    pub fn road(&self, id: Id) -> Option<&Road> {
        self.roads.iter().find(|road| road.id == id)
    }
}

impl<'a, G: Game> Market<'a, G> {
    /// `None` when there are too few seats for the heroes.
    pub fn train(&self, mode: Mode) -> Option<Train> {
        let owned =
            self.stores().filter_map(|(_, stack, ware)| Some((ware.travel.filter(|it| it.mode == mode)?, stack)));
        let mut owned: Vec<Conveyance> =
            owned.flat_map(|(it, stack)| std::iter::repeat_n(it, stack.count as usize)).collect();
        owned.sort_by_key(|it| -it.pace);
        let (mut standing, mut train) = (self.heroes().count() as i32, None::<Train>);
        for each in owned {
            if standing > 0 {
                standing -= each.seats;
                train = Some(Train { pace: each.pace, eats: train.map_or(0, |it| it.eats) + i32::from(each.eats) });
            }
        }
        train.filter(|_| standing <= 0)
    }

    /// The road, the way of taking it, its far end, and the fare that each hero must pay.
    pub fn find_way(&self, id: Id, mode: Mode) -> Checked<(&'a Road, Way, Id, Option<i32>)> {
        let found = self.realm.road(id).and_then(|road| Some((road, road.leads_from(self.realm.here)?)));
        let (road, to) = found.ok_or_else(|| tale!["No such road starts here."])?;
        let way = road.order.ways.iter().find(|way| way.mode == mode);
        let way = *way.ok_or_else(|| tale!["That road cannot be taken ", mode.label(), "."])?;
        Ok((road, way, to, way.fare.filter(|_| self.train(mode).is_none())))
    }

    /// What the GM may waive.
    pub fn check_setting_out(&self, road: &Road, way: Way, fare: Option<i32>, skip: bool) -> Checked<()> {
        self.check_moving_on()?;
        if skip && !road.known {
            return Err(tale!["Only a road that the party has travelled can be skipped."]);
        }
        match fare {
            Some(fare) => self.heroes().try_for_each(|who| self.has_gold(who, fare.into(), "The fare").map(drop)),
            None if matches!(way.mode, Mode::Foot | Mode::Magic) || self.train(way.mode).is_some() => Ok(()),
            None => Err(tale!["The party has too few mounts or vehicles to go ", way.mode.label(), "."]),
        }
    }
}
