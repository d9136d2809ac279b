import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Article",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scope", models.CharField(max_length=30)),
                ("url", models.TextField(blank=True)),
                ("url_key", models.CharField(max_length=64)),
                ("twin_key", models.CharField(db_index=True, max_length=64)),
                ("title", models.CharField(max_length=500)),
                ("source", models.CharField(max_length=300)),
                ("author", models.CharField(blank=True, max_length=300)),
                ("teaser", models.CharField(blank=True, max_length=400)),
                ("picture_url", models.TextField(blank=True)),
                ("lang", models.CharField(max_length=8)),
                (
                    "topic",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("world", "World"),
                            ("national", "National"),
                            ("politics", "Politics"),
                            ("business", "Business"),
                            ("technology", "Technology"),
                            ("entertainment", "Entertainment"),
                            ("sports", "Sports"),
                            ("science", "Science"),
                            ("health", "Health"),
                        ],
                        max_length=20,
                    ),
                ),
                ("published", models.DateTimeField()),
                ("first_seen", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "origin",
                    models.CharField(
                        choices=[("page", "Page"), ("feed", "Feed"), ("excerpt", "Excerpt")],
                        default="excerpt",
                        max_length=10,
                    ),
                ),
                ("page_error", models.TextField(blank=True)),
                (
                    "pasted_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pasted",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("domain", models.CharField(max_length=255, unique=True)),
                ("free_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("claimed_by", models.UUIDField(null=True)),
                ("cooldown_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("rebuffs", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="ArticleBody",
            fields=[
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="body",
                        serialize=False,
                        to="aggregator.article",
                    ),
                ),
                ("html", models.TextField(blank=True)),
                ("enclosures", models.JSONField(default=list)),
                ("related", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.TextField()),
                ("url_key", models.CharField(max_length=64, unique=True)),
                ("is_house", models.BooleanField(default=False)),
                (
                    "topic",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("world", "World"),
                            ("national", "National"),
                            ("politics", "Politics"),
                            ("business", "Business"),
                            ("technology", "Technology"),
                            ("entertainment", "Entertainment"),
                            ("sports", "Sports"),
                            ("science", "Science"),
                            ("health", "Health"),
                        ],
                        max_length=20,
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=300)),
                ("folder", models.CharField(blank=True, max_length=300)),
                ("paused", models.BooleanField(default=False)),
                ("own_title", models.CharField(blank=True, max_length=300)),
                ("first_name", models.CharField(blank=True, max_length=300)),
                ("home_url", models.TextField(blank=True)),
                ("etag", models.TextField(blank=True)),
                ("last_modified", models.TextField(blank=True)),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now, null=True)),
                ("poll_interval", models.DurationField(default=datetime.timedelta(seconds=3600))),
                ("last_success_at", models.DateTimeField(null=True)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="feeds",
                        to="aggregator.site",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="article",
            name="site",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="articles", to="aggregator.site"
            ),
        ),
        migrations.CreateModel(
            name="SiteRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("host", models.CharField(max_length=255)),
                ("scope", models.CharField(max_length=30)),
                ("layouts", models.JSONField(default=list)),
                ("repeats", models.JSONField(default=list)),
                ("is_pinned", models.BooleanField(default=False)),
                ("pages", models.PositiveIntegerField(default=0)),
                ("pages_surveyed", models.PositiveIntegerField(default=0)),
                ("doubted_at", models.DateTimeField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("host", "scope"), name="one_rule_per_host_and_scope")
                ],
            },
        ),
        migrations.CreateModel(
            name="Sample",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("base", models.TextField()),
                ("title", models.CharField(max_length=500)),
                ("text_mark", models.CharField(max_length=32)),
                ("evidence", models.JSONField(null=True)),
                ("page", models.BinaryField()),
                ("first_result", models.BinaryField()),
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sample",
                        to="aggregator.article",
                    ),
                ),
                (
                    "site_rule",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="samples",
                        to="aggregator.siterule",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_own", models.BooleanField(default=True)),
                ("title", models.CharField(blank=True, max_length=300)),
                ("folder", models.CharField(blank=True, max_length=300)),
                (
                    "topic",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("world", "World"),
                            ("national", "National"),
                            ("politics", "Politics"),
                            ("business", "Business"),
                            ("technology", "Technology"),
                            ("entertainment", "Entertainment"),
                            ("sports", "Sports"),
                            ("science", "Science"),
                            ("health", "Health"),
                        ],
                        max_length=20,
                    ),
                ),
                ("paused_at", models.DateTimeField(null=True)),
                ("hidden", models.BooleanField(default=False)),
                (
                    "feed",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to="aggregator.feed",
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("publisher", models.CharField(blank=True, max_length=300)),
                ("guid_mark", models.BigIntegerField(default=0)),
                ("link_mark", models.BigIntegerField(default=0)),
                ("title_mark", models.BigIntegerField(default=0)),
                ("text_mark", models.BigIntegerField(default=0)),
                ("claimed_date", models.DateTimeField(null=True)),
                (
                    "article",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="aggregator.article",
                    ),
                ),
                (
                    "feed",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="aggregator.feed",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("article", "feed"), name="one_entry_per_feed")
                ],
            },
        ),
        migrations.CreateModel(
            name="Keepsake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="aggregator.article"
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("article", "reader"), name="one_keepsake")],
            },
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(fields=["published", "id"], name="aggregator__publish_0e225e_idx"),
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(fields=["topic", "published", "id"], name="aggregator__topic_0aa2ff_idx"),
        ),
        migrations.AddConstraint(
            model_name="article",
            constraint=models.UniqueConstraint(fields=("url_key", "scope"), name="one_article_per_scope"),
        ),
        migrations.AddConstraint(
            model_name="subscription",
            constraint=models.UniqueConstraint(fields=("reader", "feed"), name="one_subscription"),
        ),
    ]
