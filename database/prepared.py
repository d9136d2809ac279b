"""Queries that are compiled once, and then run with different values.

The ORM takes about a millisecond to build a query that the database answers in a tenth of that. A function
marked `@prepared` builds its query with `Slot`s in place of its arguments, and the SQL is kept:

    @prepared
    def _titles(reader: Reader, ids: Collection[int], *, newest_first: bool) -> QuerySet[Article, str]:
        articles = Article.objects.visible_to(reader).filter(pk__in=ids)
        return articles.order_by("-pk" if newest_first else "pk").values_list("title", flat=True)

Only SQL is kept, and never rows, so nothing here can be out of date.
"""

from collections.abc import Callable, Hashable, Iterator, KeysView, ValuesView
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, wraps
from itertools import count
from typing import Any, NoReturn, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import (
    Aggregate,
    BigIntegerField,
    DateTimeField,
    Expression,
    Model,
    QuerySet,
    TextField,
    Value,
)

KEPT = 64  # for each function
INTEGERS = range(-(2**63), 2**63)
FIELDS = {int: BigIntegerField, str: TextField, datetime: DateTimeField}
COLLECTIONS = (list, tuple, set, frozenset, dict, KeysView, ValuesView)

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Rows = TypeVar("Rows", bound=QuerySet)


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Makes a function that builds a query return its rows, and build it only once.

    A positional argument is an int, a str, a datetime, a collection of ints or of strs, a model instance or a
    named tuple of those. The function may pass it to the ORM, and may ask only whether it is empty. Of an
    instance it has only `pk`.

    A keyword argument is hashable, and is passed as it is. Each of its values gives a query of its own, as a
    `remembered` queryset does. Any other queryset is compiled each time.

    The function must go by its arguments alone: not by the clock, and not by another query.
    """

    @lru_cache(KEPT)
    def compiled(shapes: tuple[Hashable, ...], **fixed: Any) -> _Compiled:
        numbers = count()
        return _compile(build, [_stand_in(shape, numbers) for shape in shapes], fixed)

    @wraps(build)
    def rows(*arguments: Arguments.args, **fixed: Arguments.kwargs) -> list[Row]:
        keys = {name: getattr(each, "original", each) for name, each in fixed.items()}
        if any(isinstance(each, QuerySet) and each is keys[name] for name, each in fixed.items()):
            return list(build(*arguments, **fixed))
        values: list[Any] = []
        return compiled(tuple(_shape(each, values) for each in arguments), **keys).rows(values)

    return rows


def remembered(build: Callable[Arguments, Rows]) -> Callable[Arguments, Rows]:
    """Keeps the querysets that a function builds from hashable arguments, for `prepared` ones to build on.

    The same rules hold: it has only the `pk` of an instance, and must go by its arguments alone.
    """
    kept: Any = lru_cache(KEPT)(build)

    @wraps(build)
    def queryset(*arguments: Arguments.args, **named: Arguments.kwargs) -> Rows:
        bare = (each.__class__(pk=each.pk) if isinstance(each, Model) else each for each in arguments)
        original = kept(*bare, **named)
        fresh: Rows = original.all()
        fresh.original = original  # type: ignore[attr-defined]
        return fresh

    return queryset


def totals(rows: QuerySet, *aggregates: Aggregate) -> QuerySet[Any, tuple]:
    """What `aggregate` gives, as a query of one row that has yet to run."""
    named = {f"total_{number}": each for number, each in enumerate(aggregates)}
    as_one_group: QuerySet = rows.order_by().values(everything=Value(1)).annotate(**named)
    return as_one_group.values_list(*named)


class Slot(Expression):
    """The place in a query of a value, or of a collection of them."""

    def __init__(self, number: int, kind: type) -> None:
        super().__init__(FIELDS.get(kind, BigIntegerField)())
        self.number, self.kind = number, kind

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return (f"({self.marker})" if self.kind is list else "%s"), [self]

    def get_group_by_cols(self) -> list[Any]:
        return []

    @property
    def marker(self) -> str:
        return f"/* slot {self.number} */ %s"

    def __format__(self, format_spec: str) -> NoReturn:
        raise TypeError("A prepared query cannot put an argument into text. Pass the whole text.")


@dataclass(frozen=True)
class _Varying:
    """The shape of an argument whose value can change. The shape of any other is the argument itself."""

    kind: type
    parts: tuple[Hashable, ...] = ()


def _shape(argument: Any, values: list[Any]) -> Hashable:
    """What of an argument decides the SQL. The rest is added to `values`."""
    if isinstance(argument, Model):
        return _Varying(argument.__class__, (_shape(argument.pk, values),))
    if hasattr(argument, "_fields"):
        return _Varying(type(argument), tuple(_shape(each, values) for each in argument))
    if isinstance(argument, bool) or (isinstance(argument, int) and int(argument) not in INTEGERS):
        return argument  # the ORM knows that no row has such a number
    for kind in FIELDS:
        if isinstance(argument, kind):
            if not argument:
                return argument
            adapt = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value
            values.append(adapt(argument) if isinstance(argument, datetime) else argument)
            return _Varying(kind)
    if isinstance(argument, COLLECTIONS):
        if not argument:
            return ()
        values.append(list(argument))
        return _Varying(list)
    return argument  # type: ignore[no-any-return]


def _stand_in(shape: Hashable, numbers: Iterator[int]) -> Any:
    if not isinstance(shape, _Varying):
        return shape
    if not shape.parts:
        return Slot(next(numbers), shape.kind)
    parts = [_stand_in(part, numbers) for part in shape.parts]
    return shape.kind(pk=parts[0]) if issubclass(shape.kind, Model) else shape.kind(*parts)


def _compile(build: Callable[..., QuerySet], arguments: list[Any], fixed: dict[str, Any]) -> "_Compiled":
    return _Compiled(build(*arguments, **fixed))


class _Compiled:
    def __init__(self, queryset: QuerySet) -> None:
        self._queryset = queryset
        self._compiler = queryset.query.get_compiler(queryset.db)
        try:
            self.sql, self.parameters = self._compiler.as_sql()
        except EmptyResultSet:
            self.sql, self.parameters = "", ()

    def rows(self, values: list[Any]) -> list[Any]:
        if not self.sql:
            return []
        # The queryset reads its rows as usual, through a compiler that has the answer ready.
        queryset, compiler, ready = self._queryset.all(), copy(self._compiler), self._filled(values)
        compiler.connection = connections[compiler.using]  # each thread has its own
        vars(compiler)["as_sql"] = lambda: ready
        vars(queryset.query)["get_compiler"] = lambda using: compiler
        return list(queryset)

    def _filled(self, values: list[Any]) -> tuple[str, list[Any]]:
        sql, parameters = self.sql, []
        for each in self.parameters:
            if not isinstance(each, Slot):
                parameters.append(each)
            elif each.kind is list:
                sql = sql.replace(each.marker, ", ".join(["%s"] * len(values[each.number])))
                parameters += values[each.number]
            else:
                parameters.append(values[each.number])
        return sql, parameters
