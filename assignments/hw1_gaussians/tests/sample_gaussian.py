"""Public checks, generated from the homework's master. They carry no points."""

import numpy as np
from jointlab import check
from otter.test_files import test_case

OK_FORMAT = False

name = "sample_gaussian"
points = 0

@test_case(points=None, hidden=False)
def test_mean_and_covariance(env):
    for mean, cov in (([10.0, -5], [[2.0, -2], [-2, 4]]), ([1.0, 2, 3], [[2.0, 1, 0], [1, 3, 2], [0, 2, 4]])):
        result = check.call(env, 'sample_gaussian', np.array(mean), np.array(cov), 50000, np.random.default_rng(0))
        draws = check.numbers(result, (50000, len(mean)))
        centre, spread = (draws.mean(axis=0), np.cov(draws, rowvar=False))
        check.that(np.allclose(centre, mean, atol=0.1), f'For `mean = {mean}`, the draws have mean `{centre.round(1).tolist()}`.', 'Add the mean last.')
        check.that(np.allclose(spread, cov, atol=0.2), f'For `cov = {cov}`, the draws have covariance `{spread.round(1).tolist()}`.', 'Do you multiply by the right factor, the right way round?')
        within = np.mean(np.abs(draws - centre) < draws.std(axis=0), axis=0)
        check.that(np.allclose(within, 0.683, atol=0.02), 'The columns of the draws are not normal.', 'Start from standard normal numbers.')

@test_case(points=None, hidden=False)
def test_randomness_from_rng(env):
    first, again, other = (check.call(env, 'sample_gaussian', np.zeros(2), np.eye(2), 5, np.random.default_rng(seed)) for seed in (0, 0, 1))
    first, again, other = (check.numbers(draws, (5, 2)) for draws in (first, again, other))
    check.that(np.allclose(first, again), 'Two generators with the same seed give different draws.', "Use `rng`, not `np.random`. SciPy's `rvs` takes `random_state=rng`.")
    check.that(not np.allclose(first, other), 'Generators with different seeds give the same draws.', 'Use the `rng` that is passed in, and make none of your own.')

@test_case(points=None, hidden=False)
def test_refusals(env):
    for cov, when in (([[1.0, 2], [2, 1]], '`cov` has a negative eigenvalue'), ([[1.0, 1], [1, 1]], '`cov` is singular')):
        check.raises(env, 'sample_gaussian', (np.zeros(2), np.array(cov), 5, np.random.default_rng(0)), ValueError, when)
