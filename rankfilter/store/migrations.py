"""The schema. A released migration is never edited or renamed: add the next number instead."""

from sqlite_utils import Database, Migrations

from rankfilter.store import format_3

migrations = Migrations("rankfilter")


@migrations()
def m001_runs_and_labels(db: Database) -> None:
    db.executescript("""
        -- Edits waiting in a browser name their workspace, since one port may serve several in turn.
        CREATE TABLE workspace (uid TEXT NOT NULL);
        INSERT INTO workspace VALUES (lower(hex(randomblob(16))));

        CREATE TABLE questions (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            text TEXT NOT NULL,
            criteria TEXT NOT NULL DEFAULT '',
            created_at TEXT NOT NULL,
            linked_to INTEGER REFERENCES questions,  -- it is another wording of that one
            archived INTEGER NOT NULL DEFAULT 0
        );
        CREATE INDEX questions_by_link ON questions (linked_to);

        CREATE TABLE policies (
            id INTEGER PRIMARY KEY,
            body TEXT NOT NULL UNIQUE,  -- JSON with every key, so that a new default changes no stored policy
            created_at TEXT NOT NULL
        );
        CREATE TABLE activations (  -- the last row names the active policy
            id INTEGER PRIMARY KEY,
            policy_id INTEGER NOT NULL REFERENCES policies,
            author TEXT NOT NULL,
            at TEXT NOT NULL
        );

        CREATE TABLE runs (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            question_id INTEGER NOT NULL REFERENCES questions,
            asked_id INTEGER NOT NULL REFERENCES questions,  -- before any linking
            wording TEXT NOT NULL,  -- the question and its criteria as this run asked it
            criteria TEXT NOT NULL,
            policy_id INTEGER NOT NULL REFERENCES policies,
            origin TEXT NOT NULL,
            sources TEXT NOT NULL,
            queries TEXT NOT NULL DEFAULT '[]',
            started_at TEXT NOT NULL,
            finished_at TEXT,
            status TEXT NOT NULL,
            error TEXT NOT NULL DEFAULT '',
            warnings TEXT NOT NULL DEFAULT '[]',
            activity TEXT NOT NULL DEFAULT '',
            fraction REAL,
            cancel_requested INTEGER NOT NULL DEFAULT 0,
            candidate_count INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0
        );
        CREATE INDEX runs_by_question ON runs (question_id);
        CREATE INDEX runs_by_time ON runs (started_at);
        CREATE TABLE source_reports (
            run_id INTEGER NOT NULL REFERENCES runs,
            position INTEGER NOT NULL,
            name TEXT NOT NULL,
            state TEXT NOT NULL,
            count INTEGER NOT NULL,
            message TEXT NOT NULL,
            seconds REAL NOT NULL,
            PRIMARY KEY (run_id, position)
        );
        CREATE TABLE usage (  -- a row for each request to an LLM
            run_id INTEGER NOT NULL REFERENCES runs,
            stage TEXT NOT NULL,
            requests INTEGER NOT NULL,
            prompt_tokens INTEGER NOT NULL,
            completion_tokens INTEGER NOT NULL,
            cached_tokens INTEGER NOT NULL,
            cost REAL NOT NULL,
            unreported INTEGER NOT NULL,
            unpriced INTEGER NOT NULL,
            fallbacks INTEGER NOT NULL
        );
        CREATE INDEX usage_by_run ON usage (run_id);
        CREATE TABLE deliveries (  -- what an agent was given, which later labels and thresholds do not change
            run_id INTEGER PRIMARY KEY REFERENCES runs,
            candidate_ids TEXT NOT NULL,
            context TEXT NOT NULL
        );
        CREATE TABLE stages (
            run_id INTEGER NOT NULL REFERENCES runs,
            name TEXT NOT NULL,
            surviving INTEGER NOT NULL,
            seconds REAL NOT NULL,
            histogram TEXT NOT NULL,
            PRIMARY KEY (run_id, name)
        );
        CREATE TABLE tallies (  -- a run summed up, as it first finished
            run_id INTEGER NOT NULL REFERENCES runs,
            source TEXT NOT NULL,  -- empty for all of them together
            body TEXT NOT NULL,
            PRIMARY KEY (run_id, source)
        );

        CREATE TABLE candidates (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            run_id INTEGER NOT NULL REFERENCES runs,
            keys TEXT NOT NULL,
            aliases TEXT NOT NULL,
            title TEXT NOT NULL,
            snippet TEXT NOT NULL,
            url TEXT NOT NULL,
            domain TEXT NOT NULL,
            date TEXT NOT NULL,
            hit_count INTEGER NOT NULL,
            by_hand INTEGER NOT NULL,
            -- A split or a join replaced it. It stays, since another tab may still label what it shows.
            retired INTEGER NOT NULL DEFAULT 0
        );
        CREATE INDEX candidates_by_run ON candidates (run_id);
        CREATE INDEX candidates_by_keys ON candidates (keys);
        CREATE TABLE hits (
            candidate_id INTEGER NOT NULL REFERENCES candidates,
            position INTEGER NOT NULL,  -- 0 leads the group
            document TEXT NOT NULL,
            why TEXT NOT NULL,
            source TEXT NOT NULL,
            rank INTEGER NOT NULL,
            source_id TEXT NOT NULL,
            title TEXT NOT NULL,
            snippet TEXT NOT NULL,
            url TEXT NOT NULL,
            doi TEXT NOT NULL,
            date TEXT NOT NULL,
            authors TEXT NOT NULL,
            journal TEXT NOT NULL,
            volume TEXT NOT NULL,
            pages TEXT NOT NULL,
            query TEXT NOT NULL,
            PRIMARY KEY (candidate_id, position)
        );
        CREATE TABLE regroupings (  -- reviewers' splits and joins; the latest on a hit or a pair stands
            id INTEGER PRIMARY KEY,
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            other TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            at TEXT NOT NULL
        );
        CREATE TABLE embedding_scores (
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            score REAL NOT NULL
        );
        CREATE TABLE judgments (
            candidate_id INTEGER NOT NULL REFERENCES candidates,
            judge TEXT NOT NULL,
            rubric TEXT NOT NULL,  -- a digest; empty for the built-in one
            score INTEGER CHECK (score BETWEEN 0 AND 10),  -- NULL: it failed, and the reason says why
            reason TEXT NOT NULL,
            served_by TEXT NOT NULL,
            cached INTEGER NOT NULL,
            at TEXT NOT NULL,
            PRIMARY KEY (candidate_id, judge, rubric)
        );
        CREATE TABLE judges (  -- those that have given a score
            judge TEXT NOT NULL,
            rubric TEXT NOT NULL,
            choice TEXT NOT NULL,  -- as in a policy
            PRIMARY KEY (judge, rubric)
        );
        CREATE TABLE readings (
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            problem TEXT NOT NULL,
            url TEXT NOT NULL,
            date TEXT NOT NULL,
            useful INTEGER,
            reason TEXT NOT NULL,
            extract TEXT NOT NULL,
            served_by TEXT NOT NULL,
            quotes TEXT NOT NULL,
            text TEXT NOT NULL
        );

        -- A label holds its own copy of what was on screen.
        CREATE TABLE labels (
            id INTEGER PRIMARY KEY,
            uid TEXT NOT NULL UNIQUE,  -- made by the sender, so that sending twice stores once
            question_id INTEGER NOT NULL REFERENCES questions,
            keys TEXT NOT NULL,
            aliases TEXT NOT NULL,
            shown TEXT NOT NULL,  -- the displayed hit's own keys, which keep the label if the group is split
            reviewer TEXT NOT NULL,
            at TEXT NOT NULL,
            label TEXT CHECK (label IN ('keep', 'drop', 'unsure')),
            note TEXT NOT NULL,
            drop_reason TEXT NOT NULL,
            changed TEXT NOT NULL,
            batch TEXT,
            origin TEXT NOT NULL,
            undoes TEXT UNIQUE REFERENCES labels (uid),
            run_id INTEGER NOT NULL REFERENCES runs,
            candidate_id INTEGER NOT NULL REFERENCES candidates,
            title TEXT NOT NULL,
            snippet TEXT NOT NULL,
            url TEXT NOT NULL,
            date TEXT NOT NULL,
            criteria TEXT NOT NULL,
            embedding_score REAL,
            judge_score INTEGER,
            decision TEXT
        );
        CREATE INDEX labels_by_question ON labels (question_id);
        CREATE INDEX labels_by_run ON labels (run_id, reviewer, origin);
        CREATE INDEX labels_by_reviewer ON labels (reviewer, question_id);
        CREATE INDEX labels_by_candidate ON labels (candidate_id);
        CREATE INDEX labels_by_batch ON labels (batch) WHERE batch IS NOT NULL;
        CREATE TABLE label_names (  -- the keys and aliases above, for looking labels up
            name TEXT NOT NULL,
            label_id INTEGER NOT NULL REFERENCES labels,
            PRIMARY KEY (name, label_id)
        ) WITHOUT ROWID;
        CREATE TRIGGER labels_never_change BEFORE UPDATE ON labels
            BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;
        CREATE TRIGGER labels_never_go BEFORE DELETE ON labels
            BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;

        CREATE TABLE claims (
            deck TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            candidate_id INTEGER NOT NULL,
            until REAL NOT NULL
        );

        CREATE TABLE pools (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE);
        CREATE TABLE pool_items (
            pool_id INTEGER NOT NULL REFERENCES pools,
            position INTEGER NOT NULL,  -- in the pool's one random order
            candidate_id INTEGER NOT NULL REFERENCES candidates,
            PRIMARY KEY (pool_id, position)
        );
        CREATE INDEX pool_items_by_candidate ON pool_items (candidate_id, pool_id);
        CREATE TABLE audits (
            id INTEGER PRIMARY KEY,
            pool_id INTEGER NOT NULL REFERENCES pools,
            policy_id INTEGER NOT NULL REFERENCES policies,
            recall REAL NOT NULL,
            confidence REAL NOT NULL,
            keeps INTEGER NOT NULL,
            outside_rules INTEGER NOT NULL,  -- these two: candidates that were left out of the pool
            examples INTEGER NOT NULL,
            author TEXT NOT NULL,
            at TEXT NOT NULL,
            UNIQUE (pool_id, policy_id, recall, confidence, keeps)
        );
        CREATE TABLE certificates (
            id INTEGER PRIMARY KEY,
            audit_id INTEGER NOT NULL REFERENCES audits,
            policy_id INTEGER NOT NULL REFERENCES policies,
            body TEXT NOT NULL,
            at TEXT NOT NULL,
            UNIQUE (policy_id, audit_id, body)
        );

        CREATE TABLE vector_cache (key TEXT PRIMARY KEY, vector BLOB NOT NULL, at TEXT NOT NULL);
        CREATE TABLE answer_cache (key TEXT PRIMARY KEY, value TEXT NOT NULL, at TEXT NOT NULL);
        CREATE TABLE judgment_cache (
            key TEXT PRIMARY KEY,
            score INTEGER NOT NULL,
            reason TEXT NOT NULL,
            served_by TEXT NOT NULL,
            at TEXT NOT NULL
        );
    """)


