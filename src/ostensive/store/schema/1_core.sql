-- One row.
CREATE TABLE memory (
    rewrites INTEGER NOT NULL,
    unscrubbed INTEGER NOT NULL  -- 1 while forgotten rows may still lie in free pages or the log
);
INSERT INTO memory VALUES (0, 0);

-- One step of undo. Every row that a lesson adds refers to it, and goes with it.
CREATE TABLE lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(12)))),  -- the same in every copy of the memory
    verb TEXT NOT NULL,
    batch TEXT,  -- shared by the lessons of one bulk run or import
    time REAL NOT NULL
);
CREATE INDEX lessons_by_batch ON lessons (batch);

-- The values that a lesson overwrote.
CREATE TABLE revisions (
    id INTEGER PRIMARY KEY,
    lesson_id INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    table_name TEXT NOT NULL,
    row_id INTEGER NOT NULL,
    column_name TEXT NOT NULL,
    old_value
);
CREATE INDEX revisions_by_lesson ON revisions (lesson_id);
CREATE INDEX revisions_by_row ON revisions (table_name, row_id);

-- Short-lived state of a conversation, such as a question that waits for its reply. Never exported.
CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    json TEXT NOT NULL
);
