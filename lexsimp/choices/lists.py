"""Splits inside a list: `fornisce X, nonché Y` goes on as `Fornisce anche Y`."""

import re

from lexsimp.choices.cuts import CONDITION, Cut, Splits, is_main, is_passive
from lexsimp.text.articles import agreements, fit, spaced

_MOST_REPEATED = 6  # words
_AIM = re.compile(r"(lo|un altro) scopo è")
_PATH = frozenset(("obj", "arg", "xcomp", "ccomp", "nmod", "acl", "obl", "nsubj"))
# With these, the items count together and not one by one.
_TOGETHER = re.compile(
    r"\b(tra|fra|sia|pari|somma|insieme|integr\w+|colleg\w+|coordinament\w|raccord\w+|confront\w+"
    r"|combin\w+|concili\w+|coniug\w+|unisc\w+|distingu\w+|\w*divi[ds]\w+|consist\w+|articol\w+)\b"
)
_ALSO = frozenset(("anche", "inoltre", "altresì", "pure", "quindi", "pertanto", "infatti"))


def later_items(cut: Cut) -> Splits:
    s, first = cut.sentence, cut.parent
    if not _is_plain_list(cut) or not _is_unbound(cut):
        return
    resume = cut.at + (s.kind(cut.at) == "C")
    if s[resume].key in _ALSO or (s.pause(resume) and resume > cut.at) or s.kind(resume) == "B":
        return
    if first == s.root and s.kind(first) == "I" and s.finite(first) is None:
        if s.kind(resume) == "I" and s.kind(0) == "I":
            yield cut.closed(cut.split(resume))
    elif _is_worth_it(cut) and (bridge := _repeated(cut, resume)):
        link = s.link(first)
        if link and not s.link(cut.top):
            if s.kind(resume) != "I":
                return
            bridge = spaced(bridge, fit(link, s[resume].key, None))
        yield cut.closed(cut.split(resume, bridge))


def _is_unbound(cut: Cut) -> bool:
    """Clauses after `che` keep their conditions to themselves; other items may share them."""
    s = cut.sentence
    if s.relation(cut.parent) == "ccomp" and s.kind(cut.at + 1) == "S":
        return Cut(s, s.span(cut.parent)[0]).is_free
    return cut.is_free and not CONDITION.search(cut.tail)


def _is_plain_list(cut: Cut) -> bool:
    """Whether the tail is only further items of one list, joined by `e`."""
    s, first = cut.sentence, cut.parent
    items = s.children(first, "conj")
    links = [s[cc].key for item in items for cc in s.children(item, "cc")]
    kinds = {s.kind(at).replace("P", "N") for at in (first, *items)}
    return (
        set(cut.tops) <= set(items)
        and {"e", "ed", "nonché"}.issuperset(links)
        and bool(cut.after_comma or s.kind(cut.at) == "C")
        and s.pause(cut.at)[-1:] not in (";", ":")
        and ":" not in s.text
        and (len(kinds) == 1 or s.relation(first) == "ccomp")
        and (s.finite(cut.top) is None or s.relation(first) == "ccomp")
        and all(s.certainty(top) > 0.75 for top in cut.tops)
    )


def _is_worth_it(cut: Cut) -> bool:
    """Short items read better together; and one of two may share the other's complement."""
    s = cut.sentence
    previous = max([cut.parent, *(at for at in s.children(cut.parent, "conj") if at < cut.at)])
    completed = cut.at - previous > (2 if s.kind(previous) != "N" or not cut.after_comma else 1)
    return completed and cut.at > 7 and (s[cut.at].key == "nonché" or len(s.span(cut.top)) > 3)


def _repeated(cut: Cut, resume: int) -> str | None:
    """The words from the verb to the list, with `anche`."""
    s, first = cut.sentence, cut.parent
    clause = s.head(first) if s.relation(first) == "ccomp" else cut.clause
    if clause is None or not is_main(s, clause):
        return None
    if (verb := s.finite(clause)) is not None and not s.tense(verb):
        return None
    verb = clause if verb is None else verb
    path = cut.spine[: cut.spine.index(clause)]
    if not all(s.relation(at) in _PATH and s.certainty(at) > 0.6 for at in path):
        return None
    leads = [at for at in s.children(first, "case", "det", "amod", "mark", "nummod") if at < first]
    end = s.span(first)[0] if path else min([*leads, first])
    start = verb - (s.before(verb) in ("si", "ci"))
    if (s.children(clause, "cop") and s.kind(clause) == "I") or _AIM.match(cut.head):
        listed = s.span(first)[0] < 4 and s.kind(first) == s.kind(cut.top)
        return "un altro scopo è" if listed and cut.head.startswith("lo scopo è") else None
    if any(s.relation(at) == "nmod" for at in path) and not agreements(s[resume].key):
        return None
    words = s.quote(start, end)
    if not 0 < end - start <= _MOST_REPEATED or not re.fullmatch(r"\w[a-zà-ù' ]*", words):
        return None
    if _TOGETHER.search(s.quote(start, first).lower()) or not _agrees(cut, clause, path):
        return None
    if s.before(start) in ("ne", "lo", "la", "li", "le", "vi") or any(
        s.relation(at) == "conj" or (s.relation(at) == "obj" and at not in cut.spine)
        for at in range(start + 1, end)
    ):
        return None
    keys = [s[at].key for at in range(start, end)]
    turn = (min(clause + 1, end) if not s.children(clause, "cop") else verb + 1) - start
    turn += keys[turn - 1] in ("far", "fare", "fa", "fanno") and s.kind(start + turn) == "I"
    before, after = (
        [key for key in part if key not in _ALSO] for part in (keys[:turn], keys[turn:])
    )
    if s[0].key == "inoltre":
        return None
    if "anche" in keys:
        return spaced("inoltre", *before, *after)
    return spaced(*before, "anche", *after)


def _agrees(cut: Cut, clause: int, path: list[int]) -> bool:
    """A list that is the subject can lose items only if the verb still suits both parts."""
    s, first = cut.sentence, cut.parent
    if not any(s.relation(at) == "nsubj" for at in path):
        return not (s.children(clause, "expl") and s.relation(first) == "obj")
    alike = s.agreement(first) == s.agreement(cut.top) and s.agreement(first).endswith("p")
    return len(path) == 1 and alike and is_passive(s, clause)
