//! `<categorytree>`, drawn at once to the depth asked.

use super::Renderer;
use crate::{Namespace, Title, escape, limits::MOST_BRANCHES};

const DEEPEST: usize = 20;

struct Tree<'t> {
    mode: &'t str,
    depth: usize,
    /// From the root to the category being listed.
    path: Vec<Title>,
    html: String,
}

fn is_on(option: Option<&str>) -> bool {
    option.is_some_and(|it| !matches!(it.to_ascii_lowercase().as_str(), "off" | "no" | "false" | "0"))
}

impl Renderer<'_> {
    pub(super) fn category_tree<'o>(&mut self, name: &str, option: &dyn Fn(&str) -> Option<&'o str>) -> String {
        let root = Title::parse(name, Namespace::CATEGORY, self.site).filter(|_| self.is_for_reading);
        let Some(root) = root else { return "<div></div>".to_owned() };
        let mode = option("mode").unwrap_or("categories").to_ascii_lowercase();
        if mode == "parents" {
            self.not_understood("<categorytree mode=parents>".to_owned());
        }
        let depth = option("depth").and_then(|it| it.parse().ok()).unwrap_or(1).min(DEEPEST);
        let mut tree = Tree { mode: &mode, depth, path: Vec::new(), html: String::new() };
        if is_on(option("hideroot")) || is_on(option("onlyroot")) {
            tree.depth = depth.max(1);
            self.branches(root, &mut tree);
        } else {
            self.branch(root, &mut tree);
        }
        match tree.html.as_str() {
            "" => format!("<div class=\"category-tree\">Nothing to list in {} yet.</div>", escape::inert(name)),
            items => format!("<div class=\"category-tree\"><ul>{items}</ul></div>"),
        }
    }

    fn branches(&mut self, category: Title, tree: &mut Tree<'_>) {
        let mut members = if self.branches_left > 0 { self.source.members(&category) } else { Vec::new() };
        self.branches_left = self.branches_left.saturating_sub(1);
        members.retain(|member| match member.namespace() {
            Namespace::CATEGORY => true,
            Namespace::FILE => tree.mode == "all",
            _ => matches!(tree.mode, "all" | "pages"),
        });
        members
            .sort_by_key(|member| (member.namespace() != Namespace::CATEGORY, member.namespace() == Namespace::FILE));
        tree.path.push(category);
        for member in members {
            if self.branches_left == 0 {
                self.notice(format!(
                    "A page's category trees can have {MOST_BRANCHES} branches. The rest are left out."
                ));
                break;
            }
            self.branches_left -= 1;
            self.branch(member, tree);
        }
        tree.path.pop();
    }

    fn branch(&mut self, title: Title, tree: &mut Tree<'_>) {
        let is_category = title.namespace() == Namespace::CATEGORY;
        let label = escape::inert(if is_category { title.name() } else { title.as_str() });
        let class = if is_category { " class=\"branch\"" } else { "" };
        tree.html.push_str(&format!("<li{class}>{}", self.page_link(&title, "", &label)));
        if tree.path.contains(&title) {
            self.notice(format!("{title} lies within itself, so its tree stops there."));
            tree.html.push_str(" <span class=\"error\">(loops back)</span>");
        } else if is_category && tree.path.len() < tree.depth {
            tree.html.push_str("<ul>");
            self.branches(title, tree);
            tree.html.push_str("</ul>");
        }
        tree.html.push_str("</li>");
    }
}
