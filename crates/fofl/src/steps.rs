//! Doing what a pack's steps say.

use fablehowl_campaign::{Creature, Event, Flow, Handful, Life, Role, Table, Veil, Who, Word, tale, view::Tone};
use fablehowl_rules::{Id, Sum, prose::counted};

use crate::{
    Fofl, Play, attack,
    bar::name_of,
    body::{Makeup, Reaction, Spending},
    cost, damage,
    doing::Doing,
    dying, effects, forced_movement,
    numbers::Category,
    pack::{RollKind, Step, To},
    recruit,
    rolls::Test,
    saves,
    situation::is_called,
    targets, turn,
};

#[inline(always)]
pub(crate) fn run<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    steps: &[Step],
    targets: &[Who],
) -> Flow<()> {
    for step in steps {
        match (step, targets) {
            (Step::Apply { to: To::Targets, .. }, _) => effects::apply_step(play, doing, step, targets)?,
            (Step::Strike { to: To::Targets, .. } | Step::Attack { to: To::Targets, .. }, &[target]) => {
                attack::attack(play, doing, step, target)?;
            }
            _ => direct(play, doing, step, targets)?,
        }
    }
    Ok(())
}

/// To whomever it says.
#[inline(never)]
fn direct<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>, step: &Step, targets: &[Who]) -> Flow<()> {
    match step.to() {
        To::Targets => take(play, doing, step, targets),
        To::User => take(play, doing, step, std::slice::from_ref(&doing.user)),
        _ => take_on_others(play, doing, step, targets),
    }
}

#[inline(never)]
fn take_on_others<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>, step: &Step, targets: &[Who]) -> Flow<()> {
    take(play, doing, step, &targets::of_step(&play.stage, doing, step.to(), targets))
}

/// Each arm is one call, so that this is only a jump.
#[inline(never)]
fn take<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>, step: &Step, targets: &[Who]) -> Flow<()> {
    match step {
        Step::Save { .. } => saves::save_step(play, doing, step, targets),
        Step::Damage { .. } => hurt(play, doing, step, targets),
        Step::Heal { amount, .. } => damage::heal_step(play, doing, amount, targets),
        Step::Apply { .. } => effects::apply_step(play, doing, step, targets),
        Step::Strike { .. } | Step::Attack { .. } => attack_each(play, doing, step, targets),
        Step::If { .. } => branch(play, doing, step, targets),
        _ => take_another(play, doing, step, targets),
    }
}

#[inline(never)]
fn branch<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>, step: &Step, targets: &[Who]) -> Flow<()> {
    let Step::If { conditions, then, otherwise, .. } = step else { return Ok(()) };
    let cause = doing.author.map(|author| play.id(author));
    for &target in targets {
        let holds = doing.situation(&play.stage, Some(target)).meets(conditions, cause);
        run(play, doing, if holds { then } else { otherwise }, &[target])?;
    }
    Ok(())
}

#[inline(never)]
fn attack_each<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>, step: &Step, targets: &[Who]) -> Flow<()> {
    targets.iter().try_for_each(|target| attack::attack(play, doing, step, *target))
}

