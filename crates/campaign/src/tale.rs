//! Lines of the log. Each is worded once for the GM and once for the players, here and nowhere else.

use fablehowl_rules::{Explain, Explained, Id, Sum};
use serde::{Deserialize, Serialize};

use crate::{
    Game, Lens, Viewer, Who, World,
    view::{Figure, Line, Tone},
};

/// Builds a [`Tale`] from text, numbers and creatures: `tale![attacker, " hits ", target, "."]`.
#[macro_export]
macro_rules! tale {
    ($($word:expr),+ $(,)?) => { $crate::Tale::new(vec![$($crate::Word::from($word)),+]) };
}

/// The ledger is kept as a timeline is, under this id in place of a creature's.
pub const LEDGER: &str = "_ledger";
/// So is the story that recaps are drafted from, and the end of each game night within it.
pub const STORY: &str = "_story";
/// And every change to the packs.
pub const PACKS: &str = "_packs";
pub(crate) const NIGHT: &str = "_night";

#[derive(Clone, Debug)]
pub enum Word {
    Text(String),
    Name(Who),
    /// Left out for players when this creature's numbers are secret.
    Private(Who, String),
}

impl From<Who> for Word {
    fn from(who: Who) -> Self {
        Self::Name(who)
    }
}

macro_rules! text_from {
    ($($kind:ty),+) => {$(
        impl From<$kind> for Word {
            fn from(text: $kind) -> Self {
                Self::Text(text.to_string())
            }
        }
    )+};
}

text_from!(&str, String, &String, i32, usize);

#[derive(Clone, Debug)]
struct Reckoning {
    label: String,
    value: Explained,
    /// Whose numbers went into it, the roller first.
    owners: Vec<Who>,
    /// Everyone sees its total, such as damage dealt.
    is_outcome: bool,
}

/// Something that happened, before it is known who may hear what of it.
#[derive(Clone, Debug)]
pub struct Tale {
    words: Vec<Word>,
    tone: Tone,
    reckonings: Vec<Reckoning>,
    remembered_by: Vec<Who>,
    /// The timelines that are no creature's.
    kept_in: &'static [&'static str],
    for_the_gm: bool,
}

impl Tale {
    pub fn new(words: Vec<Word>) -> Self {
        Self {
            words,
            tone: Tone::Plain,
            reckonings: Vec::new(),
            remembered_by: Vec::new(),
            kept_in: &[],
            for_the_gm: false,
        }
    }

    pub fn then(mut self, more: Self) -> Self {
        self.words.extend(more.words);
        self
    }

    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// A creature's own roll, which players see only if they may see its numbers.
    pub fn roll<E: Explain>(self, label: impl Into<String>, sum: &Sum<E>, roller: Who) -> Self {
        self.figure(label, sum.explained(), &[roller], false)
    }

    /// A result that everyone sees, with the parts that belong to any secret one of `owners` merged.
    pub fn outcome<E: Explain>(self, label: impl Into<String>, sum: &Sum<E>, owners: &[Who]) -> Self {
        self.figure(label, sum.explained(), owners, true)
    }

    pub(crate) fn figure(
        mut self,
        label: impl Into<String>,
        value: Explained,
        owners: &[Who],
        is_outcome: bool,
    ) -> Self {
        self.reckonings.push(Reckoning { label: label.into(), value, owners: owners.to_vec(), is_outcome });
        self
    }

    /// Puts the line on this creature's timeline.
    pub fn remembered_by(mut self, who: Who) -> Self {
        self.remembered_by.push(who);
        self
    }

    /// Puts the line in the party's ledger.
    pub fn booked(self) -> Self {
        Self { kept_in: &[LEDGER], ..self }
    }

    /// Puts the line in the night's recap, as a creature's remembering it would.
    pub(crate) fn newsworthy(self) -> Self {
        Self { kept_in: &[STORY], ..self }
    }

    pub(crate) fn ends_the_night(self) -> Self {
        Self { kept_in: &[STORY, NIGHT], ..self }
    }

    pub(crate) fn about_the_packs(self) -> Self {
        Self { kept_in: &[PACKS], ..self }
    }

    pub fn for_the_gm(self) -> Self {
        Self { for_the_gm: true, ..self }
    }

    pub fn told<G: Game>(&self, world: &World<G>) -> Told {
        let gm = self.line(world, Viewer::Gm);
        let mut named =
            self.words.iter().filter_map(|word| if let Word::Name(who) = word { Some(*who) } else { None }).peekable();
        let only_the_hidden = named.peek().is_some() && named.all(|who| world[who].veil.hidden);
        let players = match self.line(world, Viewer::Onlooker) {
            _ if self.for_the_gm || only_the_hidden => Heard::Nothing,
            line if line == gm => Heard::Same,
            line => Heard::Veiled(line),
        };
        let kept_in = if self.kept_in.is_empty() && !self.remembered_by.is_empty() { &[STORY] } else { self.kept_in };
        let timelines = self.remembered_by.iter().map(|who| world[*who].id);
        Told { gm, players, remembered_by: timelines.chain(kept_in.iter().map(|name| Id::known(name))).collect() }
    }

    pub fn text<G: Game>(&self, lens: &Lens<'_, G>) -> String {
        self.line(lens.stage.world(), lens.viewer).text
    }

    fn line<G: Game>(&self, world: &World<G>, viewer: Viewer) -> Line {
        let text = self.words.iter().map(|word| match word {
            Word::Text(text) => text.as_str(),
            Word::Name(who) => viewer.name_of(&world[*who]),
            Word::Private(who, text) if viewer.knows_numbers_of(&world[*who]) => text,
            Word::Private(..) => "",
        });
        let is_secret = |id: Id| world.find(id).is_some_and(|who| !viewer.knows_numbers_of(&world[who]));
        let figures = self.reckonings.iter().filter_map(|reckoning| {
            let owners: Vec<Id> = reckoning.owners.iter().map(|who| world[*who].id).collect();
            (reckoning.is_outcome || !owners.iter().copied().any(is_secret)).then(|| Figure {
                label: reckoning.label.clone(),
                value: stored(reckoning.value.veiled(is_secret, &owners)),
            })
        });
        Line { text: text.collect(), tone: self.tone, figures: figures.collect() }
    }
}

/// Drops the marks that only veiling needs, so that a line equals itself read back from disk.
fn stored(mut value: Explained) -> Explained {
    value.parts.iter_mut().for_each(|part| (part.owner, part.derived) = (None, false));
    value
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Heard {
    Same,
    Veiled(Line),
    Nothing,
}

/// A line as it is stored: both wordings, fixed at the moment it happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Told {
    gm: Line,
    players: Heard,
    /// The creatures on whose timelines it stands.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remembered_by: Vec<Id>,
}

impl Told {
    pub fn heard_by(&self, viewer: Viewer) -> Option<&Line> {
        match (viewer, &self.players) {
            (Viewer::Gm, _) | (_, Heard::Same) => Some(&self.gm),
            (_, Heard::Veiled(line)) => Some(line),
            (_, Heard::Nothing) => None,
        }
    }

    pub(crate) fn keep_from_players(&mut self) {
        self.players = Heard::Nothing;
    }
}
