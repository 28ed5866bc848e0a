"""The six variants against the paper's equations, on a case worked by hand.

The context is word 0 in role 0 and word 1 in role 1, so
    r0 = (1, -2) ∘ (1, 1) = (1, -2)    p0 = r0 C_e = (1, -1)    PReLU_0(p0) = (1, -0.5)
    r1 = (3, 1) ∘ (-1, 2) = (-3, 2)    p1 = r1 C_e = (-3, -1)   PReLU_1(p1) = (-0.75, -0.25)
"""

import numpy as np
import pytest

from rolecast.events.network import ABSENT, KEY_WIDTH, PAPER_VARIANTS, VARIANTS, Network

WEIGHTS = {
    "A_e": [[1, -2], [3, 1]],
    "B_e": [[1, 1], [-1, 2], [5, 5]],
    "C_e": [[1, 1], [0, 1]],
    "slope": [[0.5, 0.5], [0.25, 0.25], [9, 9]],
    "b": [3, 0],
    "W_h": [[0, 2], [4, 0]],
    "C_w": [[2, 0], [0, 1]],
    "B_w": [[0, 0], [0, 0], [1, -1]],
    "A_w": [[1, 0], [1, 1]],
    "C_r": [[0, 1], [1, 0]],
    "A_r": [[0, 0], [2, 1]],
    "B_r": [[1, 0, 1], [0, 1, 1]],
    "b_r": [0, 0, 1],
}
EXPECTED = {  # h; filler logits in role 2; role logits of word 1
    "NNRF": ([1, -1], [2, 3], [-2, 1, 0]),  # PReLU((-2, -2) + b)
    "RoFA": ([0.125, -0.375], [0.25, 0.625], [-0.75, 0.125, 0.375]),  # the mean of the two PReLUs
    "ResRoFA": ([-2.5, 0.25], [-5, -5.25], [0.5, -2.5, -1]),  # the mean of (-2, 2) + r0 and (-1, -1.5) + r1
}


@pytest.mark.parametrize("variant", PAPER_VARIANTS)
def test_equations(variant):
    network = Network(variant, {name: np.array(value, np.float32) for name, value in WEIGHTS.items()})
    composition, multi_task = VARIANTS[variant]
    h, fillers, roles = EXPECTED[composition]
    hidden = network.hidden(np.array([[0, 1, ABSENT]]))
    assert hidden.tolist() == [h]
    assert network.filler_logits(network.slots(hidden, np.array([2]))).tolist() == [fillers]
    if multi_task:
        assert network.role_logits(hidden, np.array([1])).tolist() == [roles]


def test_attention_adds_each_members_gate_times_what_it_finds():
    """ResRoFA's members are (-1, 0) and (-4, 0.5). Keys of 0 spread attention evenly; values and gates copy them."""
    weights = {name: np.array(value, np.float32) for name, value in WEIGHTS.items()}
    weights |= {"A_a": np.hstack([np.zeros((2, 2 * KEY_WIDTH)), np.eye(2), np.eye(2)]), "W_a": np.eye(2)}
    hidden = Network("AttRoFA-MT", weights).hidden(np.array([[0, 1, ABSENT], [0, ABSENT, ABSENT], [ABSENT] * 3]))
    assert hidden.tolist() == [[-2.5 + 2.5**2, 0.25 + 0.25**2], [-1 + 1, 0], [0, 0]]
