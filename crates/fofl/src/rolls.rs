//! The d20 tests (F3 to F8), and how advantage and outlook shape dice.

use fablehowl_campaign::{Flow, Handful, Keep, Table, Who, tale};
use fablehowl_dice::{Edge, Outlook};
use fablehowl_rules::{Explain, Id, Silent, Sum, pack::Entry, seldom};

use crate::{
    Fofl, Play,
    about::{About, Using},
    numbers::{Stat, Trait},
    pack::{Content, RollKind, Training, Twist},
    situation::Situation,
    triggers,
};

/// Bits by [`Twist`], so that none stacks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Twists(pub u8);

impl Twists {
    #[inline]
    pub fn and(self, twist: Twist) -> Self {
        Self(self.0 | 1 << twist as u8)
    }

    #[inline]
    pub fn has(self, twist: Twist) -> bool {
        self.0 & (1 << twist as u8) != 0
    }

    /// F4
    #[inline]
    pub fn edge(self) -> Option<Edge> {
        Edge::net(self.has(Twist::Advantage), self.has(Twist::Disadvantage))
    }

    /// F5
    #[inline]
    pub fn dice(self, count: u32, sides: u32) -> Handful {
        if !seldom(self.has(Twist::Optimistic) | self.has(Twist::Pessimistic)) {
            return Handful::of(count, sides);
        }
        let between = match Outlook::net(self.has(Twist::Optimistic), self.has(Twist::Pessimistic)) {
            None => (1, sides as i32),
            Some(outlook) => (outlook.counts_as(sides, 1), outlook.counts_as(sides, sides as i32)),
        };
        Handful { between, ..Handful::of(count, sides) }
    }

    #[inline]
    pub fn d20(self) -> Handful {
        if !seldom(self.0 & !(1 << Twist::Proficient as u8) != 0) {
            return Handful::of(1, 20);
        }
        match self.edge() {
            None => self.dice(1, 20),
            Some(Edge::Advantage) => Handful { keep: Keep::Highest, ..self.dice(2, 20) },
            Some(Edge::Disadvantage) => Handful { keep: Keep::Lowest, ..self.dice(2, 20) },
        }
    }
}

impl std::ops::BitOr for Twists {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A d20 roll that is not an attack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub stat: Stat,
    /// `Check` or `Save`, or one of their special cases.
    pub kind: RollKind,
    pub proficient: bool,
}

impl Test {
    pub const INITIATIVE: Self = Self::new(Stat::Dexterity, RollKind::Initiative);
    pub const DODGE: Self = Self::new(Stat::Dexterity, RollKind::Dodge);

    pub const fn new(stat: Stat, kind: RollKind) -> Self {
        Self { stat, kind, proficient: false }
    }

    #[inline]
    fn family(self) -> (RollKind, Trait) {
        match self.kind {
            RollKind::Save | RollKind::DeathSave => (RollKind::Save, Trait::Save),
            _ => (RollKind::Check, Trait::Check),
        }
    }

    #[inline]
    fn own_figure(self) -> Option<Trait> {
        match self.kind {
            RollKind::Initiative => Some(Trait::Initiative),
            RollKind::Dodge => Some(Trait::Dodge),
            _ => None,
        }
    }

