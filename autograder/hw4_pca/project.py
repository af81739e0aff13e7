import numpy as np

from jointlab_grader.marking import Close, Function, numbers
from jointlab_grader.marking.inputs import cloud, unsorted_cloud
from jointlab_grader.marking.patterns import in_proportion, unsorted
from jointlab_reference.moments import centre, standardize
from jointlab_reference.pca import principal_components, project


def in_another_order(result, X, k):
    found, scores = numbers(result, (len(X), k)), project(X, X.shape[1])
    return unsorted(np.isclose(abs(found.T[:, None]), abs(scores.T), atol=1e-3).all(axis=2))


question = Function("project", project, Close(relative=1e-3, signs="columns"))
question.case("centred data", 4, lambda rng: (cloud(rng, 30, 6, shifted=False), 3))
question.case("data that is not centred", 4, lambda rng: (unsorted_cloud(rng, 25, 5, 3), 3))
question.case("one component", 1, lambda rng: (cloud(rng, 12, 3), 1))

question.mistake(
    "scores-not-centred",
    "The components are right, but the data was projected without being centred.",
    "Subtract the mean from `X` before multiplying by the components.",
    computes=lambda X, k: X @ principal_components(X, k).T,
)
question.mistake(
    "not-centred",
    "The data was not centred, so the first component only points at the mean.",
    "Subtract each column's mean first.",
    computes=lambda X, k: X @ np.linalg.svd(X)[2][:k].T,
)
question.mistake(
    "scaled-inside",
    "The function standardises the columns.",
    "It should centre `X` and leave the scaling to its caller.",
    computes=lambda X, k: project(standardize(X), k),
)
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
question.mistake(
    "unsorted",
    "These are scores along principal components, but not along the first k in order.",
    "`eig` returns its eigenvalues in no set order. Order the columns by `np.argsort(-values)`.",
    when=in_another_order,
)
