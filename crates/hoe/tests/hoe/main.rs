mod starter_pack;
