"""When and from what each language's topic model is trained. Private feeds never train it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from aggregator.models import Article, Entry
from recommender.fitting import ARTICLES_PER_TOPIC, fit
from recommender.models import TopicModel
from recommender.naive_bayes import NaiveBayes
from recommender.seed_words import seeds_for
from recommender.topic_models import TOPICS, house_label, rows_by_value
from summarizer.models import Analysis
from summarizer.term_vector import unpack

MAX_AGE = timedelta(days=1)
# The share of the labelled articles, and the number, that must come or go before it is worth training again.
CHANGE_SHARE, CHANGE_COUNT = 0.25, 20
BATCH = 2000


def languages_due() -> list[str]:
    """The languages of the window whose model is missing, a day old, or behind the labelled articles."""
    current = Article.objects.in_window().filter(analysis__isnull=False)
    labelled = dict(_labelled(current).values_list("article__lang").annotate(Count("pk")))
    fresh = TopicModel.objects.filter(trained_at__gt=timezone.now() - MAX_AGE).order_by("pk")
    seen = dict(fresh.values_list("lang", "labelled_count"))
    return [
        lang
        for lang in sorted(current.values_list("lang", flat=True).distinct())
        if lang not in seen
        or abs(labelled.get(lang, 0) - seen[lang]) >= max(CHANGE_COUNT, CHANGE_SHARE * seen[lang])
    ]


def retrain(lang: str) -> NaiveBayes:
    """Train and publish a language's model, and guess again the topics of the window's articles."""
    analysed = Article.objects.filter(lang=lang, analysis__isnull=False)
    labelled_count = _labelled(analysed.in_window()).count()
    examples = {}
    for topic in TOPICS:
        articles = _labelled(analysed).filter(feed__topic=topic).values("article")
        latest = Analysis.objects.filter(article__in=articles).order_by("-article__published", "-pk")
        examples[topic] = [
            unpack(terms) for terms in latest.values_list("terms", flat=True)[:ARTICLES_PER_TOPIC]
        ]
    model = fit(examples, seeds_for(lang))

    # Readers take the newest row, so two workers that train at once only repeat each other's work.
    stored = TopicModel.objects.create(lang=lang, arrays=model.to_bytes(), labelled_count=labelled_count)
    TopicModel.objects.filter(lang=lang, pk__lt=stored.pk).delete()

    ids = list(analysed.in_window().values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        file_under_topics(ids[start : start + BATCH], model)
    return model


def file_under_topics(article_ids: list[int], model: NaiveBayes) -> None:
    """Give each article its house feed's label, or else the model's guess, which is blank if it has none."""
    articles = Article.objects.filter(pk__in=article_ids, analysis__isnull=False)
    rows = list(
        articles.annotate(label=house_label("pk")).values_list("pk", "topic", "label", "analysis__terms")
    )
    guesses = model.guesses([unpack(terms) for *_, terms in rows])
    changes = [
        (pk, label or guess)
        for (pk, topic, label, _), guess in zip(rows, guesses, strict=True)
        if topic != (label or guess)
    ]
    with transaction.atomic():
        # Locks are taken in one order, so that two workers cannot deadlock.
        list(
            Article.objects.filter(pk__in=[pk for pk, _ in changes])
            .order_by("pk")
            .select_for_update()
            .only("pk")
        )
        for topic, at in rows_by_value([topic for _, topic in changes]).items():
            Article.objects.filter(pk__in=[changes[row][0] for row in at]).update(topic=topic)


def _labelled(articles: QuerySet[Article]) -> QuerySet[Entry]:
    return Entry.objects.filter(article__in=articles, feed__is_house=True).exclude(feed__topic="")
