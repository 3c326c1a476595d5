//! What may be chosen, and what is wrong with a build. It is judged as a whole, so the order of choosing never matters.

use fablehowl_campaign::view::Problem;
use fablehowl_rules::{Id, pack::Shelf, prose::listed};

use super::{Choices, Method, Part};
use crate::{
    numbers::Stat,
    outfit::Outfit,
    pack::{AbilityKind, Content},
    source::Source,
};

const HIGHEST_SCORE: i32 = 30;

/// A build, with what it comes to before any gear.
pub(crate) struct Draft<'a> {
    pub content: &'a Content,
    pub choices: &'a Choices,
    pub outfit: Outfit,
}

fn ids<T>(shelf: &Shelf<T>, suits: impl Fn(&fablehowl_rules::pack::Entry<T>) -> bool) -> Vec<Id> {
    shelf.iter().filter(|entry| suits(entry)).map(|entry| entry.id).collect()
}

impl<'a> Draft<'a> {
    pub fn new(content: &'a Content, choices: &'a Choices, level: i32) -> Self {
        Self { content, choices, outfit: Outfit::built(content, choices, level) }
    }

    /// What belongs in a step, given the steps before it.
    pub fn options(&self, part: Part) -> Vec<Id> {
        let (content, choices) = (self.content, self.choices);
        let class = self.outfit.class.map(|class| &content.classes[class]);
        let system = self.outfit.system.map(|system| &content.systems[system]);
        let abilities = |kind: AbilityKind, charm: bool| {
            ids(&content.abilities, |it| {
                let is_for_class = it.classes.is_empty() || class.is_some_and(|class| it.classes.contains(&class.id));
                (it.kind, it.charm) == (kind, charm)
                    && is_for_class
                    && it.system.is_none_or(|own| system.is_some_and(|it| it.id == own))
            })
        };
        match part {
            Part::Species => ids(&content.species, |_| true),
            Part::Lineage => ids(&content.lineages, |it| Some(it.species) == choices.one(Part::Species)),
            Part::Background => ids(&content.backgrounds, |_| true),
            Part::Class => ids(&content.classes, |_| true),
            Part::Subclass => ids(&content.subclasses, |it| Some(it.class) == choices.one(Part::Class)),
            Part::System => class.map_or(Vec::new(), |class| {
                let others = ids(&content.systems, |it| it.open_to_all && !class.systems.contains(&it.id));
                class.systems.iter().copied().chain(others).collect()
            }),
            Part::Method => Method::ALL.iter().map(|method| Id::known(method.key())).collect(),
            Part::Stats | Part::Increases => Stat::ALL.iter().map(|stat| Id::known(stat.key())).collect(),
            Part::Trainings => ids(&content.trainings, |_| true),
            Part::Skills => abilities(AbilityKind::Skill, false),
            Part::Pools => system.iter().flat_map(|system| &system.pools).map(|pool| pool.id).collect(),
            Part::Charms => abilities(AbilityKind::Special, true),
            Part::Specials => abilities(AbilityKind::Special, false),
            Part::Readied => ids(&content.items, |it| {
                self.outfit.readies(content).is_some_and(|readies| it.tags.contains(&readies.tag))
            }),
            Part::Pinnacle => class.map(|class| class.pinnacles.clone()).unwrap_or_default(),
        }
    }

    /// Why one of a step's options cannot stand at this number, budget aside.
    pub fn objection(&self, part: Part, id: Id, number: i32) -> Option<String> {
        let (content, settings, level) = (self.content, &self.content.settings, self.outfit.numbers.level);
        let name = part.name_of(content, id);
        let opens = |at: i32| (at > level).then(|| format!("{name} opens at level {at}."));
        match part {
            Part::Stats if self.choices.method() == Method::Points => {
                let (least, most) =
                    (settings.stat_start, settings.stat_cost_limits.last().copied().unwrap_or(HIGHEST_SCORE));
                (!(least..=most).contains(&number)).then(|| format!("{name} can be bought from {least} to {most}."))
            }
            Part::Increases => {
                let score = self.choices.score(settings, id.as_str().parse().ok()?) + number;
                (score > HIGHEST_SCORE).then(|| format!("{name} cannot rise above {HIGHEST_SCORE}."))
            }
            Part::Pools => opens(content.pool(id)?.0.opens),
            Part::Readied => opens(content.items.get(id)?.level),
            Part::Trainings => self.granter(id).map(|from| format!("{name} already comes with {from}.")),
            Part::Skills | Part::Charms | Part::Specials | Part::Pinnacle => {
                let ability = content.abilities.get(id)?;
                let unknown = ability.requires.known.iter().filter(|id| !self.outfit.knows(content, **id));
                let unknown = unknown
                    .map(|id| Part::Trainings.find(content, *id).unwrap_or(content.abilities.name(*id)).to_owned());
                let low = ability
                    .requires
                    .stats
                    .iter()
                    .filter(|(stat, least)| self.outfit.numbers.scores[**stat as usize] < **least);
                let lacking = listed(unknown.chain(low.map(|(stat, least)| format!("{} {least}", stat.label()))));
                let too_often =
                    (number > 1 + i32::from(ability.improvable)).then(|| format!("{name} can be improved no further."));
                opens(ability.level).or((!lacking.is_empty()).then(|| format!("{name} needs {lacking}."))).or(too_often)
            }
            _ => None,
        }
    }

