//! One campaign's way in: commands, answers, undo and redo. It stores nothing itself.

use std::sync::Arc;

use fablehowl_rules::Id;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{
    Command, Desk, Entry, Event, Game, History, HistoryError, Play, Record, Refusal, Reply, Stage, Step, Stop, Viewer,
    World,
    desk::{Attempt, Bookmark, Open, Pending, Taped},
    live::{LARGEST_ANSWER, Live, die_with, random_name},
    view::Asking,
};

/// The most questions that may be open at once, and the most that one player may have caused.
const MOST_PENDING: usize = 60;
const MOST_PENDING_A_SEAT: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sender {
    Gm,
    Player { seat: Id, name: String },
}

impl Sender {
    pub fn seat(&self) -> Option<Id> {
        if let Self::Player { seat, .. } = self { Some(*seat) } else { None }
    }

    pub fn viewer(&self) -> Viewer {
        self.seat().map_or(Viewer::Gm, Viewer::Player)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// With `waive`, which is the GM's, it is done whatever rule forbids it.
    Command {
        command: Command,
        waive: bool,
    },
    Answer {
        question: String,
        reply: Reply,
    },
    /// Drops the command that a question belongs to.
    Withdraw {
        question: String,
    },
    Undo {
        step: String,
    },
    Redo {
        step: String,
    },
    SetHabit {
        who: Id,
        habit: Id,
        answer: Id,
    },
    SetRealDice {
        on: bool,
    },
}

/// Why an input changed nothing. Each message is worded for its sender.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    #[error("{message}")]
    Refused { message: String, waivable: bool },
    /// It is not this sender's to do.
    #[error("{0}")]
    Forbidden(String),
    #[error(transparent)]
    History(#[from] HistoryError),
}

impl Failure {
    fn refused(message: impl Into<String>) -> Self {
        Self::Refused { message: message.into(), waivable: false }
    }

    fn of(refusal: &Refusal, sender: &Sender) -> Self {
        let line = refusal.reason.heard_by(sender.viewer());
        let message = line.map_or("That cannot be done just now.", |line| &line.text).to_owned();
        Self::Refused { message, waivable: refusal.waivable && *sender == Sender::Gm }
    }
}

/// An input's result. Store `entries` and `next.desk` together; only then put `next` in the old campaign's place.
///
/// If an undo or redo has changed the world's `packs`, call [`Handled::go_on_with`] first.
pub struct Handled<G: Game> {
    pub next: Campaign<G>,
    pub entries: Vec<Entry<G>>,
}

pub struct Campaign<G: Game> {
    pub content: Arc<G::Content>,
    pub world: World<G>,
    pub desk: Desk,
}

impl<G: Game> Clone for Campaign<G> {
    fn clone(&self) -> Self {
        Self { content: self.content.clone(), world: self.world.clone(), desk: self.desk.clone() }
    }
}

impl<G: Game> Campaign<G> {
    pub fn new(content: Arc<G::Content>) -> Self {
        Self { content, world: World::default(), desk: Desk::default() }
    }

    pub fn stage(&self) -> Stage<'_, G> {
        Stage::new(&*self.content, self.world.clone())
    }

    /// Hands the GM whatever belongs to a seat that is not among these.
    ///
    /// This is no step, so that undo cannot give a hero back to a seat that is gone. Call it whenever the seats change,
    /// and on every campaign that is opened or [handled](Self::handle).
    pub fn keep_seats(&mut self, seats: &[Id]) {
        let is_gone = |seat: &mut Id| !seats.contains(seat);
        for creature in &mut self.world.creatures {
            creature.player.take_if(is_gone);
            creature.stand_in.take_if(is_gone);
        }
        for Pending { attempt, open, .. } in &mut self.desk.pending {
            open.for_the_gm |= open.about.is_none() && attempt.sender.seat().as_mut().is_some_and(is_gone);
        }
    }

    pub fn handle(
        &self,
        input: Input,
        sender: &Sender,
        history: &impl History<G>,
        rng: &mut dyn Rng,
    ) -> Result<Handled<G>, Failure> {
        let mut handled = Handled { next: self.clone(), entries: Vec::new() };
        match input {
            Input::Command { command, waive } => {
                self.admit(&command, waive, sender)?;
                let attempt = Attempt { command, sender: sender.clone(), waive, seed: rng.random(), tape: Vec::new() };
                handled.run(attempt, None, rng).map_err(|refusal| Failure::of(&refusal, sender))?;
            }
            Input::Answer { question, reply } => {
                let Pending { mut attempt, open, .. } = handled.next.take_pending(&question)?;
                if !self.may_answer(&attempt, &open, sender.viewer()) {
                    return Err(Failure::Forbidden("That question is for someone else.".to_owned()));
                }
                attempt.tape.push(taped(&open, reply, rng).map_err(Failure::refused)?);
                handled.run(attempt, None, rng).map_err(|refusal| Failure::of(&refusal, sender))?;
            }
            Input::Withdraw { question } => {
                if !may_withdraw(&handled.next.take_pending(&question)?.attempt, sender.viewer()) {
                    return Err(Failure::Forbidden("Only the GM can take that back now.".to_owned()));
                }
            }
            Input::Undo { step } => handled.undo(&step, sender, history)?,
            Input::Redo { step } => handled.redo(&step, sender, history)?,
            Input::SetHabit { who, habit, answer } => {
                self.check_runs(who, sender)?;
                if !G::habits()
                    .iter()
                    .any(|each| each.id == habit && each.options.iter().any(|option| option.id == answer))
                {
                    return Err(Failure::refused(format!("\"{answer}\" is not a standing answer for \"{habit}\".")));
                }
                handled.next.desk.habits.entry(who).or_default().insert(habit, answer);
            }
            Input::SetRealDice { on: true } => drop(handled.next.desk.real_dice.insert(sender.seat())),
            Input::SetRealDice { on: false } => drop(handled.next.desk.real_dice.remove(&sender.seat())),
        }
        if handled.next.world.packs == self.world.packs {
            handled.ask_again(rng);
        }
        Ok(handled)
    }

