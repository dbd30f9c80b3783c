"""Paths to values in Jinja's syntax tree, such as `token.B`."""

from collections.abc import Iterator

from jinja2 import nodes


def path_of(node: nodes.Node) -> str | None:
    if isinstance(node, nodes.Filter) and node.name == "_current" and node.node:
        return path_of(node.node)
    if isinstance(node, nodes.Name):
        return node.name if node.ctx == "load" else None
    if not isinstance(node, nodes.Getattr | nodes.Getitem) or not (base := path_of(node.node)):
        return None
    if isinstance(node, nodes.Getattr):
        return f"{base}.{node.attr}"
    if isinstance(node.arg, nodes.Const):
        return f"{base}.{node.arg.value}"
    return f"{base}[{path_of(node.arg) or '…'}]"


def paths_in(node: nodes.Node) -> Iterator[tuple[str, int]]:
    """Each longest path, with its line."""
    if path := path_of(node):
        yield path, node.lineno
        while isinstance(node, nodes.Getattr | nodes.Getitem):
            if isinstance(node, nodes.Getitem):
                yield from paths_in(node.arg)
            node = node.node
    else:
        for child in node.iter_child_nodes():
            yield from paths_in(child)
