"""Stories, and what is stored of each article for grouping, comparing and searching."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from aggregator.models import Article


class SearchText(models.Model):
    """An article's search words, between spaces. The database keeps its full-text index in step with them."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="search_text")
    head = models.TextField()  # what ranks highest: the headline, the teaser, the main names and phrases
    body = models.TextField()  # its text, and then the word forms of its language

    def __str__(self) -> str:
        return str(self.article)


class HasAny(models.Lookup):
    """Whether a text has any of several substrings, letter for letter."""

    lookup_name = "has_any"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        text, params = self.process_lhs(compiler, connection)
        test = f"{'instr' if connection.vendor == 'sqlite' else 'strpos'}({text}, %s) > 0"
        # One CASE and not many ORs, which SQLite refuses past a depth of 1,000.
        cases = f"WHEN {test} THEN 1 " * len(self.rhs)
        return f"CASE {cases}ELSE 0 END = 1", [each for needle in self.rhs for each in (*params, needle)]


class Gist(models.Model):
    """What an article is about, in the form that `stories.about.matcher` gives it."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="gist")
    words = models.TextField()
    is_stale = models.BooleanField(default=False)  # copied from the search index by an upgrade

    class Meta:
        indexes = [models.Index(fields=["article"], condition=models.Q(is_stale=True), name="stale_gists")]

    def __str__(self) -> str:
        return str(self.article)


Gist._meta.get_field("words").register_lookup(HasAny)


class Surname(models.Model):
    """A person whom an article names in full, or a bare word that may yet prove to be someone's surname."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    key = models.CharField(max_length=100)
    person = models.CharField(max_length=100, blank=True)  # as `person_mark` gives their name
    published = models.DateTimeField()  # the article's, for the index

    class Meta:
        indexes = [models.Index(fields=["key", "published"], name="surnames_in_time")]

    def __str__(self) -> str:
        return self.person or self.key


class SearchLanguage(models.Model):
    """A language whose word forms the index holds. A word that no article has is tried in all these."""

    lang = models.CharField(max_length=8, primary_key=True)
    stale_below = models.BigIntegerField(null=True)  # articles with lower ids are yet to get their forms

    def __str__(self) -> str:
        return self.lang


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


class Story(models.Model):
    """One event. It stores no title or count, as those depend on which of its articles a reader may see."""

    # Always a live story, so that an old address leads on in one step.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    # Set on a story that a reader made by correcting others. It has `Correction`s and no `Placement`s.
    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # Where such a story's address leads once its corrections are taken back.
    made_from = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "stories"

    def __str__(self) -> str:
        return f"Story {self.pk}"


class Placement(models.Model):
    """An analysed article's place in a story. Its reprints are the articles that share its `twin_key`."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="placement")
    story = models.ForeignKey(Story, models.CASCADE, related_name="placements")
    # The article's twin key before grouping and after it, so that a former reprint can get its own back.
    own_key = models.CharField(max_length=64, db_index=True)
    given_key = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"{self.article} in {self.story}"


class Relation(models.Model):
    """Two articles that grouping found close, though not one event. Their stories are related.

    It joins articles and not stories, so it outlives merges and splits, and shows only to who may see both.
    """

    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    other = models.ForeignKey(Article, models.CASCADE, related_name="+")
    likeness = models.FloatField()  # higher is closer

    def __str__(self) -> str:
        return f"{self.article} is near {self.other}"


class GroupingTurn(models.Model):
    """The one row that a worker locks while it groups a batch."""

    def __str__(self) -> str:
        return "The turn to group"


class StoredSketch(models.Model):
    """What grouping compares: an article's `Sketch` and its `Wording`, packed."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="sketch")
    packed = models.BinaryField()
    words = models.BinaryField(default=b"")
    names = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return str(self.article)


class Correction(models.Model):
    """A reader has put an article, and so its twins, in a story of their own. Grouping cannot move it.

    Where they took a whole story, its articles share a `part`. The story that grouping now has most of a part
    in comes along, and so the reports that arrive later do too.
    """

    reader = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="corrections", db_index=False
    )
    article = models.ForeignKey(Article, models.CASCADE, related_name="corrections")
    story = models.ForeignKey(Story, models.CASCADE, related_name="corrections")
    part = models.BigIntegerField(null=True)  # only a label

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "article"], name="one_correction")]

    def __str__(self) -> str:
        return f"{self.reader} put {self.article} in {self.story}"


class Statements(models.Model):
    """An article's sentences, packed for comparing them with others."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="statements")
    packed = models.BinaryField()
    checksum = models.PositiveBigIntegerField()  # of the text that the offsets are in
    # Embeddings of the first statements, once someone has read the story, and their model's fingerprint.
    vectors = models.BinaryField(default=b"")
    encoder = models.CharField(max_length=64, blank=True, default="")

    def __str__(self) -> str:
        return str(self.article)


class WordCorrelations(models.Model):
    """Which words go together in the house's recent articles, or in one reader's."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    arrays = models.BinaryField()  # npz
    article_count = models.PositiveIntegerField()
    built_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.built_at)


class Touch(models.Model):
    """A note that a row changed on which counts depend. The triggers of `stories.counting` write these."""

    audience = models.TextField()  # whose counts: "reader:1", "app:2", "watch:3" or, if empty, everyone's
    # What the row named, or 0 or empty. Not foreign keys, as those could not name what has been deleted.
    article = models.BigIntegerField()
    twin_key = models.TextField()
    story = models.BigIntegerField()
    writer = models.BigIntegerField()  # the id of PostgreSQL's transaction; 0 on SQLite

    class Meta:
        verbose_name_plural = "touches"
        indexes = [models.Index(fields=["audience", "writer"], name="touches_in_order")]

    def __str__(self) -> str:
        return f"Touch {self.pk}"


class Tally(models.Model):
    """Some counts, as they were at a place in the log of touches. Deleting one only causes a recount."""

    name = models.CharField(max_length=100, unique=True)
    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # What it was counted under: see `tally.Counting`.
    basis = models.CharField(max_length=64, blank=True)  # a digest
    choices = models.JSONField(default=list)
    place = models.JSONField(default=list)  # a `touches.Place`
    needs_from = models.BigIntegerField(default=0)  # touches before this one may be deleted
    revision = models.BigIntegerField(default=0)
    counted_at = models.DateTimeField(default=timezone.now)
    totals = models.JSONField(default=dict)  # by the name of a list
    newest = models.JSONField(default=dict)  # the same: the latest time of what is counted in it

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return self.name


class TallyBlock(models.Model):
    """What a run of stories or articles adds to a tally, so that it can be taken off when they change."""

    tally = models.ForeignKey(Tally, models.CASCADE, related_name="blocks", db_index=False)
    number = models.BigIntegerField()
    newest = models.BigIntegerField()  # the latest time in its lines
    lists = models.TextField()  # those that its lines name, for finding it
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tally", "number"], name="one_tally_block")]

    def __str__(self) -> str:
        return f"Block {self.number} of {self.tally}"


TallyBlock._meta.get_field("lists").register_lookup(HasAny)
