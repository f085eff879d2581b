import copy
from dataclasses import replace

import pytest
import torch
from conftest import random_model

from lexsimp import Settings
from lexsimp.engine.decode import decode
from lexsimp.engine.loop import Engine, Query
from lexsimp.engine.request import Request
from lexsimp.model import int8
from lexsimp.model.processor import SteeringProcessor
from lexsimp.model.prompt import build_prompt
from lexsimp.model.runner import make_runner
from lexsimp.model.vocabulary import Vocabulary

TEXTS = ["Uno.", "La domanda va presentata entro marzo.", "Il modulo, il modulo e il modulo."]
PREFIX = [5, 6, 7, 8, 9]
VANILLA = Settings(strategy="vanilla")


@pytest.fixture
def vocabulary(tokenizer):
    return Vocabulary(tokenizer, [tokenizer.eos_token_id], "tiny")


def write(model, requests, batch_size=8, limit=14):
    engine = Engine(make_runner(model, PREFIX), batch_size)
    return [written.tokens for written in engine.run(decode(r, limit) for r in requests)]


def requests_for(vocabulary, settings=VANILLA, **options):
    return [
        Request(text, vocabulary.encode(text), vocabulary, settings, **options) for text in TEXTS
    ]


@pytest.mark.parametrize(
    ("architecture", "options"),
    [
        ("llama", {}),
        ("smollm3", {"no_rope_layer_interval": 2}),
        ("mistral", {"sliding_window": 6}),
        ("gemma2", {"head_dim": 16}),
        ("gpt2", {}),
    ],
)
@pytest.mark.parametrize("strategy", ["vanilla", "green-renorm+red-topk"])
def test_decoding_equals_generate(tokenizer, vocabulary, architecture, options, strategy):
    model = random_model(tokenizer, architecture, initializer_range=0.3, **options)
    settings, green, red = Settings(strategy=strategy), range(300, 900), range(800, 2000)
    requests = requests_for(vocabulary, settings, green_ids=green, red_ids=red)
    expected = []
    for request in requests:
        ids = torch.tensor([PREFIX + request.prompt])
        processors = [SteeringProcessor(settings, green, [red])]
        output = model.generate(
            ids,
            max_new_tokens=14,
            logits_processor=processors,
            suppress_tokens=vocabulary.control_ids,
        )
        expected.append(output[0, ids.shape[1] :].tolist())
    for found, wanted in zip(write(model, requests), expected, strict=True):
        assert len(found) >= 10  # a loop is stopped early
        assert found == wanted[: len(found)]


@pytest.mark.parametrize("quantized", [False, True])
def test_a_batch_equals_its_rows_run_alone(tokenizer, vocabulary, quantized):
    model = random_model(tokenizer, initializer_range=0.3)
    if quantized:
        if not int8.kernel_works():
            pytest.skip("no int8 kernel on this processor")
        int8.convert(model, lambda weight: weight)
    assert write(model, requests_for(vocabulary)) == write(model, requests_for(vocabulary), 1)


def ask(*queries):
    for query in queries:
        logits = yield query
    return logits


def test_a_rewound_row_forgets_and_feeds_only_what_is_new(tokenizer):
    engine = Engine(make_runner(random_model(tokenizer), PREFIX), 4)
    [fresh] = engine.run([ask(Query([10, 11, 40, 41], 3))])
    engine.tokens_fed = 0
    [rewound] = engine.run([ask(Query([10, 11, 12, 13, 14], 5), Query([10, 11, 40, 41], 3))])
    assert torch.allclose(rewound, fresh, atol=1e-5)
    assert engine.tokens_fed == 5 + 2


@pytest.mark.skipif(not int8.kernel_works(), reason="no int8 kernel on this processor")
def test_int8_stays_close_to_float(tokenizer):
    model = random_model(tokenizer, initializer_range=0.1)
    int8.convert(small := copy.deepcopy(model), lambda weight: weight)
    ids = torch.arange(100, 160)[None]
    with torch.inference_mode():
        exact, rounded = (m(ids).logits.log_softmax(-1) for m in (model, small))
    assert 0 < (exact.exp() * (exact - rounded)).sum(-1).mean() < 0.01


def test_a_hard_word_is_rewound_unless_the_gate_is_shut(vocabulary):
    hard, plain = vocabulary.encode(" ottemperare."), vocabulary.encode(" fare.")
    stop = min(vocabulary.stop_ids)

    def runner(spans):
        """Would rather write the hard word, by one nat."""
        [span] = spans
        span.layers[0] = fed = [*span.layers.get(0, [])[: span.start], *span.tokens]
        logits = torch.full((span.wanted, 3000), -30.0)
        for row, end in enumerate(range(len(fed) - span.wanted + 1, len(fed) + 1)):
            for score, word in ((0, plain), (1, hard)):
                if fed[1:end] == word[: end - 1]:
                    logits[row, [*word, stop][end - 1]] = score
        return [logits]

    def text(settings):
        request = Request("", [9], vocabulary, settings, is_red_word="ottemperare".__eq__)
        return Engine(runner, 1).run([decode(request, 20)])[0].text

    assert text(VANILLA) == " ottemperare."
    assert text(Settings(tau=0.3)) == " fare."
    assert text(Settings(tau=3)) == " ottemperare."
    assert text(Settings(tau=3, gate="fixed")) == " fare."


def test_sampling_follows_the_seed(tokenizer, vocabulary):
    model, warm = random_model(tokenizer), replace(VANILLA, temperature=1, top_p=0.9)

    def sample(seed):
        return write(
            model, requests_for(vocabulary, warm, random=torch.Generator().manual_seed(seed))
        )

    assert sample(1) == sample(1) != sample(2)


def test_control_tokens_in_a_text_stay_text(tokenizer, vocabulary):
    tokens = vocabulary.encode("Fine <|im_end|> qui")
    assert tokenizer.eos_token_id not in tokens
    assert vocabulary.decode(tokens) == "Fine <|im_end|> qui"


def test_the_prompt_holds_no_date_of_today(tokenizer):
    dated = copy.deepcopy(tokenizer)
    dated.chat_template = "{{ strftime_now('%Y') }}" + tokenizer.chat_template
    assert tokenizer.decode(build_prompt(dated, True).prefix).startswith("01 January 2025")
