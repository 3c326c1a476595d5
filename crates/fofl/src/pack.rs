//! What a Fables of Folly and Legend pack may say, and the content that packs load into.
//!
//! `entries` and `items` have the kinds of entry, `traits` the standing rules that any of them may carry, `action` and
//! `steps` what can be done, and `condition` what an `if` may ask. The starter pack's `basics.toml`, `statuses.toml` and
//! `systems.toml` show most of it in use.

mod action;
mod check;
mod condition;
mod entries;
mod items;
mod settings;
mod steps;
mod system;
mod traits;

pub use action::{Action, Aim, Area, Cost, Cue, Per, Upcast};
pub use condition::{Condition, Fact, State};
pub use entries::{
    Ability, AbilityKind, Background, Block, Class, EffectKind, Features, Growth, Hero, Lineage, Need, Reference,
    Requires, Species, Subclass, Training, TrainingKind,
};
use fablehowl_campaign::{
    Sample,
    realm::{Gazetteer, Plans},
};
use fablehowl_rules::{
    Id, IdMap,
    pack::{Entry, Faults, PackSource, Reader, Section, Setting, Shelf},
};
use include_dir::{Dir, include_dir};
pub use items::{Armor, Burden, Item, ItemKind, Weapon};
pub use settings::Settings;
pub use steps::{Leaves, Step, To, Until};
pub use system::{Milestone, PoolKind, Readies, System};
pub use traits::{Conditions, Flag, Modifier, Moment, Once, RollKind, RollRule, Traits, Trigger, Twist};

use crate::{marks::Digest, script::Scripts, terms::Terms};

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../packs/fofl");

static OPTIONAL: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../packs/optional/fofl");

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
    pub species: Shelf<Species>,
    pub lineages: Shelf<Lineage>,
    pub backgrounds: Shelf<Background>,
    pub classes: Shelf<Class>,
    pub subclasses: Shelf<Subclass>,
    pub systems: Shelf<System>,
    pub abilities: Shelf<Ability>,
    pub trainings: Shelf<Training>,
    pub items: Shelf<Item>,
    pub effects: Shelf<EffectKind>,
    pub creatures: Shelf<Block>,
    pub heroes: Shelf<Hero>,
    pub samples: Shelf<Sample>,
    pub gazetteer: Gazetteer,
    pub sections: Vec<Section>,
    pub terms: Terms,
    pub(crate) digests: IdMap<Digest>,
    pub(crate) scripts: Scripts,
}

impl Content {
    pub fn load(packs: &[PackSource]) -> Result<Self, Faults> {
        let mut reader = Reader::open(packs);
        // A file that is not TOML would make everything in it look missing.
        reader.faults_so_far().or(())?;
        let (settings, setting_entries) = reader.settings();
        let items = reader.shelf("item");
        let content = settings.map(|settings| Self {
            gazetteer: crate::trade::gazetteer(Plans::read(&mut reader), &settings, &items),
            settings,
            setting_entries,
            references: reader.shelf("rule"),
            species: reader.shelf("species"),
            lineages: reader.shelf("lineage"),
            backgrounds: reader.shelf("background"),
            classes: reader.shelf("class"),
            subclasses: reader.shelf("subclass"),
            systems: reader.shelf("system"),
            abilities: reader.shelf("ability"),
            trainings: reader.shelf("training"),
            items,
            effects: reader.shelf("effect"),
            creatures: reader.shelf("creature"),
            heroes: reader.shelf("hero"),
            samples: reader.shelf("sample"),
            sections: reader.sections(),
            terms: Terms::new(),
            digests: IdMap::default(),
            scripts: Scripts::default(),
        });
        let Some(mut content) = content else { return Err(reader.faults_so_far()) };
        content.digests = Digest::of_each(&content.effects, &content.terms);
        content.scripts = Scripts::of(&content);
        reader.close().or(())?;
        check::faults(&content, packs.len()).or(content)
    }

    /// The pool with this id, its place in its system, and that system.
    pub fn pool(&self, id: Id) -> Option<(&PoolKind, usize, &Entry<System>)> {
        self.systems.iter().find_map(|system| {
            let place = system.pools.iter().position(|pool| pool.id == id)?;
            Some((&system.pools[place], place, system))
        })
    }
}
