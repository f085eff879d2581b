import math

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from lexsimp import Settings
from lexsimp.engine.sample import apply_top_p
from lexsimp.errors import OptionError
from lexsimp.model.processor import SteeringProcessor
from lexsimp.settings import GREEN, RED
from lexsimp.steering.gate import entropy, gate
from lexsimp.steering.strategy import steer
from lexsimp.steering.words import MAX_REWINDS, Step

LOGITS = torch.tensor([[0.4, 0.3, 0.2, 0.1]]).log()
SET = torch.tensor([False, True, True, True])
NONE = torch.zeros(4, dtype=torch.bool)
TOKEN_STRATEGIES = ["logit-bias", *GREEN, *RED, "green-renorm+red-minmax"]


def test_the_gate_is_half_open_at_tau():
    flat = torch.zeros(1, 4)
    assert entropy(flat).item() == pytest.approx(math.log(4))
    assert gate(flat, math.log(4), 0.3).item() == pytest.approx(0.5, abs=1e-5)
    assert gate(flat, math.log(4) - 1, 0.5).item() == pytest.approx(1 / (1 + math.exp(-2)))


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [
        ("green-uniform", [0.2, 0.15 + 1 / 6, 0.1 + 1 / 6, 0.05 + 1 / 6]),
        ("green-renorm", [0.2, 0.15 + 1 / 4, 0.1 + 1 / 6, 0.05 + 1 / 12]),
        ("green-topk", [0.2, 0.4, 0.35, 0.05]),
    ],
)
def test_green_priors_by_hand(strategy, expected):
    chosen = Settings(strategy=strategy, gate="fixed", alpha=0.5, top_k=2)
    assert steer(LOGITS, SET, NONE, chosen).exp()[0].tolist() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("strategy", "lowered"),
    [
        ("red-uniform", [0, 2, 2, 2]),
        ("red-uniform-unnorm", [0, 6, 6, 6]),
        ("red-topk", [0, 3, 3, 0]),
        ("red-topk-unnorm", [0, 6, 6, 0]),
        ("red-renorm", [0, 3, 2, 1]),
        ("red-minmax", [0, 12, 9, 6]),
    ],
)
def test_red_shapes_by_hand(strategy, lowered):
    chosen = Settings(strategy=strategy, gate="fixed", penalty=6, top_k=2)
    assert (LOGITS - steer(LOGITS, NONE, SET, chosen))[0].tolist() == pytest.approx(lowered)


def test_the_penalty_comes_before_the_mix():
    both = Settings(
        strategy="green-renorm+red-uniform-unnorm", gate="fixed", alpha=1, penalty=math.log(3)
    )
    red = torch.tensor([False, True, False, False])
    assert steer(LOGITS, SET, red, both).exp()[0].tolist() == pytest.approx([0, 0.25, 0.5, 0.25])


def test_logit_bias_has_no_gate():
    biased = steer(LOGITS, SET, NONE, Settings(strategy="logit-bias", bias=2, tau=100))
    assert (biased - LOGITS)[0].tolist() == pytest.approx([0, 2, 2, 2])


rows = st.lists(st.floats(-60, 60) | st.just(-math.inf), min_size=5, max_size=5)
masks = st.lists(st.booleans(), min_size=6, max_size=6).map(torch.tensor)


@settings(deadline=None, derandomize=True, max_examples=300)
@given(rows, masks, masks, st.sampled_from(TOKEN_STRATEGIES), st.sampled_from(["half", "float"]))
def test_edges_hold_for_any_logits(row, green, red, strategy, precision):
    logits = getattr(torch.tensor([[0.0, *row]]), precision)()
    steered = steer(logits, green, red, Settings(strategy=strategy, top_k=100))
    assert not steered.isnan().any()
    assert (steered[logits == -math.inf] == -math.inf).all()
    if strategy.startswith("green"):
        assert steered.exp().sum().item() == pytest.approx(1, abs=1e-4)
    plain, empty = logits.float().softmax(-1), torch.zeros(6, dtype=torch.bool)
    idle = Settings(strategy=strategy, alpha=0, penalty=0, bias=0)
    assert torch.allclose(steer(logits, green, red, idle).softmax(-1), plain, atol=1e-5)
    unset = steer(logits, empty, empty, Settings(strategy=strategy))
    assert torch.allclose(unset.softmax(-1), plain, atol=1e-5)


@pytest.mark.parametrize("prior", ["uniform", "topk", "renorm"])
def test_green_equals_ugld(prior):
    from ugld import UGLD_Towards, UGLDTowardsConfig

    logits, ids = torch.randn(3, 50, generator=torch.Generator().manual_seed(0)) * 2, [1, 5, 7, 30]
    config = UGLDTowardsConfig(ids, alpha_max=0.7, tau=2.5, s=0.4, prior=prior, topk=2)
    ours = Settings(strategy=f"green-{prior}", alpha=0.7, tau=2.5, softness=0.4, top_k=2)
    expected = UGLD_Towards(config)(torch.zeros(3, 1), logits.clone()).softmax(-1)
    found = SteeringProcessor(ours, ids)(torch.zeros(3, 1), logits).softmax(-1)
    assert torch.allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize(
    ("weights", "shape"), [("fixed", "uniform-unnorm"), ("dynamic_minmax", "minmax")]
)
def test_red_equals_ugld(weights, shape):
    from ugld import UGLD_Against, UGLDAgainstConfig

    logits, ids = torch.randn(3, 50, generator=torch.Generator().manual_seed(0)) * 2, [1, 5, 7, 30]
    config = UGLDAgainstConfig(ids, lambda_max=4, tau=2.5, s=0.4, weights=weights)
    ours = Settings(strategy=f"red-{shape}", penalty=4, tau=2.5, softness=0.4)
    expected = UGLD_Against(config)(torch.zeros(3, 1), logits.clone())
    found = SteeringProcessor(ours, red_ids=[ids])(torch.zeros(3, 1), logits)
    assert torch.allclose(found, expected, atol=1e-5)


def test_each_row_has_its_own_red_tokens():
    chosen = Settings(strategy="red-uniform-unnorm", gate="fixed", penalty=1)
    steered = SteeringProcessor(chosen, red_ids=[[0], [3]])(torch.zeros(2, 1), torch.zeros(2, 4))
    assert steered.tolist() == [[-1, 0, 0, 0], [0, 0, 0, -1]]


def test_a_step_is_taken_again_only_so_often():
    step = Step(torch.zeros(4), phi=0.5)
    assert [step.lower(1, 2) for _ in range(MAX_REWINDS + 1)] == [True] * MAX_REWINDS + [False]
    assert step.logits.tolist() == [0, -MAX_REWINDS, 0, 0]


def test_top_p_keeps_the_fewest_tokens_that_reach_it():
    assert apply_top_p(LOGITS[0], 0.65).isfinite().tolist() == [True, True, False, False]


@pytest.mark.parametrize(
    "bad",
    [
        {"alpha": 1.5},
        {"penalty": -1},
        {"softness": 0},
        {"top_p": 0},
        {"tau": math.nan},
        {"strategy": "green-topk+green-renorm"},
        {"tiers": ("XX",)},
        {"level": "extreme"},
    ],
)
def test_bad_settings_name_their_flag(bad):
    with pytest.raises(OptionError, match="--" + next(iter(bad)).replace("_", "-")):
        Settings(**bad)
