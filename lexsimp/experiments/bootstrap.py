"""Every metric is a ratio of sums over paragraphs, so one paired bootstrap serves them all."""

from collections.abc import Sequence

import numpy as np

Ratio = tuple[float, float]
_SAMPLES = 2000


def pooled(ratios: Sequence[Ratio]) -> float:
    return sum(top for top, _ in ratios) / (sum(bottom for _, bottom in ratios) or 1)


def paired_interval(system: Sequence[Ratio], baseline: Sequence[Ratio]) -> tuple[float, float]:
    """The 95% interval of system minus baseline, resampling the same paragraphs for both."""
    size = len(system)
    weights = np.random.default_rng(0).multinomial(size, [1 / size] * size, _SAMPLES)
    ours, theirs = (weights @ np.array(ratios, dtype=float) for ratios in (system, baseline))
    differences = ours[:, 0] / ours[:, 1].clip(1e-9) - theirs[:, 0] / theirs[:, 1].clip(1e-9)
    low, high = np.percentile(differences, [2.5, 97.5])
    return float(low), float(high)
