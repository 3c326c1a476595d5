mod desk;
mod forms;
mod packs;
mod sheets;
