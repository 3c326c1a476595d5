//! The starter pack is as large as promised, and says what the book and the wiki say.

use std::collections::{BTreeSet, HashMap};

use fablehowl_fofl::{
    numbers::{Category, Formula, Quantity},
    pack::{Ability, AbilityKind, Action, Content, ItemKind, Need, Step, TrainingKind, Traits, starter},
};
use fablehowl_rules::{Id, pack::Entry};

fn content() -> Content {
    Content::load(&[starter()]).unwrap_or_else(|faults| panic!("\n{faults}"))
}

fn all<T: Ord + Copy>(words: &[T]) -> BTreeSet<T> {
    words.iter().copied().collect()
}

fn specials<'c>(content: &'c Content, system: &str) -> Vec<&'c Entry<Ability>> {
    content.abilities.iter().filter(|it| it.system == Some(Id::known(system))).collect()
}

#[test]
fn there_is_plenty_to_choose_from() {
    let content = content();
    assert!(content.backgrounds.iter().len() >= 8 && content.references.iter().len() >= 30);
    assert!(content.abilities.iter().filter(|it| it.kind == AbilityKind::Skill).count() >= 20);
    assert_eq!(all(TrainingKind::ALL), content.trainings.iter().map(|it| it.kind).collect());
    for system in ["psychic-abilities", "combat-techniques", "social-prowess", "advanced-crafting"] {
        assert!(specials(&content, system).len() >= 12, "{system}");
    }
    use ItemKind::*;
    for (kind, least) in [(Weapon, 20), (Armor, 10), (Shield, 3), (Tool, 10), (Trinket, 20), (Machine, 5), (Magic, 8)] {
        assert!(content.items.iter().filter(|it| it.kind == kind).count() >= least, "{kind:?}");
    }
}

#[test]
fn f50_sixty_spells_draw_on_every_category_of_mana() {
    let content = content();
    let spells = specials(&content, "spellcasting");
    let actions: Vec<_> = spells.iter().filter(|it| !it.charm).filter_map(|it| it.action.as_ref()).collect();
    assert!(actions.len() >= 50 && spells.len() - actions.len() >= 10);
    for pool in &content.systems.get(Id::known("spellcasting")).unwrap().pools {
        assert!(actions.iter().filter(|it| it.cost.of(pool.id).is_some()).count() >= 3, "{}", pool.id);
    }
    assert!(actions.iter().filter(|it| it.upcast.is_some()).count() >= 30);
    let shapes: BTreeSet<_> = actions.iter().filter_map(|it| Some(format!("{:?}", it.area?.shape))).collect();
    assert_eq!(shapes.len(), 4);
}

#[test]
fn creatures_cover_the_first_ten_levels_and_have_several_actions() {
    let content = content();
    let foes: Vec<_> = content.creatures.iter().filter(|it| !it.is(Id::known("summoned"))).collect();
    assert!(foes.iter().filter(|it| it.level <= 10).count() >= 15);
    assert!(foes.iter().filter(|it| it.level > 10).count() >= 3);
    assert!((1..=10).all(|level| foes.iter().any(|it| it.level == level)));
    for foe in foes {
        assert!(foe.traits.grants.len() >= 2, "{}", foe.id);
    }
}

#[test]
fn f37_the_ten_species_are_humanoid_but_for_two_evolved() {
    let content = content();
    let tagged = |tag| content.species.iter().filter(|it| it.is(Id::known(tag))).map(|it| it.id.as_str()).collect();
    let humanoid = ["human", "dwarf", "halfling", "elf", "changeling", "gnome", "demon-people", "celestial-people"];
    assert_eq!(all(&humanoid), tagged("humanoid"));
    assert_eq!(all(&["dragonborn", "bird-people"]), tagged("evolved"));
    assert_eq!(content.lineages.iter().filter(|it| it.species == Id::known("dwarf")).count(), 3);
}

#[test]
fn f32_f38_every_class_has_its_subclass_a_hero_and_features_at_every_level_of_the_schedule() {
    let content = content();
    for (class, subclass) in [
        ("fighter", "soldier"),
        ("spellcaster", "protector"),
        ("faith-worshipper", "faith-healer"),
        ("tinkerer", "augmented"),
        ("scoundrel", "assassin"),
        ("bard", "performer"),
        ("planeswalker", "riftwalker"),
    ] {
        let class = content.classes.get(Id::known(class)).unwrap();
        let subclass = content.subclasses.get(Id::known(subclass)).unwrap();
        assert_eq!(subclass.class, class.id);
        assert!(class.features.keys().eq(&[1, 2, 4, 9, 12, 17, 21, 22, 26]), "{}", class.id);
        assert!(subclass.features.keys().eq(&[1, 3, 7, 8, 11, 15, 16, 20, 24, 27]), "{}", subclass.id);
        assert_eq!(class.pinnacles.len(), 3, "{}", class.id);
        assert!(content.heroes.iter().any(|hero| hero.build.picks("class") == [class.id]), "{}", class.id);
    }
    assert_eq!(all(Need::ALL), content.classes.iter().flat_map(|class| class.covers.clone()).collect());
}

