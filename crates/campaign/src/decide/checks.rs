//! Rolls that are asked for by name: checks, contests, dice notation and improvised actions.

use fablehowl_dice::{Die, Expression, Faces, RollError};
use fablehowl_rules::{DieFace, Explained, Id};

use super::LivePlay;
use crate::{
    Degree, Event, Flow, Game, Opponent, RolledScores, Ruling, Sender, Stop, Tale, Who, World,
    live::{LARGEST_ANSWER, Live, sides_of},
    tale,
};

const LONGEST_IDEA: usize = 300;
/// The most dice one roll may put in the log.
const MOST_DICE: usize = 1000;

/// Feeds dice notation from the table, and remembers which dice were real.
struct Cup<'p, 'a, G: Game> {
    table: &'p mut Live<'a, G>,
    world: &'p World<G>,
    who: Option<Who>,
    purpose: &'p str,
    real: Vec<bool>,
}

impl<G: Game> Faces for Cup<'_, '_, G> {
    /// `None` is too many dice.
    type Stop = Option<Stop>;

    fn faces(&mut self, count: u32, die: Die) -> Result<Vec<i32>, Option<Stop>> {
        if self.real.len() + count as usize > MOST_DICE {
            return Err(None);
        }
        let (faces, real) = self.table.faces(self.world, self.who, count, die, self.purpose)?;
        self.real.extend(faces.iter().map(|_| real));
        Ok(faces)
    }
}

impl<G: Game> LivePlay<'_, '_, G> {
    /// Returns whether it succeeded, which it does when there is no difficulty.
    pub(super) fn check(&mut self, who: Who, test: Id, difficulty: Option<i32>) -> Flow<bool> {
        let difficulty =
            difficulty.map(|number| self.within("The difficulty", number, 0..=LARGEST_ANSWER)).transpose()?;
        let (name, roll) = G::test(self, who, test)?;
        let degree = difficulty.map(|difficulty| (difficulty, G::degree(self.content(), roll.total(), difficulty)));
        let result =
            degree.map_or(tale!["."], |(difficulty, degree)| tale![" against ", difficulty, ": ", degree.words(), "."]);
        self.tell(|_| tale![who, " rolls ", name].then(result).roll(name, &roll, who));
        Ok(degree.is_none_or(|(_, degree)| degree.succeeds()))
    }

    /// Rolls against a difficulty that the players are not told, and words the result for the log.
    pub(super) fn attempt(&mut self, who: Who, test: Id, difficulty: i32, what: Tale) -> Flow<Degree> {
        let (name, roll) = G::test(self, who, test)?;
        let degree = G::degree(self.content(), roll.total(), difficulty);
        self.tell(|_| {
            tale![who, " tries to "].then(what).then(tale![": ", degree.words(), "."]).roll(name, &roll, who)
        });
        Ok(degree)
    }

    /// The one who acts wins a tie.
    pub(super) fn contest(&mut self, who: Who, test: Id, opponent: Opponent) -> Flow<()> {
        let other = self.find(opponent.who)?;
        let (name, roll) = G::test(self, who, test)?;
        let (other_name, other_roll) = G::test(self, other, opponent.test)?;
        let winner = if roll.total() >= other_roll.total() { who } else { other };
        self.tell(|_| {
            let tale = tale![who, " pits ", name, " against ", other, "'s ", other_name, ": ", winner, " wins."];
            tale.roll(name, &roll, who).roll(other_name, &other_roll, other)
        });
        Ok(())
    }

    pub(super) fn roll_notation(&mut self, dice: &Expression, who: Option<Who>, purpose: &str) -> Flow<Explained> {
        let mut cup = Cup { table: &mut self.table, world: self.stage.world(), who, purpose, real: Vec::new() };
        let (rolled, real) = (dice.roll(&mut cup), cup.real);
        let roll = rolled.map_err(|error| match error {
            RollError::Stopped(Some(stop)) => stop,
            RollError::Stopped(None) => self.refuse(tale!["One roll at the table takes at most ", MOST_DICE, " dice."]),
            RollError::Refused(message) => self.refuse(tale![message]),
        })?;
        let total = i32::try_from(roll.total)
            .map_err(|_| self.refuse(tale!["That comes to more than the table can count."]))?;
        let faces = roll.dice.iter().zip(real).map(|(die, real)| DieFace {
            sides: sides_of(die.die),
            face: die.face,
            kept: die.kept,
            real,
        });
        Ok(Explained { dice: faces.collect(), ..Explained::plain(total, dice.to_string()) })
    }

