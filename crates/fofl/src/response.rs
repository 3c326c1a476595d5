//! What reactions do about their cue.

use std::cell::Cell;

use fablehowl_campaign::Who;
use fablehowl_rules::{Explain, Id, Sum, divide_up};

use crate::{
    bar::name_of,
    doing::Doing,
    pack::{Content, Leaves},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Response {
    pub guard: i32,
    pub boost: i32,
    /// What lessens the damage, by how much, and what share it then leaves.
    softened_by: Option<Id>,
    off: i32,
    pub leaves: Leaves,
    pub intercepted_by: Option<Who>,
    pub followed_by: Option<Who>,
    pub cancelled: bool,
}

impl Response {
    pub const NONE: Self = Self {
        guard: 0,
        boost: 0,
        softened_by: None,
        off: 0,
        leaves: Leaves::All,
        intercepted_by: None,
        followed_by: None,
        cancelled: false,
    };

    #[inline]
    pub fn soften(&mut self, by: Id, off: i32, leaves: Leaves) {
        self.softened_by = Some(by);
        (self.off, self.leaves) = (self.off.saturating_add(off.max(0)), self.leaves.max(leaves));
    }

    /// F21: half rounds up.
    #[inline]
    pub fn lessen<E: Explain>(&self, content: &Content, sum: &mut Sum<E>) {
        let Some(by) = self.softened_by else { return };
        let left = (sum.total() - self.off).max(0);
        let left = match self.leaves {
            Leaves::All => left,
            Leaves::Half => divide_up(left, 2),
            Leaves::Nothing => 0,
        };
        sum.become_(left, || name_of(content, by));
    }
}

/// What the steps of one reaction are told, and what they add to.
#[derive(Clone)]
pub(crate) struct Reply {
    pub ally: Option<Who>,
    /// If its cue is a hit.
    pub attack_roll: i32,
    pub response: Cell<Response>,
}

impl Doing<'_> {
    /// Only a reaction has a cue to do anything about.
    #[inline]
    pub fn respond(&self, change: impl FnOnce(&mut Response)) {
        if let Some(reply) = self.reply {
            let mut response = reply.response.get();
            change(&mut response);
            reply.response.set(response);
        }
    }
}
