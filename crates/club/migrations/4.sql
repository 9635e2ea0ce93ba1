ALTER TABLE groups ADD COLUMN shows_ratings INTEGER NOT NULL DEFAULT 1;

-- `state` names people by their ids alone. `games` has the record of an unplayed game under each
-- of the event's rulesets, so that a result can open the next table without loading any rules.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    projector_key TEXT NOT NULL UNIQUE,
    -- Is drawn afresh with each change, so that a program can tell whether its copy is current.
    stamp TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('planned', 'playing', 'finished')),
    state TEXT NOT NULL,
    games TEXT NOT NULL,
    UNIQUE (group_id, key)
) STRICT;
CREATE INDEX tournaments_by_status ON tournaments (status);

CREATE TABLE pairings (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;

-- `pairing` is null once the table's game is over. So no pairing can have two games due.
CREATE TABLE tournament_tables (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    pairing INTEGER,
    UNIQUE (tournament, pairing)
) STRICT;
