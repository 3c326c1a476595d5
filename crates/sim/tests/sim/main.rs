mod odds;
mod random_play;
