mod starter_content;
mod starter_pack;
