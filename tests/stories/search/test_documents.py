import random

import pytest

from aggregator.feeds.shelf import feed_names
from aggregator.models import Article, Entry, Subscription
from reading.tags import add_tags, taggings_on
from stories.models import Gist
from stories.search.documents import documents_of, matches, required_keys
from stories.search.index import index_headlines, save_search_texts, search_text
from stories.search.matching import matching
from stories.search.query import DEEPEST, parse_query
from tests.factories import make_article, make_feed

WORDS = """
    ferry ferries harbour Apple apple WHO who oil prices of universities COVID-19 covid19 19 e-mail email 5g
    rząd rządu wybory wyborach Flugzeug Flugzeugabsturz párt part выборы выборах 空姐 劫机 空姐劫机
""".split()  # noqa: SIM905
FIELDS = {
    "author": ["Zoë", "zoe", '"ann lee"', "lee", "ann*", "ИВАНОВ", "王"],
    "source": ["gazette", "auntie", "wire", "example.org", "news.example.org", '"the gazette"', "secret"],
    "tag": ["work", '"TO READ"', "★", "theirs"],
    "lang": ["en", "pl", "German", "xx"],
}


def typed_at_random(chance, depth=0):
    def operand():
        minus, kind = chance.choice(["", "", "", "-"]), chance.random()
        if kind < 0.15:
            name = chance.choice(list(FIELDS))
            return f"{minus}{name}:{chance.choice(FIELDS[name])}"
        start = minus + chance.choice(["", "", "", "title:", "about:"])
        if kind < 0.3 and depth < DEEPEST:
            return f"{start}({typed_at_random(chance, depth + 1)})"
        if kind < 0.4:
            return f'{start}"{" ".join(chance.sample(WORDS, 2))}"'
        word = chance.choice(WORDS)
        return f"{start}{word[: chance.randint(2, 9)]}*" if kind < 0.55 else start + word

    joints = chance.choices([" ", " OR ", " OR ", " AND "], k=chance.randint(0, 2))
    return operand() + "".join(joint + operand() for joint in joints)


@pytest.fixture
def archive(reader, other_reader):
    chance = random.Random(1)
    feeds = [make_feed(title="The Gazette"), make_feed(title="Herald"), make_feed(reader, title="Mine")]
    Subscription.objects.create(reader=reader, feed=feeds[1], title="Auntie")
    secret = make_feed(other_reader, title="Secret")
    for number in range(40):
        title, teaser, text = (" ".join(chance.choices(WORDS, k=count)) for count in (4, 3, 8))
        article = make_article(
            title,
            feed=chance.choice(feeds),
            teaser=teaser,
            lang=chance.choice(["en", "en", "pl", "de", "hu", "zh"]),
            author=chance.choice(["", "Zoë Ann Lee", "Anna Leeds", "Пётр Иванов", "王小明"]),
            url=f"https://{chance.choice(['example.org', 'news.example.org', 'badexample.org'])}/{number}",
        )
        if number % 10:
            index_headlines([article])
            save_search_texts([search_text(article, text)])
        add_tags(reader, [article.pk], chance.sample(["Work", "To read", "★"], number % 3))
        add_tags(other_reader, [article.pk], ["theirs"])
        if number % 7 == 0:
            article.entries.update(publisher="Wire Service")
        if number % 9 == 0:
            article.entries.all().delete()
            Entry.objects.create(feed=secret, article=article)
    stale = Gist.objects.order_by("pk").first()
    Gist.objects.filter(pk=stale.pk).update(words=" appl who ~appl~who~", is_stale=True)
    return documents_of(list(Article.objects.values_list("pk", flat=True)))


@pytest.mark.django_db
def test_memory_and_the_database_agree_and_every_match_has_a_required_key(reader, archive):
    chance, names, telling = random.Random(2), feed_names(reader), 0
    tags = {pk: list(taggings_on(reader, [pk]).values_list("tag__name", flat=True)) for pk in archive}
    for _ in range(400):
        typed = typed_at_random(chance)[:300]
        query = parse_query(typed, chance.choice([(), ("pl", "de", "hu")]))
        in_memory = {pk for pk, document in archive.items() if matches(query, document, names, tags[pk])}
        found = matching(Article.objects.all(), query, reader).values_list("pk", flat=True)
        assert list(found) == sorted(in_memory, reverse=True), typed
        if (keys := required_keys(query)) is not None:
            assert all(keys & archive[pk].keys for pk in in_memory), typed
        telling += 0 < len(in_memory) < len(archive)
    assert telling > 200


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("oil harbour lang:en -ferry", {"harbour", "0is0harbour", "0as0harbour"}),
        ('"oil harbour" OR about:WHO', {"harbour", "about:!who", "about:who"}),
        ("lang:pl author:lee", {"lang:pl"}),
        ("-ferry", None),
        ("ferry OR source:gazette", None),
    ],
)
def test_the_required_keys_are_the_rarest_that_will_do(typed, keys):
    assert required_keys(parse_query(typed)) == keys
