//! Plays a scene's steps through the same door as a live table, with everyone on real dice.

use std::{collections::BTreeSet, sync::Arc};

use fablehowl_campaign::{
    Campaign, Command, Entry, Input, MemoryHistory, Record, Reply, Sender, Shows, Viewer,
    view::{Asking, Line, Question, TableView},
};
use fablehowl_rules::{
    Explained, Id,
    pack::{Fault, Faults},
};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::{
    Played, Scene,
    cast::Cast,
    judge::Judge,
    step::{Aside, Doing, Lines, Step},
};

/// The most turns that one `wait` ends.
const MOST_TURNS: usize = 5000;

/// Why a step did not go through.
enum Halt {
    Refused(String),
    /// The scene's dice or answers do not fit what was asked.
    Mismatch(String),
}

pub(super) struct Rehearsal<G: Shows> {
    pub campaign: Campaign<G>,
    pub cast: Cast,
    /// What the latest step logged, and the choices it put to each viewer.
    pub records: Vec<Record>,
    pub asked: Vec<(Viewer, String)>,
    history: MemoryHistory<G>,
    /// Only names things: every die comes from the scene.
    rng: Pcg64Mcg,
    seats: BTreeSet<Option<Id>>,
    log: Vec<String>,
}

impl<G: Shows> Rehearsal<G> {
    pub fn new(content: Arc<G::Content>) -> Self {
        Self {
            campaign: Campaign::new(content),
            cast: Cast::default(),
            records: Vec::new(),
            asked: Vec::new(),
            history: MemoryHistory::default(),
            rng: Pcg64Mcg::seed_from_u64(0),
            seats: BTreeSet::new(),
            log: Vec::new(),
        }
    }

    pub fn play(&mut self, scene: &Scene) -> Played {
        let failed = scene.steps.iter().find_map(|step| {
            let done = self.perform(step).and_then(|()| self.greet(scene));
            let faults = match (done, &step.expect) {
                (Err(fault), _) => vec![fault],
                (Ok(()), Some(expect)) => Judge::faults(self, expect),
                (Ok(()), None) => Vec::new(),
            };
            Faults(faults).or(()).err()
        });
        Played { faults: failed.unwrap_or_default(), log: std::mem::take(&mut self.log) }
    }

    pub fn view(&self, viewer: Viewer) -> TableView {
        self.campaign.view(&self.campaign.stage(), viewer, &[])
    }

    fn greet(&mut self, scene: &Scene) -> Result<(), Fault> {
        for who in self.cast.greet(&self.campaign.world) {
            for (&habit, (answer, spot)) in &scene.habits {
                self.send(Input::SetHabit { who, habit, answer: *answer }, &Sender::Gm)
                    .map_err(|why| spot.fault(why))?;
            }
        }
        Ok(())
    }

    fn perform(&mut self, step: &Step) -> Result<(), Fault> {
        let Some(doing) = &step.doing else { return Ok(()) };
        self.log.push(format!("Line {}", step.spot.line));
        (self.records, self.asked) = (Vec::new(), Vec::new());
        self.hand_out_dice(step.by.seat()).map_err(|why| step.spot.fault(why))?;
        let (before, mut lines) = (self.campaign.clone(), step.lines.clone());
        let done = (0..step.times).try_for_each(|_| self.carry_out(doing, step, &mut lines));
        match (done, &step.refused) {
            (Err(Halt::Mismatch(message)), _) => return Err(step.spot.fault(message)),
            (Ok(()), Some((words, spot))) => {
                return Err(spot.fault(format!("Expected a refusal saying \"{words}\", but the step went through.")));
            }
            (Err(Halt::Refused(message)), None) => return Err(step.spot.fault(format!("Refused: {message}"))),
            (Err(Halt::Refused(message)), Some((words, spot))) => {
                self.log.push(format!("  Refused: {message}"));
                if !super::judge::says(&message, words) {
                    return Err(spot.fault(format!("Expected a refusal saying \"{words}\", found: {message}")));
                }
                if (&self.campaign.world, &self.campaign.desk) != (&before.world, &before.desk) {
                    return Err(spot.fault("The step was refused, but not before something had changed."));
                }
            }
            (Ok(()), None) => {}
        }
        if !lines.dice.is_empty() {
            return Err(step.spot.fault(format!("Too many dice: {:?} never got rolled.", lines.dice)));
        }
        match lines.answers.len() {
            0 => Ok(()),
            left => Err(step.spot.fault(format!(
                "Too many answers: {left} left over. Only heroes are asked to choose, unless a habit says \"ask\"."
            ))),
        }
    }

