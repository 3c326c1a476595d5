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

-- The wiki. Everything from here on goes with its campaign's row.

CREATE TABLE wiki_sites (
    campaign TEXT PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    site TEXT NOT NULL
) STRICT;

-- Each belongs to one revision. They lie apart so that switching an import in moves none of them.
CREATE TABLE wiki_texts (
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE wiki_pages (
    id INTEGER PRIMARY KEY,
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    title TEXT NOT NULL,
    namespace INTEGER NOT NULL,
    -- The title as search compares it.
    folded TEXT NOT NULL,
    secret INTEGER NOT NULL DEFAULT 0,
    -- The newest text that is known. With none, the page has a history and does not exist.
    text INTEGER,
    -- Its faces are out of date, and nobody is shown them.
    stale INTEGER NOT NULL DEFAULT 1,
    UNIQUE (campaign, title)
) STRICT;

CREATE INDEX wiki_pages_by_folded_title ON wiki_pages (campaign, folded);
CREATE INDEX stale_wiki_pages ON wiki_pages (campaign) WHERE stale;

-- In the order of `at`, `place` and `id`.
CREATE TABLE wiki_revisions (
    id INTEGER PRIMARY KEY,
    page INTEGER NOT NULL REFERENCES wiki_pages ON DELETE CASCADE,
    -- In seconds since 1970.
    at INTEGER NOT NULL,
    place INTEGER NOT NULL,
    author TEXT NOT NULL,
    comment TEXT NOT NULL,
    minor INTEGER NOT NULL,
    -- NULL, with the next three, if it is unknown.
    text INTEGER,
    digest INTEGER,
    size INTEGER,
    public_size INTEGER,
    -- It is in the players' history.
    shown INTEGER NOT NULL
) STRICT;

CREATE INDEX revisions_of_wiki_page ON wiki_revisions (page, at, place);

CREATE TRIGGER wiki_revision_takes_its_text AFTER DELETE ON wiki_revisions BEGIN
    DELETE FROM wiki_texts WHERE id = old.text;
END;

-- The revisions of an import that has not yet been read to its end.
CREATE TABLE wiki_staged (
    import INTEGER NOT NULL,
    title TEXT NOT NULL,
    namespace INTEGER NOT NULL,
    secret INTEGER NOT NULL,
    at INTEGER NOT NULL,
    place INTEGER NOT NULL,
    author TEXT NOT NULL,
    comment TEXT NOT NULL,
    minor INTEGER NOT NULL,
    text INTEGER,
    digest INTEGER,
    size INTEGER,
    public_size INTEGER,
    shown INTEGER NOT NULL,
    public_digest INTEGER
) STRICT;

CREATE INDEX wiki_staged_by_page ON wiki_staged (import, title);

CREATE TABLE wiki_pictures (
    page INTEGER PRIMARY KEY REFERENCES wiki_pages ON DELETE CASCADE,
    version TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes BLOB NOT NULL
) STRICT;

-- A cache: a page as it reads for an audience, which is 1 for the GM, 2 for players and 3 for both.
CREATE TABLE wiki_faces (
    id INTEGER PRIMARY KEY,
    page INTEGER NOT NULL REFERENCES wiki_pages ON DELETE CASCADE,
    audience INTEGER NOT NULL,
    display_title TEXT,
    redirect TEXT,
    words TEXT NOT NULL
) STRICT;

CREATE INDEX faces_of_wiki_page ON wiki_faces (page, audience);

CREATE TABLE wiki_links (
    face INTEGER NOT NULL REFERENCES wiki_faces ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('link', 'category', 'included', 'shown', 'mention')),
    -- A title, which is folded if it is the mention of a part of the game.
    target TEXT NOT NULL,
    sort_key TEXT NOT NULL,
    PRIMARY KEY (face, kind, target)
) STRICT, WITHOUT ROWID;

CREATE INDEX wiki_links_by_target ON wiki_links (target, kind);

-- By face. Its words have already been folded.
CREATE VIRTUAL TABLE wiki_search USING fts5 (title, words, content='', contentless_delete=1, tokenize='ascii');

CREATE TRIGGER wiki_face_leaves_the_index AFTER DELETE ON wiki_faces BEGIN
    DELETE FROM wiki_search WHERE rowid = old.id;
END;

-- What lists and searches are made from.
CREATE VIEW wiki_seen AS
SELECT wiki_faces.id AS face, campaign, audience, title, namespace, folded, secret, display_title, redirect, words
FROM wiki_pages JOIN wiki_faces ON page = wiki_pages.id WHERE NOT stale;

-- A campaign's export reads these three and its import writes to them, so that no row number travels. Faces, links and
-- the search index are made again, since a new page is stale.

CREATE VIEW carried_wiki_pages AS SELECT campaign, title, namespace, folded, secret FROM wiki_pages ORDER BY title;

CREATE TRIGGER wiki_page_arrives INSTEAD OF INSERT ON carried_wiki_pages BEGIN
    INSERT INTO wiki_pages (campaign, title, namespace, folded, secret)
    VALUES (new.campaign, new.title, new.namespace, new.folded, new.secret);
END;

CREATE VIEW carried_wiki_revisions AS
SELECT campaign, title, at, place, author, comment, minor, t.text, digest, size, public_size, shown
FROM wiki_pages p JOIN wiki_revisions r ON page = p.id LEFT JOIN wiki_texts t ON t.id = r.text
ORDER BY title, at, place, r.id;

CREATE TRIGGER wiki_revision_arrives INSTEAD OF INSERT ON carried_wiki_revisions BEGIN
    INSERT INTO wiki_texts (text) SELECT new.text WHERE new.text NOTNULL;
    UPDATE wiki_pages SET text = last_insert_rowid() WHERE campaign = new.campaign AND title = new.title AND new.text NOTNULL;
    INSERT INTO wiki_revisions VALUES (
        NULL, (SELECT id FROM wiki_pages WHERE campaign = new.campaign AND title = new.title), new.at, new.place,
        new.author, new.comment, new.minor, iif(new.text NOTNULL, last_insert_rowid(), NULL), new.digest, new.size,
        new.public_size, new.shown
    );
END;

CREATE VIEW carried_wiki_pictures AS
SELECT campaign, title, version, media_type, bytes FROM wiki_pages JOIN wiki_pictures ON page = id ORDER BY title;

CREATE TRIGGER wiki_picture_arrives INSTEAD OF INSERT ON carried_wiki_pictures BEGIN
    INSERT INTO wiki_pictures SELECT id, new.version, new.media_type, new.bytes FROM wiki_pages
    WHERE campaign = new.campaign AND title = new.title;
END;
