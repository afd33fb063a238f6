BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE attempts (
	class_id VARCHAR(32) NOT NULL, 
	pupil INTEGER NOT NULL, 
	lesson VARCHAR(16) NOT NULL, 
	run INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	retry INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	level INTEGER NOT NULL, 
	seed BIGINT NOT NULL, 
	answer TEXT NOT NULL, 
	mistake VARCHAR(32), 
	orientation VARCHAR(8), 
	CONSTRAINT pk_attempts PRIMARY KEY (class_id, pupil, lesson, run, number, retry), 
	CONSTRAINT fk_attempts_pupils FOREIGN KEY(class_id, pupil) REFERENCES pupils (class_id, number) ON DELETE CASCADE
);
INSERT INTO "attempts" VALUES('f59e6a8a497d0ea45176',1,'naming',0,0,0,0,1,183603670,'SW','swapped','WS');
INSERT INTO "attempts" VALUES('f59e6a8a497d0ea45176',1,'naming',0,0,1,1,1,183603670,'WS',NULL,'WS');
CREATE TABLE classes (
	id VARCHAR(32) NOT NULL, 
	code VARCHAR(8) NOT NULL, 
	digest VARCHAR(64) NOT NULL, 
	"plan" JSON NOT NULL, 
	joined INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	changed_at DATETIME NOT NULL, 
	CONSTRAINT pk_classes PRIMARY KEY (id)
);
INSERT INTO "classes" VALUES('f59e6a8a497d0ea45176','3FWSPYD','e64b5feeeb22d6f44fc99475875f2f7f9408ecf2eb31d626945d6dda9207f419','{"lessons": ["naming"], "switches": {"flat": false, "side": "words", "compass": true, "fixed_camera": false, "tasks": 2}, "language": "en"}',1,3,'2026-12-29 02:54:14.111250');
CREATE TABLE games (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	head JSON NOT NULL, 
	CONSTRAINT pk_games PRIMARY KEY (table_id, number), 
	CONSTRAINT fk_games_tables FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('7c339811df7bfa7271ce',1,'{"format": 1, "game": "stacko", "players": ["Ola"], "options": {"mode": "hands", "match": "off"}, "setup": {"tower": ["G1 YR Y1", "R1 Y4 B4", "B1 B3 G1", "B2 Y3 GR", "R2 BS YD"], "thickness": [14.9, 15.1, 14.9, 14.9, 15.1, 14.9, 14.9, 15.1, 14.9, 14.9, 15.1, 14.9, 14.9, 15.1, 14.9]}, "moves": [], "motion": []}');
INSERT INTO "games" VALUES('9c5d43d8f04660ee3cc5',1,'{"format": 1, "game": "stacko", "players": ["\u0141ucja \ud83e\udd8a", "Rui"], "options": {"mode": "steady", "match": "symbols"}, "setup": {"tower": ["G1 RR G4", "R1 B2 R1", "B3 G3 GR", "GD YD BR", "BS Y2 YS", "Y4 Y2 B4", "G3 BD R4", "Y4 G2 RS", "R3 R4 B4", "B1 G1 YR", "Y3 G2 Y1", "Y3 GS B2", "G4 W R3", "R2 R2 Y1", "B1 B3 RD"]}, "moves": []}');
INSERT INTO "games" VALUES('490fb7dd503e104329d7',1,'{"format": 1, "game": "angles", "players": ["Jo\u00e3o", "Rui"], "options": {"hand": "pile", "stuck": "pass", "side": "words", "reading": "corner"}, "setup": {"hands": [["NU", "WN", "UE", "SE", "NE", "DW", "DE", "EU", "SW", "ED", "DS", "UN"], ["ND", "EN", "UW", "WU", "ES", "SU", "NW", "SD", "WD", "US", "WS", "DN"]]}, "moves": [], "end": {"seat": 1, "reason": "resign"}}');
INSERT INTO "games" VALUES('9ae14323b21412127d9d',1,'{"format": 1, "game": "angles", "players": ["Ana"], "options": {"hand": "spread", "stuck": "pass", "side": "words", "reading": "corner"}, "setup": {"hands": [["NE", "NW", "NU", "ND", "EN", "ES", "EU", "ED", "SE", "SW", "SU", "SD", "WN", "WS", "WU", "WD", "UN", "UE", "US", "UW", "DN", "DE", "DS", "DW"]]}, "moves": []}');
INSERT INTO "games" VALUES('6f5549e0ee3b9f54d68b',1,'{"format": 1, "game": "stacko", "players": ["In\u00eas", "Bo"], "options": {"mode": "steady", "match": "standard"}, "setup": {"tower": ["R1 R2 R3", "R1 R2 R3", "R4 G1 G2", "G3 G4 B1"]}, "moves": []}');
INSERT INTO "games" VALUES('9aea6837092e3b3f575c',1,'{"format": 1, "game": "angles", "players": ["\u0141ucja \ud83e\udd8a", "Zo\u00eb"], "options": {"hand": "spread", "stuck": "pass", "side": "words", "reading": "corner"}, "setup": {"hands": [["SU", "UN", "WS", "EU", "DE", "WN", "ED", "WD", "UE", "EN", "DW", "US"], ["UW", "SD", "SE", "NE", "DN", "NU", "NW", "WU", "DS", "SW", "ES", "ND"]]}, "moves": []}');
CREATE TABLE moves (
	table_id VARCHAR(32) NOT NULL, 
	game_number INTEGER NOT NULL, 
	ply INTEGER NOT NULL, 
	move TEXT NOT NULL, 
	motion TEXT, 
	CONSTRAINT pk_moves PRIMARY KEY (table_id, game_number, ply), 
	CONSTRAINT fk_moves_games FOREIGN KEY(table_id, game_number) REFERENCES games (table_id, number) ON DELETE CASCADE
);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,1,'NW@d1.1',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,2,'SW@c4.1',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,3,'US@b3.1',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,4,'UN@a1.1',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,5,'SD@d4.2',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,6,'WN@c2.2',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,7,'DN@b1.3',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,8,'DS@a3.3',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,9,'DE@a4.3',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,10,'ND@c1.3',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,11,'UW@c4.2',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,12,'SU@d4.3',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,13,'DW@d1.4',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,14,'SE@a4.4',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,15,'WU@d3.4',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,16,'EU@b2.4',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,17,'UE@a1.4',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,18,'ES@b4.5',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,19,'NE@c1.5',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,20,'NU@a2.5',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,21,'WD@d2.6',NULL);
INSERT INTO "moves" VALUES('9ae14323b21412127d9d',1,22,'ED@b1.6',NULL);
CREATE TABLE pupils (
	class_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	digest VARCHAR(64) NOT NULL, 
	progress JSON NOT NULL, 
	active_at DOUBLE NOT NULL, 
	CONSTRAINT pk_pupils PRIMARY KEY (class_id, number), 
	CONSTRAINT fk_pupils_classes FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "pupils" VALUES('f59e6a8a497d0ea45176',1,'c0c622820a71e1f01a725213a67dadb907eb01818cde908e9eea37fe0077561f','{"lesson": "naming", "done": 1, "finished": [], "stuck": false, "tally": {"score": {"tasks": 1, "right": 0}, "lessons": {"naming": {"tasks": 1, "right": 0}}, "orientations": {"WS": {"tasks": 1, "right": 0}}, "mistakes": {"swapped": 1}}}',1.79851285414754772187e+09);
CREATE TABLE receipts (
	table_id VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	digest VARCHAR(64) NOT NULL, 
	CONSTRAINT pk_receipts PRIMARY KEY (table_id, version, revision), 
	CONSTRAINT fk_receipts_tables FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "receipts" VALUES('490fb7dd503e104329d7',0,0,'f7aec6b0dd34daded79cdbe8951f1a96853a9164502ad1f3acc5beb998ab0dd8');
INSERT INTO "receipts" VALUES('7c339811df7bfa7271ce',0,0,'a5880e711c613d624c89091e412f86f8cb86f4d3cef3c377080dc5c911ef5630');
INSERT INTO "receipts" VALUES('7c339811df7bfa7271ce',1,1,'d4e3cb9df037fb2aa06e4fc0e3648d8a2eed5911e7f49cbc9ce0eeb7beb78d72');
INSERT INTO "receipts" VALUES('7c339811df7bfa7271ce',2,2,'4848a75adc1ef07d5e07086d982966de644d1888fcc5c0200754213c551b7cff');
CREATE TABLE tables (
	id VARCHAR(32) NOT NULL, 
	code VARCHAR(8) NOT NULL, 
	version INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	game_number INTEGER NOT NULL, 
	seats JSON NOT NULL, 
	clock JSON, 
	takeback JSON, 
	taken_back BOOLEAN NOT NULL, 
	hints BOOLEAN NOT NULL, 
	due_at DOUBLE, 
	changed_at DATETIME NOT NULL, 
	turn JSON, 
	lease_holder INTEGER, 
	lease_runner VARCHAR(64), 
	lease_until DATETIME, 
	CONSTRAINT pk_tables PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('7c339811df7bfa7271ce','7QKTX3',3,3,1,'[{"name": "Ola", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,1,0,NULL,'2026-12-29 02:53:18.197671',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('9c5d43d8f04660ee3cc5','P7XDYR',0,0,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Rui", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:53:31.220683',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('490fb7dd503e104329d7','CQFY7Q',1,1,1,'[{"name": "Jo\u00e3o", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Rui", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:53:44.947709',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('9ae14323b21412127d9d','PJY9J7',0,0,1,'[{"name": "Ana", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:53:47.357681',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('6f5549e0ee3b9f54d68b','WQDNGW',0,0,1,'[{"name": "In\u00eas", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Bo", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:54:20.596313',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('9aea6837092e3b3f575c','X9TS7V',0,1,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Zo\u00eb", "holder": 1, "bot": null, "stand_in": null, "claim": "5f71d54bc50525460c8624662f5eb02eaf5b0ac648f63544a9a95388b9c329f1"}]',NULL,NULL,0,0,NULL,'2026-12-29 02:54:29.812396',NULL,NULL,NULL,NULL);
CREATE TABLE tokens (
	table_id VARCHAR(32) NOT NULL, 
	digest VARCHAR(64) NOT NULL, 
	holder INTEGER NOT NULL, 
	CONSTRAINT pk_tokens PRIMARY KEY (table_id, digest), 
	CONSTRAINT fk_tokens_tables FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('7c339811df7bfa7271ce','099d472982eee6e021dcc7588f5b24cae9d1859ad95fde5c0aca4c50ea2b9d37',0);
INSERT INTO "tokens" VALUES('9c5d43d8f04660ee3cc5','629eadca395535b7b3a75aafc4c80214eb7a1b2715dc53d506db9e7b7fb86ff8',0);
INSERT INTO "tokens" VALUES('490fb7dd503e104329d7','6d4a6cca0d49e2d512738289c8465a6b0e90ab57e4495250de3540aeea34a49d',0);
INSERT INTO "tokens" VALUES('9ae14323b21412127d9d','e0d2fde0aacdf37b3c8c2e4dd13446c7c182466e1bd6a4c297b8ea14d9793c34',0);
INSERT INTO "tokens" VALUES('6f5549e0ee3b9f54d68b','c4f46e7cb094caeb34455c75a315036e185f74763f822541a7cfc8051cc4ea5f',0);
INSERT INTO "tokens" VALUES('9aea6837092e3b3f575c','1ba6741a75f57dd496aadc069116275621330e61643274bc14722bf822b3d99e',0);
INSERT INTO "tokens" VALUES('9aea6837092e3b3f575c','5f71d54bc50525460c8624662f5eb02eaf5b0ac648f63544a9a95388b9c329f1',1);
CREATE UNIQUE INDEX ix_tables_code ON tables (code);
CREATE INDEX ix_tables_due_at ON tables (due_at);
CREATE UNIQUE INDEX ix_classes_code ON classes (code);
COMMIT;
