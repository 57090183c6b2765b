-- Ids that outlive a row elsewhere, in an open window or a model's tag, are never used twice.
CREATE TABLE writers (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL
) STRICT;

CREATE TABLE lines (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    writer      INTEGER NOT NULL REFERENCES writers ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    language    TEXT NOT NULL,
    origin      TEXT NOT NULL,
    text        TEXT NOT NULL,
    ink         BLOB NOT NULL,
    UNIQUE (writer, fingerprint)
) STRICT;

CREATE TABLE lexicon (
    writer INTEGER NOT NULL REFERENCES writers ON DELETE CASCADE,
    word   TEXT NOT NULL,
    PRIMARY KEY (writer, word)
) STRICT, WITHOUT ROWID;

-- One fine-tuning. weights is NULL if the guard turned the model down.
CREATE TABLE runs (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    writer  INTEGER NOT NULL REFERENCES writers ON DELETE CASCADE,
    pack    TEXT NOT NULL,
    active  INTEGER NOT NULL,
    report  TEXT NOT NULL,
    weights BLOB
) STRICT;
CREATE INDEX runs_by_writer ON runs (writer);
CREATE UNIQUE INDEX one_active_run ON runs (writer, pack) WHERE active;

CREATE TABLE notes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    writer    INTEGER REFERENCES writers ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    name      TEXT NOT NULL,
    language  TEXT NOT NULL,
    source    TEXT NOT NULL, -- a file's path
    digest    TEXT NOT NULL, -- of that file
    label     TEXT NOT NULL, -- what a draft is meant to say
    pages     INTEGER NOT NULL,
    read_with TEXT NOT NULL  -- the model behind note_lines, until the note changes
) STRICT;
CREATE INDEX notes_by_writer ON notes (writer, source);

CREATE TABLE strokes (
    note INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    page INTEGER NOT NULL,
    rank INTEGER NOT NULL, -- the order of writing
    ink  BLOB NOT NULL,
    PRIMARY KEY (note, page, rank)
) STRICT;

CREATE TABLE fixes (
    note    INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    strokes TEXT NOT NULL, -- a JSON list of ids
    text    TEXT NOT NULL,
    PRIMARY KEY (note, strokes)
) STRICT;

CREATE TABLE note_lines (
    id      INTEGER PRIMARY KEY,
    note    INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    page    INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    text    TEXT NOT NULL,
    reading TEXT NOT NULL
) STRICT;
CREATE INDEX lines_by_page ON note_lines (note, page, number);

-- Every reading of every word, without case or accents.
CREATE TABLE terms (
    term  TEXT NOT NULL,
    line  INTEGER NOT NULL REFERENCES note_lines ON DELETE CASCADE,
    word  INTEGER NOT NULL,
    score REAL NOT NULL,
    PRIMARY KEY (term, line, word)
) STRICT, WITHOUT ROWID;
CREATE INDEX terms_by_line ON terms (line);

CREATE TABLE studies (
    id         TEXT PRIMARY KEY,
    definition TEXT NOT NULL
) STRICT;

-- A participant's ink is that of a writer whom no list shows.
CREATE TABLE participants (
    id         TEXT PRIMARY KEY,
    study      TEXT NOT NULL REFERENCES studies,
    writer     INTEGER NOT NULL UNIQUE REFERENCES writers ON DELETE CASCADE,
    code       TEXT NOT NULL,
    device     TEXT NOT NULL,
    handedness TEXT NOT NULL,
    consented  TEXT NOT NULL,
    result     TEXT NOT NULL
) STRICT;

-- Only the random id stays, so that a file from another laptop cannot bring the ink back.
CREATE TABLE withdrawals (
    id    TEXT PRIMARY KEY,
    study TEXT NOT NULL REFERENCES studies
) STRICT;

-- The window's choices, such as its theme.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
