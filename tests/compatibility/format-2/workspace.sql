BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'rankfilter','m001_runs_and_labels','2026-12-27 12:22:35.464769+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'rankfilter','m002_policy_identities','2026-12-27 12:22:35.476751+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'rankfilter','m003_scholarly_candidates','2026-12-27 12:22:35.508099+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'rankfilter','m004_lessons','2026-12-27 12:22:35.529519+00:00');
INSERT INTO "_sqlite_migrations" VALUES(5,'rankfilter','m005_standing_questions_and_screening','2026-12-27 12:22:35.543837+00:00');
INSERT INTO "_sqlite_migrations" VALUES(6,'rankfilter','m006_calls_from_programs','2026-12-27 12:22:35.561605+00:00');
INSERT INTO "_sqlite_migrations" VALUES(7,'rankfilter','m007_promises','2026-12-27 12:22:35.569694+00:00');
INSERT INTO "_sqlite_migrations" VALUES(8,'rankfilter','m008_sent_queries','2026-12-27 12:22:35.573153+00:00');
INSERT INTO "_sqlite_migrations" VALUES(9,'rankfilter','m009_one_history','2026-12-27 12:22:35.599369+00:00');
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
INSERT INTO "actions" VALUES(1,'7aea109f768d4fdf84033e6a959482a9','first','run 1',1,'labels','keep “Honey note 000”','{"candidate": 1}','done',0);
INSERT INTO "actions" VALUES(2,'220afd069fa34de190c432c4f770c610','first','run 1',1,'labels','note on “Honey note 000”','{}','done',0);
INSERT INTO "actions" VALUES(3,'2d44451d9dc94d30b6b7a0df4dfc129e','first','run 1',1,'labels','drop “Honey note 001”','{"candidate": 2}','done',0);
INSERT INTO "actions" VALUES(4,'93d17fcc6bb7484e85daafe1e6ce340f','second','run 1',1,'labels','drop “Honey note 000”','{"candidate": 1}','done',0);
INSERT INTO "actions" VALUES(5,'e749a441820a4c46b27e13aea174dd8f','second','labels',1,'labels','rule keep on “Honey note 000”','{"candidate": 1}','done',0);
INSERT INTO "actions" VALUES(6,'56ff7db41ed5477ea8b17a89cf5a59b8','first','run 1',1,'regroup','join “Honey note 003” and “Honey note 004”','{"old": [4, 5], "new": [7]}','done',0);
INSERT INTO "actions" VALUES(7,'bc43e38737a04d67b4ef5ad9392680db','first','run 1',1,'block','block hive2.example','{"domain": "hive2.example", "in_policy": true}','done',0);
INSERT INTO "actions" VALUES(8,'4bf5c82f568c4820ad8e2df44a036927','first','run 1',1,'add','add “How bees make honey”','{"id": 8}','done',0);
CREATE TABLE activations (  -- the last row names the active policy
            id INTEGER PRIMARY KEY,
            policy_id INTEGER NOT NULL REFERENCES policies,
            author TEXT NOT NULL,
            at TEXT NOT NULL
        );
INSERT INTO "activations" VALUES(1,1,'','2026-12-27T12:22:35.615+00:00');
INSERT INTO "activations" VALUES(2,2,'first','2026-12-27T12:22:35.615+00:00');
INSERT INTO "activations" VALUES(3,3,'first','2026-12-27T12:22:36.244+00:00');
INSERT INTO "activations" VALUES(4,4,'first','2026-12-27T12:22:38.575+00:00');
INSERT INTO "activations" VALUES(5,5,'first','2026-12-27T12:22:39.778+00:00');
CREATE TABLE added_sources (  -- each run of the question gets them
            question_id INTEGER NOT NULL REFERENCES questions,
            title TEXT NOT NULL,
            snippet TEXT NOT NULL,
            url TEXT NOT NULL,
            doi TEXT NOT NULL
        );
INSERT INTO "added_sources" VALUES(1,'How bees make honey','','','');
CREATE TABLE answer_cache (key TEXT PRIMARY KEY, value TEXT NOT NULL, at TEXT NOT NULL);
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
INSERT INTO "audits" VALUES(1,1,4,0.7,0.9,7,0,0,'first','2026-12-27T12:22:39.598+00:00','enough',1);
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
        , scholarly INTEGER NOT NULL DEFAULT 0);
