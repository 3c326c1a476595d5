//! What the GM does to creatures directly, and what time does.

use fablehowl_rules::{Id, Percent};

use super::{LARGEST_AMOUNT, LARGEST_NUMBER, LivePlay};
use crate::{
    Clock, Effect, EffectOrder, Event, Flow, Game, Lasts, Life, Presence, Role, Side, Timer, Who, Word, tale,
    view::Tone,
};

const MOST_ROUNDS: i32 = 1000;
const MOST_MINUTES: i32 = 10_000 * 24 * 60;

impl<G: Game> LivePlay<'_, '_, G> {
    pub(super) fn wound_each(&mut self, targets: &[Who], amount: i32) -> Flow<()> {
        self.within("Damage", amount, 0..=LARGEST_AMOUNT)?;
        targets.iter().try_for_each(|who| G::harm(self, *who, amount))
    }

    pub(super) fn heal_each(&mut self, targets: &[Who], amount: i32) -> Flow<()> {
        self.within("Healing", amount, 0..=LARGEST_AMOUNT)?;
        targets.iter().try_for_each(|who| G::heal(self, *who, amount))
    }

    pub(super) fn afflict_each(&mut self, targets: &[Who], order: &EffectOrder) -> Flow<()> {
        let strength = self.within("An effect's strength", order.strength, 0..=LARGEST_NUMBER)?;
        let source = order.source.map(|source| self.find(source)).transpose()?;
        let label = self.name_if_any(order.label.as_deref())?;
        for &who in targets {
            let timer = match order.lasts {
                Lasts::Rounds(rounds) => {
                    self.rounds(self.within("The number of rounds", rounds, 1..=MOST_ROUNDS)?, source)
                }
                Lasts::Minutes(minutes) => Timer::Until(
                    self.world().clock.after(self.within("The number of minutes", minutes, 1..=MOST_MINUTES)?.into()),
                ),
                Lasts::NextTurn => Timer::TurnEnd { of: self.id(who), waiting: true },
                Lasts::Fight => Timer::Fight,
                Lasts::Rest => Timer::Rest,
                Lasts::UntilRemoved => Timer::Lasting,
            };
            G::afflict(
                self,
                who,
                Effect {
                    kind: order.kind,
                    label: label.as_deref().map(Into::into),
                    source: order.source,
                    strength,
                    timer,
                },
            )?;
        }
        Ok(())
    }

    pub(super) fn lift(&mut self, who: Who, kind: Id, label: Option<&str>) -> Flow<()> {
        match self
            .end_effects(who, |effect| effect.kind == kind && (label.is_none() || effect.label.as_deref() == label))
        {
            0 => Err(self.refuse(tale![who, " is not under that effect."])),
            _ => Ok(()),
        }
    }

    pub(super) fn revive(&mut self, who: Who, health: i32) -> Flow<()> {
        self.within("Health", health, 1..=LARGEST_AMOUNT)?;
        if self.stage[who].life == Life::Standing {
            return Err(self.refuse(tale![who, " is already standing."]));
        }
        self.raise(who, health);
        self.tell(|_| tale![who, " is back on their feet."].tone(Tone::Help).remembered_by(who));
        self.join_fight(who)
    }

    pub(super) fn override_number(&mut self, who: Who, number: Id, to: Option<i32>) -> Flow<()> {
        let name = G::number_name(number)
            .ok_or_else(|| self.refuse(tale![format!("A sheet has no number \"{number}\" to override.")]))?;
        to.map(|to| self.within("An override", to, -LARGEST_NUMBER..=LARGEST_NUMBER)).transpose()?;
        self.emit(Event::Overridden { who: self.id(who), number, to });
        self.tell(|stage| {
            let tale = match to {
                Some(to) => tale!["The GM sets ", who, "'s ", name, " to ", to, "."],
                None => tale![who, "'s ", name, " follows the rules again."],
            };
            (if stage[who].veil.numbers { tale.for_the_gm() } else { tale }).tone(Tone::Ruling)
        });
        Ok(())
    }

    pub(super) fn rest(&mut self, kind: Option<Id>, quality: Option<Percent>, price: i32) -> Flow<()> {
        self.need_peace()?;
        self.within("The price", price, 0..=LARGEST_AMOUNT)?;
        let resting: Vec<Who> = self
            .world()
            .everyone()
            .filter(|who| self.stage[*who].side == Side::Party && self.stage[*who].presence != Presence::Retired)
            .collect();
        G::rest(self, &resting, kind, quality.unwrap_or(Percent::ALL))?;
        for who in resting {
            let creature = &self.stage[who];
            if price == 0 || creature.role != Role::Hero || creature.presence != Presence::Present {
                continue;
            }
            let paid = price.min(creature.gold);
            if paid < price {
                self.forbid(tale![who, " has ", paid, " gold, and lodging costs ", price, "."])?;
            }
            self.emit(Event::GoldChanged { who: self.id(who), carried: -paid, banked: 0 });
            self.tell(|_| {
                tale![who, " pays", Word::Private(who, format!(" {paid} gold")), " for lodging."]
                    .tone(Tone::Quiet)
                    .booked()
            });
        }
        Ok(())
    }

    pub(super) fn pass_time(&mut self, minutes: i32) -> Flow<()> {
        self.need_peace()?;
        let then = self.world().clock.after(self.within("The number of minutes", minutes, 1..=MOST_MINUTES)?.into());
        self.tell(|_| tale![format!("Time passes. It is {then}.")]);
        self.wait_until(then)
    }

    /// H56: poisons run their course before the clock moves.
    pub(super) fn wait_until(&mut self, then: Clock) -> Flow<()> {
        self.run_out_poisons()?;
        self.move_clock(then)
    }

    fn pass_a_round(&mut self) -> Flow<()> {
        self.world().everyone().try_for_each(|who| G::round_passes(self, who))
    }

    fn run_out_poisons(&mut self) -> Flow<()> {
        for _ in 0..MOST_ROUNDS {
            if self.market().poisoned().next().is_none() {
                break;
            }
            self.pass_a_round()?;
        }
        Ok(())
    }

    pub(super) fn pass_rounds(&mut self, rounds: Option<i32>) -> Flow<()> {
        self.need_peace()?;
        let Some(rounds) = rounds else {
            self.tell(|_| tale!["Rounds pass until it is over."]);
            return self.run_out_poisons();
        };
        self.within("The number of rounds", rounds, 1..=MOST_ROUNDS)?;
        self.tell(|_| if rounds == 1 { tale!["A round passes."] } else { tale![rounds, " rounds pass."] });
        (0..rounds).try_for_each(|_| self.pass_a_round())
    }
}
