from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_app_filings"),
    ]

    operations = [
        migrations.AddField(
            model_name="apppassword",
            name="known_folders",
            field=models.JSONField(default=list),
        ),
    ]