    pub(super) fn read_notation(&self, text: &str) -> Flow<Expression> {
        self.or_refuse(Expression::parse(text).map_err(|error| error.to_string()))
    }

    pub(super) fn roll_freely(&mut self, text: &str, who: Option<Who>) -> Flow<()> {
        let dice = self.read_notation(text)?;
        let label = dice.label().unwrap_or("Roll");
        let value = self.roll_notation(&dice, who, label)?;
        let roller = self.roller(who);
        self.tell(|_| roller.then(tale![" rolls ", dice.to_string(), "."]).figure(label, value, &[], true));
        Ok(())
    }

    pub(super) fn roll_scores(&mut self) -> Flow<()> {
        let (count, text) =
            G::score_dice(self.content()).ok_or_else(|| self.refuse(tale![G::NAME, " rolls no scores."]))?;
        let (seat, dice) = (self.table.sender.seat(), self.read_notation(&text)?);
        if seat.is_some() && self.world().scores_of(seat).is_some() {
            return Err(self.refuse(tale!["You have already rolled for this hero. Only the GM can undo that."]));
        }
        let (mut tale, mut scores) = (self.roller(None).then(tale![" rolls a new hero's scores."]), Vec::new());
        for _ in 0..count {
            let value = self.roll_notation(&dice, None, "Score")?;
            scores.push(value.total);
            tale = tale.figure("Score", value, &[], true);
        }
        scores.sort_by(|a, b| b.cmp(a));
        self.tell(|_| tale);
        self.emit(Event::ScoresSet(RolledScores { seat, scores }));
        Ok(())
    }

    fn roller(&self, who: Option<Who>) -> Tale {
        match (who, &self.table.sender) {
            (Some(who), _) => tale![who],
            (None, Sender::Player { name, .. }) => tale![name],
            (None, Sender::Gm) => tale!["The GM"],
        }
    }

    pub(super) fn improvise(&mut self, who: Who, text: &str, ruling: Option<&Ruling>) -> Flow<()> {
        let text = self.words("What you try", text, LONGEST_IDEA)?;
        let ruling = match ruling {
            Some(ruling) => ruling.clone(),
            None => self.table.ruling(self.stage.world(), who, &text)?,
        };
        // From here on the GM has spoken, and may have named creatures that the player cannot see.
        let sender = std::mem::replace(&mut self.table.sender, Sender::Gm);
        let targets = self.find_distinct(&ruling.targets)?;
        let read = |dice: &Option<String>| {
            dice.as_deref().filter(|dice| !dice.trim().is_empty()).map(|dice| self.read_notation(dice)).transpose()
        };
        let (damage, healing) = (read(&ruling.damage)?, read(&ruling.healing)?);
        if targets.is_empty() && (damage.is_some() || healing.is_some() || ruling.effect.is_some()) {
            return Err(self.refuse(tale!["Choose who gets the damage, healing or effect."]));
        }
        G::improvise(self, who, ruling.cost, |play| {
            play.tell(|_| tale![who, " tries something: ", text]);
            if !ruling.test.map_or(Ok(true), |test| play.check(who, test, Some(ruling.difficulty)))? {
                return Ok(());
            }
            if let Some(dice) = damage {
                let amount = play.roll_result(&dice, who, "Damage")?;
                play.wound_each(&targets, amount)?;
            }
            if let Some(dice) = healing {
                let amount = play.roll_result(&dice, who, "Healing")?;
                play.heal_each(&targets, amount)?;
            }
            ruling.effect.as_ref().map_or(Ok(()), |effect| {
                play.afflict_each(
                    &targets,
                    &crate::EffectOrder { source: effect.source.or(Some(play.id(who))), ..effect.clone() },
                )
            })
        })?;
        self.table.sender = sender;
        Ok(())
    }

    fn roll_result(&mut self, dice: &Expression, who: Who, purpose: &'static str) -> Flow<i32> {
        let value = self.roll_notation(dice, Some(who), purpose)?;
        let amount = value.total.max(0);
        if !value.dice.is_empty() {
            self.tell(|_| tale![who, " rolls ", dice.to_string(), "."].figure(purpose, value, &[], true));
        }
        Ok(amount)
    }
}
