"""Jinja, adjusted so that an author's slips are named and placed."""

import re
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.parser import Parser

from report.handout.frames import is_pandas
from report.prose.jinja.gaps import GapReads, may_read_gap
from report.support.text import quoted, suggestion, unknown_name


class ProseEnvironment(jinja2.Environment):
    gaps: GapReads  # is told of each owner and key that the prose reads

    def getitem(self, obj: Any, argument: Any) -> Any:
        self.gaps.note(obj, argument)
        return super().getitem(obj, argument)

    def getattr(self, obj: Any, attribute: str) -> Any:
        self.gaps.note(obj, attribute)
        # An author's key may well be called `items` or `values`.
        if (isinstance(obj, Mapping) or is_pandas(obj, "Series")) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def explained(self, error: jinja2.TemplateSyntaxError) -> str:
        message = error.message or ""
        if unknown := re.match(r"No filter named '(.*)'", message):
            return message + suggestion(unknown[1], self.filters)
        if "print statement" in message:
            return message + ". For literal braces, use {% raw %}…{% endraw %}."
        return message


class ProseParser(Parser):
    _placed = False

    def parse_statement(self) -> nodes.Node | list[nodes.Node]:
        line = self.stream.current.lineno
        try:
            return super().parse_statement()
        except jinja2.TemplateSyntaxError as error:
            # Jinja blames the end of the file for a tag that was left open.
            if not self._placed and "Unexpected end of template" in str(error.message):
                error.lineno, self._placed = line, True
            raise

    def parse_if(self) -> nodes.If:
        """Have a condition on a gap between two systems note what it reads, as a claim does."""
        block = super().parse_if()
        for branch in (block, *block.elif_):
            if may_read_gap(branch.test):
                begun = filtered(nodes.Const(None, lineno=branch.lineno), "_begin_if")
                branch.test = filtered(begun, "_end_if", branch.test, branch.lineno)
        return block

    def parse_pow(self) -> nodes.Expr:
        """As in Python and on paper. Jinja takes `-z**2` as (−z)², and `2**3**2` as 64."""
        is_signed, base = self.stream.current.type == "sub", self.parse_unary()
        if not self.stream.skip_if("pow"):
            return base
        if is_signed and isinstance(base, nodes.Neg):
            base.node = nodes.Pow(base.node, self.parse_pow(), lineno=base.lineno)
            return base
        return nodes.Pow(base, self.parse_pow(), lineno=base.lineno)

    def parse_concat(self) -> nodes.Expr:
        joined = super().parse_concat()
        if not isinstance(joined, nodes.Concat):
            return joined
        # Otherwise `~` would print None, and 0.5 in Turkish.
        texts = [filtered(part, "string") for part in joined.nodes]
        return filtered(nodes.List(texts, lineno=joined.lineno), "_concatenated")


def filtered(node: nodes.Expr, name: str, *facts: Any) -> nodes.Filter:
    arguments = [fact if isinstance(fact, nodes.Expr) else nodes.Const(fact) for fact in facts]
    return nodes.Filter(node, name, arguments, [], None, None, lineno=node.lineno)


def strict_undefined(
    values: Callable[[], Mapping[str, Any]], advice: Callable[[str], str]
) -> type[jinja2.Undefined]:
    class Missing(jinja2.StrictUndefined):
        @property
        def _undefined_message(self) -> str:
            name, owner = self._undefined_name, self._undefined_obj
            is_global = owner is jinja2.utils.missing
            known = values() if is_global else owner
            if isinstance(name, str) and is_dataclass(owner):
                return unknown_name("field", name, (n for n in dir(owner) if n[0] != "_"))
            if name is None or self._undefined_hint or not isinstance(known, Mapping):
                return super()._undefined_message
            hint = (is_global and advice(name)) or suggestion(name, known)
            return f"there is no value named {quoted(str(name))}.{hint}"

    return Missing
