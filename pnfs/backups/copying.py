"""Copies a site's rows between SQLite and PostgreSQL, which is the stricter about what a column holds."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.models import CharField, IntegerField, Max, Min, Model
from django.db.models.functions import Length

ROWS_AT_ONCE = 500
NOT_IN_POSTGRESQL = re.compile("[\0\ud800-\udfff]")
# Classes of SQLSTATE: bad data, a broken constraint, a limit of an index.
REFUSALS = ("22", "23", "54")
# Counts are tied to one database's log, and triggers write to that log as rows are copied.
LEFT_EMPTY = ("stories.TallyBlock", "stories.Tally", "stories.Touch")


def copy_to_sqlite(apps: Apps, target: str) -> None:
    with transaction.atomic(using=target):  # foreign keys are checked at its end, so order does not matter
        for model in _stored_models(apps):
            for batch in _batches(model, connection.alias):
                model._base_manager.using(target).bulk_create(batch)
        _empty_counts(apps, target)


def replace_in_postgresql(apps: Apps, source: str) -> list[str]:
    """Call it in a transaction. Returns a sentence for each kind of row that could not come as it was."""
    models, changes = _stored_models(apps), Counter[tuple[str, str]]()
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables, allow_cascade=True))
    for model in models:
        _widen_columns(model, source)
    for model in models:
        for batch in _batches(model, source):
            if not _insert(batch):
                changes.update((model._meta.db_table, change) for change in map(_fit, batch) if change)
    _empty_counts(apps, connection.alias)
    gather_statistics(apps)
    return [f"Rows of {table} {change}: {count}." for (table, change), count in changes.items()]


def gather_statistics(apps: Apps) -> None:
    """Tells PostgreSQL's planner what the tables hold. By old statistics, a query can take minutes."""
    tables = [connection.ops.quote_name(model._meta.db_table) for model in _stored_models(apps)]
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE {', '.join(tables)}")


def _stored_models(apps: Apps) -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if model._meta.managed]


def _empty_counts(apps: Apps, alias: str) -> None:
    for model in _stored_models(apps):
        if model._meta.label in LEFT_EMPTY:
            model._base_manager.using(alias).all().delete()


def _batches(model: type[Model], source: str) -> Iterator[list[Model]]:
    if model._meta.label in LEFT_EMPTY:
        return
    rows = model._base_manager.using(source).iterator(chunk_size=ROWS_AT_ONCE)
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        yield batch


def _widen_columns(model: type[Model], source: str) -> None:
    """SQLite enforces no length or range. Making room loses nothing, where cutting could merge two keys."""
    rows, quoted = model._base_manager.using(source), connection.ops.quote_name
    # SQLite's own stops counting at a NUL.
    connections[source].ensure_connection()
    connections[source].connection.create_function("LENGTH", 1, lambda text: len(text or ""))
    for field in model._meta.concrete_fields:
        wider = ""
        if isinstance(field, CharField) and field.max_length:
            longest = rows.aggregate(it=Max(Length(field.name), default=0))["it"]
            wider = f"varchar({longest})" if longest > field.max_length else ""
        elif isinstance(field, IntegerField) and not field.primary_key:
            least, most = connection.ops.integer_field_range(field.get_internal_type())
            found = rows.aggregate(least=Min(field.name, default=0), most=Max(field.name, default=0))
            wider = "bigint" if found["least"] < least or found["most"] > most else ""
        if wider:
            with connection.cursor() as cursor:
                table, column = quoted(model._meta.db_table), quoted(str(field.column))
                cursor.execute(f"ALTER TABLE {table} ALTER COLUMN {column} TYPE {wider}")


def _insert(rows: list[Model]) -> bool:
    """False if PostgreSQL refuses what one of them holds."""
    try:
        with transaction.atomic():
            type(rows[0])._base_manager.using(connection.alias).bulk_create(rows)
    except ValueError:  # psycopg2 refuses a NUL itself
        return False
    except DatabaseError as error:
        if not (getattr(error.__cause__, "pgcode", None) or "").startswith(REFUSALS):
            raise
        return False
    return True


def _fit(row: Model) -> str:
    """Inserts one row as nearly as it can, and says what that took."""
    held = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    storable = _storable(held)
    vars(row).update(storable)
    if not _insert([row]):
        return "left out, as PostgreSQL cannot hold or index them"
    return "" if storable == held else "with \ufffd for a character that PostgreSQL cannot hold"


def _storable(value: Any) -> Any:
    match value:
        case str():
            return NOT_IN_POSTGRESQL.sub("\ufffd", value)
        case list():
            return [_storable(each) for each in value]
        case dict():
            return {_storable(key): _storable(each) for key, each in value.items()}
    return value
