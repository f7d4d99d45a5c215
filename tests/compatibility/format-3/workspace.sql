BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'rankfilter','m001_runs_and_labels','2026-12-30 00:06:37.409578+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'rankfilter','m002_policy_identities','2026-12-30 00:06:37.411213+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'rankfilter','m003_scholarly_candidates','2026-12-30 00:06:37.412616+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'rankfilter','m004_lessons','2026-12-30 00:06:37.417422+00:00');
INSERT INTO "_sqlite_migrations" VALUES(5,'rankfilter','m005_standing_questions_and_screening','2026-12-30 00:06:37.422562+00:00');
INSERT INTO "_sqlite_migrations" VALUES(6,'rankfilter','m006_calls_from_programs','2026-12-30 00:06:37.428951+00:00');
INSERT INTO "_sqlite_migrations" VALUES(7,'rankfilter','m007_promises','2026-12-30 00:06:37.431543+00:00');
INSERT INTO "_sqlite_migrations" VALUES(8,'rankfilter','m008_sent_queries','2026-12-30 00:06:37.432454+00:00');
INSERT INTO "_sqlite_migrations" VALUES(9,'rankfilter','m009_one_history','2026-12-30 00:06:37.441993+00:00');
INSERT INTO "_sqlite_migrations" VALUES(10,'rankfilter','m010_policies_of_questions_and_fingerprints','2026-12-30 00:06:37.458157+00:00');
INSERT INTO "_sqlite_migrations" VALUES(11,'rankfilter','m011_criteria_and_fields_as_columns','2026-12-30 00:06:37.465376+00:00');
INSERT INTO "_sqlite_migrations" VALUES(12,'rankfilter','m012_tuning','2026-12-30 00:06:37.467539+00:00');
INSERT INTO "_sqlite_migrations" VALUES(13,'rankfilter','m013_deliveries_and_queries','2026-12-30 00:06:37.474952+00:00');
INSERT INTO "_sqlite_migrations" VALUES(14,'rankfilter','m014_citations_and_what_earlier_formats_lack','2026-12-30 00:06:37.486334+00:00');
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
INSERT INTO "actions" VALUES(1,'cell-1','first','run 3',3,'cell','correct “The hive has wax” of “Honey note 001”','{"id": 18, "column": "criterion: The hive has wax", "value": "met"}','done',0);
INSERT INTO "actions" VALUES(2,'label-1','first','run 3',3,'labels','drop “Honey note 002”','{"candidate": 19}','done',0);
CREATE TABLE activations (  -- the last row names the active policy
            id INTEGER PRIMARY KEY,
            policy_id INTEGER NOT NULL REFERENCES policies,
            author TEXT NOT NULL,
            at TEXT NOT NULL
        );
INSERT INTO "activations" VALUES(1,1,'','2026-12-30T00:06:37.511+00:00');
INSERT INTO "activations" VALUES(2,2,'first','2026-12-30T00:06:37.512+00:00');
CREATE TABLE added_sources (  -- each run of the question gets them
            question_id INTEGER NOT NULL REFERENCES questions,
            title TEXT NOT NULL,
            snippet TEXT NOT NULL,
            url TEXT NOT NULL,
            doi TEXT NOT NULL
        );
