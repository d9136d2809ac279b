"""Stored counts, and the triggers that log what they depend on."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from stories.counting.triggers import watch


class Migration(migrations.Migration):
    dependencies = [
        ("aggregator", "0014_failed_pages"),
        ("reading", "0011_earlier_apps"),
        ("stories", "0012_sentence_vectors"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True)),
                ("basis", models.CharField(blank=True, max_length=64)),
                ("choices", models.JSONField(default=list)),
                ("place", models.JSONField(default=list)),
                ("needs_from", models.BigIntegerField(default=0)),
                ("revision", models.BigIntegerField(default=0)),
                ("counted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("totals", models.JSONField(default=dict)),
                ("newest", models.JSONField(default=dict)),
                (
                    "reader",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Touch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("audience", models.TextField()),
                ("article", models.BigIntegerField()),
                ("twin_key", models.TextField()),
                ("story", models.BigIntegerField()),
                ("writer", models.BigIntegerField()),
            ],
            options={
                "verbose_name_plural": "touches",
                "indexes": [models.Index(fields=["audience", "writer"], name="touches_in_order")],
            },
        ),
        migrations.CreateModel(
            name="TallyBlock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("newest", models.BigIntegerField()),
                ("lists", models.TextField()),
                ("packed", models.BinaryField()),
                (
                    "tally",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to="stories.tally",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("tally", "number"), name="one_tally_block")],
            },
        ),
        watch(
            "aggregator_article",
            ["twin_key", "owner_id", "is_expired", "source", "lang", "topic", "published", "first_seen"],
            articles=["id"],
            twin_key="twin_key",
        ),
        watch("aggregator_entry", ["article_id", "feed_id"]),
        watch("aggregator_keepsake", ["article_id", "reader_id"], whose="reader"),
        watch("reading_mark", ["article_id", "reader_id", "read_at", "kept_unread"], whose="reader"),
        watch(
            "reading_filing",
            ["article_id", "app_id", "kind", "item_id"],
            articles=["article_id", "item_id"],
            whose="app",
        ),
        watch("stories_gist", ["article_id", "words"]),
        watch("stories_placement", ["article_id", "story_id"], story="story_id"),
        watch(
            "stories_correction",
            ["article_id", "reader_id", "story_id", "part"],
            story="story_id",
            whose="reader",
        ),
    ]
