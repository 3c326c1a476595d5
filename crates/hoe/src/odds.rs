//! The odds of this game's rolls, each found by weighing the code that makes it.

mod defence;
mod plain_foe;

pub(crate) use defence::DefenceOdds;
use fablehowl_campaign::{
    Flow, Who,
    odds::{Oddsmaker, Prospect, Scales, Twins},
};
use fablehowl_rules::pack::Entry;
pub(crate) use plain_foe::{known, sparring};

use crate::{
    Choice, Hoe, Stage, action,
    attack::Style,
    body::Casting,
    happening::Happening,
    magic,
    moves::Move,
    numbers::Test,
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
    twins: Twins,
}

impl<'c> Forecast<'c> {
    pub fn new(stage: Stage<'c>, who: Who) -> Self {
        let surprises = |each| (surprise::is_surprised(&stage, each, who), surprise::is_surprised(&stage, who, each));
        Self { twins: Twins::among(&stage, surprises), maker: Oddsmaker::new(stage), who }
    }

    pub fn stage(&self) -> &Stage<'c> {
        self.maker.stage()
    }

    /// Against each target, were it the only one. `None` where there are too many ways to follow.
    pub fn against_each(&mut self, chosen: Move<'c>, targets: &[Who]) -> Vec<Option<Prospect>> {
        self.twins.each(targets, |target, among| prospect(&mut self.maker, among, self.who, chosen, &[target]))
    }

    /// Against all of these together.
    pub fn against(&mut self, chosen: Move<'c>, targets: &[Who]) -> Option<Prospect> {
        prospect(&mut self.maker, 1, self.who, chosen, targets)
    }

    /// H40
    pub fn chance_to_start(&mut self, spell: &Spell, from_scroll: bool) -> Option<f64> {
        let who = self.who;
        let starts = self.maker.weigh(|_| None, |play| Ok(magic::attempt(play, who, spell, from_scroll)?.1))?;
        Some(starts.chance(|starts| *starts))
    }

    /// H42: through one hit.
    pub fn chance_to_hold(&mut self, spell: &Entry<Spell>, from_scroll: bool) -> Option<f64> {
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

    pub fn chances_to_pass(&mut self, test: Test, difficulties: &[i32]) -> Option<Vec<f64>> {
        self.maker.chances_to_pass(self.who, test.id(), difficulties)
    }
}

/// What a move does to its targets, if they take the defence that is better for them.
fn prospect<'c>(
    maker: &mut Oddsmaker<'c, Hoe>,
    among: usize,
    who: Who,
    chosen: Move<'c>,
    targets: &[Who],
) -> Option<Prospect> {
    let mut against = |style| {
        let piece = |play: &mut Play<'c>| follow_through(play, who, chosen, targets).map(|()| play.toll(who, targets));
        maker.prospect(among, defending(who, style), piece)
    };
    let maneuvers = against(Style::Maneuvers)?;
    if maneuvers.hit.is_none() {
        return Some(maneuvers);
    }
    against(Style::Dodge).map(|dodge| if dodge.is_milder_than(&maneuvers) { dodge } else { maneuvers })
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
fn defending(attacker: Who, style: Style) -> impl Fn(Choice) -> Option<i32> + Copy {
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
