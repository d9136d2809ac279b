import zlib
from dataclasses import asdict

from django.db import models
from django.db.models import Q

from accounts.models import Reader
from aggregator.models.articles import HOUSE, Article
from aggregator.news_filter.refiltering import Copy
from aggregator.news_filter.rules import Layout, Rule


class SiteRuleQuerySet(models.QuerySet["SiteRule"]):
    def visible_to(self, reader: Reader) -> "SiteRuleQuerySet":
        """The house's rules, and those learned from the reader's own articles."""
        own = Sample.objects.filter(article__in=Article.objects.visible_to(reader))
        return self.filter(Q(scope=HOUSE) | Q(pk__in=own.values("site_rule")))


class SiteRule(models.Model):
    """How one host's pages are filtered, as one scope has learned it."""

    host = models.CharField(max_length=255)
    scope = models.CharField(max_length=30)
    layouts = models.JSONField(default=list)
    repeats = models.JSONField(default=list)
    is_pinned = models.BooleanField(default=False)  # learning leaves it alone
    pages = models.PositiveIntegerField(default=0)
    pages_surveyed = models.PositiveIntegerField(default=0)
    # When a pinned rule last failed a spot check.
    doubted_at = models.DateTimeField(null=True)

    objects = SiteRuleQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["host", "scope"], name="one_rule_per_host_and_scope")]

    def __str__(self) -> str:
        return self.host

    @property
    def rule(self) -> Rule:
        return Rule([Layout(**layout) for layout in self.layouts], self.repeats)

    @rule.setter
    def rule(self, rule: Rule) -> None:
        self.layouts, self.repeats = [asdict(layout) for layout in rule.layouts], list(rule.repeats)


class Sample(models.Model):
    """One of a host's latest pages, kept to learn from, to preview and to filter again."""

    article = models.OneToOneField(Article, models.CASCADE, related_name="sample")
    site_rule = models.ForeignKey(SiteRule, models.CASCADE, related_name="samples")
    base = models.TextField()
    title = models.CharField(max_length=500)
    text_mark = models.CharField(max_length=32)
    evidence = models.JSONField(null=True)  # only if the page was surveyed
    # Both compressed. The first is empty for a very large page.
    page = models.BinaryField()
    first_result = models.BinaryField()

    def __str__(self) -> str:
        return self.title

    @property
    def copy(self) -> Copy:
        page, article = (zlib.decompress(packed).decode() for packed in (self.page, self.first_result))
        return Copy(page, self.base, self.title, article)
