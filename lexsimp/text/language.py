"""Tell Italian from its neighbours by the commonest words."""

from lexsimp.text.words import word_keys

_ITALIAN = frozenset(
    """il lo gli l' di del dello della dei degli delle dell' che è e ed per con non una un
    sono al alla ai alle all' nel nella nei dal dalla da si o ad sul sulla""".split()
)
_FOREIGN = frozenset(
    """the of and to is are be for with this that must will shall by from you your not on or
    it please at has have der die das und ist sind nicht mit von den dem des für auf ein
    eine zu im werden wird sie bitte muss müssen bis zum zur bei les et est du pour dans
    sont pas une aux être doit vous el los las y que es por para de en""".split()
)


def is_foreign(text: str) -> bool:
    keys = word_keys(text)
    foreign = sum(key in _FOREIGN for key in keys)
    return foreign >= 2 and foreign > 2 * sum(key in _ITALIAN for key in keys)
