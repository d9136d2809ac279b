"""What the Interests page shows and edits."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from recommender.models import MAX_KEYWORD_LENGTH, ChosenTopic, Keyword
from recommender.phrases import keyword_key, readings
from recommender.profile import load_profile
from recommender.topic_models import TOPICS

MAX_KEYWORDS = 500


@dataclass(frozen=True)
class WeightedKeyword:
    text: str
    weight: float  # 0 to 1


@dataclass(frozen=True)
class Keywords:
    typed: list[WeightedKeyword]  # newest first
    learned: list[WeightedKeyword]  # strongest first
    removed: list[WeightedKeyword]  # newest first


def chosen_topics(reader: User) -> list[str]:
    chosen = set(ChosenTopic.objects.filter(reader=reader).values_list("topic", flat=True))
    return [topic for topic in TOPICS if topic in chosen]


@transaction.atomic
def set_topics(reader: User, topics: Iterable[str]) -> None:
    chosen = set(topics)
    if not chosen <= set(TOPICS):
        raise ValidationError(_("Choose from the listed topics."))
    ChosenTopic.objects.filter(reader=reader).delete()
    rows = [ChosenTopic(reader=reader, topic=topic) for topic in sorted(chosen)]
    ChosenTopic.objects.bulk_create(rows, ignore_conflicts=True)


def topic_mix(reader: User) -> dict[str, float]:
    """Each topic's share of the reader's interest, largest first. Empty while nothing is known."""
    mix = load_profile(reader).mix
    shares = {topic: float(part / mix.sum()) for topic, part in zip(TOPICS, mix, strict=True) if part}
    return dict(sorted(shares.items(), key=lambda item: -item[1]))


def keywords_of(reader: User) -> Keywords:
    profile = load_profile(reader)
    removed = Keyword.objects.filter(reader=reader, removed=True).order_by("-changed_at", "-pk")
    return Keywords(
        typed=[WeightedKeyword(keyword.text, 1) for keyword in profile.typed],
        learned=[WeightedKeyword(keyword.text, keyword.weight) for keyword in profile.learned],
        removed=[WeightedKeyword(keyword.text, 0) for keyword in removed],
    )


def clean_keyword(text: str) -> str:
    """The keyword as it would be stored. Forms can call this before there is a reader."""
    text = " ".join(text.replace("\0", " ").split())
    if len(text) > MAX_KEYWORD_LENGTH:
        raise ValidationError(_("A keyword can have at most %d characters.") % MAX_KEYWORD_LENGTH)
    if not any(character.isalnum() for character in text):
        raise ValidationError(_("Type a word or a phrase."))
    return text


def add_keyword(reader: User, text: str) -> None:
    text = clean_keyword(text)
    key = keyword_key(text)
    typed = Keyword.objects.filter(reader=reader, removed=False)
    if typed.filter(key=key).exists():
        return
    if typed.count() >= MAX_KEYWORDS:
        raise ValidationError(_("You can have at most %d keywords. Remove one first.") % MAX_KEYWORDS)
    _save(reader, key, text=text, typed=True, removed=False, terms=[])


def typed_keys(reader: User) -> set[str]:
    return set(Keyword.objects.filter(reader=reader, removed=False).values_list("key", flat=True))


def untype_keyword(reader: User, text: str) -> None:
    """Take back a typed keyword. Unlike a removed one, it may still be learned."""
    Keyword.objects.filter(reader=reader, key=keyword_key(clean_keyword(text)), removed=False).delete()


def remove_keyword(reader: User, text: str) -> None:
    """Drop a typed or learned keyword, and stop its terms from counting until it is typed or restored."""
    text = clean_keyword(text)
    key = keyword_key(text)
    if Keyword.objects.filter(reader=reader, key=key, removed=True).exists():
        return
    profile = load_profile(reader)
    terms = {
        keyword["term"]
        for read in profile.reads
        for keyword in read.keywords
        if keyword_key(keyword["word"]) == key
    }
    terms.update(*readings(text, profile.languages, profile.languages).values())
    _save(reader, key, text=text, removed=True, terms=sorted(terms))


def restore_keyword(reader: User, text: str) -> None:
    """Undo a removal: a typed keyword comes back, and any other may be learned again."""
    removed = Keyword.objects.filter(reader=reader, key=keyword_key(clean_keyword(text)), removed=True)
    if typed := removed.filter(typed=True).first():
        add_keyword(reader, typed.text)
    else:
        removed.delete()


def _save(reader: User, key: str, **fields: object) -> None:
    Keyword.objects.update_or_create(
        reader=reader, key=key, defaults={**fields, "changed_at": timezone.now()}
    )
