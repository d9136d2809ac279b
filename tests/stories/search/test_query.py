from contextlib import suppress

import pytest
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stories.about.matcher import sought
from stories.search.documents import Document, matches, required_keys
from stories.search.query import QueryLimitError, about_query, parse_query, with_tag_renamed
from stories.search.tree import conjuncts
from web.views.personal_feeds import SearchFeedForm

pytestmark = [pytest.mark.django_db, pytest.mark.every_case_on_postgresql]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(['"', "'", "*", "-", " ", "(", "NOT", "OR", "NEAR", ":", "\\", "!", "&", "%", "^", "\0", "½", "́"]) | st.text(max_size=3)).map("".join))  # fmt: skip
def test_whatever_is_typed_is_a_query(client, typed):
    assert client.get("/search/", {"q": typed}).status_code == 200


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a b OR c d", "a (b OR c) d"),
        ("a AND b OR c AND d", "(a b) OR (c d)"),
        ("(a)OR(b)", "a OR b"),
        ("-(-a)", "a"),
        ('title:(a OR -"b c" source:d)', '(title:a OR -title:"b c") source:d'),
        ("Title:-a", "-title:a"),
        ("a or b", "b a or"),
        ("OR a AND", "or a and"),
        ("a OR OR b", "(a OR or) b"),
        ("a NOT b", "a not b"),
        ("a) (b", "a b"),
        ("-(a b", "-a b"),
        ("a OR () b", "a OR b"),
        ("title: a", "title a"),
        ("title:(a", "title a"),
        ("title:!", "title"),
        ("site:example.org", "site/example/org"),
        ("https://example.org/a", "https/example/org/a"),
        ("401(k) (re)build", "401/k re/build"),
        ("f*** **bold**", "f bold"),
        ("ab*", "ab"),
    ],
)
def test_what_is_typed_means(typed, meant):
    assert set(conjuncts(parse_query(typed).root)) == set(conjuncts(parse_query(meant).root))


@given(st.lists(st.sampled_from([*'"()-*:, «»', " OR ", " AND ", "title:", "about:", "tag:", "source:", "abc", "é", "5", "北", "الم"]), max_size=25).map("".join))  # fmt: skip
def test_only_a_limit_stops_a_query_being_parsed_and_tested(typed):
    with suppress(QueryLimitError):
        query = parse_query(typed, ["de"])
        keys = required_keys(query)
        assert not matches(query, Document()) or keys is None or keys & Document().keys


@pytest.mark.parametrize(
    "keyword", ["Football", "oil prices", "WHO", '"Anchor"', "«Anchor»", "Smith (OR) -x*"]
)
def test_a_keyword_becomes_a_query_of_the_same_meaning(keyword):
    assert sought(parse_query(about_query(keyword)).root.value) == sought(keyword)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("a" * 301, "at most 300 characters"),
        ("a " * 65, "at most 64 words"),
        ("(((((a)))))", "at most 4 deep"),
    ],
)
def test_a_query_past_a_limit_is_refused_wherever_it_is_typed(client, reader, typed, message):
    client.force_login(reader)
    assert message in client.get("/search/", {"q": typed}).text
    assert message in client.get(reverse("timeline"), {"q": typed}, follow=True).text
    assert message in str(SearchFeedForm(reader, {"q": typed}).errors)
    feed = reader.personal_feeds.create(kind="search", query="a " * 65)
    assert "at most 64 words" in client.get(feed.get_absolute_url()).text


def test_the_page_says_when_a_prefix_is_too_short(client):
    assert "whole words were sought for <bdi>ab*</bdi>" in client.get("/search/?q=ab* abc*").text


@pytest.mark.parametrize(
    ("typed", "name", "renamed"),
    [
        ('boats  TAG:Boats -tag:"boats" tag:boatswain', "Ships", "boats  TAG:Ships -tag:Ships tag:boatswain"),
        ("tag:(boats OR sea) title:boats", "To read", 'tag:("To read" OR sea) title:boats'),
        ("tag:(sea boats fog)", "OR", 'tag:(sea "OR" fog)'),
        ('tag:"boats"fog', "Ships", 'tag:"Ships"fog'),
        ("tag:-boats", "⛵", "tag:-⛵"),
        ('"tag:boats" source:boats', 'A "name"', '"tag:boats" source:boats'),
        ("tag:boats", 'A "name"', None),
    ],
)
def test_renaming_a_tag_changes_nothing_else_in_a_query(typed, name, renamed):
    assert with_tag_renamed(typed, "boats", name) == renamed
