"""Pupils' cards, assignments, and the version and date of each attempt."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("classes", sa.Column("open", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("classes", sa.Column("assigned", sa.JSON))
    op.add_column("classes", sa.Column("edited_at", sa.BigInteger, nullable=False, server_default="0"))
    # `progress` held only sums of the attempts. It gets a new use, because SQLite before 3.35 cannot drop a column.
    op.execute("ALTER TABLE pupils RENAME COLUMN progress TO switches")
    op.add_column("pupils", sa.Column("stored", sa.Integer, nullable=False, server_default="0"))
    op.add_column("pupils", sa.Column("removed_at", sa.BigInteger))
    op.add_column("pupils", sa.Column("card_salt", sa.String(32)))
    op.add_column("pupils", sa.Column("card_digest", sa.String(64)))
    op.add_column("pupils", sa.Column("card_token_digest", sa.String(64)))
    op.create_index("ix_pupils_card_digest", "pupils", ["card_digest"])
    op.add_column("attempts", sa.Column("version", sa.String(12)))
    op.add_column("attempts", sa.Column("at", sa.BigInteger))
    op.execute(
        "UPDATE pupils SET switches = 'null', stored = (SELECT count(*) FROM attempts"
        " WHERE attempts.class_id = pupils.class_id AND attempts.pupil = pupils.number)"
    )
