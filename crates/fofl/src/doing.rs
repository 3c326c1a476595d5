//! An action, reaction or trigger at work, and its formulas being rolled.

use fablehowl_campaign::{Flow, Handful, Square, Table, Who, Word};
use fablehowl_dice::step_rank;
use fablehowl_rules::{Explain, Id, Operand, Part, Sum, Term, prose::capitalised, seldom};

use crate::{
    Fofl, Move, Play, Stage,
    about::About,
    numbers::{Formula, Name, Quantity},
    outfit::Arm,
    pack::Content,
    response::Reply,
    rolls::Twists,
    script::Script,
    situation::Situation,
    source::{Held, Passing, Source},
};

const MOST_DICE: u32 = 200;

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
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause<'d> {
    Nothing,
    /// An ability, or an item.
    Move(&'d Script),
    Trigger(Source),
}

/// How a formula's dice are changed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shaping {
    pub twists: Twists,
    pub rank: i32,
    pub doubled: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Doing<'d> {
    pub user: Who,
    /// Who is behind it: for an effect, whoever caused that.
    pub author: Option<Who>,
    pub cause: Cause<'d>,
    pub about: About<'d>,
    pub passing: Passing,
    pub depth: Depth,
    pub at: Option<Square>,
    /// It follows an attack that has had the user's bonus to damage.
    pub after_a_hit: bool,
    /// The user is at 0 hit points, and stays up if healed.
    pub falling: bool,
    /// If it is a reaction.
    pub reply: Option<&'d Reply>,
}

impl<'d> Doing<'d> {
    /// The creature itself, doing nothing in particular.
    #[inline]
    pub fn idle(user: Who) -> Self {
        Self {
            user,
            author: Some(user),
            cause: Cause::Nothing,
            about: About::NOTHING,
            passing: Passing::default(),
            depth: Depth::default(),
            at: None,
            after_a_hit: false,
            falling: false,
            reply: None,
        }
    }

    #[inline(always)]
    pub fn of(user: Who, it: &Move<'d>, upcast: u8) -> Self {
        Self { cause: Cause::Move(it.script), about: it.about(), passing: it.passing(upcast), ..Self::idle(user) }
    }

    /// One of `user`'s triggers, set off by this.
    #[inline]
    pub fn sets_off(&self, stage: &Stage<'_>, user: Who, held: &Held) -> Self {
        let is_an_effects = matches!(held.source, Source::Effect(_));
        Self {
            author: if is_an_effects { held.cause.and_then(|id| stage.world().find(id)) } else { Some(user) },
            cause: Cause::Trigger(held.source),
            about: self.about.echo(),
            passing: Passing { dealt: self.passing.dealt, ..held.passing },
            depth: Depth { triggers: self.depth.triggers + 1, ..self.depth },
            falling: self.falling,
            ..Self::idle(user)
        }
    }

    #[inline]
    pub fn situation<'s, 'c>(&'s self, stage: &'s Stage<'c>, other: Option<Who>) -> Situation<'s, 'c> {
        Situation::new(stage, self.user, other, &self.about)
    }

