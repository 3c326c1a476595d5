//! Beginning an adventure, and following its guide.

use fablehowl_rules::{Id, pack::Entry};

use super::LivePlay;
use crate::{
    Flow, Game,
    realm::{Adventure, Change, Progress},
    tale,
    view::Tone,
};

impl<'c, G: Game> LivePlay<'c, '_, G> {
    fn find_adventure(&self, id: Id) -> Flow<(&'c Entry<Adventure>, Option<Progress>)> {
        let progress = self.world().realm.adventures.iter().find(|it| it.adventure == id).cloned();
        Ok((self.entry(&G::gazetteer(self.content()).plans.adventures, id)?, progress))
    }

    pub(super) fn begin_adventure(&mut self, id: Id) -> Flow<()> {
        let (adventure, None) = self.find_adventure(id)? else {
            return Err(self.refuse(tale!["That adventure has already begun."]));
        };
        // Its set-up would fill the GM's log with bookkeeping.
        let first_line = self.table.lines.len();
        adventure.commands.iter().try_for_each(|command| self.obey(command))?;
        let news = self.table.lines.split_off(first_line);
        self.tell(|_| tale![&adventure.name, " begins."].tone(Tone::Heading).newsworthy());
        self.table.lines.extend(news.into_iter().filter(|told| told.heard_by(crate::Viewer::Onlooker).is_some()));
        self.change(Change::ProgressSet(Box::new(Progress { adventure: id, chapter: Some(0), cued: Vec::new() })));
        Ok(())
    }

    pub(super) fn turn_to(&mut self, id: Id, chapter: Option<usize>) -> Flow<()> {
        let (adventure, Some(progress)) = self.find_adventure(id)? else {
            return Err(self.refuse(tale!["That adventure has not begun."]));
        };
        let line = match chapter.map(|chapter| adventure.chapters.get(chapter)) {
            None => tale!["The guide to ", &adventure.name, " is put away."],
            Some(Some(chapter)) => tale!["The guide is open at ", &chapter.title, "."],
            Some(None) => return Err(self.refuse(tale![&adventure.name, " has no such chapter."])),
        };
        self.tell(|_| line.tone(Tone::Quiet).for_the_gm());
        self.change(Change::ProgressSet(Box::new(Progress { chapter, ..progress })));
        Ok(())
    }

    pub(super) fn give_cue(&mut self, id: Id, index: usize) -> Flow<()> {
        let (adventure, progress) = self.find_adventure(id)?;
        let found =
            progress.and_then(|it| Some((adventure.chapters.get(it.chapter?)?.cues.get(index)?, it.chapter?, it)));
        let (cue, chapter, mut progress) =
            found.ok_or_else(|| self.refuse(tale!["The guide has no such cue open."]))?;
        if progress.cued.contains(&(chapter, index)) {
            self.forbid(tale!["That has been done."])?;
        }
        progress.cued.push((chapter, index));
        self.change(Change::ProgressSet(Box::new(progress)));
        cue.commands.iter().try_for_each(|command| self.obey(command))
    }
}
