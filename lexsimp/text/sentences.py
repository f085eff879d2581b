"""Find real sentence ends, in text full of office abbreviations."""

import re
from collections.abc import Iterator

Span = tuple[int, int]
LONG_SENTENCE = 25  # words

# These lead into what follows, so a capital or a number after them starts no sentence.
_ABBREVIATIONS = frozenset(
    """all allegg amm app arch art artt ass avv c ca cap capp cass cav cd cfr chiar circ civ
    cl co cod col comm cons cost cpv d dec del delib det dgr dir disp dlgs dm doc dott dpr
    dr egr es fasc fax fig gen gent geom gg id ill ing int ist l leg lett lgs lgt lit loc
    matr max min mod mons n nn no nr ns num on ord p pag pagg par pen per pp pres proc
    prof prot prov pt racc rag reg rep rev rif s sen sent ser sez sig sigg soc spett ss st
    suppl tab tel ten tit trib uff v vd vol vs ssa ra re le mo na ta zza so""".split()
)
# These may close a sentence, and do when a capitalised function word follows.
_OPENERS = frozenset(
    """il lo la i gli le l un uno una in per se con non si è e ma chi questo questa questi
    queste tale tali ogni nel nella nei nelle al alla ai alle dal dalla a da ciò inoltre
    sono qualora esso essa""".split()
)
_END = re.compile(r"([.!?…]{1,9})[\"'’”»)\]]{0,4}\s+(?=[\"'‘“«(\[]*(\w+))|\n\s*")
_LAST_TOKEN = re.compile(r"[\w.]*$")
_LIST_NUMBER = re.compile(r"\s*(\d{1,3}(\.\d+)*|[A-Za-z]|[IVX]+)")


def _ends_sentence(before: str, mark: str, following: str, whole: bool) -> bool:
    if following[0].islower():
        return False
    if mark != ".":
        return True
    if whole and _LIST_NUMBER.fullmatch(before):
        return False
    token = _LAST_TOKEN.search(before)[0]  # type: ignore[index]
    last = token.rpartition(".")[2]
    opens = following.lower() in _OPENERS and following[0].isupper()
    if last.isalpha() and (len(last) == 1 or "." in token or last.lower() in _ABBREVIATIONS):
        return opens and (len(following) > 1 or following in "ÈLI") and last.lower() != "sig"
    return not (following[0].isdigit() and last.lower() in ("ecc", "etc", "euro"))


def sentence_spans(text: str) -> list[Span]:
    """Each sentence without its surrounding space. A line break ends one too."""
    cuts = [0]
    for end in _END.finditer(text):
        start = max(cuts[-1], end.start() - 40)
        if (
            not end[1]
            or "\n" in end[0]
            or _ends_sentence(text[start : end.start()], end[1], end[2], start == cuts[-1])
        ):
            cuts.append(end.end())
    spans = (_trimmed(text, *pair) for pair in zip(cuts, [*cuts[1:], len(text)], strict=True))
    return [(start, end) for start, end in spans if re.search(r"\w", text[start:end])]


def _trimmed(text: str, start: int, end: int) -> Span:
    part = text[start:end]
    return start + len(part) - len(part.lstrip()), start + len(part.rstrip())


def pieces(text: str, limit: int = 900) -> Iterator[Span]:
    """Sentences, with any longer than `limit` characters cut at their strongest pauses."""
    for start, end in sentence_spans(text):
        yield from _cut(text, start, end, limit, (r";\s+", r"[,:]\s+", r"\s+"))


def _cut(text: str, start: int, end: int, limit: int, pauses: tuple[str, ...]) -> Iterator[Span]:
    if end - start <= limit or not pauses:
        yield _trimmed(text, start, end)
        return
    reached = start
    for cut in [*(found.end() for found in re.compile(pauses[0]).finditer(text, start, end)), end]:
        # Clauses between semicolons stand alone; smaller parts are packed together.
        if reached > start and (cut - start > limit or pauses[0][0] == ";"):
            yield from _cut(text, start, reached, limit, pauses[1:])
            start = reached
        reached = cut
    yield from _cut(text, start, end, limit, pauses[1:])
