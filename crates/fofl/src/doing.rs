//! An action, reaction or trigger at work, and its formulas being rolled.

use fablehowl_campaign::{Flow, Handful, Square, Table, Who, Word};
use fablehowl_dice::step_rank;
use fablehowl_rules::{Explain, Id, Operand, Part, Sum, prose::capitalised};

use crate::{
    Fofl, Move, Play, Stage,
    numbers::{Formula, Name, Quantity},
    outfit::Arm,
    reactions::Response,
    rolls::Twists,
    situation::{About, Situation},
    source::{Held, Passing, Source},
};

const MOST_DICE: u32 = 200;
/// An attack without a weapon is melee within this many feet.
const ARMS_LENGTH: i32 = 10;

/// How many triggers and reactions deep something is. At two of either, it sets off no more of those.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Depth {
    pub triggers: u8,
    pub reactions: u8,
}

impl Depth {
    pub const DEEPEST: u8 = 2;
}

/// Where something comes from, which decides what is added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Ability,
    Item,
    Trigger,
    /// An effect's trigger, with whoever caused the effect.
    Effect(Option<Id>),
}

/// How a formula's dice are changed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shaping {
    pub twists: Twists,
    pub rank: i32,
    pub doubled: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Doing<'c> {
    pub user: Who,
    pub id: Id,
    pub name: &'c str,
    pub cause: Cause,
    pub about: About<'c>,
    pub passing: Passing,
    pub depth: Depth,
    /// It is done with what the user falls back on, if it strikes.
    pub with_the_spare: bool,
    pub is_close: bool,
    pub at: Option<Square>,
    pub ally: Option<Who>,
    /// It follows an attack that has had the user's bonus to damage.
    pub after_a_hit: bool,
    /// The user is at 0 hit points, and stays up if healed.
    pub falling: bool,
    /// In a reaction to a hit, the attack roll; and what the reaction has done about its cue.
    pub attack_roll: i32,
    pub response: Response<'c>,
}

impl<'c> Doing<'c> {
    /// The creature itself, doing nothing in particular.
    #[inline]
    pub fn idle(stage: &Stage<'c>, user: Who) -> Self {
        Self {
            user,
            id: stage[user].id,
            name: "",
            cause: Cause::Trigger,
            about: About::NOTHING,
            passing: Passing::default(),
            depth: Depth::default(),
            with_the_spare: false,
            is_close: true,
            at: None,
            ally: None,
            after_a_hit: false,
            falling: false,
            attack_roll: 0,
            response: Response::NONE,
        }
    }

    #[inline(always)]
    pub fn of(stage: &Stage<'c>, user: Who, it: &Move<'c>, upcast: u8) -> Self {
        Self {
            id: it.id,
            name: it.name(),
            cause: if it.script.is_an_items { Cause::Item } else { Cause::Ability },
            about: it.about(),
            passing: it.passing(upcast),
            with_the_spare: it.needs_the_spare(stage.profile(user)),
            is_close: it.action.range.is_none_or(|range| range <= ARMS_LENGTH),
            ..Self::idle(stage, user)
        }
    }

    /// One of `user`'s triggers, set off by this.
    pub fn sets_off(&self, stage: &Stage<'c>, user: Who, held: Held) -> Self {
        let page = held.source.page(stage.content);
        Self {
            id: page.id,
            name: page.name,
            cause: if matches!(held.source, Source::Effect(_)) { Cause::Effect(held.cause) } else { Cause::Trigger },
            about: About { damage: self.about.damage, ..About::NOTHING },
            passing: Passing { dealt: self.passing.dealt, ..held.passing },
            depth: Depth { triggers: self.depth.triggers + 1, ..self.depth },
            falling: self.falling,
            ..Self::idle(stage, user)
        }
    }

