import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("aggregator", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SqliteSearchIndex",
            fields=[
                (
                    "article",
                    models.OneToOneField(
                        db_column="rowid",
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="sqlite_index",
                        serialize=False,
                        to="aggregator.article",
                    ),
                ),
                ("query", models.TextField(db_column="stories_fts")),
            ],
            options={
                "db_table": "stories_fts",
                "managed": False,
            },
        ),
        migrations.CreateModel(
            name="SearchText",
            fields=[
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="search_text",
                        serialize=False,
                        to="aggregator.article",
                    ),
                ),
                ("head", models.TextField()),
                ("body", models.TextField()),
            ],
        ),
    ]
