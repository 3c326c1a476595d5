//! Reading an export or a feed, one revision at a time.

use std::io::Read;

use super::{Entry, ReadError, Revision, feed, xml::Xml};
use crate::{
    Namespace, Site,
    changes::tidy,
    limits::{LARGEST_PAGE, LONGEST_COMMENT},
    title::is_forbidden,
};

const MOST_NAMESPACES: usize = 500;

pub struct Import<R> {
    xml: Xml<R>,
    /// What an export says of its wiki.
    pub site: Option<Site>,
    /// The title of the page being read, and whether it is secret.
    page: Option<(String, bool)>,
    is_feed: bool,
    count: i64,
}

impl<R: Read> Import<R> {
    pub fn open(file: R) -> Result<Self, ReadError> {
        let (xml, root) = Xml::open(file)?;
        let is_feed = match root.name() {
            "mediawiki" => false,
            "feed" => true,
            "rss" => return Err(ReadError::Foreign("it is RSS, so ask for the feed with feedformat=atom".to_owned())),
            other => return Err(ReadError::Foreign(format!("it begins with <{other:.40}>"))),
        };
        Ok(Self { xml, site: None, page: None, is_feed, count: 0 })
    }

    /// `None` once the whole file has been read, and found sound.
    pub fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        self.count += 1;
        loop {
            let Some(element) = self.xml.child()? else {
                if self.page.take().is_some() {
                    continue;
                }
                return self.xml.finish().map(|()| None);
            };
            match (element.name(), &mut self.page) {
                ("entry", None) if self.is_feed => return checked(feed::entry(&mut self.xml, -self.count)?),
                ("siteinfo", None) => self.site = Some(self.site_info()?),
                ("page", None) => self.page = Some(Default::default()),
                ("title", Some((title, _))) => *title = self.xml.text()?,
                ("revision", Some((title, is_secret))) => {
                    *is_secret |= self.xml.take_gm_mark();
                    let (title, is_secret_page) = (title.clone(), *is_secret);
                    let (order, revision) = self.revision(&title)?;
                    return checked(Entry { title, is_secret_page, order, revision });
                }
                _ => self.xml.skip()?,
            }
        }
    }

    fn site_info(&mut self) -> Result<Site, ReadError> {
        let mut site = Site::default();
        while let Some(element) = self.xml.child()? {
            match element.name() {
                "sitename" => site.name = tidy(&self.xml.text()?),
                "case" => site.case_sensitive = self.xml.text()?.trim() == "case-sensitive",
                "namespaces" => {
                    while let Some(namespace) = self.xml.child()? {
                        let name = self.xml.text()?.trim().replace('_', " ");
                        let is_usable = !name.is_empty() && !name.contains(|it| it == ':' || is_forbidden(it));
                        let key = namespace.attribute("key").and_then(|key| key.parse().ok());
                        let key = key.filter(|key| *key != 0 && is_usable && site.namespaces.len() < MOST_NAMESPACES);
                        site.namespaces.extend(key.map(|key| (Namespace(key), name)));
                    }
                }
                _ => self.xml.skip()?,
            }
        }
        Ok(site)
    }

    fn revision(&mut self, title: &str) -> Result<(i64, Revision), ReadError> {
        let (mut revision, mut order, mut time) = (Revision::default(), self.count, String::new());
        while let Some(element) = self.xml.child()? {
            if element.name() == "contributor" {
                while let Some(part) = self.xml.child()? {
                    let text = self.xml.text()?;
                    if matches!(part.name(), "username" | "ip") {
                        revision.author = text;
                    }
                }
                continue;
            }
            let text = self.xml.text()?;
            match element.name() {
                "id" => order = text.trim().parse().unwrap_or(order),
                "timestamp" => time = text,
                "minor" => revision.is_minor = true,
                "comment" => revision.comment = text,
                "text" => {
                    // An export of stubs gives only the length.
                    let is_left_out = text.is_empty() && element.attribute("bytes").is_some_and(|bytes| bytes != "0");
                    revision.text = (element.attribute("deleted").is_none() && !is_left_out).then_some(text);
                }
                _ => {}
            }
        }
        Ok((order, Revision { at: seconds(&time, title)?, is_gm_only: self.xml.take_gm_mark(), ..revision }))
    }
}

pub(super) fn seconds(time: &str, title: &str) -> Result<i64, ReadError> {
    time.trim().parse().map(jiff::Timestamp::as_second).map_err(|_| ReadError::Revision {
        title: title.to_owned(),
        fault: format!("is dated \"{time:.40}\", where a time such as 2025-04-01T11:01:11Z should be"),
    })
}

fn checked(mut entry: Entry) -> Result<Option<Entry>, ReadError> {
    let Revision { text, author, comment, .. } = &mut entry.revision;
    *text = text.as_deref().map(tidy);
    for line in [author, comment] {
        *line = tidy(line.trim()).chars().take(LONGEST_COMMENT).collect();
    }
    if text.as_ref().is_some_and(|text| text.len() > LARGEST_PAGE) {
        let fault = format!("is larger than the {} MB that a page can be", LARGEST_PAGE >> 20);
        return Err(ReadError::Revision { title: entry.title, fault });
    }
    Ok(Some(entry))
}
