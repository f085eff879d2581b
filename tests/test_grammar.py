"""The parser, and the search for its best tree."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexsimp import Reader, Settings
from lexsimp.choices.options import Choices
from lexsimp.errors import ModelError
from lexsimp.grammar.labels import ROOT
from lexsimp.grammar.parser import Parser, load_parser
from lexsimp.grammar.projective import best_tree
from lexsimp.grammar.sentence import Sentence
from lexsimp.results import Job
from lexsimp.text.edits import apply_edits


def is_projective_tree(heads):
    def descends(at, above):
        for _ in heads:
            at = heads[at] if at not in (above, ROOT) else at
        return at == above

    return heads.count(ROOT) == 1 and all(
        descends(at, ROOT)
        and (head == ROOT or all(descends(b, head) for b in range(*sorted((at, head)))))
        for at, head in enumerate(heads)
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_tree_is_the_best_one_without_crossings(seed):
    size = 1 + seed % 5
    scores = np.random.default_rng(seed).normal(size=(size, size)).astype(np.float32)
    trees = filter(is_projective_tree, map(list, product(range(ROOT, size), repeat=size)))
    best = max(trees, key=lambda t: sum(scores[a, a if h == ROOT else h] for a, h in enumerate(t)))
    assert best_tree(scores) == best


def test_a_sentence_is_parsed():
    text = "Le domande arrivate in ritardo saranno respinte dall'ufficio."
    s = Sentence(text, load_parser(Settings().grammar_model))
    [subject] = s.children(s.root, "nsubj")
    assert (s[s.root].text, s[s.finite(s.root)].text) == ("respinte", "saranno")
    assert (s.span(subject), s.agreement(subject)) == (range(5), "fp")


def test_another_encoder_is_refused(tiny_model):
    with pytest.raises(ModelError, match="--grammar-model"):
        Parser(tiny_model)("Piove.")


PIECES = """il la dell' alla di a e , ; : ( ) " nonché che cui qualora non è sono si per al fine
ai sensi mediante rimozione erogare erogati idonea modalità Comune deve usando garantendo 30 quale
usufruisce consultabile servizi mentre scopo""".split()


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=30))
def test_any_words_give_edits_that_keep_the_numbers(pieces):
    text, strong = " ".join(pieces), Settings(level="strong")
    sites = Choices(Job(text), Reader.load(strong), strong).sites(load_parser(strong.grammar_model))
    for option in (option for site in sites for option in site.options):
        assert 0 <= option.edit.start <= option.edit.end <= len(text)
        assert apply_edits(text, [option.edit]).count("30") == text.count("30")
