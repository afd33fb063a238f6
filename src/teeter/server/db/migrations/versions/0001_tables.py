"""Tables, tokens, games, moves and receipts."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String(32)),
        sa.Column("code", sa.String(8), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("game_number", sa.Integer, nullable=False),
        sa.Column("seats", sa.JSON, nullable=False),
        sa.Column("clock", sa.JSON(none_as_null=True)),
        sa.Column("takeback", sa.JSON(none_as_null=True)),
        sa.Column("taken_back", sa.Boolean, nullable=False),
        sa.Column("hints", sa.Boolean, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("changed_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("turn", sa.JSON(none_as_null=True)),
        sa.Column("lease_holder", sa.Integer),
        sa.Column("lease_runner", sa.String(64)),
        sa.Column("lease_until", sa.DateTime(timezone=True)),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
    )
    op.create_index("ix_tables_code", "tables", ["code"], unique=True)
    op.create_index("ix_tables_due_at", "tables", ["due_at"])
    _create_part("tokens", sa.Column("digest", sa.String(64)), sa.Column("holder", sa.Integer, nullable=False))
    _create_part("games", sa.Column("number", sa.Integer), sa.Column("head", sa.JSON, nullable=False))
    _create_part(
        "receipts",
        sa.Column("version", sa.Integer),
        sa.Column("revision", sa.Integer),
        sa.Column("digest", sa.String(64), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "moves",
        sa.Column("table_id", sa.String(32)),
        sa.Column("game_number", sa.Integer),
        sa.Column("ply", sa.Integer),
        sa.Column("move", sa.Text, nullable=False),
        sa.Column("motion", sa.Text),
        sa.PrimaryKeyConstraint("table_id", "game_number", "ply", name="pk_moves"),
        sa.ForeignKeyConstraint(
            ["table_id", "game_number"], ["games.table_id", "games.number"], name="fk_moves_games", ondelete="CASCADE"
        ),
    )


def _create_part(name: str, *columns: sa.Column[Any], sqlite_with_rowid: bool = True) -> None:
    """Rows that belong to one table of players, and go when it does. All but the last column are the key."""
    op.create_table(
        name,
        sa.Column("table_id", sa.String(32)),
        *columns,
        sa.PrimaryKeyConstraint("table_id", *(key.name for key in columns[:-1]), name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name=f"fk_{name}_tables", ondelete="CASCADE"),
        sqlite_with_rowid=sqlite_with_rowid,
    )
