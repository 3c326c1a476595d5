mod builder;
mod pack_faults;
mod secrets;
mod starter_content;
mod starter_pack;
mod table;
mod unrecorded;
mod views;
