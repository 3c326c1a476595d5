//! The odds of this game's rolls, each found by weighing the code that makes it.

mod defence;
mod plain_foe;

pub(crate) use defence::DefenceOdds;
use fablehowl_campaign::{
    Flow, Who,
    odds::{Oddsmaker, Prospect, Scales, Toll, Weighed},
};
use fablehowl_rules::pack::Entry;
pub(crate) use plain_foe::{known, plain_foe_words, sparring};

use crate::{
    Choice, Creature, Hoe, Stage, action,
    attack::Style,
    body::Casting,
    happening::Happening,
    magic,
    moves::Move,
    pack::{Aim, Spell, Step},
    steps::{self, Doing},
    surprise,
    terms::Basic,
};

type Play<'c> = crate::Play<'c, Scales<Hoe>>;

/// What one creature's moves are likely to do.
pub(crate) struct Forecast<'c> {
    maker: Oddsmaker<'c, Hoe>,
    pub who: Who,
    /// For each creature, the first that would fare just as it does.
    twins: Vec<Who>,
}

impl<'c> Forecast<'c> {
    pub fn new(stage: Stage<'c>, who: Who) -> Self {
        let nameless = |each: Who| {
            let creature = Creature { id: stage[who].id, name: stage[who].name.clone(), ..stage[each].clone() };
            (creature, surprise::is_surprised(&stage, each, who), surprise::is_surprised(&stage, who, each))
        };
        let all: Vec<_> = stage.world().everyone().map(nameless).collect();
        let twins = all.iter().filter_map(|each| all.iter().position(|other| other == each)).map(Who).collect();
        Self { maker: Oddsmaker::new(stage), who, twins }
    }

    pub fn stage(&self) -> &Stage<'c> {
        self.maker.stage()
    }

    /// Against each target, were it the only one. `None` where there are too many ways to follow.
    pub fn against_each(&mut self, chosen: Move<'c>, targets: &[Who]) -> Vec<Option<Prospect>> {
        let mut prospects = Vec::new();
        for (place, target) in targets.iter().enumerate() {
            let twin = targets[..place].iter().position(|earlier| self.twins[earlier.0] == self.twins[target.0]);
            prospects.push(twin.map_or_else(|| self.against(chosen, &[*target], &[*target]), |twin| prospects[twin]));
        }
        prospects
    }

    /// What it does to those who are `counted`, if they take the defence that is better for them.
    pub fn against(&mut self, chosen: Move<'c>, targets: &[Who], counted: &[Who]) -> Option<Prospect> {
        let maneuvers = Prospect::of(&self.tolls(chosen, targets, counted, Style::Maneuvers)?);
        if maneuvers.hit.is_none() {
            return Some(maneuvers);
        }
        let dodge = Prospect::of(&self.tolls(chosen, targets, counted, Style::Dodge)?);
        Some(if dodge.is_milder_than(&maneuvers) { dodge } else { maneuvers })
    }

    pub fn tolls(&mut self, chosen: Move<'c>, targets: &[Who], counted: &[Who], style: Style) -> Option<Weighed<Toll>> {
        let who = self.who;
        self.maker.weigh(defending(who, style), |play| {
            follow_through(play, who, chosen, targets).map(|()| play.toll(who, counted))
        })
    }

    /// H40
    pub fn to_start(&mut self, spell: &Spell, from_scroll: bool) -> Option<f64> {
        let who = self.who;
        let starts = self.maker.weigh(|_| None, |play| Ok(magic::attempt(play, who, spell, from_scroll)?.1))?;
        Some(starts.chance(|starts| *starts))
    }

    /// H42: through one hit.
    pub fn to_hold(&mut self, spell: &Entry<Spell>, from_scroll: bool) -> Option<f64> {
        let who = self.who;
        let holds = self.maker.weigh(
            |_| None,
            |play| {
                let casting = Some(casting(spell, from_scroll, 0));
                play.emit_own(Happening::CastingSet { who: play.id(who), casting });
                magic::hold_concentration(play, who)?;
                Ok(play.stage[who].body.poise.casting.is_some())
            },
        )?;
        Some(holds.chance(|holds| *holds))
    }

    pub fn to_pass(&mut self, test: crate::numbers::Test, difficulties: &[i32]) -> Option<Vec<f64>> {
        self.maker.to_pass(self.who, test.id(), difficulties)
    }
}

/// Whether it attacks, damages or makes a foe roll.
pub(crate) fn is_hostile(chosen: Move<'_>) -> bool {
    let tries_them = |step: &Step| matches!(step, Step::Attack { .. } | Step::Damage { .. } | Step::Check { .. });
    matches!(chosen, Move::Basic(Basic::Attack))
        || chosen
            .action()
            .is_some_and(|it| matches!(it.targets, Aim::Foe | Aim::AllFoes) && Step::any(&it.steps, &tries_them))
}

/// Whoever `attacker` strikes defends in this style. Every other choice goes by its rule of thumb.
fn defending(attacker: Who, style: Style) -> impl Fn(Choice) -> Option<i32> {
    move |choice| match choice {
        Choice::Defence { attacker: by, .. } if by == attacker => Some(style as i32),
        _ => Some(choice.advised()),
    }
}

fn casting(spell: &Entry<Spell>, from_scroll: bool, roll: i32) -> Casting {
    Casting { spell: spell.id, from_scroll, targets: Default::default(), roll, rounds_left: 1 }
}

/// The move without its place in the turn. A slow spell lands at once.
fn follow_through<'c>(play: &mut Play<'c>, who: Who, chosen: Move<'c>, targets: &[Who]) -> Flow<()> {
    match chosen {
        Move::Basic(_) => action::attack_with_each_hand(play, who, targets),
        Move::Ability(ability, action) => {
            steps::perform(play, &Doing::new(who, ability.id, &ability.name), &action.steps, targets)
        }
        Move::Item(item, action) => {
            let doing = Doing { from_item: true, ..Doing::new(who, item.id, &item.name) };
            steps::perform(play, &doing, &action.steps, targets)
        }
        Move::Spell(spell) | Move::Scroll(_, spell) => {
            let from_scroll = matches!(chosen, Move::Scroll(..));
            match magic::attempt(play, who, spell, from_scroll)? {
                (roll, true) => magic::land_on(play, who, spell, &casting(spell, from_scroll, roll.total()), targets),
                (_, false) => Ok(()),
            }
        }
    }
}
