"""Splits inside a list: `fornisce X, nonché Y` goes on as `Fornisce anche Y`."""

import re

from lexsimp.choices.splits.cuts import CONDITION, Cut, Splits, is_main
from lexsimp.text.articles import agreements, fit, spaced

_MOST_REPEATED = 6  # words
_AIM = re.compile(r"(lo|un altro) scopo è")
_PATH = frozenset(("obj", "arg", "xcomp", "ccomp", "nmod", "acl", "obl", "nsubj"))
# With these, the items count together, or the verb cannot be said again alone.
_TOGETHER = re.compile(
    r"\b(tra|fra|sia|pari|somma|insieme|integr\w+|colleg\w+|coordinament\w|raccord\w+|confront\w+"
    r"|combin\w+|concili\w+|coniug\w+|unisc\w+|distingu\w+|\w*divi[ds]\w+|consist\w+|articol\w+"
    r"|(compost|costituit|format)[oaie]|compon\w+|avvien\w+|far\w*"
    r"|un[oa]?|quell\w|unitamente|per \w+[^e] d\w+)\b"
)
_ALSO = frozenset(("anche", "inoltre", "altresì", "pure", "quindi", "pertanto", "infatti"))


def later_items(cut: Cut) -> Splits:
    s, first = cut.sentence, cut.parent
    if not _is_plain_list(cut) or not _is_unbound(cut):
        return
    resume = cut.at + (s.kind(cut.at) == "C")
    if s[resume].key in _ALSO or (s.pause(resume) and resume > cut.at) or s.kind(resume) == "B":
        return
    # `aver fatto`, `e il 47%`, or a bare noun that explains the last item and is no new one.
    explains = s.determiner(first) and s.kind(resume) == "N"
    if explains or s.relation(resume) == "aux" or "%" in cut.tail:
        return
    if s.relation(first) == "ccomp" and (s[resume].key != "che" or s.finite(s.root) is None):
        return
    if first == s.root and s.kind(first) == "I" and s.finite(first) is None:
        if s.kind(resume) == "I" and s.kind(0) == "I" and s.text[:3].istitle():
            yield cut.closed(cut.split(resume))
    elif _is_worth_it(cut) and not s[0].text.islower() and (bridge := _bridge(cut, resume)):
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
        and not re.search(r":|\b(quali|tenuto conto)\b", s.text)
        and not any(s[at].key in ("quale", "come") for at in s.children(first))
        and s.link(cut.top) in (s.link(first), "")
        and (len(kinds) == 1 or s.relation(first) == "ccomp")
        and (s.finite(cut.top) is None or s.relation(first) == "ccomp")
        and all(s.certainty(top) > 0.75 for top in cut.tops)
    )


def _is_worth_it(cut: Cut) -> bool:
    """Short items read better together; and one of two may share the other's complement."""
    s = cut.sentence
    previous = max([cut.parent, *(at for at in s.children(cut.parent, "conj") if at < cut.at)])
    completed = cut.at - previous > (1 if s.kind(previous) == "N" and cut.after_comma else 2)
    return completed and cut.at > 7 and (s[cut.at].key == "nonché" or len(s.span(cut.top)) > 3)


def _bridge(cut: Cut, resume: int) -> str | None:
    """The words from the verb to the list, said again with `anche`."""
    s, first = cut.sentence, cut.parent
    clause = s.head(first) if s.relation(first) == "ccomp" else cut.clause
    if clause is None or not is_main(s, clause):
        return None
    if (s.children(clause, "cop") and s.kind(clause) == "I") or _AIM.match(cut.head):
        listed = s.span(first)[0] < 4 and s.kind(first) == s.kind(cut.top)
        return "un altro scopo è" if listed and cut.head.startswith("lo scopo è") else None
    path = cut.spine[: cut.spine.index(clause)]
    substantial = agreements(s[resume].key) and len(s.span(cut.top)) > 5
    if not all(s.relation(at) in _PATH and s.certainty(at) > 0.6 for at in path) or (
        not substantial and any(s.relation(at) == "nmod" for at in path)
    ):
        return None
    if not (keys := _lead_in(cut, clause)) or not _agrees(cut, clause, path):
        return None
    kept = [key for key in keys if key not in _ALSO]
    if not path and s.kind(first) == "T":
        return spaced(*kept)  # `è approvato e pubblicato`: a later step, not one more item
    if "anche" in keys:
        return spaced("inoltre", *kept)
    has_object = s.kind(cut.top) == "I" and len(kept) > 2 and agreements(kept[1])
    return spaced(kept[0], "anche", *kept[1:]) if has_object else spaced(*kept, "anche")


def _lead_in(cut: Cut, clause: int) -> list[str]:
    """The words from the clause's verb to the list, if they are few and can be said again."""
    s, first, verb = cut.sentence, cut.parent, cut.sentence.finite(clause)
    if (verb is not None and not s.tense(verb)) or s[0].key == "inoltre":
        return []
    verb = clause if verb is None else verb
    leads = [at for at in s.children(first, "case", "det", "amod", "mark", "nummod") if at < first]
    start = verb - (s.before(verb) in ("si", "ci"))
    end = min([*leads, first]) if first == clause else s.span(first)[0]
    plain = re.fullmatch(r"\w[a-zà-ù' ]*", s.quote(start, end)) and end - start <= _MOST_REPEATED
    has_other_object = s.before(start) in ("ne", "lo", "la", "li", "le", "vi") or any(
        s.relation(at) == "conj" or (s.relation(at) == "obj" and at not in cut.spine)
        for at in range(start + 1, end)
    )
    if (
        not plain
        or s.pause(end)
        or has_other_object
        or _TOGETHER.search(f"{s.quote(start, end).lower()} {s.link(first)}")
    ):
        return []
    return [s[at].key for at in range(start, end)]


def _agrees(cut: Cut, clause: int, path: list[int]) -> bool:
    """A list that is the subject can lose items only if the verb still suits both parts."""
    s, first = cut.sentence, cut.parent
    if not any(s.relation(at) == "nsubj" for at in path):
        return not (s.children(clause, "expl") and s.relation(first) == "obj")
    items = [first, *s.children(first, "conj")]
    parts = [[at for at in items if (at < cut.at) == side] for side in (True, False)]
    verb = s.finite(clause)
    if len(path) > 1 or verb is None or s.agreement(verb) != "p":
        return False
    gender = s.agreement(clause)[:1] if s.kind(clause) in "AT" else ""
    return all(
        (len(part) > 1 or s.agreement(part[0]).endswith("p"))
        and (not gender or gender == max(s.agreement(at)[:1] for at in part))
        for part in parts
    )
