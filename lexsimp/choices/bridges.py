"""A split that no rule foresees: the model starts the new sentence, and must rejoin the source."""

from lexsimp.choices.cuts import CONDITION, RESTRICTION, Cut
from lexsimp.choices.syntax import Sentence
from lexsimp.results import Edit
from lexsimp.text.articles import PARTS, agreements

LONGEST_BRIDGE = 5  # words
_LINKS = frozenset("e ed che il la i le quale quali nonché con per".split())
_PLAIN_WORDS = frozenset("ciò anche inoltre si ci li così ultimo ultima ultimi ultime".split())
_PLAIN_VERBS = frozenset("essere fare avvenire servire venire".split())


def invites_bridge(cut: Cut) -> bool:
    """Whether a whole statement ends here, with nothing in it that governs the rest."""
    s = cut.sentence
    pause = s.pause(cut.at)
    joint = pause == "," or (
        not pause and (s[cut.at].key in ("e", "ed", "che") or s.is_gerund(cut.at))
    )
    bound = CONDITION.search(cut.head) or RESTRICTION.search(cut.head) or CONDITION.match(cut.tail)
    narrows = s[cut.at].key == "che" and not pause
    return joint and cut.verb is not None and cut.tail_is_final and not (bound or narrows)


def bridge(cut: Cut, written: str) -> Edit | None:
    """The split that the model's words make, once two of them in a row are the source's again."""
    s, new = cut.sentence, Sentence(written)
    for length in range(min(len(new) - 1, LONGEST_BRIDGE + 1)):
        for resume in range(cut.at, cut.at + 3):
            if all(new[length + n].key == s[resume + n].key for n in (0, 1)):
                # With no bridge, the next word's first letter becomes a capital.
                text = written[: new[length].start + (not length)].strip(" ")
                text = f". {text}" + " " * (bool(length) and not text.endswith("'"))
                edit = Edit(s[cut.at - 1].end, s[resume].start + (not length), text, "model", True)
                return edit if _says_nothing_new(cut, new, length, resume) else None
    return None


def _says_nothing_new(cut: Cut, new: Sentence, length: int, resume: int) -> bool:
    s = cut.sentence
    known = {s[at].key for at in range(cut.start, resume)} | _PLAIN_WORDS | PARTS.keys()
    verbs = _PLAIN_VERBS.union(*map(s.lemmas, range(cut.start, resume)))
    repeated = set().union(*map(new.lemmas, range(length)))
    whole = Sentence(
        new.text[: new[length].start].lower() + s.text[s[resume].start : s[cut.end].start]
    )
    return (
        not any(new.pause(at + 1) for at in range(length))
        and all(s[at].key in _LINKS or s.lemmas(at) & repeated for at in range(cut.at, resume))
        and all(
            new[at].key in known | {"farlo"} or agreements(new[at].key) or new.lemmas(at) & verbs
            for at in range(length)
        )
        and len(whole.main_verbs(0, len(whole))) == 1
    )
