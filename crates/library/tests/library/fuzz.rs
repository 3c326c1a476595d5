//! No pack makes loading, reading or playing it panic. `FUZZ_ROUNDS` asks for a longer run, and `FUZZ_SEED` for another.

use std::sync::Arc;

use fablehowl_campaign::{Campaign, Shows};
use fablehowl_library::Library;
use fablehowl_rules::{
    Id,
    pack::{PackFile, PackSource},
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;
use toml::{Table, Value};

const NUMBERS: [i64; 12] = [0, 1, -1, 2, 100, 255, 1000, 65_535, 100_000, 1_000_000, i32::MAX as i64, i32::MIN as i64];
const FORMULAS: [&str; 7] = ["100000 * level", "-100000", "100d100", "0d1", "level/0", "100000 * 100d100", ""];
const SCRAPS: [&str; 12] = ["[", "]", "[[", "{", "}", "\"", "\"\"\"", "=", ".", "\n", "\u{feff}", "霧"];
const MUTANTS_A_PACK: usize = 12;

fn seeds() -> impl Iterator<Item = Pcg64Mcg> {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let seeds = (number("FUZZ_SEED", 0)..).take(number("FUZZ_ROUNDS", 4) as usize);
    seeds.inspect(|seed| println!("Seed {seed}")).map(Pcg64Mcg::seed_from_u64)
}

/// The bundled entries with their sections, and every value in them with its key.
#[derive(Default)]
struct Stock {
    entries: Vec<(String, Value)>,
    values: Vec<(String, Value)>,
}

impl Stock {
    fn of<G: Shows>() -> Self {
        let mut stock = Self::default();
        for file in G::starter_pack().files {
            for (section, entries) in file.text.parse::<Table>().unwrap() {
                for entry in entries.as_array().into_iter().flatten() {
                    stock.gather("", entry);
                    stock.entries.push((section.clone(), entry.clone()));
                }
            }
        }
        stock.values.retain(|(key, _)| !["", "id", "name", "text", "origin"].contains(&key.as_str()));
        stock
    }

    fn gather(&mut self, key: &str, value: &Value) {
        self.values.push((key.to_owned(), value.clone()));
        match value {
            Value::Table(table) => table.iter().for_each(|(key, value)| self.gather(key, value)),
            Value::Array(list) => list.iter().for_each(|value| self.gather("", value)),
            _ => {}
        }
    }

    /// Changes about one value in five, mostly into something that could stand there.
    fn mutate(&self, key: &str, value: &mut Value, rng: &mut Pcg64Mcg) {
        let alike: Vec<_> = self.values.iter().filter(|(each, _)| each == key).map(|(_, value)| value).collect();
        match (rng.random_range(0..10), value) {
            (0, value) if !alike.is_empty() => *value = (*alike.choose(rng).unwrap()).clone(),
            (1 | 2, Value::Integer(number)) => *number = *NUMBERS.choose(rng).unwrap(),
            (1..5, Value::String(text)) if !alike.is_empty() && text.contains(|it: char| it.is_ascii_digit()) => {
                *text = (*FORMULAS.choose(rng).unwrap()).to_owned();
            }
            (1, Value::Array(list)) => *list = [list.as_slice(), list].concat(),
            (_, Value::Array(list)) => list.iter_mut().for_each(|value| self.mutate("", value, rng)),
            (_, Value::Table(table)) => table.iter_mut().for_each(|(key, value)| self.mutate(key, value, rng)),
            _ => {}
        }
    }

    fn mutant(&self, rng: &mut Pcg64Mcg) -> (String, Value) {
        loop {
            let (section, original) = self.entries.choose(rng).unwrap();
            let mut entry = original.clone();
            self.mutate("", &mut entry, rng);
            if entry != *original {
                return (section.clone(), entry);
            }
        }
    }
}

fn written((section, entry): &(String, Value)) -> PackFile {
    let text = Table::from_iter([(section.clone(), Value::Array(vec![entry.clone()]))]).to_string();
    PackFile { path: format!("{section}-{}.toml", entry["id"].as_str().unwrap()), text }
}

fn load<G: Shows>(files: Vec<PackFile>) -> Result<G::Content, Vec<String>> {
    G::load(&[G::starter_pack(), PackSource { files }]).map_err(|faults| {
        assert!(faults.0.iter().all(|it| !it.file.is_empty() && it.line > 0 && !it.message.is_empty()), "{faults}");
        faults.0.into_iter().map(|fault| fault.file).collect()
    })
}

fn changed_entries_are_refused_or_can_be_played<G: Shows>() {
    let (stock, library) = (Stock::of::<G>(), Library::<G>::fresh().unwrap());
    for mut rng in seeds() {
        let mut mutants: Vec<_> = (0..MUTANTS_A_PACK).map(|_| stock.mutant(&mut rng)).collect();
        mutants.iter().for_each(|mutant| println!("{}", written(mutant).text));
        loop {
            match load::<G>(mutants.iter().map(written).collect()) {
                Ok(content) => {
                    let campaign = Campaign::<G>::new(Arc::new(content));
                    assert!(!campaign.catalog(fablehowl_campaign::Viewer::Gm).entries.is_empty());
                    break;
                }
                Err(at_fault) => {
                    let place = mutants.iter().position(|it| at_fault.contains(&written(it).path));
                    mutants.remove(place.unwrap_or(0));
                    mutants.retain(|it| !at_fault.contains(&written(it).path));
                }
            }
        }
        for (section, entry) in mutants.iter().take(3) {
            let entry = serde_json::from_value(serde_json::json!(entry)).unwrap();
            let tryout = library.try_out(Id::known(section), entry, &mut rng);
            assert!(!tryout.log.is_empty() || !tryout.slips.is_empty());
        }
    }
}

#[test]
fn changed_entries_of_howl_of_eternity_are_refused_or_can_be_played() {
    changed_entries_are_refused_or_can_be_played::<fablehowl_hoe::Hoe>();
}

#[test]
fn changed_entries_of_fables_of_folly_and_legend_are_refused_or_can_be_played() {
    changed_entries_are_refused_or_can_be_played::<fablehowl_fofl::Fofl>();
}

#[test]
fn mangled_text_is_refused_by_file_and_line() {
    let stock = Stock::of::<fablehowl_hoe::Hoe>();
    for mut rng in seeds() {
        let mangled = (0..50).map(|_| {
            let PackFile { path, text } = written(stock.entries.choose(&mut rng).unwrap());
            let mut letters: Vec<char> = text.chars().collect();
            let from = rng.random_range(0..letters.len());
            let to = letters.len().min(from + rng.random_range(0..9));
            letters.splice(from..to, SCRAPS.choose(&mut rng).unwrap().repeat(rng.random_range(1..400)).chars());
            PackFile { path, text: letters.into_iter().collect() }
        });
        assert!(load::<fablehowl_hoe::Hoe>(mangled.collect()).is_err());
    }
}
