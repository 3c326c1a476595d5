//! The table with people at it: it replays what a command was already told, and stops at the first thing it was not.

use fablehowl_dice::Die;
use fablehowl_rules::{DieFace, Explain, Id, Working};
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{
    Ask, Desk, Event, Flow, Game, Handful, Keep, Opponent, Reply, Ruling, Sender, Stage, Stop, Table, Tactics, Tale,
    Told, Who, World,
    desk::{ADVISED, ALWAYS, Attempt, NEVER, Open, Taped},
    tale,
    view::{Asking, QuestionOption},
};

/// The largest answer to a question that asks for a number.
pub(crate) const LARGEST_ANSWER: i32 = 1000;

pub(crate) struct Live<'a, G: Game> {
    pub sender: Sender,
    waive: bool,
    desk: &'a Desk,
    rng: &'a mut dyn Rng,
    ids: Pcg64Mcg,
    pub tape: Vec<Taped>,
    played: usize,
    pub events: Vec<Event<G>>,
    pub lines: Vec<Told>,
    pub open: Option<Open>,
    /// Players hear nothing of this command.
    pub secret: bool,
    /// Rolls are asked for even of those who do not use real dice.
    pub asks_to_roll: bool,
    /// The creature whose choices nobody is asked for.
    pub left_to_tactics: Option<(Who, Tactics)>,
}

impl<'a, G: Game> Live<'a, G> {
    pub fn new(attempt: &Attempt, desk: &'a Desk, rng: &'a mut dyn Rng) -> Self {
        Self {
            sender: attempt.sender.clone(),
            waive: attempt.waive,
            desk,
            rng,
            ids: Pcg64Mcg::seed_from_u64(attempt.seed),
            tape: attempt.tape.clone(),
            played: 0,
            events: Vec::new(),
            lines: Vec::new(),
            open: None,
            secret: false,
            asks_to_roll: false,
            left_to_tactics: None,
        }
    }

    /// The next thing on the tape, if it answers this and still fits. Otherwise the tape ends here.
    fn replay<R>(&mut self, key: &str, fit: impl FnOnce(&Taped) -> Option<R>) -> Option<R> {
        let found = self.tape.get(self.played).filter(|taped| taped.key == key).and_then(fit);
        match found {
            Some(_) => self.played += 1,
            None => self.tape.truncate(self.played),
        }
        found
    }

    fn note(&mut self, key: String, reply: Reply) {
        self.tape.push(Taped { key, reply, by_hand: false });
        self.played += 1;
    }

    fn wait(
        &mut self,
        world: &World<G>,
        key: String,
        about: Option<Who>,
        for_the_gm: bool,
        prompt: &Tale,
        asking: Asking,
    ) -> Stop {
        let mut prompt = prompt.told(world);
        if self.secret {
            prompt.keep_from_players();
        }
        let (about, for_the_gm) = (about.map(|who| world[who].id), for_the_gm || self.secret);
        self.open = Some(Open { key, about, for_the_gm, prompt, asking, so_far: self.lines.clone() });
        Stop::Waiting
    }

    /// Some faces, and whether a person rolled them. Without `who`, the sender rolls.
    pub fn faces(
        &mut self,
        world: &World<G>,
        who: Option<Who>,
        count: u32,
        die: Die,
        purpose: &str,
    ) -> Flow<(Vec<i32>, bool)> {
        let key = format!("roll {purpose} {count}{die} {}", who.map_or("", |who| world[who].id.as_str()));
        let taped = self.replay(&key, |taped| match &taped.reply {
            Reply::Faces(faces) => Some((faces.clone(), taped.by_hand)),
            _ => None,
        });
        if let Some(taped) = taped {
            return Ok(taped);
        }
        let seat = if self.secret { None } else { who.map_or(self.sender.seat(), |who| world.seat_of(who)) };
        if count > 0 && (self.desk.real_dice.contains(&seat) || (self.asks_to_roll && seat.is_some())) {
            let roller = who.map_or(tale![""], |who| tale![" for ", who]);
            let prompt = tale![purpose].then(roller).then(tale![format!(": roll {count}{die}.")]);
            return Err(self.wait(world, key, who, false, &prompt, Asking::Dice { count, sides: sides_of(die) }));
        }
        let faces: Vec<i32> = (0..count).map(|_| die.roll(&mut self.rng)).collect();
        self.note(key, Reply::Faces(faces.clone()));
        Ok((faces, false))
    }

    /// One of so many, counted from 0: the same each time the command is run again.
    pub fn pick(&mut self, among: usize) -> usize {
        self.ids.random_range(0..among)
    }

