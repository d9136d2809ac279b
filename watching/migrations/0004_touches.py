from django.db import migrations

from stories.counting.triggers import watch


class Migration(migrations.Migration):
    dependencies = [("stories", "0013_tallies"), ("watching", "0003_following")]
    operations = [watch("watching_hit", ["article_id", "watch_id", "still_matches"], whose="watch")]
