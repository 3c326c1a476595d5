//! How a creature plays itself. It knows no entry by its id, and judges each by what its steps do.
//!
//! A [`playbook`] says once what each move is worth in general. Each turn, the [`field`] is surveyed, [`options`] says
//! which moves are open, [`appraisal`] what one is worth on a target, and [`choosing`] picks one for each slot. All worth
//! is counted in hit points.

mod answers;
mod appraisal;
mod areas;
mod choosing;
mod effect_worth;
mod field;
mod footwork;
mod intent;
mod notes;
mod options;
mod playbook;
mod ploy;
mod reading;
mod upcasting;

pub(crate) use answers::answer;
use fablehowl_campaign::{Flow, How, Table, Tactics, Who};
use fablehowl_rules::seldom;
pub(crate) use notes::unmodelled;
pub(crate) use playbook::Playbook;

use self::{
    choosing::{Leeway, Search},
    field::Field,
    footwork::{ANY_SLOT, Legs},
    intent::Intent,
    options::Options,
    playbook::Purpose,
};
use crate::{
    Fofl, Move, Plan, Play, action,
    body::Spending,
    numbers::Category,
    targets::{self, Targets},
};

#[inline]
pub(crate) fn play_turn<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, tactics: Tactics) -> Flow<()> {
    let playbook = &*Playbook::shared(&play.stage, who).clone();
    let (field, options) = (Field::blank(&play.stage, who, playbook, tactics), Options::default());
    let mut player = Player { play, who, playbook, field, options };
    player.field.look(&player.play.stage);
    player.options.begin(&player.play.stage, &player.field, playbook);
    for purpose in [Purpose::Attack, Purpose::Utility, Purpose::Defence] {
        playbook.warm(player.ploys(purpose));
    }
    if seldom(tactics == Tactics::AttacksOnly) { player.only_attack() } else { player.take_the_turn() }
}

struct Player<'p, 'c, T> {
    play: &'p mut Play<'c, T>,
    who: Who,
    playbook: &'p Playbook,
    field: Field,
    options: Options,
}

impl<'p, 'c, T: Table<Fofl>> Player<'p, 'c, T> {
    fn take_the_turn(&mut self) -> Flow<()> {
        if seldom(self.playbook.can_relieve(&self.play.stage, self.who)) {
            self.pursue(Purpose::Relief, Leeway::ON_THE_SPOT)?;
        }
        if self.ploys(Purpose::Cure) != 0 && self.field.is_in_trouble(&self.play.stage) {
            self.pursue(Purpose::Cure, Leeway::WALKING)?;
        }
        let mut attack = None;
        self.close_in(&mut attack)?;
        if attack.is_some() && footwork::keep_distance(self.play, &self.field)? {
            self.take_stock();
        }
        let helped = self.pursue(Purpose::Utility, Leeway::before(attack.as_ref()))?;
        if seldom(attack.is_none()) && helped {
            self.close_in(&mut attack)?;
        }
        if seldom(attack.is_none()) {
            self.advance(ANY_SLOT)?;
        }
        self.pursue(Purpose::Defence, Leeway::before(attack.as_ref()))?;
        if let Some(attack) = &attack {
            self.strike(attack)?;
            self.strike_again()?;
        }
        answers::prepare(self.play, &self.field, self.playbook);
        Ok(())
    }

    #[inline(never)]
    fn only_attack(&mut self) -> Flow<()> {
        self.advance(Category::Defensive.bit() | Category::Utility.bit())?;
        if self.pursue(Purpose::Staple, Leeway::ON_THE_SPOT)? { Ok(()) } else { self.advance(ANY_SLOT) }
    }

    /// After anything that is done, unless nothing more is to be chosen.
    #[inline(never)]
    fn take_stock(&mut self) {
        let stage = &self.play.stage;
        self.options.update(stage, self.who, self.playbook);
        if self.field.stirs != stage.stirs() {
            self.field.look(stage);
        }
    }

