//! A creature's moves, each read once into what it does.

use fablehowl_campaign::{Who, World};
use fablehowl_rules::{Id, seldom};

use super::{
    appraisal,
    reading::{Gain, Part, Reader},
};
use crate::{
    Creature, Stage,
    moves::{Move, MoveKey, Takes},
    pack::{Aim, Condition, Fact, Flag, To},
    terms::Basic,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    pub aim: Aim,
    /// How many it is best to name.
    pub names: u8,
}

/// A move as a tactic sees it.
#[derive(Clone, Debug)]
pub(super) struct Ploy {
    pub id: Id,
    pub key: MoveKey,
    pub reach: Reach,
    pub is_once_per_rest: bool,
    is_used_up: bool,
    has_a_cooldown: bool,
    /// There is more to being allowed it than being ready and unhampered.
    is_fussy: bool,
    /// The chance that it comes off, shared among the main actions that it takes.
    pub rate: f32,
    pub parts: Vec<Part>,
    /// Its damage, if it does nothing else and does that to one foe.
    pub blow: Option<f32>,
    /// It does nothing but to foes with this tag.
    pub only_against: Option<Id>,
    /// It touches nobody but one target and its user.
    pub is_for_one: bool,
    /// It is worth trying on whoever is casting.
    pub interrupts: bool,
    /// The most that it can be worth, which spares appraising what cannot be best.
    pub ceiling: f32,
}

impl Ploy {
    /// For one that is ready, in a turn that has room for it.
    #[inline(always)]
    pub fn is_allowed(&self, stage: &Stage<'_>, who: Who) -> bool {
        let profile = stage.profile(who);
        let is_hampered = profile.has(Flag::Disarmed) | profile.has(Flag::Silenced);
        let is_in_doubt = self.is_fussy | is_hampered || stage[who].body.poise.quick_used.contains(&self.id);
        !is_in_doubt || is_allowed(stage, who, self.key)
    }

    /// A glance that spares appraising what is plainly not to be had.
    #[inline(always)]
    pub fn is_ready(&self, user: &Creature) -> bool {
        !(self.has_a_cooldown && user.body.poise.is_cooling(self.id)
            || seldom(self.is_once_per_rest) && user.has_spent(self.id) > 0
            || seldom(self.is_used_up) && user.carries(self.id) == 0)
    }

    fn damage(&self) -> f32 {
        let harms = |part: &&Part| matches!(part.gain, Gain::Damage { .. }) && part.to != To::User;
        self.rate * self.parts.iter().filter(harms).map(|part| part.amount).sum::<f32>()
    }
}

fn only_against(parts: &[Part], aim: Aim) -> Option<Id> {
    let kind_for = |part: &Part| {
        let is_for_foes = part.to == To::AllFoes || (part.to, aim) == (To::Targets, Aim::Foe);
        let mut musts = part.only_if.iter().filter(|(_, holds)| *holds && is_for_foes).flat_map(|(all, _)| all);
        musts.find_map(|condition| match *condition {
            Condition { negated: false, of_target: true, fact: Fact::Is(kind) } => Some(kind),
            _ => None,
        })
    };
    parts.iter().map(kind_for).reduce(|one, other| one.filter(|_| one == other))?
}

#[inline(never)]
fn is_allowed(stage: &Stage<'_>, who: Who, key: MoveKey) -> bool {
    key.in_packs(stage.content).is_some_and(|it| it.own_bar(stage, who).is_none())
}

#[derive(Clone, Debug)]
pub(crate) struct Playbook {
    /// Those that prepare the ground come before those that strike.
    pub(super) quick: Vec<Ploy>,
    pub(super) main: Vec<Ploy>,
    pub(super) items: Vec<Ploy>,
    /// The damage of a turn of its best main action.
    pub(super) threat: f32,
    /// With nothing but moves against foes, it need not look at its own side.
    pub(super) minds_allies: bool,
    /// Its weapon's attack bonus and damage.
    pub(super) weapon: (i32, i32),
}

