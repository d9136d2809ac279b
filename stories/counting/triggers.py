"""The triggers that write a `Touch` for each change to a row on which counts depend.

Unlike a call in the code, a trigger cannot be forgotten by a bulk update, a cascade or an undo. SQLite drops
a table's triggers when a migration rebuilds it, so a migration that changes a watched table's columns must
be followed by `watch` again. Migrations call this module, so it knows nothing of today's models.
"""

from collections.abc import Sequence
from typing import Any

from django.db import migrations

EVENTS = {"INSERT": ["NEW"], "DELETE": ["OLD"], "UPDATE": ["OLD", "NEW"]}  # and the rows that each has


def watch(
    table: str,
    columns: Sequence[str],
    *,
    articles: Sequence[str] = ("article_id",),
    twin_key: str = "",
    story: str = "",
    whose: str = "",
) -> migrations.RunPython:
    """An operation that logs the table's inserts, its deletes, and the updates that change these `columns`.

    The next three name the columns that a touch copies. `whose` is the foreign key to its audience.
    """

    def log(rows: list[str], writer: str) -> str:
        selects = [
            "SELECT {}, COALESCE({}, 0), {}, {}, {}".format(
                f"'{whose}:' || {row}.{whose}_id" if whose else "''",
                f"{row}.{article}",
                f"{row}.{twin_key}" if twin_key else "''",
                f"{row}.{story}" if story else "0",
                writer,
            )
            for row in rows
            for article in articles
        ]
        target = "stories_touch (audience, article, twin_key, story, writer)"
        return f"INSERT INTO {target} {' UNION '.join(selects)};"

    def differs(operator: str) -> str:
        return " OR ".join(f"OLD.{column} {operator} NEW.{column}" for column in columns)

    def drop(apps: Any, schema_editor: Any) -> None:
        for event in EVENTS:
            is_sqlite, name = schema_editor.connection.vendor == "sqlite", _name(table, event)
            schema_editor.execute(
                f"DROP TRIGGER IF EXISTS {name}" if is_sqlite else f"DROP FUNCTION IF EXISTS {name} CASCADE"
            )

    def create(apps: Any, schema_editor: Any) -> None:
        drop(apps, schema_editor)
        for event, rows in EVENTS.items():
            name = _name(table, event)
            trigger = f"CREATE TRIGGER {name} AFTER {event} ON {table} FOR EACH ROW"
            if schema_editor.connection.vendor == "sqlite":
                when = f"WHEN {differs('IS NOT')}" if event == "UPDATE" else ""
                schema_editor.execute(f"{trigger} {when} BEGIN {log(rows, '0')} END")
                continue
            body = log(rows, "txid_current()")
            if event == "UPDATE":  # not in a WHEN, which would keep a restore from widening those columns
                body = f"IF {differs('IS DISTINCT FROM')} THEN {body} END IF;"
            function = f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql"
            schema_editor.execute(f"{function} AS $$ BEGIN {body} RETURN NULL; END $$")
            schema_editor.execute(f"{trigger} EXECUTE FUNCTION {name}()")

    operation = migrations.RunPython(create, drop)
    vars(operation)["watched_table"] = table  # for the test of the order of migrations
    return operation


def _name(table: str, event: str) -> str:
    return f"{table}_touch_on_{event.lower()}"
