from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.operations import AddConstraint, RemoveConstraint
from django.db.migrations.operations.fields import FieldOperation

from aggregator.models import Article
from stories.models import Touch
from tests.factories import make_article


def test_an_update_is_logged_with_what_it_replaced_if_a_count_depends_on_it(db):
    article = make_article("News", twin_key="old")
    Touch.objects.all().delete()

    Article.objects.update(title="Other news", twin_key="old")
    assert not Touch.objects.exists()

    Article.objects.update(twin_key="new")
    assert set(Touch.objects.values_list("article", "twin_key")) == {(article.pk, "old"), (article.pk, "new")}


def test_a_migration_that_may_rebuild_a_watched_table_comes_before_its_triggers(db):
    """On a site that is upgraded, it could otherwise run last, and SQLite would drop them."""
    graph, watched_by, altered_by = MigrationLoader(connection).graph, {}, []
    for key in dict.fromkeys(key for leaf in graph.leaf_nodes() for key in graph.forwards_plan(leaf)):
        for operation in graph.nodes[key].operations:
            if table := getattr(operation, "watched_table", None):
                watched_by[table] = key
            elif isinstance(operation, FieldOperation | AddConstraint | RemoveConstraint):
                altered_by.append((f"{key[0]}_{operation.model_name.lower()}", key))

    too_late = [
        key
        for table, key in altered_by
        if table in watched_by and key not in graph.forwards_plan(watched_by[table])
    ]
    assert watched_by
    assert not too_late
