"""The database's tables as they are today. A change here needs a migration; a test compares the two."""

import sqlalchemy as sa

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("code", sa.String(8), nullable=False, index=True, unique=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("game_number", sa.Integer, nullable=False),
    sa.Column("seats", sa.JSON, nullable=False),
    sa.Column("clock", sa.JSON(none_as_null=True)),
    sa.Column("takeback", sa.JSON(none_as_null=True)),
    sa.Column("taken_back", sa.Boolean, nullable=False),
    sa.Column("hints", sa.Boolean, nullable=False),
    # When any process should look at the table, for a bot's turn or a clock, in seconds since the epoch.
    sa.Column("due_at", sa.Double, index=True),
    sa.Column("changed_at", sa.DateTime(timezone=True), nullable=False),
    # In `hands`: the poses, drawn block and fall of the turn in progress, and who last ran a bot's hand.
    sa.Column("turn", sa.JSON(none_as_null=True)),
    sa.Column("lease_holder", sa.Integer),
    sa.Column("lease_runner", sa.String(64)),
    sa.Column("lease_until", sa.DateTime(timezone=True)),
)

# A token stands for a holder, and each seat names its holder: seats can move or change hands, and tokens stay.
tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("holder", sa.Integer, nullable=False),
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    # The record with its moves and motion left out.
    sa.Column("head", sa.JSON, nullable=False),
)

# A row each, so that storing a move costs the same however much the game already holds.
moves = sa.Table(
    "moves",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("game_number", sa.Integer, primary_key=True),
    sa.Column("ply", sa.Integer, primary_key=True),
    sa.Column("move", sa.Text, nullable=False),
    # JSON, kept as text so that it is sent on unparsed.
    sa.Column("motion", sa.Text),
    sa.ForeignKeyConstraint(["table_id", "game_number"], ["games.table_id", "games.number"], ondelete="CASCADE"),
)

# The requests carried out at each version, by which any process knows a retry. A take-back leaves these rows alone.
receipts = sa.Table(
    "receipts",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("revision", sa.Integer, primary_key=True),
    sa.Column("digest", sa.String(64), nullable=False),
    sqlite_with_rowid=False,
)

classes = sa.Table(
    "classes",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("code", sa.String(8), nullable=False, index=True, unique=True),
    # Of the teacher's token.
    sa.Column("digest", sa.String(64), nullable=False),
    sa.Column("plan", sa.JSON, nullable=False),
    # How many have ever joined. No number is given twice, or a teacher's label would pass to another pupil.
    sa.Column("joined", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("changed_at", sa.DateTime(timezone=True), nullable=False),
    # Whether anybody who has the class's id may join it. Otherwise only the teacher adds pupils.
    sa.Column("open", sa.Boolean, nullable=False, server_default=sa.true()),
    # The assignments, and which of them is given now. If this is null, the plan is the only assignment.
    sa.Column("assigned", sa.JSON(none_as_null=True)),
    # When the teacher last changed the pupils or the assignments, in milliseconds. It tells which backup is newer.
    sa.Column("edited_at", sa.BigInteger, nullable=False, server_default="0"),
)

pupils = sa.Table(
    "pupils",
    metadata,
    sa.Column("class_id", sa.String(32), sa.ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    # Of the token from joining. It is random for a pupil whom the teacher added, and it never changes.
    sa.Column("digest", sa.String(64), nullable=False),
    # The pupil's own switches, or JSON's null.
    sa.Column("switches", sa.JSON, nullable=False),
    # When the pupil joined or last answered, in seconds since the epoch.
    sa.Column("active_at", sa.Double, nullable=False),
    # How many attempts the pupil has.
    sa.Column("stored", sa.Integer, nullable=False, server_default="0"),
    sa.Column("removed_at", sa.BigInteger),
    # The card's code is made from this and the teacher's token. Of the code and its token, only digests are stored.
    sa.Column("card_salt", sa.String(32)),
    sa.Column("card_digest", sa.String(64), index=True),
    sa.Column("card_token_digest", sa.String(64)),
)

# The key is the attempt's place in the course, so one that is sent twice is stored once.
attempts = sa.Table(
    "attempts",
    metadata,
    sa.Column("class_id", sa.String(32), primary_key=True),
    sa.Column("pupil", sa.Integer, primary_key=True),
    sa.Column("lesson", sa.String(16), primary_key=True),
    sa.Column("run", sa.Integer, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("retry", sa.Integer, primary_key=True),
    # The order of arrival among the pupil's attempts.
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("level", sa.Integer, nullable=False),
    sa.Column("seed", sa.BigInteger, nullable=False),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("mistake", sa.String(32)),
    sa.Column("orientation", sa.String(8)),
    sa.Column("version", sa.String(12)),
    sa.Column("at", sa.BigInteger),
    sa.ForeignKeyConstraint(["class_id", "pupil"], ["pupils.class_id", "pupils.number"], ondelete="CASCADE"),
)
