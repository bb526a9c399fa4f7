"""Give each call of a graph function a copy of its own.

TensorFlow makes one kernel for an op of a function that it has not inlined, whoever calls it. A
kernel that remembers its first weights would then use them for every caller.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from typing import Any


def unshare(graph_def: Any, names: Iterable[str]) -> None:
    """Copy functions until only one chain of calls leads to each of those named."""
    wanted, library = set(names), graph_def.library.function
    unused, numbers = {own.signature.name: own for own in library}, count()

    @cache
    def leads_there(name: str) -> bool:
        inner = _calls(unused[name].node_def)
        return name in wanted or any(leads_there(call.name) for call in inner)

    # Copies are made from these, whose calls are never renamed.
    originals = {name: own.SerializeToString() for name, own in unused.items() if leads_there(name)}

    def visit(nodes: Any) -> None:
        for call in _calls(nodes):
            if call.name in originals:
                if (own := unused.pop(call.name, None)) is None:
                    own = library.add()
                    own.ParseFromString(originals[call.name])
                    call.name = own.signature.name = f"{call.name}_{next(numbers)}"
                visit(own.node_def)

    visit(graph_def.node)


def _calls(nodes: Any) -> Iterator[Any]:
    return (value.func for node in nodes for value in node.attr.values() if value.HasField("func"))
