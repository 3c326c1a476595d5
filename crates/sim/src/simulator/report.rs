//! What a run found, ready to show.

use fablehowl_campaign::{Game, Side, Stage, Unmodelled, World};
use fablehowl_rules::Id;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Chance, Mean, Trial, Verdict,
    tally::{Blame, HeroTally, Moments, Supply, THEIR_SUMMONS, Tally},
};

/// One encounter, played many times. In a row, its figures are of the times that the party got as far as this.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Report {
    pub fights: u64,
    pub turns: u64,
    pub seed: u64,
    pub verdict: Verdict,
    pub victory: Chance,
    /// Of winning this fight and all before it in the row.
    pub victory_so_far: Chance,
    pub wipe: Chance,
    /// Of reaching the round limit undecided.
    pub stopped: Chance,
    /// Of at least one hero falling, even to get up again.
    pub someone_falls: Chance,
    pub rounds: Rounds,
    /// The party's, from the start of the fight to its end.
    pub health_lost: Mean,
    pub most_health: i32,
    pub heroes: Vec<HeroReport>,
    /// The greatest first.
    pub damage: Vec<DamageSource>,
    /// The most used first.
    pub uses: Vec<Use>,
    pub unmodelled: Vec<Unmodelled>,
    pub examples: Examples,
}

/// For a fight already under way, the rounds left, this one included.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Rounds {
    pub average: Mean,
    pub median: usize,
    /// Four fights in five last from `short` to `long` rounds.
    pub short: usize,
    pub long: usize,
    /// The share of fights that lasted 1 round, 2 rounds and so on.
    pub shares: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct HeroReport {
    pub id: Id,
    pub name: String,
    pub falls: Chance,
    /// Of dying in the fight itself, in a game where that can happen.
    pub dies: Chance,
    pub health_lost: Mean,
    pub most_health: i32,
    pub spent: Vec<Cost>,
}

/// A resource or item that is used up.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Cost {
    pub name: String,
    pub per_fight: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct DamageSource {
    /// Who dealt it; nobody, for a poison whose maker is gone.
    pub creature: Option<String>,
    pub side: Option<Side>,
    pub action: String,
    pub per_fight: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Use {
    pub action: Id,
    pub name: String,
    /// In all the fights together.
    pub count: i64,
    pub per_fight: f64,
}

/// The number of the first fight to end each way, for replaying.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Examples {
    pub victory: Option<u64>,
    pub wipe: Option<u64>,
    pub stopped: Option<u64>,
}

impl Rounds {
    fn of(tally: &Tally) -> Self {
        let mut moments = Moments::default();
        for (rounds, count) in (0..).zip(&tally.rounds) {
            moments.sum += rounds * i128::from(*count);
            moments.squares += rounds * rounds * i128::from(*count);
        }
        let decile = |tenths: u64| {
            let mut seen = 0;
            let reaches_it = |count: &u64| {
                seen += count;
                seen * 10 >= tally.fights * tenths
            };
            tally.rounds.iter().position(reaches_it).unwrap_or(0)
        };
        let shares = tally.rounds.iter().skip(1).map(|count| *count as f64 / tally.fights as f64).collect();
        Self { average: Mean::of(moments, tally.fights), median: decile(5), short: decile(1), long: decile(9), shares }
    }
}

impl<'c, G: Game> Trial<'c, G> {
    pub(super) fn report(&self, leg: usize, tally: &Tally, rows: u64, seed: u64) -> Report {
        let (stage, fights) = (self.cast_of(leg), tally.fights);
        let chance = |count| Chance::of(count, fights);
        let heroes = self.heroes.iter().zip(&tally.heroes);
        let heroes: Vec<_> = heroes.filter_map(|(id, tally)| hero_report(&stage, *id, tally, fights)).collect();
        let mut unmodelled: Vec<_> = stage.world().everyone().flat_map(|who| G::unmodelled(&stage, who)).collect();
        unmodelled.sort_by(|a, b| (&a.name, &a.note).cmp(&(&b.name, &b.note)));
        unmodelled.dedup();
        let used = |(action, &count): (Id, &i64)| Use {
            action,
            name: G::action_name(stage.content, action),
            count,
            per_fight: per_fight(count, fights),
        };
        let mut uses: Vec<_> = tally.uses.iter().map(used).collect();
        uses.sort_by_key(|it| (-it.count, it.action));
        let rounds = Rounds::of(tally);
        Report {
            fights,
            turns: tally.turns,
            seed,
            verdict: Verdict::of(tally, &rounds),
            victory: chance(tally.victories),
            victory_so_far: Chance::of(tally.victories, rows),
            wipe: chance(tally.wipes),
            stopped: chance(tally.stopped),
            someone_falls: chance(tally.costly),
            rounds,
            health_lost: Mean::of(tally.health_lost, fights),
            most_health: heroes.iter().fold(0, |sum, hero| hero.most_health.saturating_add(sum)),
            heroes,
            damage: damage_sources(&stage, tally),
            uses,
            unmodelled,
            examples: tally.examples,
        }
    }

    /// Everyone who is in this fight of the row.
    fn cast_of(&self, leg: usize) -> Stage<'c, G> {
        let mut world: World<G> = self.stage.world().clone();
        world.creatures.retain(|it| leg == 0 || it.side == Side::Party);
        world.creatures.extend(self.legs[leg].arriving.iter().cloned());
        Stage::new(self.stage.content, world)
    }
}

fn per_fight(total: i64, fights: u64) -> f64 {
    total as f64 / fights as f64
}

fn hero_report<G: Game>(stage: &Stage<'_, G>, id: Id, tally: &HeroTally, fights: u64) -> Option<HeroReport> {
    let who = stage.world().find(id)?;
    let cost = |(&supply, &total): (&Supply, &i64)| {
        let name = match supply {
            Supply::Resource(of) => G::resource_name(stage.content, of)?,
            Supply::Item(item) => G::item_name(stage.content, item).ok()?.to_owned(),
        };
        Some(Cost { name, per_fight: per_fight(total, fights) })
    };
    let mut spent: Vec<_> = tally.spent.0.iter().filter_map(cost).collect();
    spent.sort_by(|a, b| b.per_fight.total_cmp(&a.per_fight).then_with(|| a.name.cmp(&b.name)));
    Some(HeroReport {
        id,
        name: stage[who].name.to_string(),
        falls: Chance::of(tally.falls, fights),
        dies: Chance::of(tally.deaths, fights),
        health_lost: Mean::of(tally.health_lost, fights),
        most_health: G::most_health(stage, who),
        spent,
    })
}

fn damage_sources<G: Game>(stage: &Stage<'_, G>, tally: &Tally) -> Vec<DamageSource> {
    let source = |(&Blame { by, with }, &total): (&Blame, &i64)| {
        let action = match with {
            Some(with) if with.as_str() == THEIR_SUMMONS => "Summons".to_owned(),
            Some(with) => G::action_name(stage.content, with),
            None => "Other".to_owned(),
        };
        let by = by.and_then(|by| stage.world().find(by));
        let (creature, side) = by.map(|by| (stage[by].name.to_string(), stage[by].side)).unzip();
        (
            (-total, by, action.clone()),
            DamageSource { creature, side, action, per_fight: per_fight(total, tally.fights) },
        )
    };
    let mut sources: Vec<_> = tally.damage.0.iter().map(source).collect();
    sources.sort_by(|a, b| a.0.cmp(&b.0));
    sources.into_iter().map(|(_, source)| source).collect()
}
