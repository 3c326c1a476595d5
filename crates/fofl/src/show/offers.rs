//! What a creature can do, and why not.

use fablehowl_campaign::{
    Command, How, Shape, Square, Who,
    view::{Aiming, Candidate, Footprint, Odds, Offer, Targeting, Variant},
};
use fablehowl_rules::{
    Id,
    prose::{capitalised, listed},
};

use super::{odds::with_odds, outlook};
use crate::{
    Bar, Lens, Move, Plan, action,
    cost::{self, Bill},
    numbers::Category,
    odds::{Forecast, known},
    pack::{Aim, Step},
    plan, runes,
    situation::Situation,
    targets,
    vampirism::{self, Vampirism},
};

pub(super) fn reason(lens: &Lens<'_>, who: Who, bar: Option<Bar>) -> Option<String> {
    bar.map(|bar| bar.words(lens.stage, who).text(lens))
}

pub(super) fn all(lens: &Lens<'_>, who: Who, odds: Odds) -> Vec<Offer> {
    let stage = lens.stage;
    let is_offered = |it: &Move<'_>| match it.action.category {
        Category::Reaction => !it.action.prepared.is_empty(),
        _ => !it.is_basic() || plan::unmet(stage, who, it).is_none(),
    };
    let mut moves: Vec<Move<'_>> = Move::all(stage, who).filter(is_offered).collect();
    moves.sort_by_key(|it| (it.action.category == Category::Reaction, it.action.category));
    let mut forecast = (odds == Odds::Exact).then(|| Forecast::new(known(lens, who), who));
    let offers = moves.iter().map(|it| match &mut forecast {
        Some(forecast) => with_odds(lens, forecast, of_move(lens, who, it), it),
        None => of_move(lens, who, it),
    });
    offers.chain(making(lens, who)).chain(undoing(lens, who)).collect()
}

fn command(lens: &Lens<'_>, who: Who, action: Id, how: How) -> Command {
    Command::Act { who: lens.stage[who].id, action, targets: Vec::new(), how }
}

pub(super) fn of_move<'c>(lens: &Lens<'c>, who: Who, it: &Move<'c>) -> Offer {
    let (stage, world) = (lens.stage, lens.stage.world());
    let bar = |how: How, on_self: bool| Plan::new(stage, who, it, how, on_self).bar(stage, who, it);
    let may_be_own = it.action.on_self.is_some() && targets::bar(stage, who, it, who).is_none();
    let best_bar =
        |how: How| bar(how, it.action.targets == Aim::User).filter(|_| !may_be_own || bar(how, true).is_some());
    let plan = Plan::new(stage, who, it, How::default(), it.action.targets == Aim::User);
    let ways = ways(lens, who, it, &plan);
    let how = ways.iter().map(|(how, _)| *how).find(|how| best_bar(*how).is_none()).unwrap_or_default();
    let label = match plan.category {
        Category::Reaction => format!("Prepare {}", it.name()),
        _ => it.name().to_owned(),
    };
    let mut offer = Offer {
        text: it.text().to_owned(),
        facts: outlook::facts(stage, who, it, &Plan::new(stage, who, it, how, false)),
        barred: reason(lens, who, best_bar(how)),
        ..Offer::new(label, plan.category.label(), command(lens, who, it.id, how))
    };
    let most = |how: How| targets::most(stage, who, it, Plan::new(stage, who, it, how, false).upcast());
    let is_ranged = it.action.area.map_or(it.action.targets != Aim::User, |area| area.shape == Shape::Burst);
    offer.range = world.square(who).filter(|_| is_ranged).map(|at| world.grid.around(at, it.range(stage.profile(who))));
    if let Some(at) = world.square(who).filter(|_| targets::is_aimed_at_a_square(stage, who, it)) {
        offer.aiming = Some(aiming(lens, it, at));
    } else if most(how) > 0 {
        // Where only one of its two categories is open, only the targets that go with that one are.
        let is_open =
            |target: Who| offer.barred.is_some() || it.action.on_self.is_none() || bar(how, target == who).is_none();
        let seen = || world.everyone().filter(|each| lens.sees(*each) && is_open(*each));
        let attacks = it.action.has(|step| matches!(step, Step::Strike { .. } | Step::Attack { .. }));
        let open = seen().filter(|each| targets::bar(stage, who, it, *each).is_none());
        let candidates: Vec<_> = open.map(|each| candidate(lens, who, each, attacks)).collect();
        if candidates.is_empty() && offer.barred.is_none() {
            let suited = seen().filter(|each| targets::fits(stage, who, it.action.targets, *each));
            let nearest = suited.min_by_key(|each| world.feet_between(who, *each));
            let why = nearest
                .and_then(|each| Some((lens.name(each), reason(lens, who, targets::bar(stage, who, it, each))?)));
            let why = why.map_or(format!("It is for {}.", it.action.targets.label()), |(name, why)| {
                format!("The nearest is {name}. {why}")
            });
            offer.barred = Some(format!("There is nobody to aim it at. {why}"));
        }
        offer.targeting = Some(Targeting { least: 1, most: most(how), repeats: false, candidates });
    }
    if ways.len() > 1 && offer.barred.is_none() {
        let variants = ways.into_iter().map(|(how, label)| Variant {
            label,
            facts: outlook::facts(stage, who, it, &Plan::new(stage, who, it, how, false)),
            barred: reason(lens, who, best_bar(how)),
            most_targets: most(how),
            command: command(lens, who, it.id, how),
        });
        offer.variants = variants.collect();
    }
    offer
}

