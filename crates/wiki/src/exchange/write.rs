//! Writing MediaWiki's XML export, version 0.11.

use std::io::{self, Write};

use jiff::Timestamp;
use quick_xml::escape::escape;

use super::{GM_ONLY, PageHead, Revision};
use crate::Site;

/// Pages and revisions are numbered as they are written, so that no gap tells of one that was left out.
pub struct Export<W> {
    out: W,
    pages: u64,
    revisions: u64,
}

impl<W: Write> Export<W> {
    pub fn start(mut out: W, site: &Site) -> io::Result<Self> {
        let case = if site.case_sensitive { "case-sensitive" } else { "first-letter" };
        writeln!(out, r#"<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">"#)?;
        writeln!(out, "  <siteinfo>\n    <sitename>{}</sitename>", escape(&site.name))?;
        writeln!(out, "    <generator>fablehowl</generator>\n    <case>{case}</case>\n    <namespaces>")?;
        for (namespace, name) in site.listed() {
            writeln!(out, r#"      <namespace key="{}" case="{case}">{}</namespace>"#, namespace.0, escape(name))?;
        }
        writeln!(out, "    </namespaces>\n  </siteinfo>")?;
        Ok(Self { out, pages: 0, revisions: 0 })
    }

    fn end_page(&mut self) -> io::Result<()> {
        if self.pages > 0 { writeln!(self.out, "  </page>") } else { Ok(()) }
    }

    /// Its revisions follow, the oldest first.
    pub fn page(&mut self, PageHead { title, redirect, is_secret }: PageHead<'_>) -> io::Result<()> {
        self.end_page()?;
        self.pages += 1;
        let out = &mut self.out;
        writeln!(out, "  <page>\n    <title>{}</title>", escape(title.as_str()))?;
        writeln!(out, "    <ns>{}</ns>\n    <id>{}</id>", title.namespace().0, self.pages)?;
        if let Some(target) = redirect {
            writeln!(out, r#"    <redirect title="{}" />"#, escape(target.as_str()))?;
        }
        if is_secret { writeln!(out, "    <!--{GM_ONLY}-->") } else { Ok(()) }
    }

    pub fn revision(&mut self, revision: &Revision) -> io::Result<()> {
        self.revisions += 1;
        let (out, time) = (&mut self.out, Timestamp::from_second(revision.at).map_err(io::Error::other)?);
        writeln!(out, "    <revision>\n      <id>{}</id>\n      <timestamp>{time}</timestamp>", self.revisions)?;
        if revision.is_gm_only {
            writeln!(out, "      <!--{GM_ONLY}-->")?;
        }
        match revision.author.as_str() {
            "" => writeln!(out, r#"      <contributor deleted="deleted" />"#)?,
            author => writeln!(out, "      <contributor><username>{}</username></contributor>", escape(author))?,
        }
        if revision.is_minor {
            writeln!(out, "      <minor/>")?;
        }
        if !revision.comment.is_empty() {
            writeln!(out, "      <comment>{}</comment>", escape(&revision.comment))?;
        }
        match &revision.text {
            Some(text) => {
                writeln!(out, r#"      <text bytes="{}" xml:space="preserve">{}</text>"#, text.len(), escape(text))?
            }
            None => writeln!(out, r#"      <text deleted="deleted" />"#)?,
        }
        writeln!(out, "    </revision>")
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.end_page()?;
        writeln!(self.out, "</mediawiki>")?;
        self.out.flush()
    }
}
