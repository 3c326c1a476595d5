//! Holds a step's expectations against what its viewer is shown.

use std::{collections::BTreeMap, fmt::Debug};

use fablehowl_campaign::{
    Command, Shows, Viewer,
    view::{Card, EffectChip, Line, Offer, Prompt, Sheet, TableView},
};
use fablehowl_rules::{
    Explained, Id,
    pack::{Fault, did_you_mean},
};

use super::{
    expect::{Effect, Expect, Number, OfACreature, OfTheTable, Spoils},
    rehearsal::{Rehearsal, working},
    shorthand::Several,
};

/// What was found instead, if it does not hold.
type Verdict = Result<(), String>;

pub(super) struct Judge<'r, G: Shows> {
    rehearsal: &'r Rehearsal<G>,
    viewer: Viewer,
    table: TableView,
}

impl<'r, G: Shows> Judge<'r, G> {
    pub fn faults(rehearsal: &'r Rehearsal<G>, expect: &Expect) -> Vec<Fault> {
        let judge = Self { rehearsal, viewer: expect.viewer, table: rehearsal.view(expect.viewer) };
        let table = expect.of_the_table.iter().map(|(claim, spot)| (judge.the_table(claim), spot));
        let creatures = expect.of_creatures.iter().map(|(who, claim, spot)| (judge.a_creature(*who, claim), spot));
        let mut faults: Vec<_> =
            table.chain(creatures).filter_map(|(verdict, spot)| Some(spot.fault(verdict.err()?))).collect();
        faults.sort_by_key(|fault| fault.line);
        faults
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.rehearsal.records.iter().flat_map(|record| &record.lines).filter_map(|told| told.heard_by(self.viewer))
    }

