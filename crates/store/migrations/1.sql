CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Tells this folder's cookies from those of another fablehowl on the same machine.
INSERT INTO settings VALUES ('installation', lower(hex(randomblob(6))));

-- A fingerprint is the hash of a secret.
CREATE TABLE host_keys (
    fingerprint TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TABLE packs (
    hash TEXT PRIMARY KEY,
    source TEXT NOT NULL
) STRICT;

CREATE TABLE campaigns (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    invitation TEXT NOT NULL UNIQUE,
    archived INTEGER NOT NULL,
    -- These two are copies, so that listing campaigns opens none.
    heroes TEXT NOT NULL,
    played_at INTEGER NOT NULL
) STRICT;

-- The packs that a campaign began with. A step of its log may name others in their place.
CREATE TABLE campaign_packs (
    campaign TEXT NOT NULL REFERENCES campaigns,
    place INTEGER NOT NULL,
    pack TEXT NOT NULL REFERENCES packs,
    PRIMARY KEY (campaign, place)
) STRICT, WITHOUT ROWID;

-- Every pack that a campaign began with or that any of its steps names, undone steps too.
CREATE TABLE used_packs (
    campaign TEXT NOT NULL REFERENCES campaigns,
    pack TEXT NOT NULL REFERENCES packs,
    PRIMARY KEY (campaign, pack)
) STRICT, WITHOUT ROWID;

CREATE TABLE desks (
    campaign TEXT PRIMARY KEY REFERENCES campaigns,
    format INTEGER NOT NULL,
    desk TEXT NOT NULL
) STRICT;

-- Only ever appended to.
CREATE TABLE log (
    place INTEGER PRIMARY KEY,
    campaign TEXT NOT NULL REFERENCES campaigns,
    kind TEXT NOT NULL CHECK (kind IN ('step', 'undo', 'redo')),
    seq INTEGER NOT NULL,
    at INTEGER NOT NULL
) STRICT;

CREATE TABLE steps (
    campaign TEXT NOT NULL REFERENCES campaigns,
    seq INTEGER NOT NULL,
    id TEXT NOT NULL,
    previous INTEGER,
    -- Players hear something of it.
    public INTEGER NOT NULL,
    -- A copy of what the log says.
    undone INTEGER NOT NULL DEFAULT 0,
    format INTEGER NOT NULL,
    record TEXT NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (campaign, seq),
    UNIQUE (campaign, id)
) STRICT;

CREATE INDEX steps_in_force ON steps (campaign, seq) WHERE NOT undone;
CREATE INDEX public_steps ON steps (campaign, seq) WHERE public;

CREATE TABLE milestones (
    campaign TEXT NOT NULL,
    creature TEXT NOT NULL,
    seq INTEGER NOT NULL,
    public INTEGER NOT NULL,
    PRIMARY KEY (campaign, creature, seq),
    FOREIGN KEY (campaign, seq) REFERENCES steps
) STRICT, WITHOUT ROWID;

-- A cache: the world after a step that is in force. Undoing the step deletes it.
CREATE TABLE snapshots (
    campaign TEXT NOT NULL,
    seq INTEGER NOT NULL,
    format INTEGER NOT NULL,
    world TEXT NOT NULL,
    PRIMARY KEY (campaign, seq),
    FOREIGN KEY (campaign, seq) REFERENCES steps
) STRICT;

CREATE TABLE command_keys (
    campaign TEXT NOT NULL REFERENCES campaigns,
    sender TEXT NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (campaign, sender, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE seats (
    id TEXT NOT NULL,
    campaign TEXT NOT NULL REFERENCES campaigns,
    name TEXT NOT NULL,
    is_gm INTEGER NOT NULL,
    -- NULL once it is revoked. The row stays, since the log names it.
    fingerprint TEXT UNIQUE,
    -- An imported campaign has the same seats as its original.
    PRIMARY KEY (campaign, id)
) STRICT;

CREATE TABLE reclaims (
    campaign TEXT NOT NULL,
    seat TEXT NOT NULL,
    id TEXT NOT NULL,
    code TEXT NOT NULL,
    fingerprint TEXT NOT NULL UNIQUE,
    PRIMARY KEY (campaign, seat),
    FOREIGN KEY (campaign, seat) REFERENCES seats
) STRICT;

CREATE TABLE drafts (
    campaign TEXT NOT NULL REFERENCES campaigns,
    owner TEXT NOT NULL,
    hero TEXT NOT NULL,
    draft TEXT NOT NULL,
    PRIMARY KEY (campaign, owner, hero)
) STRICT;

CREATE TABLE writings (
    campaign TEXT NOT NULL REFERENCES campaigns,
    creature TEXT NOT NULL,
    kind TEXT NOT NULL,
    revision INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (campaign, creature, kind)
) STRICT;

CREATE TABLE portraits (
    campaign TEXT NOT NULL REFERENCES campaigns,
    creature TEXT NOT NULL,
    version TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (campaign, creature)
) STRICT;

CREATE TABLE backdrops (
    campaign TEXT PRIMARY KEY REFERENCES campaigns,
    version TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes BLOB NOT NULL
) STRICT;

CREATE TABLE place_pictures (
    campaign TEXT NOT NULL REFERENCES campaigns,
    place TEXT NOT NULL,
    version TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (campaign, place)
) STRICT;

-- In the order of their rowid. The key is the sender's, so that a message sent twice is kept once.
CREATE TABLE chat (
    campaign TEXT NOT NULL REFERENCES campaigns,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (campaign, key)
) STRICT;

-- The GM's prepared fights, in the order of their rowid.
CREATE TABLE encounters (
    campaign TEXT NOT NULL REFERENCES campaigns,
    id TEXT NOT NULL,
    plan TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
) STRICT;
