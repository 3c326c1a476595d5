//! An attack: the roll against AC, the reactions to it, and its damage (F3, F21, F34).

use fablehowl_campaign::{Degree, Flow, Handful, Life, Table, Trial, Verdict, Who, tale, view::Tone};
use fablehowl_dice::Edge;
use fablehowl_rules::{Explain, Part, Sum, seldom, warm};

use crate::{
    Fofl, Play, Stage,
    about::About,
    damage,
    doing::{Doing, Shaping},
    numbers::{DamageType, Dice, Formula, Trait},
    outfit::Arm,
    pack::{Cue, Flag, Leaves, Moment, RollKind, State, Step, Twist},
    reactions::{self, Occasion},
    response::Response,
    rolls::Twists,
    situation::Situation,
    steps, triggers,
};

/// A `strike` or `attack` step, with the weapon it uses.
#[derive(Clone, Copy)]
pub(crate) struct Swing<'c> {
    pub arm: Option<Arm>,
    pub bonus: &'c Formula,
    twist: Option<Twist>,
    rank: i32,
    pub damage: &'c Formula,
    pub kind: Option<DamageType>,
    /// As slices, these two would be read before every attack.
    then: &'c Vec<Step>,
    missed: &'c Vec<Step>,
}

impl<'c> Swing<'c> {
    #[inline]
    pub fn of(step: &'c Step, arm: Arm) -> Option<Self> {
        match *step {
            Step::Strike { ref bonus, roll, dice, rank, ref damage, kind, ref then, ref missed, .. } => {
                let arm = Arm { dice: dice.or(arm.dice), kind: kind.unwrap_or(arm.kind), ..arm };
                Some(Self { arm: Some(arm), bonus, twist: roll, rank, damage, kind: Some(arm.kind), then, missed })
            }
            Step::Attack { ref bonus, roll, ref damage, kind, ref then, ref missed, .. } => {
                Some(Self { arm: None, bonus, twist: roll, rank: 0, damage, kind, then, missed })
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn about<'d>(&self, stage: &Stage<'_>, doing: &Doing<'d>, target: Option<Who>) -> About<'d> {
        let melee = match self.arm {
            None => doing.is_close(),
            Some(Arm { ranged: false, range: Some(_), reach, .. }) => {
                let feet = target.and_then(|target| stage.world().feet_between(doing.user, target));
                feet.is_none_or(|feet| feet <= stage.profile(doing.user).stretch(reach))
            }
            Some(arm) => !arm.ranged,
        };
        doing.about.with(State::Melee, melee).with(State::Weapon, self.arm.is_some()).dealing(self.kind)
    }

    /// The attacker's twists, and those of whoever they face.
    #[inline]
    pub fn twists<E: Explain>(&self, own: Situation<'_, '_>, why: &mut E) -> Twists {
        let mut twists = own.twists(RollKind::Attack, why);
        if let Some(twist) = self.twist {
            why.note(|| Part::new(twist.label()));
            twists = twists.and(twist);
        }
        let theirs =
            own.other.map(|who| Situation::facing(own.stage, who, own.who, own.about).twists(RollKind::Attacked, why));
        twists | theirs.unwrap_or_default()
    }

    #[inline(always)]
    pub fn shaping<E: Explain>(&self, own: Situation<'_, '_>, why: &mut E) -> Shaping {
        let rank = own.bonus(Trait::DamageRank).saturating_add(self.rank);
        Shaping { twists: own.twists(RollKind::Damage, why), rank, doubled: own.about.is(State::Critical) }
    }
}

/// F34: a weapon's dice are rolled Level Bonus - 1 times.
#[inline(always)]
pub(crate) fn weapon_dice(own: Situation<'_, '_>, Dice { count, sides }: Dice, shaping: Shaping) -> Handful {
    shaping.dice((own.profile.numbers.level_bonus - 1).max(1) as u32, count, sides)
}

#[inline(never)]
pub(crate) fn attack<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    doing: &Doing<'_>,
    step: &Step,
    mut target: Who,
) -> Flow<()> {
    let user = doing.user;
    if seldom(play.stage[target].life == Life::Dead || !play.stage[user].is_up()) {
        return Ok(());
    }
    let Some(swing) = &Swing::of(step, *doing.arm(&play.stage)) else { return Ok(()) };
    swing.damage.terms().first().into_iter().for_each(|term| warm(std::mem::discriminant(&term.operand)));
    let mut blow = *doing;
    blow.about.facts = swing.about(&play.stage, doing, Some(target)).facts;
    let mut roll = Sum::<T::Why>::of(play.id(user));
    let twists = swing.twists(blow.situation(&play.stage, Some(target)), &mut roll.why);
    blow.about.set(State::Advantage, matches!(twists.edge(), Some(Edge::Advantage)));
    let mut ac = Sum::<T::Why>::of(play.id(target));
    Situation::facing(&play.stage, target, user, &blow.about).add_ac(&mut ac);
    let decides = play.content().settings.natural_rolls_decide;
    let reaches = move |natural: i32, total: i32, ac: i32| {
        if seldom(decides && matches!(natural, 1 | 20)) { natural == 20 } else { total >= ac }
    };
    let critical_from = 20 - blow.situation(&play.stage, Some(target)).bonus(Trait::Critical).clamp(0, 19);
    let total_matters = T::WEIGHS && reactions::anyone_may(&play.stage);
    let (natural, roll) = play.roll_for_gist(
        |play| {
            let mut roll = roll.clone();
            let natural = play.roll(user, twists.d20(), "Attack", &mut roll)?;
            blow.situation(&play.stage, Some(target)).add_attack(swing.arm, twists.has(Twist::Proficient), &mut roll);
            blow.add_formula(play, swing.bonus, Shaping::default(), "Attack", &mut roll).map(|()| (natural, roll))
        },
        |(natural, roll)| {
            let hits = reaches(*natural, roll.total(), ac.total());
            (hits, *natural >= critical_from, *natural == 20, (hits && total_matters).then(|| roll.total()))
        },
    )?;

    let (total, armour) = (roll.total(), ac.total());
    let meets = move |ac: i32| reaches(natural, total, ac);
    let mut hits = meets(armour);
    let is_critical =
        seldom(natural >= critical_from) && decides && hits && !play.stage.profile(target).has(Flag::CriticalProof);
    blow.about.set(State::NaturalTwenty, natural == 20);
    blow.about.set(State::Critical, is_critical);
    play.tell(|stage| {
        let (verb, tone) = match (hits, is_critical) {
            (true, true) => (" critically hits ", Tone::Critical),
            (true, false) => (" hits ", Tone::Plain),
            (false, _) => (" misses ", Tone::Plain),
        };
        let with = swing.arm.map(|arm| format!(" with {}", stage.profile(user).outfit.arm_name(stage.content, arm)));
        tale![user, verb, target, with.unwrap_or_default(), "."]
            .tone(tone)
            .roll("Attack", &roll, user)
            .roll("AC", &ac, target)
    });
    triggers::rolled(play, user, [RollKind::Attack; 2], [Trait::Attack; 2]);

    let mut response = Response::NONE;
    if hits {
        let occasion =
            |cue| Occasion { other: Some(user), attack_roll: total, ..Occasion::new(cue, &blow.about, blow.depth) };
        let is_settled =
            move |so_far: &Response| so_far.leaves == Leaves::Nothing || !meets(armour.saturating_add(so_far.guard));
        reactions::ask_side(play, target, [Cue::Hit, Cue::AllyHit], occasion, &mut response, is_settled)?;
        target = response.intercepted_by.unwrap_or(target);
        hits = meets(armour.saturating_add(response.guard));
        if !hits {
            play.tell(|_| tale!["The attack misses ", target, " after all."].tone(Tone::Help));
        }
    }
    let lands = hits && response.leaves != Leaves::Nothing && play.stage[user].is_up();
    blow.about.set(State::Critical, is_critical && lands);
    let degree = if is_critical && lands { Degree::CriticalSuccess } else { Degree::plain(lands) };
    play.table.judged(Verdict { trial: Trial::Attack, by: user, target, degree });
    blow.passing.dealt = if lands && swing.kind.is_some() { wound(play, &blow, swing, target, &response)? } else { 0 };

    let (own, theirs) = match (hits, lands) {
        (true, true) => (Moment::Hit.bit(), Moment::WasHit.bit()),
        (true, false) => (0, 0),
        (false, _) => (Moment::Missed.bit(), Moment::WasMissed.bit()),
    };
    let (own, theirs) = (own | Moment::Attacked.bit(), theirs | Moment::WasAttacked.bit());
    if triggers::heeds(&play.stage, own, user) | triggers::heeds(&play.stage, theirs, target) {
        triggers::fire_both(play, (user, own), (target, theirs), &blow)?;
    }
    blow.after_a_hit = lands;
    if lands == hits {
        steps::run(play, &blow, if lands { swing.then } else { swing.missed }, &[target])?;
    }
    if !hits {
        reactions::ask(
            play,
            target,
            Occasion { other: Some(user), ..Occasion::new(Cue::Missed, &blow.about, blow.depth) },
        )?;
    }
    Ok(())
}

#[inline(always)]
fn wound<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    blow: &Doing<'_>,
    swing: &Swing<'_>,
    target: Who,
    response: &Response,
) -> Flow<i32> {
    let mut sum = Sum::<T::Why>::of(play.id(blow.user));
    let own = blow.situation(&play.stage, Some(target));
    let shaping = swing.shaping(own, &mut sum.why);
    if let Some(dice) = swing.arm.and_then(|arm| arm.dice) {
        play.roll(blow.user, weapon_dice(own, dice, shaping), "Damage", &mut sum)?;
    }
    blow.add_formula(
        play,
        swing.damage,
        if swing.arm.is_some() { Shaping { rank: 0, ..shaping } } else { shaping },
        "Damage",
        &mut sum,
    )?;
    let own = blow.situation(&play.stage, Some(target));
    match swing.arm {
        Some(arm) => own.add_weapon_damage(arm, &mut sum),
        None => own.add(Trait::Damage, &mut sum),
    }
    sum.at_least(0);
    response.lessen(play.content(), &mut sum);
    damage::deal(play, blow, target, sum)
}
