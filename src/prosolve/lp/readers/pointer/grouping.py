"""Grouping spans by the network's score for each pair."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def group_by_odds(log_odds: NDArray[Any], threshold: float = 0.0) -> list[list[int]]:
    """Merges the two groups with the best mean odds of being one, while those pass `threshold`."""
    count = len(log_odds)
    groups = {position: [position] for position in range(count)}
    means = (log_odds + log_odds.T) / 2
    np.fill_diagonal(means, -np.inf)
    while len(groups) > 1:
        kept, merged = sorted(divmod(int(means.argmax()), count))
        if means[kept, merged] <= threshold:
            break
        share = len(groups[kept]) / (len(groups[kept]) + len(groups[merged]))
        means[kept] = means[:, kept] = share * means[kept] + (1 - share) * means[merged]
        means[merged] = means[:, merged] = -np.inf
        groups[kept] = sorted(groups[kept] + groups.pop(merged))
    return list(groups.values())
