//! The menus that depend on what the packs hold. The wording names each in one of these ways:
//!
//! - `effect`: the entries of a section;
//! - `effect.tags`, `system.pools`: what those entries list in a field;
//! - `test`: what can be rolled;
//! - `=harmful`: that one word;
//! - `has effect`: a verb of a condition, before each thing of another menu.

use std::collections::BTreeMap;

use fablehowl_campaign::Shows;
use serde_json::Value;

use super::FormOption;
use crate::{
    Library,
    pack::{list_of, text_of},
    wording::{Wording, spelt_out},
};

impl<G: Shows> Library<G> {
    pub(super) fn fill_menus(&self, menus: &mut BTreeMap<String, Vec<FormOption>>, wording: &Wording) {
        let (entries, tests) = (self.packs.entries(), G::catalog(&self.campaign.content).tests);
        let option = |value: &str, label: &str| FormOption { value: value.to_lowercase(), label: label.to_owned() };
        let of = |section: &str| -> Vec<_> {
            entries.iter().filter(|(key, _)| key.0 == section).map(|(_, it)| it.0).collect()
        };
        for (name, options) in menus.iter_mut().filter(|(_, options)| options.is_empty()) {
            let (verb, menu) = name.split_once(' ').map_or((None, name.as_str()), |(verb, menu)| (Some(verb), menu));
            *options = match (menu.strip_prefix('='), menu.split_once('.')) {
                (Some(word), _) => vec![option(word, &wording.word(word))],
                (_, Some((section, field))) => (of(section).into_iter().flat_map(|entry| list_of(entry, field)))
                    .filter_map(|listed| match listed {
                        Value::String(tag) => Some(option(tag, &format!("{} (tag)", spelt_out(tag)))),
                        Value::Object(part) => Some(option(text_of(part, "id"), text_of(part, "name"))),
                        _ => None,
                    })
                    .collect(),
                _ if menu == "test" => tests.iter().map(|test| option(test.id.as_str(), &test.name)).collect(),
                _ => of(menu).into_iter().map(|entry| option(text_of(entry, "id"), text_of(entry, "name"))).collect(),
            };
            options.sort_by(|a, b| a.label.cmp(&b.label));
            options.dedup();
            if let Some(verb) = verb {
                for FormOption { value, label } in options {
                    (*value, *label) = (format!("{verb} {value}"), format!("{} {label}", wording.word(verb)));
                }
            }
        }
    }
}
