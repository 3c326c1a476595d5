//! H25: how an attack is likely to go against each defence, as far as the defender's player knows.

use fablehowl_campaign::{
    Who,
    odds::{Oddsmaker, Prospect, percent, plain_foe_words},
};

use super::{defending, known};
use crate::{
    Lens, Stage,
    attack::{self, Flourish, Style, Swing},
};

pub(crate) struct DefenceOdds {
    by_style: [Prospect; 2],
    /// The level of the plain foe who stands in for an attacker whom the defender cannot read.
    plain_level: Option<i32>,
}

impl DefenceOdds {
    pub fn of<'c>(
        stage: &'c Stage<'c>,
        (attacker, defender): (Who, Who),
        swing: Swing,
        flourish: Option<Flourish<'_, 'c>>,
    ) -> Option<Self> {
        let lens = Lens::for_a_question_to(stage, defender);
        let known = known(&lens, defender);
        let plain_level = (!lens.may_open_sheet(attacker)).then(|| stage.profile(defender).outfit.level);
        let (swing, flourish) = match plain_level {
            Some(_) => (Swing { arm: known.profile(attacker).outfit.arms[0], paired: false }, None),
            None => (swing, flourish),
        };
        let mut maker = Oddsmaker::new(known);
        let [maneuvers, dodge] = [Style::Maneuvers, Style::Dodge].map(|style| {
            maker.prospect(1, defending(attacker, style), |play| {
                attack::strike(play, (attacker, defender), swing, flourish).map(|()| play.toll(attacker, &[defender]))
            })
        });
        Some(Self { by_style: [maneuvers?, dodge?], plain_level })
    }

    /// `None` when there is nothing to choose between them.
    pub fn better(&self) -> Option<Style> {
        let [maneuvers, dodge] = &self.by_style;
        (maneuvers.is_milder_than(dodge).then_some(Style::Maneuvers))
            .or(dodge.is_milder_than(maneuvers).then_some(Style::Dodge))
    }

    pub fn words(&self, style: Style) -> String {
        let Prospect { hit, critical, damage, .. } = self.by_style[style as usize];
        let (stopped, critical) = (percent(1.0 - hit.unwrap_or(0.0)), percent(critical.unwrap_or(0.0)));
        let damage = damage.map_or(String::new(), |damage| format!(", {damage:.1} average damage"));
        match self.plain_level {
            Some(level) => format!("{stopped} to stop {}, {critical} to take a critical hit", plain_foe_words(level)),
            None => format!("{stopped} to stop it, {critical} to take a critical hit{damage}"),
        }
    }
}
