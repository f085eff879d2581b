"""The best tree with no crossing arcs (Eisner, 1996): every phrase is then one stretch of text."""

import numpy as np
from numpy.typing import NDArray

from lexsimp.grammar.labels import ROOT


def best_tree(scores: NDArray[np.float32]) -> list[int]:
    """Each word's head. scores[word, head]; the diagonal scores a word as the root."""
    size = len(scores)
    # Both are indexed [head, far end]: `linked` has an arc between the two, `closed` is finished.
    linked, closed = np.zeros((size, size)), np.zeros((size, size))

    def meetings(left: int, right: int) -> NDArray[np.float64]:
        return closed[left, left:right] + closed[right, left + 1 : right + 1]

    def closings(head: int, end: int) -> tuple[int, NDArray[np.float64]]:
        first, last = (head + 1, end + 1) if head < end else (end, head)
        return first, linked[head, first:last] + closed[first:last, end]

    for width in range(1, size):
        for left in range(size - width):
            right = left + width
            inside = meetings(left, right).max()
            linked[left, right] = inside + scores[right, left]
            linked[right, left] = inside + scores[left, right]
            closed[left, right] = closings(left, right)[1].max()
            closed[right, left] = closings(right, left)[1].max()

    heads = [ROOT] * size
    root = int((closed[:, 0] + closed[:, -1] + scores.diagonal()).argmax())
    waiting = [(root, 0), (root, size - 1)]
    while waiting:
        head, end = waiting.pop()
        if head != end:
            first, totals = closings(head, end)
            child = first + int(totals.argmax())
            heads[child] = head
            left, right = sorted((head, child))
            middle = left + int(meetings(left, right).argmax())
            waiting += [(child, end), (left, middle), (right, middle + 1)]
    return heads