    /// What gives this ability or training without its being picked.
    pub fn granter(&self, id: Id) -> Option<&'a str> {
        let gives = |source: Source| match source {
            Source::Class(class) => self.content.classes[class]
                .features
                .range(..=self.outfit.numbers.level as u8)
                .any(|(_, ids)| ids.contains(&id)),
            Source::Subclass(it) => self.content.subclasses[it]
                .features
                .range(..=self.outfit.numbers.level as u8)
                .any(|(_, ids)| ids.contains(&id)),
            _ => false,
        };
        let mut sources = self.outfit.gained.iter().map(|held| held.source);
        sources
            .find(|it| it.page(self.content).traits.grants.contains(&id) || gives(*it))
            .map(|it| it.page(self.content).name)
    }

    /// Whether a pick spent on it would be allowed, and would gain something.
    pub fn can_raise(&self, part: Part, id: Id) -> bool {
        let number = self.choices.count(part, id);
        let is_news = match part {
            Part::Increases | Part::Pools => true,
            Part::Specials => number > 0 || self.granter(id).is_none(),
            _ => number == 0 && self.granter(id).is_none(),
        };
        is_news && self.objection(part, id, number + 1).is_none()
    }

    fn problems_in(&self, part: Part) -> Vec<Problem> {
        let (content, options, picks) = (self.content, self.options(part), self.choices.of(part));
        let misfits = picks.iter().filter_map(|&(id, number)| {
            let message = match part.find(content, id) {
                None => format!("{}: the packs have no \"{id}\".", part.label()),
                Some(name) if !options.contains(&id) => {
                    format!("{name} does not go with the {} chosen.", part.depends_on())
                }
                // A later level may grant what was once picked, and that is no fault of the build's.
                Some(_) if part == Part::Trainings && self.outfit.numbers.level > 1 => return None,
                Some(_) => self.objection(part, id, number)?,
            };
            Some(part.problem(Some(id), message))
        });
        let missing = (part <= Part::Subclass && picks.is_empty() && !options.is_empty())
            .then(|| format!("Choose a {}.", part.key()));
        let over = self
            .budget(part)
            .filter(|budget| budget.left() < 0)
            .map(|it| format!("That is {} too many.", it.counted(-it.left())));
        let undealt = (part == Part::Stats).then(|| self.undealt()).flatten();
        misfits
            .chain([missing, over, undealt].into_iter().flatten().map(|message| part.problem(None, message)))
            .collect()
    }

    /// F30. Whether rolled scores are the ones really rolled is for the campaign to say.
    fn undealt(&self) -> Option<String> {
        let sorted = |mut scores: Vec<i32>| {
            scores.sort_unstable();
            scores
        };
        let dealt = sorted(self.choices.of(Part::Stats).iter().map(|(_, score)| *score).collect());
        match self.choices.method() {
            Method::Points => None,
            Method::Array => (dealt != sorted(self.content.settings.stat_array.to_vec()))
                .then(|| "Give each score of the array to one stat.".to_owned()),
            Method::Rolled => (dealt.len() != Stat::COUNT).then(|| "Give each rolled score to one stat.".to_owned()),
        }
    }

    pub fn problems(&self) -> Vec<Problem> {
        Part::ALL.iter().flat_map(|part| self.problems_in(*part)).collect()
    }
}

impl Part {
    fn depends_on(self) -> &'static str {
        match self {
            Self::Lineage => "species",
            Self::Pools | Self::Charms | Self::Specials | Self::Readied => "class and system",
            _ => "class",
        }
    }
}

pub(crate) fn problems(content: &Content, choices: &Choices, level: i32) -> Vec<Problem> {
    Draft::new(content, choices, level).problems()
}

/// A hero only adds to what they have. Faults that they already had, as when a pack has changed, are not in the way.
pub(crate) fn problems_of_growing(content: &Content, before: &Choices, after: &Choices, level: i32) -> Vec<Problem> {
    let old = problems(content, before, level);
    let undone = Part::ALL.iter().flat_map(|&part| {
        let is_for_good = move |id: Id| part.find(content, id).is_some();
        let lowered = before
            .of(part)
            .iter()
            .filter(move |(id, number)| part.grows() && after.count(part, *id) < *number && is_for_good(*id));
        let lowered = lowered.map(move |(id, _)| {
            part.problem(Some(*id), format!("{} was chosen for good.", part.name_of(content, *id)))
        });
        let changed = !part.grows() && before.of(part) != after.of(part);
        lowered
            .chain(changed.then(|| part.problem(None, format!("{} cannot be changed by levelling up.", part.label()))))
    });
    undone.chain(problems(content, after, level).into_iter().filter(|problem| !old.contains(problem))).collect()
}
