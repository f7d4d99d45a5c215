-- Invented sources, labels and scores.
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'rankfilter','m001_runs_and_labels','2026-12-26 07:22:13.650098+00:00');
CREATE TABLE activations (  -- the last row names the active policy
            id INTEGER PRIMARY KEY,
            policy_id INTEGER NOT NULL REFERENCES policies,
            author TEXT NOT NULL,
            at TEXT NOT NULL
        );
INSERT INTO "activations" VALUES(1,1,'','2026-12-26T07:22:13.657+00:00');
INSERT INTO "activations" VALUES(2,2,'first','2026-12-26T07:22:13.657+00:00');
INSERT INTO "activations" VALUES(3,4,'first','2026-12-26T07:22:14.773+00:00');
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
            at TEXT NOT NULL,
            UNIQUE (pool_id, policy_id, recall, confidence, keeps)
        );
INSERT INTO "audits" VALUES(1,1,2,0.9,0.95,61,0,0,'first','2026-12-26T07:22:14.116+00:00');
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
INSERT INTO "candidates" VALUES(1,1,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:13a982639bfcdc7e4072845b9930845a"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 0.','https://hive0.example/notes/0','hive0.example','',1,0,0);
INSERT INTO "candidates" VALUES(2,1,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:d1cf15a9d995dc42e209f1473c8ee4d8"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 6.','https://hive1.example/notes/1','hive1.example','',1,0,0);
INSERT INTO "candidates" VALUES(3,1,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:f31738ac0956f7a990a9b76f9dd9c317"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 2.','https://hive2.example/notes/2','hive2.example','',1,0,0);
INSERT INTO "candidates" VALUES(4,1,'["url:hive0.example/notes/3"]','["hit:a73d24f33a59614302dddd8e59d522f7", "text:312364d339e4516b98d368a56272f8c0"]','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive0.example/notes/3','hive0.example','',1,0,0);
INSERT INTO "candidates" VALUES(5,2,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','hive0.example','',1,0,0);
INSERT INTO "candidates" VALUES(6,2,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','hive1.example','',1,0,0);
INSERT INTO "candidates" VALUES(7,2,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','hive2.example','',1,0,1);
INSERT INTO "candidates" VALUES(8,2,'["url:hive0.example/notes/3"]','["hit:a73d24f33a59614302dddd8e59d522f7", "text:49fc821697d0deca22c3eb7b16aa51ae"]','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/3','hive0.example','',1,0,1);
INSERT INTO "candidates" VALUES(9,2,'["url:hive2.example/notes/2", "url:hive0.example/notes/3"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "hit:a73d24f33a59614302dddd8e59d522f7", "text:274a931bd714b8d429c07dd0db0f5d7f", "text:49fc821697d0deca22c3eb7b16aa51ae"]','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','hive2.example','',2,0,0);
CREATE TABLE certificates (
            id INTEGER PRIMARY KEY,
            audit_id INTEGER NOT NULL REFERENCES audits,
            policy_id INTEGER NOT NULL REFERENCES policies,
            body TEXT NOT NULL,
            at TEXT NOT NULL,
            UNIQUE (policy_id, audit_id, body)
        );
INSERT INTO "certificates" VALUES(1,1,4,'{"guarantee": "Every candidate was labelled: this policy keeps 2 of the 2 that your reviewers keep, out of 4 candidates that pass your rules; 0 did not, and were not audited.", "method": "census", "amended": false, "recall": 0.9, "confidence": 0.95, "exact_recall": 1.0, "min_embedding": 0.0, "min_score": 6.746, "embedder": "all-MiniLM-L6-v2", "judge": "small", "rules": {"blocked_domains": [], "min_snippet_chars": 40, "max_age_days": 730}, "questions": ["How do bees make honey? Part 0"], "pool": {"candidates": 4, "questions": 1, "outside_rules": 0, "examples": 0}, "labels": {"used": 4, "keeps": 2, "unsure_or_disputed": 0, "reviewers": ["imported"]}, "cuts": {"embedding": 0, "score": 1}, "precision": {"value": 1.0, "low": 1.0, "high": 1.0}, "judgments_per_question": {"before": 4.0, "after": 4.0}, "recall_on_new_questions": null, "sample": [{"keep": false, "embedding": 0.72359, "score": 0.72359}, {"keep": true, "embedding": 0.720397, "score": 8.720397}, {"keep": true, "embedding": 0.746993, "score": 6.746993}, {"keep": false, "embedding": 0.715132, "score": 2.715132}]}','2026-12-26T07:22:14.772+00:00');
CREATE TABLE claims (
            deck TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            candidate_id INTEGER NOT NULL,
            until REAL NOT NULL
        );
CREATE TABLE deliveries (  -- what an agent was given, which later labels and thresholds do not change
            run_id INTEGER PRIMARY KEY REFERENCES runs,
            candidate_ids TEXT NOT NULL,
            context TEXT NOT NULL
        );
CREATE TABLE embedding_scores (
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            score REAL NOT NULL
        );
INSERT INTO "embedding_scores" VALUES(1,0.72359);
INSERT INTO "embedding_scores" VALUES(2,0.746993);
INSERT INTO "embedding_scores" VALUES(3,0.715132);
INSERT INTO "embedding_scores" VALUES(4,0.720397);
INSERT INTO "embedding_scores" VALUES(5,0.692965);
INSERT INTO "embedding_scores" VALUES(6,0.684756);
INSERT INTO "embedding_scores" VALUES(7,0.688814);
INSERT INTO "embedding_scores" VALUES(8,0.692829);
INSERT INTO "embedding_scores" VALUES(9,0.688814);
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
INSERT INTO "hits" VALUES(1,0,'url:hive0.example/notes/0','','invented.json',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 0.','https://hive0.example/notes/0','','','','','','','');
INSERT INTO "hits" VALUES(2,0,'url:hive1.example/notes/1','','invented.json',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 6.','https://hive1.example/notes/1','','','','','','','');
INSERT INTO "hits" VALUES(3,0,'url:hive2.example/notes/2','','invented.json',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 2.','https://hive2.example/notes/2','','','','','','','');
INSERT INTO "hits" VALUES(4,0,'url:hive0.example/notes/3','','invented.json',4,'h3','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive0.example/notes/3','','','','','','','');
INSERT INTO "hits" VALUES(5,0,'url:hive0.example/notes/0','','hits',1,'h0','Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','','','','','','');
INSERT INTO "hits" VALUES(6,0,'url:hive1.example/notes/1','','hits',2,'h1','Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','','','','','','');
INSERT INTO "hits" VALUES(7,0,'url:hive2.example/notes/2','','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','','','','','','');
INSERT INTO "hits" VALUES(8,0,'url:hive0.example/notes/3','','hits',4,'h3','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/3','','','','','','','');
INSERT INTO "hits" VALUES(9,0,'url:hive2.example/notes/2','joined by first','hits',3,'h2','Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','','','','','','');
INSERT INTO "hits" VALUES(9,1,'url:hive0.example/notes/3','joined by first','hits',4,'h3','Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/3','','','','','','','');
CREATE TABLE judges (  -- those that have given a score
            judge TEXT NOT NULL,
            rubric TEXT NOT NULL,
            choice TEXT NOT NULL,  -- as in a policy
            PRIMARY KEY (judge, rubric)
        );
INSERT INTO "judges" VALUES('file:judge_score','','{"model":"file:judge_score","fallback_models":[],"rubric":"","examples":0,"example":[]}');
INSERT INTO "judges" VALUES('small','','{"model":"small","fallback_models":[],"rubric":"","examples":0,"example":[]}');
CREATE TABLE judgment_cache (
            key TEXT PRIMARY KEY,
            score INTEGER NOT NULL,
            reason TEXT NOT NULL,
            served_by TEXT NOT NULL,
            at TEXT NOT NULL
        );
INSERT INTO "judgment_cache" VALUES('9d7b63e2f2c5a3f74c4d71ad66bb22af',0,'About Honey note 000.','small-served','2026-12-26T07:22:14.765+00:00');
INSERT INTO "judgment_cache" VALUES('bf03f4a07fbba9e031ad97c2cd7463a9',8,'About Honey note 003.','small-served','2026-12-26T07:22:14.766+00:00');
INSERT INTO "judgment_cache" VALUES('1be5aefd427d69bc954bc7871576541b',6,'About Honey note 001.','small-served','2026-12-26T07:22:14.766+00:00');
INSERT INTO "judgment_cache" VALUES('ccb0e0e24654a250ee44176b5e1cf30a',2,'About Honey note 002.','small-served','2026-12-26T07:22:14.766+00:00');
INSERT INTO "judgment_cache" VALUES('1441492b76d2191e90c1dda80a725af2',7,'About Honey note 000.','small-served','2026-12-26T07:22:14.852+00:00');
INSERT INTO "judgment_cache" VALUES('4c057216c4bf53eb7ae738e3773831c3',7,'About Honey note 003.','small-served','2026-12-26T07:22:14.852+00:00');
INSERT INTO "judgment_cache" VALUES('f852840c76b390abc97b68719d36bbb9',7,'About Honey note 002.','small-served','2026-12-26T07:22:14.852+00:00');
INSERT INTO "judgment_cache" VALUES('4b98386aa24323f0c666621020f1598a',7,'About Honey note 001.','small-served','2026-12-26T07:22:14.852+00:00');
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
INSERT INTO "judgments" VALUES(1,'file:judge_score','',0,'','invented.json',0,'2026-12-26T07:22:13.957+00:00');
INSERT INTO "judgments" VALUES(2,'file:judge_score','',6,'','invented.json',0,'2026-12-26T07:22:13.957+00:00');
INSERT INTO "judgments" VALUES(3,'file:judge_score','',2,'','invented.json',0,'2026-12-26T07:22:13.958+00:00');
INSERT INTO "judgments" VALUES(4,'file:judge_score','',8,'','invented.json',0,'2026-12-26T07:22:13.958+00:00');
INSERT INTO "judgments" VALUES(1,'small','',0,'About Honey note 000.','small-served',0,'2026-12-26T07:22:14.766+00:00');
INSERT INTO "judgments" VALUES(4,'small','',8,'About Honey note 003.','small-served',0,'2026-12-26T07:22:14.766+00:00');
INSERT INTO "judgments" VALUES(2,'small','',6,'About Honey note 001.','small-served',0,'2026-12-26T07:22:14.766+00:00');
INSERT INTO "judgments" VALUES(3,'small','',2,'About Honey note 002.','small-served',0,'2026-12-26T07:22:14.766+00:00');
INSERT INTO "judgments" VALUES(5,'small','',7,'About Honey note 000.','small-served',0,'2026-12-26T07:22:14.853+00:00');
INSERT INTO "judgments" VALUES(8,'small','',7,'About Honey note 003.','small-served',0,'2026-12-26T07:22:14.853+00:00');
INSERT INTO "judgments" VALUES(7,'small','',7,'About Honey note 002.','small-served',0,'2026-12-26T07:22:14.853+00:00');
INSERT INTO "judgments" VALUES(6,'small','',7,'About Honey note 001.','small-served',0,'2026-12-26T07:22:14.853+00:00');
INSERT INTO "judgments" VALUES(9,'small','',7,'About Honey note 002.','small-served',0,'2026-12-26T07:22:14.853+00:00');
CREATE TABLE label_names (  -- the keys and aliases above, for looking labels up
            name TEXT NOT NULL,
            label_id INTEGER NOT NULL REFERENCES labels,
            PRIMARY KEY (name, label_id)
        ) WITHOUT ROWID;
INSERT INTO "label_names" VALUES('hit:3f065dd47f5fce0cf6e7744731b2a440',3);
INSERT INTO "label_names" VALUES('hit:3f065dd47f5fce0cf6e7744731b2a440',10);
INSERT INTO "label_names" VALUES('hit:3f065dd47f5fce0cf6e7744731b2a440',11);
INSERT INTO "label_names" VALUES('hit:45685c97049695e2550485ade5a1b18b',2);
INSERT INTO "label_names" VALUES('hit:45685c97049695e2550485ade5a1b18b',8);
INSERT INTO "label_names" VALUES('hit:45685c97049695e2550485ade5a1b18b',9);
INSERT INTO "label_names" VALUES('hit:a5a112a4a74f74a12a670068653735eb',1);
INSERT INTO "label_names" VALUES('hit:a5a112a4a74f74a12a670068653735eb',5);
INSERT INTO "label_names" VALUES('hit:a5a112a4a74f74a12a670068653735eb',6);
INSERT INTO "label_names" VALUES('hit:a5a112a4a74f74a12a670068653735eb',7);
INSERT INTO "label_names" VALUES('hit:a73d24f33a59614302dddd8e59d522f7',4);
INSERT INTO "label_names" VALUES('text:0283ef930a963770dfa583e6a3856ffc',8);
INSERT INTO "label_names" VALUES('text:0283ef930a963770dfa583e6a3856ffc',9);
INSERT INTO "label_names" VALUES('text:13a982639bfcdc7e4072845b9930845a',1);
INSERT INTO "label_names" VALUES('text:274a931bd714b8d429c07dd0db0f5d7f',10);
INSERT INTO "label_names" VALUES('text:274a931bd714b8d429c07dd0db0f5d7f',11);
INSERT INTO "label_names" VALUES('text:312364d339e4516b98d368a56272f8c0',4);
INSERT INTO "label_names" VALUES('text:75e64eec61d39a56b3c035c38fae88da',5);
INSERT INTO "label_names" VALUES('text:75e64eec61d39a56b3c035c38fae88da',6);
INSERT INTO "label_names" VALUES('text:75e64eec61d39a56b3c035c38fae88da',7);
INSERT INTO "label_names" VALUES('text:d1cf15a9d995dc42e209f1473c8ee4d8',2);
INSERT INTO "label_names" VALUES('text:f31738ac0956f7a990a9b76f9dd9c317',3);
INSERT INTO "label_names" VALUES('url:hive0.example/notes/0',1);
INSERT INTO "label_names" VALUES('url:hive0.example/notes/0',5);
INSERT INTO "label_names" VALUES('url:hive0.example/notes/0',6);
INSERT INTO "label_names" VALUES('url:hive0.example/notes/0',7);
INSERT INTO "label_names" VALUES('url:hive0.example/notes/3',4);
INSERT INTO "label_names" VALUES('url:hive1.example/notes/1',2);
INSERT INTO "label_names" VALUES('url:hive1.example/notes/1',8);
INSERT INTO "label_names" VALUES('url:hive1.example/notes/1',9);
INSERT INTO "label_names" VALUES('url:hive2.example/notes/2',3);
INSERT INTO "label_names" VALUES('url:hive2.example/notes/2',10);
INSERT INTO "label_names" VALUES('url:hive2.example/notes/2',11);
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
INSERT INTO "labels" VALUES(1,'1424a02792204f669bb612d278a6b16d',1,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:13a982639bfcdc7e4072845b9930845a"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:13a982639bfcdc7e4072845b9930845a"]','imported','2026-12-26T07:22:13.958+00:00','drop','','','label',NULL,'independent',NULL,1,1,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 0.','https://hive0.example/notes/0','','',NULL,NULL,NULL);
INSERT INTO "labels" VALUES(2,'3417122161ba4ee48e656143e127fa82',1,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:d1cf15a9d995dc42e209f1473c8ee4d8"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:d1cf15a9d995dc42e209f1473c8ee4d8"]','imported','2026-12-26T07:22:13.959+00:00','keep','','','label',NULL,'independent',NULL,1,2,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 6.','https://hive1.example/notes/1','','',NULL,NULL,NULL);
INSERT INTO "labels" VALUES(3,'e889324cea6644d4846e812b45ba92df',1,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:f31738ac0956f7a990a9b76f9dd9c317"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:f31738ac0956f7a990a9b76f9dd9c317"]','imported','2026-12-26T07:22:13.959+00:00','drop','','','label',NULL,'independent',NULL,1,3,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 2.','https://hive2.example/notes/2','','',NULL,NULL,NULL);
INSERT INTO "labels" VALUES(4,'28f49967bb974f358383adec1e74d7ca',1,'["url:hive0.example/notes/3"]','["hit:a73d24f33a59614302dddd8e59d522f7", "text:312364d339e4516b98d368a56272f8c0"]','["hit:a73d24f33a59614302dddd8e59d522f7", "url:hive0.example/notes/3", "url:hive0.example/notes/3", "text:312364d339e4516b98d368a56272f8c0"]','imported','2026-12-26T07:22:13.960+00:00','keep','','','label',NULL,'independent',NULL,1,4,'Honey note 003','Bees turn nectar into honey by drying it in the comb. Grade 8.','https://hive0.example/notes/3','','',NULL,NULL,NULL);
INSERT INTO "labels" VALUES(5,'de3d0960220f4865a728bc330f0d6e2a',2,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','first','2026-12-26T07:22:14.860+00:00','keep','','','label',NULL,'table',NULL,2,5,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL);
INSERT INTO "labels" VALUES(6,'d7d6745e8e3d4a25b9113d0292257942',2,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','second','2026-12-26T07:22:14.861+00:00','drop','','','label',NULL,'table',NULL,2,5,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL);
INSERT INTO "labels" VALUES(7,'fccdba3094e946c6aaa00b6ee907fda8',2,'["url:hive0.example/notes/0"]','["hit:a5a112a4a74f74a12a670068653735eb", "text:75e64eec61d39a56b3c035c38fae88da"]','["hit:a5a112a4a74f74a12a670068653735eb", "url:hive0.example/notes/0", "url:hive0.example/notes/0", "text:75e64eec61d39a56b3c035c38fae88da"]','third','2026-12-26T07:22:14.861+00:00','keep','','','label',NULL,'ruling',NULL,2,5,'Honey note 000','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive0.example/notes/0','','',NULL,NULL,NULL);
INSERT INTO "labels" VALUES(8,'383143dfe0c84f36afe4c7effeeff35f',2,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:0283ef930a963770dfa583e6a3856ffc"]','first','2026-12-26T07:22:14.862+00:00','drop','','outdated','label',NULL,'table',NULL,2,6,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','',NULL,NULL,NULL);
INSERT INTO "labels" VALUES(9,'d1d09ded130042f79296b2552002ccb7',2,'["url:hive1.example/notes/1"]','["hit:45685c97049695e2550485ade5a1b18b", "text:0283ef930a963770dfa583e6a3856ffc"]','["hit:45685c97049695e2550485ade5a1b18b", "url:hive1.example/notes/1", "url:hive1.example/notes/1", "text:0283ef930a963770dfa583e6a3856ffc"]','first','2026-12-26T07:22:14.863+00:00','drop','Nektar, 花蜜','outdated','note',NULL,'table',NULL,2,6,'Honey note 001','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive1.example/notes/1','','',NULL,NULL,NULL);
INSERT INTO "labels" VALUES(10,'8d0139dfc34b49759861ffd9e4b1670c',2,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:274a931bd714b8d429c07dd0db0f5d7f"]','first','2026-12-26T07:22:14.864+00:00','unsure','','','label',NULL,'table',NULL,2,7,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','',NULL,NULL,NULL);
INSERT INTO "labels" VALUES(11,'71f59b2a4f774ba1a7ec0def42c35718',2,'["url:hive2.example/notes/2"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "text:274a931bd714b8d429c07dd0db0f5d7f"]','["hit:3f065dd47f5fce0cf6e7744731b2a440", "url:hive2.example/notes/2", "url:hive2.example/notes/2", "text:274a931bd714b8d429c07dd0db0f5d7f"]','first','2026-12-26T07:22:14.864+00:00',NULL,'','','label',NULL,'table','8d0139dfc34b49759861ffd9e4b1670c',2,7,'Honey note 002','Bees turn nectar into honey by drying it in the comb. Grade 7.','https://hive2.example/notes/2','','',NULL,NULL,NULL);
CREATE TABLE policies (
            id INTEGER PRIMARY KEY,
            body TEXT NOT NULL UNIQUE,  -- JSON with every key, so that a new default changes no stored policy
            created_at TEXT NOT NULL
        );
INSERT INTO "policies" VALUES(1,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":100,"rules":{"blocked_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"local","fallback_models":[],"rubric":"","examples":0,"example":[]},"reading":{"max_pages":0}}','2026-12-26T07:22:13.657+00:00');
INSERT INTO "policies" VALUES(2,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":100,"rules":{"blocked_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"small","fallback_models":[],"rubric":"","examples":0,"example":[]},"reading":{"max_pages":0}}','2026-12-26T07:22:13.657+00:00');
INSERT INTO "policies" VALUES(3,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":0,"rules":{"blocked_domains":[],"min_snippet_chars":0,"max_age_days":0},"judge":{"model":"file:judge_score","fallback_models":[],"rubric":"","examples":0,"example":[]},"reading":{"max_pages":0}}','2026-12-26T07:22:13.955+00:00');
INSERT INTO "policies" VALUES(4,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.0,"min_score":6.746,"max_judged":0,"rules":{"blocked_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"small","fallback_models":[],"rubric":"","examples":0,"example":[]},"reading":{"max_pages":0}}','2026-12-26T07:22:14.772+00:00');
CREATE TABLE pool_items (
            pool_id INTEGER NOT NULL REFERENCES pools,
            position INTEGER NOT NULL,  -- in the pool's one random order
            candidate_id INTEGER NOT NULL REFERENCES candidates,
            PRIMARY KEY (pool_id, position)
        );
INSERT INTO "pool_items" VALUES(1,0,1);
INSERT INTO "pool_items" VALUES(1,1,4);
INSERT INTO "pool_items" VALUES(1,2,2);
INSERT INTO "pool_items" VALUES(1,3,3);
CREATE TABLE pools (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE);
INSERT INTO "pools" VALUES(1,'5dabdb5a95cce8d0978963b94907b8dc');
CREATE TABLE questions (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            text TEXT NOT NULL,
            criteria TEXT NOT NULL DEFAULT '',
            created_at TEXT NOT NULL,
            linked_to INTEGER REFERENCES questions,  -- it is another wording of that one
            archived INTEGER NOT NULL DEFAULT 0
        );
INSERT INTO "questions" VALUES(1,'how do bees make honey? part 0','How do bees make honey? Part 0','','2026-12-26T07:22:13.955+00:00',NULL,0);
INSERT INTO "questions" VALUES(2,'how do bees make honey','How do bees make honey?','','2026-12-26T07:22:14.774+00:00',NULL,0);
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
        );
INSERT INTO "regroupings" VALUES(1,'join','url:hive2.example/notes/2','url:hive0.example/notes/3','first','2026-12-26T07:22:14.866+00:00');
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
INSERT INTO "runs" VALUES(1,1,1,'How do bees make honey? Part 0','',3,'import','["invented.json"]','[]','2026-12-26T07:22:13.955+00:00','2026-12-26T07:22:13.957+00:00','done','','[]','',NULL,0,4,8);
INSERT INTO "runs" VALUES(2,2,2,'How do bees make honey?','',4,'api','["hits"]','[]','2026-12-26T07:22:14.774+00:00','2026-12-26T07:22:14.858+00:00','done','','[]','Judging',0.0,0,3,5);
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
INSERT INTO "source_reports" VALUES(1,0,'invented.json','found',4,'',0.0);
INSERT INTO "source_reports" VALUES(2,0,'hits','found',4,'',4.80650000099558383226e-04);
CREATE TABLE stages (
            run_id INTEGER NOT NULL REFERENCES runs,
            name TEXT NOT NULL,
            surviving INTEGER NOT NULL,
            seconds REAL NOT NULL,
            histogram TEXT NOT NULL,
            PRIMARY KEY (run_id, name)
        );
INSERT INTO "stages" VALUES(2,'gather',4,2.34823499977210303768e-03,'[]');
INSERT INTO "stages" VALUES(2,'dedupe',4,1.96821400004409952089e-03,'[]');
INSERT INTO "stages" VALUES(2,'rules',4,2.27520899989031022414e-03,'[]');
INSERT INTO "stages" VALUES(2,'embed',4,2.21719720002511166967e-02,'[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(2,'judge',4,4.76184709996232413686e-02,'[0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0]');
INSERT INTO "stages" VALUES(2,'decide',4,8.84716000200569396838e-04,'[0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0]');
CREATE TABLE tallies (  -- a run summed up, as it first finished
            run_id INTEGER NOT NULL REFERENCES runs,
            source TEXT NOT NULL,  -- empty for all of them together
            body TEXT NOT NULL,
            PRIMARY KEY (run_id, source)
        );
INSERT INTO "tallies" VALUES(2,'','{"survivors": {"gather": 4, "dedupe": 4, "rules": 4, "embed": 4, "judge": 4, "read": 4, "decide": 4}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {"small-served": 4}, "kept_domains": {"hive0.example": 2, "hive1.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(2,'hits','{"survivors": {"gather": 4, "dedupe": 4, "rules": 4, "embed": 4, "judge": 4, "read": 4, "decide": 4}, "embedding": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {"small-served": 4}, "kept_domains": {"hive0.example": 2, "hive1.example": 1, "hive2.example": 1}}');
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
INSERT INTO "usage" VALUES(1,'judge small',1,100,10,0,0.0,0,1,0);
INSERT INTO "usage" VALUES(2,'judge small',1,100,10,0,0.0,0,1,0);
CREATE TABLE vector_cache (key TEXT PRIMARY KEY, vector BLOB NOT NULL, at TEXT NOT NULL);
INSERT INTO "vector_cache" VALUES('1df16fd6e8e3e3e87ab77472a040a3df',X'846E9DBCE61EA1BB33C5F53C73D8803C6E190DBD7CB4AC3C0A45843D076FA6BDD30628BD0743503D8985713D9A60A1BD294E403C5DBE4D3CFA6A0A3CBBB7663DCE90F83CA9C842BDA8265FBD29FA32BD56077D3DA61716BCB6392D3DDFE732BD45E66B3DDF1FD83CE2C281BD50C9ADBCC324A0BB5FCDC2BCF5EDA83CCE79A63D9359C53CCBB459BD233EDCBB37539EBC023D0B3D654600BDB8ABF43D6D1EE53C17E41FBD635B7FBD80CDA23BC6AEFEBCEA6B1DBC8BF1583D48DC1F3D3D0EA53DFAB6673DDFE9FABDA8794CBD73C988BC07C37ABD536C213C3E932BBC124807BD6B9077BDC3C6063D49B8AD3B8D16693C95F3183D2DEB493DA43E98BBEFC45D3CCEA8733DFE12E9BDE2F5A1BDCBF36CBD129C723D2BBD9FBC410B4BBD64D805BD51CB97BDF4B9483C0D13133C89A3773D8860023E2FC792BC68D652BCEF1AA03CEE5404BEC6723FBD2C786BBDA1487D3D8CCCD7BD22F8853C9B128F3DDB601A3D6F35F8BC44820D3DFD4FDCBC7307B1BDD214A0BC676A6FBD0BC89DBCC4485A3D70B80BBDC2269C3CC5A4933DCBEC1B3D3D8C57BDA4B90CBD2313FD3C71A48CBD7BCA093C41B22FBDEAEBB83CE0D3C63D68D90F3D16EB9E3D353D22BD366D37BCECC2B43DEF3A733D825EE9BD5368EDBC99F277BC93834F3C322A093CCBDC3C3D41CE023E453892BC2EBE51BD307D483DF87209BDE80E143DB92489BDCAAE8189049A863D13C78D3C1711A73D3B6C943D7C4C8A3B96122D3D4DD7C7BDA6E2763DDC2003BD94803BBC86D4F6BBB1F642BDD8EFCD3BB7AE353D026CCDBC3EA989BDFDA6A5BCE74C60BD2D06603C5054C53BA3A7F2BD6BC9EA3CEF0503BD4DC063BC5202833C0188893D21F49C3C421355BD9979DCBC7AC4FABB0B3E913DBA50453C33B05DBDE817713D3CB11A3D3089ED3C299A01BA758812BDA0B881BBF2E862BC785FBA3B16C8373D7B72873C2B6F773D2AEBC83CE0B388BC2DB101BE09D7633D7D7CFD3D5DE357BB0CCD823DDBF08E3D356F273DDA54D33CCDA2543DE2BCA03C8208233D2D085EBD4A4EBBBDA9EB603BEAF0A5BC4F31363D29DA9ABD294805BC6EAE093DF61C7DBB24EFAE3C6354F03C6A9E70BBA198A5BD886558BDA5B331BD8A94CD3C30DE713DB113D8BD69C5283C671ECD3DB9C4EDBC987F093D512AB23BBA6B0C3DDDF869BC0E3695BCA0040BBD99FB3DBD878597BD7ED270BD7A1C2CBD437F463D2FC24EBDC14179BDC84EA2BD459E82BC982DACBB428691BD2A9F9508A36664BD47E57A3C55D7AB3C8CD8B6BBD9321A3C555BE0BB0A23AF3C6B4798BCF1C3C43CD733FB3D4B77E4BC8D03A5BDD72DA53D0ADB2DBB974C37BD737FFC3BF907B13D1FC5A23D7C7E39BCBCFB963D801C9EBD59F6393E19023CBA587E18BCB2A420BD1518F53C53B5B13B9CBF293E41ABA0BC4978CEBB8124AC3D364D08BE722A15BD5D88C4BD3BC628BCEF6D27BCDCF096BC65472EBC0CF9B33D2E0F2FBD58D4F53CF8C88ABD3D0CE8BCEE8F0E3DA9D6CF3C50D02D3D87B8A73C3BE7123D2ADE8FBDBF58EE3B1234DF3CCE21443CFE9121BD5401323C188D00BD99E61DBDBB655B3D7F05583D46A4773DAC74D4BBE0382E3D1267DD3CFD8CDA3D5811B23C9F3928BD0CFB943C4789EABC435E9A3CD95C06BBFCEA2DBDAD7D953D31F32F3DC07DCCBB74D814BD7547353CCCBFF23C23F799BD25EB53BD424C17BD1CC689BC66EF92BD177B353D66E2C0BCA6548B3DF8BB913D0018793B5859423C8A43513D6A500DBDB3D3DD3C743C99BCDA3B8E3D12E1293D11CE8F3DE087293D292C6DB2D839143DBF598ABD4F1D923DD0051CBD4B9EB23C94CE003E707F7C3CC45737BDD7C6CABC23FC2E3C762B69BC2150BDBC1C93F9BCD7571BBDF254843D190D10BD6636963C7635B03D895A3ABD4BDA87BC69895CBDFCB3043C68C582BB5A4FE93AD27D823CC2FC99BD2C04183D18FC36BCE31A27BD11D28C3C4283A53CDC17163DCC079D3CE45F903B2DF004BE743327BD6FF637BDDEFB99BCD72BBEBCDEC66DBD771C79BC33D5413D3CFF87BC5B77BD3923AA17BC33A504BD20752FBDA906D5BB6F1E42BD3BBB273DDA008C3B03727F3DB4D80D3D775598BDE77487BD4CF330BD0FDD41BDA1A23DBD14934A3D0B7D2F3D0D88D23C837A873C7E59CD3CD0E09ABD','2026-12-26T07:22:13.954+00:00');
CREATE TABLE workspace (uid TEXT NOT NULL);
INSERT INTO "workspace" VALUES('8d439df7f8fdb12dada94c081fc0fbd1');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX questions_by_link ON questions (linked_to);
CREATE INDEX runs_by_question ON runs (question_id);
CREATE INDEX runs_by_time ON runs (started_at);
CREATE INDEX usage_by_run ON usage (run_id);
CREATE INDEX candidates_by_run ON candidates (run_id);
CREATE INDEX candidates_by_keys ON candidates (keys);
CREATE INDEX labels_by_question ON labels (question_id);
CREATE INDEX labels_by_run ON labels (run_id, reviewer, origin);
CREATE INDEX labels_by_reviewer ON labels (reviewer, question_id);
CREATE INDEX labels_by_candidate ON labels (candidate_id);
CREATE INDEX labels_by_batch ON labels (batch) WHERE batch IS NOT NULL;
CREATE TRIGGER labels_never_change BEFORE UPDATE ON labels
            BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;
CREATE TRIGGER labels_never_go BEFORE DELETE ON labels
            BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;
CREATE INDEX pool_items_by_candidate ON pool_items (candidate_id, pool_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',2);
INSERT INTO "sqlite_sequence" VALUES('candidates',9);
COMMIT;
