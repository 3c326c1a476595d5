mod fofl_tactics;
mod odds;
mod random_play;
mod simulator;
mod trade;
mod upkeep;
