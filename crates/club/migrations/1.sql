-- Every `key` is a name as it is matched: without letter case, accents or punctuation.
-- Ids are never used twice, so nobody inherits what an erased person or table had.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE groups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    join_key TEXT NOT NULL UNIQUE,
    join_code TEXT NOT NULL UNIQUE,
    joining INTEGER NOT NULL DEFAULT 1,
    host_hash TEXT UNIQUE,
    tonight TEXT
) STRICT;

CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    name TEXT NOT NULL
) STRICT;
CREATE INDEX people_by_group ON people (group_id);

-- One for each of a person's devices.
CREATE TABLE secrets (
    hash TEXT PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE
) STRICT;
CREATE INDEX secrets_by_person ON secrets (person);

CREATE TABLE passes (
    person INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    hash TEXT NOT NULL UNIQUE,
    expires INTEGER NOT NULL
) STRICT;

-- Kept as long as the group is, because past games need them.
CREATE TABLE plugins (
    group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    sha256 TEXT NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (group_id, sha256)
) STRICT;

CREATE TABLE revisions (
    group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    key TEXT NOT NULL,
    number INTEGER NOT NULL,
    rules TEXT NOT NULL,
    saved TEXT NOT NULL,
    PRIMARY KEY (group_id, key, number)
) STRICT;

CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    author INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    rules TEXT NOT NULL
) STRICT;

-- Records hold no names, here or in `games`, so that renaming and erasing reach every game.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    opener INTEGER REFERENCES people ON DELETE CASCADE,
    rules_name TEXT NOT NULL,
    touched INTEGER NOT NULL,
    state TEXT NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX tables_by_opener ON tables (opener);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    key TEXT NOT NULL,
    rules_name TEXT NOT NULL,
    revision TEXT NOT NULL,
    ended TEXT NOT NULL,
    moves INTEGER NOT NULL,
    between_members INTEGER NOT NULL,
    void INTEGER NOT NULL DEFAULT 0,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX games_by_group ON games (group_id);

-- `name` is for a computer or a guest. An erased person has neither `person` nor `name`.
CREATE TABLE results (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    person INTEGER REFERENCES people ON DELETE SET NULL,
    name TEXT,
    outcome TEXT NOT NULL CHECK (outcome IN ('won', 'drawn', 'lost')),
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_person ON results (person);
