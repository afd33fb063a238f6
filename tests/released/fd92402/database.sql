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
INSERT INTO "attempts" VALUES('2ce15eaae61da87b1f87',1,'compass',0,0,0,0,2,1099511627776,'N',NULL,'N');
INSERT INTO "attempts" VALUES('2ce15eaae61da87b1f87',1,'compass',0,1,0,1,2,1099511627777,'E',NULL,'E');
INSERT INTO "attempts" VALUES('2ce15eaae61da87b1f87',1,'stand',0,0,0,2,2,1099511627776,'NW@d1.2','overhang','NW');
INSERT INTO "attempts" VALUES('2ce15eaae61da87b1f87',1,'stand',0,0,1,3,2,1099511627776,'NW@b1.3',NULL,'NW');
INSERT INTO "attempts" VALUES('2ce15eaae61da87b1f87',2,'naming',0,0,0,0,2,1099511627776,'ES','swapped','SE');
INSERT INTO "attempts" VALUES('2ce15eaae61da87b1f87',2,'naming',0,0,1,1,2,1099511627776,'ES','swapped','SE');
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
INSERT INTO "classes" VALUES('74481f1ba1d56418ce82','NFWDD4G','dbb44089fc620ae0c9ff079d3cbff314eee1c4c4c43fde3300554690d96df2ea','{"lessons": ["compass", "picture", "words", "naming", "updown", "camera", "stand", "views"], "switches": {"flat": false, "side": "words", "compass": true, "fixed_camera": false, "tasks": 8}, "language": "en"}',0,0,'2026-12-29 02:45:09.965366');
INSERT INTO "classes" VALUES('2ce15eaae61da87b1f87','CB4Z3WR','4ff72689dd82b9907d948dd4f0aac1edc9eec8d1ae4ca26d9b2b6b6bf86997cd','{"lessons": ["compass", "naming", "stand"], "switches": {"flat": true, "side": "words", "compass": true, "fixed_camera": false, "tasks": 2}, "language": "pl"}',3,6,'2026-12-29 02:45:10.047384');
CREATE TABLE games (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	head JSON NOT NULL, 
	CONSTRAINT pk_games PRIMARY KEY (table_id, number), 
	CONSTRAINT fk_games_tables FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('880fc8d184993c93c73a',1,'{"format": 1, "game": "stacko", "players": ["\u0141ucja \ud83e\udd8a", "\u674e", "Zo\u00eb"], "options": {"mode": "steady", "match": "symbols"}, "setup": {"tower": ["Y1 G2 G2", "BD R4 Y1", "RS Y3 Y4", "GS RD B2", "R3 Y2 RR", "B3 GD Y4", "B1 R2 B2", "R2 R3 YD", "G4 Y3 YR", "B1 R4 W", "R1 G1 G3", "GR YS BR", "G1 R1 G4", "BS G3 B4", "B3 B4 Y2"]}, "moves": []}');
INSERT INTO "games" VALUES('caadd3446ef1c50ab0df',1,'{"format": 1, "game": "stacko", "players": ["\u0141ucja \ud83e\udd8a", "Jo\u00e3o <b>"], "options": {"mode": "steady", "match": "off"}, "setup": {"tower": ["B3 G2 GR", "Y2 Y3 GS", "BD R1 B4", "Y2 B4 G1", "G3 W G3"]}, "moves": [], "end": {"seat": 0, "reason": "resign"}}');
INSERT INTO "games" VALUES('caadd3446ef1c50ab0df',2,'{"format": 1, "game": "stacko", "players": ["Jo\u00e3o <b>", "\u0141ucja \ud83e\udd8a"], "options": {"mode": "steady", "match": "off"}, "setup": {"tower": ["RR B4 YR", "G1 B1 G2", "R1 RS B2", "GD W B3", "BS Y2 R1"]}, "moves": [], "end": {"seat": 0, "reason": "resign"}}');
INSERT INTO "games" VALUES('caadd3446ef1c50ab0df',3,'{"format": 1, "game": "stacko", "players": ["\u0141ucja \ud83e\udd8a", "Jo\u00e3o <b>"], "options": {"mode": "steady", "match": "off"}, "setup": {"tower": ["R1 BD G4", "B3 Y3 GR", "B4 GD B3", "B2 B4 R3", "G1 Y2 Y3"]}, "moves": []}');
INSERT INTO "games" VALUES('06d44faec0421ac31490',1,'{"format": 1, "game": "stacko", "players": ["\u0141ucja \ud83e\udd8a", "Jo\u00e3o <b>"], "options": {"mode": "steady", "match": "off"}, "setup": {"tower": ["R1 Y2 Y1", "Y3 BR GR", "G2 B3 BD", "GD G4 G3", "G2 B3 B2"]}, "moves": [], "end": {"seat": 1, "reason": "resign"}}');
INSERT INTO "games" VALUES('1d5bc889f468e62c61df',1,'{"format": 1, "game": "stacko", "players": ["Bot (easy)", "\u0141ucja \ud83e\udd8a"], "options": {"mode": "steady", "match": "off"}, "setup": {"tower": ["YS G2 YR", "Y1 Y4 Y2", "Y3 RS G4", "Y1 Y4 B2", "B3 GR RR"]}, "moves": []}');
INSERT INTO "games" VALUES('a7f957b809e3c2f8ddb4',1,'{"format": 1, "game": "stacko", "players": ["\u0141ucja \ud83e\udd8a", "Zo\u00eb", "\u674e"], "options": {"mode": "steady", "match": "off"}, "setup": {"tower": ["B4 G3 YR", "B3 R3 BR", "B1 Y2 B3", "R4 B2 RR", "Y4 R1 GS"]}, "moves": []}');
INSERT INTO "games" VALUES('129a9488be5d1bf2ef57',1,'{"format": 1, "game": "stacko", "players": ["\u0141ucja \ud83e\udd8a", "Rui"], "options": {"mode": "steady", "match": "off"}, "setup": {"tower": ["R1 B3 BS", "G2 Y1 B1", "GS G1 YD", "G3 GD Y4", "Y3 G2 R2"]}, "moves": []}');
INSERT INTO "games" VALUES('59291ae7cb84affadca6',1,'{"format": 1, "game": "stacko", "players": ["\u0141ucja \ud83e\udd8a", "Player 2", "Bot (medium)"], "options": {"mode": "steady", "match": "off"}, "setup": {"tower": ["R3 Y4 R1", "G1 G4 Y2", "G2 B2 W", "B1 BS R2", "RD G1 R4"]}, "moves": []}');
INSERT INTO "games" VALUES('091642b7c1a609312ba7',1,'{"format": 1, "game": "stacko", "players": ["\u0141ucja \ud83e\udd8a", "Ola"], "options": {"mode": "steady", "match": "off"}, "setup": {"tower": ["B2 R2 YD", "Y4 R3 B1", "B1 B3 B3", "RS B2 RD", "G3 Y1 R4"]}, "moves": []}');
INSERT INTO "games" VALUES('f3c6d7033a795f8efe7d',1,'{"format": 1, "game": "stacko", "players": ["\u0141ucja \ud83e\udd8a", "Jo\u00e3o <b>"], "options": {"mode": "hands", "match": "off"}, "setup": {"tower": ["G1 YR Y1", "R1 Y4 B4", "B1 B3 G1", "B2 Y3 GR"], "thickness": [14.906, 15.067, 14.987, 15.052, 14.9, 14.989, 15.044, 14.946, 15.089, 15.08, 14.906, 14.905]}, "moves": [], "motion": []}');
INSERT INTO "games" VALUES('b215899b4473f1859944',1,'{"format": 1, "game": "stacko", "players": ["P1"], "options": {"mode": "hands", "match": "off"}, "setup": {"tower": ["G1 YR Y1", "R1 Y4 B4", "B1 B3 G1", "B2 Y3 GR"], "thickness": [14.906, 15.067, 14.987, 15.052, 14.9, 14.989, 15.044, 14.946, 15.089, 15.08, 14.906, 14.905]}, "moves": [], "motion": []}');
INSERT INTO "games" VALUES('599765e297ca8c5a914f',1,'{"format": 1, "game": "stacko", "players": ["Bot (easy)", "\u0141ucja \ud83e\udd8a"], "options": {"mode": "hands", "match": "off"}, "setup": {"tower": ["G1 YR Y1", "R1 Y4 B4", "B1 B3 G1", "B2 Y3 GR"], "thickness": [14.906, 15.067, 14.987, 15.052, 14.9, 14.989, 15.044, 14.946, 15.089, 15.08, 14.906, 14.905]}, "moves": [], "motion": []}');
INSERT INTO "games" VALUES('6a7fb92c282b520566a2',1,'{"format": 1, "game": "angles", "players": ["\u0141ucja \ud83e\udd8a", "Jo\u00e3o <b>"], "options": {"hand": "spread", "stuck": "pass", "side": "words", "reading": "path"}, "setup": {"hands": [["ED", "DS", "DW", "SU", "SD", "UW", "EU", "ES", "NU", "SE", "UN", "NW"], ["US", "ND", "SW", "WS", "UE", "DN", "DE", "NE", "EN", "WN", "WU", "WD"]]}, "moves": []}');
INSERT INTO "games" VALUES('78240d29c0817ceb58ed',1,'{"format": 1, "game": "angles", "players": ["\u0141ucja \ud83e\udd8a", "Ana"], "options": {"hand": "pile", "stuck": "out", "side": "words", "reading": "corner"}, "setup": {"hands": [["ED", "DS", "DW", "SU", "SD", "UW", "EU", "ES", "NU", "SE", "UN", "NW"], ["US", "ND", "SW", "WS", "UE", "DN", "DE", "NE", "EN", "WN", "WU", "WD"]]}, "moves": []}');
INSERT INTO "games" VALUES('8db14d3adf7547464bf0',1,'{"format": 1, "game": "angles", "players": ["P1"], "options": {"hand": "spread", "stuck": "pass", "side": "picture", "reading": "corner"}, "setup": {"hands": [["DN", "DS", "WS", "NW", "EN", "NE", "ND", "ES", "WU", "US", "NU", "WN", "UE", "SE", "WD", "UN", "UW", "ED", "DW", "SU", "SD", "DE", "EU", "SW"]]}, "moves": []}');
INSERT INTO "games" VALUES('738677a7bb52b69887ab',1,'{"format": 1, "game": "stacko", "players": ["\u0141ucja \ud83e\udd8a", "Jo\u00e3o <b>"], "options": {"mode": "steady", "match": "off"}, "setup": {"tower": ["R3 Y3 B1", "Y1 G2 YS", "B1 Y2 GR", "BR R2 G4", "GS RD B4"]}, "moves": []}');
CREATE TABLE moves (
	table_id VARCHAR(32) NOT NULL, 
	game_number INTEGER NOT NULL, 
	ply INTEGER NOT NULL, 
	move TEXT NOT NULL, 
	motion TEXT, 
	CONSTRAINT pk_moves PRIMARY KEY (table_id, game_number, ply), 
	CONSTRAINT fk_moves_games FOREIGN KEY(table_id, game_number) REFERENCES games (table_id, number) ON DELETE CASCADE
);
INSERT INTO "moves" VALUES('880fc8d184993c93c73a',1,1,'10a-a',NULL);
INSERT INTO "moves" VALUES('880fc8d184993c93c73a',1,2,'10c-b=B',NULL);
INSERT INTO "moves" VALUES('caadd3446ef1c50ab0df',1,1,'1a-a',NULL);
INSERT INTO "moves" VALUES('caadd3446ef1c50ab0df',2,1,'1a-a',NULL);
INSERT INTO "moves" VALUES('06d44faec0421ac31490',1,1,'1a-a',NULL);
INSERT INTO "moves" VALUES('1d5bc889f468e62c61df',1,1,'1a-c',NULL);
INSERT INTO "moves" VALUES('a7f957b809e3c2f8ddb4',1,1,'1a-a',NULL);
INSERT INTO "moves" VALUES('a7f957b809e3c2f8ddb4',1,2,'1c-b',NULL);
INSERT INTO "moves" VALUES('129a9488be5d1bf2ef57',1,1,'1a-a',NULL);
INSERT INTO "moves" VALUES('129a9488be5d1bf2ef57',1,2,'1c-b',NULL);
INSERT INTO "moves" VALUES('f3c6d7033a795f8efe7d',1,1,'1b-a','{"poses":[[0.0,7.5,25.0,0.0,0.0,0.0,1.0],[0.0,67.5,25.0,0.0,0.0,0.0,1.0],[0.0,7.5,-25.0,0.0,0.0,0.0,1.0],[-25.0,22.5,0.0,0.0,0.707107,0.0,0.707107],[0.0,22.5,0.0,0.0,0.707107,0.0,0.707107],[25.0,22.5,0.0,0.0,0.707107,0.0,0.707107],[0.0,37.5,25.0,0.0,0.0,0.0,1.0],[0.0,37.5,0.0,0.0,0.0,0.0,1.0],[0.0,37.5,-25.0,0.0,0.0,0.0,1.0],[-25.0,52.5,0.0,0.0,0.707107,0.0,0.707107],[0.0,52.5,0.0,0.0,0.707107,0.0,0.707107],[25.0,52.5,0.0,0.0,0.707107,0.0,0.707107]],"tracks":[{"id":0,"keys":[[0,0.0,7.5,25.0,0.0,0.0,0.0,1.0],[1,0.0,7.5,25.0,0.0,0.0,0.0,1.0]]}]}');
INSERT INTO "moves" VALUES('b215899b4473f1859944',1,1,'1b-a','{"poses":[[0.0,7.5,25.0,0.0,0.0,0.0,1.0],[0.0,67.5,25.0,0.0,0.0,0.0,1.0],[0.0,7.5,-25.0,0.0,0.0,0.0,1.0],[-25.0,22.5,0.0,0.0,0.707107,0.0,0.707107],[0.0,22.5,0.0,0.0,0.707107,0.0,0.707107],[25.0,22.5,0.0,0.0,0.707107,0.0,0.707107],[0.0,37.5,25.0,0.0,0.0,0.0,1.0],[0.0,37.5,0.0,0.0,0.0,0.0,1.0],[0.0,37.5,-25.0,0.0,0.0,0.0,1.0],[-25.0,52.5,0.0,0.0,0.707107,0.0,0.707107],[0.0,52.5,0.0,0.0,0.707107,0.0,0.707107],[25.0,52.5,0.0,0.0,0.707107,0.0,0.707107]],"tracks":[{"id":0,"keys":[[0,0.0,7.5,25.0,0.0,0.0,0.0,1.0],[1,0.0,7.5,25.0,0.0,0.0,0.0,1.0]]}]}');
INSERT INTO "moves" VALUES('b215899b4473f1859944',1,2,'2b-b',NULL);
INSERT INTO "moves" VALUES('6a7fb92c282b520566a2',1,1,'DS@a2.3',NULL);
INSERT INTO "moves" VALUES('6a7fb92c282b520566a2',1,2,'DE@a2.6',NULL);
INSERT INTO "moves" VALUES('78240d29c0817ceb58ed',1,1,'US@a2.1',NULL);
INSERT INTO "moves" VALUES('78240d29c0817ceb58ed',1,2,'DS@a2.6',NULL);
INSERT INTO "moves" VALUES('8db14d3adf7547464bf0',1,1,'DE@a1.3',NULL);
INSERT INTO "moves" VALUES('8db14d3adf7547464bf0',1,2,'WU@a1.6=DN',NULL);
CREATE TABLE pupils (
	class_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	digest VARCHAR(64) NOT NULL, 
	progress JSON NOT NULL, 
	active_at DOUBLE NOT NULL, 
	CONSTRAINT pk_pupils PRIMARY KEY (class_id, number), 
	CONSTRAINT fk_pupils_classes FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "pupils" VALUES('2ce15eaae61da87b1f87',1,'420427211351756cd57c3cf451d15adb7e7f1d17f3ce0adcdd0d4545f4a58cd7','{"lesson": "stand", "done": 1, "finished": ["compass"], "stuck": false, "tally": {"score": {"tasks": 3, "right": 2}, "lessons": {"compass": {"tasks": 2, "right": 2}, "stand": {"tasks": 1, "right": 0}}, "orientations": {"N": {"tasks": 1, "right": 1}, "E": {"tasks": 1, "right": 1}, "NW": {"tasks": 1, "right": 0}}, "mistakes": {"overhang": 1}}}',1.79851231003518915174e+09);
INSERT INTO "pupils" VALUES('2ce15eaae61da87b1f87',2,'1e3e59e36469c963ed897068c315d42e2bfb6256a6abd0d78d076190a785af31','{"lesson": "naming", "done": 0, "finished": [], "stuck": true, "tally": {"score": {"tasks": 1, "right": 0}, "lessons": {"naming": {"tasks": 1, "right": 0}}, "orientations": {"SE": {"tasks": 1, "right": 0}}, "mistakes": {"swapped": 1}}}',1.79851231004853963856e+09);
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
INSERT INTO "receipts" VALUES('06d44faec0421ac31490',0,0,'eba11bda3097c0de631dc8f309fe19eb6d4add89ea7bf05f5c9b5761e87da588');
INSERT INTO "receipts" VALUES('06d44faec0421ac31490',1,1,'675976241ab51d1d4b2fd74469478aa806829515b50cb19405e074106743aca8');
INSERT INTO "receipts" VALUES('091642b7c1a609312ba7',0,1,'39accef4e2fde03bffa3deeab7177ab62a24c65088e0e556d59b968fd6269bcd');
INSERT INTO "receipts" VALUES('129a9488be5d1bf2ef57',0,1,'eba11bda3097c0de631dc8f309fe19eb6d4add89ea7bf05f5c9b5761e87da588');
INSERT INTO "receipts" VALUES('129a9488be5d1bf2ef57',1,2,'eab0d4d977cfda3c20056e454ab023bf62f7292864c99ea751b57d8a2ca3cd19');
INSERT INTO "receipts" VALUES('129a9488be5d1bf2ef57',2,3,'483e97f9daf3bf65137cf8032efa4a2023bf3beb58dda60cc2c7972aeaf44922');
INSERT INTO "receipts" VALUES('129a9488be5d1bf2ef57',2,4,'bc614e1fd035e4c4e0df88907b1c95e3206ef149039acf434a0248ee3581cee8');
INSERT INTO "receipts" VALUES('59291ae7cb84affadca6',0,0,'4187bcf109a5fbfeeb043c6ae86b2cd70ae28a8240a7969c4b818f2b64a9b0f6');
INSERT INTO "receipts" VALUES('599765e297ca8c5a914f',0,0,'397faa9e416caf615c2ccdeff1145743cf2ff2eb2f6e6fa1cd2d7621cb881e90');
INSERT INTO "receipts" VALUES('6a7fb92c282b520566a2',0,0,'a77c6687013a26d03a022c75e2ae43c4ac434d4a1f9cf88fe78a0ca393c7d51e');
INSERT INTO "receipts" VALUES('6a7fb92c282b520566a2',1,1,'1e0078b0738343266f6c726342b71ad5e405628999d726dac71d1933f60999b5');
INSERT INTO "receipts" VALUES('78240d29c0817ceb58ed',0,1,'6dcdd4ed171248ab9a940d3ccb9b7c1885f10a3efaaa984eb6be8bb62164d38a');
INSERT INTO "receipts" VALUES('78240d29c0817ceb58ed',1,2,'0ea8d2db35a0500034198822afd119679db7cdafabc0e3a6de2b30bd062ff3b3');
INSERT INTO "receipts" VALUES('880fc8d184993c93c73a',0,0,'7f847759e1a9832a06dea89dd2ece8f082a7f98a3ac9ffb90bd772eb0d1e991a');
INSERT INTO "receipts" VALUES('880fc8d184993c93c73a',1,1,'809271212ece890ed54b686ea1f424f9f34ee389809459651d6cbb053f3c717b');
INSERT INTO "receipts" VALUES('880fc8d184993c93c73a',2,2,'3886d56a74c0003c604b9a3deae8e64c85ee4ad9972ccf438521313d9f622898');
INSERT INTO "receipts" VALUES('880fc8d184993c93c73a',3,3,'956494ca98a678b96aaa98b6d2e64ad3b0e5aa26c5ca1a39891e88cc61067fac');
INSERT INTO "receipts" VALUES('8db14d3adf7547464bf0',0,0,'d65070c4f28e0b827b9712b9c63617484dbbbfcc81b37132aaff2ff152c90de0');
INSERT INTO "receipts" VALUES('8db14d3adf7547464bf0',1,1,'8ee4a59c3f28d3d469b30646946a3903f2167927b2b0575d77d7fdfd62ab6672');
INSERT INTO "receipts" VALUES('a7f957b809e3c2f8ddb4',0,2,'eba11bda3097c0de631dc8f309fe19eb6d4add89ea7bf05f5c9b5761e87da588');
INSERT INTO "receipts" VALUES('a7f957b809e3c2f8ddb4',1,3,'eab0d4d977cfda3c20056e454ab023bf62f7292864c99ea751b57d8a2ca3cd19');
INSERT INTO "receipts" VALUES('a7f957b809e3c2f8ddb4',2,4,'115249662452a6d8ff56c02269b4a97399061b61cfe2d3cbba5cd57cd4e688f0');
INSERT INTO "receipts" VALUES('a7f957b809e3c2f8ddb4',2,5,'25ab834814bcc5de4ba8b8be78e05cac1550d9dfb13336e96858b398d6cc25f9');
INSERT INTO "receipts" VALUES('b215899b4473f1859944',0,0,'637e3de15ff7c0149ea281cafb7271777366e52ba56c83177a04b1254dce1dc3');
INSERT INTO "receipts" VALUES('caadd3446ef1c50ab0df',0,0,'eba11bda3097c0de631dc8f309fe19eb6d4add89ea7bf05f5c9b5761e87da588');
INSERT INTO "receipts" VALUES('caadd3446ef1c50ab0df',1,1,'1994b0df0f5f8ff5bc02c18fa9ecac267e0f1a5d145bf37f77f1262a3c722e2d');
INSERT INTO "receipts" VALUES('caadd3446ef1c50ab0df',2,2,'03d263711c7b87bb044abb6966133885d098897eab25564c668c3f96df3b7600');
INSERT INTO "receipts" VALUES('caadd3446ef1c50ab0df',3,3,'99f1dfb0980a2a613c46007a42f1aa04ab2afb3f6196cdbaba4377f08841bec3');
INSERT INTO "receipts" VALUES('caadd3446ef1c50ab0df',4,4,'e00f069c97f037fd9b1d6509b1409e79b8504cd603a09992c6eeb41f39873859');
INSERT INTO "receipts" VALUES('caadd3446ef1c50ab0df',5,5,'03d263711c7b87bb044abb6966133885d098897eab25564c668c3f96df3b7600');
INSERT INTO "receipts" VALUES('f3c6d7033a795f8efe7d',0,0,'8431cbe3ae2220ea24b6ab76c43b79a39dad340f4065b6bbd6fbcdcb44dd6734');
INSERT INTO "receipts" VALUES('f3c6d7033a795f8efe7d',1,1,'804efe85040f9f85591097970774cf9a22f7d6f036670a0031b33e6edbf44385');
INSERT INTO "receipts" VALUES('f3c6d7033a795f8efe7d',2,2,'a581e80390a3511d32eafc5cd129092f04d5a77a3658e1cdacac1e9103cc3f4d');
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
INSERT INTO "tables" VALUES('880fc8d184993c93c73a','9GXY7B',4,4,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "\u674e", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Zo\u00eb", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,1,0,NULL,'2026-12-29 02:45:09.258559',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('caadd3446ef1c50ab0df','PH9CBR',6,6,3,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Jo\u00e3o <b>", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:45:09.332158',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('06d44faec0421ac31490','PNNBCX',2,2,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Jo\u00e3o <b>", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:45:09.368785',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('1d5bc889f468e62c61df','T74H77',1,1,1,'[{"name": "Bot (easy)", "holder": null, "bot": "easy", "stand_in": null, "claim": null}, {"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:45:09.396496',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('a7f957b809e3c2f8ddb4','QVDHCY',2,6,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Zo\u00eb", "holder": 1, "bot": null, "stand_in": null, "claim": "cff9f9c3aa8b54a0c7c1e6727066f6d0d7292ec201d59bd66a594e8fb554cfcd"}, {"name": "\u674e", "holder": 2, "bot": null, "stand_in": null, "claim": "f7c153f5f20398bee63bd9a5086d40620636122ae8f0e413be9c844aea6c440b"}]',NULL,'{"seat": 0, "ply": 0, "revision": 5, "agreed": [0, 1]}',0,1,NULL,'2026-12-29 02:45:09.488527',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('129a9488be5d1bf2ef57','KJ7WHC',2,5,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Rui", "holder": 1, "bot": null, "stand_in": null, "claim": "e7c4008d2ed943f3e92a807e9228bb0609dd5178d1b6b156693c3d47b2c8e154"}]',NULL,NULL,0,0,NULL,'2026-12-29 02:45:09.542886',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('59291ae7cb84affadca6','7MJPTT',0,1,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Player 2", "holder": null, "bot": null, "stand_in": null, "claim": null}, {"name": "Bot (medium)", "holder": null, "bot": "medium", "stand_in": null, "claim": null}]','{"seconds": 3600, "deadline": null, "expired": false}',NULL,0,0,NULL,'2026-12-29 02:45:09.566483',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('091642b7c1a609312ba7','YFJBX9',0,2,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Ola", "holder": 1, "bot": null, "stand_in": "easy", "claim": "0e2b508f90904722cc39c0eb5d809a15ca22e62ffebb2ff64e0d5951cef799f2"}]',NULL,NULL,0,0,NULL,'2026-12-29 02:45:09.592372',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('f3c6d7033a795f8efe7d','F9B4ZH',3,3,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Jo\u00e3o <b>", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:45:09.664048','{"poses": [[0.0, 7.5, 25.0, 0.0, 0.0, 0.0, 1.0], [2.0, 67.5, 25.0, 0.0, 0.0, 0.0, 1.0], [0.0, 7.5, -25.0, 0.0, 0.0, 0.0, 1.0], [-24.5, 22.5, 0.0, 0.0, 0.707107, 0.0, 0.707107], [0.5, 22.5, 0.0, 0.0, 0.707107, 0.0, 0.707107], [25.5, 22.5, 0.0, 0.0, 0.707107, 0.0, 0.707107], [1.0, 37.5, 25.0, 0.0, 0.0, 0.0, 1.0], [1.0, 37.5, 0.0, 0.0, 0.0, 0.0, 1.0], [1.0, 37.5, -25.0, 0.0, 0.0, 0.0, 1.0], [-23.5, 52.5, 0.0, 0.0, 0.707107, 0.0, 0.707107], [1.5, 52.5, 0.0, 0.0, 0.707107, 0.0, 0.707107], [26.5, 52.5, 0.0, 0.0, 0.707107, 0.0, 0.707107]], "drawn": "2b", "toppled": null}',NULL,NULL,NULL);
INSERT INTO "tables" VALUES('b215899b4473f1859944','QG7SSV',1,1,1,'[{"name": "P1", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:45:09.696482','{"poses": null, "drawn": null, "toppled": "1a"}',NULL,NULL,NULL);
INSERT INTO "tables" VALUES('599765e297ca8c5a914f','VDKRYT',1,1,1,'[{"name": "Bot (easy)", "holder": null, "bot": "easy", "stand_in": null, "claim": null}, {"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:45:09.745840','{"poses": null, "drawn": "3a", "toppled": null}',0,'tab-1','2026-12-29 02:45:19.732633');
INSERT INTO "tables" VALUES('6a7fb92c282b520566a2','D3WGZX',2,2,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Jo\u00e3o <b>", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:45:09.792623',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('78240d29c0817ceb58ed','7BRNBS',2,3,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Ana", "holder": 1, "bot": null, "stand_in": null, "claim": "d3b9c6eed82b68f88fb3c0ad02f9e932ffada01d963cfc49b01ad684b23e63be"}]',NULL,NULL,0,0,NULL,'2026-12-29 02:45:09.852845',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('8db14d3adf7547464bf0','KGMBZN',2,2,1,'[{"name": "P1", "holder": 0, "bot": null, "stand_in": null, "claim": null}]',NULL,NULL,0,0,NULL,'2026-12-29 02:45:09.896995',NULL,NULL,NULL,NULL);
INSERT INTO "tables" VALUES('738677a7bb52b69887ab','7J3TCZ',0,0,1,'[{"name": "\u0141ucja \ud83e\udd8a", "holder": 0, "bot": null, "stand_in": null, "claim": null}, {"name": "Jo\u00e3o <b>", "holder": 0, "bot": null, "stand_in": null, "claim": null}]','{"seconds": 5, "deadline": 1798512315.13485, "expired": false}',NULL,0,0,1798512315.13485,'2026-12-29 02:45:10.135024',NULL,NULL,NULL,NULL);
CREATE TABLE tokens (
	table_id VARCHAR(32) NOT NULL, 
	digest VARCHAR(64) NOT NULL, 
	holder INTEGER NOT NULL, 
	CONSTRAINT pk_tokens PRIMARY KEY (table_id, digest), 
	CONSTRAINT fk_tokens_tables FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('880fc8d184993c93c73a','0e003d7e35153adcc6b317e52348accc43b86fcaa2ed06f960d623545666e375',0);
INSERT INTO "tokens" VALUES('caadd3446ef1c50ab0df','7ff7c1f7393243dee27da748a976d6f04176f2f6596774bf62202d1c2ee4c96f',0);
INSERT INTO "tokens" VALUES('06d44faec0421ac31490','bac3911cc0ca0044f8caa0cd5cbbb7f61f57411ac5326042dd57ee1ba4b1dd8a',0);
INSERT INTO "tokens" VALUES('1d5bc889f468e62c61df','dde13355523fea8c6b765accc51f9c16780df89c443fa5a42e827c8df86a239a',0);
INSERT INTO "tokens" VALUES('a7f957b809e3c2f8ddb4','c27a219736279a8fa0b01bf32d948297bcc37f5af5b065951ed6d601f1c810b4',0);
INSERT INTO "tokens" VALUES('a7f957b809e3c2f8ddb4','cff9f9c3aa8b54a0c7c1e6727066f6d0d7292ec201d59bd66a594e8fb554cfcd',1);
INSERT INTO "tokens" VALUES('a7f957b809e3c2f8ddb4','f7c153f5f20398bee63bd9a5086d40620636122ae8f0e413be9c844aea6c440b',2);
INSERT INTO "tokens" VALUES('129a9488be5d1bf2ef57','1cbba30d566dd31aa113ea89147b797db87c1bdb22beec3f897011d511b9854a',0);
INSERT INTO "tokens" VALUES('129a9488be5d1bf2ef57','e7c4008d2ed943f3e92a807e9228bb0609dd5178d1b6b156693c3d47b2c8e154',1);
INSERT INTO "tokens" VALUES('59291ae7cb84affadca6','6d996b8749e8cf34e996599ab43b28878cfb9f41c9c7c39b2e5b3f53e886c97b',0);
INSERT INTO "tokens" VALUES('091642b7c1a609312ba7','800da4e90610966fb294a83dda02b48291b3b5fa07f73e4a995fe8e9188fe3a9',0);
INSERT INTO "tokens" VALUES('091642b7c1a609312ba7','0e2b508f90904722cc39c0eb5d809a15ca22e62ffebb2ff64e0d5951cef799f2',1);
INSERT INTO "tokens" VALUES('f3c6d7033a795f8efe7d','ea597a913de7585f954d8e182bc60cb0bdb2493be7ce6376b5974d3d3178dce6',0);
INSERT INTO "tokens" VALUES('b215899b4473f1859944','3dd1ed98d31600acffa5252f978d65ea877bdaf87a184b6b1d6ca11da8c1a663',0);
INSERT INTO "tokens" VALUES('599765e297ca8c5a914f','17621b5684829553e43314301fef56ae10ad093ad5e19ff80eb67c429f1f5bd7',0);
INSERT INTO "tokens" VALUES('6a7fb92c282b520566a2','1697314623e46877a37136dfc363c3a1da6e0283cf3d07bed703d206a884b74a',0);
INSERT INTO "tokens" VALUES('78240d29c0817ceb58ed','348f4510f432847b3065ffdd2c118048873027ef9b2ac687d2289b20edac7bde',0);
INSERT INTO "tokens" VALUES('78240d29c0817ceb58ed','d3b9c6eed82b68f88fb3c0ad02f9e932ffada01d963cfc49b01ad684b23e63be',1);
INSERT INTO "tokens" VALUES('8db14d3adf7547464bf0','90387feb9fd3aeb9858f33d09b5dcb479eeba9f6a496e3c6d2c1f1d61cae1989',0);
INSERT INTO "tokens" VALUES('738677a7bb52b69887ab','9a3a0fc2830c2199b575c902913db941ca02b4cc46a0f4e65899f395ddf2c819',0);
CREATE UNIQUE INDEX ix_tables_code ON tables (code);
CREATE INDEX ix_tables_due_at ON tables (due_at);
CREATE UNIQUE INDEX ix_classes_code ON classes (code);
COMMIT;
