"""Trains each language's topic model on the house's feeds, and files stored articles under topics.

Private feeds never train a model.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Left
from django.utils import timezone

from aggregator.articles.change_log import changing_articles, note_changed
from aggregator.markup.reporting import reporting_of
from aggregator.models import Article, ArticleBody, Entry, Feed
from database.prepared import prepared
from recommender.cache import BoundedCache
from recommender.models import TopicModel
from recommender.topics.classifier import FEWEST_GUESSES, MOST_GUESSES, Filings, TopicClassifier
from recommender.topics.naive_bayes import ARTICLES_PER_TOPIC
from recommender.topics.ridge import LEAD, TopicInput, topic_input
from recommender.topics.seed_words import primer_for
from recommender.topics.stored_models import TOPICS, house_label, rows_by_value
from summarizer.findings import ArticleText
from summarizer.models import Analysis
from summarizer.terms.vector import unpack

MAX_AGE = timedelta(days=1)
# Labels are counted among this many of the latest analyses, so the cost does not grow with the archive.
RECENT = 10_000
# The share of those labels, and the number, that must come or go before training is worth repeating.
CHANGE_SHARE, CHANGE_COUNT = 0.25, 20
# In a language with no more articles than this, one label is enough: each matters, and training is quick.
FEW_ARTICLES = 200
BATCH = 1000
FEED_NEIGHBOURS = 1000  # a feed's latest entries, among which its topics are counted
LEAD_HTML = 3000  # characters of markup that are read to find the lead
GROWTH = 3  # how many times the unlabelled articles must multiply: each adds less than a labelled one does

_EMBEDDED = Q(analysis__embedding__gt=b"") | Q(analysis__multilingual_embedding__gt=b"")
# So that a reader's feed never sways the topic of a house article that it also carries.
_SAME_OWNER = Q(feed__owner=F("article__owner")) | Q(feed__owner=None, article__owner=None)


class Counts(NamedTuple):
    """A language's recent articles that a model can learn from."""

    labelled: int = 0
    unlabelled: int = 0  # the house's, with an embedding


def languages_due() -> list[str]:
    """The languages whose model is missing, a day old, or behind the articles that it could learn from."""
    fresh = TopicModel.objects.filter(trained_at__gt=timezone.now() - MAX_AGE).order_by("pk")
    seen = {
        lang: Counts(*counts)
        for lang, *counts in fresh.values_list("lang", "labelled_count", "unlabelled_count")
    }
    return sorted(
        lang
        for lang, (counts, articles) in _counts_by_language().items()
        if lang not in seen or is_behind(seen[lang], counts, articles)
    )


def is_behind(seen: Counts, now: Counts, articles: int) -> bool:
    """Whether a model that was trained with the articles `seen` is worth training again."""
    enough = 1 if articles <= FEW_ARTICLES else max(CHANGE_COUNT, CHANGE_SHARE * seen.labelled)
    has_grown = min(now.unlabelled, MOST_GUESSES) >= max(FEWEST_GUESSES, GROWTH * seen.unlabelled)
    return has_grown or abs(now.labelled - seen.labelled) >= enough


