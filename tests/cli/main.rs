mod dice;
mod folder;
mod homebrew;
mod pack;
mod play;
mod rules;
mod simulate;
mod wiki;
