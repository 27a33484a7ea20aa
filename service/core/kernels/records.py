"""What each kind of record is called in a signature, and the layout that gives its fields.

Numba types a record by its layout, so these names are for readers. They stand here, since most layouts are built from
parts that the modules using them define.
"""

from typing import Any, TypeAlias

Tables: TypeAlias = Any  # tables.LEXICON
Seeded: TypeAlias = Any  # any record with an `rng`

Finder: TypeAlias = Any  # words.listing.FINDER
Pattern: TypeAlias = Any  # words.patterns.PATTERN

Search: TypeAlias = Any  # crossword.search.SEARCH
Wave: TypeAlias = Any  # crossword.search.WAVE
Group: TypeAlias = Any  # crossword.search.GROUP
Board: TypeAlias = Any  # crossword.board.BOARD
Rules: TypeAlias = Any  # crossword.board.RULES
Spans: TypeAlias = Any  # crossword.spans.SPANS
Rack: TypeAlias = Any  # crossword.rack.RACK, or a Hand where only `size` and `tiles` are used
Leaves: TypeAlias = Any  # crossword.leaves.LEAVES
Ranking: TypeAlias = Any  # crossword.ranking.RANKING
Filter: TypeAlias = Any  # crossword.filters.FILTER
Distinct: TypeAlias = Any  # crossword.ranking.DISTINCT
Probe: TypeAlias = Any  # crossword.wordmap.PROBE
Pool: TypeAlias = Any  # crossword.features.POOL
Features: TypeAlias = Any  # crossword.features.FEATURES
Game: TypeAlias = Any  # crossword.game.GAME
Hand: TypeAlias = Any  # crossword.game.HAND
TurnRules: TypeAlias = Any  # crossword.stalemate.TURN_RULES
Stall: TypeAlias = Any  # crossword.stalemate.STALL
Match: TypeAlias = Any  # crossword.selfplay.MATCH
Simulation: TypeAlias = Any  # crossword.simulation.SIMULATION
Candidate: TypeAlias = Any  # crossword.simulation.CANDIDATE
Outlook: TypeAlias = Any  # crossword.outlook.OUTLOOK
Endgame: TypeAlias = Any  # crossword.endgame.ENDGAME
Entry: TypeAlias = Any  # crossword.endgame.ENTRY
Frame: TypeAlias = Any  # crossword.endgame.FRAME

Solver: TypeAlias = Any  # boggle.search.SOLVER
Reader: TypeAlias = Any  # boggle.reading.READER
Grid: TypeAlias = Any  # boggle.reading.GRID
Graph: TypeAlias = Any  # boggle.cells.GRAPH
Cell: TypeAlias = Any  # boggle.cells.CELL
Trace: TypeAlias = Any  # boggle.paths.TRACE
Tray: TypeAlias = Any  # boggle.dice.TRAY
BatchBoard: TypeAlias = Any  # boggle.batch.BOARD
