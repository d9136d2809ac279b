"""The full-text index. SQLite drops the triggers if a later migration rebuilds the table."""

from typing import Any

from django.db import migrations

ADD = "INSERT INTO stories_fts (rowid, head, body) VALUES (new.article_id, new.head, new.body);"
REMOVE = "INSERT INTO stories_fts (stories_fts, rowid, head, body) VALUES ('delete', old.article_id, old.head, old.body);"
STATEMENTS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE stories_fts USING fts5"
        "(head, body, content=stories_searchtext, content_rowid=article_id, tokenize=ascii, columnsize=0)",
        f"CREATE TRIGGER stories_fts_insert AFTER INSERT ON stories_searchtext BEGIN {ADD} END",
        f"CREATE TRIGGER stories_fts_delete AFTER DELETE ON stories_searchtext BEGIN {REMOVE} END",
        f"CREATE TRIGGER stories_fts_update AFTER UPDATE ON stories_searchtext BEGIN {REMOVE} {ADD} END",
    ],
    "postgresql": [
        "ALTER TABLE stories_searchtext ADD COLUMN words tsvector "
        "GENERATED ALWAYS AS (to_tsvector('simple', head || '0gap0' || body)) STORED",
        "CREATE INDEX stories_searchtext_words ON stories_searchtext USING gin (words)",
    ],
}


def create_index(apps: Any, schema_editor: Any) -> None:
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("stories", "0001_initial")]
    operations = [migrations.RunPython(create_index)]