    fn hand_out_dice(&mut self, sender: Option<Id>) -> Result<(), String> {
        let seats = self.campaign.world.creatures.iter().flat_map(|creature| [creature.player, creature.stand_in]);
        for seat in seats.chain([None, sender]).collect::<Vec<_>>() {
            if self.seats.insert(seat) {
                self.send(Input::SetRealDice { on: true }, &sender_at(seat))?;
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, doing: &Doing, step: &Step, lines: &mut Lines) -> Result<(), Halt> {
        let input = match doing {
            Doing::Command(command) => {
                Input::Command { command: self.cast.resolve_in(command).map_err(Halt::Mismatch)?, waive: step.waive }
            }
            Doing::Aside(Aside::Wait { round, who }) => return self.wait(*round, *who, lines),
            Doing::Aside(Aside::SetHabit { who, habit, answer }) => {
                Input::SetHabit { who: self.cast.resolve(*who), habit: *habit, answer: *answer }
            }
            Doing::Aside(Aside::Undo {}) => {
                let step = self.view(Viewer::Gm).undo;
                Input::Undo { step: step.ok_or(Halt::Refused("There is nothing to undo.".to_owned()))?.id }
            }
            Doing::Aside(Aside::Redo {}) => {
                let step = self.view(Viewer::Gm).redo;
                Input::Redo { step: step.ok_or(Halt::Refused("There is nothing to redo.".to_owned()))?.id }
            }
        };
        self.see_through(input, &step.by, lines)
    }

    fn wait(&mut self, round: Option<i32>, who: Option<Id>, lines: &mut Lines) -> Result<(), Halt> {
        let who = who.map(|who| self.cast.find(who)).transpose().map_err(Halt::Mismatch)?;
        for ended in 0..MOST_TURNS {
            let fight = self.campaign.world.fight.as_ref();
            let Some((now, acting)) = fight.and_then(|fight| Some((fight.round, fight.acting()?))) else { break };
            if round.map_or(ended > 0, |round| now == round) && who.is_none_or(|who| who == acting) {
                return Ok(());
            }
            if round.is_some_and(|round| now > round) {
                break;
            }
            let command = Command::EndTurn { who: acting };
            self.see_through(Input::Command { command, waive: false }, &Sender::Gm, lines)?;
        }
        Err(Halt::Mismatch("That turn never came: it had passed, it was skipped, or there is no fight.".to_owned()))
    }

    /// Sends an input and answers its questions, each as whoever it is put to.
    fn see_through(&mut self, input: Input, by: &Sender, lines: &mut Lines) -> Result<(), Halt> {
        self.send(input, by).map_err(Halt::Refused)?;
        while let Some((seat, question)) = self.open_question() {
            let (sender, prompt) = (sender_at(seat), question.prompt.clone().unwrap_or_default());
            let reply = next_reply(&question, &prompt, lines).map_err(|message| {
                question.so_far.iter().for_each(|line| self.log.extend(readable(line)));
                Halt::Mismatch(message)
            })?;
            if !matches!(reply, Reply::Faces(_)) {
                self.asked.push((sender.viewer(), prompt));
            }
            if let Err(message) = self.send(Input::Answer { question: question.id.clone(), reply }, &sender) {
                self.send(Input::Withdraw { question: question.id }, &Sender::Gm).map_err(Halt::Mismatch)?;
                return Err(Halt::Refused(message));
            }
        }
        Ok(())
    }

    fn open_question(&self) -> Option<(Option<Id>, Question)> {
        let stage = self.campaign.stage();
        let for_the_gm = self.campaign.questions(&stage, Viewer::Gm).into_iter().next()?;
        let put_to = |seat: &Option<Id>| {
            let question =
                self.campaign.questions(&stage, Viewer::Player((*seat)?)).into_iter().find(|question| question.yours);
            Some((*seat, question?))
        };
        self.seats.iter().find_map(put_to).or(Some((None, for_the_gm)))
    }

    fn send(&mut self, input: Input, sender: &Sender) -> Result<(), String> {
        let handled =
            self.campaign.handle(input, sender, &self.history, &mut self.rng).map_err(|why| why.to_string())?;
        for entry in &handled.entries {
            match entry {
                Entry::Step(step) => {
                    let lines = step.record.lines.iter().filter_map(|told| told.heard_by(Viewer::Gm));
                    self.log.extend(lines.flat_map(readable));
                    self.records.push(step.record.clone());
                }
                Entry::Undo(_) => self.log.push("  A step is undone.".to_owned()),
                Entry::Redo(_) => self.log.push("  A step is redone.".to_owned()),
            }
        }
        self.history.append(handled.entries);
        self.campaign = handled.next;
        Ok(())
    }
}

fn sender_at(seat: Option<Id>) -> Sender {
    seat.map_or(Sender::Gm, |seat| Sender::Player { seat, name: seat.to_string() })
}

fn next_reply(question: &Question, prompt: &str, lines: &mut Lines) -> Result<Reply, String> {
    let wanted = match &question.asking {
        Some(Asking::Dice { count, sides }) => {
            let (count, left) = (*count as usize, lines.dice.len());
            if left < count {
                return Err(format!("Too few dice: {left} left for \"{prompt}\""));
            }
            let faces: Vec<i32> = lines.dice.drain(..count).collect();
            let possible = if *sides == 0 { -1..=1 } else { 1..=i64::from(*sides) };
            return match faces.iter().find(|face| !possible.contains(&i64::from(**face))) {
                Some(face) => Err(format!("A face of {face} is impossible for \"{prompt}\"")),
                None => Ok(Reply::Faces(faces)),
            };
        }
        Some(Asking::Choice { options, .. }) => {
            let ids: Vec<_> = options.iter().map(|option| option.id.as_str()).collect();
            if matches!(lines.answers.front(), Some(Reply::Option(id)) if ids.contains(&id.as_str())) {
                None
            } else {
                Some(format!("one of {}", ids.join(", ")))
            }
        }
        Some(Asking::Number { .. }) => {
            (!matches!(lines.answers.front(), Some(Reply::Number(_)))).then(|| "a number".to_owned())
        }
        _ => (!matches!(lines.answers.front(), Some(Reply::Ruling(_)))).then(|| "a ruling".to_owned()),
    };
    match (lines.answers.pop_front(), wanted) {
        (Some(reply), None) => Ok(reply),
        (given, wanted) => Err(format!(
            "{} \"{prompt}\" Give {} in `answers`.",
            if given.is_some() { "The next answer does not fit" } else { "Too few answers: none is left for" },
            wanted.unwrap_or_default()
        )),
    }
}

fn readable(line: &Line) -> Vec<String> {
    let figures = line.figures.iter().map(|figure| format!("      {} {}", figure.label, working(&figure.value)));
    std::iter::once(format!("  {}", line.text)).chain(figures).collect()
}

/// `15 = d20 +7, Attack +8`
pub(super) fn working(value: &Explained) -> String {
    let parts = value
        .parts
        .iter()
        .map(|part| format!("{} {:+}{}", part.label, part.amount, if part.outweighed { " (outweighed)" } else { "" }));
    match parts.collect::<Vec<_>>().join(", ") {
        parts if parts.is_empty() => value.total.to_string(),
        parts => format!("{} = {parts}", value.total),
    }
}