@migrations()
def m002_policy_identities(db: Database) -> None:
    db.execute("ALTER TABLE policies ADD COLUMN identity TEXT")
    db.execute("CREATE UNIQUE INDEX policies_by_identity ON policies (identity)")


@migrations()
def m003_scholarly_candidates(db: Database) -> None:
    db.executescript("""
        ALTER TABLE candidates ADD COLUMN scholarly INTEGER NOT NULL DEFAULT 0;
        UPDATE candidates SET scholarly = 1 WHERE id IN (
            SELECT candidate_id FROM hits
            WHERE document LIKE 'doi:%' OR (journal != '' AND volume || pages != '')
        );
    """)


@migrations()
def m004_lessons(db: Database) -> None:
    db.executescript("""
        CREATE TABLE lessons (  -- a moment: the label log is append-only, so this says what was known
            id INTEGER PRIMARY KEY,
            last_label_id INTEGER NOT NULL,
            last_forgetting_id INTEGER NOT NULL,
            links TEXT NOT NULL,  -- pairs of a question and the one that it was linked to
            at TEXT NOT NULL,
            UNIQUE (last_label_id, last_forgetting_id, links)
        );
        CREATE TABLE forgettings (  -- the labels up to then no longer count for or against the site
            id INTEGER PRIMARY KEY,
            site TEXT NOT NULL,
            last_label_id INTEGER NOT NULL,
            author TEXT NOT NULL,
            at TEXT NOT NULL
        );
        CREATE TABLE teachings (
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            lift REAL NOT NULL,
            reason TEXT NOT NULL,
            dismissed INTEGER NOT NULL,
            seen INTEGER NOT NULL
        );
        ALTER TABLE runs ADD COLUMN lesson_id INTEGER REFERENCES lessons;

        CREATE TABLE teaching_labels (  -- the events of the log that may teach, for looking them up
            label_id INTEGER PRIMARY KEY REFERENCES labels,
            question_id INTEGER NOT NULL,
            site TEXT NOT NULL
        );
        CREATE INDEX teaching_labels_by_question ON teaching_labels (question_id);
        CREATE INDEX teaching_labels_by_site ON teaching_labels (site);
        INSERT INTO teaching_labels SELECT labels.id, question_id, domain
            FROM labels JOIN candidates ON candidates.id = candidate_id
            WHERE changed = 'label' AND origin NOT IN ('audit', 'independent');
    """)


