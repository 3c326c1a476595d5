use serde::Deserialize;

/// The numbers and switches of the rules. `packs/fofl/settings.toml` says what each means and whose it is.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub natural_rolls_decide: bool,
    pub first_level_bonus: i32,
    pub levels_per_bonus: i32,
    pub dc_base: i32,
    pub utility_move_divisor: i32,
    pub delay_bars_reactions_at_once: bool,
    pub insight_to_notice: i32,
    pub unarmed_damage: i32,
    pub long_rest_minutes: i32,
    pub short_rest_minutes: i32,
    pub hours_between_long_rests: i32,
    pub stat_start: i32,
    pub stat_points: i32,
    pub stat_cost_limits: Vec<i32>,
    pub stat_array: [i32; 8],
    pub stat_dice: i32,
    pub top_level: i32,
    pub stat_increase_levels: Vec<i32>,
    pub stat_increase: i32,
    pub skill_levels: Vec<i32>,
    pub trainings: i32,
    pub armor_base: i32,
    pub unarmored_ac: i32,
    pub armor_dexterity_caps: [i32; 2],
    pub heavy_armor_strength: i32,
    pub heavy_weapon_strength: i32,
    pub carry_per_strength: i32,
    pub death_save_dc: i32,
    pub death_saves: i32,
    pub difficulties: [i32; 5],
    pub plain_foe_at_first: [i32; 5],
    pub plain_foe_at_twentieth: [i32; 5],
}