INSERT INTO "candidates" VALUES(1,1,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','hive0.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(2,1,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','hive1.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(3,1,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(4,1,'["url:hive0.example/notes/3"]','["hit:a73d24f33a59614302dddd8e59d522f7", "text:49fc821697d0deca22c3eb7b16aa51ae"]','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/3','hive0.example','',1,0,1,0);
INSERT INTO "candidates" VALUES(5,1,'["url:hive1.example/notes/4"]','["hit:e83dbd0a85b3d206ee4fead67f26cd1b", "text:5147390e7b60162df27682f6de4c633e"]','Honey note 004','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/4','hive1.example','',1,0,1,0);
INSERT INTO "candidates" VALUES(6,1,'["url:hive2.example/notes/5"]','["hit:2e1b70b16834e93842f690d271120bc7", "text:ced593a909ec139476b3ef0049ba47df"]','Honey note 005','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/5','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(7,1,'["url:hive0.example/notes/3", "url:hive1.example/notes/4"]','["hit:a73d24f33a59614302dddd8e59d522f7", "hit:e83dbd0a85b3d206ee4fead67f26cd1b", "text:49fc821697d0deca22c3eb7b16aa51ae", "text:5147390e7b60162df27682f6de4c633e"]','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/3','hive0.example','',2,0,0,0);
INSERT INTO "candidates" VALUES(8,1,'["text:0b1a0f52ea329ee918ae55f202ca011d"]','["hit:0b1a0f52ea329ee918ae55f202ca011d"]','How bees make honey','','','','',1,1,0,0);
INSERT INTO "candidates" VALUES(9,2,'["url:hive0.example/notes/6"]','["hit:1ed322d444a4db81fc29613c0ac03e27", "text:fe4389f2fd224c695da98ec034b31fb3"]','Honey note 006','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/6','hive0.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(10,2,'["url:hive1.example/notes/7"]','["hit:84f7895d234dc6dc71a07081a19a07c9", "text:0eb4bfad40c994ea56e9277a3e9ef2be"]','Honey note 007','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/7','hive1.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(11,2,'["url:hive2.example/notes/8"]','["hit:e4c7eac3db8257b6a45a1d667d8af09e", "text:332a447d67a99512cf29d298586ac9fa"]','Honey note 008','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/8','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(12,2,'["text:0b1a0f52ea329ee918ae55f202ca011d"]','["hit:0b1a0f52ea329ee918ae55f202ca011d"]','How bees make honey','','','','',1,1,0,0);
INSERT INTO "candidates" VALUES(13,3,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','hive0.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(14,3,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','hive1.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(15,3,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(16,4,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','hive0.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(17,4,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','hive1.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(18,4,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(19,5,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','hive0.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(20,5,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','hive1.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(21,5,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(22,6,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','hive0.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(23,6,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','hive1.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(24,6,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(25,7,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','hive0.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(26,7,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','hive1.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(27,7,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(28,8,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','hive0.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(29,8,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','hive1.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(30,8,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(31,9,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','hive0.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(32,9,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','hive1.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(33,9,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','hive2.example','',1,0,0,0);
CREATE TABLE certificates (
            id INTEGER PRIMARY KEY,
            audit_id INTEGER NOT NULL REFERENCES audits,
            policy_id INTEGER NOT NULL REFERENCES policies,
            body TEXT NOT NULL,
            at TEXT NOT NULL,
            UNIQUE (policy_id, audit_id, body)
        );
INSERT INTO "certificates" VALUES(1,1,5,'{"promise": "enough", "guarantee": "With 90% confidence, for at least 70% of new questions like these that have a source worth keeping, the top 2 hold one.", "method": "sample", "amended": false, "recall": 0.7, "confidence": 0.9, "exact_recall": null, "min_embedding": 0.0, "min_score": 0.0, "top_n": 2, "embedder": "all-MiniLM-L6-v2", "judge": "none", "rules": {"blocked_domains": [], "min_snippet_chars": 40, "max_age_days": 730}, "questions": ["How do bees make honey?", "How is honey made? Part 0", "How is honey made? Part 1", "How is honey made? Part 2", "How is honey made? Part 4", "How is honey made? Part 5", "How is honey made? Part 6"], "pool": {"candidates": 21, "questions": 7, "outside_rules": 0, "examples": 0}, "labels": {"used": 13, "keeps": 7, "unsure_or_disputed": 0, "reviewers": ["first", "second"]}, "cuts": {"rank": 1}, "dropped": 0.3333, "judgments_per_question": {"before": 0, "after": 0}, "sample": [{"candidate": 14, "keep": false, "embedding": 0.622676, "score": null}, {"candidate": 13, "keep": true, "embedding": 0.611087, "score": null}, {"candidate": 10, "keep": true, "embedding": 0.699188, "score": null}, {"candidate": 18, "keep": false, "embedding": 0.609925, "score": null}, {"candidate": 17, "keep": true, "embedding": 0.607295, "score": null}, {"candidate": 28, "keep": false, "embedding": 0.597278, "score": null}, {"candidate": 30, "keep": true, "embedding": 0.596411, "score": null}, {"candidate": 21, "keep": false, "embedding": 0.602352, "score": null}, {"candidate": 20, "keep": true, "embedding": 0.593543, "score": null}, {"candidate": 27, "keep": false, "embedding": 0.60529, "score": null}, {"candidate": 25, "keep": true, "embedding": 0.60149, "score": null}, {"candidate": 31, "keep": false, "embedding": 0.605976, "score": null}, {"candidate": 33, "keep": true, "embedding": 0.605077, "score": null}], "at_least": 1, "draws": 7, "questions_without_a_keep": 0, "ranks": [1, 2, 2, 2, 2, 2, 2], "like": {"providers": [["your own hits"]], "candidates": [1, 5], "criteria": [false]}, "precision": {"value": 0.5566, "low": 0.5245, "high": 0.5706}, "precision_of_everything": {"value": 0.4068, "low": 0.3644, "high": 0.427}, "recall_on_new_questions": null, "typical": [{"embedding": 0.596411, "score": null}, {"embedding": 0.605976, "score": null}, {"embedding": 0.60149, "score": null}, {"embedding": 0.698672, "score": null}, {"embedding": 0.607331, "score": null}, {"embedding": 0.602352, "score": null}, {"embedding": 0.609925, "score": null}, {"embedding": 0.605077, "score": null}, {"embedding": 0.699188, "score": null}, {"embedding": 0.589944, "score": null}, {"embedding": 0.606044, "score": null}, {"embedding": 0.622676, "score": null}, {"embedding": 0.601052, "score": null}, {"embedding": 0.593543, "score": null}, {"embedding": 0.607295, "score": null}, {"embedding": 0.602384, "score": null}, {"embedding": 0.686502, "score": null}, {"embedding": 0.591757, "score": null}, {"embedding": 0.597278, "score": null}, {"embedding": 0.611087, "score": null}, {"embedding": 0.60529, "score": null}], "served_by": []}','2026-12-27T12:22:39.759+00:00');
CREATE TABLE claims (
            deck TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            candidate_id INTEGER NOT NULL,
            until REAL NOT NULL
        );
CREATE TABLE compared_labels (  -- judges were compared on them, so they may have chosen one
            label_id INTEGER PRIMARY KEY REFERENCES labels
        );
CREATE TABLE deliveries (  -- what an agent was given, which later labels and thresholds do not change
            run_id INTEGER PRIMARY KEY REFERENCES runs,
            candidate_ids TEXT NOT NULL,
            context TEXT NOT NULL
        , fates TEXT NOT NULL DEFAULT '{}');
INSERT INTO "deliveries" VALUES(3,'[13, 14, 15]','{
  "count": 3,
  "sources": [
    {
      "url": "https://hive1.example/notes/1",
      "title": "Honey note 001",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.23,
      "note": "embedding 0.62 reaches 0.25",
      "date": null,
      "site": "hive1.example",
      "kind": "unknown",
      "score": 6.22676,
      "new": true,
      "reviewer_note": null,
      "id": "h1",
      "ids": [
        "h1"
      ]
    },
    {
      "url": "https://hive0.example/notes/0",
      "title": "Honey note 000",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.11,
      "note": "embedding 0.61 reaches 0.25",
      "date": null,
      "site": "hive0.example",
      "kind": "unknown",
      "score": 6.11087,
      "new": true,
      "reviewer_note": null,
      "id": "h0",
      "ids": [
        "h0"
      ]
    },
    {
      "url": "https://hive2.example/notes/2",
      "title": "Honey note 002",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.07,
      "note": "embedding 0.61 reaches 0.25",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 6.07331,
      "new": true,
      "reviewer_note": null,
      "id": "h2",
      "ids": [
        "h2"
      ]
    }
  ],
  "warnings": [],
  "providers": [
    {
      "name": "hits",
      "state": "found",
      "count": 3,
      "message": ""
    }
  ],
  "run": 3,
  "policy": 4,
  "calibration": "none",
  "promise": null
}','{"14":["keep","embedding 0.62 reaches 0.25"],"13":["keep","embedding 0.61 reaches 0.25"],"15":["keep","embedding 0.61 reaches 0.25"]}');
INSERT INTO "deliveries" VALUES(4,'[16, 17, 18]','{
  "count": 3,
  "sources": [
    {
      "url": "https://hive2.example/notes/2",
      "title": "Honey note 002",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.1,
      "note": "embedding 0.61 reaches 0.25",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 6.09925,
      "new": true,
      "reviewer_note": null,
      "id": "h2",
      "ids": [
        "h2"
      ]
    },
    {
      "url": "https://hive1.example/notes/1",
      "title": "Honey note 001",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.07,
      "note": "embedding 0.61 reaches 0.25",
      "date": null,
      "site": "hive1.example",
      "kind": "unknown",
      "score": 6.07295,
      "new": true,
      "reviewer_note": null,
      "id": "h1",
      "ids": [
        "h1"
      ]
    },
    {
      "url": "https://hive0.example/notes/0",
      "title": "Honey note 000",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.06,
      "note": "embedding 0.61 reaches 0.25",
      "date": null,
      "site": "hive0.example",
      "kind": "unknown",
      "score": 6.06044,
      "new": true,
      "reviewer_note": null,
      "id": "h0",
      "ids": [
        "h0"
      ]
    }
  ],
  "warnings": [],
  "providers": [
    {
      "name": "hits",
      "state": "found",
      "count": 3,
      "message": ""
    }
  ],
  "run": 4,
  "policy": 4,
  "calibration": "none",
  "promise": null
}','{"18":["keep","embedding 0.61 reaches 0.25"],"17":["keep","embedding 0.61 reaches 0.25"],"16":["keep","embedding 0.61 reaches 0.25"]}');
INSERT INTO "deliveries" VALUES(5,'[19, 20, 21]','{
  "count": 3,
  "sources": [
    {
      "url": "https://hive2.example/notes/2",
      "title": "Honey note 002",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.02,
      "note": "embedding 0.60 reaches 0.25",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 6.02352,
      "new": true,
      "reviewer_note": null,
      "id": "h2",
      "ids": [
        "h2"
      ]
    },
    {
      "url": "https://hive1.example/notes/1",
      "title": "Honey note 001",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 5.94,
      "note": "embedding 0.59 reaches 0.25",
      "date": null,
      "site": "hive1.example",
      "kind": "unknown",
      "score": 5.93543,
      "new": true,
      "reviewer_note": null,
      "id": "h1",
      "ids": [
        "h1"
      ]
    },
    {
      "url": "https://hive0.example/notes/0",
      "title": "Honey note 000",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 5.92,
      "note": "embedding 0.59 reaches 0.25",
      "date": null,
      "site": "hive0.example",
      "kind": "unknown",
      "score": 5.91757,
      "new": true,
      "reviewer_note": null,
      "id": "h0",
      "ids": [
        "h0"
      ]
    }
  ],
  "warnings": [],
  "providers": [
    {
      "name": "hits",
      "state": "found",
      "count": 3,
      "message": ""
    }
  ],
  "run": 5,
  "policy": 4,
  "calibration": "none",
  "promise": null
}','{"21":["keep","embedding 0.60 reaches 0.25"],"20":["keep","embedding 0.59 reaches 0.25"],"19":["keep","embedding 0.59 reaches 0.25"]}');
INSERT INTO "deliveries" VALUES(6,'[22, 23, 24]','{
  "count": 3,
  "sources": [
    {
      "url": "https://hive1.example/notes/1",
      "title": "Honey note 001",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.13,
      "note": "embedding 0.61 reaches 0.25",
      "date": null,
      "site": "hive1.example",
      "kind": "unknown",
      "score": 6.12982,
      "new": true,
      "reviewer_note": null,
      "id": "h1",
      "ids": [
        "h1"
      ]
    },
    {
      "url": "https://hive2.example/notes/2",
      "title": "Honey note 002",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.13,
      "note": "embedding 0.61 reaches 0.25",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 6.12761,
      "new": true,
      "reviewer_note": null,
      "id": "h2",
      "ids": [
        "h2"
      ]
    },
    {
      "url": "https://hive0.example/notes/0",
      "title": "Honey note 000",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.1,
      "note": "embedding 0.61 reaches 0.25",
      "date": null,
      "site": "hive0.example",
      "kind": "unknown",
      "score": 6.09522,
      "new": true,
      "reviewer_note": null,
      "id": "h0",
      "ids": [
        "h0"
      ]
    }
  ],
  "warnings": [],
  "providers": [
    {
      "name": "hits",
      "state": "found",
      "count": 3,
      "message": ""
    }
  ],
  "run": 6,
  "policy": 4,
  "calibration": "none",
  "promise": null
}','{"23":["keep","embedding 0.61 reaches 0.25"],"24":["keep","embedding 0.61 reaches 0.25"],"22":["keep","embedding 0.61 reaches 0.25"]}');
INSERT INTO "deliveries" VALUES(7,'[25, 26, 27]','{
  "count": 3,
  "sources": [
    {
      "url": "https://hive2.example/notes/2",
      "title": "Honey note 002",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.05,
      "note": "embedding 0.61 reaches 0.25",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 6.0529,
      "new": true,
      "reviewer_note": null,
      "id": "h2",
      "ids": [
        "h2"
      ]
    },
    {
      "url": "https://hive0.example/notes/0",
      "title": "Honey note 000",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.01,
      "note": "embedding 0.60 reaches 0.25",
      "date": null,
      "site": "hive0.example",
      "kind": "unknown",
      "score": 6.0149,
      "new": true,
      "reviewer_note": null,
      "id": "h0",
      "ids": [
        "h0"
      ]
    },
    {
      "url": "https://hive1.example/notes/1",
      "title": "Honey note 001",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.01,
      "note": "embedding 0.60 reaches 0.25",
      "date": null,
      "site": "hive1.example",
      "kind": "unknown",
      "score": 6.01052,
      "new": true,
      "reviewer_note": null,
      "id": "h1",
      "ids": [
        "h1"
      ]
    }
  ],
  "warnings": [],
  "providers": [
    {
      "name": "hits",
      "state": "found",
      "count": 3,
      "message": ""
    }
  ],
  "run": 7,
  "policy": 4,
  "calibration": "none",
  "promise": null
}','{"27":["keep","embedding 0.61 reaches 0.25"],"25":["keep","embedding 0.60 reaches 0.25"],"26":["keep","embedding 0.60 reaches 0.25"]}');
INSERT INTO "deliveries" VALUES(8,'[28, 29, 30]','{
  "count": 3,
  "sources": [
    {
      "url": "https://hive0.example/notes/0",
      "title": "Honey note 000",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 5.97,
      "note": "embedding 0.60 reaches 0.25",
      "date": null,
      "site": "hive0.example",
      "kind": "unknown",
      "score": 5.97278,
      "new": true,
      "reviewer_note": null,
      "id": "h0",
      "ids": [
        "h0"
      ]
    },
    {
      "url": "https://hive2.example/notes/2",
      "title": "Honey note 002",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 5.96,
      "note": "embedding 0.60 reaches 0.25",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 5.96411,
      "new": true,
      "reviewer_note": null,
      "id": "h2",
      "ids": [
        "h2"
      ]
    },
    {
      "url": "https://hive1.example/notes/1",
      "title": "Honey note 001",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 5.9,
      "note": "embedding 0.59 reaches 0.25",
      "date": null,
      "site": "hive1.example",
      "kind": "unknown",
      "score": 5.89944,
      "new": true,
      "reviewer_note": null,
      "id": "h1",
      "ids": [
        "h1"
      ]
    }
  ],
  "warnings": [],
  "providers": [
    {
      "name": "hits",
      "state": "found",
      "count": 3,
      "message": ""
    }
  ],
  "run": 8,
  "policy": 4,
  "calibration": "none",
  "promise": null
}','{"28":["keep","embedding 0.60 reaches 0.25"],"30":["keep","embedding 0.60 reaches 0.25"],"29":["keep","embedding 0.59 reaches 0.25"]}');
INSERT INTO "deliveries" VALUES(9,'[31, 32, 33]','{
  "count": 3,
  "sources": [
    {
      "url": "https://hive0.example/notes/0",
      "title": "Honey note 000",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.06,
      "note": "embedding 0.61 reaches 0.25",
      "date": null,
      "site": "hive0.example",
      "kind": "unknown",
      "score": 6.05976,
      "new": true,
      "reviewer_note": null,
      "id": "h0",
      "ids": [
        "h0"
      ]
    },
    {
      "url": "https://hive2.example/notes/2",
      "title": "Honey note 002",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.05,
      "note": "embedding 0.61 reaches 0.25",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 6.05077,
      "new": true,
      "reviewer_note": null,
      "id": "h2",
      "ids": [
        "h2"
      ]
    },
    {
      "url": "https://hive1.example/notes/1",
      "title": "Honey note 001",
      "summary": "Bees turn nectar into honey by drying it in the comb. Grade 7.",
      "relevance": 6.02,
      "note": "embedding 0.60 reaches 0.25",
      "date": null,
      "site": "hive1.example",
      "kind": "unknown",
      "score": 6.02384,
      "new": true,
      "reviewer_note": null,
      "id": "h1",
      "ids": [
        "h1"
      ]
    }
  ],
  "warnings": [],
  "providers": [
    {
      "name": "hits",
      "state": "found",
      "count": 3,
      "message": ""
    }
  ],
  "run": 9,
  "policy": 4,
  "calibration": "none",
  "promise": null
}','{"31":["keep","embedding 0.61 reaches 0.25"],"33":["keep","embedding 0.61 reaches 0.25"],"32":["keep","embedding 0.60 reaches 0.25"]}');
CREATE TABLE embedding_scores (
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            score REAL NOT NULL
        );
INSERT INTO "embedding_scores" VALUES(1,0.692965);
INSERT INTO "embedding_scores" VALUES(2,0.684756);
INSERT INTO "embedding_scores" VALUES(3,0.688814);
INSERT INTO "embedding_scores" VALUES(4,0.692829);
INSERT INTO "embedding_scores" VALUES(5,0.684558);
INSERT INTO "embedding_scores" VALUES(6,0.663669);
INSERT INTO "embedding_scores" VALUES(7,0.692829);
INSERT INTO "embedding_scores" VALUES(8,0.946658);
INSERT INTO "embedding_scores" VALUES(9,0.686502);
INSERT INTO "embedding_scores" VALUES(10,0.699188);
INSERT INTO "embedding_scores" VALUES(11,0.698672);
INSERT INTO "embedding_scores" VALUES(12,0.946658);
INSERT INTO "embedding_scores" VALUES(13,0.611087);
INSERT INTO "embedding_scores" VALUES(14,0.622676);
INSERT INTO "embedding_scores" VALUES(15,0.607331);
INSERT INTO "embedding_scores" VALUES(16,0.606044);
INSERT INTO "embedding_scores" VALUES(17,0.607295);
INSERT INTO "embedding_scores" VALUES(18,0.609925);
INSERT INTO "embedding_scores" VALUES(19,0.591757);
INSERT INTO "embedding_scores" VALUES(20,0.593543);
INSERT INTO "embedding_scores" VALUES(21,0.602352);
INSERT INTO "embedding_scores" VALUES(22,0.609522);
INSERT INTO "embedding_scores" VALUES(23,0.612982);
INSERT INTO "embedding_scores" VALUES(24,0.612761);
INSERT INTO "embedding_scores" VALUES(25,0.60149);
INSERT INTO "embedding_scores" VALUES(26,0.601052);
INSERT INTO "embedding_scores" VALUES(27,0.60529);
INSERT INTO "embedding_scores" VALUES(28,0.597278);
INSERT INTO "embedding_scores" VALUES(29,0.589944);
INSERT INTO "embedding_scores" VALUES(30,0.596411);
INSERT INTO "embedding_scores" VALUES(31,0.605976);
INSERT INTO "embedding_scores" VALUES(32,0.602384);
INSERT INTO "embedding_scores" VALUES(33,0.605077);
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
INSERT INTO "hits" VALUES(1,0,'url:hive0.example/notes/0','','hits',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','','','','','','');
INSERT INTO "hits" VALUES(2,0,'url:hive1.example/notes/1','','hits',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','','','','','','');
INSERT INTO "hits" VALUES(3,0,'url:hive2.example/notes/2','','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','','','','','','');
INSERT INTO "hits" VALUES(4,0,'url:hive0.example/notes/3','','hits',4,'h3','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/3','','','','','','','');
INSERT INTO "hits" VALUES(5,0,'url:hive1.example/notes/4','','hits',5,'h4','Honey note 004','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/4','','','','','','','');
INSERT INTO "hits" VALUES(6,0,'url:hive2.example/notes/5','','hits',6,'h5','Honey note 005','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/5','','','','','','','');
INSERT INTO "hits" VALUES(7,0,'url:hive0.example/notes/3','joined by first','hits',4,'h3','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/3','','','','','','','');
INSERT INTO "hits" VALUES(7,1,'url:hive1.example/notes/4','joined by first','hits',5,'h4','Honey note 004','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/4','','','','','','','');
INSERT INTO "hits" VALUES(8,0,'text:0b1a0f52ea329ee918ae55f202ca011d','','added by hand',1,'','How bees make honey','','','','','','','','','');
INSERT INTO "hits" VALUES(9,0,'url:hive0.example/notes/6','','hits',1,'h6','Honey note 006','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/6','','','','','','','');
INSERT INTO "hits" VALUES(10,0,'url:hive1.example/notes/7','','hits',2,'h7','Honey note 007','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/7','','','','','','','');
INSERT INTO "hits" VALUES(11,0,'url:hive2.example/notes/8','','hits',3,'h8','Honey note 008','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/8','','','','','','','');
INSERT INTO "hits" VALUES(12,0,'text:0b1a0f52ea329ee918ae55f202ca011d','','added by hand',1,'','How bees make honey','','','','','','','','','');
INSERT INTO "hits" VALUES(13,0,'url:hive0.example/notes/0','','hits',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','','','','','','');
INSERT INTO "hits" VALUES(14,0,'url:hive1.example/notes/1','','hits',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','','','','','','');
INSERT INTO "hits" VALUES(15,0,'url:hive2.example/notes/2','','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','','','','','','');
INSERT INTO "hits" VALUES(16,0,'url:hive0.example/notes/0','','hits',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','','','','','','');
INSERT INTO "hits" VALUES(17,0,'url:hive1.example/notes/1','','hits',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','','','','','','');
INSERT INTO "hits" VALUES(18,0,'url:hive2.example/notes/2','','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','','','','','','');
INSERT INTO "hits" VALUES(19,0,'url:hive0.example/notes/0','','hits',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','','','','','','');
INSERT INTO "hits" VALUES(20,0,'url:hive1.example/notes/1','','hits',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','','','','','','');
INSERT INTO "hits" VALUES(21,0,'url:hive2.example/notes/2','','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','','','','','','');
INSERT INTO "hits" VALUES(22,0,'url:hive0.example/notes/0','','hits',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','','','','','','');
INSERT INTO "hits" VALUES(23,0,'url:hive1.example/notes/1','','hits',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','','','','','','');
INSERT INTO "hits" VALUES(24,0,'url:hive2.example/notes/2','','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','','','','','','');
INSERT INTO "hits" VALUES(25,0,'url:hive0.example/notes/0','','hits',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','','','','','','');
INSERT INTO "hits" VALUES(26,0,'url:hive1.example/notes/1','','hits',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','','','','','','');
INSERT INTO "hits" VALUES(27,0,'url:hive2.example/notes/2','','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','','','','','','');
INSERT INTO "hits" VALUES(28,0,'url:hive0.example/notes/0','','hits',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','','','','','','');
INSERT INTO "hits" VALUES(29,0,'url:hive1.example/notes/1','','hits',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','','','','','','');
INSERT INTO "hits" VALUES(30,0,'url:hive2.example/notes/2','','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','','','','','','');
INSERT INTO "hits" VALUES(31,0,'url:hive0.example/notes/0','','hits',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','','','','','','');
INSERT INTO "hits" VALUES(32,0,'url:hive1.example/notes/1','','hits',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','','','','','','');
INSERT INTO "hits" VALUES(33,0,'url:hive2.example/notes/2','','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','','','','','','');
CREATE TABLE judges (  -- those that have given a score
            judge TEXT NOT NULL,
            rubric TEXT NOT NULL,
            choice TEXT NOT NULL,  -- as in a policy
            PRIMARY KEY (judge, rubric)
        );
CREATE TABLE judgment_cache (
            key TEXT PRIMARY KEY,
            score INTEGER NOT NULL,
            reason TEXT NOT NULL,
            served_by TEXT NOT NULL,
            at TEXT NOT NULL
        );
CREATE TABLE judgments (
            candidate_id INTEGER NOT NULL REFERENCES candidates,
            judge TEXT NOT NULL,
            rubric TEXT NOT NULL,  -- a digest; empty for the built-in one
            score INTEGER CHECK (score BETWEEN 0 AND 10),  -- NULL: it failed, and the reason says why
            reason TEXT NOT NULL,
            served_by TEXT NOT NULL,
            cached INTEGER NOT NULL,
            at TEXT NOT NULL, endpoint TEXT NOT NULL DEFAULT '',
            PRIMARY KEY (candidate_id, judge, rubric)
        );
CREATE TABLE label_names (
            question_id INTEGER NOT NULL,
            name TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            label_id INTEGER NOT NULL REFERENCES labels,
            PRIMARY KEY (question_id, name, reviewer, label_id)
        ) WITHOUT ROWID;
INSERT INTO "label_names" VALUES(1,'hit:45685c97049695e2550485ade5a1b18b','first',3);
INSERT INTO "label_names" VALUES(1,'hit:84f7895d234dc6dc71a07081a19a07c9','first',27);
INSERT INTO "label_names" VALUES(1,'hit:a5a112a4a74f74a12a670068653735eb','first',1);
INSERT INTO "label_names" VALUES(1,'hit:a5a112a4a74f74a12a670068653735eb','first',2);
INSERT INTO "label_names" VALUES(1,'hit:a5a112a4a74f74a12a670068653735eb','second',4);
INSERT INTO "label_names" VALUES(1,'hit:a5a112a4a74f74a12a670068653735eb','second',5);
INSERT INTO "label_names" VALUES(1,'text:0283ef930a963770dfa583e6a3856ffc','first',3);
INSERT INTO "label_names" VALUES(1,'text:0eb4bfad40c994ea56e9277a3e9ef2be','first',27);
INSERT INTO "label_names" VALUES(1,'text:75e64eec61d39a56b3c035c38fae88da','first',1);
INSERT INTO "label_names" VALUES(1,'text:75e64eec61d39a56b3c035c38fae88da','first',2);
INSERT INTO "label_names" VALUES(1,'text:75e64eec61d39a56b3c035c38fae88da','second',4);
INSERT INTO "label_names" VALUES(1,'text:75e64eec61d39a56b3c035c38fae88da','second',5);
INSERT INTO "label_names" VALUES(1,'url:hive0.example/notes/0','first',1);
INSERT INTO "label_names" VALUES(1,'url:hive0.example/notes/0','first',2);
INSERT INTO "label_names" VALUES(1,'url:hive0.example/notes/0','second',4);
INSERT INTO "label_names" VALUES(1,'url:hive0.example/notes/0','second',5);
INSERT INTO "label_names" VALUES(1,'url:hive1.example/notes/1','first',3);
INSERT INTO "label_names" VALUES(1,'url:hive1.example/notes/7','first',27);
INSERT INTO "label_names" VALUES(2,'hit:3f065dd47f5fce0cf6e7744731b2a440','second',8);
INSERT INTO "label_names" VALUES(2,'hit:45685c97049695e2550485ade5a1b18b','second',7);
INSERT INTO "label_names" VALUES(2,'hit:a5a112a4a74f74a12a670068653735eb','second',6);
INSERT INTO "label_names" VALUES(2,'text:0283ef930a963770dfa583e6a3856ffc','second',7);
INSERT INTO "label_names" VALUES(2,'text:274a931bd714b8d429c07dd0db0f5d7f','second',8);
INSERT INTO "label_names" VALUES(2,'text:75e64eec61d39a56b3c035c38fae88da','second',6);
INSERT INTO "label_names" VALUES(2,'url:hive0.example/notes/0','second',6);
INSERT INTO "label_names" VALUES(2,'url:hive1.example/notes/1','second',7);
INSERT INTO "label_names" VALUES(2,'url:hive2.example/notes/2','second',8);
INSERT INTO "label_names" VALUES(3,'hit:3f065dd47f5fce0cf6e7744731b2a440','second',11);
INSERT INTO "label_names" VALUES(3,'hit:45685c97049695e2550485ade5a1b18b','second',10);
INSERT INTO "label_names" VALUES(3,'hit:a5a112a4a74f74a12a670068653735eb','second',9);
INSERT INTO "label_names" VALUES(3,'text:0283ef930a963770dfa583e6a3856ffc','second',10);
INSERT INTO "label_names" VALUES(3,'text:274a931bd714b8d429c07dd0db0f5d7f','second',11);
INSERT INTO "label_names" VALUES(3,'text:75e64eec61d39a56b3c035c38fae88da','second',9);
INSERT INTO "label_names" VALUES(3,'url:hive0.example/notes/0','second',9);
INSERT INTO "label_names" VALUES(3,'url:hive1.example/notes/1','second',10);
INSERT INTO "label_names" VALUES(3,'url:hive2.example/notes/2','second',11);
INSERT INTO "label_names" VALUES(4,'hit:3f065dd47f5fce0cf6e7744731b2a440','second',14);
INSERT INTO "label_names" VALUES(4,'hit:45685c97049695e2550485ade5a1b18b','second',13);
INSERT INTO "label_names" VALUES(4,'hit:a5a112a4a74f74a12a670068653735eb','second',12);
INSERT INTO "label_names" VALUES(4,'text:0283ef930a963770dfa583e6a3856ffc','second',13);
INSERT INTO "label_names" VALUES(4,'text:274a931bd714b8d429c07dd0db0f5d7f','second',14);
INSERT INTO "label_names" VALUES(4,'text:75e64eec61d39a56b3c035c38fae88da','second',12);
INSERT INTO "label_names" VALUES(4,'url:hive0.example/notes/0','second',12);
INSERT INTO "label_names" VALUES(4,'url:hive1.example/notes/1','second',13);
INSERT INTO "label_names" VALUES(4,'url:hive2.example/notes/2','second',14);
INSERT INTO "label_names" VALUES(5,'hit:3f065dd47f5fce0cf6e7744731b2a440','second',17);
INSERT INTO "label_names" VALUES(5,'hit:45685c97049695e2550485ade5a1b18b','second',16);
INSERT INTO "label_names" VALUES(5,'hit:a5a112a4a74f74a12a670068653735eb','second',15);
INSERT INTO "label_names" VALUES(5,'text:0283ef930a963770dfa583e6a3856ffc','second',16);
INSERT INTO "label_names" VALUES(5,'text:274a931bd714b8d429c07dd0db0f5d7f','second',17);
INSERT INTO "label_names" VALUES(5,'text:75e64eec61d39a56b3c035c38fae88da','second',15);
INSERT INTO "label_names" VALUES(5,'url:hive0.example/notes/0','second',15);
INSERT INTO "label_names" VALUES(5,'url:hive1.example/notes/1','second',16);
INSERT INTO "label_names" VALUES(5,'url:hive2.example/notes/2','second',17);
INSERT INTO "label_names" VALUES(6,'hit:3f065dd47f5fce0cf6e7744731b2a440','second',20);
INSERT INTO "label_names" VALUES(6,'hit:45685c97049695e2550485ade5a1b18b','second',19);
INSERT INTO "label_names" VALUES(6,'hit:a5a112a4a74f74a12a670068653735eb','second',18);
INSERT INTO "label_names" VALUES(6,'text:0283ef930a963770dfa583e6a3856ffc','second',19);
INSERT INTO "label_names" VALUES(6,'text:274a931bd714b8d429c07dd0db0f5d7f','second',20);
INSERT INTO "label_names" VALUES(6,'text:75e64eec61d39a56b3c035c38fae88da','second',18);
INSERT INTO "label_names" VALUES(6,'url:hive0.example/notes/0','second',18);
INSERT INTO "label_names" VALUES(6,'url:hive1.example/notes/1','second',19);
INSERT INTO "label_names" VALUES(6,'url:hive2.example/notes/2','second',20);
INSERT INTO "label_names" VALUES(7,'hit:3f065dd47f5fce0cf6e7744731b2a440','second',23);
INSERT INTO "label_names" VALUES(7,'hit:45685c97049695e2550485ade5a1b18b','second',22);
INSERT INTO "label_names" VALUES(7,'hit:a5a112a4a74f74a12a670068653735eb','second',21);
INSERT INTO "label_names" VALUES(7,'text:0283ef930a963770dfa583e6a3856ffc','second',22);
INSERT INTO "label_names" VALUES(7,'text:274a931bd714b8d429c07dd0db0f5d7f','second',23);
INSERT INTO "label_names" VALUES(7,'text:75e64eec61d39a56b3c035c38fae88da','second',21);
INSERT INTO "label_names" VALUES(7,'url:hive0.example/notes/0','second',21);
INSERT INTO "label_names" VALUES(7,'url:hive1.example/notes/1','second',22);
INSERT INTO "label_names" VALUES(7,'url:hive2.example/notes/2','second',23);
INSERT INTO "label_names" VALUES(8,'hit:3f065dd47f5fce0cf6e7744731b2a440','second',26);
INSERT INTO "label_names" VALUES(8,'hit:45685c97049695e2550485ade5a1b18b','second',25);
INSERT INTO "label_names" VALUES(8,'hit:a5a112a4a74f74a12a670068653735eb','second',24);
INSERT INTO "label_names" VALUES(8,'text:0283ef930a963770dfa583e6a3856ffc','second',25);
INSERT INTO "label_names" VALUES(8,'text:274a931bd714b8d429c07dd0db0f5d7f','second',26);
INSERT INTO "label_names" VALUES(8,'text:75e64eec61d39a56b3c035c38fae88da','second',24);
INSERT INTO "label_names" VALUES(8,'url:hive0.example/notes/0','second',24);
INSERT INTO "label_names" VALUES(8,'url:hive1.example/notes/1','second',25);
INSERT INTO "label_names" VALUES(8,'url:hive2.example/notes/2','second',26);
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
INSERT INTO "labels" VALUES(1,'7aea109f768d4fdf84033e6a959482a9',1,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','first','2026-12-27T12:22:36.199+00:00','keep','','','label',NULL,'table',NULL,1,1,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(2,'220afd069fa34de190c432c4f770c610',1,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','first','2026-12-27T12:22:36.204+00:00','keep','Worth citing','','note',NULL,'table',NULL,1,1,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(3,'2d44451d9dc94d30b6b7a0df4dfc129e',1,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:0283ef930a963770dfa583e6a3856ffc"]','first','2026-12-27T12:22:36.207+00:00','drop','','unreliable','label',NULL,'table',NULL,1,2,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(4,'93d17fcc6bb7484e85daafe1e6ce340f',1,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','second','2026-12-27T12:22:36.211+00:00','drop','','','label',NULL,'table',NULL,1,1,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(5,'e749a441820a4c46b27e13aea174dd8f',1,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','second','2026-12-27T12:22:36.218+00:00','keep','','','label',NULL,'ruling',NULL,1,1,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(6,'a1e2d9b781694b189634e21a1bea8500',2,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','second','2026-12-27T12:22:39.457+00:00','keep','','','label',NULL,'independent',NULL,3,13,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(7,'5e4e212ea0544c3cab262422926a9383',2,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:0283ef930a963770dfa583e6a3856ffc"]','second','2026-12-27T12:22:39.459+00:00','drop','','','label',NULL,'independent',NULL,3,14,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(8,'b21c2db1f582401bb5ac207ee5e459e1',2,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:274a931bd714b8d429c07dd0db0f5d7f"]','second','2026-12-27T12:22:39.460+00:00','drop','','','label',NULL,'independent',NULL,3,15,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(9,'da9e27b11ec64bec99b3b9914b8ec28d',3,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','second','2026-12-27T12:22:39.462+00:00','drop','','','label',NULL,'independent',NULL,4,16,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(10,'82e15d5641c14e3b930743cf69872760',3,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:0283ef930a963770dfa583e6a3856ffc"]','second','2026-12-27T12:22:39.464+00:00','keep','','','label',NULL,'independent',NULL,4,17,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(11,'4d4115166d774ab497083f36065e1f1e',3,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:274a931bd714b8d429c07dd0db0f5d7f"]','second','2026-12-27T12:22:39.465+00:00','drop','','','label',NULL,'independent',NULL,4,18,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(12,'55e961faa42946279b84913f6747e67a',4,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','second','2026-12-27T12:22:39.467+00:00','drop','','','label',NULL,'independent',NULL,5,19,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(13,'73c15e6a3c76414a8c3ee03ad4986ddc',4,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:0283ef930a963770dfa583e6a3856ffc"]','second','2026-12-27T12:22:39.468+00:00','keep','','','label',NULL,'independent',NULL,5,20,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(14,'561461ac7ed94fa0ad9f46b233cc2569',4,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:274a931bd714b8d429c07dd0db0f5d7f"]','second','2026-12-27T12:22:39.469+00:00','drop','','','label',NULL,'independent',NULL,5,21,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(15,'cfca4633f6b242d09125b995c0d50d31',5,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','second','2026-12-27T12:22:39.471+00:00','drop','','','label',NULL,'independent',NULL,6,22,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(16,'8b03fb5f0f6c4b8c9e97829e56c8547d',5,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:0283ef930a963770dfa583e6a3856ffc"]','second','2026-12-27T12:22:39.472+00:00','drop','','','label',NULL,'independent',NULL,6,23,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(17,'8875deba1b1649b1bdd281ce9edac4ac',5,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:274a931bd714b8d429c07dd0db0f5d7f"]','second','2026-12-27T12:22:39.473+00:00','keep','','','label',NULL,'independent',NULL,6,24,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(18,'cd2a9ee7397749088cad010f083726a0',6,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','second','2026-12-27T12:22:39.476+00:00','keep','','','label',NULL,'independent',NULL,7,25,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(19,'c3e9995b719740df9f7ca006c70d216d',6,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:0283ef930a963770dfa583e6a3856ffc"]','second','2026-12-27T12:22:39.477+00:00','drop','','','label',NULL,'independent',NULL,7,26,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(20,'6797afa8a32742198be15a6243a0729a',6,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:274a931bd714b8d429c07dd0db0f5d7f"]','second','2026-12-27T12:22:39.478+00:00','drop','','','label',NULL,'independent',NULL,7,27,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(21,'7a8115f95b144c8380d66b000730c459',7,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','second','2026-12-27T12:22:39.480+00:00','drop','','','label',NULL,'independent',NULL,8,28,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(22,'93a62319809b41579a1a97278870507d',7,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:0283ef930a963770dfa583e6a3856ffc"]','second','2026-12-27T12:22:39.482+00:00','drop','','','label',NULL,'independent',NULL,8,29,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(23,'ad102c4b76804167ad612fc9e1427e5c',7,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:274a931bd714b8d429c07dd0db0f5d7f"]','second','2026-12-27T12:22:39.483+00:00','keep','','','label',NULL,'independent',NULL,8,30,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(24,'c4b9270d446240759c9f91db59b0033e',8,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','second','2026-12-27T12:22:39.485+00:00','drop','','','label',NULL,'independent',NULL,9,31,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(25,'56abb71ec4094756920ff290c7bfb95d',8,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:0283ef930a963770dfa583e6a3856ffc"]','second','2026-12-27T12:22:39.486+00:00','drop','','','label',NULL,'independent',NULL,9,32,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(26,'fbed165d5402492690d709e2457b6bf9',8,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:274a931bd714b8d429c07dd0db0f5d7f"]','second','2026-12-27T12:22:39.487+00:00','keep','','','label',NULL,'independent',NULL,9,33,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(27,'b049df173ecc498380282aaf48a56f33',1,'["url:hive1.example/notes/7"]','["hit:84f7895d234dc6dc71a07081a19a07c9", "text:0eb4bfad40c994ea56e9277a3e9ef2be"]','["hit:84f7895d234dc6dc71a07081a19a07c9", "url:hive1.example/notes/7", "url:hive1.example/notes/7", "text:0eb4bfad40c994ea56e9277a3e9ef2be"]','first','2026-12-27T12:22:39.625+00:00','keep','','','label',NULL,'audit',NULL,2,10,'Honey note 007','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/7','','',NULL,NULL,NULL,'');
CREATE TABLE lessons (  -- a moment: the label log is append-only, so this says what was known
            id INTEGER PRIMARY KEY,
            last_label_id INTEGER NOT NULL,
            last_forgetting_id INTEGER NOT NULL,
            links TEXT NOT NULL,  -- pairs of a question and the one that it was linked to
            at TEXT NOT NULL,
            UNIQUE (last_label_id, last_forgetting_id, links)
        );
INSERT INTO "lessons" VALUES(1,5,0,'[]','2026-12-27T12:22:36.243+00:00');
CREATE TABLE policies (
            id INTEGER PRIMARY KEY,
            body TEXT NOT NULL UNIQUE,  -- JSON with every key, so that a new default changes no stored policy
            created_at TEXT NOT NULL
        , identity TEXT);
INSERT INTO "policies" VALUES(1,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":100,"top_n":0,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"local","version":2,"fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]}},"reading":{"max_pages":0},"learning":{"lesson":"latest","drops":"on evidence"}}','2026-12-27T12:22:35.614+00:00','50187b0c57a8ed8aa51a786b2e7b1e58');
INSERT INTO "policies" VALUES(2,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":100,"top_n":0,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"none","version":2,"fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]}},"reading":{"max_pages":0},"learning":{"lesson":"latest","drops":"on evidence"}}','2026-12-27T12:22:35.614+00:00','176ed84941bcc15b73ccc024e58fee1b');
INSERT INTO "policies" VALUES(3,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":100,"top_n":0,"rules":{"blocked_domains":["hive2.example"],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"none","version":2,"fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]}},"reading":{"max_pages":0},"learning":{"lesson":"latest","drops":"on evidence"}}','2026-12-27T12:22:36.244+00:00','4b2cb3888aac1779ddc29dcd303be559');
INSERT INTO "policies" VALUES(4,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":100,"top_n":0,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"none","version":1,"fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]}},"reading":{"max_pages":0},"learning":{"lesson":"none","drops":"on evidence"}}','2026-12-27T12:22:38.575+00:00','1e440a7ea3e034633f87225f4a5f2da1');
INSERT INTO "policies" VALUES(5,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.0,"min_score":0.0,"max_judged":0,"top_n":2,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"none","version":1,"fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]}},"reading":{"max_pages":0},"learning":{"lesson":"none","drops":"on evidence"}}','2026-12-27T12:22:39.757+00:00','eb277a80e957c9a338ee02bc2258a25f');
CREATE TABLE pool_items (
            pool_id INTEGER NOT NULL REFERENCES pools,
            position INTEGER NOT NULL,  -- in the pool's one random order
            candidate_id INTEGER NOT NULL REFERENCES candidates,
            PRIMARY KEY (pool_id, position)
        );
INSERT INTO "pool_items" VALUES(1,0,14);
INSERT INTO "pool_items" VALUES(1,1,13);
INSERT INTO "pool_items" VALUES(1,2,15);
INSERT INTO "pool_items" VALUES(1,3,10);
INSERT INTO "pool_items" VALUES(1,4,11);
INSERT INTO "pool_items" VALUES(1,5,9);
INSERT INTO "pool_items" VALUES(1,6,18);
INSERT INTO "pool_items" VALUES(1,7,17);
INSERT INTO "pool_items" VALUES(1,8,16);
INSERT INTO "pool_items" VALUES(1,9,28);
INSERT INTO "pool_items" VALUES(1,10,30);
INSERT INTO "pool_items" VALUES(1,11,29);
INSERT INTO "pool_items" VALUES(1,12,21);
INSERT INTO "pool_items" VALUES(1,13,20);
INSERT INTO "pool_items" VALUES(1,14,19);
INSERT INTO "pool_items" VALUES(1,15,27);
INSERT INTO "pool_items" VALUES(1,16,25);
INSERT INTO "pool_items" VALUES(1,17,26);
INSERT INTO "pool_items" VALUES(1,18,31);
INSERT INTO "pool_items" VALUES(1,19,33);
INSERT INTO "pool_items" VALUES(1,20,32);
INSERT INTO "pool_items" VALUES(1,21,23);
INSERT INTO "pool_items" VALUES(1,22,24);
INSERT INTO "pool_items" VALUES(1,23,22);
CREATE TABLE pools (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE);
INSERT INTO "pools" VALUES(1,'d7abdf478d462edb4aa991eb224dc7f5');
CREATE TABLE questions (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            text TEXT NOT NULL,
            criteria TEXT NOT NULL DEFAULT '',
            created_at TEXT NOT NULL,
            linked_to INTEGER REFERENCES questions,  -- it is another wording of that one
            archived INTEGER NOT NULL DEFAULT 0
        , screening TEXT NOT NULL DEFAULT '{}');
INSERT INTO "questions" VALUES(1,'how do bees make honey','How do bees make honey?','','2026-12-27T12:22:35.617+00:00',NULL,1,'{}');
INSERT INTO "questions" VALUES(2,'how is honey made? part 0','How is honey made? Part 0','','2026-12-27T12:22:38.601+00:00',NULL,0,'{}');
INSERT INTO "questions" VALUES(3,'how is honey made? part 1','How is honey made? Part 1','','2026-12-27T12:22:38.695+00:00',NULL,0,'{}');
INSERT INTO "questions" VALUES(4,'how is honey made? part 2','How is honey made? Part 2','','2026-12-27T12:22:38.797+00:00',NULL,0,'{}');
INSERT INTO "questions" VALUES(5,'how is honey made? part 3','How is honey made? Part 3','','2026-12-27T12:22:38.889+00:00',NULL,0,'{}');
INSERT INTO "questions" VALUES(6,'how is honey made? part 4','How is honey made? Part 4','','2026-12-27T12:22:38.979+00:00',NULL,0,'{}');
INSERT INTO "questions" VALUES(7,'how is honey made? part 5','How is honey made? Part 5','','2026-12-27T12:22:39.072+00:00',NULL,0,'{}');
INSERT INTO "questions" VALUES(8,'how is honey made? part 6','How is honey made? Part 6','','2026-12-27T12:22:39.168+00:00',NULL,0,'{}');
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
CREATE TABLE regroupings (  -- reviewers' splits and joins; the latest on a hit or a pair stands
            id INTEGER PRIMARY KEY,
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            other TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            at TEXT NOT NULL
        , action TEXT NOT NULL DEFAULT '');
INSERT INTO "regroupings" VALUES(1,'join','url:hive0.example/notes/3','url:hive1.example/notes/4','first','2026-12-27T12:22:36.225+00:00','56ff7db41ed5477ea8b17a89cf5a59b8');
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
        , lesson_id INTEGER REFERENCES lessons, results INTEGER NOT NULL DEFAULT 0, sighted_revision INTEGER NOT NULL DEFAULT 0, cut TEXT NOT NULL DEFAULT '{}', amendments TEXT NOT NULL DEFAULT '{}');
INSERT INTO "runs" VALUES(1,1,1,'How do bees make honey?','',2,'api','["hits"]','[]','2026-12-27T12:22:35.618+00:00','2026-12-27T12:22:36.192+00:00','done','','[]','Loading Xenova/all-MiniLM-L6-v2',NULL,0,6,5,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{"rules":null,"blocked":["hive2.example"],"thresholds":null}');
INSERT INTO "runs" VALUES(2,1,1,'How do bees make honey?','',2,'api','["hits"]','[]','2026-12-27T12:22:36.274+00:00','2026-12-27T12:22:38.570+00:00','done','','[]','Learning from your labels',NULL,0,4,3,1,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{}');
INSERT INTO "runs" VALUES(3,2,2,'How is honey made? Part 0','',4,'api','["hits"]','[]','2026-12-27T12:22:38.602+00:00','2026-12-27T12:22:38.670+00:00','done','','[]','Embedding',0.0,0,3,2,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{}');
INSERT INTO "runs" VALUES(4,3,3,'How is honey made? Part 1','',4,'api','["hits"]','[]','2026-12-27T12:22:38.696+00:00','2026-12-27T12:22:38.773+00:00','done','','[]','Embedding',0.0,0,3,2,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{}');
INSERT INTO "runs" VALUES(5,4,4,'How is honey made? Part 2','',4,'api','["hits"]','[]','2026-12-27T12:22:38.798+00:00','2026-12-27T12:22:38.869+00:00','done','','[]','Embedding',0.0,0,3,2,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{}');
INSERT INTO "runs" VALUES(6,5,5,'How is honey made? Part 3','',4,'api','["hits"]','[]','2026-12-27T12:22:38.890+00:00','2026-12-27T12:22:38.960+00:00','done','','[]','Embedding',0.0,0,3,2,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{}');
INSERT INTO "runs" VALUES(7,6,6,'How is honey made? Part 4','',4,'api','["hits"]','[]','2026-12-27T12:22:38.980+00:00','2026-12-27T12:22:39.053+00:00','done','','[]','Embedding',0.0,0,3,2,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{}');
INSERT INTO "runs" VALUES(8,7,7,'How is honey made? Part 5','',4,'api','["hits"]','[]','2026-12-27T12:22:39.073+00:00','2026-12-27T12:22:39.150+00:00','done','','[]','Embedding',0.0,0,3,2,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{}');
INSERT INTO "runs" VALUES(9,8,8,'How is honey made? Part 6','',4,'api','["hits"]','[]','2026-12-27T12:22:39.169+00:00','2026-12-27T12:22:39.234+00:00','done','','[]','Embedding',0.0,0,3,2,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{}');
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
INSERT INTO "source_reports" VALUES(1,0,'hits','found',6,'',4.81167399993864819407e-03,'');
INSERT INTO "source_reports" VALUES(2,0,'hits','found',3,'',1.12550199992256239056e-03,'');
INSERT INTO "source_reports" VALUES(3,0,'hits','found',3,'',9.48163000430213287472e-04,'');
INSERT INTO "source_reports" VALUES(4,0,'hits','found',3,'',1.14553000003070337697e-03,'');
INSERT INTO "source_reports" VALUES(5,0,'hits','found',3,'',1.08571900000242749229e-03,'');
INSERT INTO "source_reports" VALUES(6,0,'hits','found',3,'',1.04956500035768840461e-03,'');
INSERT INTO "source_reports" VALUES(7,0,'hits','found',3,'',1.14440600009402260184e-03,'');
INSERT INTO "source_reports" VALUES(8,0,'hits','found',3,'',9.33784000153536908328e-04,'');
INSERT INTO "source_reports" VALUES(9,0,'hits','found',3,'',1.00343499980226624757e-03,'');
CREATE TABLE stages (
            run_id INTEGER NOT NULL REFERENCES runs,
            name TEXT NOT NULL,
            surviving INTEGER NOT NULL,
            seconds REAL NOT NULL,
            histogram TEXT NOT NULL,
            PRIMARY KEY (run_id, name)
        );
INSERT INTO "stages" VALUES(1,'gather',6,9.62894799977220827713e-03,'[]');
INSERT INTO "stages" VALUES(1,'dedupe',6,5.61014200047793565317e-03,'[]');
INSERT INTO "stages" VALUES(1,'rules',6,6.12305699996795738115e-03,'[]');
INSERT INTO "stages" VALUES(1,'embed',6,5.18247373999656701926e-01,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(1,'judge',6,7.24506000005931127816e-03,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(1,'decide',6,0.00584824599991407,'[0, 0, 0, 0, 0, 0, 6, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(2,'gather',4,4.33856500058027449995e-03,'[]');
INSERT INTO "stages" VALUES(2,'dedupe',4,4.21331999950780300423e-03,'[]');
INSERT INTO "stages" VALUES(2,'rules',4,0.00521075800043036,'[]');
INSERT INTO "stages" VALUES(2,'embed',4,3.7212559999716177117e-02,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0]');
INSERT INTO "stages" VALUES(2,'judge',4,6.46835299994563683867e-03,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(2,'teach',4,2.21360048000042297644e+00,'[]');
INSERT INTO "stages" VALUES(2,'decide',4,3.62378599947987822815e-03,'[0, 0, 0, 0, 0, 0, 3, 0, 0, 1, 0]');
INSERT INTO "stages" VALUES(3,'gather',3,4.58668600003875326365e-03,'[]');
INSERT INTO "stages" VALUES(3,'dedupe',3,4.20926900005724746733e-03,'[]');
INSERT INTO "stages" VALUES(3,'rules',3,4.10092600031930487602e-03,'[]');
INSERT INTO "stages" VALUES(3,'embed',3,1.69823010000982321798e-02,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(3,'judge',3,0.00999023100030172,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(3,'decide',3,5.43745699997089104726e-03,'[0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(4,'gather',3,6.13481900018086889758e-03,'[]');
INSERT INTO "stages" VALUES(4,'dedupe',3,5.10704800035455264151e-03,'[]');
INSERT INTO "stages" VALUES(4,'rules',3,5.16697399962140480056e-03,'[]');
INSERT INTO "stages" VALUES(4,'embed',3,2.11598850000882521271e-02,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(4,'judge',3,6.30243899922788841649e-03,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(4,'decide',3,4.98460000017075799405e-03,'[0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(5,'gather',3,6.19180600006075110286e-03,'[]');
INSERT INTO "stages" VALUES(5,'dedupe',3,5.43027300045650918036e-03,'[]');
INSERT INTO "stages" VALUES(5,'rules',3,5.40311799977644113823e-03,'[]');
INSERT INTO "stages" VALUES(5,'embed',3,2.01861099994857795536e-02,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(5,'judge',3,6.52313399950799066573e-03,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(5,'decide',3,5.37964700015436392277e-03,'[0, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(6,'gather',3,5.68945400027587311342e-03,'[]');
INSERT INTO "stages" VALUES(6,'dedupe',3,5.4528299997400608845e-03,'[]');
INSERT INTO "stages" VALUES(6,'rules',3,5.12826500016672071069e-03,'[]');
INSERT INTO "stages" VALUES(6,'embed',3,2.06387830003222916275e-02,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(6,'judge',3,6.27557100051490124315e-03,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(6,'decide',3,5.20857399988017277792e-03,'[0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(7,'gather',3,6.8683330000567366369e-03,'[]');
INSERT INTO "stages" VALUES(7,'dedupe',3,5.79168099920934764668e-03,'[]');
INSERT INTO "stages" VALUES(7,'rules',3,5.19827399966743541881e-03,'[]');
INSERT INTO "stages" VALUES(7,'embed',3,2.04079390005063032731e-02,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(7,'judge',3,6.56568599970341892912e-03,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(7,'decide',3,8.29929899919079616665e-03,'[0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(8,'gather',3,0.00530209500084311,'[]');
INSERT INTO "stages" VALUES(8,'dedupe',3,4.03568000001541804522e-03,'[]');
INSERT INTO "stages" VALUES(8,'rules',3,4.29786800032161409035e-03,'[]');
INSERT INTO "stages" VALUES(8,'embed',3,2.92351819998657447285e-02,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(8,'judge',3,6.03298700025334255769e-03,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(8,'decide',3,4.72543799969571409747e-03,'[0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(9,'gather',3,5.74601700009225169196e-03,'[]');
INSERT INTO "stages" VALUES(9,'dedupe',3,4.94266999976389342918e-03,'[]');
INSERT INTO "stages" VALUES(9,'rules',3,4.64475999979185871779e-03,'[]');
INSERT INTO "stages" VALUES(9,'embed',3,1.76868149992515100166e-02,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(9,'judge',3,5.83350600027188193053e-03,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(9,'decide',3,4.58911000077932840213e-03,'[0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0]');
CREATE TABLE tallies (  -- a run summed up, as it first finished
            run_id INTEGER NOT NULL REFERENCES runs,
            source TEXT NOT NULL,  -- empty for all of them together
            body TEXT NOT NULL,
            PRIMARY KEY (run_id, source)
        );
INSERT INTO "tallies" VALUES(1,'','{"survivors": {"gather": 6, "dedupe": 6, "rules": 6, "embed": 6, "judge": 6, "teach": 6, "read": 6, "decide": 6}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 2, "hive1.example": 2, "hive2.example": 2}}');
INSERT INTO "tallies" VALUES(1,'hits','{"survivors": {"gather": 6, "dedupe": 6, "rules": 6, "embed": 6, "judge": 6, "teach": 6, "read": 6, "decide": 6}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 2, "hive1.example": 2, "hive2.example": 2}}');
INSERT INTO "tallies" VALUES(2,'','{"survivors": {"gather": 4, "dedupe": 4, "rules": 4, "embed": 4, "judge": 4, "teach": 4, "read": 4, "decide": 4}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1, "": 1}}');
INSERT INTO "tallies" VALUES(2,'hits','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(2,'added by hand','{"survivors": {"gather": 1, "dedupe": 1, "rules": 1, "embed": 1, "judge": 1, "teach": 1, "read": 1, "decide": 1}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"": 1}}');
INSERT INTO "tallies" VALUES(3,'','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(3,'hits','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(4,'','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(4,'hits','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(5,'','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(5,'hits','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(6,'','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(6,'hits','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(7,'','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(7,'hits','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(8,'','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(8,'hits','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(9,'','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(9,'hits','{"survivors": {"gather": 3, "dedupe": 3, "rules": 3, "embed": 3, "judge": 3, "teach": 3, "read": 3, "decide": 3}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1}}');
CREATE TABLE teaching_labels (  -- the events of the log that may teach, for looking them up
            label_id INTEGER PRIMARY KEY REFERENCES labels,
            question_id INTEGER NOT NULL,
            site TEXT NOT NULL
        );
INSERT INTO "teaching_labels" VALUES(1,1,'hive0.example');
INSERT INTO "teaching_labels" VALUES(3,1,'hive1.example');
INSERT INTO "teaching_labels" VALUES(4,1,'hive0.example');
INSERT INTO "teaching_labels" VALUES(5,1,'hive0.example');
CREATE TABLE teachings (
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            lift REAL NOT NULL,
            reason TEXT NOT NULL,
            dismissed INTEGER NOT NULL,
            seen INTEGER NOT NULL
        );
INSERT INTO "teachings" VALUES(9,0.5,'Higher: you kept 1 of 1 from this site',0,0);
INSERT INTO "teachings" VALUES(10,-2.6667,'Lower: you dropped 1 of 1 from this site',0,0);
INSERT INTO "teachings" VALUES(11,0.0,'',0,0);
INSERT INTO "teachings" VALUES(12,0.0,'',0,0);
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
CREATE TABLE vector_cache (key TEXT PRIMARY KEY, vector BLOB NOT NULL, at TEXT NOT NULL);
CREATE TABLE workspace (uid TEXT NOT NULL);
INSERT INTO "workspace" VALUES('15ff5fd5650d0c1066d9f29be0612094');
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
CREATE TRIGGER labels_never_change BEFORE UPDATE OF
            id, uid, question_id, keys, aliases, shown, at, label, note, drop_reason, changed, batch, origin,
            undoes, run_id, candidate_id, title, snippet, url, date, criteria, embedding_score, judge_score,
            decision, pin ON labels
            BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',9);
INSERT INTO "sqlite_sequence" VALUES('candidates',33);
COMMIT;