    #[inline]
    pub fn name(self) -> &'static str {
        match (self.kind, self.stat) {
            (RollKind::Initiative, _) => "Initiative",
            (RollKind::Dodge, _) => "Dodge",
            (RollKind::DeathSave, _) => "Save against death",
            (RollKind::Save, Stat::Strength) => "Strength save",
            (RollKind::Save, Stat::Dexterity) => "Dexterity save",
            (RollKind::Save, Stat::Willpower) => "Willpower save",
            (RollKind::Save, _) => "Fortitude save",
            (_, stat) => stat.label(),
        }
    }

    #[inline(always)]
    pub fn twists<E: Explain>(self, own: Situation<'_, '_>, why: &mut E) -> Twists {
        let (family, _) = self.family();
        own.twists(family, why) | if self.kind == family { Twists::default() } else { own.twists(self.kind, why) }
    }

    /// All that is added to the die. The situation's `stat` must be the test's.
    #[inline(always)]
    pub fn add_bonus<E: Explain>(self, own: Situation<'_, '_>, twists: Twists, sum: &mut Sum<E>) {
        match self.own_figure() {
            Some(figure) => own.add_figure(figure, sum, |sum| self.add_base(own, twists, sum)),
            None => self.add_base(own, twists, sum),
        }
    }

    #[inline(always)]
    fn add_base<E: Explain>(self, own: Situation<'_, '_>, twists: Twists, sum: &mut Sum<E>) {
        own.add_modifier(self.stat, sum);
        if seldom(self.proficient || twists.has(Twist::Proficient)) {
            own.add_level_bonus(sum);
        }
        own.add(self.family().1, sum);
    }

    #[inline]
    pub fn roll<T: Table<Fofl>>(
        self,
        play: &mut Play<'_, T>,
        who: Who,
        other: Option<Who>,
        about: &About<'_>,
    ) -> Flow<Sum<T::Why>> {
        self.roll_for_gist(play, who, other, about, |total| total)
    }

    /// With the natural roll beside it.
    pub fn roll_with_its_face<T: Table<Fofl>>(
        self,
        play: &mut Play<'_, T>,
        who: Who,
        about: &About<'_>,
    ) -> Flow<(Sum<T::Why>, i32)> {
        let (asked, mut bonus) = (about.rolling(self.stat), Sum::<Silent>::default());
        let own = Situation::new(&play.stage, who, None, &asked);
        self.add_bonus(own, self.twists(own, &mut Silent), &mut bonus);
        self.roll(play, who, None, about).map(|sum| {
            let natural = sum.total() - bonus.total();
            (sum, natural)
        })
    }

    /// Nothing but the `gist` of its total matters afterwards. It is inlined, and so is quicker for a test that is a constant.
    #[inline(always)]
    pub fn roll_for_gist<T: Table<Fofl>, K: PartialEq>(
        self,
        play: &mut Play<'_, T>,
        who: Who,
        other: Option<Who>,
        about: &About<'_>,
        gist: impl Fn(i32) -> K,
    ) -> Flow<Sum<T::Why>> {
        let (about, mut sum) = (about.rolling(self.stat), Sum::<T::Why>::of(play.id(who)));
        let twists = self.twists(Situation::new(&play.stage, who, other, &about), &mut sum.why);
        let (dice, mut bonus) = (twists.d20(), Sum::<Silent>::default());
        if T::WEIGHS {
            self.add_bonus(Situation::new(&play.stage, who, other, &about), twists, &mut bonus);
        }
        let with_the_die = |play: &mut Play<'_, T>| {
            let mut sum = sum.clone();
            play.roll(who, dice, self.name(), &mut sum).map(|_| sum)
        };
        sum = play.roll_for_gist(with_the_die, |die| gist(die.total().saturating_add(bonus.total())))?;
        self.add_bonus(Situation::new(&play.stage, who, other, &about), twists, &mut sum);
        let (family, figure) = self.family();
        triggers::rolled(play, who, [family, self.kind], [figure, self.own_figure().unwrap_or(figure)]);
        Ok(sum)
    }
}

/// One of the catalog's tests.
#[derive(Clone, Copy)]
pub(crate) struct Listed<'c> {
    pub id: Id,
    pub name: &'c str,
    pub test: Test,
    training: Option<&'c Entry<Training>>,
}

impl<'c> Listed<'c> {
    pub fn all(content: &'c Content) -> impl Iterator<Item = Self> {
        let plain = |id: &str, test: Test| Self { id: Id::known(id), name: test.name(), test, training: None };
        let checks = Stat::ALL.iter().map(move |stat| plain(stat.key(), Test::new(*stat, RollKind::Check)));
        let saves = Stat::SAVES.map(|stat| plain(Self::save_id(stat).as_str(), Test::new(stat, RollKind::Save)));
        let trainings = content.trainings.iter().filter_map(|it| {
            Some(Self { id: it.id, name: &it.name, test: Test::new(it.stat?, RollKind::Check), training: Some(it) })
        });
        checks.chain(saves).chain(trainings)
    }

    pub fn save_id(stat: Stat) -> Id {
        Id::known(&format!("{}_save", stat.key()))
    }

    pub fn is_training(self) -> bool {
        self.training.is_some()
    }

    /// The test as this creature takes it, and what it is about.
    pub fn taken_by(self, stage: &crate::Stage<'_>, who: Who) -> (Test, About<'c>) {
        let proficient = self.is_training() && stage.profile(who).outfit.knows(stage.content, self.id);
        let about = About { using: self.training.map_or(Using::Nothing, Using::Training), ..About::NOTHING };
        (Test { proficient, ..self.test }, about.rolling(self.test.stat))
    }
}

pub(crate) fn by_id<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, id: Id) -> Flow<(&'static str, Sum<T::Why>)> {
    let all = || Listed::all(play.content());
    let unknown = || play.refuse(tale![fablehowl_rules::unknown_word(id.as_str(), all().map(|it| it.id.as_str()))]);
    let listed = all().find(|it| it.id == id).ok_or_else(unknown)?;
    let (test, about) = listed.taken_by(&play.stage, who);
    // Interning gives a pack's name the lifetime of the program's own.
    Ok((Id::known(listed.name).as_str(), test.roll(play, who, None, &about)?))
}
