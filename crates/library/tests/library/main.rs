mod desk;
mod forms;
mod fuzz;
mod packs;
mod sheets;