    fn log(&self) -> String {
        self.lines().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    fn the_table(&self, claim: &OfTheTable) -> Verdict {
        let fight = || self.table.fight.as_ref().ok_or("There is no fight under way.".to_owned());
        match claim {
            OfTheTable::Fight(wanted) => same(wanted, &fight().is_ok()),
            OfTheTable::Round(round) => same(round, &fight()?.round),
            OfTheTable::Order(order) => self.same_creatures(order, fight()?.order.clone()),
            OfTheTable::Acting(who) => self.same_creatures(&[*who], fight()?.acting.into_iter().collect()),
            OfTheTable::Creatures(all) => {
                self.same_creatures(all, self.table.cards.iter().map(|card| card.id).collect())
            }
            OfTheTable::Purse(gold) => same(gold, &self.table.purse),
            OfTheTable::Clock(clock) => has_words(&self.table.clock, clock),
            OfTheTable::Spoils(spoils) => {
                let found = self.table.spoils.as_ref().map(|found| Spoils {
                    experience: found.experience,
                    gold: found.gold,
                    items: found.items.iter().map(|stack| (stack.item, stack.count)).collect(),
                });
                same(spoils, &found.unwrap_or_default())
            }
            OfTheTable::Log(passages) => {
                let (log, mut read) = (self.log(), 0);
                let plain = plain(&log);
                passages.iter().try_for_each(|words| {
                    let after = if read == 0 { "" } else { " after the words before it" };
                    let found = find(&plain[read..], words);
                    read += found.ok_or_else(|| format!("The log does not say \"{words}\"{after}. It says: {log}"))?;
                    Ok(())
                })
            }
            OfTheTable::NotLog(passages) => match passages.iter().find(|words| says(&self.log(), words)) {
                Some(words) => Err(format!("The log says \"{words}\": {}", self.log())),
                None => Ok(()),
            },
            OfTheTable::Figures(wanted) => {
                let figures = self.lines().flat_map(|line| &line.figures);
                let figures: Vec<_> = figures.map(|figure| (figure.label.as_str(), &figure.value)).collect();
                wanted.iter().try_for_each(|(label, Several(wanted))| {
                    let found = figures.iter().filter(|(each, _)| plain(each) == plain(label));
                    let found: Vec<_> = found.map(|(_, value)| *value).collect();
                    if found.is_empty() && !wanted.is_empty() {
                        return Err(lacks("figure", label, figures.iter().map(|(label, _)| *label)));
                    }
                    same_numbers(label, wanted, &found)
                })
            }
            OfTheTable::Prompts(wanted) => {
                let text = |Prompt { caption, title, text, notes, facts, .. }: &Prompt| {
                    format!("{caption}: {title}. {text} {} {notes}", facts.join(". "))
                };
                same_texts(wanted, self.table.prompts.iter().map(text).collect())
            }
            OfTheTable::Goods(wanted) => {
                let goods = self.rehearsal.campaign.camp(self.viewer, None).goods;
                same(
                    wanted,
                    &goods.iter().map(|it| (self.rehearsal.campaign.world.realm.base_of(it.item), it.count)).collect(),
                )
            }
            OfTheTable::Asked(wanted) => {
                let asked = self.rehearsal.asked.iter().filter(|(viewer, _)| *viewer == self.viewer);
                same_texts(wanted, asked.map(|(_, prompt)| prompt.clone()).collect())
            }
        }
    }

    fn same_creatures(&self, wanted: &[Id], found: Vec<Id>) -> Verdict {
        let ids = wanted.iter().map(|word| self.rehearsal.cast.find(*word)).collect::<Result<Vec<_>, _>>()?;
        let name = |id: &Id| self.table.cards.iter().find(|card| card.id == *id).map_or(id.as_str(), |card| &card.name);
        let names: Vec<_> = found.iter().map(name).collect();
        if ids == found { Ok(()) } else { Err(format!("Expected {wanted:?}, found {names:?}.")) }
    }

    fn a_creature(&self, word: Id, claim: &OfACreature) -> Verdict {
        let id = self.rehearsal.cast.find(word)?;
        let card = self.table.cards.iter().find(|card| card.id == id);
        let card = card.ok_or_else(|| format!("\"{word}\" is not at the table, as far as this viewer knows."))?;
        let secret = || format!("This viewer is not shown that about \"{word}\".");
        let sheet = || self.rehearsal.campaign.sheet(self.viewer, id).ok_or_else(secret);
        let Card { health, facts, .. } = card;
        match claim {
            OfACreature::Name(name) => same(name, &card.name),
            OfACreature::Summary(words) => has_words(&facts.summary, words),
            OfACreature::Side(side) => same(side, &card.side),
            OfACreature::Presence(presence) => same(presence, &card.presence),
            OfACreature::Life(life) => same(life, &card.life),
            OfACreature::Health(now) => same(now, &health.now.ok_or_else(secret)?),
            OfACreature::MaxHealth(most) => same(most, &health.most.ok_or_else(secret)?),
            OfACreature::Shield(shield) => same(shield, &health.shield.ok_or_else(secret)?),
            OfACreature::Looks(word) => same(&plain(word), &plain(&health.word)),
            OfACreature::Secret(wanted) => same(wanted, &health.now.is_none()),
            OfACreature::Yours(yours) => same(yours, &card.yours),
            OfACreature::Level(level) => {
                let stage = self.rehearsal.campaign.stage();
                let who = stage.world().find(id).filter(|_| card.has_sheet).ok_or_else(secret)?;
                same(level, &G::level(&stage, who))
            }
            OfACreature::Experience(experience) => {
                same(experience, &sheet()?.facts.progress.ok_or("This creature gains no experience.")?.experience)
            }
            OfACreature::Gold(gold) => same(gold, &sheet()?.gold),
            OfACreature::Banked(gold) => same(gold, &sheet()?.banked),
            OfACreature::Unspent(words) => has_words(facts.unspent.as_deref().unwrap_or_default(), words),
            OfACreature::Numbers(numbers) => numbers_of(&sheet()?, numbers),
            OfACreature::Effects(Several(effects)) => same_effects(effects, &card.effects),
            OfACreature::Marks(marks) => {
                same_texts(marks, facts.marks.iter().map(|mark| format!("{}: {}", mark.name, mark.detail)).collect())
            }
            OfACreature::Pools(pools) => pools.iter().try_for_each(|(name, left)| {
                let pool = facts.pools.iter().find(|pool| plain(&pool.name) == plain(name));
                let pool = pool.ok_or_else(|| lacks("pool", name, facts.pools.iter().map(|pool| &*pool.name)))?;
                same(left, &pool.left).map_err(|found| format!("{name}: {found}"))
            }),
            OfACreature::Slots(slots) => slots.iter().try_for_each(|(name, words)| {
                let slot = facts.slots.iter().find(|slot| plain(&slot.name) == plain(name));
                let slot = slot.ok_or_else(|| lacks("slot", name, facts.slots.iter().map(|slot| &*slot.name)))?;
                has_words(&format!("{:?}: {}. {}", slot.state, slot.detail, slot.until), words)
            }),
            OfACreature::At([x, y]) => {
                let token = self.table.grid.iter().flat_map(|grid| &grid.tokens).find(|token| token.who == id);
                same(&Some((*x, *y)), &token.map(|token| (token.at.x, token.at.y)))
            }
            OfACreature::Carries(items) => {
                let gear = sheet()?.facts.gear;
                items.iter().try_for_each(|(item, count)| {
                    let campaign = &self.rehearsal.campaign;
                    G::item_name(&campaign.content, campaign.world.realm.base_of(*item))?;
                    let lines = gear.iter().filter(|line| line.slot.is_none() && line.entry.id == *item);
                    same(count, &lines.map(|line| line.count).sum()).map_err(|found| format!("{item}: {found}"))
                })
            }
            OfACreature::Gear(wanted) => {
                let cards = sheet()?.facts.gear.into_iter().map(|line| line.entry);
                same_texts(
                    wanted,
                    cards.map(|it| format!("{}. {}. {}", it.name, it.caption, it.rules.join(" "))).collect(),
                )
            }
            OfACreature::Wears(items) => {
                let worn = sheet()?.facts.gear.into_iter().filter(|line| line.slot.is_some());
                same(&sorted(items.clone()), &sorted(worn.map(|line| line.entry.id).collect()))
            }
            OfACreature::Knows(entries) => self.knows(&sheet()?, entries),
            OfACreature::Can(offers) => {
                let sheet = sheet()?;
                offers.iter().try_for_each(|word| match &offer(&sheet, word)?.barred {
                    Some(reason) => Err(format!("\"{word}\" is barred: {reason}")),
                    None => Ok(()),
                })
            }
            OfACreature::Cannot(offers) => {
                let sheet = sheet()?;
                offers.iter().try_for_each(|(word, words)| match &offer(&sheet, word)?.barred {
                    Some(reason) if says(reason, words) => Ok(()),
                    Some(reason) => Err(format!("\"{word}\" is barred for another reason: {reason}")),
                    None => Err(format!("\"{word}\" is not barred.")),
                })
            }
            OfACreature::Targets(offers) => {
                let sheet = sheet()?;
                offers.iter().try_for_each(|(word, wanted)| {
                    let candidates = offer(&sheet, word)?.targeting.iter().flat_map(|targeting| &targeting.candidates);
                    self.same_creatures(wanted, candidates.map(|candidate| candidate.id).collect())
                })
            }
        }
    }

    fn knows(&self, sheet: &Sheet, wanted: &BTreeMap<Id, bool>) -> Verdict {
        let catalog = self.rehearsal.campaign.catalog(Viewer::Gm).entries;
        wanted.iter().try_for_each(|(id, wanted)| {
            if catalog.iter().all(|entry| entry.id != *id) {
                let hint = did_you_mean(id.as_str(), catalog.iter().map(|entry| entry.id.as_str()));
                return Err(format!("The packs have no entry \"{id}\".{hint}"));
            }
            let known = sheet.facts.lists.iter().flat_map(|list| &list.entries).any(|entry| entry.id == *id);
            same(wanted, &known).map_err(|found| format!("{id}: {found}"))
        })
    }
}

/// An offer goes by the id of its action, or else by its label.
fn offer<'s>(sheet: &'s Sheet, word: &str) -> Result<&'s Offer, String> {
    let name = |offer: &'s Offer| match &offer.command {
        Command::Act { action, .. } => action.as_str(),
        _ => &offer.label,
    };
    let found = sheet.offers.iter().find(|offer| plain(name(offer)) == plain(word));
    found.ok_or_else(|| lacks("offer", word, sheet.offers.iter().map(name)))
}

