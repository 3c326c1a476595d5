use std::collections::{BTreeSet, HashMap};

use fablehowl_hoe::{
    numbers::{Archetype, Element, WeaponType},
    pack::{Action, Content, ItemKind, Need, Step, Traits, starter},
};

pub fn content() -> Content {
    Content::load(&[starter()]).unwrap_or_else(|faults| panic!("\n{faults}"))
}

fn all<T: Ord + Copy>(words: &[T]) -> BTreeSet<T> {
    words.iter().copied().collect()
}

#[test]
fn every_race_has_two_subraces_and_every_class_a_ready_made_hero() {
    let content = content();
    assert!(content.races.iter().len() >= 6 && content.classes.iter().len() >= 8);
    for race in content.races.iter() {
        assert!(content.subraces.iter().filter(|it| it.race == race.id).count() >= 2, "{}", race.id);
    }
    for class in content.classes.iter() {
        assert!(content.heroes.iter().any(|hero| hero.build.picks("class") == [class.id]), "{}", class.id);
    }
    assert_eq!(all(Need::ALL), content.classes.iter().flat_map(|class| class.covers.clone()).collect());
    let magic = content.classes.iter().filter_map(|class| class.magic.clone());
    assert_eq!(all(Archetype::ALL), magic.flat_map(|magic| magic.archetypes).collect());
}

#[test]
fn there_is_plenty_to_choose_from() {
    let content = content();
    let abilities: Vec<_> = content.abilities.iter().filter(|it| !it.innate).collect();
    assert!(abilities.len() >= 60);
    for level in (1..=15).step_by(2) {
        assert!(abilities.iter().any(|it| (level..=level + 1).contains(&it.level)), "no ability at level {level}");
    }
    let spells: Vec<_> = content.spells.iter().filter(|it| !it.innate).collect();
    assert!(spells.len() >= 50);
    assert_eq!(all(Element::ALL), spells.iter().map(|it| it.element).collect());
    assert_eq!(spells.iter().map(|it| (it.archetype, it.tier)).collect::<BTreeSet<_>>().len(), 10);
    assert!(content.items.iter().len() >= 60);
    assert_eq!(all(ItemKind::ALL), content.items.iter().map(|it| it.kind).collect());
    assert_eq!(all(WeaponType::ALL), content.items.iter().filter_map(|it| Some(it.weapon.as_ref()?.kind)).collect());
    assert!(content.creatures.iter().filter(|it| it.experience > 0).count() >= 20);
    assert!(content.references.iter().len() >= 30);
}

#[test]
fn nine_entries_in_ten_need_no_note() {
    let content = content();
    let in_steps = |steps: &[Step]| Step::any(steps, &|step| matches!(step, Step::Note { .. }));
    let in_action = |action: &Option<Action>| action.as_ref().is_some_and(|action| in_steps(&action.steps));
    let in_traits = |traits: &Traits| traits.note.is_some() || traits.triggers.iter().any(|it| in_steps(&it.steps));
    let kinds: [Vec<bool>; 3] = [
        content.abilities.iter().map(|it| in_traits(it.traits()) || in_action(&it.action)).collect(),
        content.spells.iter().map(|it| in_steps(&it.action.steps)).collect(),
        content.items.iter().map(|it| in_traits(it.traits()) || in_action(&it.action)).collect(),
    ];
    for noted in kinds {
        assert!(noted.iter().filter(|noted| **noted).count() * 10 <= noted.len());
    }
}

#[test]
fn abilities_and_spells_differ_in_more_than_their_numbers() {
    let content = content();
    let abilities = content.abilities.iter().filter(|it| !it.innate);
    let abilities = abilities.map(|it| (it.id, format!("{:?}", (it.traits(), &it.action, &it.magic))));
    let spells = content.spells.iter().map(|it| (it.id, format!("{:?}", it.action)));
    let mut shapes: HashMap<String, Vec<_>> = HashMap::new();
    for (id, rules) in abilities.chain(spells) {
        shapes.entry(rules.replace(|letter: char| letter.is_ascii_digit(), "")).or_default().push(id);
    }
    let alike: Vec<_> = shapes.values().filter(|ids| ids.len() > 1).collect();
    assert!(alike.len() * 20 <= shapes.len(), "{alike:?}");
}
