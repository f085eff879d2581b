"""The small words that carry a sentence's logic: what must, may or may not, when and unless."""

import re
from collections import Counter

from lexsimp.text.words import word_keys

_MAY = (
    r"pu[òo]|poss[oai]\w*|pot(r\w+|ev\w+|er\w*|ut\w|endo|ete)"
    r"|consent\w+|perme[st]\w+|ammess\w|facolt\w+"
)
# Wordings that say the same with and without a negation.
_SAME = [
    (r"(entro e )?non (oltre|più tardi d\S+)", "entro"),
    (r"non (superior\w a\S*|più d\S+|eccedent\w)", "massimo"),
    (r"non (inferior\w a\S*|meno d\S+)", "almeno"),
    (r"non ((?:\S+ ){1,5})(divers\w da\S*|se non|altr\w che)", r"solo \1"),
    (r"non solo", ""),
    (r"a meno che( non)?", "salvo"),
    (rf"non (si |è |sono )?({_MAY})", "vietato"),
]
_MARKERS = {
    "a negation": r"non|né|nessun\S*|mai|senza|viet\w+|diviet\w|proibi\w+|niente|priv[oaie]",
    "a duty": r"dev[eoi]\w*|debb\w+|dobbiamo|dov(r\w+|ev\w+|er\w*|ut\w|endo|ete)|obblig\w+"
    r"|tenut\w ad?|occorr\w+|bisogna|è necessario|va(nno)? \w+[aiu]t[oaie]",
    "a permission": rf"{_MAY}|diritt\w",
    "a deadline": r"entro|fino|sino",
    "an upper limit": r"massim\w|inferior\w|meno d\S+",
    "a lower limit": r"almeno|minim\w|superior\w|più d\S+",
    "a restriction": r"sol[oaie]|soltanto|solamente|esclusivamente|unicamente",
    "a condition": r"se|qualora|ove|laddove|quando|purché|previ[oa]|dopo|eventual\w+"
    r"|(in|nel|nei) cas[oi]|a (condizione|patto)",
    "an order in time": r"prima|preventiv\w+|anticip\w+",
    "an exception": r"salv[oaie]|tranne|eccett\w+|eccezion\w|esclus[oaie]|fuorché",
    "a consequence": r"pena|altrimenti|decad\w+|sanzion\w+|mult[ae]|esclusione|punit\w",
    "an open list": r"esempi\w|esemplificativ\w+|ecc|etc|(tra|fra) (cui|l' altro)",
    "an alternative": r"o|od|oppure|ovvero",
    "a general rule": r"chiunque|qualsiasi|qualunque|ogni|ciascun\S*|tutt[oaie]|ognun\w",
}


def _markers(text: str) -> Counter[str]:
    plain = " ".join(word_keys(text))
    for wording, same in _SAME:
        plain = re.sub(rf"\b{wording}(?!\S)", same, plain)
    return Counter(
        {
            name: len(re.findall(rf"(?<!\S)(?:{words})(?!\S)", plain))
            for name, words in _MARKERS.items()
        }
    )


def logic_change(source: str, rewrite: str) -> str | None:
    before, after = _markers(source), _markers(rewrite)
    for name in _MARKERS:
        if after[name] < before[name]:
            return f"{name} was lost"
        # A split sentence says its `deve` again; a second negation is another matter.
        if after[name] > before[name] and (not before[name] or name == "a negation"):
            return f"{name} was added"
    return None
