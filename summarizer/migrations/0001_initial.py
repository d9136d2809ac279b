import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("aggregator", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("terms", models.BinaryField()),
                ("pairs", models.BinaryField()),
                ("embedding", models.BinaryField(default=b"")),
                ("keywords", models.JSONField()),
                ("keyphrases", models.JSONField(default=list)),
                ("chains", models.JSONField()),
                ("entities", models.JSONField(default=list)),
                ("summary", models.JSONField(default=list)),
                ("mind_map", models.JSONField(default=dict)),
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="analysis",
                        to="aggregator.article",
                    ),
                ),
            ],
        ),
    ]