/// Each way to take it, with its label: by slot traded, steps of up-casting, and the pool that pays.
fn ways<'c>(lens: &Lens<'c>, who: Who, it: &Move<'c>, plan: &Plan) -> Vec<(How, String)> {
    let (stage, content) = (lens.stage, lens.stage.content);
    let mut payments: Vec<(How, Bill)> = Vec::new();
    let most_upcast = if plan.continues || plan.category == Category::Reaction { 0 } else { it.most_upcast() };
    for upcast in 0..=most_upcast {
        let plain = How { upcast: Some(upcast).filter(|steps| *steps > 0), ..How::default() };
        let stocked = it.payers(upcast).filter(|pool| cost::points_left(stage, who, *pool) > 0 && !plan.continues);
        for how in [plain].into_iter().chain(stocked.map(|pool| How { pay: Some(pool), ..plain })) {
            let mut bill = Bill::of(stage, who, it, how);
            bill.points.sort();
            let is_new =
                payments.iter().all(|(other, paid)| (other.upcast, &paid.points) != (how.upcast, &bill.points));
            if is_new && (bill.short.is_none() || how == How::default()) {
                payments.push((how, bill));
            }
        }
    }
    let is_traded = plan.category == Category::Social && stage.world().fight.is_some();
    let slots = if is_traded { Category::SLOTS.into_iter().rev().map(Some).collect() } else { vec![None] };
    let ways = slots.into_iter().flat_map(|slot| payments.iter().map(move |payment| (slot, payment)));
    let ways = ways.map(|(slot, (how, bill))| {
        let price = if bill.short.is_some() { "as written".to_owned() } else { bill.words(content) };
        let words = [
            slot.map(|slot| format!("in place of {}", slot.label())),
            how.upcast.map(|steps| format!("up-cast by {steps}")),
            (payments.len() > 1).then(|| if how.upcast.is_some() { format!("for {price}") } else { price }),
        ];
        let label = capitalised(&words.into_iter().flatten().collect::<Vec<_>>().join(", "));
        (How { slot: slot.map(|slot| content.terms.category(slot)), ..*how }, label)
    });
    ways.collect()
}

fn aiming(lens: &Lens<'_>, it: &Move<'_>, user: Square) -> Aiming {
    let grid = &lens.stage.world().grid;
    let Some(area) = it.action.area else { return Aiming::Spot { spread: 0 } };
    let aims = match area.shape {
        Shape::Burst => return Aiming::Spot { spread: area.feet / Square::FEET },
        Shape::Around => vec![user],
        Shape::Cone | Shape::Line => {
            Square::WAYS.iter().map(|way| user.step(*way)).filter(|at| grid.holds(*at)).collect()
        }
    };
    let footprints = aims.into_iter().map(|at| {
        let covers = grid
            .around(user, area.feet)
            .squares()
            .filter(|each| grid.spread(area.shape, area.feet, user, at).covers(*each));
        Footprint { at, covers: covers.collect() }
    });
    Aiming::Fixed { footprints: footprints.collect() }
}

pub(super) fn candidate(lens: &Lens<'_>, who: Who, target: Who, is_attacked: bool) -> Candidate {
    let feet = lens.stage.world().feet_between(who, target).filter(|_| target != who).map(|feet| format!("{feet} ft"));
    let ac = || format!("AC {}", Situation::alone(lens.stage, target).figure(Situation::add_ac));
    let hints: Vec<String> = feet.into_iter().chain((is_attacked && lens.knows_numbers(target)).then(ac)).collect();
    Candidate {
        id: lens.stage[target].id,
        name: lens.name(target).to_owned(),
        hint: (!hints.is_empty()).then(|| hints.join(", ")),
    }
}

/// F40: the magic items that could be made from what is carried.
fn making<'l>(lens: &'l Lens<'_>, who: Who) -> impl Iterator<Item = Offer> + 'l {
    let (stage, content) = (lens.stage, lens.stage.content);
    content.items.iter().filter(|_| stage.world().fight.is_none()).filter_map(move |item| {
        let (spell, base) = (Move::find(stage, who, item.spell?)?, item.made_from?);
        let how = How { into: Some(item.id), ..How::default() };
        let price = Some(Bill::of(stage, who, &spell, how).words(content)).filter(|words| !words.is_empty());
        Some(Offer {
            text: format!("Cast {} into {}.", spell.name(), content.items.name(base)),
            facts: price.into_iter().chain([format!("{} gold", action::making_price(item))]).collect(),
            barred: reason(lens, who, action::making_bar(stage, who, &spell, item, how)),
            ..Offer::new(format!("Make {}", item.name), "Magic items", command(lens, who, spell.id, how))
        })
    })
}

/// F55, F64: ending a carved rune, and curing vampirism. Neither is for a fight.
fn undoing(lens: &Lens<'_>, who: Who) -> Vec<Offer> {
    let (stage, content) = (lens.stage, lens.stage.content);
    if stage.world().fight.is_some() {
        return Vec::new();
    }
    let runes = runes::active(stage, who).filter(|(bearer, _)| lens.sees(*bearer)).map(|(bearer, rune)| {
        let command = Command::Act {
            who: stage[who].id,
            action: rune.kind,
            targets: vec![stage[bearer].id],
            how: How::default(),
        };
        let label = format!("End {} on {}", rune.name(&content.effects), lens.name(bearer));
        Offer { barred: reason(lens, who, plan::readiness(stage, who)), ..Offer::new(label, "Carved runes", command) }
    });
    let cure = matches!(stage[who].body.vampirism, Some(Vampirism::Sire(_) | Vampirism::Turned)).then(|| Offer {
        facts: vec![listed(vampirism::ingredients(stage).iter().map(|stack| content.items.name(stack.item)))],
        barred: vampirism::check_cure(stage, who).err().map(|reason| reason.text(lens)),
        ..Offer::new("Take the cure", "Vampirism", command(lens, who, content.terms.cure, How::default()))
    });
    runes.chain(cure).collect()
}
