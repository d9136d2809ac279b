from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.db.models import Count, Max, Q
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.models import User, id_of
from database.prepared import prepared, remembered, totals

START = datetime(2030, 1, 1, tzinfo=UTC)
NAMES = ["ann", "50%", "%s", "o'neil", "/* slot 1 */ %s"]


class Span(NamedTuple):
    since: datetime
    ids: list


@pytest.fixture
def people(db):
    return User.objects.bulk_create(
        User(pk=n, username=name, date_joined=START + timedelta(days=n)) for n, name in enumerate(NAMES, 1)
    )


def chosen(reader, span, names, name, above, *, backwards):
    rows = User.objects.filter(Q(pk__in=span.ids) | Q(username=name) | Q(pk=id_of(reader)), pk__gt=above)
    rows = rows.filter(date_joined__gte=span.since) if span.since else rows
    return rows.exclude(username__in=names).order_by("-pk" if backwards else "pk")


prepared_chosen = prepared(chosen)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=120)
@given(
    reader=st.sampled_from([AnonymousUser(), User(pk=1), User(pk=4)]),
    span=st.builds(
        Span,
        st.none() | st.integers(0, 5).map(lambda days: START + timedelta(days=days)),
        st.lists(st.integers(0, 6)),
    ),
    names=st.frozensets(st.sampled_from(NAMES), max_size=2),
    name=st.sampled_from(["", *NAMES]),
    above=st.sampled_from([0, 1, 2, -(10**30), 10**30]),
    backwards=st.booleans(),
)
def test_it_gives_the_rows_that_the_orm_does(people, reader, span, names, name, above, backwards):
    arguments = reader, span, names, name, above
    assert prepared_chosen(*arguments, backwards=backwards) == list(chosen(*arguments, backwards=backwards))


def test_it_is_built_once_and_sees_later_changes(people):
    built = []

    @prepared
    def names(ids):
        built.append(ids)
        return User.objects.filter(pk__in=ids).order_by("pk").values_list("username", flat=True)

    assert names([1]) == ["ann"]
    built.clear()
    User.objects.filter(pk=1).update(username="anne")
    assert names({2, 1}) == ["anne", "50%"]
    assert not built
    assert names([]) == []


def test_rows_are_converted_as_usual(people):
    joined = prepared(
        lambda pk: User.objects.filter(pk=pk).values_list("date_joined", "languages", named=True)
    )
    assert joined(2)[0].date_joined == START + timedelta(days=2)
    assert joined(3)[0].languages == []


def test_a_queryset_counts_only_as_it_was_remembered(people):
    others = remembered(lambda reader: User.objects.exclude(pk=reader.pk))
    ids = prepared(lambda *, among: among.order_by("pk").values_list("pk", flat=True)[:2])

    assert ids(among=others(people[0])) == [2, 3]
    assert ids(among=others(people[1])) == [1, 3]
    assert ids(among=others(people[0]).filter(pk__gt=3)) == [4, 5]
    assert len(others(people[0])) == 4
    people[4].delete()
    assert len(others(people[0])) == 3


def test_totals_have_a_row_even_for_nothing(people):
    counted = prepared(lambda above: totals(User.objects.filter(pk__gt=above), Count("pk"), Max("pk")))
    assert counted(3) == [(2, 5)]
    assert counted(9) == [(0, None)]


def test_an_argument_cannot_end_up_in_text(people):
    with pytest.raises(TypeError, match="Pass the whole text"):
        prepared(lambda pk: User.objects.filter(username=f"reader{pk}"))(1)


def test_each_thread_uses_its_own_connection(people):
    ids = prepared(lambda pk: User.objects.filter(pk=pk).values_list("pk", flat=True))

    def answer_instead(execute, sql, parameters, *rest):
        return execute("SELECT 7", [], *rest)

    def in_a_thread():
        with connection.temporary_connection(), connection.execute_wrapper(answer_instead):
            return ids(1)

    assert ids(1) == [1]
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(in_a_thread).result() == [7]
