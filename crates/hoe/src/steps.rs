//! Doing what a pack's steps say.

use fablehowl_campaign::{
    Creature, Degree, Effect, Event, Flow, Handful, Life, Role, Table, Timer, Trial, Verdict, Who, Word, tale,
    view::Tone,
};
use fablehowl_rules::{Explain, Id, Operand, Part, Sum};

use crate::{
    Hoe, Play,
    attack::{self, Flourish, Swing},
    body::Makeup,
    damage::{self, Harm},
    effects,
    happening::Happening,
    magic,
    numbers::{Formula, Stat, Test, Trait, Value},
    pack::{Flag, Moment, Spell, Step, To, Until},
    recruit, rolls,
    situation::{Blow, Means, Passing, Situation, is_called},
    targets::{self, Targets},
    triggers::{self, Occasion},
};

/// An ability, spell, item or trigger at work.
#[derive(Clone, Copy)]
pub(crate) struct Doing<'c> {
    pub user: Who,
    pub entry: Id,
    pub name: &'c str,
    pub spell: Option<&'c Spell>,
    pub from_item: bool,
    /// What its conditions are about: the spell itself, or the attack that led to it.
    pub blow: Option<Blow>,
    pub passing: Passing,
    /// How many triggers deep it is.
    pub depth: u8,
    /// The user is at 0 health, and stays up if healed.
    pub falling: bool,
    /// Who has just been hit, and so has already rolled Concentration.
    pub struck: Option<Who>,
}

impl<'c> Doing<'c> {
    #[inline]
    pub fn new(user: Who, entry: Id, name: &'c str) -> Self {
        let passing = Passing::default();
        Self {
            user,
            entry,
            name,
            spell: None,
            from_item: false,
            blow: None,
            passing,
            depth: 0,
            falling: false,
            struck: None,
        }
    }

    #[inline]
    fn situation<'s, 'p>(&'s self, stage: &'s crate::Stage<'p>, other: Option<Who>) -> Situation<'s, 'p> {
        Situation::new(stage, self.user, other, self.blow.as_ref())
    }

