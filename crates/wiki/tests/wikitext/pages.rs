//! A wiki in memory.

use std::collections::BTreeMap;

use fablehowl_wiki::{Rendered, Site, Source, Title, analyse, exchange::Import, render};

#[derive(Default)]
pub struct Pages {
    pub site: Site,
    pub texts: BTreeMap<Title, String>,
}

impl Pages {
    pub fn of(pages: &[(&str, &str)]) -> Self {
        let site = Site::default();
        let texts = pages.iter().map(|(title, text)| (Title::of_page(title, &site).unwrap(), text.to_string()));
        Self { texts: texts.collect(), site }
    }

    /// From an export whose revisions are in order.
    pub fn read(export: &str) -> Self {
        let (mut file, mut pages) = (Import::open(export.as_bytes()).unwrap(), Self::default());
        while let Some(entry) = file.next_entry().unwrap() {
            pages.site = file.site.clone().unwrap_or_default();
            pages
                .texts
                .extend(entry.revision.text.map(|text| (Title::of_page(&entry.title, &pages.site).unwrap(), text)));
        }
        pages
    }

    pub fn preview(&self, text: &str) -> Rendered {
        render(&Title::of_page("Trial/Page", &self.site).unwrap(), text, &self.site, self)
    }
}

impl Source for Pages {
    fn text(&self, title: &Title) -> Option<String> {
        self.texts.get(title).cloned()
    }

    fn exists(&self, title: &Title) -> bool {
        self.texts.contains_key(title)
    }

    fn members(&self, category: &Title) -> Vec<Title> {
        let categories = |title, text| analyse(title, text, &self.site, self).0.categories;
        let members =
            self.texts.iter().filter(|(title, text)| categories(title, text).iter().any(|it| it.0 == *category));
        members.map(|(title, _)| title.clone()).collect()
    }

    fn picture(&self, _: &Title) -> Option<String> {
        None
    }
}
