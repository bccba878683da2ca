-- The shape of an episode's object, where a depth image came with it.
CREATE TABLE reliefs (
    id INTEGER PRIMARY KEY,
    episode_id INTEGER NOT NULL UNIQUE REFERENCES episodes ON DELETE CASCADE,
    heights BLOB NOT NULL CHECK (length(heights) = 1024)  -- 32 by 32 bytes; nearer is greater
);
