mod builder;
mod record;
mod starter_pack;
mod table;
