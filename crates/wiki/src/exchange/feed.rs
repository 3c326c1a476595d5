//! An entry in the feed of a user's contributions, whose summary is `<p>Name: comment</p><hr /><div>text</div>`.

use std::io::Read;

use super::{Entry, ReadError, Revision, read::seconds, xml::Xml};
use crate::escape;

/// Feeds run from the newest, so `order` falls. It serves if the entry names no revision.
pub fn entry(xml: &mut Xml<impl Read>, order: i64) -> Result<Entry, ReadError> {
    let [mut id, mut title, mut time, mut summary, mut author] = Default::default();
    while let Some(element) = xml.child()? {
        let field: &mut String = match element.name() {
            "id" => &mut id,
            "title" => &mut title,
            "updated" => &mut time,
            "summary" => &mut summary,
            "author" => &mut author,
            _ => {
                xml.skip()?;
                continue;
            }
        };
        *field = xml.text()?;
    }
    let author = author.trim().to_owned();
    let Some((comment, text)) = comment_and_text(&summary) else {
        return Err(ReadError::Foreign(format!("its entry \"{title:.80}\" does not hold a page's text")));
    };
    let comment = escape::plain(comment);
    let comment = comment.strip_prefix(&author).unwrap_or(&comment).trim_start_matches([' ', ':', '：']).to_owned();
    let text = escape::decode(&text.replace("<br />", "").replace("<br>", "")).into_owned();
    // A feed shows a hidden revision and a blanked page alike, so neither is taken for a blanking.
    let text = Some(text).filter(|text| !text.trim().is_empty());
    let order = id.rsplit_once("diff=").and_then(|(_, number)| number.trim().parse().ok()).unwrap_or(order);
    let revision = Revision { at: seconds(&time, &title)?, author, comment, text, ..Revision::default() };
    Ok(Entry { title: escape::decode(&title).into_owned(), is_secret_page: false, order, revision })
}

fn comment_and_text(summary: &str) -> Option<(&str, &str)> {
    if summary.trim().is_empty() {
        return Some(("", ""));
    }
    let (comment, rest) = summary.trim().strip_prefix("<p>")?.split_once("</p>")?;
    let (_, text) = rest.trim_start().strip_prefix("<hr")?.split_once('>')?;
    Some((comment, text.trim_start().strip_prefix("<div>")?.strip_suffix("</div>")?))
}
