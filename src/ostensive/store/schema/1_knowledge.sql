-- What people said. Entities are named by text: a key is the name in folded case, a head its main noun.
CREATE TABLE claims (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lesson_id INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    subject TEXT NOT NULL,
    subject_key TEXT NOT NULL,
    subject_head TEXT NOT NULL,
    relation TEXT NOT NULL,
    object TEXT NOT NULL,
    object_key TEXT NOT NULL,
    object_head TEXT NOT NULL,
    negated INTEGER NOT NULL,
    tense TEXT NOT NULL,
    details TEXT NOT NULL,  -- JSON: circumstances such as "with Li"
    form TEXT NOT NULL,  -- JSON: articles, numbers and the verb as said
    speaker TEXT,
    speaker_key TEXT,
    time REAL NOT NULL,
    words TEXT NOT NULL,
    withdrawn INTEGER NOT NULL DEFAULT 0  -- its speaker took it back
);
CREATE INDEX claims_by_lesson ON claims (lesson_id);
CREATE INDEX claims_by_subject ON claims (subject_key, relation, object_key);
CREATE INDEX claims_by_time ON claims (subject_key, relation, time);
CREATE INDEX claims_by_object ON claims (object_key, relation);
CREATE INDEX claims_by_relation ON claims (relation);
CREATE INDEX claims_by_subject_head ON claims (subject_head, subject_key);
CREATE INDEX claims_by_object_head ON claims (object_head, object_key);
CREATE INDEX claims_by_speaker ON claims (speaker_key);

-- Relations that users declared, or further wordings for built-in ones.
CREATE TABLE relations (
    id INTEGER PRIMARY KEY,
    lesson_id INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    definition TEXT NOT NULL  -- JSON
);
CREATE INDEX relations_by_lesson ON relations (lesson_id);

-- What "he", "it" and "that" mean at the moment. Only the latest row counts.
CREATE TABLE discourse (
    id INTEGER PRIMARY KEY,
    lesson_id INTEGER REFERENCES lessons ON DELETE CASCADE,
    time REAL NOT NULL,
    context TEXT NOT NULL  -- JSON
);
CREATE INDEX discourse_by_lesson ON discourse (lesson_id);
