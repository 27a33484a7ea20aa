"""Build the trie and the minimised GADDAG, a level at a time, in whole-array steps.

Gordon's GADDAG holds each word once per letter, as a reversed start, a turn, and the rest. What follows a
turn depends only on the start, and is that start's node in the trie. So this reverses each distinct start
once and links it to the trie, which is far less work than inserting every rotation.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordrack.core import codes
from wordrack.core.errors import check_limit

Ints = NDArray[Any]
_MARGIN = codes.MAX_LETTERS + 1  # at each end of the trie, so that any letter from any node leads to a place in it
_RUN = 256  # nodes whose children are placed one after another


@dataclass
class Tree:
    """Nodes in breadth-first order, each level sorted by parent and then letter. Node 0 is the root."""

    parent: Ints
    letter: Ints
    levels: list[int]  # where each level starts, and where the last one ends
    ends: Ints  # for each path that was followed, its last node

    def upwards(self) -> list[slice]:
        """Every level but the root's, deepest first."""
        return [slice(start, end) for start, end in pairwise(self.levels[1:])][::-1]

    def marks(self) -> Ints:
        """The ENDS bit of each node."""
        marks = np.zeros(len(self.parent), np.int64)
        marks[self.ends] = 1 << codes.ENDS_SHIFT
        return marks


def grow(cursors: Ints, letters: Ints, following: Ints | None = None) -> Tree:
    """The tree of the paths that start at `cursors` and run through `letters` until a 0.

    `following` gives each cursor's successor; by default it is the next one.
    """
    parents, edges, levels = [np.zeros(1, np.int32)], [np.zeros(1, np.uint8)], [0, 1]
    ends = np.zeros(len(cursors), np.int32)
    paths = np.flatnonzero(letters[cursors])
    cursors = cursors[paths]
    while len(paths):
        steps, nodes = np.unique(ends[paths].astype(np.int64) << 6 | letters[cursors], return_inverse=True)
        ends[paths] = nodes + levels[-1]
        parents.append((steps >> 6).astype(np.int32))
        edges.append((steps & 63).astype(np.uint8))
        levels.append(levels[-1] + len(steps))
        cursors = cursors + 1 if following is None else following[cursors]
        going = letters[cursors] != 0
        paths, cursors = paths[going], cursors[going]
    return Tree(np.concatenate(parents), np.concatenate(edges), levels, ends)


def _pack(marks: Ints, parent: Ints, letter: Ints, first_edge: int) -> Ints:
    """Each node's 64 bits, given all edges sorted by parent and letter, and where the first will be stored."""
    check_limit(first_edge + len(parent), codes.INDEX, "branches in this word list", None)
    np.add.at(marks, parent, np.int64(1) << letter)
    children = np.bincount(parent, minlength=len(marks))
    packed: Ints = marks | (np.cumsum(children) - children + first_edge) << codes.CHILDREN_SHIFT
    return packed


def _interleave(patterns: Ints) -> Ints:
    """Rising places for patterns of bits, each with its lowest bit set, so that no two bits fall together.

    Each goes to the first place that fits. Runs of them are placed side by side, and then laid end to end.
    """
    runs = np.pad(patterns, (0, -len(patterns) % _RUN)).reshape(-1, _RUN)
    moves, taken = np.zeros_like(runs), np.zeros(len(runs), np.int64)
    for column, pattern in enumerate(runs.T):
        moves[:, column] = (taken[:, None] >> np.arange(codes.MAX_LETTERS + 1) & pattern[:, None] == 0).argmax(axis=1)
        taken = taken >> moves[:, column] | pattern
    moves[1:, 0] = np.frexp(taken[:-1])[1]  # past the last bit of the run before
    return moves.cumsum()[: len(patterns)]


def _bases(tree: Tree, letters: Ints) -> Ints:
    """Where each node's children start, given a bit for each of their letters. An only child fills a gap."""
    children = np.bincount(tree.parent[1:], minlength=len(letters))
    several, single = np.flatnonzero(children > 1), np.flatnonzero(children == 1)
    lowest = np.frexp(letters & -letters)[1] - 1
    bases = np.zeros(len(letters), np.int64)
    bases[several] = _MARGIN + _interleave(letters[several] >> lowest[several]) - lowest[several]
    free = np.ones(bases.max() + _MARGIN + len(single), bool)
    free[:_MARGIN] = free[bases[tree.parent] + tree.letter] = False
    bases[single] = np.flatnonzero(free)[: len(single)] - lowest[single]
    return bases


