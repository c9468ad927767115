"""Which keys go up and which down in each battle of a screening, and which keys the results point to."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def design(rows: int, keys: int, seed: int) -> Floats:
    """Of +1 and −1. With rows enough the columns are a Hadamard matrix's, so that no key can pass for another."""
    from scipy.linalg import hadamard
    from scipy.stats import qmc

    draws, order = np.random.default_rng(seed % 2**63), 1 << (keys - 1).bit_length()
    blocks = [hadamard(order)[:, :keys] * draws.choice((-1, 1), keys) for _ in range(rows // order)]
    if rest := rows % order:  # too few for that: each key is up in a random half of them
        blocks.append(np.where(qmc.LatinHypercube(keys, seed=draws).random(rest) < 0.5, -1, 1))
    return np.vstack(blocks).astype(float)


def ranked(signs: Floats, changes: Floats, among: list[int]) -> list[int]:
    """Those columns, the best at explaining the changes first. A 0 in `signs` is a key that was left alone.

    A clear effect is taken out before the rest are judged, or keys that happened to move with it would rank high.
    """
    from scipy.linalg import lstsq

    chosen: list[int] = []
    left = changes
    while True:
        scores = np.abs(signs.T @ left) / np.sqrt(np.maximum(1, (signs**2).sum(0)))
        rest = sorted((index for index in among if index not in chosen), key=lambda index: -round(scores[index], 9))
        noise = np.sqrt(left @ left / max(1, len(left) - len(chosen)))
        by_luck = noise * np.sqrt(2 * np.log(max(2, signs.shape[1])))  # the best score of so many dead keys
        if not rest or scores[rest[0]] <= max(by_luck, 1e-9) or len(chosen) >= len(left) // 4:
            return chosen + rest
        chosen.append(rest[0])
        left = changes - signs[:, chosen] @ lstsq(signs[:, chosen], changes)[0]