/// The steps that are less often met.
#[inline(never)]
fn take_another<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>, step: &Step, targets: &[Who]) -> Flow<()> {
    let (content, user, first) = (play.content(), doing.user, targets.first().copied());
    let [success, failure] = step.inner();
    let outcome = match step {
        Step::Teleport { swap } => return forced_movement::teleport(play, doing, first, *swap),
        Step::Summon { creature, count } => return summon(play, user, *creature, *count),
        Step::Note { text } => {
            play.tell(|stage| {
                let tale = tale![user, ", ", doing.name(content), ": ", text].tone(Tone::Note);
                if stage[user].veil.numbers { tale.for_the_gm() } else { tale }
            });
            return Ok(());
        }
        Step::Weaken { effect, by, .. } => {
            let by = doing.reckon(play, by, "Strength")?.total();
            effects::weaken(play, user, *effect, by)
        }
        Step::Check { stat, dc, .. } => saves::check(play, doing, *stat, dc.as_ref(), first)?,
        Step::Escape { from, stat, against, .. } => saves::escape(play, doing, *from, *stat, *against)?,
        Step::Dodge { leaves, .. } => saves::dodge(play, doing, *leaves, first)?,
        Step::Chance { sides, at_least, .. } => {
            let mut roll = Sum::of(play.id(user));
            let face = play.roll(user, Handful::of(1, *sides), "Chance", &mut roll)?;
            play.tell(|stage| {
                tale![user, " rolls for chance", doing.cause_words(stage), "."]
                    .tone(Tone::Quiet)
                    .roll("Chance", &roll, user)
            });
            face >= *at_least
        }
        Step::Stride { .. } | Step::Guard { .. } | Step::Soften { .. } | Step::Boost { .. } => {
            return aid(play, doing, step);
        }
        Step::Intercept {} | Step::Cancel {} | Step::Follow {} => return aid(play, doing, step),
        _ => {
            let amount = step.formulas()[0].map(|amount| doing.reckon(play, amount, "Amount")).transpose()?;
            let amount = amount.map_or(0, |sum| sum.total());
            for &target in targets {
                let outcome = match step {
                    Step::Revive { .. } => {
                        revive(play, target, amount);
                        continue;
                    }
                    _ if play.stage[target].life == Life::Dead => continue,
                    Step::Contest { stat, against, proficient, .. } => {
                        let own = Test { proficient: *proficient, ..Test::new(*stat, RollKind::Check) };
                        saves::contest(play, doing, own, target, *against)?
                    }
                    Step::Remove { what, .. } => play.end_effects(target, |it| is_called(content, it.kind, *what)) > 0,
                    _ => affect(play, doing, step, target, amount).map(|()| true)?,
                };
                run(play, doing, if outcome { success } else { failure }, &[target])?;
            }
            return Ok(());
        }
    };
    run(play, doing, if outcome { success } else { failure }, targets)
}

/// The steps that only change one creature's state.
#[inline(never)]
fn affect<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>, step: &Step, who: Who, amount: i32) -> Flow<()> {
    match *step {
        Step::Steady { .. } => dying::steady(play, who),
        Step::Push { .. } => forced_movement::push(play, doing.user, who, amount),
        Step::Shift { feet, .. } => forced_movement::shift(play, who, feet)?,
        Step::Restore { what, .. } => restore(play, who, what, amount),
        Step::Reveal { .. } if play.stage[who].veil.numbers && !play.stage[who].veil.hidden => {
            play.emit(Event::Veiled {
                who: play.id(who),
                veil: Veil { numbers: false, ..play.stage[who].veil.clone() },
            });
            play.tell(|_| tale!["The party now knows the measure of ", who, "."]);
        }
        Step::Refresh { category, .. } if play.world().is_fighting(who) => {
            match play.stage[who].body.turn.reaction {
                _ if category.is_slot() => turn::spend(play, who, category, Spending::Open),
                Reaction::Used(_) => turn::set_reaction(play, who, Reaction::Ready),
                _ => {}
            }
            play.tell(|stage| {
                tale![who, " has their ", category.label(), " again", doing.cause_words(stage), "."].tone(Tone::Help)
            });
        }
        Step::Exclude { category, .. } if play.world().is_fighting(who) => {
            let (now, next) = if category == Category::Reaction { (category.bit(), 0) } else { (0, category.bit()) };
            turn::exclude(play, who, doing.id(&play.stage), now, next);
            play.tell(|_| match category {
                Category::Reaction => tale![who, " can take no reaction until their next turn has ended."],
                slot => tale![who, " loses the ", slot.label(), " action of their next turn."],
            });
        }
        _ => {}
    }
    Ok(())
}

/// The steps that change the user's own movement, or what they are reacting to.
fn aid<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>, step: &Step) -> Flow<()> {
    let user = doing.user;
    let sum = step.formulas()[0].map(|amount| doing.reckon(play, amount, "Amount")).transpose()?.unwrap_or_default();
    let amount = sum.total();
    match *step {
        Step::Stride { .. } if turn::is_theirs(&play.stage, user) => {
            turn::add_feet(play, user, amount.max(0), false);
            play.tell(|_| {
                tale![user, " gains", Word::Private(user, format!(" {amount} ft of")), " movement."].tone(Tone::Help)
            });
        }
        Step::Guard { .. } => {
            doing.respond(|response| response.guard = response.guard.saturating_add(amount));
            play.tell(|_| tale![user, " guards against the attack."].roll("AC added", &sum, user));
        }
        Step::Boost { .. } => {
            doing.respond(|response| response.boost = response.boost.saturating_add(amount));
            play.tell(|_| tale![user, " lends strength to the save."].roll("Added", &sum, user));
        }
        Step::Soften { leaves, .. } => doing.respond(|it| it.soften(doing.id(&play.stage), amount, leaves)),
        Step::Intercept {} => {
            doing.respond(|response| response.intercepted_by = Some(user));
            play.tell(|_| tale![user, " takes the blow instead."]);
        }
        Step::Cancel {} => doing.respond(|response| response.cancelled = true),
        Step::Follow {} => doing.respond(|response| response.followed_by = Some(user)),
        _ => {}
    }
    Ok(())
}

