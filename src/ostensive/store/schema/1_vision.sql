-- One continuous look. Ids only grow, so a learner catches up by reading past the last one it saw.
CREATE TABLE episodes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lesson_id INTEGER REFERENCES lessons ON DELETE CASCADE,  -- NULL for a sighting in the inbox
    kind TEXT NOT NULL CHECK (kind IN ('object', 'action', 'face')),
    role TEXT NOT NULL
        CHECK (role IN ('example', 'correction', 'counterexample', 'waiting', 'answered', 'dismissed',
            'belonging')),  -- not learned from: the look of what its lesson's claim says that someone owns
    label TEXT,
    key TEXT,  -- the label without case or odd spacing
    source TEXT NOT NULL,
    digest TEXT,  -- of the files and label as first taught, so that bulk work can skip them
    time REAL NOT NULL,
    CHECK ((label IS NOT NULL AND key IS NOT NULL) OR role IN ('waiting', 'dismissed'))
);
CREATE INDEX episodes_by_lesson ON episodes (lesson_id);
CREATE INDEX episodes_by_key ON episodes (key, kind, role);
CREATE INDEX episodes_by_role ON episodes (role, kind);
CREATE INDEX episodes_by_digest ON episodes (digest);

CREATE TABLE crops (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    episode_id INTEGER NOT NULL REFERENCES episodes ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);
CREATE INDEX crops_by_episode ON crops (episode_id);

CREATE TABLE vectors (
    id INTEGER PRIMARY KEY,
    episode_id INTEGER NOT NULL UNIQUE REFERENCES episodes ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,  -- of the encoder
    width INTEGER NOT NULL,
    data BLOB NOT NULL  -- rows of little-endian 16-bit floats
);

-- A learner's state after the episodes up to last_episode. Only a cache, and never exported.
CREATE TABLE snapshots (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    maker TEXT NOT NULL,
    last_episode INTEGER NOT NULL
);
CREATE TABLE snapshot_arrays (
    id INTEGER PRIMARY KEY,
    snapshot_id INTEGER NOT NULL REFERENCES snapshots ON DELETE CASCADE,
    name TEXT NOT NULL,
    npy BLOB NOT NULL
);
CREATE INDEX snapshot_arrays_by_snapshot ON snapshot_arrays (snapshot_id);

CREATE TRIGGER episode_removed AFTER DELETE ON episodes WHEN old.lesson_id IS NOT NULL
BEGIN
    DELETE FROM snapshots WHERE kind = old.kind AND last_episode >= old.id;
    UPDATE memory SET rewrites = rewrites + 1;
END;

CREATE TRIGGER episode_changed AFTER UPDATE OF label, role ON episodes WHEN old.lesson_id IS NOT NULL
BEGIN
    DELETE FROM snapshots WHERE kind = old.kind AND last_episode >= old.id;
    UPDATE memory SET rewrites = rewrites + 1;
END;