def retrain(lang: str) -> TopicClassifier:
    """Train and publish a language's model, and guess again the topics of current articles."""
    counts, _ = _counts_by_language().get(lang, (Counts(), 0))
    examples = {topic: _examples(lang, topic) for topic in TOPICS}
    model = TopicClassifier.fit(examples, lang, primer_for(lang), _unlabelled(lang))

    # Processes read the newest row, so two workers that train at once only repeat each other's work.
    stored = TopicModel.objects.create(
        lang=lang, arrays=model.to_bytes(), labelled_count=counts.labelled, unlabelled_count=counts.unlabelled
    )
    TopicModel.objects.filter(lang=lang, pk__lt=stored.pk).delete()

    current = Article.objects.in_window() | _recently_analysed()
    ids = list(current.filter(lang=lang).values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        file_under_topics(ids[start : start + BATCH], model, lang)
    return model


@changing_articles()
def file_under_topics(article_ids: Sequence[int], model: TopicClassifier, lang: str) -> None:
    """Give each article its house feed's label, or else the model's guess, which is blank if it has none."""
    articles = Article.objects.filter(pk__in=article_ids)
    articles.lock()  # so that a guess never overwrites a new label
    analysed = articles.filter(analysis__isnull=False).annotate(label=house_label("pk"))
    topics = dict(analysed.values_list("pk", "label"))
    unlabelled = _samples(Analysis.objects.filter(article__in=[pk for pk in topics if not topics[pk]]))
    guesses = model.guesses([*unlabelled.values()], lang, _filed_beside(unlabelled))
    topics.update(zip(unlabelled, guesses, strict=True))
    for topic in set(topics.values()) - {None}:
        ids = [pk for pk in topics if topics[pk] == topic]
        refiled = Article.objects.filter(pk__in=ids).exclude(topic=topic)
        note_changed(refiled.values_list("pk", flat=True))
        refiled.update(topic=topic)


def _examples(lang: str, topic: str) -> list[TopicInput]:
    labelled = Entry.objects.filter(feed__in=Feed.objects.owned_by(None).filter(topic=topic)).values(
        "article"
    )
    analyses = Analysis.objects.filter(article__in=labelled, article__lang=lang, article__is_expired=False)
    return [*_samples(analyses.order_by("-article__published", "-pk")[:ARTICLES_PER_TOPIC]).values()]


def _unlabelled(lang: str) -> Iterator[TopicInput]:
    """The house's latest articles that no feed labels. They are read only if they are asked for."""
    articles = Article.objects.filter(_EMBEDDED, lang=lang, owner=None, is_expired=False)
    latest = articles.annotate(label=house_label("pk")).filter(label=None).order_by("-published", "-pk")
    ids = list(latest.values_list("pk", flat=True)[:MOST_GUESSES])
    yield from _samples(
        Analysis.objects.filter(article__in=ids).order_by("-article__published", "-pk")
    ).values()


def _samples(analyses: QuerySet[Analysis]) -> dict[int, TopicInput]:
    """The classifier's inputs, by article id."""
    rows = list(
        analyses.values_list(
            *("article", "terms", "embedding", "multilingual_embedding", "article__title", "article__lang"),
            Left("article__body__html", LEAD_HTML),
            "article__body__related",
        )
    )
    entries = Entry.objects.filter(_SAME_OWNER, article__in=[pk for pk, *_ in rows])
    feeds = dict(entries.order_by("-pk").values_list("article", "feed"))  # the first to carry each
    samples = {}
    for pk, terms, english, multilingual, title, lang, html, related in rows:
        lead = reporting_of(html, enough=LEAD) or ArticleBody(related=related).text_to_analyse
        text = ArticleText(title, lead, lang)
        samples[pk] = topic_input(unpack(terms), text, bytes(english), bytes(multilingual), feeds.get(pk))
    return samples


def _filed_beside(samples: Mapping[int, TopicInput]) -> Filings:
    """The topics of the other current articles in these articles' feeds."""
    since = timezone.now() - timedelta(days=settings.PNFS_WINDOW_DAYS)
    feeds = {sample.feed for sample in samples.values() if sample.feed}
    return {(feed, topic): count for feed in feeds for topic, count in _filed_in(feed, since, samples.keys())}


@prepared
def _filed_in(feed: int, since: datetime, but_for: Collection[int]) -> QuerySet[Entry, tuple]:
    latest = Entry.objects.filter(feed=feed).order_by("-pk").values("pk")[:FEED_NEIGHBOURS]
    others = Entry.objects.filter(pk__in=latest, article__published__gte=since).exclude(article__in=but_for)
    return others.values_list("article__topic").annotate(Count("pk"))


def _recently_analysed() -> QuerySet[Article]:
    """The articles of the latest analyses, counted by rows since ids jump after a restore."""
    before = Analysis.objects.order_by("-pk").values_list("pk", flat=True)[RECENT : RECENT + 1].first()
    return Article.objects.filter(analysis__pk__gt=before or 0, is_expired=False)


def _counts_by_language() -> dict[str, tuple[Counts, int]]:
    """For each language, its recent articles that can be learned from, and the number of them all."""
    recent = _recently_analysed().alias(label=house_label("pk"))
    rows = recent.values_list("lang").annotate(
        articles=Count("pk"),
        labels=Count("label"),
        others=Count("pk", filter=_EMBEDDED & Q(owner=None, label=None)),
    )
    return {lang: (Counts(labelled, unlabelled), articles) for lang, articles, labelled, unlabelled in rows}


_classifiers: BoundedCache[int, TopicClassifier] = BoundedCache(8)


def assign_topics(articles: Sequence[Article]) -> None:
    """Set `Article.topic` in the database, for analysed articles. A missing model is trained first."""
    newest = dict(TopicModel.objects.order_by("pk").values_list("lang", "pk"))
    for lang, rows in rows_by_value([article.lang for article in articles]).items():
        stored = _classifiers.get_many([newest[lang]], _load).get(newest[lang]) if lang in newest else None
        file_under_topics([articles[row].pk for row in rows], stored or retrain(lang), lang)


def _load(ids: list[int]) -> Iterable[tuple[int, TopicClassifier]]:
    stored = TopicModel.objects.filter(pk__in=ids).values_list("pk", "arrays")
    return [(pk, TopicClassifier.from_bytes(arrays)) for pk, arrays in stored]
