//! What a wiki answers with.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct WikiHeading {
    pub level: u8,
    pub text: String,
    /// Its element's id.
    pub id: String,
}

/// Wikitext, rendered.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct WikiBody {
    pub display_title: String,
    /// Sanitised. A link to a page is `?page=Title`.
    pub html: String,
    pub contents: Vec<WikiHeading>,
    /// Their titles.
    pub categories: Vec<String>,
    /// Loops, and limits that were reached.
    pub notices: Vec<String>,
    /// Markup that is shown as text.
    pub not_understood: Vec<String>,
}

#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct WikiPage {
    pub title: String,
    /// Its wikitext. Null if there is no such page.
    pub text: Option<String>,
    pub body: WikiBody,
    /// Only the GM has the page.
    pub secret: bool,
    /// What its secret passages say. Only the GM is sent any.
    pub passages: Vec<String>,
    pub revision: Option<WikiRevision>,
    pub redirected_from: Option<String>,
    /// The id of the section that the redirect leads to.
    pub section: Option<String>,
    /// The pages that it lies under, the highest first.
    pub parents: Vec<String>,
    pub subpages: Vec<WikiEntry>,
    pub is_category: bool,
    pub is_file: bool,
    /// A file's address.
    pub picture: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct WikiRevision {
    pub title: String,
    /// Counts, from 1, the page's revisions that this viewer has.
    pub number: u32,
    /// In seconds since 1970.
    pub at: i64,
    pub author: String,
    pub comment: String,
    pub minor: bool,
    /// In bytes. Null if its text is unknown.
    pub size: Option<i64>,
    /// Players do not have it.
    pub secret: bool,
}

#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct WikiRevisions {
    /// The newest first.
    pub revisions: Vec<WikiRevision>,
    pub more: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum WikiMark {
    Plain,
    Removed,
    Added,
    Found,
}

#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct WikiRun {
    pub mark: WikiMark,
    pub text: String,
}

#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct WikiVersion {
    pub revision: WikiRevision,
    pub text: String,
    pub body: WikiBody,
    /// Each stretch that differs from the version it is compared with.
    pub changes: Vec<Vec<WikiRun>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum WikiListKind {
    /// Every page or, given words, those with them in their titles.
    Pages,
    Categories,
    /// Pages that are linked to and not written.
    Wanted,
    /// Of the category named.
    Members,
    /// The pages that link to, include or show the one named, or a redirect to it.
    Backlinks,
    /// The pages that are named after or link to a part of the game, such as `Quest:The Drowned Bell`.
    Mentions,
    /// The pages that have the words.
    Search,
}

#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct WikiEntry {
    pub title: String,
    pub secret: bool,
    pub redirect: Option<String>,
    /// A category's members, or the links to a wanted page.
    pub count: u32,
    /// Where a search found its words.
    pub excerpt: Vec<WikiRun>,
}

#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct WikiList {
    pub entries: Vec<WikiEntry>,
    pub more: bool,
}

#[derive(Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum WikiSaved {
    Saved {
        title: String,
        /// Someone else's edit was merged with it.
        merged: bool,
    },
    /// Nothing was saved, since someone else has changed the same lines.
    Conflict {
        /// The base for the next try.
        theirs: String,
        /// Both edits, with the lines in conflict between marks.
        marked: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct WikiImported {
    pub new_pages: u32,
    /// Pages that were here, and gained revisions.
    pub changed_pages: u32,
    pub new_revisions: u32,
    /// Revisions that were here already.
    pub known_revisions: u32,
    /// New revisions whose text the file does not have.
    pub without_text: u32,
    /// Pages whose secret passages a newer revision would have replaced. It went into their history instead.
    pub kept_pages: u32,
}