    #[inline(always)]
    fn ploys(&self, purpose: Purpose) -> u64 {
        self.options.open & self.playbook.by_purpose[purpose as usize]
    }

    /// It is written in place, since a copy of what has just been written field by field stalls the processor.
    #[inline(always)]
    fn think(&self, purpose: Purpose, leeway: Leeway, chosen: &mut Option<Intent<'p>>) {
        *chosen = None;
        match self.ploys(purpose) {
            0 => {}
            ploys => self.choose(ploys, purpose, leeway, chosen),
        }
    }

    #[inline(never)]
    fn choose(&self, ploys: u64, purpose: Purpose, leeway: Leeway, chosen: &mut Option<Intent<'p>>) {
        let Self { field, playbook, options, .. } = self;
        let search = Search { stage: &self.play.stage, field, playbook, options, leeway };
        let best = search.among(ploys, purpose);
        let Some(ploy) = best.ploy else { return };
        let intent = chosen.insert(best.intent(ploy, field));
        if seldom(ploy.is_fussy | options.is_hampered) && !intent.is_allowed(&self.play.stage, self.who) {
            *chosen = None;
            self.choose_again(ploys & !ploy.bit, purpose, leeway, chosen);
        }
    }

    /// Out of line, it keeps the search from becoming a loop.
    #[inline(never)]
    fn choose_again(&self, others: u64, purpose: Purpose, leeway: Leeway, chosen: &mut Option<Intent<'p>>) {
        if others != 0 {
            self.choose(others, purpose, leeway, chosen);
        }
    }

    /// Walks until the mark is within range.
    #[inline(never)]
    fn advance(&mut self, trades: u8) -> Flow<()> {
        let Some(mark) = self.field.mark else { return Ok(()) };
        let legs = self.options.legs(&self.play.stage, self.who).within(trades);
        if footwork::approach(self.play, self.who, mark, self.field.range, legs)? {
            self.take_stock();
        }
        Ok(())
    }

    /// Makes the walk that a move needs. What is best from there is yet to be chosen.
    #[inline(never)]
    fn walk_for(&mut self, intent: &Intent<'p>) -> Flow<()> {
        let range = intent.ploy.known.read(self.play.content()).range(self.play.stage.profile(self.who));
        let legs = self.options.legs(&self.play.stage, self.who).within(intent.ploy.trades);
        footwork::approach(self.play, self.who, intent.target, range, legs)?;
        self.take_stock();
        Ok(())
    }

    /// Chooses an attack, and makes the walk that it needs.
    #[inline(always)]
    fn close_in(&mut self, attack: &mut Option<Intent<'p>>) -> Flow<()> {
        self.think(Purpose::Attack, Leeway::WALKING, attack);
        if let Some(intent) = attack.as_ref().filter(|intent| intent.needs_a_walk) {
            self.walk_for(intent)?;
            self.think(Purpose::Attack, Leeway::ON_THE_SPOT, attack);
        }
        Ok(())
    }

    /// Returns whether anything was worth doing.
    #[inline(always)]
    fn pursue(&mut self, purpose: Purpose, leeway: Leeway) -> Flow<bool> {
        let mut chosen = None;
        self.think(purpose, leeway, &mut chosen);
        chosen.as_ref().map_or(Ok(false), |intent| self.follow(intent, purpose))
    }

    #[inline(never)]
    fn follow(&mut self, intent: &Intent<'p>, purpose: Purpose) -> Flow<bool> {
        if seldom(intent.needs_a_walk) {
            self.walk_for(intent)?;
            return self.pursue(purpose, Leeway::ON_THE_SPOT);
        }
        if seldom(intent.feet > 0) {
            Legs::of(&self.play.stage, self.who, intent.ploy.trades).buy(self.play, self.who, intent.feet);
        }
        let is_done = self.carry_out(intent)?;
        self.take_stock();
        Ok(is_done)
    }

