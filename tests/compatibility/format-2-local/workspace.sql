BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'rankfilter','m001_runs_and_labels','2026-12-29 16:19:33.975026+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'rankfilter','m002_policy_identities','2026-12-29 16:19:33.978282+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'rankfilter','m003_scholarly_candidates','2026-12-29 16:19:33.980785+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'rankfilter','m004_lessons','2026-12-29 16:19:33.985700+00:00');
INSERT INTO "_sqlite_migrations" VALUES(5,'rankfilter','m005_standing_questions_and_screening','2026-12-29 16:19:33.992774+00:00');
INSERT INTO "_sqlite_migrations" VALUES(6,'rankfilter','m006_calls_from_programs','2026-12-29 16:19:34.001713+00:00');
INSERT INTO "_sqlite_migrations" VALUES(7,'rankfilter','m007_promises','2026-12-29 16:19:34.005493+00:00');
INSERT INTO "_sqlite_migrations" VALUES(8,'rankfilter','m008_sent_queries','2026-12-29 16:19:34.007290+00:00');
INSERT INTO "_sqlite_migrations" VALUES(9,'rankfilter','m009_one_history','2026-12-29 16:19:34.018128+00:00');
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
CREATE TABLE activations (  -- the last row names the active policy
            id INTEGER PRIMARY KEY,
            policy_id INTEGER NOT NULL REFERENCES policies,
            author TEXT NOT NULL,
            at TEXT NOT NULL
        );
