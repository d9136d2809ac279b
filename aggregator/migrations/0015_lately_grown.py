from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("aggregator", "0014_failed_pages"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="provenance",
            index=models.Index(
                condition=models.Q(("added_at__isnull", False)), fields=["added_at"], name="lately_grown"
            ),
        ),
    ]
