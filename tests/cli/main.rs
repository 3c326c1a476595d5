mod dice;
mod folder;
mod pack;
mod play;
mod simulate;