INSERT INTO "activations" VALUES(1,1,'','2026-12-29T16:19:46.069+00:00');
INSERT INTO "activations" VALUES(2,4,'first','2026-12-29T16:20:02.151+00:00');
CREATE TABLE added_sources (  -- each run of the question gets them
            question_id INTEGER NOT NULL REFERENCES questions,
            title TEXT NOT NULL,
            snippet TEXT NOT NULL,
            url TEXT NOT NULL,
            doi TEXT NOT NULL
        );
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
INSERT INTO "audits" VALUES(1,1,3,0.9,0.95,61,2,0,'first','2026-12-29T16:20:02.115+00:00','pool',1);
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
INSERT INTO "candidates" VALUES(1,1,'["url:hive0.example/notes"]','["hit:0637897c5675ed5c11a5a042b17dca7a", "text:3c4acb62e57be172ca76e23df1dff437"]','From nectar to honey','Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.','https://hive0.example/notes','hive0.example','2026-10-01',1,0,0,0);
INSERT INTO "candidates" VALUES(2,1,'["url:hive1.example/notes"]','["hit:2f6d0a0133e7e59377d8914372617186", "text:52ed56662c9f4b1ea40abdc656d6f465"]','Inside the hive','Worker bees fan their wings over the cells to evaporate water from the nectar.','https://hive1.example/notes','hive1.example','2026-09-01',1,0,0,0);
INSERT INTO "candidates" VALUES(3,1,'["url:hive2.example/notes"]','["hit:844ee6219da35782db470c26bffa697e", "text:f756f932c97f8ba582944b0fb65b2ed3"]','Capping the cells','Once the honey holds under a fifth of water, the bees seal each cell with wax.','https://hive2.example/notes','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(4,1,'["url:hive3.example/notes"]','["hit:1daf4f37e2fb034d1d564efc34e4e2be", "text:ef1be10842f9f4a57dacd1c60db0e805"]','Beeswax candles','Chandlers cast the wax of bees into candles that burn slowly and smell of honey.','https://hive3.example/notes','hive3.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(5,1,'["url:hive4.example/notes"]','["hit:80fd99631a528cf8f546d2515c0dd93d", "text:108ad6f0a9c92e8eec106973c98d04ed"]','Winter tyres','Winter tyres grip better on ice because their rubber stays soft in the cold.','https://hive4.example/notes','hive4.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(6,1,'["url:hive5.example/notes"]','["hit:dec2ea8a59c98b7ee664be1cdd784652", "text:796ab6dde6002021e68b440469cea44d"]','The honey stomach of the foraging bee','It carries the nectar home.','https://hive5.example/notes','hive5.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(7,1,'["url:hive6.example/notes"]','["hit:d348b56e989481c0ed38b04012d3c3c2", "text:057bc8bd769235645f92a1ba58292715"]','An early account','Bees make honey by passing nectar from mouth to mouth until it thickens.','https://hive6.example/notes','hive6.example','2009-05-01',1,0,0,0);
INSERT INTO "candidates" VALUES(8,2,'["url:hive0.example/notes"]','["hit:0637897c5675ed5c11a5a042b17dca7a", "text:3c4acb62e57be172ca76e23df1dff437"]','From nectar to honey','Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.','https://hive0.example/notes','hive0.example','2026-10-01',1,0,0,0);
INSERT INTO "candidates" VALUES(9,2,'["url:hive1.example/notes"]','["hit:2f6d0a0133e7e59377d8914372617186", "text:52ed56662c9f4b1ea40abdc656d6f465"]','Inside the hive','Worker bees fan their wings over the cells to evaporate water from the nectar.','https://hive1.example/notes','hive1.example','2026-09-01',1,0,0,0);
INSERT INTO "candidates" VALUES(10,2,'["url:hive2.example/notes"]','["hit:844ee6219da35782db470c26bffa697e", "text:f756f932c97f8ba582944b0fb65b2ed3"]','Capping the cells','Once the honey holds under a fifth of water, the bees seal each cell with wax.','https://hive2.example/notes','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(11,2,'["url:hive3.example/notes"]','["hit:1daf4f37e2fb034d1d564efc34e4e2be", "text:ef1be10842f9f4a57dacd1c60db0e805"]','Beeswax candles','Chandlers cast the wax of bees into candles that burn slowly and smell of honey.','https://hive3.example/notes','hive3.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(12,2,'["url:hive4.example/notes"]','["hit:80fd99631a528cf8f546d2515c0dd93d", "text:108ad6f0a9c92e8eec106973c98d04ed"]','Winter tyres','Winter tyres grip better on ice because their rubber stays soft in the cold.','https://hive4.example/notes','hive4.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(13,2,'["url:hive5.example/notes"]','["hit:dec2ea8a59c98b7ee664be1cdd784652", "text:796ab6dde6002021e68b440469cea44d"]','The honey stomach of the foraging bee','It carries the nectar home.','https://hive5.example/notes','hive5.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(14,2,'["url:hive6.example/notes"]','["hit:d348b56e989481c0ed38b04012d3c3c2", "text:057bc8bd769235645f92a1ba58292715"]','An early account','Bees make honey by passing nectar from mouth to mouth until it thickens.','https://hive6.example/notes','hive6.example','2009-05-01',1,0,0,0);
INSERT INTO "candidates" VALUES(15,3,'["url:hive0.example/notes"]','["hit:0637897c5675ed5c11a5a042b17dca7a", "text:3c4acb62e57be172ca76e23df1dff437"]','From nectar to honey','Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.','https://hive0.example/notes','hive0.example','2026-10-01',1,0,0,0);
INSERT INTO "candidates" VALUES(16,3,'["url:hive1.example/notes"]','["hit:2f6d0a0133e7e59377d8914372617186", "text:52ed56662c9f4b1ea40abdc656d6f465"]','Inside the hive','Worker bees fan their wings over the cells to evaporate water from the nectar.','https://hive1.example/notes','hive1.example','2026-09-01',1,0,0,0);
INSERT INTO "candidates" VALUES(17,3,'["url:hive2.example/notes"]','["hit:844ee6219da35782db470c26bffa697e", "text:f756f932c97f8ba582944b0fb65b2ed3"]','Capping the cells','Once the honey holds under a fifth of water, the bees seal each cell with wax.','https://hive2.example/notes','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(18,3,'["url:hive3.example/notes"]','["hit:1daf4f37e2fb034d1d564efc34e4e2be", "text:ef1be10842f9f4a57dacd1c60db0e805"]','Beeswax candles','Chandlers cast the wax of bees into candles that burn slowly and smell of honey.','https://hive3.example/notes','hive3.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(19,3,'["url:hive4.example/notes"]','["hit:80fd99631a528cf8f546d2515c0dd93d", "text:108ad6f0a9c92e8eec106973c98d04ed"]','Winter tyres','Winter tyres grip better on ice because their rubber stays soft in the cold.','https://hive4.example/notes','hive4.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(20,3,'["url:hive5.example/notes"]','["hit:dec2ea8a59c98b7ee664be1cdd784652", "text:796ab6dde6002021e68b440469cea44d"]','The honey stomach of the foraging bee','It carries the nectar home.','https://hive5.example/notes','hive5.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(21,3,'["url:hive6.example/notes"]','["hit:d348b56e989481c0ed38b04012d3c3c2", "text:057bc8bd769235645f92a1ba58292715"]','An early account','Bees make honey by passing nectar from mouth to mouth until it thickens.','https://hive6.example/notes','hive6.example','2009-05-01',1,0,0,0);
INSERT INTO "candidates" VALUES(22,4,'["url:hive0.example/notes"]','["hit:0637897c5675ed5c11a5a042b17dca7a", "text:3c4acb62e57be172ca76e23df1dff437"]','From nectar to honey','Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.','https://hive0.example/notes','hive0.example','2026-10-01',1,0,0,0);
INSERT INTO "candidates" VALUES(23,4,'["url:hive1.example/notes"]','["hit:2f6d0a0133e7e59377d8914372617186", "text:52ed56662c9f4b1ea40abdc656d6f465"]','Inside the hive','Worker bees fan their wings over the cells to evaporate water from the nectar.','https://hive1.example/notes','hive1.example','2026-09-01',1,0,0,0);
INSERT INTO "candidates" VALUES(24,4,'["url:hive2.example/notes"]','["hit:844ee6219da35782db470c26bffa697e", "text:f756f932c97f8ba582944b0fb65b2ed3"]','Capping the cells','Once the honey holds under a fifth of water, the bees seal each cell with wax.','https://hive2.example/notes','hive2.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(25,4,'["url:hive3.example/notes"]','["hit:1daf4f37e2fb034d1d564efc34e4e2be", "text:ef1be10842f9f4a57dacd1c60db0e805"]','Beeswax candles','Chandlers cast the wax of bees into candles that burn slowly and smell of honey.','https://hive3.example/notes','hive3.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(26,4,'["url:hive4.example/notes"]','["hit:80fd99631a528cf8f546d2515c0dd93d", "text:108ad6f0a9c92e8eec106973c98d04ed"]','Winter tyres','Winter tyres grip better on ice because their rubber stays soft in the cold.','https://hive4.example/notes','hive4.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(27,4,'["url:hive5.example/notes"]','["hit:dec2ea8a59c98b7ee664be1cdd784652", "text:796ab6dde6002021e68b440469cea44d"]','The honey stomach of the foraging bee','It carries the nectar home.','https://hive5.example/notes','hive5.example','',1,0,0,0);
INSERT INTO "candidates" VALUES(28,4,'["url:hive6.example/notes"]','["hit:d348b56e989481c0ed38b04012d3c3c2", "text:057bc8bd769235645f92a1ba58292715"]','An early account','Bees make honey by passing nectar from mouth to mouth until it thickens.','https://hive6.example/notes','hive6.example','2009-05-01',1,0,0,0);
CREATE TABLE certificates (
            id INTEGER PRIMARY KEY,
            audit_id INTEGER NOT NULL REFERENCES audits,
            policy_id INTEGER NOT NULL REFERENCES policies,
            body TEXT NOT NULL,
            at TEXT NOT NULL,
            UNIQUE (policy_id, audit_id, body)
        );
INSERT INTO "certificates" VALUES(1,1,4,'{"promise": "pool", "guarantee": "Every candidate was labelled: this policy keeps 3 of the 3 that your reviewers keep, out of 5 candidates that pass your rules.", "method": "census", "amended": false, "recall": 0.9, "confidence": 0.95, "exact_recall": 1.0, "min_embedding": 0.0, "min_score": 7.554, "top_n": 0, "embedder": "all-MiniLM-L6-v2", "judge": "local", "rules": {"blocked_domains": [], "min_snippet_chars": 40, "max_age_days": 730}, "questions": ["How do bees make honey?"], "pool": {"candidates": 5, "questions": 1, "outside_rules": 2, "examples": 0}, "labels": {"used": 5, "keeps": 3, "unsure_or_disputed": 0, "reviewers": ["first"]}, "cuts": {"embedding": 0, "score": 1}, "dropped": 0.2, "judgments_per_question": {"before": 4.0, "after": 5.0}, "sample": [{"candidate": 17, "keep": true, "embedding": 0.649348, "score": 7.649348}, {"candidate": 18, "keep": false, "embedding": 0.609367, "score": 7.609367}, {"candidate": 19, "keep": false, "embedding": 0.065552, "score": 1.065552}, {"candidate": 16, "keep": true, "embedding": 0.554756, "score": 7.554756}, {"candidate": 15, "keep": true, "embedding": 0.6807, "score": 7.6807}], "precision": {"value": 0.75, "low": 0.75, "high": 0.75}, "precision_of_everything": {"value": 0.6, "low": 0.6, "high": 0.6}, "recall_on_new_questions": null, "served_by": [{"model": "the local judge, version 2", "endpoint": ""}]}','2026-12-29T16:20:02.148+00:00');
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
INSERT INTO "deliveries" VALUES(1,'[1, 3]','{
  "count": 2,
  "sources": [
    {
      "url": "https://hive0.example/notes",
      "title": "From nectar to honey",
      "summary": "Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.",
      "relevance": 8.0,
      "note": "Best word match: “Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.”",
      "date": "2026-10-01",
      "site": "hive0.example",
      "kind": "unknown",
      "score": 8.48089,
      "new": true,
      "reviewer_note": null,
      "id": "h0",
      "ids": [
        "h0"
      ]
    },
    {
      "url": "https://hive2.example/notes",
      "title": "Capping the cells",
      "summary": "Once the honey holds under a fifth of water, the bees seal each cell with wax.",
      "relevance": 7.0,
      "note": "Best word match: “Once the honey holds under a fifth of water, the bees seal each cell with wax.”",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 7.468684,
      "new": true,
      "reviewer_note": null,
      "id": "h2",
      "ids": [
        "h2"
      ]
    }
  ],
  "warnings": [
    "2 candidates are unjudged and left out of the context: past the judge''s budget of 2; \"Judge the rest\" in the app scores them."
  ],
  "providers": [
    {
      "name": "hits",
      "state": "found",
      "count": 7,
      "message": ""
    }
  ],
  "run": 1,
  "policy": 2,
  "calibration": "none",
  "promise": null
}','{"1":["keep","judge''s score 8 reaches 6"],"3":["keep","judge''s score 7 reaches 6"],"7":["drop","dated 2009-05-01, more than 730 days old"],"6":["drop","snippet of 27 characters is shorter than 40"],"4":["unjudged","past the judge''s budget of 2"],"2":["unjudged","past the judge''s budget of 2"],"5":["drop","embedding 0.08 is below 0.25"]}');
INSERT INTO "deliveries" VALUES(2,'[8, 9, 10, 11]','{
  "count": 4,
  "sources": [
    {
      "url": "https://hive1.example/notes",
      "title": "Inside the hive",
      "summary": "Worker bees fan their wings over the cells to evaporate water from the nectar.",
      "relevance": 7.0,
      "note": "“Worker bees fan their wings over the cells to evaporate water from the nectar.”",
      "date": "2026-09-01",
      "site": "hive1.example",
      "kind": "unknown",
      "score": 7.735608,
      "new": true,
      "reviewer_note": null,
      "id": "h1",
      "ids": [
        "h1"
      ]
    },
    {
      "url": "https://hive3.example/notes",
      "title": "Beeswax candles",
      "summary": "Chandlers cast the wax of bees into candles that burn slowly and smell of honey.",
      "relevance": 6.0,
      "note": "“Chandlers cast the wax of bees into candles that burn slowly and smell of honey.”",
      "date": null,
      "site": "hive3.example",
      "kind": "unknown",
      "score": 6.406375,
      "new": true,
      "reviewer_note": null,
      "id": "h3",
      "ids": [
        "h3"
      ]
    },
    {
      "url": "https://hive2.example/notes",
      "title": "Capping the cells",
      "summary": "Once the honey holds under a fifth of water, the bees seal each cell with wax.",
      "relevance": 6.0,
      "note": "“Once the honey holds under a fifth of water, the bees seal each cell with wax.”",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 6.401417,
      "new": true,
      "reviewer_note": null,
      "id": "h2",
      "ids": [
        "h2"
      ]
    },
    {
      "url": "https://hive0.example/notes",
      "title": "From nectar to honey",
      "summary": "Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.",
      "relevance": 6.0,
      "note": "“Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.”",
      "date": "2026-10-01",
      "site": "hive0.example",
      "kind": "unknown",
      "score": 6.391193,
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
      "count": 7,
      "message": ""
    }
  ],
  "run": 2,
  "policy": 1,
  "calibration": "none",
  "promise": null
}','{"9":["keep","judge''s score 7 reaches 6"],"11":["keep","judge''s score 6 reaches 6"],"10":["keep","judge''s score 6 reaches 6"],"8":["keep","judge''s score 6 reaches 6"],"13":["drop","snippet of 27 characters is shorter than 40"],"14":["drop","dated 2009-05-01, more than 730 days old"],"12":["drop","embedding 0.13 is below 0.25"]}');
INSERT INTO "deliveries" VALUES(3,'[15, 16, 17, 18]','{
  "count": 4,
  "sources": [
    {
      "url": "https://hive0.example/notes",
      "title": "From nectar to honey",
      "summary": "Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.",
      "relevance": 7.0,
      "note": "“Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.”",
      "date": "2026-10-01",
      "site": "hive0.example",
      "kind": "unknown",
      "score": 7.6807,
      "new": true,
      "reviewer_note": null,
      "id": "h0",
      "ids": [
        "h0"
      ]
    },
    {
      "url": "https://hive2.example/notes",
      "title": "Capping the cells",
      "summary": "Once the honey holds under a fifth of water, the bees seal each cell with wax.",
      "relevance": 7.0,
      "note": "“Once the honey holds under a fifth of water, the bees seal each cell with wax.”",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 7.649348,
      "new": true,
      "reviewer_note": null,
      "id": "h2",
      "ids": [
        "h2"
      ]
    },
    {
      "url": "https://hive3.example/notes",
      "title": "Beeswax candles",
      "summary": "Chandlers cast the wax of bees into candles that burn slowly and smell of honey.",
      "relevance": 7.0,
      "note": "“Chandlers cast the wax of bees into candles that burn slowly and smell of honey.”",
      "date": null,
      "site": "hive3.example",
      "kind": "unknown",
      "score": 7.609367,
      "new": true,
      "reviewer_note": null,
      "id": "h3",
      "ids": [
        "h3"
      ]
    },
    {
      "url": "https://hive1.example/notes",
      "title": "Inside the hive",
      "summary": "Worker bees fan their wings over the cells to evaporate water from the nectar.",
      "relevance": 7.0,
      "note": "“Worker bees fan their wings over the cells to evaporate water from the nectar.”",
      "date": "2026-09-01",
      "site": "hive1.example",
      "kind": "unknown",
      "score": 7.554756,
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
      "count": 7,
      "message": ""
    }
  ],
  "run": 3,
  "policy": 1,
  "calibration": "none",
  "promise": null
}','{"15":["keep","judge''s score 7 reaches 6"],"17":["keep","judge''s score 7 reaches 6"],"18":["keep","judge''s score 7 reaches 6"],"16":["keep","judge''s score 7 reaches 6"],"21":["drop","dated 2009-05-01, more than 730 days old"],"20":["drop","snippet of 27 characters is shorter than 40"],"19":["drop","embedding 0.07 is below 0.25"]}');
INSERT INTO "deliveries" VALUES(4,'[22, 23, 24]','{
  "count": 3,
  "sources": [
    {
      "url": "https://hive0.example/notes",
      "title": "From nectar to honey",
      "summary": "Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.",
      "relevance": 7.0,
      "note": "“Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.”",
      "date": "2026-10-01",
      "site": "hive0.example",
      "kind": "unknown",
      "score": 7.6807,
      "new": false,
      "reviewer_note": null,
      "id": "h0",
      "ids": [
        "h0"
      ]
    },
    {
      "url": "https://hive2.example/notes",
      "title": "Capping the cells",
      "summary": "Once the honey holds under a fifth of water, the bees seal each cell with wax.",
      "relevance": 7.0,
      "note": "“Once the honey holds under a fifth of water, the bees seal each cell with wax.”",
      "date": null,
      "site": "hive2.example",
      "kind": "unknown",
      "score": 7.649348,
      "new": false,
      "reviewer_note": null,
      "id": "h2",
      "ids": [
        "h2"
      ]
    },
    {
      "url": "https://hive1.example/notes",
      "title": "Inside the hive",
      "summary": "Worker bees fan their wings over the cells to evaporate water from the nectar.",
      "relevance": 7.0,
      "note": "“Worker bees fan their wings over the cells to evaporate water from the nectar.”",
      "date": "2026-09-01",
      "site": "hive1.example",
      "kind": "unknown",
      "score": 7.554756,
      "new": false,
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
      "count": 7,
      "message": ""
    }
  ],
  "run": 4,
  "policy": 4,
  "calibration": "certified",
  "promise": "pool"
}','{"22":["keep","labelled keep by first; the filter: judge''s score plus embedding 7.68 reaches 7.554"],"24":["keep","labelled keep by first; the filter: judge''s score plus embedding 7.65 reaches 7.554"],"25":["drop","labelled drop by first; overriding the filter: judge''s score plus embedding 7.61 reaches 7.554"],"23":["keep","labelled keep by first; the filter: judge''s score plus embedding 7.555 reaches 7.554"],"28":["drop","dated 2009-05-01, more than 730 days old"],"27":["drop","snippet of 27 characters is shorter than 40"],"26":["drop","labelled drop by first; the filter: judge''s score plus embedding 1.07 is below 7.554"]}');
CREATE TABLE embedding_scores (
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            score REAL NOT NULL
        );
INSERT INTO "embedding_scores" VALUES(1,0.48089);
INSERT INTO "embedding_scores" VALUES(2,0.321336);
INSERT INTO "embedding_scores" VALUES(3,0.468684);
INSERT INTO "embedding_scores" VALUES(4,0.428542);
INSERT INTO "embedding_scores" VALUES(5,0.079261);
INSERT INTO "embedding_scores" VALUES(6,0.485854);
INSERT INTO "embedding_scores" VALUES(7,0.516675);
INSERT INTO "embedding_scores" VALUES(8,0.391193);
INSERT INTO "embedding_scores" VALUES(9,0.735608);
INSERT INTO "embedding_scores" VALUES(10,0.401417);
INSERT INTO "embedding_scores" VALUES(11,0.406375);
INSERT INTO "embedding_scores" VALUES(12,0.134428);
INSERT INTO "embedding_scores" VALUES(13,0.448371);
INSERT INTO "embedding_scores" VALUES(14,0.443838);
INSERT INTO "embedding_scores" VALUES(15,0.6807);
INSERT INTO "embedding_scores" VALUES(16,0.554756);
INSERT INTO "embedding_scores" VALUES(17,0.649348);
INSERT INTO "embedding_scores" VALUES(18,0.609367);
INSERT INTO "embedding_scores" VALUES(19,0.065552);
INSERT INTO "embedding_scores" VALUES(20,0.557351);
INSERT INTO "embedding_scores" VALUES(21,0.698884);
INSERT INTO "embedding_scores" VALUES(22,0.6807);
INSERT INTO "embedding_scores" VALUES(23,0.554756);
INSERT INTO "embedding_scores" VALUES(24,0.649348);
INSERT INTO "embedding_scores" VALUES(25,0.609367);
INSERT INTO "embedding_scores" VALUES(26,0.065552);
INSERT INTO "embedding_scores" VALUES(27,0.557351);
INSERT INTO "embedding_scores" VALUES(28,0.698884);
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
INSERT INTO "hits" VALUES(1,0,'url:hive0.example/notes','','hits',1,'h0','From nectar to honey','Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.','https://hive0.example/notes','','2026-10-01','','','','','');
INSERT INTO "hits" VALUES(2,0,'url:hive1.example/notes','','hits',2,'h1','Inside the hive','Worker bees fan their wings over the cells to evaporate water from the nectar.','https://hive1.example/notes','','2026-09-01','','','','','');
INSERT INTO "hits" VALUES(3,0,'url:hive2.example/notes','','hits',3,'h2','Capping the cells','Once the honey holds under a fifth of water, the bees seal each cell with wax.','https://hive2.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(4,0,'url:hive3.example/notes','','hits',4,'h3','Beeswax candles','Chandlers cast the wax of bees into candles that burn slowly and smell of honey.','https://hive3.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(5,0,'url:hive4.example/notes','','hits',5,'h4','Winter tyres','Winter tyres grip better on ice because their rubber stays soft in the cold.','https://hive4.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(6,0,'url:hive5.example/notes','','hits',6,'h5','The honey stomach of the foraging bee','It carries the nectar home.','https://hive5.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(7,0,'url:hive6.example/notes','','hits',7,'h6','An early account','Bees make honey by passing nectar from mouth to mouth until it thickens.','https://hive6.example/notes','','2009-05-01','','','','','');
INSERT INTO "hits" VALUES(8,0,'url:hive0.example/notes','','hits',1,'h0','From nectar to honey','Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.','https://hive0.example/notes','','2026-10-01','','','','','');
INSERT INTO "hits" VALUES(9,0,'url:hive1.example/notes','','hits',2,'h1','Inside the hive','Worker bees fan their wings over the cells to evaporate water from the nectar.','https://hive1.example/notes','','2026-09-01','','','','','');
INSERT INTO "hits" VALUES(10,0,'url:hive2.example/notes','','hits',3,'h2','Capping the cells','Once the honey holds under a fifth of water, the bees seal each cell with wax.','https://hive2.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(11,0,'url:hive3.example/notes','','hits',4,'h3','Beeswax candles','Chandlers cast the wax of bees into candles that burn slowly and smell of honey.','https://hive3.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(12,0,'url:hive4.example/notes','','hits',5,'h4','Winter tyres','Winter tyres grip better on ice because their rubber stays soft in the cold.','https://hive4.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(13,0,'url:hive5.example/notes','','hits',6,'h5','The honey stomach of the foraging bee','It carries the nectar home.','https://hive5.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(14,0,'url:hive6.example/notes','','hits',7,'h6','An early account','Bees make honey by passing nectar from mouth to mouth until it thickens.','https://hive6.example/notes','','2009-05-01','','','','','');
INSERT INTO "hits" VALUES(15,0,'url:hive0.example/notes','','hits',1,'h0','From nectar to honey','Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.','https://hive0.example/notes','','2026-10-01','','','','','');
INSERT INTO "hits" VALUES(16,0,'url:hive1.example/notes','','hits',2,'h1','Inside the hive','Worker bees fan their wings over the cells to evaporate water from the nectar.','https://hive1.example/notes','','2026-09-01','','','','','');
INSERT INTO "hits" VALUES(17,0,'url:hive2.example/notes','','hits',3,'h2','Capping the cells','Once the honey holds under a fifth of water, the bees seal each cell with wax.','https://hive2.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(18,0,'url:hive3.example/notes','','hits',4,'h3','Beeswax candles','Chandlers cast the wax of bees into candles that burn slowly and smell of honey.','https://hive3.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(19,0,'url:hive4.example/notes','','hits',5,'h4','Winter tyres','Winter tyres grip better on ice because their rubber stays soft in the cold.','https://hive4.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(20,0,'url:hive5.example/notes','','hits',6,'h5','The honey stomach of the foraging bee','It carries the nectar home.','https://hive5.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(21,0,'url:hive6.example/notes','','hits',7,'h6','An early account','Bees make honey by passing nectar from mouth to mouth until it thickens.','https://hive6.example/notes','','2009-05-01','','','','','');
INSERT INTO "hits" VALUES(22,0,'url:hive0.example/notes','','hits',1,'h0','From nectar to honey','Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.','https://hive0.example/notes','','2026-10-01','','','','','');
INSERT INTO "hits" VALUES(23,0,'url:hive1.example/notes','','hits',2,'h1','Inside the hive','Worker bees fan their wings over the cells to evaporate water from the nectar.','https://hive1.example/notes','','2026-09-01','','','','','');
INSERT INTO "hits" VALUES(24,0,'url:hive2.example/notes','','hits',3,'h2','Capping the cells','Once the honey holds under a fifth of water, the bees seal each cell with wax.','https://hive2.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(25,0,'url:hive3.example/notes','','hits',4,'h3','Beeswax candles','Chandlers cast the wax of bees into candles that burn slowly and smell of honey.','https://hive3.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(26,0,'url:hive4.example/notes','','hits',5,'h4','Winter tyres','Winter tyres grip better on ice because their rubber stays soft in the cold.','https://hive4.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(27,0,'url:hive5.example/notes','','hits',6,'h5','The honey stomach of the foraging bee','It carries the nectar home.','https://hive5.example/notes','','','','','','','');
INSERT INTO "hits" VALUES(28,0,'url:hive6.example/notes','','hits',7,'h6','An early account','Bees make honey by passing nectar from mouth to mouth until it thickens.','https://hive6.example/notes','','2009-05-01','','','','','');
CREATE TABLE judges (  -- those that have given a score
            judge TEXT NOT NULL,
            rubric TEXT NOT NULL,
            choice TEXT NOT NULL,  -- as in a policy
            PRIMARY KEY (judge, rubric)
        );
INSERT INTO "judges" VALUES('local','','{"model":"local","version":1,"fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]}}');
INSERT INTO "judges" VALUES('local','49cfad0e1437a3dd7b964649cefae609','{"model":"local","version":2,"fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]}}');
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
INSERT INTO "judgments" VALUES(1,'local','',8,'Best word match: “Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.”','cross-encoder/ms-marco-MiniLM-L6-v2',0,'2026-12-29T16:19:46.043+00:00','');
INSERT INTO "judgments" VALUES(3,'local','',7,'Best word match: “Once the honey holds under a fifth of water, the bees seal each cell with wax.”','cross-encoder/ms-marco-MiniLM-L6-v2',0,'2026-12-29T16:19:46.043+00:00','');
INSERT INTO "judgments" VALUES(9,'local','49cfad0e1437a3dd7b964649cefae609',7,'“Worker bees fan their wings over the cells to evaporate water from the nectar.”','the local judge, version 2',0,'2026-12-29T16:20:02.012+00:00','');
INSERT INTO "judgments" VALUES(11,'local','49cfad0e1437a3dd7b964649cefae609',6,'“Chandlers cast the wax of bees into candles that burn slowly and smell of honey.”','the local judge, version 2',0,'2026-12-29T16:20:02.012+00:00','');
INSERT INTO "judgments" VALUES(10,'local','49cfad0e1437a3dd7b964649cefae609',6,'“Once the honey holds under a fifth of water, the bees seal each cell with wax.”','the local judge, version 2',0,'2026-12-29T16:20:02.012+00:00','');
INSERT INTO "judgments" VALUES(8,'local','49cfad0e1437a3dd7b964649cefae609',6,'“Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.”','the local judge, version 2',0,'2026-12-29T16:20:02.012+00:00','');
INSERT INTO "judgments" VALUES(15,'local','49cfad0e1437a3dd7b964649cefae609',7,'“Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.”','the local judge, version 2',0,'2026-12-29T16:20:02.088+00:00','');
INSERT INTO "judgments" VALUES(17,'local','49cfad0e1437a3dd7b964649cefae609',7,'“Once the honey holds under a fifth of water, the bees seal each cell with wax.”','the local judge, version 2',0,'2026-12-29T16:20:02.088+00:00','');
INSERT INTO "judgments" VALUES(18,'local','49cfad0e1437a3dd7b964649cefae609',7,'“Chandlers cast the wax of bees into candles that burn slowly and smell of honey.”','the local judge, version 2',0,'2026-12-29T16:20:02.088+00:00','');
INSERT INTO "judgments" VALUES(16,'local','49cfad0e1437a3dd7b964649cefae609',7,'“Worker bees fan their wings over the cells to evaporate water from the nectar.”','the local judge, version 2',0,'2026-12-29T16:20:02.088+00:00','');
INSERT INTO "judgments" VALUES(19,'local','49cfad0e1437a3dd7b964649cefae609',1,'Far from the question. “Winter tyres grip better on ice because their rubber stays soft in the cold.”','the local judge, version 2',0,'2026-12-29T16:20:02.138+00:00','');
INSERT INTO "judgments" VALUES(22,'local','49cfad0e1437a3dd7b964649cefae609',7,'“Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.”','the local judge, version 2',1,'2026-12-29T16:20:02.203+00:00','');
INSERT INTO "judgments" VALUES(24,'local','49cfad0e1437a3dd7b964649cefae609',7,'“Once the honey holds under a fifth of water, the bees seal each cell with wax.”','the local judge, version 2',1,'2026-12-29T16:20:02.203+00:00','');
INSERT INTO "judgments" VALUES(25,'local','49cfad0e1437a3dd7b964649cefae609',7,'“Chandlers cast the wax of bees into candles that burn slowly and smell of honey.”','the local judge, version 2',1,'2026-12-29T16:20:02.203+00:00','');
INSERT INTO "judgments" VALUES(23,'local','49cfad0e1437a3dd7b964649cefae609',7,'“Worker bees fan their wings over the cells to evaporate water from the nectar.”','the local judge, version 2',1,'2026-12-29T16:20:02.203+00:00','');
INSERT INTO "judgments" VALUES(26,'local','49cfad0e1437a3dd7b964649cefae609',1,'Far from the question. “Winter tyres grip better on ice because their rubber stays soft in the cold.”','the local judge, version 2',1,'2026-12-29T16:20:02.203+00:00','');
CREATE TABLE label_names (
            question_id INTEGER NOT NULL,
            name TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            label_id INTEGER NOT NULL REFERENCES labels,
            PRIMARY KEY (question_id, name, reviewer, label_id)
        ) WITHOUT ROWID;
INSERT INTO "label_names" VALUES(3,'hit:0637897c5675ed5c11a5a042b17dca7a','first',5);
INSERT INTO "label_names" VALUES(3,'hit:1daf4f37e2fb034d1d564efc34e4e2be','first',2);
INSERT INTO "label_names" VALUES(3,'hit:2f6d0a0133e7e59377d8914372617186','first',4);
INSERT INTO "label_names" VALUES(3,'hit:80fd99631a528cf8f546d2515c0dd93d','first',3);
INSERT INTO "label_names" VALUES(3,'hit:844ee6219da35782db470c26bffa697e','first',1);
INSERT INTO "label_names" VALUES(3,'text:108ad6f0a9c92e8eec106973c98d04ed','first',3);
INSERT INTO "label_names" VALUES(3,'text:3c4acb62e57be172ca76e23df1dff437','first',5);
INSERT INTO "label_names" VALUES(3,'text:52ed56662c9f4b1ea40abdc656d6f465','first',4);
INSERT INTO "label_names" VALUES(3,'text:ef1be10842f9f4a57dacd1c60db0e805','first',2);
INSERT INTO "label_names" VALUES(3,'text:f756f932c97f8ba582944b0fb65b2ed3','first',1);
INSERT INTO "label_names" VALUES(3,'url:hive0.example/notes','first',5);
INSERT INTO "label_names" VALUES(3,'url:hive1.example/notes','first',4);
INSERT INTO "label_names" VALUES(3,'url:hive2.example/notes','first',1);
INSERT INTO "label_names" VALUES(3,'url:hive3.example/notes','first',2);
INSERT INTO "label_names" VALUES(3,'url:hive4.example/notes','first',3);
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
INSERT INTO "labels" VALUES(1,'98429d5c7f7a442fb7fb85b82f5fd59a',3,'["url:hive2.example/notes"]','["hit:844ee6219da35782db470c26bffa697e", "text:f756f932c97f8ba582944b0fb65b2ed3"]','["hit:844ee6219da35782db470c26bffa697e", "url:hive2.example/notes", "url:hive2.example/notes", "text:f756f932c97f8ba582944b0fb65b2ed3"]','first','2026-12-29T16:20:02.118+00:00','keep','','','label',NULL,'audit',NULL,3,17,'Capping the cells','Once the honey holds under a fifth of water, the bees seal each cell with wax.','https://hive2.example/notes','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(2,'65f150b63cd84c83bb93d81b03b07cb8',3,'["url:hive3.example/notes"]','["hit:1daf4f37e2fb034d1d564efc34e4e2be", "text:ef1be10842f9f4a57dacd1c60db0e805"]','["hit:1daf4f37e2fb034d1d564efc34e4e2be", "url:hive3.example/notes", "url:hive3.example/notes", "text:ef1be10842f9f4a57dacd1c60db0e805"]','first','2026-12-29T16:20:02.120+00:00','drop','','','label',NULL,'audit',NULL,3,18,'Beeswax candles','Chandlers cast the wax of bees into candles that burn slowly and smell of honey.','https://hive3.example/notes','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(3,'3bf43198e91640c092b2849ac5bf0277',3,'["url:hive4.example/notes"]','["hit:80fd99631a528cf8f546d2515c0dd93d", "text:108ad6f0a9c92e8eec106973c98d04ed"]','["hit:80fd99631a528cf8f546d2515c0dd93d", "url:hive4.example/notes", "url:hive4.example/notes", "text:108ad6f0a9c92e8eec106973c98d04ed"]','first','2026-12-29T16:20:02.122+00:00','drop','','','label',NULL,'audit',NULL,3,19,'Winter tyres','Winter tyres grip better on ice because their rubber stays soft in the cold.','https://hive4.example/notes','','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(4,'8b7f036bef134c3b85cb599571a32532',3,'["url:hive1.example/notes"]','["hit:2f6d0a0133e7e59377d8914372617186", "text:52ed56662c9f4b1ea40abdc656d6f465"]','["hit:2f6d0a0133e7e59377d8914372617186", "url:hive1.example/notes", "url:hive1.example/notes", "text:52ed56662c9f4b1ea40abdc656d6f465"]','first','2026-12-29T16:20:02.124+00:00','keep','','','label',NULL,'audit',NULL,3,16,'Inside the hive','Worker bees fan their wings over the cells to evaporate water from the nectar.','https://hive1.example/notes','2026-09-01','',NULL,NULL,NULL,'');
INSERT INTO "labels" VALUES(5,'1c1cc6feb0874e819935ca9fc6067ba7',3,'["url:hive0.example/notes"]','["hit:0637897c5675ed5c11a5a042b17dca7a", "text:3c4acb62e57be172ca76e23df1dff437"]','["hit:0637897c5675ed5c11a5a042b17dca7a", "url:hive0.example/notes", "url:hive0.example/notes", "text:3c4acb62e57be172ca76e23df1dff437"]','first','2026-12-29T16:20:02.126+00:00','keep','','','label',NULL,'audit',NULL,3,15,'From nectar to honey','Bees collect nectar, add enzymes to it and dry it in the comb until it is honey.','https://hive0.example/notes','2026-10-01','',NULL,NULL,NULL,'');
CREATE TABLE lessons (  -- a moment: the label log is append-only, so this says what was known
            id INTEGER PRIMARY KEY,
            last_label_id INTEGER NOT NULL,
            last_forgetting_id INTEGER NOT NULL,
            links TEXT NOT NULL,  -- pairs of a question and the one that it was linked to
            at TEXT NOT NULL,
            UNIQUE (last_label_id, last_forgetting_id, links)
        );
CREATE TABLE policies (
            id INTEGER PRIMARY KEY,
            body TEXT NOT NULL UNIQUE,  -- JSON with every key, so that a new default changes no stored policy
            created_at TEXT NOT NULL
        , identity TEXT);
INSERT INTO "policies" VALUES(1,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":100,"top_n":0,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"local","version":2,"fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]}},"reading":{"max_pages":0},"learning":{"lesson":"latest","drops":"on evidence"}}','2026-12-29T16:19:34.237+00:00','50187b0c57a8ed8aa51a786b2e7b1e58');
INSERT INTO "policies" VALUES(2,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":2,"top_n":0,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"local","version":1,"fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]}},"reading":{"max_pages":0},"learning":{"lesson":"none","drops":"on evidence"}}','2026-12-29T16:19:34.237+00:00','71e1b5e67282b6452e6063bca7a3ce6d');
INSERT INTO "policies" VALUES(3,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.25,"min_score":6.0,"max_judged":100,"top_n":0,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"local","version":2,"fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]}},"reading":{"max_pages":0},"learning":{"lesson":"none","drops":"on evidence"}}','2026-12-29T16:20:02.114+00:00','351ad703bf1270159355f39f3006fa3e');
INSERT INTO "policies" VALUES(4,'{"embedder":"all-MiniLM-L6-v2","min_embedding":0.0,"min_score":7.554,"max_judged":0,"top_n":0,"rules":{"blocked_domains":[],"blocked_kinds":[],"trusted_domains":[],"min_snippet_chars":40,"max_age_days":730},"judge":{"model":"local","version":2,"fallback_models":[],"rubric":"","examples":0,"example":[],"kinds":{"official":[],"academic":[],"reference":[],"news":[],"forum":[],"social":[],"shop":[],"press_release":[],"unknown":[]}},"reading":{"max_pages":0},"learning":{"lesson":"none","drops":"on evidence"}}','2026-12-29T16:20:02.148+00:00','a49993a2fa1c1bb64a9a0f27ce4a29eb');
CREATE TABLE pool_items (
            pool_id INTEGER NOT NULL REFERENCES pools,
            position INTEGER NOT NULL,  -- in the pool's one random order
            candidate_id INTEGER NOT NULL REFERENCES candidates,
            PRIMARY KEY (pool_id, position)
        );
INSERT INTO "pool_items" VALUES(1,0,17);
INSERT INTO "pool_items" VALUES(1,1,18);
INSERT INTO "pool_items" VALUES(1,2,19);
INSERT INTO "pool_items" VALUES(1,3,16);
INSERT INTO "pool_items" VALUES(1,4,15);
CREATE TABLE pools (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE);
INSERT INTO "pools" VALUES(1,'0ff74c445b0b54e19a408003e59813ac');
CREATE TABLE questions (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            text TEXT NOT NULL,
            criteria TEXT NOT NULL DEFAULT '',
            created_at TEXT NOT NULL,
            linked_to INTEGER REFERENCES questions,  -- it is another wording of that one
            archived INTEGER NOT NULL DEFAULT 0
        , screening TEXT NOT NULL DEFAULT '{}');
INSERT INTO "questions" VALUES(1,'what is honey made of','What is honey made of?','','2026-12-29T16:19:34.236+00:00',NULL,0,'{}');
INSERT INTO "questions" VALUES(2,'why do bees fan their wings','Why do bees fan their wings?','','2026-12-29T16:19:46.070+00:00',NULL,0,'{}');
INSERT INTO "questions" VALUES(3,'how do bees make honey','How do bees make honey?','','2026-12-29T16:20:02.040+00:00',NULL,0,'{}');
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
INSERT INTO "runs" VALUES(1,1,1,'What is honey made of?','',2,'api','["hits"]','[]','2026-12-29T16:19:34.237+00:00','2026-12-29T16:19:46.056+00:00','done','','[]','Judging',0.0,0,7,4,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{}');
INSERT INTO "runs" VALUES(2,2,2,'Why do bees fan their wings?','',1,'api','["hits"]','[]','2026-12-29T16:19:46.071+00:00','2026-12-29T16:20:02.025+00:00','done','','[]','Judging',0.0,0,7,4,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{"rules":null,"blocked":[],"thresholds":[0.3,7.0]}');
INSERT INTO "runs" VALUES(3,3,3,'How do bees make honey?','',1,'api','["hits"]','[]','2026-12-29T16:20:02.041+00:00','2026-12-29T16:20:02.100+00:00','done','','[]','Judging',0.0,0,7,6,NULL,0,6,'{"top_n": null, "max_tokens": 0, "only_new": false}','{}');
INSERT INTO "runs" VALUES(4,3,3,'How do bees make honey?','',4,'api','["hits"]','[]','2026-12-29T16:20:02.161+00:00','2026-12-29T16:20:02.222+00:00','done','','[]','Embedding',0.0,0,7,3,NULL,0,0,'{"top_n": null, "max_tokens": 0, "only_new": false}','{}');
CREATE TABLE sightings (  -- digests of what a question's runs had, which outlive pruning
            question INTEGER NOT NULL,
            mark INTEGER NOT NULL,
            site INTEGER NOT NULL,
            run_id INTEGER NOT NULL,  -- the first that had it
            PRIMARY KEY (question, mark, site)
        ) WITHOUT ROWID;
INSERT INTO "sightings" VALUES(6533979622293326608,-8185882636408982774,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-7758943840020380182,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-6680657956368971957,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-6188333502401544680,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-4890537045346355045,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-4396280062268784340,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-4231780573009061569,-5464914781884766505,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-4052645960839714033,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-3102840699003640404,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-1577029478695031061,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-1440126783966835795,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-1008177145329392199,2486131485505262700,3);
INSERT INTO "sightings" VALUES(6533979622293326608,-395316343922974668,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,499450340765611427,8206029352242809687,3);
INSERT INTO "sightings" VALUES(6533979622293326608,1152689159385436555,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,1977788904499010616,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,2401779716821149291,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,3556894048031943445,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,3931042792065847905,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,5269797715191724460,-592655697320610908,3);
INSERT INTO "sightings" VALUES(6533979622293326608,6755238328467237748,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,6851402839021324645,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,7271433063091967242,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,7575818434426090747,-6913187343670856333,3);
INSERT INTO "sightings" VALUES(6533979622293326608,7626595201080186366,0,3);
INSERT INTO "sightings" VALUES(6533979622293326608,8792448909369395638,-85599424356410275,3);
INSERT INTO "sightings" VALUES(6533979622293326608,8824997265873287698,0,3);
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
INSERT INTO "source_reports" VALUES(1,0,'hits','found',7,'',2.6854550000052768155e-03,'');
INSERT INTO "source_reports" VALUES(2,0,'hits','found',7,'',1.37147800001002906356e-03,'');
INSERT INTO "source_reports" VALUES(3,0,'hits','found',7,'',1.13604500006658781785e-03,'');
INSERT INTO "source_reports" VALUES(4,0,'hits','found',7,'',2.01573700007884326623e-03,'');
CREATE TABLE stages (
            run_id INTEGER NOT NULL REFERENCES runs,
            name TEXT NOT NULL,
            surviving INTEGER NOT NULL,
            seconds REAL NOT NULL,
            histogram TEXT NOT NULL,
            PRIMARY KEY (run_id, name)
        );
INSERT INTO "stages" VALUES(1,'gather',7,5.33706600003824860323e-03,'[]');
INSERT INTO "stages" VALUES(1,'dedupe',7,2.72214500000700354576e-03,'[]');
INSERT INTO "stages" VALUES(1,'rules',5,4.15475500005868525477e-03,'[]');
INSERT INTO "stages" VALUES(1,'embed',4,1.40999066300003050855e+00,'[0, 1, 0, 0, 0, 0, 1, 0, 1, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(1,'judge',2,1.03813430019999941578e+01,'[0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0]');
INSERT INTO "stages" VALUES(1,'decide',2,3.42409600000337377423e-03,'[0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0]');
INSERT INTO "stages" VALUES(2,'gather',7,3.73294700000315060606e-03,'[]');
INSERT INTO "stages" VALUES(2,'dedupe',7,3.565797999954156694e-03,'[]');
INSERT INTO "stages" VALUES(2,'rules',5,3.57654000004004046786e-03,'[]');
INSERT INTO "stages" VALUES(2,'embed',4,1.22647339999275573063e-02,'[0, 0, 1, 0, 0, 0, 0, 1, 4, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(2,'judge',4,1.59162774440000021058e+01,'[0, 0, 0, 0, 0, 0, 3, 1, 0, 0, 0]');
INSERT INTO "stages" VALUES(2,'decide',4,3.48329899998134351335e-03,'[0, 0, 0, 0, 0, 0, 3, 1, 0, 0, 0]');
INSERT INTO "stages" VALUES(3,'gather',7,4.02491700003793084761e-03,'[]');
INSERT INTO "stages" VALUES(3,'dedupe',7,0.00371744899996429,'[]');
INSERT INTO "stages" VALUES(3,'rules',5,5.1625040000544686336e-03,'[]');
INSERT INTO "stages" VALUES(3,'embed',4,1.28080210000689476146e-02,'[0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(3,'judge',4,1.70721860000639935606e-02,'[0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0]');
INSERT INTO "stages" VALUES(3,'decide',4,3.33987600004093110328e-03,'[0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0]');
INSERT INTO "stages" VALUES(4,'gather',7,6.11317699997471208916e-03,'[]');
INSERT INTO "stages" VALUES(4,'dedupe',7,5.6827320000820691348e-03,'[]');
INSERT INTO "stages" VALUES(4,'rules',5,6.02223999999296211171e-03,'[]');
INSERT INTO "stages" VALUES(4,'embed',5,9.59308200003761157859e-03,'[0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0]');
INSERT INTO "stages" VALUES(4,'judge',4,1.04509479999705945374e-02,'[0, 1, 0, 0, 0, 0, 0, 4, 0, 0, 0]');
INSERT INTO "stages" VALUES(4,'decide',3,5.14498300003651820588e-03,'[0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0]');
CREATE TABLE tallies (  -- a run summed up, as it first finished
            run_id INTEGER NOT NULL REFERENCES runs,
            source TEXT NOT NULL,  -- empty for all of them together
            body TEXT NOT NULL,
            PRIMARY KEY (run_id, source)
        );
INSERT INTO "tallies" VALUES(1,'','{"survivors": {"gather": 7, "dedupe": 7, "rules": 5, "embed": 4, "judge": 2, "teach": 2, "read": 2, "decide": 2}, "embedding": [0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0], "unjudged": 2, "cached": 0, "served": {"cross-encoder/ms-marco-MiniLM-L6-v2": 2}, "kept_domains": {"hive0.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(1,'hits','{"survivors": {"gather": 7, "dedupe": 7, "rules": 5, "embed": 4, "judge": 2, "teach": 2, "read": 2, "decide": 2}, "embedding": [0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0], "unjudged": 2, "cached": 0, "served": {"cross-encoder/ms-marco-MiniLM-L6-v2": 2}, "kept_domains": {"hive0.example": 1, "hive2.example": 1}}');
INSERT INTO "tallies" VALUES(2,'','{"survivors": {"gather": 7, "dedupe": 7, "rules": 5, "embed": 4, "judge": 4, "teach": 4, "read": 4, "decide": 4}, "embedding": [0, 0, 1, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 3, 1, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {"the local judge, version 2": 4}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1, "hive3.example": 1}}');
INSERT INTO "tallies" VALUES(2,'hits','{"survivors": {"gather": 7, "dedupe": 7, "rules": 5, "embed": 4, "judge": 4, "teach": 4, "read": 4, "decide": 4}, "embedding": [0, 0, 1, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 3, 1, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {"the local judge, version 2": 4}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1, "hive3.example": 1}}');
INSERT INTO "tallies" VALUES(3,'','{"survivors": {"gather": 7, "dedupe": 7, "rules": 5, "embed": 4, "judge": 4, "teach": 4, "read": 4, "decide": 4}, "embedding": [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 1, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {"the local judge, version 2": 4}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1, "hive3.example": 1}}');
INSERT INTO "tallies" VALUES(3,'hits','{"survivors": {"gather": 7, "dedupe": 7, "rules": 5, "embed": 4, "judge": 4, "teach": 4, "read": 4, "decide": 4}, "embedding": [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 1, 0, 0, 0, 0, 0, 0], "judge": [0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0], "unjudged": 0, "cached": 0, "served": {"the local judge, version 2": 4}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1, "hive3.example": 1}}');
INSERT INTO "tallies" VALUES(4,'','{"survivors": {"gather": 7, "dedupe": 7, "rules": 5, "embed": 5, "judge": 4, "teach": 4, "read": 4, "decide": 3}, "embedding": [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 1, 0, 0, 0, 0, 0, 0], "judge": [0, 1, 0, 0, 0, 0, 0, 4, 0, 0, 0], "unjudged": 0, "cached": 5, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1, "hive3.example": 1}}');
INSERT INTO "tallies" VALUES(4,'hits','{"survivors": {"gather": 7, "dedupe": 7, "rules": 5, "embed": 5, "judge": 4, "teach": 4, "read": 4, "decide": 3}, "embedding": [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 1, 0, 0, 0, 0, 0, 0], "judge": [0, 1, 0, 0, 0, 0, 0, 4, 0, 0, 0], "unjudged": 0, "cached": 5, "served": {}, "kept_domains": {"hive0.example": 1, "hive1.example": 1, "hive2.example": 1, "hive3.example": 1}}');
CREATE TABLE teaching_labels (  -- the events of the log that may teach, for looking them up
            label_id INTEGER PRIMARY KEY REFERENCES labels,
            question_id INTEGER NOT NULL,
            site TEXT NOT NULL
        );
CREATE TABLE teachings (
            candidate_id INTEGER PRIMARY KEY REFERENCES candidates,
            lift REAL NOT NULL,
            reason TEXT NOT NULL,
            dismissed INTEGER NOT NULL,
            seen INTEGER NOT NULL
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
CREATE TABLE vector_cache (key TEXT PRIMARY KEY, vector BLOB NOT NULL, at TEXT NOT NULL);
CREATE TABLE workspace (uid TEXT NOT NULL);
INSERT INTO "workspace" VALUES('009ba79192c8fcf83ff007bb1a1ba7b5');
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
INSERT INTO "sqlite_sequence" VALUES('runs',4);
INSERT INTO "sqlite_sequence" VALUES('candidates',28);
COMMIT;
