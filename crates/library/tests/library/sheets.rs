//! Spreadsheets, as people save them.

use fablehowl_campaign::Shows;
use fablehowl_fofl::Fofl;
use fablehowl_hoe::Hoe;
use fablehowl_rules::Id;
use serde_json::{Value, json};

use crate::desk::Desk;

fn import(section: &str, text: &str) -> Value {
    json!({ "do": "import_sheet", "section": section, "file": { "path": "arms.csv", "text": text } })
}

fn rows(text: &str) -> Vec<csv::StringRecord> {
    csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).records().map(Result::unwrap).collect()
}

/// Under new ids, so that each entry is made from its cells alone.
fn exports_come_back_whole<G: Shows>() {
    for section in Desk::<G>::new().0.forms().sections.into_iter().filter(|it| it.sheet).map(|it| it.id) {
        let mut desk = Desk::<G>::new();
        let file = desk.0.sheet_file(Id::known(&section)).unwrap();
        let unchanged = desk.preview(import(&section, &file));
        assert!(unchanged.slips.is_empty() && unchanged.lines.is_empty(), "{unchanged:#?}");

        let (rows, mut copies) = (rows(&file), csv::Writer::from_writer(Vec::new()));
        assert!(rows.len() > 20);
        copies.write_record(&rows[0]).unwrap();
        for row in &rows[1..] {
            copies.write_record([&*format!("{}-copy", &row[0])].into_iter().chain(row.iter().skip(1))).unwrap();
        }
        desk.make(import(&section, &String::from_utf8(copies.into_inner().unwrap()).unwrap()));
        let cards = desk.0.campaign.whole_catalog().entries;
        let reading = |id: &str| {
            let card = cards.iter().find(|it| it.section == section && it.id.as_str() == id).unwrap();
            (&card.name, &card.text, &card.facts, &card.rules)
        };
        rows[1..].iter().for_each(|row| assert_eq!(reading(&format!("{}-copy", &row[0])), reading(&row[0])));
    }
}

#[test]
fn every_starter_entry_survives_export_and_import() {
    exports_come_back_whole::<Hoe>();
    exports_come_back_whole::<Fofl>();
}

#[test]
fn the_same_row_reads_the_same_however_it_was_saved() {
    let falchion = json!({
        "id": "falchion", "name": "Falchion", "kind": "weapon", "value": 1200, "weapon": { "type": "heavy", "damage": 12 },
    });
    for text in [
        "name,kind,value,weapon.type,weapon.damage\nFalchion,weapon,1200,heavy,12",
        "\u{feff}name,kind,value,weapon.type,weapon.damage\r\nFalchion,weapon,\"1,200\",heavy,12\r\n,,,,\r\n",
        "sep=;\nName;Kind;Worth in gold;Weapon Type;Weapon Damage\nFalchion;Weapon;1 200;HEAVY;12,0\n",
        "name\tkind\tvalue\tweapon.type\tweapon.damage\rFalchion\tweapon\t1200.00\theavy\t12\r",
        "Our arms,,,,,\n\n WEAPON_DAMAGE , value,name,kind,weapon.type,\n\n12, 1200 ,\"Falchion\" ,weapon,heavy,\n",
    ] {
        let mut desk = Desk::<Hoe>::new();
        desk.make(import("item", text));
        assert_eq!(desk.entry("item", "falchion"), falchion, "{text}");
    }
}

#[test]
fn a_row_changes_only_the_columns_it_has() {
    let mut desk = Desk::<Hoe>::new();
    let mut longsword = desk.entry("item", "longsword");
    desk.make(import("item", "name,weapon.damage,text\nLongsword,99,\n"));
    longsword["weapon"]["damage"] = 99.into();
    longsword.as_object_mut().unwrap().remove("text");
    assert_eq!(desk.entry("item", "longsword"), longsword);
}

#[test]
fn a_fault_is_told_by_its_row_and_column() {
    let desk = Desk::<Hoe>::new();
    for (text, passages) in [
        ("name,kind,value\n\nA,ring,1.200", ["arms.csv, row 3, column value", "whole number"]),
        ("name;kind;value\nA;ring;1,200", ["row 2, column value", "whole number"]),
        ("name,kind,value\nA,ring,2.5", ["row 2, column value", "whole number"]),
        ("name,Kind,value\n\"A\nB\",ring,1\nC,rign,1", ["row 3, column Kind", "Did you mean \"ring\""]),
        ("name,kind\nA,ring", ["row 2, column value", "has to be filled in"]),
        ("name,kind,valeu\nA,ring,1", ["row 1, column valeu", "Did you mean \"value\""]),
        ("name,kind,value,Value\nA,ring,1,2", ["row 1, column Value", "same field"]),
        ("name,kind,value\nA,ring,1,200", ["row 2, column 4", "under no heading"]),
        ("name,kind,value\nA,ring,1\na,ring,2", ["row 3, column name", "Row 2 is about the same entry"]),
        ("name,kind,value\n,ring,1", ["row 2, column name", "no name"]),
        ("name,kind,value\n\"A,ring,1\nB,ring,1", ["row 2", "never closed"]),
        ("name,kind,value,modify\nA,ring,1,attack +1", ["row 2, column modify", "as in a pack"]),
        ("name,kind,value,immune\nA,ring,1,burnin", ["row 2, column immune", "burnin"]),
        ("title,kind\nA,ring", ["arms.csv", "\"name\" column"]),
        ("name,kind\n", ["arms.csv", "no rows"]),
        ("", ["arms.csv", "\"name\" column"]),
        ("n\0a\0m\0e\0", ["arms.csv", "CSV UTF-8"]),
        (&format!("name\n{}", "A\n".repeat(2001)), ["arms.csv", "at most 2000 rows"]),
    ] {
        desk.refuses(import("item", text), &passages);
    }
}

#[test]
fn exported_text_never_becomes_a_formula_and_comes_back_as_it_was() {
    let (mut desk, mut other) = (Desk::<Hoe>::new(), Desk::<Hoe>::new());
    let names = ["=SUM(A1:A9)", "+1 sword", "-ish", "@home", "'tis", "'=x"];
    for (name, number) in names.into_iter().zip(1..) {
        let entry = json!({ "id": format!("odd-{number}"), "name": name, "text": name, "kind": "ring", "value": 1 });
        desk.make(json!({ "do": "save_entry", "section": "item", "entry": entry }));
    }
    let file = desk.0.sheet_file(Id::known("item")).unwrap();
    for cell in rows(&file).iter().flatten() {
        assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.parse::<i32>().is_ok(), "{cell}");
    }
    other.make(import("item", &file));
    assert_eq!(other.0.campaign.whole_catalog(), desk.0.campaign.whole_catalog());
}