@migrations()
def m005_standing_questions_and_screening(db: Database) -> None:
    db.executescript("""
        ALTER TABLE labels ADD COLUMN pin TEXT NOT NULL DEFAULT '';
        ALTER TABLE questions ADD COLUMN screening TEXT NOT NULL DEFAULT '{}';
        ALTER TABLE runs ADD COLUMN results INTEGER NOT NULL DEFAULT 0;  -- asked of each search; 0 if unknown

        CREATE TABLE sightings (  -- digests of what a question's runs had, which outlive pruning
            question INTEGER NOT NULL,
            mark INTEGER NOT NULL,
            site INTEGER NOT NULL,
            run_id INTEGER NOT NULL,  -- the first that had it
            PRIMARY KEY (question, mark, site)
        ) WITHOUT ROWID;
        ALTER TABLE runs ADD COLUMN sighted_revision INTEGER NOT NULL DEFAULT 0;
        CREATE INDEX runs_to_sight ON runs (question_id) WHERE sighted_revision != revision;

        CREATE TABLE final_checks (
            id INTEGER PRIMARY KEY,
            question_id INTEGER NOT NULL REFERENCES questions,
            run_id INTEGER NOT NULL REFERENCES runs,
            attempt INTEGER NOT NULL,
            unread TEXT NOT NULL,  -- candidates' ids in a random order, whose start is the sample
            size INTEGER NOT NULL,
            author TEXT NOT NULL,
            at TEXT NOT NULL
        );
    """)


