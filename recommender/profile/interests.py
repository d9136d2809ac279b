"""Reads and edits a reader's topics and keywords, for the Interests page and the API."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from reading.locking import in_turn
from reading.marks import rated_by
from reading.models import Mark, Mute
from recommender.models import MAX_KEYWORD_LENGTH, MAX_KEYWORDS, ChosenTopic, Keyword
from recommender.pool.article_index import current_index
from recommender.pool.reader_pool import pool_of
from recommender.pool.reader_rows import ReaderArticles
from recommender.profile.building import Profile, load_profile
from recommender.profile.feedback import learning_since, signals_of
from recommender.profile.keywords import Interest, keyword_key
from recommender.profile.reader_state import state_of
from recommender.topics.stored_models import TOPICS, Classifiers
from stories.listing.membership import Membership
from stories.listing.muting import unmute

# Normalising can turn one character into 18. At four bytes each, this many fit a PostgreSQL index's 2,704.
LONGEST_KEY = 600


@dataclass(frozen=True)
class Keywords:
    typed: list[Interest]  # newest first
    learned: list[Interest]  # strongest first
    removed: list[Interest]  # newest first


def chosen_topics(reader: User) -> list[str]:
    chosen = set(ChosenTopic.objects.filter(reader=reader).values_list("topic", flat=True))
    return [topic for topic in TOPICS if topic in chosen]


def set_topics(reader: User, topics: Iterable[str]) -> None:
    """Replace the chosen topics. One that is newly chosen is unmuted, or it would bring nothing."""
    chosen = set(topics)
    if not chosen <= set(TOPICS):
        raise ValidationError(_("Choose from the listed topics."))
    rows = [ChosenTopic(reader=reader, topic=topic) for topic in sorted(chosen)]
    with in_turn(reader):
        for topic in chosen.difference(chosen_topics(reader)):
            unmute(reader, Mute.Kind.TOPIC, topic)
        ChosenTopic.objects.filter(reader=reader).exclude(topic__in=chosen).delete()
        ChosenTopic.objects.bulk_create(rows, ignore_conflicts=True)


def topic_mix(reader: User, profile: Profile | None = None) -> dict[str, float]:
    """Each topic's share of the reader's interest, largest first. Empty while nothing is known."""
    mix = (profile or profile_of(reader)).mix
    shares = {topic: float(part / mix.sum()) for topic, part in zip(TOPICS, mix, strict=True) if part}
    return dict(sorted(shares.items(), key=lambda item: -item[1]))


def keywords_of(reader: User, profile: Profile | None = None) -> Keywords:
    profile = profile or profile_of(reader)
    adjusted = [keyword for keyword in profile.stated if keyword.origin == "learned"]
    return Keywords(
        typed=[keyword for keyword in profile.stated if keyword.origin == "typed"],
        learned=sorted(adjusted + profile.learned, key=lambda keyword: -keyword.weight),
        removed=profile.removed,
    )


def clean_keyword(text: str) -> str:
    """The keyword as it would be stored. Forms can call this before there is a reader."""
    if len(keyword_key(text := _tidied(text))) > LONGEST_KEY:
        raise ValidationError(_("That is too long for a keyword once its characters are spelled out."))
    return text


def check_keyword_count(reader: User) -> None:
    if _kept(reader).count() > MAX_KEYWORDS:
        raise ValidationError(_("You can have at most %d keywords. Remove one first.") % MAX_KEYWORDS)


def add_keyword(reader: User, text: str) -> None:
    """Type a keyword. If it was muted, it no longer is; if it was raised, it stays so."""
    text = clean_keyword(text)
    with in_turn(reader):
        unmute(reader, Mute.Kind.WORD, text)
        wanted = _kept(reader).filter(key=keyword_key(text), level__gte=0).first()
        if not (wanted and wanted.typed):
            _keep(reader, text, typed=True, level=wanted.level if wanted else Keyword.Level.NORMAL)


def set_keyword_level(reader: User, text: str, level: int) -> None:
    """Ask for more or less of a keyword. A learned one is then stored, and no longer fades."""
    if level not in Keyword.Level.values:
        raise ValidationError(_("Choose from the listed levels."))
    text = _tidied(text)
    if not _kept(reader).filter(key=keyword_key(text)).update(level=level):
        _keep(reader, text, level=level)


def typed_keys(reader: User) -> set[str]:
    return set(_kept(reader).filter(typed=True, level__gte=0).values_list("key", flat=True))


def untype_keyword(reader: User, text: str) -> None:
    """Take back a typed keyword. Unlike a removed one, it may still be learned."""
    _kept(reader).filter(key=keyword_key(_tidied(text))).delete()


def remove_keyword(reader: User, text: str) -> None:
    """Drop a typed or learned keyword, and stop its terms from counting until it is typed or restored."""
    text = _tidied(text)
    with in_turn(reader):
        if not Keyword.objects.filter(reader=reader, key=keyword_key(text), removed=True).exists():
            _save(reader, text, removed=True)


def restore_keyword(reader: User, text: str) -> None:
    """Undo a removal: a typed keyword comes back, and any other may be learned again."""
    removed = Keyword.objects.filter(reader=reader, key=keyword_key(_tidied(text)), removed=True)
    if typed := removed.filter(typed=True).first():
        _keep(reader, typed.text)
    else:
        removed.delete()


def reset_learning(reader: User) -> None:
    """Forget all that was learned, with the likes and dislikes. Clicks and stated interests stay."""
    with in_turn(reader):
        _kept(reader).filter(typed=False, level__gte=0).delete()
        reader.refresh_from_db(fields=["learning_reset_at"])
        was_shown = reader.impressions.filter(at__gt=learning_since(reader)).exists()
        if was_shown or any(signals_of(reader)) or not reader.learning_reset_at:
            reader.learning_reset_at = timezone.now()
            reader.save(update_fields=["learning_reset_at"])
        rated_by(reader).update(feedback=Mark.Feedback.NONE)


def profile_of(reader: User) -> Profile:
    """Building it is slow, so a page that shows both keywords and the mix passes it to each."""
    state = state_of(membership := Membership(reader), index := current_index())
    articles = ReaderArticles(membership, state.shelf, Classifiers())
    return load_profile(articles, state, pool_of(index, state.shelf))


def _kept(reader: User) -> QuerySet[Keyword]:
    return Keyword.objects.filter(reader=reader, removed=False)


def _tidied(text: str) -> str:
    text = " ".join(text.replace("\0", " ").split())
    if len(text) > MAX_KEYWORD_LENGTH:
        raise ValidationError(_("A keyword can have at most %d characters.") % MAX_KEYWORD_LENGTH)
    if not any(character.isalnum() for character in text):
        raise ValidationError(_("Type a word or a phrase."))
    return text


def _keep(reader: User, text: str, **fields: object) -> None:
    with in_turn(reader):
        _save(reader, text, removed=False, **fields)
        check_keyword_count(reader)


def _save(reader: User, text: str, **fields: object) -> None:
    """Update or create a keyword. Only a new one must fit LONGEST_KEY, so a stored one stays editable."""
    key, values = keyword_key(text), {**fields, "changed_at": timezone.now()}
    if not Keyword.objects.filter(reader=reader, key=key).update(text=text, **values):
        Keyword.objects.create(reader=reader, key=key, text=clean_keyword(text), **values)
