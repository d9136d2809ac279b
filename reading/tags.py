"""A reader's tags. Twins share them, and names that differ only in case are one tag.

Whatever would pass a limit raises ValidationError, and changes nothing.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Reader, User, id_of
from aggregator.models import Article
from aggregator.models.articles import ArticleQuerySet
from database.prepared import prepared
from reading.locking import in_turn
from reading.models import Tag, Tagging

LONGEST_NAME, MOST_TAGS, MOST_ON_AN_ARTICLE = 60, 1000, 30
ARTICLES_AT_ONCE = 500
COMMAS = ",，、،"  # they separate names, so no name has one
_AS_SPACES = dict.fromkeys([*map(ord, COMMAS), *range(0x20), *range(0x7F, 0xA0), *range(0xD800, 0xE000)], " ")


def tidy(name: str) -> str:
    """A name as it is stored: on one line, and without commas."""
    return " ".join(unicodedata.normalize("NFC", name.translate(_AS_SPACES)).split())


def key_of(name: str) -> str:
    """What all spellings of a name share, whatever their case, width or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())
    visible = "".join(each for each in folded if unicodedata.category(each) != "Cf")
    return " ".join(visible.replace("i\u0307", "i").split())  # a Turkish İ folds to an i and a second dot


def names_in(typed: str) -> list[str]:
    """The names in a line that has commas between them."""
    return typed.translate(dict.fromkeys(map(ord, COMMAS), ",")).split(",")


def checked_names(names: Iterable[str]) -> dict[str, str]:
    """The tidied names by their keys, without blanks and repeats."""
    found: dict[str, str] = {}
    for name in map(tidy, names):
        if len(name) > LONGEST_NAME:
            raise ValidationError(_("A tag can have at most %d characters.") % LONGEST_NAME)
        if key := key_of(name):
            found.setdefault(key, name)
        if len(found) > MOST_ON_AN_ARTICLE:
            raise _too_many_on_an_article()
    return found


def has_tag(reader: Reader, name: str) -> Q:
    """A condition on articles: the reader has put this tag on it, or on one of its twins."""
    taggings = Tagging.objects.filter(tag__reader=id_of(reader), tag__key=key_of(name))
    return Q(twin_key__in=taggings.values("article__twin_key"))


def tags_of(reader: User) -> QuerySet[Tag]:
    """The tags that are on some article, in the order of their names."""
    return reader.tags.filter(Exists(Tagging.objects.filter(tag=OuterRef("pk")))).order_by("key")


def counted_tags(reader: User) -> QuerySet[Tag]:
    """`tags_of`, each with the `count` of its articles."""
    return tags_of(reader).annotate(count=Count("taggings__article__twin_key", distinct=True))


def tagged_with(tag: Tag) -> ArticleQuerySet:
    """The tag's articles, annotated with `tagged_at`. Those that became twins after tagging come once."""
    articles = Article.objects.visible_to(tag.reader).filter(taggings__tag=tag)
    twins = Article.objects.filter(Exists(tag.taggings.filter(article=OuterRef("pk"))))
    return articles.annotate(tagged_at=F("taggings__at")).once_among(twins)


def taggings_on(reader: User, article_ids: Iterable[int]) -> QuerySet[Tagging]:
    """The reader's taggings of these articles and of their twins."""
    keys = Article.objects.filter(pk__in=list(article_ids)).values("twin_key")
    return Tagging.objects.filter(tag__reader=reader, article__in=Article.objects.filter(twin_key__in=keys))


def tags_by_twin_key(reader: Reader, twin_keys: Collection[str]) -> dict[str, list[Tag]]:
    """The tags of a page of articles, in one query."""
    found = defaultdict(list)
    for twin_key, pk, name, key in _taggings(reader, twin_keys):
        found[twin_key].append(Tag(pk=pk, name=name, key=key))
    return dict(found)


@prepared
def _taggings(reader: Reader, twin_keys: Collection[str]) -> QuerySet[Tagging, tuple]:
    rows = Tagging.objects.filter(tag__reader=id_of(reader), article__twin_key__in=twin_keys)
    columns = "article__twin_key", "tag", "tag__name", "tag__key"
    return rows.values_list(*columns).order_by("tag__key").distinct()


def add_tags(
    reader: User, article_ids: Iterable[int], names: Iterable[str], at: datetime | None = None
) -> None:
    """Put the tags on articles that the reader may see. A tag that exists keeps its spelling."""
    wanted, ids, at = checked_names(names), sorted(set(article_ids)), at or timezone.now()
    if not (wanted and ids):
        return
    with in_turn(reader):
        tag_ids = set(_made(reader, wanted).values())
        for start in range(0, len(ids), ARTICLES_AT_ONCE):
            _put_on(reader, ids[start : start + ARTICLES_AT_ONCE], tag_ids, at)
        check_tag_count(reader)


