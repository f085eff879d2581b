"""What a Gulpease score means, by the thresholds of the index's authors."""

from lexsimp.results import Scores

_EASY_FROM = {"primary": 80, "middle": 60, "high": 40}


def schooling(scores: Scores) -> dict[str, str]:
    return {
        level: "easy" if scores.gulpease >= low else "hard" for level, low in _EASY_FROM.items()
    }