def trie(tree: Tree) -> Ints:
    """Two 64-bit words a node, as `codes` describes them."""
    marks = tree.marks()
    letters, about = np.zeros((2, len(marks)), np.int64)
    np.add.at(letters, tree.parent[1:], np.int64(1) << tree.letter[1:])
    about[tree.ends[::-1]] = np.arange(len(tree.ends))[::-1] << codes.WORD_SHIFT  # of two alike, the first
    needs = np.where(marks, 0, 0xFFFFFFFF)
    for depth, level in zip(range(len(tree.levels) - 2, 0, -1), tree.upwards(), strict=True):
        about[level] |= np.where(marks[level], depth << codes.DEPTH_SHIFT, 0)
        np.bitwise_and.at(needs, tree.parent[level], needs[level] | np.int64(1) << (tree.letter[level] & 31))
    bases = _bases(tree, letters)
    nodes = np.zeros((bases.max() + _MARGIN, 2), np.int64)
    check_limit(len(nodes), codes.INDEX, "branches in this word list", None)
    places = np.concatenate([[0], bases[tree.parent[1:]] + tree.letter[1:]])
    nodes[places, 0], nodes[places, 1] = marks | letters | bases << codes.CHILDREN_SHIFT, about | needs
    return nodes.ravel()


def _scramble(values: Ints) -> Ints:
    for multiplier in (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D):
        values = (values ^ (values >> 31 & 0x1FFFFFFFF)) * multiplier
    values ^= values >> 32 & 0xFFFFFFFF
    return values


def _edge_print(letter: Ints | int, child: Ints) -> Ints:
    return _scramble(_scramble(child) + letter + 1)


def _fingerprints(tree: Tree, prints: Ints) -> Ints:
    """Add to each node's print a hash of everything below it. Nodes with the same print are merged.

    At 64 bits, two different nodes share one in less than a millionth of lexicons as large as Polish.
    """
    for level in tree.upwards():
        np.add.at(prints, tree.parent[level], _edge_print(tree.letter[level], prints[level]))
    return prints


def gaddag(forward: Tree) -> Ints:
    """The root, then every edge as the node that it leads to, so that a step is one load.

    A reversed start carries the ENDS bit if it is a whole word.
    """
    starts = np.arange(len(forward.parent), dtype=np.int32)
    backward = grow(starts, forward.letter, forward.parent)
    forward_prints = _fingerprints(forward, forward.marks())
    marks = np.zeros(len(backward.parent), np.int64)
    marks[backward.ends] = forward.marks()
    prints = marks.copy()
    prints[backward.ends] += _edge_print(codes.TURN, forward_prints)

    shift = len(marks)  # number the forward nodes after the backward ones
    kept, merged = _merge(np.concatenate([_fingerprints(backward, prints), forward_prints]))
    parent = np.concatenate([backward.ends, backward.parent[1:], forward.parent[1:] + shift])
    letter = np.concatenate([np.full(len(starts), codes.TURN, np.uint8), backward.letter[1:], forward.letter[1:]])
    child = np.concatenate([starts + shift, np.arange(1, shift, dtype=np.int32), starts[1:] + shift])

    edges = np.flatnonzero(kept[merged[parent]] == parent)
    edges = edges[np.lexsort([letter[edges], parent[edges]])]
    nodes = _pack(np.concatenate([marks, forward.marks()])[kept], merged[parent[edges]], letter[edges], 1)
    return np.concatenate([nodes[:1], nodes[merged[child[edges]]]])


def _merge(prints: Ints) -> tuple[Ints, Ints]:
    """The first node with each print, in their old order (so the busiest stay together); each node's place there."""
    order = np.argsort(prints).astype(np.int32)
    prints = prints[order]
    fresh = np.concatenate([[True], prints[1:] != prints[:-1]])
    firsts = np.minimum.reduceat(order, np.flatnonzero(fresh))
    kept = np.sort(firsts)
    merged = np.empty(len(order), np.int32)
    merged[order] = np.searchsorted(kept, firsts).astype(np.int32)[np.cumsum(fresh, dtype=np.int32) - 1]
    return kept, merged
