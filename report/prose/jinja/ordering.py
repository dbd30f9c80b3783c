"""Jinja's filters that order or group text, made to follow the language's alphabet.

Each takes the arguments of Jinja's own, which orders by code point and so puts Çorum after Zile.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from jinja2 import Environment, pass_environment
from jinja2.filters import make_attrgetter, make_multi_attrgetter

from report.language import letters
from report.language.numbers import Printed

Attribute = str | int | None


class Group(NamedTuple):
    """An item of `groupby`'s result, under the names that Jinja documents."""

    grouper: Any
    list: list[Any]


class Ordering:
    """The filters for one language."""

    def __init__(self, language: str) -> None:
        self._language = language

    def filters(self) -> dict[str, Callable[..., Any]]:
        return {
            "sort": self.sort,
            "dictsort": self.dictsort,
            "min": pass_environment(partial(self._extreme, min)),
            "max": pass_environment(partial(self._extreme, max)),
            "groupby": self.groupby,
            "unique": self.unique,
        }

    @pass_environment
    def sort(
        self,
        environment: Environment,
        values: Iterable[Any],
        reverse: bool = False,
        case_sensitive: bool = False,
        attribute: Attribute = None,
    ) -> list[Any]:
        key = partial(self._key, case_sensitive=case_sensitive)
        keys = make_multi_attrgetter(environment, attribute, postprocess=key)
        return sorted(values, key=keys, reverse=reverse)

    def dictsort(
        self,
        mapping: Mapping[Any, Any],
        case_sensitive: bool = False,
        by: str = "key",
        reverse: bool = False,
    ) -> list[tuple[Any, Any]]:
        if by not in ("key", "value"):
            raise ValueError(f'dictsort orders by "key" or by "value", not by "{by}"')

        def key(item: tuple[Any, Any]) -> Any:
            name, value = item
            return self._key(name if by == "key" else value, case_sensitive)

        return sorted(mapping.items(), key=key, reverse=reverse)

    @pass_environment
    def groupby(
        self,
        environment: Environment,
        values: Iterable[Any],
        attribute: str | int,
        default: Any = None,
        case_sensitive: bool = False,
    ) -> list[Group]:
        grouper = make_attrgetter(environment, attribute, default=default)
        ordered = sorted(values, key=lambda item: self._key(grouper(item), case_sensitive))
        groups = []
        for _, run in groupby(ordered, lambda item: self._identity(grouper(item), case_sensitive)):
            items = list(run)
            groups.append(Group(grouper(items[0]), items))
        return groups

    @pass_environment
    def unique(
        self,
        environment: Environment,
        values: Iterable[Any],
        case_sensitive: bool = False,
        attribute: Attribute = None,
    ) -> Iterator[Any]:
        part = make_attrgetter(environment, attribute)
        seen = set()
        for item in values:
            identity = self._identity(part(item), case_sensitive)
            if identity not in seen:
                seen.add(identity)
                yield item

    def _extreme(
        self,
        choose: Callable[..., Any],
        environment: Environment,
        values: Iterable[Any],
        case_sensitive: bool = False,
        attribute: Attribute = None,
    ) -> Any:
        key = partial(self._key, case_sensitive=case_sensitive)
        return choose(
            values,
            key=make_attrgetter(environment, attribute, postprocess=key),
            default=environment.undefined("the list is empty, so it has no least or greatest item"),
        )

    def _key(self, value: Any, case_sensitive: bool) -> Any:
        """Return what a value is ordered by."""
        if isinstance(value, Mapping) and self._language in value:
            return self._key(value[self._language], case_sensitive)
        if isinstance(value, list | tuple):
            return [self._key(part, case_sensitive) for part in value]
        # A formatted number keeps its place among numbers, and those come before words.
        if isinstance(value, Printed) and value.number is not None:
            return 0, value.number
        if isinstance(value, str):
            return 1, letters.sort_key(value, self._language, capitals_first=case_sensitive)
        return value

    def _identity(self, value: Any, case_sensitive: bool) -> Any:
        """Return what two values share if they count as the same."""
        if isinstance(value, Mapping) and self._language in value:
            return self._identity(value[self._language], case_sensitive)
        if isinstance(value, list | tuple):
            return tuple(self._identity(part, case_sensitive) for part in value)
        if isinstance(value, str) and not case_sensitive:
            return letters.folded(value, self._language)
        return value