    /// What the user chose to do, if they did.
    #[inline]
    pub fn chosen(&self) -> Option<&'d Script> {
        if let Cause::Move(script) = self.cause { Some(script) } else { None }
    }

    #[inline]
    pub fn is_chosen(&self) -> bool {
        self.chosen().is_some()
    }

    #[inline]
    pub fn is_an_abilitys(&self) -> bool {
        self.chosen().is_some_and(|script| !script.is_an_items)
    }

    #[inline]
    pub fn is_an_effects(&self) -> bool {
        matches!(self.cause, Cause::Trigger(Source::Effect(_)))
    }

    /// Its entry's, or else its user's.
    pub fn id(&self, stage: &Stage<'_>) -> Id {
        match self.cause {
            Cause::Nothing => stage[self.user].id,
            Cause::Move(script) => script.id,
            Cause::Trigger(source) => source.page(stage.content).id,
        }
    }

    pub fn name<'a>(&'a self, content: &'a Content) -> &'a str {
        match self.cause {
            Cause::Nothing => "",
            Cause::Move(script) => &script.name,
            Cause::Trigger(source) => source.page(content).name,
        }
    }

    #[inline]
    pub fn arm<'s>(&self, stage: &'s Stage<'_>) -> &'s Arm {
        let outfit = &stage.profile(self.user).outfit;
        self.chosen().map_or(&outfit.arm, |script| script.arm(outfit))
    }

    /// Whether an attack of its without a weapon is melee.
    #[inline]
    pub fn is_close(&self) -> bool {
        self.chosen().is_none_or(|script| script.is_close)
    }

    /// A trigger is not announced, so what it does names it.
    pub fn cause_words(&self, stage: &Stage<'_>) -> Word {
        let is_named = matches!(self.cause, Cause::Trigger(_));
        let words = if is_named { format!(" from {}", self.name(stage.content)) } else { String::new() };
        if self.is_an_effects() { Word::Text(words) } else { Word::Private(self.user, words) }
    }

    /// The DC of a save that it forces. What has no author is of moderate difficulty.
    #[inline(always)]
    pub fn add_dc<E: Explain>(&self, stage: &Stage<'_>, target: Who, sum: &mut Sum<E>) {
        match self.author {
            Some(who) => Situation::facing(stage, who, target, &self.about).add_dc(sum),
            None => sum.add(stage.content.settings.difficulties[1], || Part::house("Moderate")),
        }
    }

    #[inline(always)]
    pub fn add_formula<T: Table<Fofl>>(
        &self,
        play: &mut Play<'_, T>,
        formula: &Formula,
        shaping: Shaping,
        purpose: &'static str,
        sum: &mut Sum<T::Why>,
    ) -> Flow<()> {
        match formula.as_number() {
            Some(number) if !T::Why::LISTENS => sum.add(number, || ""),
            _ => {
                for term in formula.terms() {
                    self.add_term(play, term, shaping, purpose, sum)?;
                }
            }
        }
        Ok(())
    }

    /// Within the loop, all that any kind of term needs would be fetched before the first.
    #[inline(never)]
    fn add_term<T: Table<Fofl>>(
        &self,
        play: &mut Play<'_, T>,
        term: &Term<Name>,
        shaping: Shaping,
        purpose: &'static str,
        sum: &mut Sum<T::Why>,
    ) -> Flow<()> {
        match term.operand {
            Operand::Number(number) => sum.add(term.worth(number), || self.name(play.content())),
            Operand::Dice { count, sides } => {
                let total = shaping.roll(play, self.user, (1, count, sides), purpose, &mut sum.why)?;
                sum.add(term.worth(total), || term.around(shaping.dice(1, count, sides)));
            }
            Operand::Named(name @ Name::Dice(_, sides)) => {
                let count = term.worth(play.stage.profile(self.user).numbers.named(name, self.passing));
                if count != 0 {
                    let times = count.unsigned_abs();
                    let total = shaping.roll(play, self.user, (times, 1, sides), purpose, &mut sum.why)?;
                    sum.add(total * count.signum(), || shaping.dice(times, 1, sides).to_string());
                }
            }
            Operand::Named(name) => {
                let own = self.situation(&play.stage, None);
                let value = own.named(name, self.passing);
                sum.add(term.worth(value), || label(own, term, name, value));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn reckon<T: Table<Fofl>>(
        &self,
        play: &mut Play<'_, T>,
        formula: &Formula,
        purpose: &'static str,
    ) -> Flow<Sum<T::Why>> {
        let mut sum = Sum::of(play.id(self.user));
        self.add_formula(play, formula, Shaping::default(), purpose, &mut sum).map(|()| sum)
    }
}

fn label(own: Situation<'_, '_>, term: &Term<Name>, name: Name, value: i32) -> String {
    let numbers = &own.profile.numbers;
    let name = if name == Name::Quantity(Quantity::Key) { Name::Stat(numbers.key) } else { name };
    let shown = if let Name::Stat(stat) = name { numbers.scores[stat as usize] } else { value };
    capitalised(&term.around(format_args!("{name} {shown}")))
}

impl Shaping {
    #[inline(always)]
    fn roll<T: Table<Fofl>>(
        self,
        play: &mut Play<'_, T>,
        who: Who,
        (times, count, sides): (u32, u32, u32),
        purpose: &'static str,
        why: &mut T::Why,
    ) -> Flow<i32> {
        play.table.roll(&play.stage, who, self.dice(times, count, sides), purpose, why)
    }

    /// F1, F3: the dice change rank first, and are then rolled so many times.
    #[inline]
    pub fn dice(self, times: u32, count: u32, sides: u32) -> Handful {
        let (count, sides) = if seldom(self.rank != 0) { step_rank(count, sides, self.rank) } else { (count, sides) };
        self.twists.dice(count.saturating_mul(times).min(MOST_DICE) << u32::from(self.doubled), sides)
    }
}
