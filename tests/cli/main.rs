mod dice;
mod folder;
mod homebrew;
mod pack;
mod play;
mod simulate;
mod wiki;
