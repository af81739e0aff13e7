import numpy as np

from hw4_pca.shared import hints
from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function, numbers
from jointlab_grader.marking.inputs import (
    SOLID_CROSS,
    TURNED_CROSS,
    UPRIGHT_CROSS,
    WIDE_TABLE,
    cloud,
    unsorted_cloud,
    whole_cloud,
    wide_cloud,
)
from jointlab_grader.marking.patterns import in_proportion, unsorted
from jointlab_reference.moments import centre, standardize
from jointlab_reference.pca import principal_components, project

ANY_SIGNS = Close(relative=1e-3, signs="columns")


def one_and_all(rng):
    return [(wide_cloud(rng, 6, 8), 1), (cloud(rng, 12, 4), 4)]


def centred_on_one_mean(result, X, k):
    shifted = X - X.mean()
    fitted = principal_components(X, k), np.linalg.svd(shifted)[2][:k]
    return any(agrees(ANY_SIGNS, result, shifted @ rows.T) for rows in fitted)


def along_other_directions(result, X, k):
    """The centred rows, times k unit vectors at right angles."""
    found = numbers(result, (len(X), k))
    directions = np.linalg.lstsq(centre(X), found)[0]
    is_linear = agrees(Close(relative=1e-3), found, centre(X) @ directions)
    return is_linear and np.allclose(directions.T @ directions, np.eye(k), atol=1e-3)


def in_another_order(result, X, k):
    found, scores = numbers(result, (len(X), k)), project(X, X.shape[1])
    return found.std() > 1e-3 and unsorted(
        np.isclose(abs(found.T[:, None]), abs(scores.T), atol=1e-3).all(axis=2)
    )


question = Function("project", project, ANY_SIGNS)
question.case("centred data", 3.5, lambda rng: (cloud(rng, 30, 6, shifted=False), 2))
question.case("data that is not centred", 3.5, lambda rng: (unsorted_cloud(rng, 25, 5, 3), 3))
question.case("one component, and all", 1, one_and_all)
question.whole_numbers(0.5, lambda rng: (whole_cloud(rng, 9, 3), 2))
question.precision("full precision", 0.5, Close(relative=0.05, signs="columns"))

for X, k in (UPRIGHT_CROSS, 1), (TURNED_CROSS, 2), (SOLID_CROSS, 2), (WIDE_TABLE, 1):
    question.example(X, k)

question.mistake(
    "scores-not-centred",
    "The components are right, but the data was projected without being centred.",
    "Subtract the mean from `X` before multiplying by the components.",
    computes=lambda X, k: X @ principal_components(X, k).T,
)
question.mistake(*hints.NOT_CENTRED, computes=lambda X, k: X @ np.linalg.svd(X)[2][:k].T)
question.mistake(*hints.SCALED_INSIDE, computes=lambda X, k: project(standardize(X), k))
question.mistake(
    "left-rising",
    "These are the scores along the directions of least variance.",
    "`eigh` returns rising eigenvalues: reverse the columns before you keep k.",
    computes=lambda X, k: project(X, X.shape[1])[:, ::-1][:, :k],
)
question.mistake(
    "reconstruction",
    "This is the data rebuilt from k components, with d columns.",
    "Stop one step earlier, at the k scores of each row.",
    when=lambda result, X, k: np.allclose(
        centre(numbers(result, X.shape)), project(X, k) @ principal_components(X, k), atol=1e-2
    ),
)
question.mistake(
    "scores-rescaled",
    "Each column is in proportion to the right one, but on another scale.",
    "Do not whiten the scores. From an SVD they are U times the singular values.",
    when=lambda result, X, k: in_proportion(result, project(X, k), axis=0),
)
question.symptom(
    "unsorted",
    "These are scores along principal components, but not along the first k in order.",
    "`eig` returns its eigenvalues in no set order. Order the columns by `np.argsort(-values)`.",
    when=in_another_order,
)
question.mistake(*hints.ONE_MEAN, when=centred_on_one_mean)
question.mistake(
    "scores-as-rows",
    "The result has a row for each component.",
    "Transpose it, so that each row holds the k scores of one row of `X`.",
    computes=lambda X, k: project(X, k).T,
)
question.symptom(
    "other-directions",
    "The centred data is projected onto directions that are not its first k components.",
    "Print them beside your `principal_components`. `eigh` gives them as columns, `svd` as rows.",
    when=along_other_directions,
)
