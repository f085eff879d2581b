"""Places where a long sentence can become two, and the few words that must start the second.

Each rule keeps every content word in order. A condition, a negation or a ban reaches across
the cut, so a clause that has one is not cut loose from what it may govern.
"""

from lexsimp.choices.levels import Push
from lexsimp.choices.splits import clauses, lists, manners, openings, provisos, purposes, relatives
from lexsimp.choices.splits.cuts import Splits, cut_at
from lexsimp.grammar.sentence import Sentence

BRIDGE_WORDS = frozenset("scopo avviene avvenire farlo fanno vale invece".split())

_KEEP_SUBJECT = (
    clauses.after_stop,
    clauses.joined_clause,
    clauses.linked_clause,
    lists.later_items,
    manners.gerund,
    purposes.purpose,
    manners.manner,
    provisos.focus,
    provisos.proviso,
)
_CHANGE_SUBJECT = (
    provisos.authority,
    manners.consequence,
    provisos.reservation,
    relatives.relative,
    relatives.summing_up,
    relatives.description,
    relatives.examples,
    relatives.apposition,
)


def splits(s: Sentence, at: int, push: Push, leaned_on: bool) -> Splits:
    """Each way that the rules know to make two sentences at this word.

    `leaned_on`: the next sentence was cut from this one, and may borrow its subject.
    """
    if len(s) < push.long or "?" in s.text:
        return
    yield from openings.cause(s, at, push.shortest)
    yield from openings.aside(s, at, push.shortest)
    if (cut := cut_at(s, at, push.shortest)) and cut.certainty >= push.certainty:
        for rule in _KEEP_SUBJECT + _CHANGE_SUBJECT * (not leaned_on):
            yield from rule(cut)
