from django.db import models

from aggregator.models import Article


class SearchText(models.Model):
    """An article's search words, between spaces. The database keeps its full-text index in step with them."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="search_text")
    head = models.TextField()  # what it is about: the headline, the teaser, the main names and phrases
    body = models.TextField()

    def __str__(self) -> str:
        return str(self.article)


class SqliteSearchIndex(models.Model):
    """The FTS5 table, so that queries can join it. The column named after the table takes the query."""

    article = models.OneToOneField(
        Article, models.DO_NOTHING, primary_key=True, db_column="rowid", related_name="sqlite_index"
    )
    query = models.TextField(db_column="stories_fts")

    class Meta:
        managed = False
        db_table = "stories_fts"

    def __str__(self) -> str:
        return str(self.article)
