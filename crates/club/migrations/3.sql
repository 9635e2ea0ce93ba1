-- Of people with one name, whoever had it first goes without a number. Ties go by `id`.
ALTER TABLE people ADD COLUMN name_order INTEGER NOT NULL DEFAULT 0;

-- The preset's rules when the proposal was made, if there was such a preset.
ALTER TABLE proposals ADD COLUMN ancestor TEXT;
-- A proposal is kept for a while after it is decided, so that its author learns what became of it.
ALTER TABLE proposals ADD COLUMN status TEXT NOT NULL DEFAULT 'waiting'
    CHECK (status IN ('waiting', 'approved', 'turned-down', 'sent-back', 'withdrawn'));
ALTER TABLE proposals ADD COLUMN note TEXT NOT NULL DEFAULT '';
ALTER TABLE proposals ADD COLUMN is_unread INTEGER NOT NULL DEFAULT 0;
CREATE INDEX proposals_by_author ON proposals (author);