    fn check_runs(&self, who: Id, sender: &Sender) -> Result<(), Failure> {
        match (self.world.find(who), sender.seat()) {
            (Some(_), None) => Ok(()),
            (None, None) => Err(Failure::refused(crate::decide::NOBODY)),
            (Some(who), Some(seat)) if self.world.is_run_by(who, seat) => Ok(()),
            _ => Err(Failure::Forbidden("You can only act for your own characters.".to_owned())),
        }
    }

    fn admit(&self, command: &Command, waive: bool, sender: &Sender) -> Result<(), Failure> {
        if *sender != Sender::Gm && (waive || !command.is_open_to_players()) {
            return Err(Failure::Forbidden("Only the GM can do that.".to_owned()));
        }
        command.doer().map_or(Ok(()), |who| self.check_runs(who, sender))?;
        let pending = &self.desk.pending;
        let in_the_way = |other: &Command| {
            let starts_a_fight = [other, command].iter().any(|each| matches!(each, Command::StartFight { .. }));
            other.moves_the_fight() && (self.world.fight.is_some() || starts_a_fight || other.doer() == command.doer())
        };
        if command.moves_the_fight() && pending.iter().any(|each| in_the_way(&each.attempt.command)) {
            return Err(Failure::refused("A question is still open. It has to be answered or withdrawn first."));
        }
        let own = pending.iter().filter(|each| each.attempt.sender == *sender).count();
        if pending.len() >= MOST_PENDING || (*sender != Sender::Gm && own >= MOST_PENDING_A_SEAT) {
            return Err(Failure::refused("Too many questions are open. Answer or withdraw some first."));
        }
        Ok(())
    }

    fn take_pending(&mut self, question: &str) -> Result<Pending, Failure> {
        let place = self.desk.pending.iter().position(|pending| pending.id == question);
        place
            .map(|place| self.desk.pending.remove(place))
            .ok_or_else(|| Failure::refused("That question is no longer open."))
    }

    /// The seat a question is put to. `None` is the GM.
    pub(crate) fn asked_seat(&self, attempt: &Attempt, open: &Open) -> Option<Id> {
        match open.about {
            _ if open.for_the_gm => None,
            Some(about) => self.world.seat_of(self.world.find(about)?),
            None => attempt.sender.seat(),
        }
    }

    pub(crate) fn may_answer(&self, attempt: &Attempt, open: &Open, viewer: Viewer) -> bool {
        match viewer {
            Viewer::Gm => true,
            Viewer::Player(seat) => self.asked_seat(attempt, open) == Some(seat),
            Viewer::Onlooker => false,
        }
    }
}

pub(crate) fn may_withdraw(attempt: &Attempt, viewer: Viewer) -> bool {
    viewer == Viewer::Gm || (attempt.sender.viewer() == viewer && attempt.is_untouched())
}

/// Checks an answer against its question.
fn taped(open: &Open, reply: Reply, rng: &mut dyn Rng) -> Result<Taped, String> {
    let by_hand = reply != Reply::Roll;
    let reply = match (&open.asking, reply) {
        (Asking::Choice { options, .. }, Reply::Option(id)) if options.iter().any(|option| option.id == id) => {
            Reply::Option(id)
        }
        (Asking::Choice { options, .. }, _) => {
            let labels: Vec<_> = options.iter().map(|option| option.label.as_str()).collect();
            return Err(format!("Choose one of: {}.", labels.join(", ")));
        }
        (Asking::Number { .. }, Reply::Number(number @ 0..=LARGEST_ANSWER)) => Reply::Number(number),
        (Asking::Number { .. }, _) => return Err(format!("Give a whole number from 0 to {LARGEST_ANSWER}.")),
        (Asking::Dice { count, sides }, Reply::Roll) => {
            Reply::Faces((0..*count).map(|_| die_with(*sides).roll(&mut &mut *rng)).collect())
        }
        (Asking::Dice { count, sides }, Reply::Faces(faces)) if faces.len() == *count as usize => {
            let die = die_with(*sides);
            match faces.iter().find(|face| !die.has_face(**face)) {
                Some(face) => return Err(format!("A {die} has no face of {face}.")),
                None => Reply::Faces(faces),
            }
        }
        (Asking::Dice { count, sides }, _) => {
            return Err(format!("This roll is {count}{}: give one face for each die.", die_with(*sides)));
        }
        (Asking::Ruling, ruling @ Reply::Ruling(_)) => ruling,
        (Asking::Ruling, _) => {
            return Err("This needs a ruling: what it costs, what is rolled and what comes of it.".to_owned());
        }
    };
    Ok(Taped { key: open.key.clone(), reply, by_hand })
}

