"""Telling whether a handout's code took anything from its variant.

Code learns of the variant in two ways: by reading it, and through the generators that are seeded
from it. Code that does neither runs alike for every student. Where it cannot be told, it counts as
having done so.
"""

import os
import pickle
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

from report.handout.variants import Variant


class _Generator:
    """Watches a library's shared generator, which has just been seeded from the variant."""

    def __init__(self, get_state: Callable[[], object]) -> None:
        self._get_state = get_state
        self._seeded = self._state()
        self._follows_variant = True  # until the author gives it a seed of their own
        self._was_used = False

    def _state(self) -> bytes:
        return pickle.dumps(self._get_state())

    def was_used(self) -> bool:
        return self._was_used or (self._follows_variant and self._state() != self._seeded)

    def reader(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap a function that hands out the state, which tells the seed."""

        @wraps(function)
        def read(*arguments: Any, **keywords: Any) -> Any:
            self._was_used |= self._follows_variant
            return function(*arguments, **keywords)

        return read

    def setter(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap a function that replaces the state, and so would hide an earlier draw."""

        @wraps(function)
        def set_state(*arguments: Any, **keywords: Any) -> Any:
            self._was_used = self.was_used()
            result = function(*arguments, **keywords)
            self._follows_variant = self._state() == self._seeded
            return result

        return set_state


class VariantWatch:
    """Notes what the author's code takes from a variant.

    It is for a process that ends with its sheet, since it never stops watching.
    """

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._generators: list[_Generator] = []
        self._is_in_doubt = False
        if sys.platform != "win32":  # what a fork reads or draws is not seen here
            os.register_at_fork(before=self._doubt)

    def was_used(self) -> bool:
        if self._is_in_doubt or self._variant.was_read:
            return True
        return any(generator.was_used() for generator in self._generators)

    def add_library(self, module: Any) -> None:
        """Watch a library whose generator has just been seeded from the variant."""
        if module.__name__ == "random":
            self._watch_generator(module, "getstate", "setstate")
        elif module.__name__ == "numpy.random":
            self._watch_generator(module, "get_state", "set_state")
            self._watch_entropy(module.bit_generator)
        else:  # PyTorch has a generator for each device, and many ways to read and restore them
            self._doubt()

    def _doubt(self) -> None:
        self._is_in_doubt = True

    def _watch_generator(self, module: Any, getter: str, setter: str) -> None:
        generator = _Generator(getattr(module, getter))
        self._generators.append(generator)
        wrappers = {
            getter: generator.reader(getattr(module, getter)),
            setter: generator.setter(getattr(module, setter)),
            "seed": generator.setter(module.seed),
        }
        for name, wrapper in wrappers.items():
            wrapper.__module__, wrapper.__qualname__ = module.__name__, name  # for pickle
            setattr(module, name, wrapper)

    def _watch_entropy(self, module: Any) -> None:
        """Watch for a NumPy generator that is given no seed, since it gets one from the variant."""
        steady_bits = module.randbits

        def randbits(count: int) -> Any:
            self._doubt()
            return steady_bits(count)

        module.randbits = randbits
