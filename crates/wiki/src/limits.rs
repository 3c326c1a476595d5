//! The limits that docs/wiki.md lists. With them, the work on a page is in proportion to its size.

/// In bytes, as in MediaWiki.
pub const LARGEST_PAGE: usize = 2 << 20;
pub const LONGEST_TITLE: usize = 255;
/// In characters.
pub const LONGEST_COMMENT: usize = 500;

/// Of templates, parameters and functions within each other.
pub const DEEPEST_EXPANSION: usize = 100;
/// The bytes that expanding a page may read and write, counted at every level.
pub const EXPANSION_BUDGET: usize = 12 << 20;
pub const LARGEST_EXPANDED: usize = 2 * LARGEST_PAGE;
/// Pages that one page may include or ask after.
pub const MOST_INCLUDED: usize = 1000;
/// Of HTML elements within each other.
pub const DEEPEST_HTML: usize = 100;
/// In all of a page's category trees together.
pub const MOST_BRANCHES: usize = 2000;