#[test]
fn f52_every_system_can_take_every_pick_at_every_level() {
    let content = content();
    for system in content.systems.iter() {
        let specials = specials(&content, system.id.as_str());
        for level in 1..=30 {
            let open = specials.iter().filter(|it| !it.charm && it.level <= level);
            let room: i32 = open.map(|it| 1 + i32::from(it.improvable)).sum();
            // 2 + level, and one more for Quick Study.
            assert!(room >= 3 + level, "{} at level {level}", system.id);
        }
    }
}

#[test]
fn whatever_is_improved_or_up_cast_gets_something_for_it() {
    let content = content();
    let names_extra = |formula: &Formula| formula.names().any(|name| name.quantity() == Some(Quantity::Extra));
    let in_step = |step: &Step| step.formulas().into_iter().flatten().any(names_extra);
    let in_action = |action: &Action| {
        action.has(in_step) || [&action.up_to, &action.parts, &action.uses].into_iter().flatten().any(names_extra)
    };
    let improved: Vec<_> = content.abilities.iter().flat_map(|it| it.traits.improves.clone()).collect();
    for ability in content.abilities.iter() {
        let up_casts = ability.action.as_ref().is_some_and(|action| action.upcast.is_some());
        let gains = ability.action.as_ref().is_some_and(in_action)
            || ability.traits.modify.iter().any(|modifier| names_extra(&modifier.by))
            || ability.traits.triggers.iter().any(|trigger| Step::any(&trigger.steps, &in_step));
        assert_eq!(gains, up_casts || ability.improvable > 0 || improved.contains(&ability.id), "{}", ability.id);
    }
}

#[test]
fn f34_a_weapons_dice_say_how_it_is_held() {
    let content = content();
    for item in content.items.iter() {
        let Some(weapon) = &item.weapon else { continue };
        let dice = weapon.dice.to_string();
        assert_eq!(weapon.heavy, ["1d12", "2d6", "2d10"].contains(&dice.as_str()), "{}", item.id);
        assert!(weapon.two_handed || !(weapon.heavy || dice == "1d10"), "{}", item.id);
        assert_eq!(weapon.excludes == [Category::Defensive], dice == "2d10", "{}", item.id);
        assert!(!weapon.actions.is_empty() && !weapon.trained.is_empty(), "{}", item.id);
        assert!(content.trainings.iter().any(|it| it.weapons.iter().any(|word| item.is(*word))), "{}", item.id);
    }
}

#[test]
fn nine_entries_in_ten_need_no_note() {
    let content = content();
    let is_note = |step: &Step| matches!(step, Step::Note { .. });
    let noted = |traits: &Traits, action: Option<&Action>| {
        traits.note.is_some()
            || traits.triggers.iter().any(|it| Step::any(&it.steps, &is_note))
            || action.is_some_and(|action| action.has(is_note))
    };
    let origins = content.species.iter().map(|it| &it.traits).chain(content.lineages.iter().map(|it| &it.traits));
    let kinds: [Vec<bool>; 4] = [
        content.abilities.iter().map(|it| noted(&it.traits, it.action.as_ref())).collect(),
        content.items.iter().map(|it| noted(&it.traits, it.action.as_ref())).collect(),
        content.effects.iter().map(|it| noted(&it.traits, None)).collect(),
        origins.chain(content.backgrounds.iter().map(|it| &it.traits)).map(|it| noted(it, None)).collect(),
    ];
    for noted in kinds {
        assert!(noted.iter().filter(|noted| **noted).count() * 10 <= noted.len());
    }
}

#[test]
fn skills_special_actions_and_trinkets_differ_in_more_than_their_numbers() {
    let content = content();
    let picked = content.abilities.iter().filter(|it| matches!(it.kind, AbilityKind::Skill | AbilityKind::Special));
    let trinkets = content.items.iter().filter(|it| it.kind == ItemKind::Trinket);
    let picked = picked.map(|it| (it.id, &it.traits, &it.action));
    let mut shapes: HashMap<String, Vec<_>> = HashMap::new();
    for (id, traits, action) in picked.chain(trinkets.map(|it| (it.id, &it.traits, &it.action))) {
        let rules = format!("{:?}", (traits, action));
        shapes.entry(rules.replace(|letter: char| letter.is_ascii_digit(), "")).or_default().push(id);
    }
    let alike: Vec<_> = shapes.values().filter(|ids| ids.len() > 1).collect();
    assert!(alike.is_empty(), "{alike:?}");
}