CREATE TABLE answer_cache (key TEXT PRIMARY KEY, value TEXT NOT NULL, at TEXT NOT NULL);
INSERT INTO "answer_cache" VALUES('a1c337938c55afca2e316c910cb5f780','["not met", "It lacks wax this year.", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('96d793678be15a3a90cd8bbdc2053ac4','["not met", "It lacks pollen too.", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('c6a1b1d624e193130801a88893783289','["", "", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('4ebac0e26e31179f6336e74e372a499f','["met", "It has wax in store.", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('296791d3561d42b93f36fd283c0c0bc3','["unclear", "", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('38220b5d4882d3561f7308762f6f67da','["", "", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('eb3d580c0349bca7b9869495fe28a7d7','["not met", "It lacks wax this year.", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('e6cd94c4a73a9495a8514101ef53146e','["met", "It has pollen too.", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('d9fe86ee0cc71fa0e38b3cc5e6738b19','["", "", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('c19d9330cb28e24493ef4c0291fb6877','["met", "It has wax in store.", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('24b2a35a8ae9951bcc90408281f9ca8c','["met", "It has pollen too.", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('0f628b5d09a8d8b20d618ff9bb43e042','["12 kg", "Its weight is 12 kg.", "llm", 0]','2026-12-30T00:06:38.566+00:00');
INSERT INTO "answer_cache" VALUES('2194e8e03f3b02eaf88faa410fd42ac2','["not met", "It lacks wax this year.", "llm", 0]','2026-12-30T00:06:38.617+00:00');
INSERT INTO "answer_cache" VALUES('7ffb308da749c0c417cb6ff52c47c7c1','["met", "It has pollen too.", "llm", 0]','2026-12-30T00:06:38.617+00:00');
INSERT INTO "answer_cache" VALUES('2e9ed265690be4e9c4b3c6766a86ab75','["", "", "llm", 0]','2026-12-30T00:06:38.617+00:00');
INSERT INTO "answer_cache" VALUES('789aa730b79fb56e03ef0a8e49929611','["met", "It has wax in store.", "llm", 0]','2026-12-30T00:06:38.617+00:00');
INSERT INTO "answer_cache" VALUES('fa3319b31badfd5e58fe569c6d2cd3bc','["met", "It has pollen too.", "llm", 0]','2026-12-30T00:06:38.617+00:00');
INSERT INTO "answer_cache" VALUES('a433d83d1e293710071a4222f8343315','["12 kg", "Its weight is 12 kg.", "llm", 0]','2026-12-30T00:06:38.617+00:00');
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
            at TEXT NOT NULL, promise TEXT NOT NULL DEFAULT 'pool', at_least INTEGER NOT NULL DEFAULT 1,
            UNIQUE (pool_id, policy_id, recall, confidence, keeps)
        );
INSERT INTO "audits" VALUES(1,1,4,0.9,0.95,61,0,0,'first','2026-12-30T00:06:38.502+00:00','pool',1);
CREATE TABLE batch_items (  -- the answered questions of a batch that has not ended
            batch TEXT NOT NULL,
            position INTEGER NOT NULL,
            run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            PRIMARY KEY (batch, position)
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
        , scholarly INTEGER NOT NULL DEFAULT 0, length INTEGER, kind TEXT, retracted INTEGER NOT NULL DEFAULT 0);
INSERT INTO "candidates" VALUES(1,1,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:0556ae67c4db6f836c04ddf4c9dcfaf0"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive0.example/notes/0','hive0.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(2,1,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','hive1.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(3,1,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:27f9c87d5728cebd3c54f5a6e743ebe7"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 3.','https://hive2.example/notes/2','hive2.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(4,1,'["url:hive0.example/notes/3"]','["hit:a73d24f33a59614302dddd8e59d522f7", "text:c553c147326e7c60b1dd5a2854da6309"]','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive0.example/notes/3','hive0.example','',1,0,0,0,88,'unknown',0);
INSERT INTO "candidates" VALUES(5,1,'["url:hive1.example/notes/4"]','["hit:e83dbd0a85b3d206ee4fead67f26cd1b", "text:f517de0c146a912175a3678af63e66fa"]','Honey note 004','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive1.example/notes/4','hive1.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(6,1,'["url:hive2.example/notes/5"]','["hit:2e1b70b16834e93842f690d271120bc7", "text:ced593a909ec139476b3ef0049ba47df"]','Honey note 005','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/5','hive2.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(7,1,'["url:hive0.example/notes/6"]','["hit:1ed322d444a4db81fc29613c0ac03e27", "text:a210dc47d5b4e07f396f92e2456396a6"]','Honey note 006','Bees turn nectar into honey by drying it in the comb. Grade 3.','https://hive0.example/notes/6','hive0.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(8,1,'["url:hive1.example/notes/7"]','["hit:84f7895d234dc6dc71a07081a19a07c9", "text:dbe8b1e0b8002fa81245eee6f76640d7"]','Honey note 007','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive1.example/notes/7','hive1.example','',1,0,0,0,88,'unknown',0);
INSERT INTO "candidates" VALUES(9,2,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:0556ae67c4db6f836c04ddf4c9dcfaf0"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive0.example/notes/0','hive0.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(10,2,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','hive1.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(11,2,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:27f9c87d5728cebd3c54f5a6e743ebe7"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 3.','https://hive2.example/notes/2','hive2.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(12,2,'["url:hive0.example/notes/3"]','["hit:a73d24f33a59614302dddd8e59d522f7", "text:c553c147326e7c60b1dd5a2854da6309"]','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive0.example/notes/3','hive0.example','',1,0,0,0,88,'unknown',0);
INSERT INTO "candidates" VALUES(13,2,'["url:hive1.example/notes/4"]','["hit:e83dbd0a85b3d206ee4fead67f26cd1b", "text:f517de0c146a912175a3678af63e66fa"]','Honey note 004','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive1.example/notes/4','hive1.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(14,2,'["url:hive2.example/notes/5"]','["hit:2e1b70b16834e93842f690d271120bc7", "text:ced593a909ec139476b3ef0049ba47df"]','Honey note 005','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/5','hive2.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(15,2,'["url:hive0.example/notes/6"]','["hit:1ed322d444a4db81fc29613c0ac03e27", "text:a210dc47d5b4e07f396f92e2456396a6"]','Honey note 006','Bees turn nectar into honey by drying it in the comb. Grade 3.','https://hive0.example/notes/6','hive0.example','',1,0,0,0,77,'unknown',0);
INSERT INTO "candidates" VALUES(16,2,'["url:hive1.example/notes/7"]','["hit:84f7895d234dc6dc71a07081a19a07c9", "text:dbe8b1e0b8002fa81245eee6f76640d7"]','Honey note 007','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive1.example/notes/7','hive1.example','',1,0,0,0,88,'unknown',0);
INSERT INTO "candidates" VALUES(17,3,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:76bd8093fc4fa32c1eccd7f3071a1bd2"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7. It has wax in store. It has pollen too. Its weight is 12 kg.','https://hive0.example/notes/0','hive0.example','',1,0,0,0,138,'unknown',0);
INSERT INTO "candidates" VALUES(18,3,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:ba57976a7679530bffdcb7b522634ba6"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7. It lacks wax this year. It has pollen too.','https://hive1.example/notes/1','hive1.example','',1,0,0,0,120,'unknown',0);
INSERT INTO "candidates" VALUES(19,3,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:8d5a6ac72cb5be3d847dadb5fbc2cb36"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7. It lacks wax this year. It lacks pollen too.','https://hive2.example/notes/2','hive2.example','',1,0,0,0,122,'unknown',0);
INSERT INTO "candidates" VALUES(20,3,'["url:hive0.example/notes/3"]','["hit:a73d24f33a59614302dddd8e59d522f7", "text:f29019da3025a2326690d882f62abe2a"]','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 7. It has wax in store.','https://hive0.example/notes/3','hive0.example','',1,0,0,0,98,'unknown',0);
INSERT INTO "candidates" VALUES(21,4,'["url:hive0.example/notes/3"]','["hit:a73d24f33a59614302dddd8e59d522f7", "text:f29019da3025a2326690d882f62abe2a"]','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 7. It has wax in store.','https://hive0.example/notes/3','hive0.example','',1,0,0,0,98,'unknown',0);
INSERT INTO "candidates" VALUES(22,4,'["url:hive1.example/notes/4"]','["hit:e83dbd0a85b3d206ee4fead67f26cd1b", "text:d5b8e9d235f0c081d066477725fc652f"]','Honey note 004','Bees turn nectar into honey by drying it in the comb. Grade 7. It has wax in store. It has pollen too. Its weight is 12 kg.','https://hive1.example/notes/4','hive1.example','',1,0,0,0,138,'unknown',0);
INSERT INTO "candidates" VALUES(23,4,'["url:hive2.example/notes/5"]','["hit:2e1b70b16834e93842f690d271120bc7", "text:183f50b44e517cab42d63d453ba9bbff"]','Honey note 005','Bees turn nectar into honey by drying it in the comb. Grade 7. It lacks wax this year. It has pollen too.','https://hive2.example/notes/5','hive2.example','',1,0,0,0,120,'unknown',0);
CREATE TABLE certificates (
            id INTEGER PRIMARY KEY,
            audit_id INTEGER NOT NULL REFERENCES audits,
            policy_id INTEGER NOT NULL REFERENCES policies,
            body TEXT NOT NULL,
            at TEXT NOT NULL,
            UNIQUE (policy_id, audit_id, body)
        );
INSERT INTO "certificates" VALUES(1,1,5,'{"promise": "pool", "guarantee": "Every candidate was labelled: this policy keeps 4 of the 4 that your reviewers keep, out of 8 candidates that pass your rules.", "method": "census", "amended": false, "recall": 0.9, "confidence": 0.95, "exact_recall": 1.0, "min_embedding": 0.0, "min_score": 7.529, "top_n": 0, "embedder": "all-MiniLM-L6-v2", "judge": "small", "rules": {"blocked_domains": [], "min_snippet_chars": 0, "max_age_days": 0}, "questions": ["Why do bees swarm from a honey hive?"], "pool": {"candidates": 8, "questions": 1, "outside_rules": 0, "examples": 0}, "labels": {"used": 8, "keeps": 4, "unsure_or_disputed": 0, "reviewers": ["imported"]}, "cuts": {"embedding": 0, "score": 1}, "dropped": 0.25, "judgments_per_question": {"before": 8.0, "after": 8.0}, "sample": [{"candidate": 16, "keep": false, "embedding": 0.577216, "score": 8.577216}, {"candidate": 10, "keep": true, "embedding": 0.545472, "score": 7.545472}, {"candidate": 13, "keep": true, "embedding": 0.552971, "score": 8.552971}, {"candidate": 12, "keep": false, "embedding": 0.560026, "score": 8.560026}, {"candidate": 11, "keep": false, "embedding": 0.547355, "score": 3.547355}, {"candidate": 14, "keep": true, "embedding": 0.529531, "score": 7.529531}, {"candidate": 9, "keep": true, "embedding": 0.547642, "score": 8.547642}, {"candidate": 15, "keep": false, "embedding": 0.554261, "score": 3.554261}], "precision": {"value": 0.6667, "low": 0.6667, "high": 0.6667}, "precision_of_everything": {"value": 0.5, "low": 0.5, "high": 0.5}, "served_by": [{"model": "small-served", "endpoint": "http://127.0.0.1:35017/v1"}], "fingerprint": {"embedder": "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9/256 ibm-granite/granite-embedding-107m-multilingual@d6cffd338414d6a1c1f5decfad5fec62eebc90d5/256 2", "judge": "45f65f8642798d8b81a96154d547eba2", "learner": ""}}','2026-12-30T00:06:38.510+00:00');
CREATE TABLE claims (
            deck TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            candidate_id INTEGER NOT NULL,
            until REAL NOT NULL
        );
CREATE TABLE compared_labels (  -- judges were compared on them, so they may have chosen one
            label_id INTEGER PRIMARY KEY REFERENCES labels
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
INSERT INTO "corrections" VALUES(1,'cell-1',2,3,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:ba57976a7679530bffdcb7b522634ba6"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:ba57976a7679530bffdcb7b522634ba6"]','first','2026-12-30T00:06:38.583+00:00','criterion: The hive has wax','met',NULL);
CREATE TABLE delivered (  -- digests of what deliveries held, which outlive pruning
            question INTEGER NOT NULL,
            mark INTEGER NOT NULL,
            site INTEGER NOT NULL,
            PRIMARY KEY (question, mark, site)
        ) WITHOUT ROWID;
INSERT INTO "delivered" VALUES(6533979622293326608,-6646951428203984141,0);
INSERT INTO "delivered" VALUES(6533979622293326608,775227250719924988,0);
INSERT INTO "delivered" VALUES(6533979622293326608,2476784015602745016,0);
INSERT INTO "delivered" VALUES(6533979622293326608,6294762847471724256,8206029352242809687);
CREATE TABLE deliveries (  -- what an agent was given, which later labels and thresholds do not change
            run_id INTEGER PRIMARY KEY REFERENCES runs,
            candidate_ids TEXT NOT NULL,
            context TEXT NOT NULL
        , fates TEXT NOT NULL DEFAULT '{}', known TEXT, printer TEXT NOT NULL DEFAULT '', entered INTEGER NOT NULL DEFAULT 0);
INSERT INTO "deliveries" VALUES(2,'[9, 10, 13, 14]','{
  "count": 4,
  "new": 4,
  "sources": [
    {
      "url": "https://hive1.example/notes/4",
      "title": "Honey note 004",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 8.",
      "relevance": 8.0,
      "note": "About Honey note 004.",
      "date": null,
      "site": "hive1.example",
      "kind": "unknown",
      "score": 8.552971,
      "new": true,
      "reviewer_note": null,
      "id": "h4",
      "ids": [
        "h4"
      ],
      "language": "en",
      "flags": [],
      "criteria": [],
      "fields": {}
    },
    {
      "url": "https://hive0.example/notes/0",
      "title": "Honey note 000",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 8.",
      "relevance": 8.0,
      "note": "About Honey note 000.",
      "date": null,
      "site": "hive0.example",
      "kind": "unknown",
      "score": 8.547642,
      "new": true,
      "reviewer_note": null,
      "id": "h0",
      "ids": [
        "h0"
      ],
      "language": "en",
      "flags": [],
      "criteria": [],
      "fields": {}
    },
    {
      "url": "https://hive1.example/notes/1",
      "title": "Honey note 001",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 7.0,
      "note": "About Honey note 001.",
      "date": null,
      "site": "hive1.example",
      "kind": "unknown",
      "score": 7.545472,
      "new": true,
      "reviewer_note": null,
      "id": "h1",
      "ids": [
        "h1"
      ],
      "language": "en",
      "flags": [],
      "criteria": [],
      "fields": {}
    },
    {
      "url": "https://hive2.example/notes/5",
      "title": "Honey note 005",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 7.0,
      "note": "About Honey note 005.",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 7.529531,
      "new": true,
      "reviewer_note": null,
      "id": "h5",
      "ids": [
        "h5"
      ],
      "language": "en",
      "flags": [],
      "criteria": [],
      "fields": {}
    }
  ],
  "warnings": [],
  "providers": [
    {
      "name": "hits",
      "state": "found",
      "count": 8,
      "message": ""
    }
  ],
  "run": 2,
  "policy": 2,
  "calibration": "none",
  "promise": null,
  "purpose": "answers",
  "criteria": [],
  "usage": {
    "requests": 1,
    "prompt_tokens": 100,
    "completion_tokens": 10,
    "unreported": 0,
    "cost": null
  }
}','{"16":["drop","labelled drop by imported; overriding the filter: judge''s score 8 reaches 6"],"12":["drop","labelled drop by imported; overriding the filter: judge''s score 8 reaches 6"],"13":["keep","labelled keep by imported; the filter: judge''s score 8 reaches 6"],"9":["keep","labelled keep by imported; the filter: judge''s score 8 reaches 6"],"10":["keep","labelled keep by imported; the filter: judge''s score 7 reaches 6"],"14":["keep","labelled keep by imported; the filter: judge''s score 7 reaches 6"],"15":["drop","labelled drop by imported; the filter: judge''s score 3 is below 6"],"11":["drop","labelled drop by imported; the filter: judge''s score 3 is below 6"]}','[]','',0);
INSERT INTO "deliveries" VALUES(3,'[20]','{
  "count": 1,
  "new": 1,
  "sources": [
    {
      "url": "https://hive0.example/notes/3",
      "title": "Honey note 003",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7. It has wax in store.",
      "relevance": 7.0,
      "note": "About Honey note 003.",
      "date": null,
      "site": "hive0.example",
      "kind": "unknown",
      "score": 7.670415,
      "new": true,
      "reviewer_note": null,
      "id": "h3",
      "ids": [
        "h3"
      ],
      "language": "en",
      "flags": [],
      "criteria": [
        {
          "verdict": "met",
          "quote": "It has wax in store."
        },
        {
          "verdict": "unclear",
          "quote": null
        }
      ],
      "fields": {
        "weight": null
      }
    }
  ],
  "warnings": [],
  "providers": [
    {
      "name": "hits",
      "state": "found",
      "count": 4,
      "message": ""
    }
  ],
  "run": 3,
  "policy": 2,
  "calibration": "none",
  "promise": null,
  "purpose": "answers",
  "criteria": [
    {
      "text": "The hive has wax",
      "checked_by": "llm"
    },
    {
      "text": "The hive has pollen",
      "checked_by": "llm"
    }
  ],
  "usage": {
    "requests": 1,
    "prompt_tokens": 100,
    "completion_tokens": 10,
    "unreported": 0,
    "cost": null
  }
}','{"20":["keep","judge''s score 7 reaches 6"],"17":["drop","cut: it is not among the top 1 (top_n); otherwise kept: judge''s score 7 reaches 6"],"19":["drop","“The hive has wax” is not met: “It lacks wax this year.”; “The hive has pollen” is not met: “It lacks pollen too.”"],"18":["drop","“The hive has wax” is not met: “It lacks wax this year.”"]}','[]','',1);
INSERT INTO "deliveries" VALUES(4,'[21, 22]','{
  "count": 2,
  "new": 1,
  "sources": [
    {
      "url": "https://hive0.example/notes/3",
      "title": "Honey note 003",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7. It has wax in store.",
      "relevance": 7.0,
      "note": "About Honey note 003.",
      "date": null,
      "site": "hive0.example",
      "kind": "unknown",
      "score": 7.670415,
      "new": false,
      "reviewer_note": null,
      "id": "h3",
      "ids": [
        "h3"
      ],
      "language": "en",
      "flags": [],
      "criteria": [
        {
          "verdict": "met",
          "quote": "It has wax in store."
        },
        {
          "verdict": "unclear",
          "quote": null
        }
      ],
      "fields": {
        "weight": null
      }
    },
    {
      "url": "https://hive1.example/notes/4",
      "title": "Honey note 004",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7. It has wax in store. It has pollen too. Its weight is 12 kg.",
      "relevance": 7.0,
      "note": "About Honey note 004.",
      "date": null,
      "site": "hive1.example",
      "kind": "unknown",
      "score": 7.662976,
      "new": true,
      "reviewer_note": null,
      "id": "h4",
      "ids": [
        "h4"
      ],
      "language": "en",
      "flags": [],
      "criteria": [
        {
          "verdict": "met",
          "quote": "It has wax in store."
        },
        {
          "verdict": "met",
          "quote": "It has pollen too."
        }
      ],
      "fields": {
        "weight": {
          "value": "12 kg",
          "quote": "Its weight is 12 kg."
        }
      }
    }
  ],
  "warnings": [],
  "providers": [
    {
      "name": "finder",
      "state": "found",
      "count": 3,
      "message": ""
    }
  ],
  "run": 4,
  "policy": 6,
  "calibration": "none",
  "promise": null,
  "purpose": "answers",
  "criteria": [
    {
      "text": "The hive has wax",
      "checked_by": "llm"
    },
    {
      "text": "The hive has pollen",
      "checked_by": "llm"
    }
  ],
  "queries": [
    "wax"
  ],
  "usage": {
    "requests": 1,
    "prompt_tokens": 100,
    "completion_tokens": 10,
    "unreported": 0,
    "cost": null
  }
}','{"21":["keep","judge''s score plus embedding 7.67 reaches 6.5"],"22":["keep","judge''s score plus embedding 7.66 reaches 6.5"],"23":["drop","“The hive has wax” is not met: “It lacks wax this year.”"]}','[21]','',0);
CREATE TABLE embedding_scores (
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            score REAL,  -- NULL: the model for its language could not be had, and the problem says why
            language TEXT NOT NULL DEFAULT '',
            problem TEXT NOT NULL DEFAULT ''
        );
INSERT INTO "embedding_scores" VALUES(1,0.547642,'en','');
INSERT INTO "embedding_scores" VALUES(2,0.545472,'en','');
INSERT INTO "embedding_scores" VALUES(3,0.547355,'en','');
INSERT INTO "embedding_scores" VALUES(4,0.560026,'en','');
INSERT INTO "embedding_scores" VALUES(5,0.552971,'en','');
INSERT INTO "embedding_scores" VALUES(6,0.529531,'en','');
INSERT INTO "embedding_scores" VALUES(7,0.554261,'en','');
INSERT INTO "embedding_scores" VALUES(8,0.577216,'en','');
INSERT INTO "embedding_scores" VALUES(9,0.547642,'en','');
INSERT INTO "embedding_scores" VALUES(10,0.545472,'en','');
INSERT INTO "embedding_scores" VALUES(11,0.547355,'en','');
INSERT INTO "embedding_scores" VALUES(12,0.560026,'en','');
INSERT INTO "embedding_scores" VALUES(13,0.552971,'en','');
INSERT INTO "embedding_scores" VALUES(14,0.529531,'en','');
INSERT INTO "embedding_scores" VALUES(15,0.554261,'en','');
INSERT INTO "embedding_scores" VALUES(16,0.577216,'en','');
INSERT INTO "embedding_scores" VALUES(17,0.654308,'en','');
INSERT INTO "embedding_scores" VALUES(18,0.664929,'en','');
INSERT INTO "embedding_scores" VALUES(19,0.69585,'en','');
INSERT INTO "embedding_scores" VALUES(20,0.670415,'en','');
INSERT INTO "embedding_scores" VALUES(21,0.670415,'en','');
INSERT INTO "embedding_scores" VALUES(22,0.662976,'en','');
INSERT INTO "embedding_scores" VALUES(23,0.699146,'en','');
CREATE TABLE ended_sessions (digest TEXT PRIMARY KEY, at TEXT NOT NULL);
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
CREATE TABLE forgettings (  -- the labels up to then no longer count for or against the site
            id INTEGER PRIMARY KEY,
            site TEXT NOT NULL,
            last_label_id INTEGER NOT NULL,
            author TEXT NOT NULL,
            at TEXT NOT NULL
        );
CREATE TABLE hints (  -- the entailment model's cells
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            cells TEXT NOT NULL
        );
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
            query TEXT NOT NULL, retracted INTEGER NOT NULL DEFAULT 0, found_by TEXT NOT NULL DEFAULT '', type TEXT NOT NULL DEFAULT '', issue TEXT NOT NULL DEFAULT '', publisher TEXT NOT NULL DEFAULT '', editors TEXT NOT NULL DEFAULT '', pmid TEXT NOT NULL DEFAULT '', pmcid TEXT NOT NULL DEFAULT '', isbn TEXT NOT NULL DEFAULT '', issn TEXT NOT NULL DEFAULT '',
            PRIMARY KEY (candidate_id, position)
        );
INSERT INTO "hits" VALUES(1,0,'url:hive0.example/notes/0','','a.jsonl',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive0.example/notes/0','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(2,0,'url:hive1.example/notes/1','','a.jsonl',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(3,0,'url:hive2.example/notes/2','','a.jsonl',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 3.','https://hive2.example/notes/2','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(4,0,'url:hive0.example/notes/3','','a.jsonl',4,'h3','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive0.example/notes/3','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(5,0,'url:hive1.example/notes/4','','a.jsonl',5,'h4','Honey note 004','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive1.example/notes/4','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(6,0,'url:hive2.example/notes/5','','a.jsonl',6,'h5','Honey note 005','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/5','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(7,0,'url:hive0.example/notes/6','','a.jsonl',7,'h6','Honey note 006','Bees turn nectar into honey by drying it in the comb. Grade 3.','https://hive0.example/notes/6','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(8,0,'url:hive1.example/notes/7','','a.jsonl',8,'h7','Honey note 007','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive1.example/notes/7','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(9,0,'url:hive0.example/notes/0','','hits',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive0.example/notes/0','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(10,0,'url:hive1.example/notes/1','','hits',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(11,0,'url:hive2.example/notes/2','','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 3.','https://hive2.example/notes/2','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(12,0,'url:hive0.example/notes/3','','hits',4,'h3','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive0.example/notes/3','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(13,0,'url:hive1.example/notes/4','','hits',5,'h4','Honey note 004','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive1.example/notes/4','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(14,0,'url:hive2.example/notes/5','','hits',6,'h5','Honey note 005','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/5','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(15,0,'url:hive0.example/notes/6','','hits',7,'h6','Honey note 006','Bees turn nectar into honey by drying it in the comb. Grade 3.','https://hive0.example/notes/6','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(16,0,'url:hive1.example/notes/7','','hits',8,'h7','Honey note 007','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive1.example/notes/7','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(17,0,'url:hive0.example/notes/0','','hits',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7. It has wax in store. It has pollen too. Its weight is 12 kg.','https://hive0.example/notes/0','','','Hive Institute','','','','',0,'','report','2','Hive Press','','','','9780000000002','');
INSERT INTO "hits" VALUES(18,0,'url:hive1.example/notes/1','','hits',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7. It lacks wax this year. It has pollen too.','https://hive1.example/notes/1','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(19,0,'url:hive2.example/notes/2','','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7. It lacks wax this year. It lacks pollen too.','https://hive2.example/notes/2','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(20,0,'url:hive0.example/notes/3','','hits',4,'h3','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 7. It has wax in store.','https://hive0.example/notes/3','','','','','','','',0,'','','','','','','','','');
INSERT INTO "hits" VALUES(21,0,'url:hive0.example/notes/3','','hits',1,'h3','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 7. It has wax in store.','https://hive0.example/notes/3','','','','','','','',0,'wax','','','','','','','','');
INSERT INTO "hits" VALUES(22,0,'url:hive1.example/notes/4','','hits',2,'h4','Honey note 004','Bees turn nectar into honey by drying it in the comb. Grade 7. It has wax in store. It has pollen too. Its weight is 12 kg.','https://hive1.example/notes/4','','','','','','','',0,'wax','','','','','','','','');
INSERT INTO "hits" VALUES(23,0,'url:hive2.example/notes/5','','hits',3,'h5','Honey note 005','Bees turn nectar into honey by drying it in the comb. Grade 7. It lacks wax this year. It has pollen too.','https://hive2.example/notes/5','','','','','','','',0,'wax','','','','','','','','');
CREATE TABLE judges (  -- those that have given a score
            judge TEXT NOT NULL,
            rubric TEXT NOT NULL,
            choice TEXT NOT NULL,  -- as in a policy
            PRIMARY KEY (judge, rubric)
        );
INSERT INTO "judges" VALUES('small','45f65f8642798d8b81a96154d547eba2','{"model":"small","purpose":"auto","fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]},"second_opinion":{"model":"","scores":[]}}');
CREATE TABLE judgment_cache (
            key TEXT PRIMARY KEY,
            score INTEGER NOT NULL,
            reason TEXT NOT NULL,
            served_by TEXT NOT NULL,
            at TEXT NOT NULL
        , parts TEXT NOT NULL DEFAULT '');
INSERT INTO "judgment_cache" VALUES('f60aef4010cc24bd546adf54d2ed18a0',8,'About Honey note 007.','small-served','2026-12-30T00:06:38.460+00:00','');
INSERT INTO "judgment_cache" VALUES('ce61e4b276ac3c1f7f43894f50b46630',8,'About Honey note 003.','small-served','2026-12-30T00:06:38.460+00:00','');
INSERT INTO "judgment_cache" VALUES('458d153fb059ad1c0422788a6343faff',3,'About Honey note 006.','small-served','2026-12-30T00:06:38.460+00:00','');
INSERT INTO "judgment_cache" VALUES('fd12153211176acdc9f7225f1b9ac57c',8,'About Honey note 004.','small-served','2026-12-30T00:06:38.460+00:00','');
INSERT INTO "judgment_cache" VALUES('0542aec5edc3f1d1595d0d685e32ba5b',8,'About Honey note 000.','small-served','2026-12-30T00:06:38.460+00:00','');
INSERT INTO "judgment_cache" VALUES('84f47bc9ce1b36cd0f727c5b8901d214',3,'About Honey note 002.','small-served','2026-12-30T00:06:38.460+00:00','');
INSERT INTO "judgment_cache" VALUES('adb119483f549098fa7d0b7929b36c58',7,'About Honey note 001.','small-served','2026-12-30T00:06:38.460+00:00','');
INSERT INTO "judgment_cache" VALUES('e97d9c75fea84e8790a7a02f2d60d77b',7,'About Honey note 005.','small-served','2026-12-30T00:06:38.460+00:00','');
INSERT INTO "judgment_cache" VALUES('a7005385967bf230c055439d8da1efd6',7,'About Honey note 002.','small-served','2026-12-30T00:06:38.566+00:00','');
INSERT INTO "judgment_cache" VALUES('b3524b5337fa8c21f298733b7398a295',7,'About Honey note 003.','small-served','2026-12-30T00:06:38.566+00:00','');
INSERT INTO "judgment_cache" VALUES('81f3e91b9ffdff8b3602da729dce44a2',7,'About Honey note 001.','small-served','2026-12-30T00:06:38.566+00:00','');
INSERT INTO "judgment_cache" VALUES('3168816741cbfd145612bc8c92610d3b',7,'About Honey note 000.','small-served','2026-12-30T00:06:38.566+00:00','');
INSERT INTO "judgment_cache" VALUES('a56f2e97c27430cec6bcb0897fe00b96',7,'About Honey note 005.','small-served','2026-12-30T00:06:38.617+00:00','');
INSERT INTO "judgment_cache" VALUES('0cb5781d80b77ad788bcaa61a516a5ac',7,'About Honey note 004.','small-served','2026-12-30T00:06:38.617+00:00','');
CREATE TABLE judgments (
            candidate_id INTEGER NOT NULL REFERENCES candidates,
            judge TEXT NOT NULL,
            rubric TEXT NOT NULL,  -- a digest; empty for the built-in one
            score INTEGER CHECK (score BETWEEN 0 AND 10),  -- NULL: it failed, and the reason says why
            reason TEXT NOT NULL,
            served_by TEXT NOT NULL,
            cached INTEGER NOT NULL,
            at TEXT NOT NULL, endpoint TEXT NOT NULL DEFAULT '', parts TEXT NOT NULL DEFAULT '', cells TEXT NOT NULL DEFAULT '',
            PRIMARY KEY (candidate_id, judge, rubric)
        );
INSERT INTO "judgments" VALUES(16,'small','45f65f8642798d8b81a96154d547eba2',8,'About Honey note 007.','small-served',0,'2026-12-30T00:06:38.462+00:00','http://127.0.0.1:35017/v1','','');
INSERT INTO "judgments" VALUES(12,'small','45f65f8642798d8b81a96154d547eba2',8,'About Honey note 003.','small-served',0,'2026-12-30T00:06:38.462+00:00','http://127.0.0.1:35017/v1','','');
INSERT INTO "judgments" VALUES(15,'small','45f65f8642798d8b81a96154d547eba2',3,'About Honey note 006.','small-served',0,'2026-12-30T00:06:38.462+00:00','http://127.0.0.1:35017/v1','','');
INSERT INTO "judgments" VALUES(13,'small','45f65f8642798d8b81a96154d547eba2',8,'About Honey note 004.','small-served',0,'2026-12-30T00:06:38.462+00:00','http://127.0.0.1:35017/v1','','');
INSERT INTO "judgments" VALUES(9,'small','45f65f8642798d8b81a96154d547eba2',8,'About Honey note 000.','small-served',0,'2026-12-30T00:06:38.462+00:00','http://127.0.0.1:35017/v1','','');
INSERT INTO "judgments" VALUES(11,'small','45f65f8642798d8b81a96154d547eba2',3,'About Honey note 002.','small-served',0,'2026-12-30T00:06:38.462+00:00','http://127.0.0.1:35017/v1','','');
INSERT INTO "judgments" VALUES(10,'small','45f65f8642798d8b81a96154d547eba2',7,'About Honey note 001.','small-served',0,'2026-12-30T00:06:38.462+00:00','http://127.0.0.1:35017/v1','','');
INSERT INTO "judgments" VALUES(14,'small','45f65f8642798d8b81a96154d547eba2',7,'About Honey note 005.','small-served',0,'2026-12-30T00:06:38.462+00:00','http://127.0.0.1:35017/v1','','');
INSERT INTO "judgments" VALUES(19,'small','45f65f8642798d8b81a96154d547eba2',7,'About Honey note 002.','small-served',0,'2026-12-30T00:06:38.567+00:00','http://127.0.0.1:35017/v1','','{"criterion: The hive has wax": ["not met", "It lacks wax this year.", "llm", 0], "criterion: The hive has pollen": ["not met", "It lacks pollen too.", "llm", 0], "field: weight": ["", "", "llm", 0]}');
INSERT INTO "judgments" VALUES(20,'small','45f65f8642798d8b81a96154d547eba2',7,'About Honey note 003.','small-served',0,'2026-12-30T00:06:38.567+00:00','http://127.0.0.1:35017/v1','','{"criterion: The hive has wax": ["met", "It has wax in store.", "llm", 0], "criterion: The hive has pollen": ["unclear", "", "llm", 0], "field: weight": ["", "", "llm", 0]}');
INSERT INTO "judgments" VALUES(18,'small','45f65f8642798d8b81a96154d547eba2',7,'About Honey note 001.','small-served',0,'2026-12-30T00:06:38.567+00:00','http://127.0.0.1:35017/v1','','{"criterion: The hive has wax": ["not met", "It lacks wax this year.", "llm", 0], "criterion: The hive has pollen": ["met", "It has pollen too.", "llm", 0], "field: weight": ["", "", "llm", 0]}');
INSERT INTO "judgments" VALUES(17,'small','45f65f8642798d8b81a96154d547eba2',7,'About Honey note 000.','small-served',0,'2026-12-30T00:06:38.567+00:00','http://127.0.0.1:35017/v1','','{"criterion: The hive has wax": ["met", "It has wax in store.", "llm", 0], "criterion: The hive has pollen": ["met", "It has pollen too.", "llm", 0], "field: weight": ["12 kg", "Its weight is 12 kg.", "llm", 0]}');
INSERT INTO "judgments" VALUES(21,'small','45f65f8642798d8b81a96154d547eba2',7,'About Honey note 003.','small-served',1,'2026-12-30T00:06:38.610+00:00','http://127.0.0.1:35017/v1','','{"criterion: The hive has wax": ["met", "It has wax in store.", "llm", 0], "criterion: The hive has pollen": ["unclear", "", "llm", 0], "field: weight": ["", "", "llm", 0]}');
INSERT INTO "judgments" VALUES(23,'small','45f65f8642798d8b81a96154d547eba2',7,'About Honey note 005.','small-served',0,'2026-12-30T00:06:38.617+00:00','http://127.0.0.1:35017/v1','','{"criterion: The hive has wax": ["not met", "It lacks wax this year.", "llm", 0], "criterion: The hive has pollen": ["met", "It has pollen too.", "llm", 0], "field: weight": ["", "", "llm", 0]}');
INSERT INTO "judgments" VALUES(22,'small','45f65f8642798d8b81a96154d547eba2',7,'About Honey note 004.','small-served',0,'2026-12-30T00:06:38.617+00:00','http://127.0.0.1:35017/v1','','{"criterion: The hive has wax": ["met", "It has wax in store.", "llm", 0], "criterion: The hive has pollen": ["met", "It has pollen too.", "llm", 0], "field: weight": ["12 kg", "Its weight is 12 kg.", "llm", 0]}');
CREATE TABLE label_names (
            question_id INTEGER NOT NULL,
            name TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            label_id INTEGER NOT NULL REFERENCES labels,
            PRIMARY KEY (question_id, name, reviewer, label_id)
        ) WITHOUT ROWID;
INSERT INTO "label_names" VALUES(1,'hit:1ed322d444a4db81fc29613c0ac03e27','imported',8);
INSERT INTO "label_names" VALUES(1,'hit:2e1b70b16834e93842f690d271120bc7','imported',7);
INSERT INTO "label_names" VALUES(1,'hit:3f065dd47f5fce0cf6e7744731b2a440','imported',3);
INSERT INTO "label_names" VALUES(1,'hit:45685c97049695e2550485ade5a1b18b','imported',2);
INSERT INTO "label_names" VALUES(1,'hit:84f7895d234dc6dc71a07081a19a07c9','imported',9);
INSERT INTO "label_names" VALUES(1,'hit:84f7895d234dc6dc71a07081a19a07c9','imported',10);
INSERT INTO "label_names" VALUES(1,'hit:a5a112a4a74f74a12a670068653735eb','imported',1);
INSERT INTO "label_names" VALUES(1,'hit:a73d24f33a59614302dddd8e59d522f7','imported',4);
INSERT INTO "label_names" VALUES(1,'hit:a73d24f33a59614302dddd8e59d522f7','imported',5);
INSERT INTO "label_names" VALUES(1,'hit:e83dbd0a85b3d206ee4fead67f26cd1b','imported',6);
INSERT INTO "label_names" VALUES(1,'text:0283ef930a963770dfa583e6a3856ffc','imported',2);
INSERT INTO "label_names" VALUES(1,'text:0556ae67c4db6f836c04ddf4c9dcfaf0','imported',1);
INSERT INTO "label_names" VALUES(1,'text:27f9c87d5728cebd3c54f5a6e743ebe7','imported',3);
INSERT INTO "label_names" VALUES(1,'text:a210dc47d5b4e07f396f92e2456396a6','imported',8);
INSERT INTO "label_names" VALUES(1,'text:c553c147326e7c60b1dd5a2854da6309','imported',4);
INSERT INTO "label_names" VALUES(1,'text:c553c147326e7c60b1dd5a2854da6309','imported',5);
INSERT INTO "label_names" VALUES(1,'text:ced593a909ec139476b3ef0049ba47df','imported',7);
INSERT INTO "label_names" VALUES(1,'text:dbe8b1e0b8002fa81245eee6f76640d7','imported',9);
INSERT INTO "label_names" VALUES(1,'text:dbe8b1e0b8002fa81245eee6f76640d7','imported',10);
INSERT INTO "label_names" VALUES(1,'text:f517de0c146a912175a3678af63e66fa','imported',6);
INSERT INTO "label_names" VALUES(1,'url:hive0.example/notes/0','imported',1);
INSERT INTO "label_names" VALUES(1,'url:hive0.example/notes/3','imported',4);
INSERT INTO "label_names" VALUES(1,'url:hive0.example/notes/3','imported',5);
INSERT INTO "label_names" VALUES(1,'url:hive0.example/notes/6','imported',8);
INSERT INTO "label_names" VALUES(1,'url:hive1.example/notes/1','imported',2);
INSERT INTO "label_names" VALUES(1,'url:hive1.example/notes/4','imported',6);
INSERT INTO "label_names" VALUES(1,'url:hive1.example/notes/7','imported',9);
INSERT INTO "label_names" VALUES(1,'url:hive1.example/notes/7','imported',10);
INSERT INTO "label_names" VALUES(1,'url:hive2.example/notes/2','imported',3);
INSERT INTO "label_names" VALUES(1,'url:hive2.example/notes/5','imported',7);
INSERT INTO "label_names" VALUES(2,'hit:3f065dd47f5fce0cf6e7744731b2a440','first',11);
INSERT INTO "label_names" VALUES(2,'text:8d5a6ac72cb5be3d847dadb5fbc2cb36','first',11);
INSERT INTO "label_names" VALUES(2,'url:hive2.example/notes/2','first',11);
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
        , pin TEXT NOT NULL DEFAULT '');
INSERT INTO "labels" VALUES(1,'9994794a5d7941e8996bf94747060655',1,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:0556ae67c4db6f836c04ddf4c9dcfaf0"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:0556ae67c4db6f836c04ddf4c9dcfaf0"]','imported','2026-12-30T00:06:37.877+00:00','keep','','','label',NULL,'independent',NULL,1,1,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(2,'14a6a121d18e4c11a030ed026ef7f2b8',1,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:0283ef930a963770dfa583e6a3856ffc"]','imported','2026-12-30T00:06:37.878+00:00','keep','','','label',NULL,'independent',NULL,1,2,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(3,'e9e1c78ce9a74463932f06addc4a3549',1,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:27f9c87d5728cebd3c54f5a6e743ebe7"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:27f9c87d5728cebd3c54f5a6e743ebe7"]','imported','2026-12-30T00:06:37.878+00:00','drop','','','label',NULL,'independent',NULL,1,3,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 3.','https://hive2.example/notes/2','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(4,'a25ff5ac43584e5cb1590849a9a079a5',1,'["url:hive0.example/notes/3"]','["hit:a73d24f33a59614302dddd8e59d522f7", "text:c553c147326e7c60b1dd5a2854da6309"]','["hit:a73d24f33a59614302dddd8e59d522f7", "url:hive0.example/notes/3", "url:hive0.example/notes/3", "text:c553c147326e7c60b1dd5a2854da6309"]','imported','2026-12-30T00:06:37.878+00:00','drop','','','label',NULL,'independent',NULL,1,4,'Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive0.example/notes/3','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(5,'2c7448435cf040e1ac07345a84bc9ff5',1,'["url:hive0.example/notes/3"]','["hit:a73d24f33a59614302dddd8e59d522f7", "text:c553c147326e7c60b1dd5a2854da6309"]','["hit:a73d24f33a59614302dddd8e59d522f7", "url:hive0.example/notes/3", "url:hive0.example/notes/3", "text:c553c147326e7c60b1dd5a2854da6309"]','imported','2026-12-30T00:06:37.879+00:00','drop','An advertisement.','','note',NULL,'import',NULL,1,4,'Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive0.example/notes/3','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(6,'f2858b4e9b5d4decb63f255bba02fe5a',1,'["url:hive1.example/notes/4"]','["hit:e83dbd0a85b3d206ee4fead67f26cd1b", "text:f517de0c146a912175a3678af63e66fa"]','["hit:e83dbd0a85b3d206ee4fead67f26cd1b", "url:hive1.example/notes/4", "url:hive1.example/notes/4", "text:f517de0c146a912175a3678af63e66fa"]','imported','2026-12-30T00:06:37.879+00:00','keep','','','label',NULL,'independent',NULL,1,5,'Honey note 004','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive1.example/notes/4','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(7,'bbbac0d8380242c286d1d60bafe3abd4',1,'["url:hive2.example/notes/5"]','["hit:2e1b70b16834e93842f690d271120bc7", "text:ced593a909ec139476b3ef0049ba47df"]','["hit:2e1b70b16834e93842f690d271120bc7", "url:hive2.example/notes/5", "url:hive2.example/notes/5", "text:ced593a909ec139476b3ef0049ba47df"]','imported','2026-12-30T00:06:37.879+00:00','keep','','','label',NULL,'independent',NULL,1,6,'Honey note 005','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/5','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(8,'01af20c2139f4c96b177f3ea5f3dc3a8',1,'["url:hive0.example/notes/6"]','["hit:1ed322d444a4db81fc29613c0ac03e27", "text:a210dc47d5b4e07f396f92e2456396a6"]','["hit:1ed322d444a4db81fc29613c0ac03e27", "url:hive0.example/notes/6", "url:hive0.example/notes/6", "text:a210dc47d5b4e07f396f92e2456396a6"]','imported','2026-12-30T00:06:37.880+00:00','drop','','','label',NULL,'independent',NULL,1,7,'Honey note 006','Bees turn nectar into honey by drying it in the comb. Grade 3.','https://hive0.example/notes/6','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(9,'0145d8b054f24ebf801f7100005cf16c',1,'["url:hive1.example/notes/7"]','["hit:84f7895d234dc6dc71a07081a19a07c9", "text:dbe8b1e0b8002fa81245eee6f76640d7"]','["hit:84f7895d234dc6dc71a07081a19a07c9", "url:hive1.example/notes/7", "url:hive1.example/notes/7", "text:dbe8b1e0b8002fa81245eee6f76640d7"]','imported','2026-12-30T00:06:37.880+00:00','drop','','','label',NULL,'independent',NULL,1,8,'Honey note 007','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive1.example/notes/7','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(10,'586fe8f9ecb94cd080f55487b64b001b',1,'["url:hive1.example/notes/7"]','["hit:84f7895d234dc6dc71a07081a19a07c9", "text:dbe8b1e0b8002fa81245eee6f76640d7"]','["hit:84f7895d234dc6dc71a07081a19a07c9", "url:hive1.example/notes/7", "url:hive1.example/notes/7", "text:dbe8b1e0b8002fa81245eee6f76640d7"]','imported','2026-12-30T00:06:37.880+00:00','drop','An advertisement.','','note',NULL,'import',NULL,1,8,'Honey note 007','Bees turn nectar into honey by drying it in the comb. Grade 8. Sponsored.','https://hive1.example/notes/7','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(11,'label-1',2,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:8d5a6ac72cb5be3d847dadb5fbc2cb36"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:8d5a6ac72cb5be3d847dadb5fbc2cb36"]','first','2026-12-30T00:06:38.584+00:00','drop','','','label',NULL,'table',NULL,3,19,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7. It lacks wax this year. It lacks pollen too.','https://hive2.example/notes/2','','- The hive has wax
2. The hive has pollen',NULL,NULL,NULL,'');
CREATE TABLE lessons (  -- a moment: the label log is append-only, so this says what was known
            id INTEGER PRIMARY KEY,
            last_label_id INTEGER NOT NULL,
            last_forgetting_id INTEGER NOT NULL,
            links TEXT NOT NULL,  -- pairs of a question and the one that it was linked to
            at TEXT NOT NULL,
            UNIQUE (last_label_id, last_forgetting_id, links)
        );
INSERT INTO "lessons" VALUES(1,11,0,'[]','2026-12-30T00:06:38.586+00:00');
CREATE TABLE looks (  -- each comparison on the test part
            id INTEGER PRIMARY KEY,
            digest TEXT NOT NULL UNIQUE,
            judge TEXT NOT NULL,
            label_ids TEXT NOT NULL,
            at TEXT NOT NULL
        );
CREATE TABLE policies (
            id INTEGER PRIMARY KEY,
            body TEXT NOT NULL UNIQUE,  -- JSON with every key, so that a new default changes no stored policy
            created_at TEXT NOT NULL
        , identity TEXT);
INSERT INTO "policies" VALUES(1,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":"auto","top_n":0,"drop_unmet":true,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":0,"max_age_days":0,"since":"","until":"","sites":[],"must":""},"judge":{"model":"local","purpose":"auto","fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]},"second_opinion":{"model":"","scores":[]}},"reading":{"max_pages":0},"learning":{"lesson":"latest","drops":"on evidence"}}','2026-12-30T00:06:37.511+00:00','0ffc5577eea73902103c2fdd41b73c2e');
INSERT INTO "policies" VALUES(2,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":"auto","top_n":0,"drop_unmet":true,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":0,"max_age_days":0,"since":"","until":"","sites":[],"must":""},"judge":{"model":"small","purpose":"auto","fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]},"second_opinion":{"model":"","scores":[]}},"reading":{"max_pages":0},"learning":{"lesson":"latest","drops":"on evidence"}}','2026-12-30T00:06:37.511+00:00','6ed0908a7a5fd1f591ef64cb51768773');
INSERT INTO "policies" VALUES(3,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":"auto","top_n":0,"drop_unmet":true,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":0,"max_age_days":0,"since":"","until":"","sites":[],"must":""},"judge":{"model":"none","purpose":"auto","fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]},"second_opinion":{"model":"","scores":[]}},"reading":{"max_pages":0},"learning":{"lesson":"latest","drops":"on evidence"}}','2026-12-30T00:06:37.871+00:00','ff017424bc292fef4fe583ca2da10381');
INSERT INTO "policies" VALUES(4,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":"auto","top_n":0,"drop_unmet":true,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":0,"max_age_days":0,"since":"","until":"","sites":[],"must":""},"judge":{"model":"small","purpose":"auto","fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]},"second_opinion":{"model":"","scores":[]}},"reading":{"max_pages":0},"learning":{"lesson":"none","drops":"on evidence"}}','2026-12-30T00:06:38.502+00:00','49a1a994f1c33e21ea045b0db953f58a');
INSERT INTO "policies" VALUES(5,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.0,"min_score":7.529,"max_judged":0,"top_n":0,"drop_unmet":true,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":0,"max_age_days":0,"since":"","until":"","sites":[],"must":""},"judge":{"model":"small","purpose":"auto","fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]},"second_opinion":{"model":"","scores":[]}},"reading":{"max_pages":0},"learning":{"lesson":"none","drops":"on evidence"}}','2026-12-30T00:06:38.510+00:00','972b3bd4fdbec146ed7b9958945cee7e');
INSERT INTO "policies" VALUES(6,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.5,"max_judged":"auto","top_n":0,"drop_unmet":true,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":0,"max_age_days":0,"since":"","until":"","sites":[],"must":""},"judge":{"model":"small","purpose":"auto","fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]},"second_opinion":{"model":"","scores":[]}},"reading":{"max_pages":0},"learning":{"lesson":"latest","drops":"on evidence"}}','2026-12-30T00:06:38.587+00:00','ab44eec8783f379c19c0dd026d29b13c');
CREATE TABLE pool_items (
            pool_id INTEGER NOT NULL REFERENCES pools,
            position INTEGER NOT NULL,  -- in the pool's one random order
            candidate_id INTEGER NOT NULL REFERENCES candidates,
            PRIMARY KEY (pool_id, position)
        );
INSERT INTO "pool_items" VALUES(1,0,16);
INSERT INTO "pool_items" VALUES(1,1,10);
INSERT INTO "pool_items" VALUES(1,2,13);
INSERT INTO "pool_items" VALUES(1,3,12);
INSERT INTO "pool_items" VALUES(1,4,11);
INSERT INTO "pool_items" VALUES(1,5,14);
INSERT INTO "pool_items" VALUES(1,6,9);
INSERT INTO "pool_items" VALUES(1,7,15);
CREATE TABLE pools (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE);
INSERT INTO "pools" VALUES(1,'c15cebee10b4351e6f9ff9e8a9b4bc15');
CREATE TABLE question_parts (  -- which part of the split a question's labels are in, for good
            question_id INTEGER PRIMARY KEY REFERENCES questions,
            part TEXT NOT NULL  -- 'work', 'test', or 'by document'
        );
CREATE TABLE question_policies (  -- a question's last row has what it changes in the active policy
            id INTEGER PRIMARY KEY,
            question_id INTEGER NOT NULL REFERENCES questions,
            changes TEXT NOT NULL,  -- JSON, by dotted key
            author TEXT NOT NULL,
            at TEXT NOT NULL
        );
INSERT INTO "question_policies" VALUES(1,1,'{"drop_unmet": true, "embedder": "all-MiniLM-L6-v2", "judge.example": [], "judge.examples": 0, "judge.fallback_models": [], "judge.kinds.academic": [], "judge.kinds.forum": [], "judge.kinds.news": [], "judge.kinds.official": [], "judge.kinds.press_release": [], "judge.kinds.reference": [], "judge.kinds.shop": [], "judge.kinds.social": [], "judge.kinds.unknown": [], "judge.model": "small", "judge.purpose": "auto", "judge.rubric": "", "judge.second_opinion.model": "", "judge.second_opinion.scores": [], "learning.drops": "on evidence", "learning.lesson": "none", "max_judged": 0, "min_embedding": 0.0, "min_score": 7.529, "reading.max_pages": 0, "rules.blocked_domains": [], "rules.blocked_kinds": [], "rules.max_age_days": 0, "rules.min_snippet_chars": 0, "rules.must": "", "rules.since": "", "rules.sites": [], "rules.trusted_domains": [], "rules.until": "", "top_n": 0}','first','2026-12-30T00:06:38.514+00:00');
INSERT INTO "question_policies" VALUES(2,2,'{"min_score": 6.5}','first','2026-12-30T00:06:38.585+00:00');
CREATE TABLE questions (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            text TEXT NOT NULL,
            criteria TEXT NOT NULL DEFAULT '',
            created_at TEXT NOT NULL,
            linked_to INTEGER REFERENCES questions,  -- it is another wording of that one
            archived INTEGER NOT NULL DEFAULT 0
        , screening TEXT NOT NULL DEFAULT '{}', demo INTEGER NOT NULL DEFAULT 0, fields TEXT NOT NULL DEFAULT '{}');
INSERT INTO "questions" VALUES(1,'why do bees swarm from a honey hive','Why do bees swarm from a honey hive?','','2026-12-30T00:06:37.870+00:00',NULL,0,'{}',0,'{}');
INSERT INTO "questions" VALUES(2,'how do bees make honey','How do bees make honey?','- The hive has wax
2. The hive has pollen','2026-12-30T00:06:38.525+00:00',NULL,0,'{}',0,'{"weight": "of the harvest"}');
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
        , cells TEXT NOT NULL DEFAULT '', title TEXT NOT NULL DEFAULT '', links TEXT NOT NULL DEFAULT '[]');
CREATE TABLE regroupings (  -- reviewers' splits and joins; the latest on a hit or a pair stands
            id INTEGER PRIMARY KEY,
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            other TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            at TEXT NOT NULL
        , action TEXT NOT NULL DEFAULT '');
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
        , lesson_id INTEGER REFERENCES lessons, results INTEGER NOT NULL DEFAULT 0, sighted_revision INTEGER NOT NULL DEFAULT 0, cut TEXT NOT NULL DEFAULT '{}', fingerprint TEXT NOT NULL DEFAULT '', reviewed_policy TEXT, named_policy INTEGER NOT NULL DEFAULT 0, scholarly INTEGER NOT NULL DEFAULT 0, auto_purpose TEXT, top_score INTEGER NOT NULL DEFAULT 11, fields TEXT NOT NULL DEFAULT '{}', searches TEXT NOT NULL DEFAULT '{}');
INSERT INTO "runs" VALUES(1,1,1,'Why do bees swarm from a honey hive?','',3,'import','["a.jsonl"]','[]','2026-12-30T00:06:37.871+00:00','2026-12-30T00:06:37.875+00:00','done','','[]','',NULL,0,8,2,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{"embedder": "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9/256 ibm-granite/granite-embedding-107m-multilingual@d6cffd338414d6a1c1f5decfad5fec62eebc90d5/256 2", "judge": "", "learner": "2"}',NULL,0,0,'answers',10,'{}','{"given": [], "max_rounds": 1, "later": [], "ending": ""}');
INSERT INTO "runs" VALUES(2,1,1,'Why do bees swarm from a honey hive?','',2,'api','["hits"]','[]','2026-12-30T00:06:37.895+00:00','2026-12-30T00:06:38.477+00:00','done','','[]','Judging',0.0,0,8,4,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{"embedder": "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9/256 ibm-granite/granite-embedding-107m-multilingual@d6cffd338414d6a1c1f5decfad5fec62eebc90d5/256 2", "judge": "45f65f8642798d8b81a96154d547eba2", "learner": "2"}','{"embedder":"all-MiniLM-L6-v2","min_embedding":0.0,"min_score":7.529,"max_judged":0,"top_n":0,"drop_unmet":true,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":0,"max_age_days":0,"since":"","until":"","sites":[],"must":""},"judge":{"model":"small","purpose":"auto","fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]},"second_opinion":{"model":"","scores":[]}},"reading":{"max_pages":0},"learning":{"lesson":"none","drops":"on evidence"}}',0,0,'answers',10,'{}','{"given": [], "max_rounds": 1, "later": [], "ending": ""}');
INSERT INTO "runs" VALUES(3,2,2,'How do bees make honey?','- The hive has wax
2. The hive has pollen',2,'api','["hits"]','[]','2026-12-30T00:06:38.526+00:00','2026-12-30T00:06:38.580+00:00','done','','[]','Judging',0.0,0,4,4,NULL,0,0,'{"top_n": 1, "max_tokens": 0, "only_new": true}','{"embedder": "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9/256 ibm-granite/granite-embedding-107m-multilingual@d6cffd338414d6a1c1f5decfad5fec62eebc90d5/256 2", "judge": "45f65f8642798d8b81a96154d547eba2", "learner": "2"}','{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.5,"max_judged":"auto","top_n":0,"drop_unmet":true,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":0,"max_age_days":0,"since":"","until":"","sites":[],"must":""},"judge":{"model":"small","purpose":"auto","fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]},"second_opinion":{"model":"","scores":[]}},"reading":{"max_pages":0},"learning":{"lesson":"latest","drops":"on evidence"}}',0,0,'answers',10,'{"weight": "of the harvest"}','{"given": [], "max_rounds": 1, "later": [], "ending": ""}');
INSERT INTO "runs" VALUES(4,2,2,'How do bees make honey?','- The hive has wax
2. The hive has pollen',6,'api','["finder"]','[]','2026-12-30T00:06:38.587+00:00','2026-12-30T00:06:38.827+00:00','done','','[]','Learning from your labels',NULL,0,3,4,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{"embedder": "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9/256 ibm-granite/granite-embedding-107m-multilingual@d6cffd338414d6a1c1f5decfad5fec62eebc90d5/256 2", "judge": "45f65f8642798d8b81a96154d547eba2", "learner": "2"}',NULL,0,0,'answers',10,'{"weight": "of the harvest"}','{"given": ["wax"], "max_rounds": 1, "later": [], "ending": ""}');
CREATE TABLE sightings (  -- digests of what a question's runs had, which outlive pruning
            question INTEGER NOT NULL,
            mark INTEGER NOT NULL,
            site INTEGER NOT NULL,
            run_id INTEGER NOT NULL,  -- the first that had it
            PRIMARY KEY (question, mark, site)
        ) WITHOUT ROWID;
CREATE TABLE source_reports (
            run_id INTEGER NOT NULL REFERENCES runs,
            position INTEGER NOT NULL,
            name TEXT NOT NULL,
            state TEXT NOT NULL,
            count INTEGER NOT NULL,
            message TEXT NOT NULL,
            seconds REAL NOT NULL, sent TEXT NOT NULL DEFAULT '',
            PRIMARY KEY (run_id, position)
        );
INSERT INTO "source_reports" VALUES(1,0,'a.jsonl','found',8,'',0.0,'');
INSERT INTO "source_reports" VALUES(2,0,'hits','found',8,'',8.64248999960182118229e-04,'');
INSERT INTO "source_reports" VALUES(3,0,'hits','found',4,'',9.4538999996984784957e-04,'');
INSERT INTO "source_reports" VALUES(4,0,'finder','found',3,'',5.46546000123271369375e-04,'');
CREATE TABLE stages (
            run_id INTEGER NOT NULL REFERENCES runs,
            name TEXT NOT NULL,
            surviving INTEGER NOT NULL,
            seconds REAL NOT NULL,
            histogram TEXT NOT NULL,
            PRIMARY KEY (run_id, name)
        );
INSERT INTO "stages" VALUES(2,'gather',8,2.1265719999519205885e-03,'[]');
INSERT INTO "stages" VALUES(2,'dedupe',8,1.72124699997766583692e-03,'[]');
INSERT INTO "stages" VALUES(2,'rules',8,3.77137500004209869075e-03,'[]');
INSERT INTO "stages" VALUES(2,'embed',8,5.00971199994637572672e-03,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(2,'judge',6,0.553689120999934,'[0, 0, 0, 2, 0, 0, 0, 2, 4, 0, 0]');
INSERT INTO "stages" VALUES(2,'decide',4,3.81596099987291381694e-03,'[0, 0, 0, 0, 0, 0, 0, 2, 2, 0, 0]');
INSERT INTO "stages" VALUES(3,'gather',4,0.00216617099999894,'[]');
INSERT INTO "stages" VALUES(3,'dedupe',4,1.23335000012048112694e-03,'[]');
INSERT INTO "stages" VALUES(3,'rules',4,3.26469900005577073898e-03,'[]');
INSERT INTO "stages" VALUES(3,'embed',4,1.81175119998897571349e-02,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(3,'judge',2,1.7701361000035831239e-02,'[0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0]');
INSERT INTO "stages" VALUES(3,'decide',1,3.53450199986582447309e-03,'[0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]');
INSERT INTO "stages" VALUES(4,'gather',3,2.1021459999701619381e-03,'[]');
INSERT INTO "stages" VALUES(4,'dedupe',3,9.90097000112655223347e-04,'[]');
INSERT INTO "stages" VALUES(4,'rules',3,2.49233699992146284785e-03,'[]');
INSERT INTO "stages" VALUES(4,'embed',3,1.2116452000100252917e-02,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(4,'judge',2,1.33205979998365364735e-02,'[0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0]');
INSERT INTO "stages" VALUES(4,'decide',2,0.20044236800004,'[0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0]');
CREATE TABLE tallies (  -- a run summed up, as it first finished
            run_id INTEGER NOT NULL REFERENCES runs,
            source TEXT NOT NULL,  -- empty for all of them together
            body TEXT NOT NULL,
            PRIMARY KEY (run_id, source)
        );
INSERT INTO "tallies" VALUES(2,'','{"survivors": {"gather": 8, "dedupe": 8, "rules": 8, "embed": 8, "judge": 6, "teach": 6, "read": 6, "decide": 4}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 0, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 2, 0, 0, 0, 2, 4, 0, 0], "unjudged": 0, "cached": 0, "served": {"small-served": 8}, "kept_domains": {"hive1.example": 3, "hive0.example": 2, "hive2.example": 1}, "failed": 0}');
INSERT INTO "tallies" VALUES(2,'hits','{"survivors": {"gather": 8, "dedupe": 8, "rules": 8, "embed": 8, "judge": 6, "teach": 6, "read": 6, "decide": 4}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 4, 0, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 2, 0, 0, 0, 2, 4, 0, 0], "unjudged": 0, "cached": 0, "served": {"small-served": 8}, "kept_domains": {"hive1.example": 3, "hive0.example": 2, "hive2.example": 1}, "failed": 0}');
INSERT INTO "tallies" VALUES(3,'','{"survivors": {"gather": 4, "dedupe": 4, "rules": 4, "embed": 4, "judge": 2, "teach": 2, "read": 2, "decide": 1}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {"small-served": 4}, "kept_domains": {"hive0.example": 2}, "failed": 0}');
INSERT INTO "tallies" VALUES(3,'hits','{"survivors": {"gather": 4, "dedupe": 4, "rules": 4, "embed": 4, "judge": 2, "teach": 2, "read": 2, "decide": 1}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {"small-served": 4}, "kept_domains": {"hive0.example": 2}, "failed": 0}');
INSERT INTO "tallies" VALUES(4,'','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 2, "teach": 2, "read": 2, "decide": 2}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0], "unjudged": 0, "cached": 1, "served": {"small-served": 2}, "kept_domains": {"hive0.example": 1, "hive1.example": 1}, "failed": 0}');
INSERT INTO "tallies" VALUES(4,'hits','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 2, "teach": 2, "read": 2, "decide": 2}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0], "unjudged": 0, "cached": 1, "served": {"small-served": 2}, "kept_domains": {"hive0.example": 1, "hive1.example": 1}, "failed": 0}');
CREATE TABLE teaching_labels (  -- the events of the log that may teach, for looking them up
            label_id INTEGER PRIMARY KEY REFERENCES labels,
            question_id INTEGER NOT NULL,
            site TEXT NOT NULL
        );
INSERT INTO "teaching_labels" VALUES(11,2,'hive2.example');
CREATE TABLE teachings (
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            lift REAL NOT NULL,
            reason TEXT NOT NULL,
            dismissed INTEGER NOT NULL,
            seen INTEGER NOT NULL
        , site_distrusted INTEGER NOT NULL DEFAULT 0, site_dismissed INTEGER NOT NULL DEFAULT 0);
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
INSERT INTO "usage" VALUES(2,'judge small 45f65f8642798d8b81a96154d547eba2',1,100,10,0,0.0,0,1,0);
INSERT INTO "usage" VALUES(3,'judge small 45f65f8642798d8b81a96154d547eba2',1,100,10,0,0.0,0,1,0);
INSERT INTO "usage" VALUES(4,'judge small 45f65f8642798d8b81a96154d547eba2',1,100,10,0,0.0,0,1,0);
CREATE TABLE variants (
            judge TEXT PRIMARY KEY,  -- JSON
            name TEXT NOT NULL,
            thresholds TEXT NOT NULL DEFAULT '{}'  -- JSON; for an imported judge, which no policy can use
        );
INSERT INTO "variants" VALUES('{"model":"large"}','Large','{}');
CREATE TABLE vector_cache (key TEXT PRIMARY KEY, vector BLOB NOT NULL, at TEXT NOT NULL);
INSERT INTO "vector_cache" VALUES('1983db8bbf230635a92268cedc99f334',X'0001703CB985313B38BDFD3CF0EE683B99DA033C277CA53C95B1823DBC8468BDB682853C587CEB3D258F413D6EC65BBD0D3B213CD1F8003D4224413DB338953D7B81263DE60A68BDFBE104BD01BE34BD833ECE3CDB3DBDBC3BE483BCAF2E49BD79FC70BCE8F17C3DC94B04BE829016BC50110ABD7B59F8BA29F1CBBC8EBBB03D3E9A653DBADCB7BC1BC817BD013960BA2C67563BAA03DDBCABF2013EB1F4193DC3B67CBDB37081BD7F4D5CBC209A8DBD47B29CBD0DF4753C36630F3DD326783D925EF63D9A2A9CBD62085DBD35AE43BB51CB583C9F09533C9719E6BC039EDABC578B463CA4ED0E3D4117153D705C85BD981B2E3DA4FDC9BB48D893391772483D08338A3D0547EBBDA946CDBC135637BCF480BB3D26AA2DBD8231263D0E071ABDC3BB90BC85E51D3CA560203D263A733D946A9A3D06D15EBD8CAAF2BC65A901BDE5A297BDD65529BC968EF7BB1AA20C3DDDAC54BC7812A6BC17E3473D8E9C31BB080C8ABCA5E6773D5E924DBBC47F32BD04A957BDD4A952BDD33E85BDF1C43F3C365CFEBC3F6DF9BB75230C3D9ABC203DE215C1BC88ED6BBC74A7ACBCDE1F3EBC37D3C6BC2FE16EBD164ED9BBC2CBB13C90F2F13CBA198F3DD1B005BDF84B523C3F62AC3DA6DDE53DDB92D9BD27B48DBCE6D6E9BCCD3D76BBED9B8EBCE285883DEB81F43D87491ABD7BCF5BBD91BF593D4B4F8B3C91A4953D123002BEE82F9A89E39ACA3CF21FDEBBF4CE853D14F4083D852D113D705AA33C8262BDBD21B7703B049A253B78961EBD57F4B4BC1EA2D1BC2571993DDE9E6ABD307643BD614778BBC802A3BD65A737BDC2125CBBDB016F3C09A59FBD0B072A3DFE4132BD81359DBBC66781BD7AE24B3D5DAAAA3C0F9A713BDD979F3B2B10D83C7B42C23D74527FBD0EB9D2BC4F50A13D45E1A43DFEBC693DB12DD13CA08F92BD586FF0BC59BBA9BD92B5E93B352B9CBC4197B339C6CDA83D4622A63D47BBBB3A0A57CCBD95B580BB7D06453DD9B773BDE13A593DE97F3A3B7D0A693DB34A163D3190C13DA9FA823D6CF6373C834FA7BD5482BABD36D7913D1B41DABC73D9963CA1D186BD14EA0D3D1D5B983DE22853BDF6CF233D2D22143D4D5DB9BCBF4E8F3B494B8A3DBD46C1BB0EF6843AEDBA6B3DB51D02BEAA01063D9F27BE3D1F9490BCB69C38BAB4DCB8BC42F5463C91AA00BD0A2560BDFC99F6BC4DB3BEBD512ABFBCD9772ABDB572A0BD1C127BBCA78818BD3B4DB8BA60C362BD29EA20BD7C7D92BCC7C1C8BD45089D08EBE947BD271C083C2538CE3BDB2922BD30321E3C6B21F23AA89CAB3DE9C6773D1F4EFCBC8844A23DFBD888BD40FA9BBD8B383A3DAFBFA03C93599CBBA7C20D3D84D8F13D9B3A29BB2C80453B887EE7BB2AF7ECBD0F231C3E48BA973C9E31043D2CCB3FBC78D7A63B28F4C9BD3777DE3DC2FDAEBD4F8A0F3C750DD73D3AEA51BD6B925BBDFAF344BD2DBD4E3DE2006A3DE82D63BD532E5E3C3E24623D4A6BC6BB9ABB73BDAF7E63BD62CEE63CADDF153D6FDB483DDA94A93DE0FFCF3C53FC7B3D7731AFBD9A44713D0E1D18BD5E36343BF39F203D85E446BD4D9027BD5A8E7BBCE7D0373CAC07203DD993E33CB0E599BBA3B5093EDB770E3D9900303D7F89C23DD45A81BDB489C13C5F1D50BCAB82C73B27F30C3CF8D347BBE5B9B03DCCE8173B5D48C8BCADBF143C714F49BD2E31133D5C874EBDE461C43A571306BD2B35F03BC6122BBE5B4D023D6E548D3A6D373D3D88AC39BBACF5103C29175D3C02755C3DAC1FC8BB7217CB3C8DE0DABC2087ADBC2F84393D61A70EBD2217543BA0FC62B20FEC933CEF0C54BDFB5CD03DC82AC1BC43B1553DC371463D12F36DBB329CB33B4656B7BC54CEA53BDFFDB5BCA50C65BD601515BDE58F0A3C5A83C33D4D8E91BCF575C63C3C92D9BC4BA959BD522603BD80AD5ABD660C493C44461BBD19D8CF3CF7FA2EBCB08A16BDE59A55BC70704CBD4A9F0ABD502100BC5FBF4BBBAB36D93C174AD83B54931E3C74040EBEE524F23CD1BEA7BCBA0420BD54990E3D643CE4BDCADE98BCB46EB43DC6CD983C6B0F59B87353EEBB06E1C63BE6A6C53B5BEE523DBC43A839D7D161BDEAFB90BCE58A10BB99815E3CB99DA73AA47856BD1FE97CBDACAB6ABD06EC2CBD4CF9973D07A68E3DDDA7A43C07E8A83CEE98D7BB8D1587BD','2026-12-30T00:06:37.870+00:00');
INSERT INTO "vector_cache" VALUES('041ba5f3cb3164d4d0f55cc1adc46512',X'AED11EBD4730D93C970F213DDE030F3D4337A0BDB392B03C6890843D690D5CBD9A4A41BD466F853D4C64843D856BAF3B638F62BDDD6F523DEA4D363C953EC13DCA53963D8BA4883BF7C26EBD6BAC64BC7647E33D5E3E06BD603F3E3C1BCC27BCF175CB3C33FB983D9E6CFEBCA8CBA8BD500A52BDD11107BDA9D391BC9009DA3DCA14E33C9AEEB7BD629A09BD690DF4BC1D30433D3FE829BD3F4FCB3DA053EC3C859D9FBAB218ADBCB8EA54BC2EF55EBDCA5252BDE8D2253D7AED46BD52EBC53D1312AB3DF2B918BDA22551BD74331EBD635DD0BD3776B1BCEDD46ABC9FC869BCDFD9023D4DA8D73CBE63143D6EB3B33CFE60A63C165E0D3D3EC560BC5336B03CE2BA2C3DEB62C2BD466895BDBE57353C7E28A83D22569BBCFF2CA83B484F55BDC54CB7BCB7FB093DA16DBD3BF6D2483DF954CB3D1C3A3DBC090BE7BC5121A83CE4EA59BDB1A445BDF59CB4BC3CA0263D1EE928BD782B293DCACD073D800A52BD8620F5BC4FF0003C00867ABDA1483BBDCFC143BC4AEDA1BC0CB2093D2D554D3D38E445BD3B7581BCD057893D5EEC833D8CD4DCBC9D8EFB3B7F1260BC5F5628BDE49808BD06B69EBDAAB246BBAD3C4A3DCDFB193C1190623BC16F5C3CA6D15B3BAE62E63D3FC6433D0AF59CBDEAE44FBD3C6191BCB39533BC902080BC0814133EF44A9E3D3D78D23B623A2BBD24E7DB3C5D77DBBC1C169F3CD26738BD399A2C8958F5223D019E503C2248943DD1043A3DB9BB86BC3E72B73C1335AFBD1F04493D280A04BD4BEA4ABD14F3343C19BB65BD7D450CBD5C464A3D0EAB4ABDCBBC6BBD35CE3A3B7C2408BC9B60AA3DC298C2BB2BDEA4BDD87B313A865334BCADAA0BBD7EC20E3D5E287B3DB1CA53BDAACB5ABD82267D3D6FCC163C04C3FF3D024816BDE789F5BC8A3A31BCFF5A1D3CAA24B83BB873583D943DE0BCB9D6FD3B8B15CDBCAFCF25BBF5A0063DBD23733CCB5ED53DB97425BD78B524BDA89502BEA121C83DF2A2E83D29F603BD1741443D87B3243D0BFD193D3C6D883C71DE21BD4DA042BD7268C93D151783BD7AE30EBE228D733BF466C23C89219F3D667A42BD1E3B0ABD7308863D2607F1BC5ED3E3BC8D9827BC6D2C5FBC2BCFBCBDBE20E0BDFC45C23CBCCA323C0958403D683AD5BDF8CD5CBDFE0ACC3D53B3C9BCF684E73C92CD993C87869A3DB897EABC4212CF3AF7DD05BD1C61B2BC8CD586BD3B8E16BDC6D9E3BD4F4B913CFB9426BD562234BD44740BBDD556D7BA79025A3CD5DC55BD3642C487E7870CBD9DE4143DE40EBBBC5A48A63DC44AF13C51AA233DD15D3D3DCCC0E1BB5E5452BD7778553DECD9E53C3B62DABC2867003E3E85CABB90FDAEBC6524683D1595FD3CD2BA433D108CA3BDA676863C349778BD299CE13D12A2A23C36883DBC9675BFBC3DFA73BCAA58203DD386333D1204F93BD0627F3CFA98FA3D7102CFBDD67B48BDD1506DBD3B83E8BC26590D3D5D03143D6FCF9ABDF72D0E3CC32094BC1ED7CF3C5F8E20BD3D0087BB05CD1B3AE9F2E63C12F89B3DB8BE1EBB37DA823DC1DFA2BD61B7F73CB44F9C3D2866563C513ABD3BD790223D6385DEBC4A41CDBB414AD73C4E169EBB4C5E5DBDE56E463D856A323D64D6D83C6A07993CE53B2D3D928F93BD973B64BC6AB084BDA46B873BBC3BE7BC77C307BDBC74AB3D4F7A1B3D019F44BDD39CBABD5CCB45BC8F922D3DB3EAF5BCCF0130BDAF2556BC47EF243D4E90C7BC17C5283D661F953C80C9553D9F57D93D0280BABC769826BBBD63173DE09E55BC4E198E3DA806BCBD35C2843CDBD3F53CE8F0D0BC13C5663DE8B597B238203F3CA983B0BD6AFAE33D12148F3C6ABD913D1F39853D5414ACBC4F4C71BD9326563CDF1CAB3C52D2C3BD58A2EEBCFBD52DBD418A35BDEFF9A73DC8EAA0BD0FDBBD3D00C17D3DDE3330BCD48C99BC64F15EBDFE1DE03CB31F2F3DD6DC80BBBA2308BB1048E8BD29C2853D14FF3E3BD92716BD2EC8AD3CD7FC053C90DC523DA4344BBD6C90C8BC92BC12BEFFCBCABC1B31E9BCF548B83C14CFC3BCDB47B53B257EA93CF0CA0CBAF68186BD7876193CE5EE96BD5F7C8BBDF534A03DAD82D2BCD84621BD99258F3DFFECAD3CAF685D3D6B9383BB911786BD22A0D0BC2A6E12BD7CD2D7BCEE8C4D3C93554BBC866C153D1D84313D33ED71BC5080CEBBE9818ABD','2026-12-30T00:06:37.870+00:00');
INSERT INTO "vector_cache" VALUES('3517f530f9383d53e6ab2a1e8aaa936a',X'D1F062BD36270ABC798D253D3CE0173CA88065BD31CFE13B87AF903DFB257ABD3715A0BD69A28F3DD648523D69C53E3C08395FBD66234D3DA66DE13C8DC6B53DA03F663D994FE2BBE71FBBBCF01014BB6E63E63DCB8C02BD789A953C93D792BC88982C3DDF3F8D3D2AB018BDB7253FBD2E2422BDFF98FABCDBB87ABC2DFEC93D2DCFC93C8219A1BDDEB819BD4EB22CBDD0463B3D75E72EBD08B8A63D69D1DA3C98E4103C2E7DC7BC6EC227BBE7F195BD92A260BDA35F023DB9705BBD1ACB9B3DC1398C3DD901F3BCAF2152BDC413C3BC7456BABDE6855DBCDE0325BCEF08DBBC7CC6233DB0FA0E3DB37B303D4B4C343C9223213D7A22D73C8CDD9ABC3C36C93BA88F123D5D54AABD2E54AFBD357EA93BB635BB3D322BE2BC0720BF3B3C8B6DBDDFB505BD4DA00A3DFE5DA93A3954663D8A89C43DF70E1FBC88606BBD83C4A83CFACC8EBD0E2F3FBD477796BC3A295D3DFF7C46BD4867523DA71F4A3D6AEE5CBD9C0B15BD2CF0973C851857BDAF0BCBBC09B389BCBE4F99BC0749F93C0BA9653DBB5262BDFDD34F3B4533883D47BD673D1296F2BCDF545E3C0566A4BBD05237BD60C40EBD125481BD3F5D263A165B533DBC718C3CFA9E343CF1F4A23B48FABEBADF88DF3D67A4F33C0775C1BD036B4EBDF054B7BCAF828C3BB40461BCE3A1183E3320A73D13326DBBD11B1DBDDC93113D1F709FBC5FD7F53C81F032BD306B1D896C64323D0ABD163CC761843D1E854E3D1DAC8DBB04A02E3DB254AABD68225C3DC5ADEDBCCE9372BDB5496E3CD24224BDF65DC7BCF5FB283D446B5DBD062993BD69886B3C329A93BC565D973DF2CAB9BCFC9A9BBD8D3C2BBCC56AA4BC6F7FD6BC2DAD103D0626823D28A246BDFE411BBD6623AF3D1771E33B3AA4F23D193EF2BCD16EEDBCED54D2BB1A6D333C025B9D3C8292383DF05F4DBC878E2F3C2168ABBC8EA075BC2351D13CC580EE3CD8CCCD3D3A116FBD4A1060BD87E4CDBDF3F7D83D9F39B93D2B3EBEBC24B53B3D92BDD93C14D4233DD832A33C71C7A1BCF95325BD0236B83DAC1790BD3E9E21BE049987BCD70F253DFAFD563DB10444BDE953D8BC9BB2983D492F92BCF8901E3A463813BBA73E44BB1AB18ABD6663FBBDB0220D3C0D79AD3BFB37233D5149D0BDC84D46BDB528CD3D884418BDF5960C3DB58ECD39947D473DF48519BD0EB1F13BDF7B13BD1C4F55BDD9D887BDB27B46BD09D9EFBD8D9B9D3C99F8F3BCEE8FC0BC08A43DBD1C9A81BC75AEB93C4A6094BD64A5B687E4E4F3BCDF69FB3CC13403BD47BDAE3DB134343C433F4C3D62545E3D7CDEB1BB878491BD9067063D444B013DFA5288BC377EEC3DAC3110BC59F620BDE202553D1783E73CAB39623DA4E694BD41F6603C8E533ABD1273F23D855ECD3B883B60BB6E540BBD3194F03B7E410A3D3F26803D4F15393CA9E8633CC4CAE43DB292D0BD304E5ABD533683BD2DC0AFBCAC29B33C66FA483D100E86BD0353B03C8838B5BC2036AF3CBCF0E0BC8D44C7BC0337B1BB9BD1C63C7241563DA997AF3B58DCAC3D19C8BBBDC54C493C35D18D3DB5D6853C6703DBBA3F73313D826F26BD6D2A383BB118FA3C8A9585BA38925DBDC859473D43264C3DEF6EC93C0863A63C63C5473D87B091BDD69593BCC8533ABDF095603B12258ABC78CC8BBC2ED29F3D4F4B2B3D0DA913BD1289C9BDBC428DBB2FDC8F3C0EAD23BD6D703ABD238120BDE1E5AD3C35002ABA177E5F3DB9283C3CEC5F913D79E5D43DF573D7BB27BB213B6D974C3D90C780BC0BE98E3D2CE1C2BD88CA0A3DFC51043D1EAA1E3C8DDE4D3D90F79EB29661C23C8B70A7BD546EE73D90844C3CEDAE433DA98EAA3D9BD406BD252A6FBD7660703C51EC423BD846BFBDEF8A0FBD4BAB2DBD89A649BDE6E9C63DA6118EBDB34CBE3D72096A3D9015B8BCC00067BC7B1D72BD11C4E23CD809053D56042A3C5ACAB43B70A3E8BDB0FE8F3D4EFAA03CBABF77BC5438AA3C28D21EBCA071253D58E336BD1782C0BC71CC01BE27D74DBCEDDAEFBCB24F9D3AC32DD3BCD12083BCFF35F43CFDBDDD3A9E0BB8BD3EACE53BAD16B5BDE4D6B2BD8B62953D31F9FCBCB70739BDC0D6BA3D9615333C4BC1953D8E021FBC741474BDDD79F3BC81CB09BDCE8D12BD3E90063DC31511BCDF65793D9F23053D7D5B63BC10F6D5BB30359BBD','2026-12-30T00:06:37.870+00:00');
INSERT INTO "vector_cache" VALUES('55c09ccabd273a8b4242543882042a6a',X'F1397ABD6D62EC3BE1F50B3D5EFDB03C078D5EBD2D70D43B546F923DE3897DBDC04C01BD651F963D360F4D3D7B4505BC0C3E82BDC091323DE3C6943C8917A03D23E7433D3A3144BA70833CBD1FC9DABCA7C3F23D9BA9B8BCED96153DFDA491BCCF35643DF3F1B33DEE4713BD5DB9A6BD04762ABD2CF01ABDDA8E08BDB1DCBB3D0800DA3C1AAAB1BD724150BDED0A32BD3805283D09BF47BD4BC7BF3DF2A22C3D0F92053C8A56BEBC8D0BAFBC70B596BD3C7E47BD6F03053DA47419BDBB1EB83D9D3EA93DE7AE49BD0FB45ABD5E2003BD5B2DD7BDBC20C7BB1AA961BC5203F8BB3774E33CC8070B3DB8951E3D1F2DAF3C2333993CEE13E33CD981B6BC2DB89DB7F265863DCC41C0BDBD159ABD7785DF3AD47BAD3DB35786BB18D4B7BC5C2825BD340919BDE5FAEE3C2A25983C28F33C3DBE8AF03D8E01C0BC564F3BBDE698113D584283BD436E60BD480751BC7EB2903D012854BD0685A33CDBDB233DAD638DBDC46130BD21F3743C16B170BD38B8F1BC26451ABC6DC0EDBB6A1B313DED02833D301070BD5BCBD8BCF5B39D3DAEC6923DD8F1DABC52D9A93CA73D2DBBEAFF44BDAA51F9BC152472BD8DFB64BBAF542C3D919FA63BCA4FD93CA897663CCE83A0BB3C04EB3D05CC113DF127B2BDC8BF9EBCFE9E2FBA0898F43AF5997EBB99E90F3E5562A83DD90EE73A17D802BD37008B3CB7C538BD4FCFCC3B3E2B16BD570CBD886B96393D59325B3AB11F6F3D831C693DF368DFBC837D333DBCA5D2BD21272F3D60E0B5BC11F852BD50529F3CF57770BD33C9D9BC6A94423DC8ED42BDA24C48BD2953CC394F547DBC8616C73D63D18DBC5F7193BD41BB203CE06CD8BC4B071CBD7FBB2C3D70BD463DAF5951BDCAD291BD659B8D3D1149293B41A1163E0C7E14BD6DA4B5BCC4FB71BB147E84BA8B8C993C8148103DFAF6BBBCA4563139C62B9FBB0B2ECEBA59C03E3CD701373D6CCDC53D6ADA08BDBDE534BDEF78F6BD938BC83D2030BC3D700338BCD145503D95810D3D9A88613DC563873CFA56D4BC70C63ABD29EBBD3D215F76BD36E40CBE51602D3C9189B53CA008AE3DCB4356BD484D77BC21B06F3D969005BDD24222BD7F5F74BB1C5381BCB9CF93BD7576E6BDD4BCCE3CE6589B3B2C2FFE3C586FD5BD75E079BDC920973DA899A1BCCBBC363DC5F1A0BC90841E3D286B38BDA375283CB5FCE1BCD9BA5ABD28267EBD6B8756BD64B905BE2091143DC7DBCCBC976803BD7F8B0EBD6C1584BC3A8E893C06162FBDBD8D6E88451E3FBC0C5CDB3C763DD8BC069CCD3D9479A33CBA589B3C36FE263D6DB7E93B91EC3DBD978FE73CF3CC723C764508BDECCFF63DAFE24EBCA572A73BBBFB673D3655B63C5241053D58F6A7BD36873E3C420780BDD2AAE63DF269A03CB480CB3B7327F1BCB7BC90BA5C39473DCF43B53C930E833C8020E53BA345DC3D0F92CABD3ADF1DBDB5B386BD1CC0C2BCCC6FDC3C694B3B3D92FCABBD40F9923C868BB2BB3C60A63CFDF465BCDBD3363C77F6EBB9E7CFBA3C8024A33D910C013CC40B883D97F0AEBDE6F4D43CA7705D3DB9BC82BB660A1F3C80CD523DDD8F67BC0BF8F73B506C3B3CC7A83CBB2E783ABD7F145F3D26A9573DCAE2D43C00E7C33C2CAB353DC81590BDF226F3BC3D018EBD2DC29D3CA0F849BB8BBB3FBC4A36AF3DEF1A193D135349BD2BE1D0BD1D8E0DBCA5949D3C43A701BD4A1D7DBC82D2D9BC7DC8BC3CBEB2BABCDDA5723D7BE6803B69515D3D4E0ABC3D885E30BDCD968B3C108F843DA345A4BC7A477C3D5282B0BDBF15E23C3852B93CD92C8A3CBD29703D1243A0B27010A63C08DE82BDFB29D03DD356173D12AB4A3D5B93B83DBDC6A4BB154D1CBDF5D3813CC981CA3C1BDEE2BD447401BD6E75F5BCDB5F91BDD7CCD43D9AE07CBDDBD2A33D718B443DD0039EBC4AD930BDAE8874BDABD1083DFBE5A83CF2E30C3C27A839BCBF78D2BD0F94963DDEAA573B91C209BD778BF13C538CBB3B39DD723D71C410BD6FCA36BD8F5013BEBC6ABCBCE71D12BCFABE99BC9C769BBC66E4A9BB3841B13CB074373C6251A5BD31C628BCA8679BBD0A67A6BDAD9F853D8ACCA6BC100C2FBD1F67833D458CAE3C5401233DC9F338BB5A5501BD68543EBCBDFBDEBCA1ED24BD0AA2A13C7D2887BBE182203D7680513DDAE563BC359CA7BB040C70BD','2026-12-30T00:06:37.870+00:00');
INSERT INTO "vector_cache" VALUES('2c2aca60f13850f8fd4213832d00df59',X'F89A82BD0F39193D541F4C3D3404B33C28E634BDE8F0D03BE046803DE33A74BDCB8535BD90A2993D2E45433D36BBD93C9A4985BD91AB593D0B163A3C6188A93DFD89803D766206BCC49B69BDC64E81BCC3BDCF3DC44A16BD1A4A153D05BD91BBF8BC1C3D12E9A43D351A20BD6DD99DBDE6ED56BDC6D015BDB158C7BCDA7F893D7804243CA91FAABDE39909BD82EC52BDB38F5A3D206E0FBD75F6B63DB251113DD14C103C68BFAEBCCAD29FBC1833A1BD1B0C5CBD60C5123DFE1635BD5280BF3D6C70C13DE37B2CBDC12B2FBD892A52BD93C59BBD99191EBD479A93BAB20C53BCCE98913C0B0E393CBEBAF43C75F3493CBACBB93C6681FC3CC04F0CBDEAB6F13CA08C533D19CDD1BDC46D9FBD5FFA493CEEAEB43DA5CFF1BC8ACF8AB936874CBDC404D4BC7C92373DAD8FA23C651C663D67F6DF3D1DA18DBC590D0ABD84DD553DF72540BD404B6ABDF142AD391FB05F3DFE5535BDBF5AE93CF20A223DE62287BDDB72B4BCBCB3C83B30E989BD6AA4F5BC4BE30DBA2CD8C2BC646ACF3C6F4D6D3DA7EC79BDE229ECBCAF09953D0319B03DCA112CBDF451A33AD37310BC6D2D7CBD014605BD23788CBDA241FE3A55FD553D56ACA13CB6C6943CFBA08C3CAF17AC3C0475033E1C4C183D9592CBBDCCCCDBBCF38112BD79E08D3C307373BA9FE9003EE225A53DEA7BCA3BF4B128BDA2C0C03CEF5AA9BCA6ACC23A6CDA83BD5B3213892676123D47B9653C7C0F8B3D18D3633DD4175ABCEFA1493DC43AA4BD513CE73CB96606BD66404ABDE633F83CF56637BDD6F6F1BCE43E413D6A7534BD1DF98EBD5D4E38BC71A8EDBB3414B43D003CAEBC889AAABDF69346BCC04468BC801211BDA4ED1B3D6DD4233D345F54BD6A486CBD0BA7B63D96D0D33B7D1EFD3DABB7ACBC2538FBBCFF247CBB966628BCDA89973C36920B3DC16342BD3262273CC632303A4CFA883CBDA3A83C339B103DE00CCC3D9F914BBD316414BD761DE4BDF507A23D43E7B93D1A3EA8BC77B76D3D2CF3BA3C9AB8273D0700773B8D93BFBC35C526BDABA7BA3DFDBC91BD075410BEEA9F523B3402943C34638C3D910657BDFA50F2BCAA323B3DFF3EF9BC1D144DBC413DD4BB4BC5D8BC933BAABD62A3D5BD18E1E83CE8930FBB4649AF3C5863E8BD5E9462BD875C8E3D0A7A5ABC62B26B3D8A8E9DBB0DD28A3D2C47FDBCD06B823CC5EB13BDADF205BD00917BBD3B1328BD65C5E7BD36708A3CE2DE46BDD3B4DEBCAEEA1DBDD66713BC55A0D23C474D35BD0D2026886971DEBCAB8FC53C741E20BB70B8A13DF3BD2C3D47D0F83C504C523D7B0A253CCBAA5ABDDDB0053D28BB943CD75EFFBC245FF03D280B873B31E9A1BC13B6403DB8FEFB3CBEFB3E3DD9D39DBD9ED6A8BCC7F29BBD8625053EE13B2E3DAD3C1DB9C369BDBCFB3DA8BCC4E3443D81AD3D3DA973A33C2D832F3CF01FFD3D25B2A3BDC64559BDADB66DBD47AE04BD6A1D263DC00FF23C8624A8BDC220F13C4F4417BDB889E63C7F1220BD170386BABAA29A3B8CFE533C735BAB3D9C7D913B1785343D2630AEBDD6AE123D8A76263DAFC44B3A390C5C3C0A83263DEBFB0FBD5C39F2BB2009FF3C6718B9BA685A01BD0B6E533D46AD493DD0F6123D9253BD3C1B56213D0A5287BD5CC7B2BC9C7F80BD049E953BA44237BC7456A8BC2A10D43D13BB3B3D776F7FBD5D9DA2BDDDAC6CBC2870A93C262184BC0FD7C1BC0D57D6BC9B692C3DC87C2EBD4A2A153DA676163CA3A63D3D3F75F33D77B401BD54B415BAB965523D208785BC05EDBE3DBEA392BD0371673C0E371A3D4841793B2E1F713D7888A9B2DC27AF3C10F291BD1F44D33D0401243D18E36A3D509CA93D74CDA4BCF81A72BDACAA053C59C9873CD5D1DEBD2092F2BC6073C6BCD37A2FBDEDD9B03DB878A6BD32FBA33D9B76A23D382ED8BCCCA316BD56315BBD9D6F3A3DF9DDB43C2114863B534F63BCD53AE7BD7F19813DF325E73B34401EBDAAE2C73CBE4067BC609D603DEDB71ABDDD72D3BCB7FF10BE269CD8BCD516D1BCDDB2D9BB596D9CBC4A8B0ABC5AE98B3CCE90543C96FDA2BD063312BC291196BDE2A68DBDAF7D6B3D6C47CCBCF47B42BDCF37AF3DD94D0C3D28CD3F3D754ADABBF21641BD1266AABC835BDCBC01F812BDA41F863C37AE17BB891A143D298B2E3DBCD2F5BCBF013EBBC51658BD','2026-12-30T00:06:37.870+00:00');
INSERT INTO "vector_cache" VALUES('6769b4ae6b21f2a4e95c16b5914fbd13',X'A6C93BBDF33A153DDBEC603D7816783C6AF343BD2F3BAD3CD900813D42E34ABDDB6052BD99538C3D54606B3D55DC0D3CE60193BDDA496D3D21FCBC3BE526B33D6787363D925995BBA24380BD710FB4BCB910E43DADFED2BC0B9EA33C0EEE82BC7FE6383DE8AE913DF79808BD4969AEBD585E33BDA8F3FBBC3AB3D9BCAB4CC43DA29ED73CA42CB2BD8AFE2ABDCAF123BD9B667C3DB31030BDB254D83D72DEF33CDF8C603C5C5348BCC030B5BCA26D93BDB3BD51BD705E043D431315BDB728AE3D5FDCC03DFE4F3ABD99003EBDE61FFCBCE7FFD5BD8DC5F8BC224D8FBC0F579DBBAA72133D917DB03C59045A3DBA92E43B11477F3C5D16DD3C6DDDD9BC8D29AC3C04191F3D4953C9BDFBBA89BDB9AC2C3CC458983DD894EBBC24F421BC18A640BD424FF4BC017C0D3D1CF35A3CDA07513D1363D33D4577D8BCD04907BD8549FE3C285770BDDE0D50BDC9825FB89C6B4C3DB5A517BD56BDEB3C0F1F473D80159DBD4FDDE2BCCB13AF3CB15C43BD2FC71BBD015ABABC663D98BC5C22423DB489633DFDFC66BD889F73BC5C30A13D7325983DE993CFBC6DE690386C0F19BC3A7A23BDFE1BFBBC87BBA1BDA496583CC4F8333D8F6BFA3BAE165E39A121423C45DA983BC5D7EE3DB6F3303D342C9BBDC02244BDE23A94BC3697073B797D8DBC3944093ED71E993DF150D63B1180F3BCDB9ADA3CFA6201BD3FF5773BA6BD54BD30668788473A503DED12A33C877E793DF1DF1F3DF4C98EBC4169113DA956C6BD6DB6323D9B8016BDAFE956BDC6DA843C1D2173BD1F1022BD47E3353DBDAD62BD700B3DBDB79E5E3C533092BCF5C2BB3DADF47CBC087194BD59CF2F3C3F54A4BCA38314BDEB8A0D3D6A8C6C3D263259BD0B005DBD349F833DC0AD6E3C85E4043E51CB1EBD61E501BD557A13BC85DD353B37827E3CCFE7273DCA5BDBBC8704423C9848EBBC9AA304B80989D63C5DEEC73CFAAEB33D00A427BDABA93BBD145F00BE3C37C73D1682D83D02ACEDBBC00B323DBE7A103DC9CE3F3DF867243CD9173CBD988A24BDDDD3BD3D7ED99ABD648718BE2978383CCB33E93C96AFB83D50086DBD183513BD0E64813D1022EBBC1905EFBC08D5A9BC484370BC5D6FADBD663AE9BDC6D8B63CC7977B3CB1560F3D4ECCE2BD19447DBD22B7B63DE835C0BCFF84253D1C1185BB133B643DAFB393BC7160293BD8910BBD166B29BDCB1E93BD3F8601BDE4FFDABD0884043D8960EEBC2B93E2BC94AA51BD49927CBC2C076A3C0D7A5FBDCB16CA88798A97BC5F8A023DBF64B3BCBE36BF3DBF9C833C59E50E3D1BFB773D847D823B9C2948BD6372EF3C4FEDB13CEFB214BD35C8F43D080AC7BA50213CBC6A0B523D24D1953CF80F413D76AC98BD22CDE9398C22A1BD49F0F03DC9DB213D211A1F3B70D4343BAD31B8BC9475393D9863183D3431ACBAB351A7BBB297E43D13FDB2BD8BDD33BD4ABC70BD66561ABD4FFF8F3CFDC7183D60659FBD3FDAB43CD4A723BCA81DB33C27BBF2BCBE349DBA76F5593A5ACEB13CCF4D9F3D79AEF439008E973D8C08AEBDD4CA093DD011A33D5814213C09A2843C7D5A403DC877FCBCEE4C1A3C3E18FF3CF87ECABA5E4E5EBDF94B593DAB9E473D535F833C2D0E8A3CC806263D198279BD23A8B6BC4A5D8FBD236658BBC74C73BCD2B5CBBC127DB53D39D8113DB7D848BDB016BABD3C3B11BBF1D68C3C01310BBD6F6329BD03FEF0BCB489D73C76D112BD27355A3D800DC73BE26A553D4C45B03D763D15BD2AF6B339FE116D3D117BD5BBE723843DBCC0B0BDE746A63C6643013D2129EB3A4E215E3D3949A3B2A78E383C371499BD693BDA3D8CC3BD3CA2B56C3D251EA13D68EF57BCD09776BD784D663C42B97D3C409EB8BDE60612BD02E117BD365789BD9F4DB43DC23088BD2954AA3DF2BA633D92A4B2BC16F5EEBC8E695EBDBF051D3D9943853CD85F413C5136A9BB36DFDEBDA9809B3D81D2893CF51334BDE9C2A13CB036613C5006753D17CB0ABDB33C39BDF63E12BECA2E0ABCEED214BC544959BB930955BC8037C53A9925D63C1A19B03AC1DA98BD395B06BBE57F87BDDD94A6BDBC0BA03DBD1C8FBCD1020ABD178A953D41AFEB3CF19E5A3DDCF0B6BBC43624BD899487BC0E58FDBCE5E0A9BC4B3C653C0CD0FE3AE218283DF6FA2F3DD1AA68BC1F5486BB98EB93BD','2026-12-30T00:06:37.870+00:00');
INSERT INTO "vector_cache" VALUES('c2d35fc605d4a4ddb08280788a577d81',X'117170BDD0C14A3CD9737E3DCEB21D3D7CA474BD9CD1E73BEEBA913D7A907FBD28E57CBD1360AD3D755D453DF8327C3C99C5A6BD55807E3D8B38263C5112A53D13F7393D8A640EBC7DC16EBD460A89BCF04FDF3D24F3D3BCE583BE3C713A30BC82E8383DE1A1963D1FD8F1BCE7CE78BD04233CBD54BE21BDE2F602BD6B80CD3D4A4E673CBF29A1BD84A450BDFE1234BDD354773DB495E4BC07FECA3D6538FA3C8821563C07D504BD905E98BCAA7394BDBA6158BD5A43E83C210365BD0F22AE3D1507B53D542604BDD42472BD0D551BBDAE62CBBDDC2BF6BCFECA93BC88DD2ABC7E8A1D3DB06D1B3A0B3D363D2A87DF3BE56E873CBE08F83CE3CF0EBDC4763D3CC1C7BC3C412FB7BDE05399BD600D7A3B9AAFA93D257F03BD66D2E0BB894253BD3D60E9BB1609343D3B1E6F3BF64F063D162FC43D7DE3F5BC604E11BD9987053D3A5D6EBD8D9A3FBDE2B41ABCA9AF6C3DDDB631BD74F4153D98043E3D2F4E67BD827700BD4C3191BB727540BD36000FBD038BC5BC3319BCBC82D9203D385E5B3D6DE992BDA9D62FBCEFF9833DD0B99F3DDDFADDBC74765E3C951715396A6237BD720D28BD495FA3BD5EA4D9BAC270373D9A0BCA3B303C9ABC65D0B43B0F962C3C03C2033E58881D3DB0C988BD0C9C5CBD049A4ABCBB26C73BB9A839BC7CE3063ED93C973D038C753CF71507BDFB3A0C3DA8A94BBD31BD3EBC4D642EBD4914A388D5F8303D654F5A3B65A9983D3866833DBB31BCBC775A253DA2BDB5BD2CC91C3D156388BC69A16CBD55AAB03C2D574FBD2BB901BDFAF3313D57EA4DBDD73C40BD274E303B2D27DABBBAC2C93D355965BC937B66BD112C693CEF4B00BD8A4BFABC7CE5313DE005A03DAC1383BD80475ABD603C973D1A87B53BF6CFEE3D8503B4BC21C67BBC46D840BB6EFE593B4EEAE93C5E654A3DDD98EBBB62151B3CE4AC90BC1F3B3D3CE19CFF3B14179C3C2089D33D58BBF8BCC015F7BC97A0FEBD3B9EE03DF891B93DB31B32BCBC59623D0A3CA73C893B203D8E12193C0C58F6BCEF8A11BDC804CD3D53C985BD41A210BE369F5F3CD51E1C3D25CD9D3D547787BDA15014BDA47A763D7E083CBC49F1A8BC1AD626BC0B3061BC3A099DBD8B69FBBD1870523D46A73C3CF592083D8538D3BDC6EA36BD5F22A83D21AA99BC434B0E3D4D30D33AECC4433D98471CBDB62C42BB5E69F2BC79D2E9BCD8E24CBDE5101BBDC098EFBD9BD6C33C5DC70BBD5AE39BBC472964BD2D5777BC76B2D53CAFB650BD6826B8888ACB91BCFA25693CC36D07BD7A88FB3DB7C3AE3BB3822E3D0631613DB5DA7D3B62EF8FBD9DBBF23CE803A53CCA64DBBC03D6063EB56EDF3B358491BCF297553DE65AB83C6F795E3D3AD883BD01BA033C8B6590BD672CEC3D56DF8F3C995C463CA24D8E3B2684FC3A6220363D5A7EC33C4EECE93CA57C043C23EBD53D2698E2BDF0AD1DBD884685BD46E305BD2F57123DF395F63CA65393BD69FFBA3C80DBC0BCCC01B43B70D8D9BC6CA976B9F76120BC39D30B3CF9ED6B3D17A26B3BDB27753DFAFEB4BDCE67513CDA658C3DB8016E3C51802837AFE5283DB4DD3BBDA9CB983CD5310D3D00E06BBBD9A019BD38CF7E3D7BF23F3D86A6243C3FB39C3C636C3F3DFFCA82BD28FE8BBC745082BD0335773C85A083BC154719BD6DC6983D3AA8003DB1D6F8BC6D54CCBD4074043CBF86383C938490BC360208BD9022E6BC934F143D9CAFE5BC3E270A3D1C45DC38CE1E543D1E50A83D5CAC30BD53CB673C6C4C5F3D701E913B1F6C933D44C4A0BDD883EF3CF7C1E23C09802DBC01F7543D1F75A5B281540B3CBD43AABD039AE43D08C1CC3C81C48B3D08C2AE3D438BD1BCCA6F76BD1D6CAA3C805FD33C17ABBCBDEA1D19BD761C1DBDA4D32DBD791C943DAE9E78BDB6DEB93D81B8593D9BA38CBB36E006BD38906DBDD8E5B33C755AD73CA1A85B3C61972EBB262D01BEE0FA8A3D3619AF3C1D2F09BDE9FE7C3B964A7EBC7189583D4D993DBDF174F9BC17D70FBE088EA03B5C4902BC77FCB3BBB7E968BCD687883B41FF183C7B8D97B9BA7CB7BD3DBD52BB26DBA1BD58F8BCBD8F10B03D2ACCF5BCE9B6FEBC9A27963D90D6D03C3238663DCABCC03B9F4650BD7BE66ABC4E55D3BCBBC3E6BC1D53433C6400FE3BF3F6573D57EFC73C6B4538BCF87969BB873A88BD','2026-12-30T00:06:37.870+00:00');
INSERT INTO "vector_cache" VALUES('f804452e0ec265834e95410d12c494b1',X'A90658BD18F1AD3CDC2B293D471ABA3CFAF772BD31EF843BD912893DFA2585BD74DF21BD64EEA03DDAEE6E3D3DFBE33938889DBD5D81463D621CA13C47FAA43D74EA183DF91D27BCC27859BDF3B88BBBFD8AD33D77F3BCBCE9F9153D2B755CBC13FA623DAEC2873DBF9010BDF5839BBDAE6A1EBD9B110BBD214F32BDA656DD3D20BBAE3CA95BA5BD545F5ABD069E27BDCA3E743DA67850BD7BA0C03DE4862D3D2B51A13B1A03ADBCC9208CBCCA0C9FBD70F443BD0300083D6AB82EBDFC7FBA3D6384AA3D29B927BD6E602DBD8FD7FDBC81FDBDBD478EEDBB5A336ABCE1162ABCD3730B3DBEC0F03C5CFE413DE6A3403C2FF43E3C5C3E293D12A59ABC9AA7CA3BFB24733D40B7C8BD4A9BA5BD86A7D8BB813BA83D46376EBCC6A305BDE14B53BD2934E9BCFA80923CFE32713CF9893E3D8923CF3D4605DABC3E002FBD0E37C43CD9166ABD73C57DBDB0D82FBCEAEC9B3D47A241BD5407F33BD05F423DF84D80BD8DC710BD4A47CA3C828862BD5FE216BD3EDAB8BC4D8E9CBC8B051B3D5675523D50BA85BD7025AABC99F5AF3D6F238F3D6E4B8FBC628FCA3C72BB47BB480D10BD41DD97BC24BE89BDA4E2BFBBBB9B653D9D4DF4B9131D343CB38FA23B427855BBDAC9FB3DD08C133DA32EB2BD4F6D06BDB3C5C1BC0B69F43B55AAFEBBC407113EC298AB3D44A68C3CCD8826BDB5D98B3C099523BD60FB083C4C6F08BD15F2A1885EA7453DCFEA14BABB626C3D72C3523DE29FD7BC4F00493D2170C0BDCD5D173DF0361ABD79A961BD81702F3C401835BD0B3AD2BCF929403D0B283CBD737D4FBD851091BBA27FA9BC2539C93DEEDD61BCE62B8BBDFFA8733C72E8CEBCBD7A4DBDF951523D07B17B3D7C0A70BD19D972BDD628733D930DA53BF4900B3E310C02BDE9FA94BCF266E0BB13E80DBC9B7DFB3C566E0E3DA6AFA3BCA7D43B3BDA369DBC831B94BA12A9653C0636893C7E57BF3D860C09BD4A8D38BDBDC7F6BD3D73DB3D8DCAC33DB738BBBC308A443DD9B1BE3C25A83B3DE8453F3CE6EC8CBC44075DBD6DF0CB3DE80862BD8B2C1BBE802C303C181F0A3D61DBA33DDF4862BDFDA18BBCDD3C593D7A38FFBC2802C2BC11C2B0BBDEB4F3BC417988BDFAADF3BD26970A3D9D736CBBE8E9033DD082DCBDCAE46FBD875FA03D33EFA7BC04CD1D3DF20CB2BCD25A553D5256EBBC0BEB4E3C93C215BD687A41BD373F4ABD382536BDAA5C05BEF7FFC73CAE03BEBC95FD9BBC8FFD45BDBAC366BC07ADA73C8F9338BDD6D29B888ADC87BCFCAD043DEE1A88BC0388CB3DD97F8A3C96040E3DAC98853D1FCB213C2A4353BD2EB4013DE2DB663C37C709BD78E7D83D3D85EFBBD898DE3BE058143D4F39D73C50A2003D4AFC9EBD249F5E3CDF7D7BBD10E9DA3D9886243CACE90A3C2A25EEBCDD20ACBBA7FC433D2B60A03CA5A8473C16073EBA543AC63D4A34CBBD1B9C05BDD2C67BBD86B59BBCDAA1D33CADB4223D0BB197BD872EB53CE0240CBB33ADCD3B4DB882BCE6EB053B2BAA3F3BA94AD23CCB388A3DDAD7AC3BF7DC923D429AB0BD1A07C13CCD04523DBF495DBB3E5DA13C45716B3DDA41CFBCF4E7023C5983D43CDBD9AEBC028E47BD10A6853D80136F3DEDA9AB3C2F1CB13C37D4493DEE2F8FBD7B18B3BC200987BD6F5F8A3C8853D2BA58425FBC3143BA3D5723093D66983CBD4F85E7BD41339CBB45A7993CC589D2BC3ECFBEBC1F51C7BC76BFF43C7262A1BCBDCA843DC3AAE639D5948A3D820CB63D7D1535BD23B0DD3C40D34B3D89E2A4BC9BA3783D3EC29BBD610CA73C5705BA3CA571EA3B7236593D36CDA2B2DA7E753CF511A6BD09DCE43DA747D43CD85C853D4CACBF3DE8AD82BC488B03BD5F62783B02A5C73CA688B7BD930633BDDA15D9BCCF2393BDE3F2CF3D65FF87BD78FAB73DCB63613DF0A1B0BCC89C40BDDF2B81BDCEBFE63C743CA73C426A653CA68400BC65F6D2BD7A0B8E3D7BEA813C55CB1FBD4D52B83C12F31CBB484A3E3D941900BDD4B61CBD86F516BEA49415BC0F9480BAABDDAEBC303D68BC0D1B8A3ACCFE063DEC82A53BEA51A5BD535816BCD5C19DBDCC7999BD5756993D5642AEBC257539BDF7AB9F3D09AF993CF17B353D3225D3BB14CBFFBC325088BC99B9FBBC9D9E22BDCDE5643CB187AFBB7930303D6F9C5F3DE8FB45BC3960803B0FAC71BD','2026-12-30T00:06:37.870+00:00');
INSERT INTO "vector_cache" VALUES('80114f21e2d5c453247b156321fb8e4b',X'6C2D87BDCA100D3D1A945A3DA951063DAB933DBD6ADB313C76159E3DED556CBDEB2251BDA399AE3D394E593D45988C3C073479BDB71A8E3DB4F2123C8348AD3D3CA8643DAB8C4BBC86204DBD22693DBCE1A4C53D4CF294BC7E9B073D2235EBBB5E8D2A3D2DEA923D20BC1ABDAEB687BD61807ABDAD8D32BDCF5B1DBDFB98AA3D7F22BA3C287C97BD88A617BD020B56BDCAD0723D6E720FBDD2F5C83DD247E23C6BB9CE3A9D3ACEBC200BBDBC0E99A3BD899381BD69151A3D9DD184BC748BAF3D9AC4C63D14731BBD152F38BDE48122BD2A6AAABD85A8D6BC3C68A2BB4666C0BCAAF0C53C2C4BAF3B58B2093D64BC843B3E54C23CF3ECB93CBE4F0EBD8921033DD548183DF372CBBD88E898BDBE7B573C075CBB3DE9442ABD8408C338DABC2ABDCB4095BCC530403DA5078F3C3DAD5B3D1F20D53D0B6CC8BC55E814BD0C67123D93733EBDF1E880BD2793E5BA8327783D0FBC32BD30A3C43C7AB8283D284970BDBB2BAFBCA1B11B3BA51E62BD095F25BDD5529EBA3692B9BCF023C33C2C04283D24E26ABD7612BBBC84F0623DB87CB83DFFC606BD6A97323C652EFFBBD76383BD25E0C4BC6E469FBD1AF70ABCAED4253DE853D93C0437AA3B1690923C936F4D3CFD5A053E267A3D3D8387B6BD339E24BDEDC179BCC5D8A23C8450E5BB6D34093EE3248D3D4FABF03BC2E12DBD32820C3D542A03BDE24168BBFFE867BDE96713894898363DB8BE523C58159E3D1697493D0D0785BCC1EF3A3D1210CABD06EB053DF44ACBBCC52E79BD0175AA3C982C26BD4224F1BC6F174C3D55C94CBDCD3472BD5A455EBC8B182CBC4F2CBB3DFB32DFBCDA5599BD1AC09D3ADE15C6BC6B15EFBCAEA2133D5D0F303D0FB258BD6AE93FBD71A7AD3D548BCE3B73CFE53D442F16BDF6A291BC7BF8D23B206F33BBD81F6D3CADC6B53CB9F320BD5C3DB03B95D7B9BB04A89C3BA887883C9A64EE3C4854C03D7A1615BD86581CBD7768FBBD5E8AA93D08AAC53DC9FA63BC1A3F523D5708B43C1ABB0A3D3626DDBA2D81B0BC0A04FEBC2B35D53D162D99BD4B030DBEA13FBA3B554FA43C6678853DCF406ABD5A0A2ABD53D24F3DC59BEEBCE7E498BCE21A15BCD9212BBDAD1EB4BD4DF7DFBD7F1DD03C4B35163B0700BD3CD713F5BD70F860BDC6EFA23D07DDC0BC971A443D2BA715BC27EA903D945E26BD354A7E3B44D605BDFB6BA2BCB34F3EBDF4403DBD9EB7F9BD702DA93C7CEC15BD5B0B17BDADEE35BDFFD476BCD517AC3C7E4041BD41AB91887BA9D5BCA68CA33C36A78ABC4363C53D28C7033D4095043DA0F05F3DFC918E3C74748CBD1F91CE3C5819A33CE30D2BBDC845023E5581053CC3C461BC85F1393DF33A1C3D80F35C3D954684BDE4EB35BCDBC0AEBD9C3FFF3DDD2F073D929407BBABDF55BC3531BBBC622B483DE6D3173D6867A63CCCB3113CAB5EE23D07BCACBD169A3ABD0FFB64BDDEB103BDCFA5113DF23BDE3C0BFAADBDCBFAF33CF1D7B3BC8B42DA3C90732DBD7BF5ED3B8C8AEBBB3DE7943CC150993DF4DA90BBD8464F3D0697B0BDD538043D13FE373D5603433CCC364C3CEC5F113D2F1832BD40C7733B7C54D03C26DCC73B3DCE5EBCDFFB3C3D79D4713DBDB2BA3C09C66B3B8B24383DADB493BD4EC9B7BCFD5194BD15AA193C365CACBCC5AF11BD86B8D83DE813A03C5D5F74BD5961A2BD23151B3B399AB63CAB9CB1BC6541F2BCB9961EBD63AA143D8D382DBD4D4C233DC6B41D3B9ECF4C3D2F80E43D5D7E09BD50C547BB3810243DC47781BCA2D79B3D213992BD16109E3CDAA9283D93421E3A0C86553DA3D8ACB2007E4A3CE13AA5BDC00BF13DEA8FBC3CDA9C953D58BF953D797750BC76877DBDBA2F253C89608A3C67B8CFBD1ADB15BD406DD6BC840621BDB29BB43D38FF83BD51D6A93DFC426F3D3FFEB5BC17CE09BD7BC427BD0266223D81E8A83CC533843CAA7B6EBCC40ED6BDE8BE8C3DCC25B43CE673FBBC4533403C450406BCCF945F3D4710FABC277E15BD785E17BEE22313BCB03CFBBB656FB9BB63085BBC9C9F1EBCFA5DC73BF07A393C4C8FA2BD23570CBC9CB98BBD19FD96BD8F489D3DDFE7B5BC102E3DBD2A47B03D94A2083DB412573D75A10E3CF48340BD70C243BC18B1F4BC3A3DF1BCE483403CD810A93B45AD493D72114C3DE88E0EBD81F342BC38CC74BD','2026-12-30T00:06:37.870+00:00');
INSERT INTO "vector_cache" VALUES('d51c1ae4ba8a3611302d67cc110321c7',X'EC3D9CBCADB303BC2B86F0BA6F57D33C53F076BDC429B23C95F6713D47DD9EBD17F025BCBD5FA03D40B6213DE78FB2BDBB5B843B7E66073D6684AE3CD3ED7E3DB2E0833C3D3EABBC493833BDF20155BD319E6C3DD158F0BCBFAA283D1B5E28BD5DFE373DDD47A63CA87A96BDBDEF03BD8FF3FABC5C8FD0BB282D503CA6B7873D2031C93C222058BD189F76BCE102D4BBB8FAF53CE721B1BC1A7A0C3EC8A1C63C53D287BD753C74BD177E943B66FA31BD433B04BD88E6CE3C25A0553D2B21A03D17798D3DA94CF7BD5BF47BBDD9086D3B29694DBDCEB29EBCA1EE4FBC0F64F1BCC0BA3FBD7343C03C2E14B83C2D60B3BADD19923C3BCA393D99617BBC7529C33C90078F3CDE1BD2BD40A786BD25B9D8BCD28E993D11BBB6BC776406BDD5F4DFBC29CC98BD796D873CC1143B3CEFB8293DC324E23DB28E42BD54F43FBDFBCBDC3CFB1E05BEA638D4BCB5B88DBD7E32BA3D81864BBD73FECB3B455FA23D9362DB3C74722FBDC0C42C3D06A10ABC645994BDA57330BD53F994BD787B3BBD7F11D73C84503FBCE0FDE5BBCACF643DDC87FA3C610526BD2439B4BC31792C3C6F2089BDC43AAE3BFD82B4BC12E3033DE2A1A43D6C68063DADE2B73D3C8449BD6F63B1B9C949943D4B08B83D67E5BBBD58B12D3C4043C7BCE5C0B63C5EE69DBC1C20573D948BDE3D8697E1BCF7A81ABD6D1B553DC32E2ABD84E77B3D9E02ADBD7030C989F409A03D6941853C0E3B873D2713813DDE961E3A6ECD4B3D272BD1BD8948413D32A8F2BB08A80DBDC4C3EABBE0CE4ABD0534973C604BA03CF8DFCEBC41D816BD265B28BDFAFA8ABD34B0513CE79ABC3CCE5912BEDB68F23CF6994CBC827383BC5B6FE43BD401493D2A77BE3CC2E40EBB78A463BCD59BECBB4678D23D5C31B6BCBD1814BDFBC9A13D8FEC3E3DEFF5403DA6594EBC3EABAEBCED98273B2E7512BC4423F83CE4F0993CB37D833C8AF2B13D9244383D4169DF3A528BEFBDF626A93C83C4C43DF7E2B8BCCFC3883DE1725A3D113EBE3C3F9F0F3DBD43823D8063873D401E4F3DD32458BDB5A85DBDAAFF103DFFE5DBBC07673E3D18406CBD9DA0013DB97C3C3DCEED65BC7805F03CB458393D7B46C1BCEFEAA6BD8450D5BC85DAE6BB75D59B3C335A323DE4570BBE69F2963CCE0BB13D581BF9BCA0C24D3DBFE5FA3B142A203D3A813DBDA17C9CBCA31C10BDC59E27BDC31881BDF767D2BDC61803BD277B5C3D09F551BD0016ADBDD8EAC5BDA1D75DBCD64F21BD5904D8BDCD1925090B7187BDE7E7BBBAEB53343CC960803C684E343C907210BD1BD8B93C8193043C4AF42EBCE5F39D3D97C801BDFA9ECCBDCFA3C53D4B90013D67405FBC0DF6473C61F8C63DBC25A13D933CDA3B8B21F73C8D45EFBD836B2B3EB8A2893C79BB3ABCCD9DF4BCC052733C1327DABBB3D9F43DF5E681BD181B1FBC7EA8E83DFED4FCBD143F26BD78EF90BDFE66073D6955843C069092BC9404ADBBDE6D433D753A463B82A0E9BB6B13A5BD4835B53B96A7CA3CA057243D77B6993D25B22ABC7D3B9D3C8A2C5BBD04C3C43CCD86003D5E053D3BD367F5BBE3EC14BDB2B3DEBC6B1C91BDD0BC4B3DA277563DAE8B723D7608F6BBF43D8B3DDA29133CBC499F3D2198A63CCF8B87BDE514813C5CAD35BDCA6972BC498988BC8789153C4C8AD03D9AFD5C3C68E7A8BC6EC99CBB2401BBBC6017BE3C4F8F83BD835A38BDDB4F56BD2BAA9A3AED14C5BD0AAF353D90A502BBABC7133DBC0BD03C6D0E2A3CC32F6A3C42DB813CB25E73BD858F5C3D2A58AFBCF5DA6C3D4A322A3D41E8C13C25E1043D7C674DB2D677973C3ADF0BBD14D5C93DB78377BC8C680B3D0E4BB33DE3487E3DB47A40BDDBD398BCF1C7F4BCCF7E60BD7E31B7BC972A9CBC5B215BBC42F7A63D9B4547BD1177AD3C876EAD3D9CB8BEBC408FC2BC11EC67BC090CA93C8C32BB3CE90D063DE939553CD114A1BD1DEC1D3D09049EBC6C73CDBC1D62183DB60D983C23DD2A3D9D128A3CF33352BCFA4714BE49A08ABD1EC10CBD18F323BD985601BC6C9B88BDE21217BD7C34CE3D01DC4BBC083099BCEB1844BBF18754BB8137C0BC0206B43C57B197BC5020403D3015BF3C2CEB483D113BAC3D3BCE8CBD38489BBDEC602DBD93950EBDFBA946BD3C7A253DA88ADC3CD784203C822284BC4C315C3DE08A7CBD','2026-12-30T00:06:38.549+00:00');
INSERT INTO "vector_cache" VALUES('ae3c2272f94119ad4888a24e2493b362',X'537E2EBD748DFF3CCCC2243DCBCCE03C353575BDD375083DE9C1D93DA18E0BBD425E64BDB2A3A23DB913893D9E1F37BDA49A81BDD8D2633D74F204BA8FA7933DFEC1BB3DF5F6FBBBEC78B8BDBFE9B93BD1C8183EFE5F86BC9D7FFEBAA45CD23C67563A3D1583283DCD7989BD2ADD5CBD4A7A05BDD85D22BDA69E6EBC2483AE3D51DAB53C580DA8BDAFF710BD0A8E31BD32689F3C0C2288BD98BFB73D306115BC600B38BCA58C2BBC0AF901BD2D7F85BD0980DABCDF17513DB50CC4BC8BA1F53DEA39B53DE447DEBCE6E19DBC74A450BD26B5CCBD3D5EB1BAD4D7C0BA0351C2BCD2377F3D670BDA3B5574883C39A9883C6DE9E33C09F8E93CFF2E753C94FC25BC327E083D1B8DB4BD76F3C7BD1E15AABC0CBABC3DB8D852BDB4F3063D8C0E35BDB9699CBC5DDA4C3DAE4FA2BC9C1F453C3D60833D4458DDBC75284ABD802AD13C58CCA9BD913D34BD71B3B3BCAA61323DFA4A87BDB690903CFE27BA3C0520173C96EE41BD4ED3D43C20277EBC2B6D82BBD30A23BD556C26BCD5EF163DB817673D7C52ADBDCA8DCDBC436D783D3B0D5E3D569EDF39234A413D33471A3D87E2D3BCCFDA90BD61D06FBD1B422A3B0036F13C9E811F3C6C74CE3C8369E5BBBC364A3CC527993D51715B3DF2A8AFBDDAFF83BD06FA463C48184ABC4FE44DBDC9FAF63D2182A13D9414A4BCA11233BD93245F3BC302BFBCF56E1E3D04C13CBDAC7711890C70A53CC7304D3B8F13AC3D8915203D53B81FBDC66A113D25608DBDA8960C3D246654BDB19D85BD222E2CBD1EAE0CBD993AF8B9D4E48B3D853A91BDCD4F77BD1F612D3CBCD204BD9F59D03DAE09DFBB8B078DBD6265A63C0E9F03BDDE6622BDA034F43C6A2A833D5C68A4BD37F021BDB249F03C884F2A3C171D0C3E7C1FE2BC862D44BCD7DA2E39E3086BBC1557A4BC5D75403D13DC25BDE932AB3CDE9866BD45944C3DD4A8BB3B0876933D4844DF3D7C1C4CBD3AF9B1BC3191DCBD02DA4C3D7E3B953DCC691EBC3ACDE03DA251F13C2B9FAC3CDDCBA33C176686BCCDEE1CBCE07FD33DA77345BD73F3F9BD72AE033D01F5153D8E7E4A3D92E7E3BC8D717A3CDCFA873DCDCB98BC1C3638BD7E5B99BB652558BD216FBCBD00BBB5BD5115F83CA4BD1F3D4F316C3DD4B48FBDE9BFECBCFF60AF3D44DC47BDDBC026BAEE82243D68BADA3CE13BE1BC4EB9103D338B38BD466678BDE3074ABD991653BD47CCC3BD6689383C3D81DCBC256916BDD928FF3AD9A68BBD3CB0C63C4B489DBDE2F0C788CB4673BD86231D3D4D16CBBCF3A5AA3D7232093DAD363C3D9E7FA93C244E033C609A72BD8A1AA63C0DD1BF3C81E33BBDFBF2033EFFBF263C921B19BC0BBAA83D1EC37F3C2698F63C526E94BD2DAD123C33E48FBD4FDFD73DC8025CBB94595DBC84AC64BDF1A984BCB0D61D3DDCB3BE3CB216003D8713A6BB909EEF3D403810BE484B53BC43E872BD9C5FB6BC046573BC3CC7313D7D45CEBD22DCA33B2D14813C4C1B8E3B703213BDDABFDA3CADD58CBD2E9B503CE47AEC3C513D803C64B0833D43D8E5BC0A84303CC599DC3D1E7695BB5CCB783CC5C3803D87DE2BBBC2BC07BCE25733BCD5580F3D21D456BD33193B3C44C1433DAFE411BD739D753BBADF853D5A32B4BDC0EC13BBA3EEDCBCCA022CBDA5B6EBBCDE8A63BCD4CD0A3DC439853CDA8AA5BB7BEAADBD322A80BC0520C63C2CB90B3CCED9F5BCC7807ABC7806953B50D608BD2B5A543D96A8053D41C6143DB00BD73DF22E9DBCD4B103BDAFE35A3D56F9BBBCADBA713D18CDD2BD38A5303DD2B8693B55243ABD83A76A3D788DDBB2D1F72D3AFEB6AEBD5B3EF23D57CC193C0C2D943DD3818A3D296A313D3D4345BD28249A3B70E34C3D13B9C6BD52853DBD310986BDCEE35CBDC2E4043DFADC87BD5DE0703D1F4DA33D9C7B93BBAD8B44BDB28132BDE4C6C93C194B30B866CC1A3C301DC63CA579C1BD60014D3D2E1A863C533219BD89ABB73CF8E3363D8905643DB57A4ABD240B41BD887E02BE7C3212BC88CD4CBBB461F13BBE209CBB62A5E33B8379293DFA69A0BB127882BD2AC77ABC34D631BDFC8256BD3238AF3C373DFDBC2E681ABD9D79823DCCF6643D6D5A543D7F0E36BCF90C43BD873D19BD2216973B427FBABC652208BBAA62183DDC18023DE694383DB41482BD37DF5ABC16B61BBD','2026-12-30T00:06:38.549+00:00');
INSERT INTO "vector_cache" VALUES('84400775449606116afbdcfe0afdb0ff',X'6DDA26BD83F1BE3BFA82BD3DE7E6B6BC671FE0BCF32D1D3D4F25903DB1F493BD30A2C0BDDA60AB3D30DA553DA44D13BCBE639DBD00984C3DF374023D0FCAB63DD37F413DB01933BD7BC3E4BC51F944BC4440033EE70593BC791CB93B7BAEE4B9234A703D11E83B3DF42237BD86B07FBDF79743BD80E027BDD50856BB7FB5043EF4F6093C0FD3CDBD299FE6BCECD24BBDC19AA83C52824ABD1E1CC13DF67D173CECF19CBCC30BA4BC913AD3BC54CF6ABD94AB04BDAACF9A3C59E70BBCAB41AA3D4C3BC23D0C0F80BC1E71C9BCB96720BD136393BDBEEEEFBC62158BBC4E730CBC42DCD83CDADEEA3C1B67033DCC474E3CC38B813C4393B53CC618D7BB6716FABC6BC3093D7868BBBDA68399BDED369A3CC88ADD3D12641EBD78A76B3CA3E009BD347B4ABCB14F3D3D9E25ADBCD588263D90E49F3D588C1FBCFA4D6FBDFB9A8CBB7A6EBCBDDA3871BD834C68BC9007473DEB3062BDE1FE1D3D662FFB3C183ED9BC35983DBD7C76FA3C68D21BBD53E4A7B933B2FEBCB20042BCA4ED353D02F0673DACFF0ABDC230943C1329853D1A337A3DF66017BD23AC9A3C97C521BC37F390BD226039BD3F767ABD5DCE7CBC0638FEBA26855BBC0678563C0682363BE7A07CBB7867AD3D6D48933C2E8CF6BD39F781BDAA4CDDBBCC8C85BBAFF1DDBCCD84013EFE8C7F3D341B063C4DD3C9BBFE2F1E3D9801EDBCF175363CA32757BDF6FC2E89F84A633DE458B73CA6D3813DF5D0713D61C002BD71E9813DECE689BD8BC00C3C33163EBD87AEA3BDD6E966BCC22263BD55FA9CBC8DB90F3CAEA145BD39D356BD7971BBBB2C13A3BC3B1B863D5184E7BAF5A396BD86E8083CCCD563BDBE9C09BDF6D7AA3C2935753D2AE46FBD243F08BD19D3513DA247333C5F80193E5D68363B328A0ABBE9C4B33B7A13D23C9FAFCB3CDEB0683DD42197BC9EE2973CFC4762BCEB26E6BBB3E2483C41EA513D7A8F9C3DEFE984BD082461BDB7D2C2BDC0428A3DD263CB3D7F29FA3AC433893D2D55003D68AE1A3D8EAA123D0521FEBCE6B80BBD3279CF3D8969B7BDBBE006BE368308BCBBFE713D6F5DE73C0BF328BD9D302BBD06E1593D6A1FD03B8D9957BB303ED23CDA63D6BC4145B1BDDD38C1BD74871F3C0312E5BB8F69213DA9AA70BD3C3DEEBC5702C63D08C58BBCA847013D0E91E63AF0A9133D0C3CC2BC5FA06BBB3FC268BDFE66BFBCC0F801BD107049BDF2E974BD3774863C74EA05BD8BAFCBBC565536BC3835CDBC3864F33C7ABD8FBDA3057788467033BDD781D03C0D9F43BBB00ED93DD9B5113C1EEC183D97A7633DCC88973B3BCF68BD2E178A3C69556E3DBB442EBD8B52D33DF44D9A3BC4F04BBD3021853DE8FB093DB9004E3DFC0A98BD53E3053CDBA28DBDD097053EA8C0D63902CD2DBD46B18BBDECE490BB85E6FF3C0231403D40A95C3D9D242BBC61F9E63DE381D5BD03EE59BDC96597BD1B2298BCE7E6C93C31F51A3D6B2AAFBDCEEDCABB1387173C943BC1BAB2A880BDDAC8793C6C7D19BC3B1E8C3CB6E41D3D514B17BC875BA73D58AA8BBD9001B63CEAEAC43D15E8A63B7F6A893C5E7A7C3D2171B7BC378B4BBC29C09BBB1846003DF661A0BD666F613D35DC733DD5D1703C4B3B4CBBC84B453D251CC0BD8DECEDBC40A661BD40FBB6BCC9C7E5BADF28333BE28C183D915EB63CB5FC52BD2BD4B5BDED3DBC3BC4054B3D8D987ABCA82831BD9AA16BBC59D51D3B89D705BD9E24943D7ACB2EBC3F07983D0E4BEF3D8ED6B8BCDB73E1BCB604893A5241FEBC999B343D9CA1BDBDD820DF3C7AD0143C02BB54BBF660133D4C47CFB2F5EF043DC5A486BDE946E13D92784B3C18EBAB3DFA7C653D9991A93BA8BC3FBD18E97F3CFD566F3C146EC4BD083CDFBC63F63BBD8A308BBDF5FBC43DAA6187BDA2678E3D0CB4A73DEAE0A0BCEF294BBDDE8783BD6836793C07FC28BBE4F7473CEDCD2A3C7133B9BDF5E1B23D69A1C83C5EEF24BD834A7B3CA7DBCF3CB41F453D979306BD9B8477BD8AF614BEB17F06BDBE5E643B4B19B5BAA8BDFDBCBBDCE3BCB5E6443D08ABFB3A433199BD877012BC6F6E85BDE7C696BDE8D1963D754927BD627057BD370D9B3DCA1A483DA487943D2DE5043C606A0FBDDFA3DBBC258A25BAF19D7CBC0A51D73CD95F203DC2C50E3D3C023F3D125069BDC01568BC027C2FBD','2026-12-30T00:06:38.549+00:00');
INSERT INTO "vector_cache" VALUES('23aba4d9a5e575858ac8c965a505ebc0',X'324CB0BCE0FD383C4C30C23DBC3FA9BA2588C2BC4BCB1B3D138C573D65E485BD110D9BBD0DDDBA3D960C3F3DFB79B5BC7C99A4BD350D6A3D77C7AE3C7041A73DE8452B3DA67D5EBD34CA0FBD6B93B3BCBEEDE83D35F840BC1EC1E53B56E315BBE5247B3D7C7E7E3D93154DBD683984BDE61041BDA54730BD6C3B0DBD5C4FFD3DD4F9233C96CEC1BDB6F5A8BCEC1057BD9C70683D417535BD37F3CB3DB931783B3A4296BC573F0DBD23AE17BD14A07CBD25C813BDC924F93CC4618CBAC7D09A3DDF3ABB3DC68902BDD16AFCBC135150BDA34095BD9671E2BC01ADB1BC16B2AEBB88B5923CD6B2063D20C91A3D110CA4BB03DA7D3B29CBB03CC86F2DBC981CA8BC2D141D3D554AECBDDB46A7BD9F80573CE88BD93DD61907BDE35523BBB6AD18BD6B2450BCF9211F3D750A95BCAD70FB3C0C7EB73D379C99BCCD90F9BC9099133C3CFCABBD59BE6FBD93B3C2BC4E72483D336B61BD39EF683C634E1A3D0803E8BCA8B15ABD7DAF083D57E60ABD43444ABCA009AFBCB2573EBC8558213D4855573D0CF729BD57AE8FBB139A8C3D745DA13D4CE358BDA7A4B23CB50E94BB9D0372BD6BF614BDD5A590BD2B65A1BB4995A23BE4CC8CBCD07A053CE861A63B188396BB3424D33D55E3E73CA801E2BD73515BBD2955EABBAFD297BBB2A030BD4281013EC2106A3DC78C013B2B42CF3B4AAE773D7F8513BD526BF43B857F6BBD13A0E68811D9623D0785263C296D833D1288873DA63F14BD51CF4F3D7552AABDA65C0E3C68D6E0BC03F2A8BDFA3C2F38D3B77FBD330425BCC4C26D3C84030BBD56FE2DBD980F10BCF1B0FABC6929A83DF2560E3C799A95BDE1B6C93C537A40BD7D151BBD89CDAE3C1E0B513D99932FBDEE9009BD1DD6083D289A453CED0D223E66E23DBC21B21A3CC89FC43C4605943C1B95723CDE62703D2EB72FBCCD94293C0E7684BC1CDFB63BF2AB88BB1841363D3B7DA23DC7AF38BD26AA60BD5489BBBDF8F3813D3ABBBD3DCD707B3CB15F9F3D92ECE83C40E1073D5FE2F13CF6361BBD24D2D4BC797ED23D66A1ACBD8E74F3BD1C9B37BB3CAC3A3DC89D233DCCD367BDB8794CBD58EA793D2E0E193CB43A06BCDF2A9D3CF6AB35BDB439B7BD26E6BDBD6BA2F83AE704043A03233A3D586C97BD750BE1BC4189AB3D4A0594BCF521233DF0D04DBC1A05163DC36DA9BC995E5B3BC4F860BD16B7EBBC6A3A22BD764C43BDFD287EBD7C1EC63CF8FDE5BC947D0DBDAF3C59BCBACB2EBD60ED0C3D464D22BD7D2FF88858251CBD90D8DB3CA62989BC051ADA3DC731393C294DC13B74AE3D3D4F61A63CAAC30BBDBF410E3CB97E383DABC551BD5948D53D1D28843C91D417BD13F8683D51790E3D5D14303DAFA28ABD0C71D33AD60DADBD7D14093E0F184F3C0BF0F6BCD7613ABDB65E26BB0A09E33CC60D403D4CCA213DDFBD32BCEE9CE93D39F0CCBD0D8F2DBDABCF9BBD934FAABC7878D23CA1E9643C420FBBBD46EB2EBB1D15C03B85DA063BD1867BBDE95CC83C71C5A9BC1034EA3CDC30563D20291DBC8ABF963DB2C75EBD1004EC3CC011BF3D799825BBA4479A3CD584653D92CE4FBC9DDBCDBB012888BB82C01D3DF16885BD04435C3DBCED8A3DB9AE3F3AA384B0BB92F7063D4008B7BDD6DBE1BC056873BDE605EEBB53CC083C3FC2BBBBDB39313DB3988F3CB4BE81BD0F5DC1BDF9A1A73BCD08483DB67566BC976BADBCEE6E72BC04F0463B568653BDAABAA03DFAF169BC24416A3DD21EE13D3650F0BCD23DF6BC846BE23B311906BD53BC493DD9FC97BD7889E13CEF67C13B7584D03B8D6A0D3D89DFD3B25265E93CB3098EBDCF26F23D19D7E43C8B6EC73DC4B8513D341B9A3CDDE15BBDA245B03C161AF03C8DE0ECBD10AD10BD600A1CBD91C6A2BD6171BC3D23EB37BD7D8E7D3D1597A13DF6C7C5BC1EEA8BBD254193BDDCE6073CC1B42ABB49067E3C1919C539372ED3BD1E35AD3DB99B7A3C6CB16CBDF7EF3A3C8449123D67C37C3DD3B154BC2BCCA0BDE2A021BE855A01BD8C2FBA3C6EE930BC0F0AE4BC948109BD11EA023D7761993CA5307FBD7D419EBC2D087ABD908F84BD37A8953DB6A4A9BC7BF22FBD2D31513D3303983D87D3833DB699053CE9F01DBD453EA9BC785F0D3B42AD2CBC42FB543CAD8E383D8112943CF5C25C3D833E54BDAF55FFBB48E539BD','2026-12-30T00:06:38.549+00:00');
INSERT INTO "vector_cache" VALUES('6374aee2434d32e2a58b692e6c5aac89',X'263044BDDBCE553B35385C3DBCE7773C34D913BD2F7B0A3D0985CB3D814D56BD8B1E56BD9A8EA93D6FB3453D8468C53A83B4A9BD5D906D3D1563813CA941A03D21A3573DA4D8E8BBD79E58BDFBAD13BDB02AEF3D42921BBB5FA9EA3C5290913BFD40533DB55B803D15F6E6BC225787BD0C97BCBCA3B650BD6F02CCBC47D59B3DD1900B3DFFAC95BDD374C4BC967220BD72213C3D08D64CBDC8ABF43D90E14EBC811A033B9D09CCBC11E22EBD44058DBD76B2E6BCD4A4EF3CCED422BCBF9D9A3D9B8CC03D311032BD92B2E0BCFB704EBD0D9E85BD7823183C6B1F2CBCFC88493B435F4D3DA00C9F3C12C1403DB5DBA53BADED8B3C3F13B53CCEC9EC3B437B16BC2E943D3C8694B6BDDF40A3BD43A1D1BB18A1A03D1BE547BD4F7389BC71E801BD7D9EE3BC6E381C3D712C213BED85F83CA71AD53DE3DA0FBD0B4223BD84800A3D5A3573BDC2D568BD250CB9BA52C23D3D6A1892BD94698E3C794B703D44961FBD920622BD4431D03CAC164CBD7F8487BB2FC43EBD3994B7BC68C1173D6686393D1FFF5CBD1EDC873CE812C53D7ACD893D2AD2E8BC6CED313C8CB1373C711893BDC4767FBD73BEB4BDE60776BB3C71113D9203B83BCF53B13C5C90C5BC336D983B2DB7ED3D93D6243D0420F7BDD0212FBDF33E8DBCDD6B5F3C9B1815BD3DD9D03DEC45863D1AF0B8BAD617043CE2E9323D8EB41DBDF57B273C28B33BBD2C25A188125A1B3D7A4247BB4D23513D71DE293DF3354CBDA7FC613DF06F76BD8A03F73C8DAA1DBD992B92BDF0F2013C83DDCFBCBF25ECBCDCDA403DB05844BDE41EBFBC0685A43A60B415BD2AA2D83D24A2E1BC08478CBD206FFA3C71B348BD23DE2ABD70B0183D3711833D83CD97BDFA2449BD9478693DD33B153BADA0143EAC8DCABB39A0573C94F7643C51D3213C63B90B3D1009143DE0B30FBC225669BB1E14E0BCC3B0933CB2FD2A39E2145B3D4387BC3DDA548ABD51DE8ABD4CE109BEF3FCA83D3CDFA13DBFD2F03B051B5B3D41AA193D9317973C8E355A3C1AF919BDD788BBBC5EF1B03D5A77ACBD1790FEBD41CA2ABB2A0A033D55E0893DC0DC35BDCF9105BDDE01823D2EB7D7BC395C18BD35B7B53CD92B6CBDCD10B1BD3E2EEBBDC2BE103DD1F60A3CC7BA063D3C75DDBD431B40BD3669463DED3408BC8E86FC3C9BEE20BD0D89E03CF4DD66BDA9C9493CD95CE0BCCB6F19BD22736BBDFFC811BD6164BCBDB9C20C3DF74BCABC269545BDBF2992BC181327BDDB9D353DAF394CBD777A0289D8E8DBBCA0FD183C9587FCBC7C4EFB3DEA89C73C0D6FF93C36C9303DC666263B495283BD71A040BC999A933C29026BBD55C3F23D8B79C23B012EBABC44DF733DF9600E3D7ABE2A3D19EF31BD9F3E48BA7BA696BDE01CE63D5E59263CA237E7BB0B3456BDF7D20ABCD0751D3D87D1A73C45729D3CA8185B3B1955B43D4429C4BD4AA9F0BC5D1193BD9E803DBD1498B53872072E3D31C3F9BD9BB5B93C094CC7BB7B67523C36E9FEBCAEE4FA3B1BF60ABD1465153CE1F8973D075F233CC6EC933DC8CE10BD9FA1973CEA48BD3D0C926B3C318F643CCC82533DA12298BCC253D13C136A5ABC53B5C43C92FB68BDB0843A3DB93B613D8260C53B3F73E03B8ACE583DAE419DBD6D998FBC522041BDA278ABBB12836C3BFB7B72BC87E0723DFAF1E63C660B22BD22E399BDA6935DBBB113BDBA297B7ABCF38D26BD75EEC1BCFCFB7D3C9E9B93BC2FD5823D3CE1CF3B8A80543D606CE43D50F22BBDB0002DBDE82E263D11BD03BD0D38B63CF49BB7BD77B0833D7382383BD6DA7EBCFDA9383D6E83BCB21FDBD33B1B8BA0BDC584E53D27AAA13C852CC53DAD1B983DE4D7263DC66D0ABDD5665E3CA3ADFE3B3920F4BDA330B7BCA5733ABDD163B0BDF0A2963D62A252BD69AE823D50678E3DF95D71BB762E44BD51039DBD2EAD403CBC21B03C5897853C23B8243C1B56E2BD92D1CF3D143C983CAF5824BD68334C3DAE65E73C5D6A4C3D23D35DBCA11961BD2A37F6BD567C96BCA37B183CBA68C4BC94A45BBC429317BB7FB3A13C03834A3CA5CCACBDAA5BB0BC245990BD6A2986BDF14B883DE5AF48BC6E861ABDEE85B23D38F7793D2503223D76988B3B1E911ABD69F140BC89D3AABBEAA29ABB06D7293C409A543D17A2EB3C9868403D19356CBD3C2A873C5CD243BD','2026-12-30T00:06:38.549+00:00');
INSERT INTO "vector_cache" VALUES('63eb835030b3a0e5b150e322acc6d16f',X'9DEAB6BCE0B6353D76CA433D8A84E03CEFE72DBDC051303DB769E93DF7B652BDD23B62BDD701AB3D924C443D7EB441BD6C42A5BD88FA823DE287653C580D843D01DCB03D17923BBC56E6B6BD00E2FD3A74620C3EEF8514BC3124FE3BC3CCC83C9334683D102A1E3DF2CE6BBD6CB192BDB40108BD950653BD707B05BD40239C3DD6A7BB3C13359EBD167B2BBDF04051BD876FC23CDB4DA3BDCEC2E23DACB745BC839C9A3B064728BC7D5153BDCC597FBDBC1F03BDDEB9493D058811BCCA71F13D6F3DB83D79041BBDECDF5FBC767B44BDF8DCBBBD598C903BE962023CC6598ABC2B89553D8447E83883EBD03CA95F973A2ACE0E3DD744DF3C1E423B3C189A40BCC44FC93CEF96B0BD98EED5BD881A11BC9866BA3DDACE65BD113CDD3CF6A308BD159A21BCD2A2453DCD5496BC5166443CA97FA43DAA8EEDBC7FE56ABDA78BF03C4780AFBD183E4DBDA5F33BBC58B0233DE64186BDDBDA273BFA8D123DD6AED1BB9AB72FBDD7B9A13C1E23ABBC78D6A23B4FAC1EBD886AC8BCC4FA2F3D6BA2333DF4459CBDCDD7B5BC4C50883D2A8F6A3DA7DAA7BB37DD533DE8D0433DC54411BD2F6088BD63FA8BBD286808BB76D8983CE9303DBB8AB6E83C3908C1BCAFF26C3C15339B3D3B32873DA4D6B8BD2C018EBDD59E133B4BE172BCA8D365BD1746F23DE66E923DD9409DBCA1BF85BC05D9C13CC0D5F9BC28150B3DF4C56EBD9CA7B98830B58F3C83BE25BC5A179B3D57EC173D257E01BDD04B263D81888CBD4CA9EC3C113A33BDC46290BDEE3218BDD954EFBC68AA51BBF3FE823D75EB7ABD4BA15CBD68100D3CE6A71ABDE738DD3D01D176BCEB4D86BDCDEDD83C25C840BD030F04BD7D9EB33CB2404E3D5A758FBDFA7B28BD77CDC43C7B90223C24A0113E96841EBDD0F8233B8159953C512357BC637E14BCAEF3FC3C9326EEBC4A5A823C84EE76BDF5A64C3D2989C1BAED04A13DF0F2CD3D4C3863BDB614E6BC881FE0BD284E1D3D085A8D3D022294BB3805DC3D4DA1BE3CA276C73CA7FD063CD4BE95BCE004F3BBE5BECA3D69A159BD39C100BED7F1083DF6BAFD3CAD2C493DAE2525BDB25982BB81EF903DC635D0BC0D4C3BBD473A5FBC55417FBDE132B5BDB646A7BD65CEEB3CB7F70E3D97FA563DF852ABBD34930ABDA91E9E3D4D1C30BD18C4023C7104A83C0EEEC23C299112BDA935DF3C349D32BDEFCF72BDF53F50BD5FB51CBD38F4BCBDB41A913C43D7D1BBF44D28BD616F513CB5FA90BDC6B9993C21DE81BD816DFC88CF4668BDA8C9103D6E6822BDAB49CF3D6DA01F3DFFAD2C3D9309113DF7E82A3C20E352BDD03D293CFB902B3C7C3671BDBE60F13D385E9D3C6C47C7BB894CA43D37C0963C0944B23CC20684BD95F66ABA98EEABBD82DEDC3D774F743CFAF984BC73D839BDFAE655BC5985693DE9F1233DDD40D43CF404A7BCE67FE83D6E85E2BD73CF2DBC1F9B60BD1397D8BCE92F9ABC1982133DD508D3BD66BA843C40425D3C1B887B3C563A19BDA3F49A3C0CE57BBD76858C3C45C1013D4F1E923C6C928E3D3194DCBC859B003B8082F03DF4AEBEBB61A6D13C6B307B3D3A18D53A35704EBC427E32BC8F3E103D16CF3BBDCCEE683CAFF65A3D14AACEBCB658F03BDA33843DA687B4BD0B8978BC0C1A0EBD36ED4EBD2D27EDBC6998F13B96B92A3DC8740C3C11BA65BCD5F494BD6BEE57BC1EF7A93CF270713CBC87B2BC3CE1A6BC598DBEBB511749BDC2057B3D6AFAD93C5EF4D83C0CFEC83D3EF1EABCFB260EBDDFB8533D4AA57CBCA51D903D7B72D1BD4D31353D609C2D3C2B8D1BBD7E32693D5F29DEB222323C3C6008ABBD431BED3DEA58F23C0CB19B3D5590813D72DE643D1B2D46BD6AA1583C8FAF663DD2ABDDBD0C8938BD9B4464BD42028FBD8D75143D8A845EBD4327533DC26D863D31481DBC453E3ABDF32824BDA4250C3D3C2269BC1605A33CD3B2CD3CFE89B8BD50E0683DB137BA3BD90A20BD2297EC3CC789593DB1758A3D92B30EBDB83163BD40A0EDBDA73DB1BC6067223CE37A7ABB7A3B0DBC8F0D073B6DE90A3D5A74AB3B2A2D8BBDF264DBBC69962FBDD94E4ABDA586903C8F27A9BC8EB8F7BC5C9B7B3D4229683DEDA2443D53A637BAB6981EBD66B141BDA916DA3BDB0AA4BC7B6BA53A0E2B3D3DF599133DC4044F3DA1806FBDC081A0BCE6A613BD','2026-12-30T00:06:38.603+00:00');
INSERT INTO "vector_cache" VALUES('ea475bbaae54ef98f1d91776c2b6ef8e',X'FDF803BD0D70B43BB1CFEA3D846F1DBB72B5B1BCF9E22C3D08EF883D3CA6A4BD6DB6AABDA734B23D353B293DD193A8BC65C2A9BDBF094A3D31E1BB3C0CD1A63D7404533D2BA763BD00A033BDB699D5BC146BF83DCA8A71BCDFE8153C7DD9B6BBDBAB7F3D172B333DAAA132BDDEB680BD10064CBD687F2BBD918794BC764EFE3D67E5B439E4B6C2BD7E5244BDE62C3ABD8AE0383D56184BBD001BDC3D4977AF3B6FC3D4BC02C80EBD9AAD22BD5E3C86BD4276E7BCAA98ED3CA2E537BC63D8A33DFD51C93DAC14F5BCBC21F5BC34163EBD526C8ABD3377D6BCC8C5FCBC609926BC39200D3D1C50B43CFAD62E3DCFBB6CBC811BB43B07D3D43C6495B7BBEBB998BC9D12033D0114C9BD2668B8BD4697233C832CDA3D53DE42BDEC25EBBAEF6A0BBD521254BCFBD3293DD2FB5FBC124BED3CF00DA33DA55DA3BCE0B11CBDFB2F003C74AFB8BD50D258BD66F6CCBCB7BA553DF09A74BDB38D8B3BC845FB3C66F7B5BCC24829BD5BE2EA3CAE040ABDEBC331BCF9022EBD46B287BC58FF243D02BF3F3D69ED50BDF970D6BBEC9F8B3D910A973DF2413BBD1B80963C7AF1D0BB715185BD57BB17BD7F1D99BDC29957BCBE4894BAC003ACBCAB198B3B65C5283BC46782BB3A62C83DB703DA3C9E44F5BD69E079BDEAD4E0BB0901A9BB6ACB0DBD2BF3EB3D51B26C3D2F813F3C5AFA47BB0C872A3DC05510BD897228BA6C8773BD044CE488CD9D563D9C30963C435E913DE3EF833D1FCBDBBC1A0A7C3D1019AEBD409F193C38D617BD2B06ACBD4D79BEBB65925ABDAECD14BC49608C3C703708BD91452ABD9FD183BCDE0CF7BC1C9DA53DC9AE793C8691A9BDC281EF3C04E751BD54BF10BD8C2FB83CEF67883DAB8B51BDA48909BDE0BFF13C5B9A1C3C248C1D3E3D91873AC928303C1D4A2B3C4D1ABC3CEB43043D0019833D671C7EBCCD51C33B9CE3B5BC2D8F573C1D0A81394587383DBB83A03D3BBD5CBD4F6335BDB951D7BD70F07F3D4DDCC13D58FB843C0DE6A13D9538B13C120E1B3D40340E3D2F5211BDDB36BABCA19CC43D80919EBDC63FFFBDE8D7103BC1FA483DF1FB093D207550BDDF1D3EBD456F4D3DD3CEDC3B52066CBB2A72D43C6A6F0CBD4024B9BD65C2ADBDFBDCA33C7624203B99D95A3D67C7A1BD8ADDA8BCE63AB63D77836BBCCBB52D3D850634BBDECAC03C841CE5BC96F2953B0A3254BD62A942BCCE26D2BCC92935BDDCE587BDE6E1DC3C34121BBD9C58D1BC1353DDBB7DD826BDE043283D44D051BD4ECA0C890B9F18BD7B19EB3BC6D8A7BC0C26E53DFE85173CD167863C8793213DE4266D3CE03F2DBDA29A9E3CBF67373D413264BDAB26E73D89D70A3D43E531BDAD00563D176B313D6D33453D6B2C70BDE9D34A3C851EA9BDE4190B3EB51F323CC3BBD8BC4D9444BDA8636BBAD795BF3CDF6A3C3DA93B0D3D5AA7B6BC07E1D93D3561DDBD961117BDFF47B3BD3C0361BB2DB9033D4D69C33C5AC1A2BDC34424BB9BC29C3C6790DBBA7CE06FBDB790C43C8BEDB3BC25EC9F3C7ABA3C3D1CF997BC18D89D3D112F7EBDB4A8A93C5586D63D312E87BB741BB93CD2A0743D99D6ABBCF151AABBB74F7DB870B74C3DB04A73BD532C543D7F00703DB455AE3B5C7B1B3B6730073D9190A3BD0AF8CABC58E950BD8FCFEFBC9CC89FBA4ECC82BC9FBC0B3D0647FF3BCF706CBD77E6A4BD1421663AE594453DA86AC1BBFAE21DBD152EA0BC7B97BB3B3AAA53BDA923853DF7703CBC00606C3D88DFCA3D3849EDBCE5BD28BD22D1493B268BECBC9549193D9D29A2BDEFC8153DF3B508BB1EB6CDBB5DEDDC3C2B36D3B24424D83C225184BDF7D4E33D6022D43CDA97C63DF4DD663DA1B0B83C3A0771BD2D88873C3AD9CA3CFAAFB9BD20FA07BDF9A143BD01D29BBD1DD8AE3DF91731BD2311873DEEF0AA3D155E88BC7D886DBDEFBA91BD1C72403C868F01BBA354C03B4FF2EB3B98B7DABD5A80B03D18E0983C98A323BDB879943BE1E7E63C27F1793DBC06A6BC056288BD15271ABE9F0AABBCFFA5843C875BA3BC078CA7BC6E70AEBCD5EACE3CB416823CDACC96BD75D0DBBC03D574BD5AB287BD64E6923D58ACECBC8A3A33BDC1477C3D6891813DD552853DFDE69D3CC3BD19BD66F0ECBC5A1CFF3A1845BFBBC323723CAD9F753D107C0C3D9689493DD2B85DBD70A81CBCBC031CBD','2026-12-30T00:06:38.603+00:00');
CREATE TABLE workspace (uid TEXT NOT NULL, upgraded_at TEXT);
INSERT INTO "workspace" VALUES('df295e0e1a8c3d0f6a41c4edb5d9acab',NULL);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX questions_by_link ON questions (linked_to);
CREATE INDEX runs_by_question ON runs (question_id);
CREATE INDEX runs_by_time ON runs (started_at);
CREATE INDEX usage_by_run ON usage (run_id);
CREATE INDEX candidates_by_run ON candidates (run_id);
CREATE INDEX labels_by_question ON labels (question_id);
CREATE INDEX labels_by_run ON labels (run_id, reviewer, origin);
CREATE INDEX labels_by_reviewer ON labels (reviewer, question_id);
CREATE INDEX labels_by_candidate ON labels (candidate_id);
CREATE INDEX labels_by_batch ON labels (batch) WHERE batch IS NOT NULL;
CREATE TRIGGER labels_never_go BEFORE DELETE ON labels
            BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;
CREATE INDEX pool_items_by_candidate ON pool_items (candidate_id, pool_id);
CREATE UNIQUE INDEX policies_by_identity ON policies (identity);
CREATE INDEX teaching_labels_by_question ON teaching_labels (question_id);
CREATE INDEX teaching_labels_by_site ON teaching_labels (site);
CREATE INDEX runs_to_sight ON runs (question_id) WHERE sighted_revision != revision;
CREATE INDEX batch_items_by_run ON batch_items (run_id);
CREATE INDEX runs_by_wording ON runs (asked_id);
CREATE INDEX candidates_by_keys ON candidates (keys, run_id);
CREATE INDEX actions_by_place ON actions (place, reviewer, state);
CREATE INDEX actions_by_run ON actions (run_id);
CREATE INDEX added_sources_by_question ON added_sources (question_id);
CREATE INDEX question_policies_by_question ON question_policies (question_id);
CREATE INDEX corrections_by_question ON corrections (question_id);
CREATE INDEX corrections_by_run ON corrections (run_id);
CREATE TRIGGER corrections_never_change BEFORE UPDATE OF
            id, uid, question_id, run_id, keys, aliases, shown, at, column_key, value, undoes ON corrections
            BEGIN SELECT RAISE(ABORT, 'corrections are append-only'); END;
CREATE TRIGGER corrections_stay BEFORE DELETE ON corrections
            BEGIN SELECT RAISE(ABORT, 'corrections are append-only'); END;
CREATE INDEX deliveries_to_enter ON deliveries (run_id) WHERE NOT entered;
CREATE TRIGGER labels_never_change BEFORE UPDATE OF
            id, uid, question_id, keys, aliases, shown, at, label, note, drop_reason, changed, batch, origin,
            undoes, run_id, candidate_id, title, snippet, url, date, criteria, embedding_score, judge_score,
            decision, pin ON labels
            BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',4);
INSERT INTO "sqlite_sequence" VALUES('candidates',23);
COMMIT;