@migrations()
def m006_calls_from_programs(db: Database) -> None:
    db.executescript("""
        ALTER TABLE runs ADD COLUMN cut TEXT NOT NULL DEFAULT '{}';  -- how short its caller wanted it
        ALTER TABLE deliveries ADD COLUMN fates TEXT NOT NULL DEFAULT '{}';  -- by id: the decision, and why
        CREATE TABLE batch_items (  -- the answered questions of a batch that has not ended
            batch TEXT NOT NULL,
            position INTEGER NOT NULL,
            run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            PRIMARY KEY (batch, position)
        );
        CREATE INDEX batch_items_by_run ON batch_items (run_id);

        -- Many questions may share an address, and many reviewers a candidate.
        CREATE INDEX runs_by_wording ON runs (asked_id);
        DROP INDEX candidates_by_keys;
        CREATE INDEX candidates_by_keys ON candidates (keys, run_id);
        ALTER TABLE label_names RENAME TO old_label_names;
        CREATE TABLE label_names (
            question_id INTEGER NOT NULL,
            name TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            label_id INTEGER NOT NULL REFERENCES labels,
            PRIMARY KEY (question_id, name, reviewer, label_id)
        ) WITHOUT ROWID;
        INSERT INTO label_names
            SELECT question_id, name, reviewer, id FROM old_label_names JOIN labels ON id = label_id;
        DROP TABLE old_label_names;
    """)


