"""What two lists of texts have in common, in near-linear time."""

from __future__ import annotations

from bisect import bisect_left


def match(left: list[str], right: list[str]) -> list[tuple[int, int]]:
    """Rising pairs of indices that hold equal texts.

    Equal ends are matched first, then texts that occur once on each side, then the same again
    in the gaps between those.

    >>> match(list("xaby"), list("xbcy"))
    [(0, 0), (2, 1), (3, 3)]
    """
    pairs: list[tuple[int, int]] = []
    gaps = [(0, len(left), 0, len(right))]
    while gaps:
        i, i_end, j, j_end = gaps.pop()
        while i < i_end and j < j_end and left[i] == right[j]:
            pairs.append((i, j))
            i += 1
            j += 1
        while i < i_end and j < j_end and left[i_end - 1] == right[j_end - 1]:
            i_end -= 1
            j_end -= 1
            pairs.append((i_end, j_end))
        anchors = _anchors(_lone_places(left, i, i_end), _lone_places(right, j, j_end))
        for next_i, next_j in anchors:
            gaps.append((i, next_i, j, next_j))
            i, j = next_i + 1, next_j + 1
        if anchors:
            gaps.append((i, i_end, j, j_end))
        pairs += anchors
    pairs.sort()
    return pairs


def _lone_places(texts: list[str], start: int, end: int) -> dict[str, int]:
    """Where each text is, or -1 if it occurs more than once."""
    places: dict[str, int] = {}
    for index in range(start, end):
        places[texts[index]] = -1 if texts[index] in places else index
    return places


def _anchors(left: dict[str, int], right: dict[str, int]) -> list[tuple[int, int]]:
    """The longest series of lone texts that both sides have in the same order."""
    pairs = [(i, right[text]) for text, i in left.items() if i >= 0 and right.get(text, -1) >= 0]
    ends: list[int] = []  # by length, the lowest right index at which a series ends
    last_pairs: list[int] = []
    before: list[int] = []
    for number, (_, j) in enumerate(pairs):
        length = bisect_left(ends, j)
        before.append(last_pairs[length - 1] if length else -1)
        ends[length : length + 1] = [j]
        last_pairs[length : length + 1] = [number]
    series: list[tuple[int, int]] = []
    number = last_pairs[-1] if last_pairs else -1
    while number >= 0:
        series.append(pairs[number])
        number = before[number]
    return series[::-1]
