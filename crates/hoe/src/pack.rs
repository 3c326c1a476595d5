//! What a Howl of Eternity pack may say, and the content that packs load into.

mod check;
mod condition;
mod entries;
mod settings;
mod steps;
mod traits;

pub use condition::{Condition, Fact, State};
pub use entries::{
    Ability, Block, Class, EffectKind, Growth, Hero, Item, ItemKind, Kit, Magic, Need, OverTime, Race, Reference,
    Spell, Subrace, Weapon,
};
use fablehowl_campaign::{
    Sample,
    realm::{Gazetteer, Plans},
};
use fablehowl_rules::{
    Id, IdMap,
    pack::{Faults, PackSource, Reader, Section, Setting, Shelf},
};
use include_dir::{Dir, include_dir};
pub use settings::Settings;
pub use steps::{Action, Aim, Cost, Step, To, Until};
pub use traits::{Flag, Modifier, Moment, Once, Traits, Trigger};

use crate::{marks::Digest, terms::Terms};

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../packs/hoe");

static OPTIONAL: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../packs/optional/hoe");

pub fn optional() -> Vec<PackSource> {
    PackSource::each_embedded(&OPTIONAL)
}

pub fn starter() -> PackSource {
    PackSource::embedded(&STARTER)
}

/// Every pack of a campaign, loaded and checked: each id an entry names is here.
#[derive(Clone, Debug)]
pub struct Content {
    pub settings: Settings,
    pub setting_entries: Shelf<Setting>,
    pub references: Shelf<Reference>,
    pub races: Shelf<Race>,
    pub subraces: Shelf<Subrace>,
    pub classes: Shelf<Class>,
    pub abilities: Shelf<Ability>,
    pub spells: Shelf<Spell>,
    pub items: Shelf<Item>,
    pub effects: Shelf<EffectKind>,
    pub creatures: Shelf<Block>,
    pub kits: Shelf<Kit>,
    pub heroes: Shelf<Hero>,
    pub samples: Shelf<Sample>,
    pub gazetteer: Gazetteer,
    pub sections: Vec<Section>,
    pub terms: Terms,
    pub(crate) digests: IdMap<Digest>,
}

impl Content {
    /// The name of a basic action, or of any entry that can act.
    pub(crate) fn name(&self, id: Id) -> &str {
        let entry = (self.abilities.get(id).map(|it| &it.name))
            .or(self.spells.get(id).map(|it| &it.name))
            .or(self.items.get(id).map(|it| &it.name))
            .or(self.effects.get(id).map(|it| &it.name))
            .or(self.classes.get(id).map(|it| &it.name))
            .or(self.races.get(id).map(|it| &it.name))
            .or(self.subraces.get(id).map(|it| &it.name));
        match (self.terms.basic_named(id), entry) {
            (Some(basic), _) => basic.label(),
            (None, Some(name)) => name,
            (None, None) => self.creatures.name(id),
        }
    }

    pub fn load(packs: &[PackSource]) -> Result<Self, Faults> {
        let mut reader = Reader::open(packs);
        // A file that is not TOML would make everything in it look missing.
        reader.faults_so_far().or(())?;
        let (settings, setting_entries) = reader.settings();
        let (references, races, subraces) = (reader.shelf("rule"), reader.shelf("race"), reader.shelf("subrace"));
        let (classes, abilities, spells) = (reader.shelf("class"), reader.shelf("ability"), reader.shelf("spell"));
        let (items, effects, creatures) = (reader.shelf("item"), reader.shelf("effect"), reader.shelf("creature"));
        let (kits, heroes, samples) = (reader.shelf("kit"), reader.shelf("hero"), reader.shelf("sample"));
        let plans = Plans::read(&mut reader);
        let (sections, faults) = (reader.sections(), reader.close());
        let Some(settings) = settings.filter(|_| faults.0.is_empty()) else { return Err(faults) };
        let terms = Terms::new();
        let digests = Digest::of_each(&effects, &terms);
        let gazetteer = crate::trade::gazetteer(plans, &settings, &items);
        let content = Self {
            settings,
            setting_entries,
            references,
            races,
            subraces,
            classes,
            abilities,
            spells,
            items,
            effects,
            creatures,
            kits,
            heroes,
            samples,
            gazetteer,
            sections,
            terms,
            digests,
        };
        check::faults(&content, packs.len()).or(content)
    }
}