@migrations()
def m007_promises(db: Database) -> None:
    db.executescript("""
        ALTER TABLE audits ADD COLUMN promise TEXT NOT NULL DEFAULT 'pool';
        ALTER TABLE audits ADD COLUMN at_least INTEGER NOT NULL DEFAULT 1;
        ALTER TABLE judgments ADD COLUMN endpoint TEXT NOT NULL DEFAULT '';  -- an LLM's; empty if unknown
        CREATE TABLE compared_labels (  -- judges were compared on them, so they may have chosen one
            label_id INTEGER PRIMARY KEY REFERENCES labels
        );
    """)


@migrations()
def m008_sent_queries(db: Database) -> None:
    db.execute("ALTER TABLE source_reports ADD COLUMN sent TEXT NOT NULL DEFAULT ''")


@migrations()
def m009_one_history(db: Database) -> None:
    db.executescript("""
        CREATE TABLE actions (  -- what Undo and Redo step through; each step is an event in the logs
            id INTEGER PRIMARY KEY,
            uid TEXT NOT NULL UNIQUE,
            reviewer TEXT NOT NULL,
            place TEXT NOT NULL,  -- a run, an audit, or the Labels page
            run_id INTEGER NOT NULL,
            kind TEXT NOT NULL,
            what TEXT NOT NULL,
            body TEXT NOT NULL,
            state TEXT NOT NULL DEFAULT 'done',  -- or undone; or gone, which is neither to be had again
            turn INTEGER NOT NULL DEFAULT 0  -- how often it was redone
        );
        CREATE INDEX actions_by_place ON actions (place, reviewer, state);
        CREATE INDEX actions_by_run ON actions (run_id);
        INSERT INTO actions (uid, reviewer, place, run_id, kind, what, body)
            SELECT coalesce(batch, uid), reviewer, 'run ' || run_id, run_id, 'labels',
                   iif(batch ISNULL,
                       changed || ' on “' || substr(iif(title = '', snippet, title), 1, 60) || '”',
                       count(*) || ' labels'), '{}'
            FROM labels WHERE origin = 'table' AND undoes ISNULL
            AND uid NOT IN (SELECT undoes FROM labels WHERE undoes NOTNULL)
            GROUP BY coalesce(batch, uid) ORDER BY min(id);

        ALTER TABLE regroupings ADD COLUMN action TEXT NOT NULL DEFAULT '';
        ALTER TABLE runs ADD COLUMN amendments TEXT NOT NULL DEFAULT '{}';
        CREATE TABLE added_sources (  -- each run of the question gets them
            question_id INTEGER NOT NULL REFERENCES questions,
            title TEXT NOT NULL,
            snippet TEXT NOT NULL,
            url TEXT NOT NULL,
            doi TEXT NOT NULL
        );
        CREATE INDEX added_sources_by_question ON added_sources (question_id);
        INSERT INTO added_sources SELECT DISTINCT asked_id, hits.title, hits.snippet, hits.url, doi
            FROM hits JOIN candidates ON candidates.id = candidate_id JOIN runs ON runs.id = run_id
            WHERE source = 'added by hand';
        CREATE TABLE ended_sessions (digest TEXT PRIMARY KEY, at TEXT NOT NULL);

        -- A reviewer may take another name, which the table regroupings records.
        DROP TRIGGER labels_never_change;
        CREATE TRIGGER labels_never_change BEFORE UPDATE OF
            id, uid, question_id, keys, aliases, shown, at, label, note, drop_reason, changed, batch, origin,
            undoes, run_id, candidate_id, title, snippet, url, date, criteria, embedding_score, judge_score,
            decision, pin ON labels
            BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;
    """)