#[inline(never)]
fn hurt<T: Table<Fofl>>(play: &mut Play<'_, T>, doing: &Doing<'_>, step: &Step, targets: &[Who]) -> Flow<()> {
    let Step::Damage { amount, kind, drain, .. } = step else { return Ok(()) };
    let mut doing = *doing;
    if kind.is_some() {
        doing.about.set_damage(*kind);
    }
    let (rolled, mut dealt) = (damage::roll(play, &doing, amount)?, 0_i32);
    for &target in targets {
        dealt = dealt.saturating_add(damage::deal(
            play,
            &doing,
            target,
            damage::with_bonus(&play.stage, &doing, target, &rolled),
        )?);
    }
    if drain.of_down(dealt) > 0 && play.stage[doing.user].is_up() {
        let mut drained = Sum::of(play.id(doing.user));
        drained.add(drain.of_down(dealt), || format!("{drain} of the damage"));
        damage::heal(play, &doing, doing.user, &drained);
    }
    Ok(())
}

#[inline(never)]
fn revive<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, health: i32) {
    if play.stage[who].life != Life::Standing {
        play.raise(who, health);
        play.tell(|_| tale![who, " returns to life."].tone(Tone::Help).remembered_by(who));
    }
}

#[inline(never)]
fn restore<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, what: Id, amount: i32) {
    let (content, mut left) = (play.content(), amount.saturating_abs());
    while left > 0 {
        let (stage, outfit) = (&play.stage, &play.stage.profile(who).outfit);
        let room = |of: Id| match (amount > 0, crate::Move::find(stage, who, of).and_then(|it| it.limit(stage, who))) {
            (true, _) => stage[who].has_spent(of),
            (false, Some((most, _))) => most - stage[who].has_spent(of),
            (false, None) => cost::points_left(stage, who, of),
        };
        let pools = outfit.pools.iter().map(|(pool, _)| *pool);
        let of = if what == content.terms.any { pools.max_by_key(|pool| room(*pool)) } else { Some(what) };
        let Some((of, moved)) = of.map(|of| (of, room(of).min(left))).filter(|(_, moved)| *moved > 0) else { return };
        cost::spend(play, who, of, -moved * amount.signum());
        left -= moved;
        play.tell(|stage| {
            let words = match content.pool(of) {
                Some(_) => cost::points_in_words(content, of, moved),
                None => format!("{} of {}", counted(moved, "use"), name_of(content, of)),
            };
            let tale = tale![who, if amount > 0 { " regains " } else { " loses " }, words, "."];
            if stage[who].veil.numbers { tale.for_the_gm() } else { tale }
        });
    }
}

#[inline(never)]
fn summon<T: Table<Fofl>>(play: &mut Play<'_, T>, user: Who, kind: Id, count: i32) -> Flow<()> {
    if play.stage[user].role == Role::Summon || !play.world().is_fighting(user) {
        return Ok(());
    }
    let (leader, side) = (Some(play.id(user)), play.stage[user].side);
    // They are cleared away with the fight: leaving now would renumber everyone in mid-action.
    for who in play.world().everyone() {
        let it = &play.stage[who];
        if (it.role, it.leader, it.life) == (Role::Summon, leader, Life::Standing)
            && it.body.makeup == Makeup::Block(kind)
        {
            play.emit(Event::LifeSet { who: play.id(who), life: Life::Dead });
            play.tell(|_| tale![who, " fades away."].tone(Tone::Quiet));
        }
    }
    for number in 1..=count {
        let mut recruit = recruit::creature(play.content(), kind).map_err(|cause| play.refuse(tale![cause]))?;
        if count > 1 {
            recruit.name = format!("{} {number}", recruit.name);
        }
        let id = play.table.mint(play.stage.world());
        let who = play.bring_in(Creature { leader, ..Creature::new(id, recruit, side, Role::Summon) })?;
        play.tell(|_| tale![user, " summons ", who, "."]);
    }
    Ok(())
}