impl Playbook {
    /// It is written when first wanted, since most stages never play a turn by themselves.
    #[inline]
    pub(super) fn of<'s>(stage: &'s Stage<'_>, who: Who) -> &'s Self {
        stage.profile(who).outfit.playbook.get_or_init(|| Self::write(stage, who))
    }

    /// From the creature alone and at its best, so that it does not matter in which fight or round it is written.
    #[cold]
    fn write(stage: &Stage<'_>, who: Who) -> Self {
        let fresh = Creature { wounds: 0, effects: Vec::new(), ..stage[who].clone() };
        let (stage, who) =
            (&Stage::new(stage.content, World { creatures: vec![fresh], ..World::default() }), Who::at(0));
        let reader = Reader::new(stage, who);
        let (mut quick, mut main, mut items) = (Vec::new(), Vec::new(), Vec::new());
        for each in Move::all(stage, who) {
            let (parts, rate) = reader.read(each);
            let Some(key) = each.key(stage.content).filter(|_| !parts.is_empty()) else { continue };
            let (aim, most) = each.aim(stage, who);
            let is_shared = parts.iter().any(|part| matches!(part.gain, Gain::Damage { split: true, .. }));
            // Each share of split damage meets armour of its own.
            let names = if is_shared || matches!(each, Move::Basic(Basic::Attack)) { 1 } else { most };
            let ploy = Ploy {
                id: each.id(stage),
                key,
                reach: Reach { aim, names: names.try_into().unwrap_or(u8::MAX) },
                ceiling: rate * appraisal::ceiling(&parts, Reach { aim, names: names.try_into().unwrap_or(u8::MAX) }),
                is_once_per_rest: each.action().is_some_and(|action| action.once_per_rest),
                is_used_up: stage[who].carries(each.id(stage)) > 0 && each.takes() == Takes::WholeTurn,
                has_a_cooldown: each.action().is_some_and(|action| action.cooldown > 0),
                is_fussy: match each {
                    Move::Basic(basic) => basic != Basic::Attack,
                    Move::Scroll(..) => true,
                    _ => each.action().is_some_and(|action| !action.conditions.is_empty()),
                },
                rate,
                blow: match parts[..] {
                    [Part { to: To::Targets, gain: Gain::Damage { .. }, amount, ref only_if, .. }] => {
                        (aim == Aim::Foe && names == 1 && only_if.is_empty()).then_some(amount)
                    }
                    _ => None,
                },
                only_against: only_against(&parts, aim),
                is_for_one: names == 1
                    && aim != Aim::AllAllies
                    && parts.iter().all(|part| matches!(part.to, To::Targets | To::User)),
                interrupts: parts.iter().any(|part| matches!(part.gain, Gain::Interrupt)),
                parts,
            };
            match each.takes() {
                Takes::Quick => quick.push(ploy),
                Takes::Main => main.push(ploy),
                Takes::WholeTurn => items.push(ploy),
                Takes::Nothing => {}
            }
        }
        quick.sort_by_key(|ploy| ploy.damage() > 0.0);
        main.sort_by(|a, b| b.ceiling.total_cmp(&a.ceiling));
        let is_for_allies = |ploy: &Ploy| {
            let is_hostile = matches!(ploy.reach.aim, Aim::Foe | Aim::AllFoes);
            let is_for_foes = |part: &Part| matches!(part.to, To::Targets | To::AllFoes | To::OtherFoes);
            !is_hostile || !ploy.parts.iter().all(is_for_foes)
        };
        let minds_allies = !items.is_empty() || quick.iter().chain(&main).any(is_for_allies);
        let threat = main.iter().map(Ploy::damage).fold(1.0, f32::max);
        Self { quick, main, items, threat, minds_allies, weapon: reader.weapon() }
    }
}
