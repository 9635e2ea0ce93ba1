-- A game counts only if every seat was a member's. Only computers and guests have a `name`.
UPDATE games SET between_members = 0
WHERE between_members AND id IN (SELECT game FROM results WHERE name NOT NULL);

-- Tells a computer from a guest. For the games already stored, it is filled in from their records.
ALTER TABLE results ADD COLUMN is_computer INTEGER NOT NULL DEFAULT 0;

CREATE INDEX games_by_rules ON games (group_id, key);

-- Rises whenever the standings may have changed, whichever program changed them.
ALTER TABLE groups ADD COLUMN standings_version INTEGER NOT NULL DEFAULT 0;
CREATE TRIGGER game_added AFTER INSERT ON games BEGIN
    UPDATE groups SET standings_version = standings_version + 1 WHERE id = new.group_id;
END;
CREATE TRIGGER game_changed AFTER UPDATE ON games BEGIN
    UPDATE groups SET standings_version = standings_version + 1 WHERE id = new.group_id;
END;
CREATE TRIGGER person_renamed AFTER UPDATE ON people BEGIN
    UPDATE groups SET standings_version = standings_version + 1 WHERE id = new.group_id;
END;
CREATE TRIGGER person_erased AFTER DELETE ON people BEGIN
    UPDATE groups SET standings_version = standings_version + 1 WHERE id = old.group_id;
END;