fn numbers_of(sheet: &Sheet, wanted: &BTreeMap<String, Several<Number>>) -> Verdict {
    let all = || sheet.facts.groups.iter().flat_map(|group| &group.numbers).chain(&sheet.card.facts.glance);
    wanted.iter().try_for_each(|(word, Several(wanted))| {
        let by_key = all().find(|number| number.key.is_some_and(|key| key.as_str() == word));
        let number = by_key.or_else(|| all().find(|number| plain(&number.label) == plain(word)));
        let names = all().map(|number| number.key.map_or(&*number.label, |key| key.as_str()));
        same_numbers(word, wanted, &[&number.ok_or_else(|| lacks("number", word, names))?.value])
    })
}

fn same_numbers(name: &str, wanted: &[Number], found: &[&Explained]) -> Verdict {
    let fail = |expected: String| {
        let found: Vec<_> = found.iter().map(|value| working(value)).collect();
        Err(format!("{name}: expected {expected}, found {}.", found.join("; ")))
    };
    if !wanted.iter().map(|number| number.total).eq(found.iter().map(|value| value.total)) {
        let totals: Vec<_> = wanted.iter().map(|number| number.total.to_string()).collect();
        return fail(if totals.is_empty() { "none".to_owned() } else { totals.join("; ") });
    }
    for (number, value) in wanted.iter().zip(found) {
        let named = |words| value.parts.iter().filter(move |part| says(&part.label, words));
        for (parts, outweighed, kind) in [(&number.parts, false, "a part"), (&number.outweighed, true, "an outweighed")]
        {
            for (words, amount) in parts {
                if !named(words).any(|part| (part.amount, part.outweighed) == (*amount, outweighed)) {
                    return fail(format!("{kind} \"{words}\" of {amount:+}"));
                }
            }
        }
        if let Some(words) = number.house.iter().find(|words| !named(words).any(|part| part.house)) {
            return fail(format!("\"{words}\" to be marked as a house ruling"));
        }
    }
    Ok(())
}

