"""Every limit on a request, in one place. docs/limits.md lists them, and a test keeps the two alike."""

from service.core import codes

SLOW_REQUESTS = 16  # at once, in one worker
BODY_BYTES = 8 << 20
WORDS_CHECKED = 250_000
HOUSE_WORDS = 50_000  # in `exclude` or `allow`
ITEMS_LISTED = 100_000  # words or moves in one answer
OFFSET = 1_000_000

RACK_CHARACTERS = 256
ANAGRAM_TILES = 32
PATTERN_TILES = 62
RACK_TILES = codes.RACK_SIZE
RACK_BLANKS = codes.MAX_BLANKS
BOARD_SIDE = codes.MAX_SIDE
BOARD_CHARACTERS = 8192
TILE_VALUE = 100
TILE_COUNT = codes.MAX_TILE_COUNT
BINGO_BONUS = 1000
DEEP_MS = 10_000
DEEP_ITERATIONS = 10_000
MOVE_WORK = 50_000_000  # words tried on squares, for one position

NAME_CHARACTERS = 100
GAME_TURNS = 1000
BAG_CHARACTERS = 20_000
GCG_BYTES = 1 << 20

BATCH_BYTES = 512 << 20
BATCH_BOARDS = 1_000_000
BATCH_POSITIONS = 1_000_000
LINE_CHARACTERS = 1 << 16  # in a batch

GRID_SIDE = codes.MAX_GRID_SIDE
GRID_CHARACTERS = 2048
BOGGLE_SCORE = 1_000_000  # for one word
BOGGLE_PLAYERS = 100
BOGGLE_WORDS_CHECKED = 50_000
DIE_FACES = 40
STATISTICS_BOARDS = 200_000
GENERATE_WORK = 40_000_000  # steps for all the boards tried
STATISTICS_WORK = 400_000_000
BOGGLE_WORK = 20_000_000  # steps from die to die, for one board
