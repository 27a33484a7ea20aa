"""The network of `kernels/crossword/network.py` in floating point, with its gradient, fitted by Adam."""

import numba
import numpy as np
from adam import Adam
from llvmlite import ir
from numba.extending import intrinsic

from wordrack.core.kernels.crossword.features import NUMBERS, ONE, REACH
from wordrack.core.kernels.crossword.network import POINTS, SHAPES, SUM_SHARE, WIDTH

MOVES, ANCHORS = 8, 192
MOVE = np.dtype(  # FEATURES, with room for just a 15x15 board
    [
        *((name, np.int16) for name in ("count", "bag", "kept")),
        ("numbers", np.int16, NUMBERS),
        ("anchors", np.int16, ANCHORS),
        ("stakes", np.uint8, ANCHORS),
        ("kinds", np.uint8, 2 * 15 * (15 + REACH) + REACH + 1),
    ]
)
POSITION = np.dtype([("targets", np.float32, MOVES), ("moves", MOVE, MOVES)])
WEIGHTS = np.dtype([(name, np.float32, shape) for name, shape in SHAPES.items()])
ACTIVITY = np.dtype([("anchors", "f4", (ANCHORS, WIDTH)), ("inputs", "f4", WIDTH + NUMBERS), ("hidden", "f4", WIDTH)])
FIRST_SCALES = {"squares": 0.03, "stakes": 0.1, "inputs": 0.15, "bags": 0.02, "output": 0.1}
EPOCHS, BATCH, RATE, DECAY = 6, 64, 0.003, 0.05
HALF, ZERO, SHARE = WIDTH // 2, np.float32(0), np.float32(1 / SUM_SHARE)
compiled = numba.njit(fastmath=True, error_model="numpy", _nrt=False)


@intrinsic
def add_row(_, total, row):
    """`total += row` as one vector. LLVM leaves that loop as it is, which takes several times as long."""

    def generate(context, builder, signature, args):
        kind = ir.VectorType(ir.FloatType(), WIDTH).as_pointer()
        arrays = (
            context.make_array(each)(context, builder, arg) for each, arg in zip(signature.args, args, strict=True)
        )
        places = [builder.bitcast(array.data, kind) for array in arrays]
        builder.store(builder.fadd(*(builder.load(place, align=4) for place in places)), places[0], align=4)

    return numba.void(total, row), generate


@compiled
def pool_anchors(weights, move, active):
    active.inputs[:] = 0
    for index in range(move.count):
        anchor, first = active.anchors[index], move.anchors[index] - REACH
        for unit in range(WIDTH):
            anchor[unit] = 0
        add_row(anchor, weights.stakes[move.stakes[index]])
        for offset in range(2 * REACH + 1):
            add_row(anchor, weights.squares[offset, move.kinds[first + offset]])
        for unit in range(HALF):
            active.inputs[unit] += max(anchor[unit], ZERO) * SHARE
            active.inputs[HALF + unit] = max(anchor[HALF + unit], active.inputs[HALF + unit])


@compiled
def forward(weights, move, active):
    pool_anchors(weights, move, active)
    for index in range(NUMBERS):
        active.inputs[WIDTH + index] = move.numbers[index] / ONE
    value = 0.0
    for unit in range(WIDTH):
        hidden = weights.bags[move.bag, unit] + weights.kept[move.kept, unit]
        for index in range(WIDTH + NUMBERS):
            hidden += active.inputs[index] * weights.inputs[index, unit]
        active.hidden[unit] = max(hidden, ZERO)
        value += active.hidden[unit] * weights.output[unit]
    return value * POINTS


@compiled
def pull_anchors(slopes, move, active, pulls):
    for index in range(move.count):
        anchor, first = active.anchors[index], move.anchors[index] - REACH
        for unit in range(HALF):
            anchor[unit] = pulls[unit] * SHARE * (anchor[unit] > 0)
        for unit in range(HALF, WIDTH):
            anchor[unit] = pulls[unit] * (anchor[unit] == active.inputs[unit])
        add_row(slopes.stakes[move.stakes[index]], anchor)
        for offset in range(2 * REACH + 1):
            add_row(slopes.squares[offset, move.kinds[first + offset]], anchor)


@compiled
def backward(weights, slopes, move, active, error, pulls):
    for unit in range(WIDTH):
        slopes.output[unit] += error * active.hidden[unit]
        active.hidden[unit] = error * weights.output[unit] * (active.hidden[unit] > 0)
        slopes.bags[move.bag, unit] += active.hidden[unit]
        slopes.kept[move.kept, unit] += active.hidden[unit]
    for index in range(WIDTH + NUMBERS):
        pull = ZERO
        for unit in range(WIDTH):
            slopes.inputs[index, unit] += active.inputs[index] * active.hidden[unit]
            pull += weights.inputs[index, unit] * active.hidden[unit]
        pulls[index] = pull
    pull_anchors(slopes, move, active, pulls)


@compiled
def add_slopes(weights, slopes, positions, activity, errors, pulls):
    """Returns the squared error. A position's mean error is no error, since only differences count."""
    loss = 0.0
    for position in positions:
        for row in range(MOVES):
            errors[row] = forward(weights[0], position.moves[row], activity[row]) - position.targets[row]
        mean = errors.sum() / MOVES
        for row in range(MOVES):
            backward(weights[0], slopes[0], position.moves[row], activity[row], np.float32(errors[row] - mean), pulls)
            loss += (errors[row] - mean) ** 2
    return loss


def fit(positions: np.ndarray) -> np.ndarray:
    rng, weights, slopes = np.random.default_rng(1), np.zeros(1, WEIGHTS), np.zeros(1, WEIGHTS)
    for name, scale in FIRST_SCALES.items():
        weights[name] = rng.normal(0, scale, SHAPES[name])
    flat, slope = weights.view(np.float32), slopes.view(np.float32)
    steps = len(positions) // BATCH
    adam = Adam(flat, EPOCHS * steps, RATE, DECAY)
    scratch = np.zeros(MOVES, ACTIVITY), np.zeros(MOVES, np.float32), np.zeros(WIDTH + NUMBERS, np.float32)
    for _ in range(EPOCHS):
        loss = 0.0
        for batch in rng.permutation(len(positions))[: steps * BATCH].reshape(steps, -1):
            slope[:] = 0
            loss += add_slopes(weights, slopes, positions[batch], *scratch)
            adam.step(slope)
        print(
            f"squared error {loss / (steps * BATCH * MOVES):.2f}, of {positions['targets'].var(axis=1).mean():.2f}",
            flush=True,
        )
    return flat
