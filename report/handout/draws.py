"""The random generators that an author's code may use, and keeping their draws repeatable."""

import contextlib
import inspect
import os
import random
import sys
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar

from report.handout.dependence import VariantWatch
from report.handout.imports import when_imported
from report.handout.variants import Variant, variant_of

_Item = TypeVar("_Item")
_SEEDERS = {"random": "seed", "numpy.random": "seed", "torch": "manual_seed"}


@contextlib.contextmanager
def seeded_from(variant: Variant, watch: VariantWatch | None = None) -> Iterator[None]:
    """Seed the generators that libraries keep for everyone, each once it is imported."""

    def seed(function: str, module: Any) -> None:
        getattr(module, function)(_libraries_seed(variant))
        if watch:
            watch.add_library(module)

    seeders = {name: partial(seed, function) for name, function in _SEEDERS.items()}
    with _with_steady_entropy(variant), when_imported(seeders):
        yield


@contextlib.contextmanager
def _with_steady_entropy(variant: Variant) -> Iterator[None]:
    """On a sheet, let NumPy's generators that have no seed follow the hash seed, as sets do.

    A second build under another hash seed stops at either. Where it agrees by chance, or does not
    take the same branch, each build still gives the same sheets.
    """
    source = random.Random(f"{variant.seed}:{os.environ.get('PYTHONHASHSEED')}")
    process = os.getpid()

    with contextlib.ExitStack() as undo:

        def replace_entropy(module: Any) -> None:
            systems = module.randbits
            undo.callback(setattr, module, "randbits", systems)
            # The workers of an author's pool must not all draw the same.
            module.randbits = lambda bits: (
                source.getrandbits(bits) if os.getpid() == process else systems(bits)
            )

        with when_imported({"numpy.random.bit_generator": replace_entropy} if variant.id else {}):
            yield


def with_same_draws(languages: Collection[_Item], variant: Variant) -> Iterator[_Item]:
    """Yield each language's item with the generators as the first found them.

    Prose, and a table's or figure's function, run once for each language and must draw the same
    numbers. Afterwards the generators are as the first left them, as in a build of one language.
    """
    if len(languages) < 2:
        yield from languages
        return
    first, *others = languages
    before = _states(variant)
    yield first
    after = _states(variant)
    for item in others:
        _restore(variant, before)
        yield item
    _restore(variant, after)


class _States(NamedTuple):
    own: Any
    python: Any
    numpy: Any  # None until it is imported


def _states(variant: Variant) -> _States:
    numpy = sys.modules.get("numpy.random")
    # Unwrapped, since a `VariantWatch` would take this for the author's reading.
    python = inspect.unwrap(random.getstate)()
    return _States(variant.random.getstate(), python, numpy and inspect.unwrap(numpy.get_state)())


def _restore(variant: Variant, states: _States) -> None:
    variant.random.setstate(states.own)
    random.setstate(states.python)
    if states.numpy:
        sys.modules["numpy.random"].set_state(states.numpy)
    elif numpy := sys.modules.get("numpy.random"):
        numpy.seed(_libraries_seed(variant))


def _libraries_seed(variant: Variant) -> int:
    # With the variant's own seed, `random` would repeat the draws of `variant.random`.
    return variant_of("libraries", variant.seed).seed
