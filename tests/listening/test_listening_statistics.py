import numpy as np
import pytest
from scipy import stats

from espnet_bisinger.evaluation.listening.agreement import fleiss_kappa, krippendorff_alpha
from espnet_bisinger.evaluation.listening.scores import crossed_mean

N = np.nan
# The worked example of Krippendorff's "Computing Krippendorff's Alpha-Reliability" (2011).
OBSERVERS = np.array(
    [
        [1, 2, 3, 3, 2, 1, 4, 1, 2, N, N, N],
        [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, N, 3],
        [N, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, N],
        [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, N],
    ]
)
# The worked example of Wikipedia's "Fleiss' kappa": 14 raters' counts in 5 categories.
COUNTS = [
    [0, 0, 0, 0, 14],
    [0, 2, 6, 4, 2],
    [0, 0, 3, 5, 6],
    [0, 3, 9, 2, 0],
    [2, 2, 8, 1, 1],
    [7, 7, 0, 0, 0],
    [3, 2, 6, 3, 0],
    [2, 5, 3, 2, 2],
    [6, 5, 2, 1, 0],
    [0, 2, 2, 3, 7],
]


def test_alpha_of_the_published_example():
    assert krippendorff_alpha(OBSERVERS, nominal=True) == pytest.approx(0.743, abs=5e-4)
    assert krippendorff_alpha(OBSERVERS, nominal=False) == pytest.approx(0.849, abs=5e-4)


def test_kappa_of_the_published_example_ignores_an_incomplete_trial():
    ratings = np.array([*(np.repeat(range(5), row) for row in COUNTS), [N] + [1] * 13]).T
    assert fleiss_kappa(ratings) == pytest.approx(0.210, abs=5e-4)


@pytest.mark.parametrize("ratings", [[[1, 2, 3]], [[1, 1], [1, 1]], [[1, N], [N, 2]]])
def test_agreement_is_undefined_without_room_to_disagree(ratings):
    assert np.isnan(krippendorff_alpha(np.array(ratings), nominal=True))
    assert np.isnan(fleiss_kappa(np.array(ratings)))


def test_repeating_lines_does_not_make_raters_more_certain():
    raters = np.random.default_rng(0).normal(3, 0.5, 14)
    expected = stats.ttest_1samp(raters, 0).confidence_interval()
    scores = np.tile(raters[:, None], 75)
    for found in crossed_mean(scores, 1, 5), crossed_mean(scores.T, 1, 5):
        assert (found.low, found.high) == pytest.approx(expected, abs=0.03)


def test_intervals_cover_the_truth_with_four_raters_and_gaps():
    random, covered = np.random.default_rng(0), 0
    for _ in range(200):
        scores = random.normal(3, 0.5, (4, 1)) + random.normal(0, 0.3, 12)
        scores += random.normal(0, 0.5, scores.shape)
        scores[0, 6:] = N
        found = crossed_mean(scores, 1, 5)
        covered += found.low <= 3 <= found.high
    assert 184 <= covered < 200