    #[inline]
    pub fn situation<'s>(&'s self, stage: &'s Stage<'c>, other: Option<Who>) -> Situation<'s, 'c> {
        Situation::new(stage, self.user, other, &self.about)
    }

    #[inline]
    pub fn arm(&self, stage: &Stage<'_>) -> Arm {
        *stage.profile(self.user).outfit.arm_or_spare(self.with_the_spare)
    }

    #[inline]
    pub fn is_chosen(&self) -> bool {
        matches!(self.cause, Cause::Ability | Cause::Item)
    }

    /// Who is behind it: for an effect, whoever caused that.
    #[inline]
    pub fn author(&self, stage: &Stage<'_>) -> Option<Who> {
        if let Cause::Effect(source) = self.cause { stage.world().find(source?) } else { Some(self.user) }
    }

    /// A trigger is not announced, so what it does names it.
    pub fn cause_words(&self) -> Word {
        let words =
            if self.is_chosen() || self.name.is_empty() { String::new() } else { format!(" from {}", self.name) };
        if matches!(self.cause, Cause::Effect(_)) { Word::Text(words) } else { Word::Private(self.user, words) }
    }

    /// The DC of a save that it forces. What has no author is of moderate difficulty.
    #[inline]
    pub fn add_dc<E: Explain>(&self, stage: &Stage<'c>, target: Who, sum: &mut Sum<E>) {
        match self.author(stage) {
            Some(who) => Situation::facing(stage, who, target, &self.about).add_dc(sum),
            None => sum.add(stage.content.settings.difficulties[1], || Part::house("Moderate")),
        }
    }

    #[inline(always)]
    pub fn add_formula<T: Table<Fofl>>(
        &self,
        play: &mut Play<'c, T>,
        formula: &Formula,
        shaping: Shaping,
        purpose: &'static str,
        sum: &mut Sum<T::Why>,
    ) -> Flow<()> {
        match formula.as_number() {
            Some(number) if !T::Why::LISTENS => sum.add(number, || ""),
            _ => self.add_terms(play, formula, shaping, purpose, sum)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn add_terms<T: Table<Fofl>>(
        &self,
        play: &mut Play<'c, T>,
        formula: &Formula,
        shaping: Shaping,
        purpose: &'static str,
        sum: &mut Sum<T::Why>,
    ) -> Flow<()> {
        for term in formula.terms() {
            match term.operand {
                Operand::Number(number) => sum.add(term.worth(number), || self.name),
                Operand::Dice { count, sides } => {
                    let (total, dice) = shaping.roll(play, self.user, (1, count, sides), purpose, &mut sum.why)?;
                    sum.add(term.worth(total), || term.around(dice));
                }
                Operand::Named(name @ Name::Dice(_, sides)) => {
                    let count = term.worth(play.stage.profile(self.user).numbers.named(name, self.passing));
                    if count != 0 {
                        let (total, dice) =
                            shaping.roll(play, self.user, (count.unsigned_abs(), 1, sides), purpose, &mut sum.why)?;
                        sum.add(total * count.signum(), || dice.to_string());
                    }
                }
                Operand::Named(name) => {
                    let own = self.situation(&play.stage, None);
                    let (value, numbers) = (own.named(name, self.passing), &own.profile.numbers);
                    sum.add(term.worth(value), || {
                        let name = if name == Name::Quantity(Quantity::Key) { Name::Stat(numbers.key) } else { name };
                        let shown = if let Name::Stat(stat) = name { numbers.scores[stat as usize] } else { value };
                        capitalised(&term.around(format_args!("{name} {shown}")))
                    });
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub fn reckon<T: Table<Fofl>>(
        &self,
        play: &mut Play<'c, T>,
        formula: &Formula,
        purpose: &'static str,
    ) -> Flow<Sum<T::Why>> {
        let mut sum = Sum::of(play.id(self.user));
        self.add_formula(play, formula, Shaping::default(), purpose, &mut sum).map(|()| sum)
    }
}

impl Shaping {
    #[inline(never)]
    fn roll<T: Table<Fofl>>(
        self,
        play: &mut Play<'_, T>,
        who: Who,
        (times, count, sides): (u32, u32, u32),
        purpose: &'static str,
        why: &mut T::Why,
    ) -> Flow<(i32, Handful)> {
        let dice = self.dice(times, count, sides);
        Ok((play.table.roll(&play.stage, who, dice, purpose, why)?, dice))
    }

    /// F1, F3: the dice change rank first, and are then rolled so many times.
    #[inline]
    pub fn dice(self, times: u32, count: u32, sides: u32) -> Handful {
        let (count, sides) = if self.rank == 0 { (count, sides) } else { step_rank(count, sides, self.rank) };
        self.twists.dice(count.saturating_mul(times).min(MOST_DICE) << u32::from(self.doubled), sides)
    }
}
