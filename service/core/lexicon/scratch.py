"""The crossing from Python to the kernels: a search's memory, tied to a lexicon, and the text that it writes."""

import weakref
from collections.abc import Callable
from typing import Any

import msgspec
import numpy as np

from wordrack.core import budget
from wordrack.core.kernels import jit, tables
from wordrack.core.lexicon.lexicon import NOTHING_HIDDEN, Hidden, Lexicon

Writer = Callable[[jit.Box, int, int, Any], tuple[int, int]]
_TEXT_BYTES = 1 << 19


class Scratch:
    """One thread uses it at a time; `Lexicon.lend` hands it out. It keeps alive the arrays that its record links to."""

    def __init__(self, lexicon: Lexicon, layout: np.dtype[np.void]) -> None:
        self.lexicon: Lexicon = weakref.proxy(lexicon)  # which owns this, and must go as soon as it is replaced
        self.box = jit.new(layout)
        self.record: Any = self.box[0]
        self.out = np.empty(_TEXT_BYTES, np.uint8)
        self._hidden = NOTHING_HIDDEN
        self._tables = {
            "letter_trie": lexicon.tables["trie"],
            **dict.fromkeys(["common", "familiar"], NOTHING_HIDDEN),
            "entry_bytes": lexicon.tables["entries"].view(np.uint8),
        } | lexicon.tables
        self._tables["letter_trie_halves"] = self._tables["letter_trie"].view(np.int32)
        self._linked = self.record["lexicon"]
        for name in tables.LINKED:
            self._linked[name] = jit.link(self._tables[name])
        self._linked["keys"] = lexicon.tables["keys"]
        self._linked["letters"] = len(lexicon.language.tiles)

    def hide(self, hidden: Hidden) -> None:
        """Set the words that searches must not offer."""
        if hidden is not self._hidden:
            self._hidden = hidden
            self._linked["hidden"] = jit.link(hidden)

    def text(self, write: Writer, first: int, stop: int) -> bytearray:
        """All that a kernel writes for items `first:stop`. It stops when its buffer is full, and is called again."""
        whole, out = bytearray(), self.out
        while first < stop:
            reached, size = write(self.box, first, stop, out)
            whole += out.data[:size]
            if reached == first:
                out = np.empty(len(out) * 8, np.uint8)
            first = reached
            if first < stop:
                budget.check()
        return whole

    def json_list(self, write: Writer, first: int, stop: int) -> msgspec.Raw:
        """The same for a kernel that writes a comma before each item."""
        items = self.text(write, first, stop)
        items[:1] = b"["
        items += b"]"
        return msgspec.Raw(items)