def add_tags_that_fit(reader: User, taggings: Collection[tuple[int, str, datetime]]) -> int:
    """Add a batch of tags, each with an article's id and a time. It refuses nothing, but cuts long names.

    Returns how many were left out for being past a limit.
    """
    named = [(pk, tidy(tidy(name)[:LONGEST_NAME]), at) for pk, name, at in taggings]
    spellings = {key_of(name): name for _pk, name, _at in reversed(named) if key_of(name)}
    with in_turn(reader):
        in_use = set(tags_of(reader).values_list("key", flat=True))
        new = sorted(spellings.keys() - in_use)[: max(0, MOST_TAGS - len(in_use))]
        tag_ids = _made(reader, {key: spellings[key] for key in (*new, *(spellings.keys() & in_use))})
        twin_keys = dict(
            Article.objects.filter(pk__in={pk for pk, *_ in named}).values_list("pk", "twin_key")
        )
        present, rows, left_out = _tag_ids_by_twin_key(reader, twin_keys), [], 0
        for pk, name, at in named:
            had, tag_id = present[twin_keys[pk]], tag_ids.get(key := key_of(name))
            if not key or tag_id in had:
                continue
            if tag_id and len(had) < MOST_ON_AN_ARTICLE:
                had.add(tag_id)
                rows.append(Tagging(tag_id=tag_id, article_id=pk, at=at))
            else:
                left_out += 1
        Tagging.objects.bulk_create(rows)
    return left_out


def remove_tags(reader: User, article_ids: Iterable[int], names: Iterable[str]) -> None:
    taggings_on(reader, article_ids).filter(tag__key__in={key_of(name) for name in names}).delete()


def rename(tag: Tag, name: str) -> Tag:
    """Give a tag a new name. If another tag has that name, it is merged into that one, which is returned."""
    if not (names := checked_names([name])):
        raise ValidationError(_("A tag needs a name."))
    [(key, name)] = names.items()
    with in_turn(tag.reader):
        others = tag.reader.tags.filter(key=key).exclude(pk=tag.pk)
        others.filter(taggings=None).delete()
        if other := others.first():
            tag.taggings.exclude(article__twin_key__in=other.taggings.values("article__twin_key")).update(
                tag=other
            )
            tag.taggings.all().delete()
            return other
        tag.name, tag.key = name, key
        tag.save(update_fields=["name", "key"])
    return tag


def check_tag_count(reader: User) -> None:
    if tags_of(reader).count() > MOST_TAGS:
        raise ValidationError(_("You can have at most %d tags.") % MOST_TAGS)


def _made(reader: User, names: dict[str, str]) -> dict[str, int]:
    """The ids, by key, of the tags with these names. One that was on no article takes the new spelling."""
    in_use = set(tags_of(reader).filter(key__in=names).values_list("key", flat=True))
    if new := [Tag(reader=reader, key=key, name=name) for key, name in names.items() if key not in in_use]:
        if reader.tags.count() >= 2 * MOST_TAGS:
            reader.tags.filter(taggings=None).delete()
        Tag.objects.bulk_create(
            new, update_conflicts=True, unique_fields=["reader", "key"], update_fields=["name"]
        )
    return dict(reader.tags.filter(key__in=names).values_list("key", "pk"))


def _tag_ids_by_twin_key(reader: User, article_ids: Iterable[int]) -> defaultdict[str, set[int]]:
    present = defaultdict(set)
    for twin_key, tag_id in taggings_on(reader, article_ids).values_list("article__twin_key", "tag"):
        present[twin_key].add(tag_id)
    return present


def _put_on(reader: User, article_ids: list[int], tag_ids: set[int], at: datetime) -> None:
    present, rows = _tag_ids_by_twin_key(reader, article_ids), []
    for pk, twin_key in (
        Article.objects.filter(pk__in=article_ids).order_by("pk").values_list("pk", "twin_key")
    ):
        new = tag_ids - present[twin_key]
        present[twin_key] |= new
        if new and len(present[twin_key]) > MOST_ON_AN_ARTICLE:
            raise _too_many_on_an_article()
        rows += [Tagging(tag_id=tag_id, article_id=pk, at=at) for tag_id in sorted(new)]
    Tagging.objects.bulk_create(rows)


def _too_many_on_an_article() -> ValidationError:
    return ValidationError(_("An article can have at most %d tags.") % MOST_ON_AN_ARTICLE)
