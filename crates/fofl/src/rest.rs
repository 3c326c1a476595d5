//! F23: long and short rests, and readying things at a long one (F54).

use fablehowl_campaign::{Ask, AskOption, Flow, Life, Presence, Table, Timer, Who, tale, view::Tone};
use fablehowl_rules::{Id, Percent, pack::Entry, prose::listed, words};

use crate::{
    Choice, Fofl, Play, choice, cost, dying,
    happening::Happening,
    numbers::Trait,
    outfit::Outfit,
    pack::{Content, Item, Per, Readies},
};

words!(Rest { Long = "Long rest", Short = "Short rest" });

pub(crate) fn rest<T: Table<Fofl>>(
    play: &mut Play<'_, T>,
    resting: &[Who],
    kind: Option<Id>,
    quality: Percent,
) -> Flow<()> {
    let kind = kind
        .map_or(Ok(Rest::Long), |kind| kind.to_string().try_into())
        .map_err(|cause: String| play.refuse(tale![cause]))?;
    let (settings, now) = (&play.content().settings, play.world().clock);
    let hours = settings.hours_between_long_rests;
    let present = resting
        .iter()
        .map(|who| &play.stage[*who])
        .filter(|it| it.presence == Presence::Present && it.life != Life::Dead);
    let opens = present.filter_map(|it| it.body.rested).max().map(|last| last.after(i64::from(hours) * 60));
    if let Some(opens) = opens.filter(|opens| kind == Rest::Long && now < *opens) {
        play.forbid(tale![format!("Long rests must be at least {hours} hours apart. The next can start on {opens}.")])?;
    }
    for &who in resting {
        while dying::is_dying(&play.stage[who]) {
            dying::save(play, who)?;
        }
    }
    let until =
        now.after(if kind == Rest::Long { settings.long_rest_minutes } else { settings.short_rest_minutes }.into());
    play.tell(|_| {
        tale![format!("The party takes a {}, until {until}.", kind.label().to_lowercase())].tone(Tone::Heading)
    });
    play.move_clock(until)?;
    for &who in resting {
        if play.stage[who].life == Life::Dead {
            continue;
        }
        play.end_effects(who, |it| it.timer.belongs_to_a_fight() || (kind == Rest::Long && it.timer == Timer::Rest));
        match kind {
            Rest::Short => take_a_breath(play, who),
            Rest::Long => sleep(play, who, quality)?,
        }
    }
    Ok(())
}

fn take_a_breath<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) {
    cost::renew(play, who, Per::ShortRest);
    let content = play.content();
    for system in content.systems.iter().filter(|system| !system.earned) {
        let mut left = i32::from(system.short_rest);
        for pool in system.pools.iter().rev() {
            let back = play.stage[who].has_spent(pool.id).min(left);
            if back > 0 {
                cost::spend(play, who, pool.id, -back);
                play.tell(|stage| {
                    let tale =
                        tale![who, " regains ", cost::points_in_words(content, pool.id, back), "."].tone(Tone::Help);
                    if stage[who].veil.numbers { tale.for_the_gm() } else { tale }
                });
                left -= back;
            }
        }
    }
}

fn sleep<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who, quality: Percent) -> Flow<()> {
    let health = quality.of_up(play.stage.profile(who).most_health);
    if play.stage[who].life == Life::Fallen {
        play.raise(who, health);
    } else if play.stage[who].wounds > 0 {
        play.mend(who, health);
    }
    cost::renew(play, who, Per::LongRest);
    play.emit_own(Happening::Rested { who: play.id(who), until: play.world().clock });
    ready(play, who)
}

impl Outfit {
    pub fn readies<'c>(&self, content: &'c Content) -> Option<&'c Readies> {
        content.systems[self.system?].readies.as_ref()
    }

    /// How many things it readies.
    pub fn ready_count(&self, content: &Content) -> i32 {
        let count = |it: &Readies| self.numbers.worth(&it.count, Default::default());
        self.readies(content)
            .map_or(0, |it| count(it).saturating_add(self.tally.bonuses[Trait::Readied as usize]).max(1))
    }

    pub fn can_ready(&self, content: &Content, item: &Entry<Item>) -> bool {
        self.readies(content).is_some_and(|it| item.tags.contains(&it.tag)) && item.level <= self.numbers.level
    }
}

fn ready<T: Table<Fofl>>(play: &mut Play<'_, T>, who: Who) -> Flow<()> {
    let (content, outfit) = (play.content(), play.stage.profile(who).outfit.clone());
    let Some(Readies { name, .. }) = outfit.readies(content) else { return Ok(()) };
    let open: Vec<&Entry<Item>> = content.items.iter().filter(|item| outfit.can_ready(content, item)).collect();
    let (count, had) = (open.len().min(outfit.ready_count(content) as usize), play.stage[who].body.readied.clone());
    let mut items: Vec<Id> = Vec::new();
    while items.len() < count && count < open.len() && play.stage[who].presence == Presence::Present {
        let picked = play.choose(Choice::Ready { who }, |_| {
            let left = open.iter().enumerate().filter(|(_, item)| !items.contains(&item.id));
            let left = left.map(|(place, it)| AskOption {
                id: it.id,
                value: place as i32,
                label: it.name.clone(),
                detail: it.text.clone(),
            });
            let keep = choice::declining(if items.is_empty() { "The same as before" } else { "The rest as before" });
            Ask {
                of: Some(who),
                habit: choice::READYING,
                prompt: tale!["Which ", name, " does ", who, " ready? Pick ", items.len() + 1, " of ", count, "."],
                options: [keep].into_iter().chain(left).collect(),
                advised: Some(Choice::DECLINE),
            }
        })?;
        let Some(item) = usize::try_from(picked).ok().and_then(|place| open.get(place)) else { break };
        items.push(item.id);
    }
    let kept = had.iter().copied().filter(|id| open.iter().any(|item| item.id == *id));
    for id in kept.chain(open.iter().map(|item| item.id)) {
        if items.len() < count && !items.contains(&id) {
            items.push(id);
        }
    }
    play.tell(|stage| {
        let tale = tale![who, " readies ", listed(items.iter().map(|id| content.items.name(*id))), "."];
        if stage[who].veil.numbers || items.is_empty() { tale.for_the_gm() } else { tale }
    });
    play.emit_own(Happening::Readied { who: play.id(who), items });
    Ok(())
}