    pub fn ruling(&mut self, world: &World<G>, who: Who, text: &str) -> Flow<Ruling> {
        let key = "ruling".to_owned();
        let taped = self
            .replay(&key, |taped| if let Reply::Ruling(ruling) = &taped.reply { Some(*ruling.clone()) } else { None });
        taped
            .ok_or_else(|| self.wait(world, key, Some(who), true, &tale![who, " wants to try: ", text], Asking::Ruling))
    }
}

pub(crate) fn sides_of(die: Die) -> u32 {
    match die {
        Die::Sided(sides) => sides,
        Die::Fate => 0,
    }
}

pub(crate) fn die_with(sides: u32) -> Die {
    if sides == 0 { Die::Fate } else { Die::Sided(sides) }
}

/// A short random name that says nothing about how many came before it.
pub(crate) fn random_name(rng: &mut dyn Rng) -> String {
    format!("{:012x}", rng.random::<u64>() >> 16)
}

impl<G: Game> Table<G> for Live<'_, G> {
    type Why = Working;

    fn roll(
        &mut self,
        stage: &Stage<'_, G>,
        who: Who,
        dice: Handful,
        purpose: &'static str,
        why: &mut Working,
    ) -> Flow<i32> {
        let (faces, real) = self.faces(stage.world(), Some(who), dice.count, Die::Sided(dice.sides), purpose)?;
        let total = dice.total(faces.iter().copied());
        let counted = faces.iter().position(|face| dice.worth(*face) == total);
        for (place, face) in faces.into_iter().enumerate() {
            why.show(DieFace { sides: dice.sides, face, kept: dice.keep == Keep::All || Some(place) == counted, real });
        }
        Ok(total)
    }

    fn choose(&mut self, stage: &Stage<'_, G>, choice: G::Choice, ask: impl FnOnce() -> Ask) -> Flow<i32> {
        let Ask { of, habit, prompt, options, advised } = ask();
        if let Some((_, tactics)) = self.left_to_tactics.filter(|(who, _)| of == Some(*who)) {
            return Ok(G::answer(stage, choice, |_| tactics));
        }
        let key = format!("choose {habit} {}", of.map_or("", |who| stage[who].id.as_str()));
        let taped = self.replay(&key, |taped| match taped.reply {
            Reply::Option(id) => options.iter().find(|option| option.id == id).map(|option| option.value),
            Reply::Number(number) if options.is_empty() => Some(number),
            _ => None,
        });
        if let Some(value) = taped {
            return Ok(value);
        }
        let known = G::habits().into_iter().find(|each| each.id.as_str() == habit);
        let habit = known.as_ref().map(|it| it.id);
        let standing = of.zip(habit).map(|(who, habit)| self.desk.habit(&stage[who], habit));
        let settled = options.iter().find(|option| {
            options.len() == 1
                || standing.is_some_and(|answer| {
                    answer == option.id || (answer.as_str() == ADVISED && advised == Some(option.value))
                })
        });
        let taken = options.iter().filter(|option| option.id.as_str() != NEVER);
        let best = taken.min_by_key(|option| advised != Some(option.value));
        if let Some(option) = settled.or(best.filter(|_| standing.is_some_and(|answer| answer.as_str() == ALWAYS))) {
            self.note(key, Reply::Option(option.id));
            return Ok(option.value);
        }
        let best = best.map(|option| option.id);
        let standing_for = |option: Id| {
            let mut answers = known.iter().flat_map(|it| &it.options).map(|answer| answer.id);
            answers.find(|answer| *answer == option || (answer.as_str() == ALWAYS && best == Some(option)))
        };
        let options: Vec<_> = options
            .into_iter()
            .map(|option| QuestionOption {
                advised: advised == Some(option.value),
                standing: standing_for(option.id),
                id: option.id,
                label: option.label,
                detail: option.detail,
            })
            .collect();
        let check = G::check_behind(choice).map(|(who, test)| Opponent { who: stage[who].id, test });
        let asking = match options.is_empty() {
            true => Asking::Number { suggested: advised, check },
            false => Asking::Choice { habit, options },
        };
        Err(self.wait(stage.world(), key, of, of.is_none(), &prompt, asking))
    }

    fn mint(&mut self, _: &World<G>) -> Id {
        Id::known(&random_name(&mut self.ids))
    }

    fn record(&mut self, event: &Event<G>) {
        self.events.push(event.clone());
    }

    fn tell(&mut self, mut told: Told) {
        if self.secret {
            told.keep_from_players();
        }
        self.lines.push(told);
    }

    fn waives(&self) -> bool {
        self.waive
    }
}
