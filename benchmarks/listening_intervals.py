"""How often the listening tests' 95% intervals hold the true mean, on simulated answers."""

import numpy as np

from espnet_bisinger.evaluation.intervals import bootstrap
from espnet_bisinger.evaluation.listening.scores import crossed_mean
from espnet_bisinger.markup import markdown_table

TESTS = 500
TRUE_MEAN = 3
NOISE = 0.6
# Raters, lines, and the standard deviations of raters' and lines' own levels.
CASES = [(4, 50, 0.4, 0.3), (14, 25, 0.4, 0.3), (14, 25, 0.0, 0.0)]


def coverage(raters: int, lines: int, rater_spread: float, line_spread: float) -> list[str]:
    random, held = np.random.default_rng(0), []
    for _ in range(TESTS):
        opinions = random.normal(TRUE_MEAN, NOISE, (raters, lines))
        opinions += random.normal(0, rater_spread, (raters, 1))
        opinions += random.normal(0, line_spread, lines)
        scores = np.clip(np.round(2 * opinions) / 2, 1, 5)
        intervals = crossed_mean(scores, 1, 5), bootstrap(scores.ravel())
        held.append([found.low <= TRUE_MEAN <= found.high for found in intervals])
    return [f"{share:.0%}" for share in np.mean(held, axis=0)]


if __name__ == "__main__":
    header = ["Raters", "Lines", "Rater SD", "Line SD", "Ours", "Answers taken as independent"]
    print(markdown_table(header, [[*case, *coverage(*case)] for case in CASES]))