@migrations()
def m010_policies_of_questions_and_fingerprints(db: Database) -> None:
    db.executescript("""
        CREATE TABLE question_policies (  -- a question's last row has what it changes in the active policy
            id INTEGER PRIMARY KEY,
            question_id INTEGER NOT NULL REFERENCES questions,
            changes TEXT NOT NULL,  -- JSON, by dotted key
            author TEXT NOT NULL,
            at TEXT NOT NULL
        );
        CREATE INDEX question_policies_by_question ON question_policies (question_id);
        ALTER TABLE questions ADD COLUMN demo INTEGER NOT NULL DEFAULT 0;

        -- From here on, judgments.rubric and judges.rubric hold the judge's part of a fingerprint.
        ALTER TABLE runs ADD COLUMN fingerprint TEXT NOT NULL DEFAULT '';
        ALTER TABLE runs ADD COLUMN reviewed_policy TEXT;  -- JSON; NULL while it is the run's own
        ALTER TABLE runs ADD COLUMN named_policy INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE runs ADD COLUMN scholarly INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE candidates ADD COLUMN length INTEGER;
        ALTER TABLE candidates ADD COLUMN kind TEXT;

        ALTER TABLE runs ADD COLUMN auto_purpose TEXT;
        ALTER TABLE runs ADD COLUMN top_score INTEGER NOT NULL DEFAULT 11;  -- new runs write 10
        ALTER TABLE hits ADD COLUMN retracted INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE candidates ADD COLUMN retracted INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE judgments ADD COLUMN parts TEXT NOT NULL DEFAULT '';  -- JSON, from the local judges
        ALTER TABLE judgment_cache ADD COLUMN parts TEXT NOT NULL DEFAULT '';
        ALTER TABLE teachings ADD COLUMN site_distrusted INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE teachings ADD COLUMN site_dismissed INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE embedding_scores RENAME TO old_embedding_scores;
        CREATE TABLE embedding_scores (
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            score REAL,  -- NULL: the model for its language could not be had, and the problem says why
            language TEXT NOT NULL DEFAULT '',
            problem TEXT NOT NULL DEFAULT ''
        );
        INSERT INTO embedding_scores (candidate_id, score) SELECT * FROM old_embedding_scores;
        DROP TABLE old_embedding_scores;

        ALTER TABLE workspace ADD COLUMN upgraded_at TEXT;  -- NULL unless it had runs by then
    """)