    /// The turn has gone on since the attack was chosen, so another may have to do.
    #[inline]
    fn strike(&mut self, chosen: &Intent<'p>) -> Flow<()> {
        let may_stand = self.options.open & chosen.ploy.bit != 0 && self.play.stage[chosen.target].is_up();
        if seldom(!(may_stand && self.carry_out(chosen)?)) {
            self.pursue(Purpose::Attack, Leeway::ON_THE_SPOT)?;
        }
        Ok(())
    }

    /// With whatever gives the Offensive action back.
    #[inline]
    fn strike_again(&mut self) -> Flow<()> {
        if !seldom(self.ploys(Purpose::Encore) != 0) {
            return Ok(());
        }
        self.take_stock();
        if self.field.gap(&self.play.stage) == 0 && self.pursue(Purpose::Encore, Leeway::ON_THE_SPOT)? {
            self.pursue(Purpose::Attack, Leeway::ON_THE_SPOT)?;
        }
        Ok(())
    }

    /// Returns whether the rules allowed it.
    #[inline(always)]
    fn carry_out(&mut self, intent: &Intent<'p>) -> Flow<bool> {
        if !intent.ploy.is_simple | intent.is_in_doubt(&self.play.stage) | self.options.is_hampered {
            return self.carry_out_with_care(intent);
        }
        self.carry_out_simply(intent).map(|()| true)
    }

    #[inline(never)]
    fn carry_out_simply(&mut self, intent: &Intent<'p>) -> Flow<()> {
        let it = intent.ploy.known.read(self.play.content());
        let plan = Plan { how: How::default(), ..intent.plan(None) };
        action::go_straight_ahead(self.play, self.who, &it, &plan, intent.target)
    }

    #[inline(never)]
    fn carry_out_with_care(&mut self, intent: &Intent<'p>) -> Flow<bool> {
        let (stage, ploy) = (&self.play.stage, intent.ploy);
        let (it, mut named, mut upcast) = (ploy.known.read(stage.content), intent.named(), None);
        let mut several = Targets::new();
        if ploy.has_more_to_it {
            upcast = upcasting::make_the_most_of(stage, &self.field, intent, &it, &mut several);
            named = &several;
        }
        let mut plan = intent.plan(upcast);
        if (intent.is_in_doubt(stage) | self.options.is_hampered) && !plan.review(stage, self.who, &it, named) {
            return Ok(false);
        }
        action::go_ahead(self.play, self.who, &it, &plan, named)?;
        if it.script.is_split && self.has_parts_left(&it) {
            self.go_on_with(intent, &it, &plan, named)?;
        }
        Ok(true)
    }

    #[inline]
    fn has_parts_left(&self, it: &Move<'c>) -> bool {
        let is_unfinished = |spending: &Spending| matches!(spending, Spending::Used { action, parts_left: 1.., .. } if *action == Some(it.id));
        self.play.stage[self.who].body.turn.slots.iter().any(is_unfinished)
    }

    /// F12: with all its parts, for as long as there is someone to aim them at.
    #[inline(never)]
    fn go_on_with(&mut self, intent: &Intent<'p>, it: &Move<'c>, begun: &Plan, named: &[Who]) -> Flow<()> {
        let (who, Some(&first)) = (self.who, named.first()) else { return Ok(()) };
        let as_before = Plan { continues: true, how: How { upcast: Some(begun.upcast()), ..How::default() }, ..*begun };
        while self.has_parts_left(it) {
            let stage = &self.play.stage;
            if !(intent.is_in_doubt(stage) | options::is_hampered(stage, who)) {
                action::go_ahead(self.play, who, it, &as_before, &[first])?;
                continue;
            }
            let plan = |each: Who| Some((each, Plan::aimed(stage, who, it, How::default(), &[each]).ok()?));
            let others = self.field.foes(stage).filter(|_| targets::are_foes(stage, who, first));
            let found = named.iter().copied().filter(|each| stage[*each].is_up()).chain(others).find_map(plan);
            let Some((next, plan)) = found else { break };
            action::go_ahead(self.play, who, it, &plan, &[next])?;
        }
        Ok(())
    }
}
