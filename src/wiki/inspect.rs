//! `fablehowl wiki inspect`: a real import, into a store that is then thrown away.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, BufWriter, Write},
    path::Path,
};

use anyhow::Result;
use fablehowl_store::{
    CampaignRow, Store,
    wiki::{Audience, Inspection, Wiki},
};
use fablehowl_wiki::{Namespace, Title};
use serde_json::json;

const CAMPAIGN: &str = "inspected";
/// Pages named for each finding.
const EXAMPLES: usize = 3;

pub fn inspect(file: &Path, as_json: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let store = Store::open(folder.path())?;
    store.write(|writer| writer.add_campaign(&CampaignRow { id: CAMPAIGN.to_owned(), ..Default::default() }, &[]))?;
    let (wiki, mut out) = (store.wiki(CAMPAIGN, Audience::Gm), BufWriter::new(io::stdout().lock()));
    let summary = super::import(wiki, file, false)?;
    if as_json {
        write!(out, "{{\"summary\": {}, \"pages\": {{", json!(summary))?;
        write_pages(wiki, &mut out)?;
        writeln!(out, "\n}}}}")?;
    } else {
        writeln!(out, "It would bring in {}", super::in_words(&summary))?;
        write_findings(wiki, &mut out)?;
    }
    Ok(out.flush()?)
}

fn write_pages(wiki: Wiki<'_>, out: &mut impl Write) -> Result<()> {
    let mut comma = "";
    Ok(wiki.inspect(|Inspection { title, html, facts, revisions, .. }| {
        let page = json!({
            "html": html,
            "display_title": facts.display_title.as_deref().unwrap_or(title.as_str()),
            "revisions": revisions,
            "redirect": facts.redirect.as_ref().map(|it| it.title.as_str()),
            "categories": facts.categories.iter().map(|(category, _)| category.name()).collect::<Vec<_>>(),
            "links": facts.links.iter().map(Title::as_str).collect::<Vec<_>>(),
            "notices": facts.notices,
            "not_understood": facts.not_understood,
        });
        write!(out, "{}\n{}: {page}", std::mem::replace(&mut comma, ","), json!(title.as_str()))
    })?)
}

fn write_findings(wiki: Wiki<'_>, out: &mut impl Write) -> Result<()> {
    const HEADINGS: [&str; 4] = [
        "Markup that is not understood, and is shown as text",
        "Templates that the file does not have",
        "Pictures, which no export holds, to be added by hand",
        "Notices",
    ];
    let mut findings: [BTreeMap<String, Vec<Title>>; 4] = Default::default();
    let (mut kinds, mut present) = (BTreeMap::<String, u32>::new(), BTreeSet::new());
    wiki.inspect(|Inspection { title, facts, .. }| {
        let kind = match (&facts.redirect, title.prefix()) {
            (Some(_), _) => "Redirects".to_owned(),
            (None, "") => "Articles".to_owned(),
            (None, namespace) => format!("{namespace} pages"),
        };
        *kinds.entry(kind).or_default() += 1;
        let within = |titles: BTreeSet<Title>, namespace| {
            titles.into_iter().filter(|it| it.namespace() == namespace).map(|it| it.to_string()).collect()
        };
        let (templates, pictures) = (within(facts.included, Namespace::TEMPLATE), within(facts.shown, Namespace::FILE));
        for (found, things) in findings.iter_mut().zip([facts.not_understood, templates, pictures, facts.notices]) {
            things.into_iter().for_each(|thing| found.entry(thing).or_default().push(title.clone()));
        }
        present.insert(title.to_string());
        Ok(())
    })?;
    findings[1].retain(|template, _| !present.contains(template));
    kinds.iter().try_for_each(|(kind, count)| writeln!(out, "{kind}: {count}"))?;
    if findings[0].is_empty() {
        writeln!(out, "\nAll of its markup is understood.")?;
    }
    for (heading, found) in HEADINGS.iter().zip(&findings).filter(|(_, found)| !found.is_empty()) {
        writeln!(out, "\n{heading}:")?;
        for (thing, pages) in found {
            let named = pages.iter().take(EXAMPLES).map(Title::as_str).collect::<Vec<_>>().join("; ");
            let others =
                if pages.len() > EXAMPLES { format!(" and {} more", pages.len() - EXAMPLES) } else { String::new() };
            writeln!(out, "  {thing} (in {named}{others})")?;
        }
    }
    Ok(())
}