@migrations()
def m011_criteria_and_fields_as_columns(db: Database) -> None:
    db.executescript("""
        ALTER TABLE questions ADD COLUMN fields TEXT NOT NULL DEFAULT '{}';  -- JSON: descriptions by name
        ALTER TABLE runs ADD COLUMN fields TEXT NOT NULL DEFAULT '{}';
        ALTER TABLE judgments ADD COLUMN cells TEXT NOT NULL DEFAULT '';  -- JSON, by the column's key
        ALTER TABLE readings ADD COLUMN cells TEXT NOT NULL DEFAULT '';
        CREATE TABLE hints (  -- the entailment model's cells
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            cells TEXT NOT NULL
        );
        CREATE TABLE corrections (  -- of cells; like labels, they belong to a question and a document
            id INTEGER PRIMARY KEY,
            uid TEXT NOT NULL UNIQUE,
            question_id INTEGER NOT NULL REFERENCES questions,
            run_id INTEGER NOT NULL REFERENCES runs,
            keys TEXT NOT NULL,
            aliases TEXT NOT NULL,
            shown TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            at TEXT NOT NULL,
            column_key TEXT NOT NULL,
            value TEXT NOT NULL,
            undoes TEXT
        );
        CREATE INDEX corrections_by_question ON corrections (question_id);
        CREATE INDEX corrections_by_run ON corrections (run_id);
        CREATE TRIGGER corrections_never_change BEFORE UPDATE OF
            id, uid, question_id, run_id, keys, aliases, shown, at, column_key, value, undoes ON corrections
            BEGIN SELECT RAISE(ABORT, 'corrections are append-only'); END;
        CREATE TRIGGER corrections_stay BEFORE DELETE ON corrections
            BEGIN SELECT RAISE(ABORT, 'corrections are append-only'); END;
    """)


@migrations()
def m012_tuning(db: Database) -> None:
    db.executescript("""
        CREATE TABLE question_parts (  -- which part of the split a question's labels are in, for good
            question_id INTEGER PRIMARY KEY REFERENCES questions,
            part TEXT NOT NULL  -- 'work', 'test', or 'by document'
        );
        CREATE TABLE variants (
            judge TEXT PRIMARY KEY,  -- JSON
            name TEXT NOT NULL,
            thresholds TEXT NOT NULL DEFAULT '{}'  -- JSON; for an imported judge, which no policy can use
        );
        CREATE TABLE looks (  -- each comparison on the test part
            id INTEGER PRIMARY KEY,
            digest TEXT NOT NULL UNIQUE,
            judge TEXT NOT NULL,
            label_ids TEXT NOT NULL,
            at TEXT NOT NULL
        );
    """)


@migrations()
def m013_deliveries_and_queries(db: Database) -> None:
    db.executescript("""
        ALTER TABLE deliveries ADD COLUMN known TEXT;  -- JSON: the ids that had been delivered before
        ALTER TABLE deliveries ADD COLUMN printer TEXT NOT NULL DEFAULT '';  -- who has yet to print it
        ALTER TABLE deliveries ADD COLUMN entered INTEGER NOT NULL DEFAULT 0;  -- in `delivered`
        CREATE INDEX deliveries_to_enter ON deliveries (run_id) WHERE NOT entered;
        CREATE TABLE delivered (  -- digests of what deliveries held, which outlive pruning
            question INTEGER NOT NULL,
            mark INTEGER NOT NULL,
            site INTEGER NOT NULL,
            PRIMARY KEY (question, mark, site)
        ) WITHOUT ROWID;
        -- Of a run that was pruned, only what it had is known.
        INSERT INTO delivered SELECT question, mark, site FROM sightings
            WHERE run_id NOT IN (SELECT id FROM runs);

        ALTER TABLE runs ADD COLUMN searches TEXT NOT NULL DEFAULT '{}';
        ALTER TABLE hits ADD COLUMN found_by TEXT NOT NULL DEFAULT '';
        UPDATE hits SET found_by = query WHERE candidate_id IN (
            SELECT candidates.id FROM runs JOIN candidates ON run_id = runs.id
            WHERE queries != '[]' AND wording != hits.query AND candidates.id = hits.candidate_id);
        ALTER TABLE readings ADD COLUMN title TEXT NOT NULL DEFAULT '';
        ALTER TABLE readings ADD COLUMN links TEXT NOT NULL DEFAULT '[]';
    """)


@migrations()
def m014_citations_and_what_earlier_formats_lack(db: Database) -> None:
    for column in ("type", "issue", "publisher", "editors", "pmid", "pmcid", "isbn", "issn"):
        db.execute(f"ALTER TABLE hits ADD COLUMN {column} TEXT NOT NULL DEFAULT ''")
    format_3.fill_in(db)
    db.execute("ALTER TABLE runs DROP COLUMN amendments")