impl<G: Game> Handled<G> {
    /// Runs a command from its start, and either commits it or leaves it waiting.
    fn run(
        &mut self,
        mut attempt: Attempt,
        asked: Option<(String, Open)>,
        rng: &mut dyn Rng,
    ) -> Result<(), Box<Refusal>> {
        let campaign = &mut self.next;
        let mut play = Play {
            stage: Stage::new(&*campaign.content, campaign.world.clone()),
            table: Live::new(&attempt, &campaign.desk, rng),
        };
        let flow = play.obey(&attempt.command);
        let Play { stage, table: Live { tape, events, lines, open, .. } } = play;
        let is_same_question =
            |old: &Open, new: &Open| attempt.tape == tape && (&old.key, &old.asking) == (&new.key, &new.asking);
        match (flow, open) {
            (Err(Stop::Refused(refusal)), _) => return Err(refusal),
            (Err(Stop::Waiting), Some(open)) => {
                let id = asked
                    .filter(|(_, old)| is_same_question(old, &open))
                    .map_or_else(|| random_name(rng), |(id, _)| id);
                attempt.tape = tape;
                campaign.desk.pending.push(Pending { id, attempt, open });
            }
            (Err(Stop::Waiting), None) => {}
            (Ok(()), _) => {
                attempt.tape = tape;
                campaign.world = stage.into_world();
                let (id, by, clock) = (random_name(rng), attempt.sender.seat(), campaign.world.clock.to_string());
                let record = Record { id, by, retractable: attempt.is_untouched(), clock, lines };
                self.commit(record, events);
            }
        }
        Ok(())
    }

    /// Logs a step that the world has already taken.
    pub(crate) fn commit(&mut self, record: Record, events: Vec<Event<G>>) {
        let desk = &mut self.next.desk;
        desk.last_seq += 1;
        let step = Step { seq: desk.last_seq, previous: desk.head(), record, events };
        desk.head = Some(bookmark(&step));
        desk.redo.clear();
        self.entries.push(Entry::Step(step));
    }

    /// Runs every waiting command against the world as it now is. One that is no longer allowed is dropped.
    pub(crate) fn ask_again(&mut self, rng: &mut dyn Rng) {
        loop {
            let committed = self.entries.len();
            for Pending { id, attempt, open } in std::mem::take(&mut self.next.desk.pending) {
                drop(self.run(attempt, Some((id, open)), rng));
            }
            if self.entries.len() == committed {
                return;
            }
        }
    }

    fn undo(&mut self, id: &str, sender: &Sender, history: &impl History<G>) -> Result<(), Failure> {
        let not_theirs = || Failure::Forbidden("Only the GM can undo that now.".to_owned());
        let desk = &mut self.next.desk;
        let Some(head) = desk.head.clone().filter(|head| head.step.id == id) else {
            return Err(if *sender == Sender::Gm {
                Failure::refused("That is no longer the newest step, and only the newest can be undone.")
            } else {
                not_theirs()
            });
        };
        let step = history.step(head.seq)?;
        // Undoing under someone else's open question would drop their dice.
        let is_theirs = step.record.retractable
            && step.record.by == sender.seat()
            && desk.pending.iter().all(|each| each.attempt.is_untouched());
        if *sender != Sender::Gm && !is_theirs {
            return Err(not_theirs());
        }
        desk.head = step.previous.map(|seq| history.step(seq)).transpose()?.as_ref().map(bookmark);
        self.next.world = history.world_before(head.seq)?;
        self.entries.push(Entry::Undo(head.seq));
        desk.redo.push(head);
        Ok(())
    }

    fn redo(&mut self, id: &str, sender: &Sender, history: &impl History<G>) -> Result<(), Failure> {
        if *sender != Sender::Gm {
            return Err(Failure::Forbidden("Only the GM can redo a step.".to_owned()));
        }
        let next = self.next.desk.redo.pop().filter(|next| next.step.id == id);
        let next = next.ok_or_else(|| Failure::refused("That is not the step that was last undone."))?;
        history.step(next.seq)?.events.iter().for_each(|event| self.next.world.evolve(event));
        self.entries.push(Entry::Redo(next.seq));
        self.next.desk.head = Some(next);
        Ok(())
    }
}

fn bookmark<G: Game>(step: &Step<G>) -> Bookmark {
    Bookmark { seq: step.seq, step: step.record.reference(Viewer::Gm) }
}