/// In the order gained.
fn same_effects(wanted: &[Effect], found: &[EffectChip]) -> Verdict {
    let fits = |(effect, chip): (&Effect, &EffectChip)| {
        effect.kind == chip.kind
            && effect.name.as_ref().is_none_or(|words| says(&chip.name, words))
            && effect.strength.is_none_or(|strength| chip.strength == Some(strength))
            && effect.rounds.is_none_or(|rounds| chip.rounds == Some(rounds))
            && effect.lasts.as_ref().is_none_or(|words| says(&chip.lasts, words))
            && effect.outweighed.is_none_or(|outweighed| chip.outweighed == outweighed)
    };
    if wanted.len() == found.len() && wanted.iter().zip(found).all(fits) {
        return Ok(());
    }
    let found = found.iter().map(|chip| {
        let strength = chip.strength.map(|strength| format!("strength {strength}, ")).unwrap_or_default();
        format!("{} ({strength}{}{})", chip.kind, chip.lasts, if chip.outweighed { ", outweighed" } else { "" })
    });
    Err(format!("The effects differ. Found [{}].", found.collect::<Vec<_>>().join(", ")))
}

fn same_texts(wanted: &[String], found: Vec<String>) -> Verdict {
    let fits = wanted.len() == found.len() && wanted.iter().zip(&found).all(|(words, text)| says(text, words));
    if fits { Ok(()) } else { Err(format!("Expected {wanted:?}, found {found:?}.")) }
}

fn same<T: PartialEq + Debug>(wanted: &T, found: &T) -> Verdict {
    if wanted == found { Ok(()) } else { Err(format!("Expected {wanted:?}, found {found:?}.")) }
}

/// No words stand for no text.
fn has_words(text: &str, words: &str) -> Verdict {
    if text == words || says(text, words) { Ok(()) } else { Err(format!("Expected \"{words}\", found \"{text}\".")) }
}

fn lacks<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.collect();
    let hint = did_you_mean(word, known.iter().copied());
    format!("There is no {what} \"{word}\".{hint} Found [{}].", known.join(", "))
}

fn sorted(mut ids: Vec<Id>) -> Vec<Id> {
    ids.sort();
    ids
}

fn plain(text: &str) -> String {
    text.trim().to_lowercase()
}

/// Where the words end in a plain text. Letter case is ignored, and "6 damage" is not found in "16 damage".
fn find(text: &str, words: &str) -> Option<usize> {
    let words = plain(words);
    let is_digit = |letter: char| letter.is_ascii_digit();
    let splits_a_number = |at: usize| text[..at].ends_with(is_digit) && text[at..].starts_with(is_digit);
    let mut ends = text.match_indices(&words).map(|(start, _)| (start, start + words.len()));
    ends.find(|(start, end)| start < end && !splits_a_number(*start) && !splits_a_number(*end)).map(|(_, end)| end)
}

pub(super) fn says(text: &str, words: &str) -> bool {
    find(&plain(text), words).is_some()
}
