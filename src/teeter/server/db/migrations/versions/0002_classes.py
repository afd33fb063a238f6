"""Classes, their pupils, and the pupils' attempts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "classes",
        sa.Column("id", sa.String(32)),
        sa.Column("code", sa.String(8), nullable=False),
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("plan", sa.JSON, nullable=False),
        sa.Column("joined", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_classes"),
    )
    op.create_index("ix_classes_code", "classes", ["code"], unique=True)
    op.create_table(
        "pupils",
        sa.Column("class_id", sa.String(32)),
        sa.Column("number", sa.Integer),
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("progress", sa.JSON, nullable=False),
        sa.Column("active_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("class_id", "number", name="pk_pupils"),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], name="fk_pupils_classes", ondelete="CASCADE"),
    )
    op.create_table(
        "attempts",
        sa.Column("class_id", sa.String(32)),
        sa.Column("pupil", sa.Integer),
        sa.Column("lesson", sa.String(16)),
        sa.Column("run", sa.Integer),
        sa.Column("number", sa.Integer),
        sa.Column("retry", sa.Integer),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("level", sa.Integer, nullable=False),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("mistake", sa.String(32)),
        sa.Column("orientation", sa.String(8)),
        sa.PrimaryKeyConstraint("class_id", "pupil", "lesson", "run", "number", "retry", name="pk_attempts"),
        sa.ForeignKeyConstraint(
            ["class_id", "pupil"], ["pupils.class_id", "pupils.number"], name="fk_attempts_pupils", ondelete="CASCADE"
        ),
    )