    #[inline(always)]
    pub fn add_formula<T: Table<Hoe>>(
        &self,
        play: &mut Play<'_, T>,
        formula: &Formula,
        purpose: &'static str,
        sum: &mut Sum<T::Why>,
    ) -> Flow<()> {
        match formula.as_number() {
            Some(number) if !T::Why::LISTENS => sum.add(number, || ""),
            _ => self.add_terms(play, formula, purpose, sum)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn add_terms<T: Table<Hoe>>(
        &self,
        play: &mut Play<'_, T>,
        formula: &Formula,
        purpose: &'static str,
        sum: &mut Sum<T::Why>,
    ) -> Flow<()> {
        for term in formula.terms() {
            match term.operand {
                Operand::Number(number) => sum.add(term.worth(number), || self.name),
                Operand::Dice { count, sides } => {
                    let dice = Handful::of(count, sides);
                    let total = play.table.roll(&play.stage, self.user, dice, purpose, &mut sum.why)?;
                    sum.add(term.worth(total), || term.around(dice));
                }
                Operand::Named(name) => {
                    let value = self.situation(&play.stage, None).named(name, self.passing);
                    sum.add(term.worth(value), || {
                        crate::show::capitalised(&term.around(format_args!("{name} {value}")))
                    });
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn reckon<T: Table<Hoe>>(
        &self,
        play: &mut Play<'_, T>,
        formula: &Formula,
        purpose: &'static str,
    ) -> Flow<Sum<T::Why>> {
        let mut sum = Sum::of(play.id(self.user));
        self.add_formula(play, formula, purpose, &mut sum).map(|()| sum)
    }

    /// A trigger is not announced, so what it does names it.
    #[inline]
    fn cause(&self) -> Option<&'c str> {
        (self.depth > 0).then_some(self.name)
    }

    fn cause_words(&self) -> Word {
        Word::Private(self.user, self.cause().map_or(String::new(), |cause| format!(" from {cause}")))
    }
}

pub(crate) fn perform<'c, T: Table<Hoe>>(
    play: &mut Play<'c, T>,
    doing: &Doing<'c>,
    steps: &'c [Step],
    targets: &[Who],
) -> Flow<()> {
    let (content, user) = (play.content(), doing.user);
    for step in steps {
        let to = step.to();
        let mut several;
        let whom = match (to, targets) {
            (None, _) => targets,
            (Some(To::Targets), [one]) if play.stage[*one].is_up() => targets,
            (Some(To::User), _) if play.stage[user].is_up() => std::slice::from_ref(&doing.user),
            (Some(to), _) => {
                several = Targets::new();
                targets::of_step(&play.stage, user, to, targets, &mut several);
                &several[..]
            }
        };
        if whom.is_empty() && to.is_some() {
            continue;
        }
        match step {
            Step::Attack { bonus, damage, then, .. } => {
                attack_each(play, Flourish { doing, bonus, damage, then }, whom)?
            }
            Step::Damage { .. } => damage_each(play, doing, step, whom)?,
            Step::Heal { amount, .. } => heal_each(play, doing, amount, whom)?,
            Step::Apply { .. } => apply_to_each(play, doing, step, whom)?,
            Step::Remove { what, .. } => {
                for &who in whom {
                    play.end_effects(who, |effect| is_called(content, effect, *what));
                }
            }
            Step::Check { test, difficulty, failed, passed, .. } => {
                let difficulty = doing.reckon(play, difficulty, "Difficulty")?;
                for &who in whom {
                    let passes = check(play, doing, who, *test, &difficulty)?;
                    perform(play, doing, if passes { passed } else { failed }, &[who])?;
                }
            }
            Step::If { conditions, then, otherwise, .. } => {
                for &who in whom {
                    let holds = doing.situation(&play.stage, Some(who)).meets(conditions);
                    perform(play, doing, if holds { then } else { otherwise }, &[who])?;
                }
            }
            Step::Interrupt { .. } => whom.iter().for_each(|&who| magic::interrupt(play, who)),
            Step::Hasten { rounds, .. } => whom.iter().for_each(|&who| hasten(play, doing, who, (*rounds).into())),
            Step::Revive { amount } => revive_each(play, doing, amount, whom)?,
            Step::Summon { creature, count } => summon(play, user, *creature, *count)?,
            Step::Note { text } => play.tell(|stage| {
                let tale = tale![doing.name, " (", user, "): ", text].tone(Tone::Note);
                if stage[user].veil.numbers { tale.for_the_gm() } else { tale }
            }),
        }
    }
    Ok(())
}

fn attack_each<'c, T: Table<Hoe>>(play: &mut Play<'c, T>, flourish: Flourish<'_, 'c>, whom: &[Who]) -> Flow<()> {
    let Doing { user, depth, .. } = *flourish.doing;
    for &who in whom {
        let profile = play.stage.profile(user);
        // An action has been checked for these, or the GM has waived them.
        let is_prevented = depth > 0 && (profile.has(Flag::Disarmed) || profile.has(Flag::Stunned));
        if who != user && play.stage[who].is_up() && play.stage[user].is_up() && !is_prevented {
            attack::strike(play, (user, who), Swing { arm: profile.outfit.arms[0], paired: false }, Some(flourish))?;
        }
    }
    Ok(())
}

/// H43
#[inline(never)]
fn damage_each<T: Table<Hoe>>(play: &mut Play<'_, T>, doing: &Doing<'_>, step: &Step, whom: &[Who]) -> Flow<()> {
    let Step::Damage { amount, element, split, flat, direct, drain, .. } = step else { return Ok(()) };
    let (user, spell) = (doing.user, doing.spell);
    let means = spell.map_or(Means::Other, |spell| Means::Spell(spell.archetype));
    let blow = Blow { by: user, means, element: element.or(spell.map(|spell| spell.element)), critical: false };
    let mut whole = doing.reckon(play, amount, "Damage")?;
    let is_empowered = spell.is_some() && !flat;
    if is_empowered {
        whole.add(play.stage.profile(user).stat(Stat::Intelligence), || Stat::Intelligence.label());
        whole.add(doing.passing.magic_roll, || "Magic roll");
    }
    let empower = |stage: &crate::Stage<'_>, against: Who, sum: &mut Sum<T::Why>| {
        if is_empowered {
            Situation::facing(stage, user, against, &blow).add(Value::Trait(Trait::SpellDamage), sum);
        }
    };
    if *split {
        empower(&play.stage, whom[0], &mut whole);
    }
    let (shares, mut drained) = (whom.len() as i32, 0_i32);
    for (place, &target) in (0..).zip(whom) {
        if !play.stage[target].is_up() {
            continue;
        }
        let mut sum = whole.clone();
        if *split {
            let total = sum.total().max(0);
            sum.become_(total / shares + i32::from(place < total % shares), || format!("Shared among {shares}"));
        } else {
            empower(&play.stage, target, &mut sum);
        }
        let jolts = doing.depth == 0 && target != user && doing.struck != Some(target);
        let harm = Harm {
            target,
            blow: &blow,
            with: doing.entry,
            cause: doing.cause(),
            direct: *direct,
            jolts,
            depth: doing.depth,
        };
        drained = drained.saturating_add(damage::inflict(play, harm, sum)?);
    }
    let drained = drain.of_down(drained);
    if drained > 0 && play.stage[user].is_up() {
        play.tell(|_| tale![user, " drains ", drained, " health."].tone(Tone::Help));
        play.mend(user, drained);
    }
    Ok(())
}

#[inline(never)]
fn heal_each<T: Table<Hoe>>(play: &mut Play<'_, T>, doing: &Doing<'_>, amount: &Formula, whom: &[Who]) -> Flow<()> {
    let user = doing.user;
    if doing.depth > 0 && whom.iter().all(|who| play.stage[*who].wounds == 0) {
        return Ok(());
    }
    let whole = doing.reckon(play, amount, "Healing")?;
    for &who in whom {
        if !play.stage[who].is_up() {
            continue;
        }
        let mut sum = whole.clone();
        if !doing.from_item {
            doing.situation(&play.stage, Some(who)).add(Value::Trait(Trait::Healing), &mut sum);
        }
        sum.at_least(0);
        let amount = sum.total();
        play.tell(|_| {
            tale![who, " regains ", amount, " health", doing.cause_words(), "."].tone(Tone::Help).outcome(
                "Healing",
                &sum,
                &[user],
            )
        });
        if doing.falling && who == user {
            // They stand at 0, which no one else who stands ever does.
            play.emit(Event::Healed { who: play.id(who), amount, wounds: (play.stage[who].wounds - amount).max(0) });
        } else {
            play.mend(who, amount);
        }
        if who != user && amount > 0 {
            let occasion = Occasion { other: Some(who), blow: doing.blow.as_ref(), dealt: amount, depth: doing.depth };
            triggers::fire(play, Moment::Healed, user, &occasion)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn apply_to_each<T: Table<Hoe>>(play: &mut Play<'_, T>, doing: &Doing<'_>, step: &Step, whom: &[Who]) -> Flow<()> {
    let Step::Apply { effect, strength, rounds, minutes, until, .. } = step else { return Ok(()) };
    let strength = if strength.terms().is_empty() { None } else { Some(doing.reckon(play, strength, "Strength")?) };
    for &who in whom {
        let timer = match (*rounds, *minutes, *until) {
            (Some(rounds @ 1..), ..) => play.rounds(rounds.into(), Some(doing.user)),
            (_, Some(minutes @ 1..), _) => Timer::Until(play.world().clock.after(minutes.into())),
            (.., Some(Until::NextTurn)) => Timer::TurnEnd { of: play.id(who), waiting: true },
            (.., Some(Until::FightEnds)) => Timer::Fight,
            (.., Some(Until::Rest)) => Timer::Rest,
            (.., Some(Until::Removed) | None) => Timer::Lasting,
        };
        let effect = Effect { kind: *effect, label: None, source: Some(play.id(doing.user)), strength: 0, timer };
        effects::land(play, who, (effect, Some(doing.user)), strength.clone(), doing.cause());
    }
    Ok(())
}

/// Returns whether they meet the difficulty.
#[inline(never)]
fn check<T: Table<Hoe>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    who: Who,
    test: Test,
    difficulty: &Sum<T::Why>,
) -> Flow<bool> {
    let passes = |roll: &Sum<T::Why>| roll.total() >= difficulty.total();
    let roll =
        play.roll_for_gist(|play| rolls::roll(play, who, test, Some(doing.user), doing.blow.as_ref()), passes)?;
    let (passes, label) = (passes(&roll), test.value().label());
    play.table.judged(Verdict { trial: Trial::Save, by: doing.user, target: who, degree: Degree::plain(passes) });
    play.tell(|_| {
        let cause = Word::Private(doing.user, format!(" against {}", doing.name));
        let tale = tale![who, " rolls ", label, cause, if passes { ", and succeeds." } else { ", and fails." }];
        tale.roll(label, &roll, who).roll("Difficulty", difficulty, doing.user)
    });
    Ok(passes)
}

#[inline(never)]
fn hasten<T: Table<Hoe>>(play: &mut Play<'_, T>, doing: &Doing<'_>, who: Who, turns: i32) {
    if play.stage[who].body.poise.cooldowns.iter().any(|(action, _)| *action != doing.entry) {
        play.emit_own_on(who, Happening::Hastened { who: play.id(who), turns, except: doing.entry });
        play.tell(|stage| {
            let tale = tale![who, "'s cooldowns shorten by ", turns, doing.cause_words(), "."].tone(Tone::Help);
            if stage[who].veil.numbers { tale.for_the_gm() } else { tale }
        });
    }
}

/// H35
#[inline(never)]
fn revive_each<T: Table<Hoe>>(play: &mut Play<'_, T>, doing: &Doing<'_>, amount: &Formula, whom: &[Who]) -> Flow<()> {
    let mut health = doing.reckon(play, amount, "Healing")?;
    health.become_(health.total().max(1), || Part::new("At least 1"));
    for &who in whom {
        if play.stage[who].life != Life::Standing {
            play.raise(who, health.total());
            play.tell(|_| {
                let tale = tale![who, " is back on their feet."].tone(Tone::Help).remembered_by(who);
                tale.outcome("Health", &health, &[doing.user])
            });
        }
    }
    Ok(())
}

/// Earlier summons of the kind are made whole again rather than sent away, so that nobody leaves in mid-action.
#[inline(never)]
fn summon<T: Table<Hoe>>(play: &mut Play<'_, T>, user: Who, kind: Id, count: i32) -> Flow<()> {
    let (leader, side) = (Some(play.id(user)), play.stage[user].side);
    if play.stage[user].role == Role::Summon || !play.stage.is_fighting(user) {
        return Ok(());
    }
    let is_earlier =
        |it: &crate::Creature| it.role == Role::Summon && it.leader == leader && it.body.makeup == Makeup::Block(kind);
    let earlier: Targets = play.world().everyone().filter(|who| is_earlier(&play.stage[*who])).collect();
    for number in 0..count {
        let who = match earlier.get(number as usize) {
            Some(&who) => {
                play.end_effects(who, |_| true);
                play.raise(who, play.stage.profile(who).most_health());
                who
            }
            None => {
                let mut recruit = recruit::creature(play.content(), kind).map_err(|cause| play.refuse(tale![cause]))?;
                if count > 1 {
                    recruit.name = format!("{} {}", recruit.name, number + 1);
                }
                let id = play.table.mint(play.stage.world());
                play.bring_in(Creature { leader, ..Creature::new(id, recruit, side, Role::Summon) })?
            }
        };
        play.tell(|_| tale![who, " answers ", user, "'s call."].tone(Tone::Help));
    }
    Ok(())
}
