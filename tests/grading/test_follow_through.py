"""One mistake costs once, and follow-through gives away nothing."""

from dataclasses import replace

import pytest

from grading.editing import IMAGES, KDE, PCA, appended, grade, losses, solved
from jointlab_grader.authoring.samples import blank_answer
from jointlab_grader.gradescope.results_json import to_gradescope
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGED

NO_H = """
def kde_pdf(x, data, h):
    return norm.pdf((np.asarray(x)[..., None] - data) / h).mean(axis=-1)
"""
CDF_BY_QUAD = """
from scipy.integrate import fixed_quad
def kde_cdf(x, data, h):
    low = data.min() - 8 * h
    return [fixed_quad(lambda t: kde_pdf(t, data, h=h), low, max(b, low), n=200)[0] for b in x]
"""
SMALLEST = """
def principal_components(X, k):
    return np.linalg.eigh(np.cov(X.T))[1][:, :k].T
"""
PROJECT = "def project(X, k):\n    return (X - X.mean(axis=0)) @ principal_components(X, k).T"
IN_PLACE = """
def reconstruct(X, k):
    m = X.mean(axis=0)
    X -= m
    V = np.linalg.svd(X, full_matrices=False)[2][:k]
    return X @ V.T @ V + m
"""


def components(source):
    return PCA, {"principal_components": source, "project": PROJECT}, ["project", "nearest_pair"]


# The homework, its answers with the slip first, and the later questions that use the slip.
SLIPS = {
    "a density without 1/h": (
        KDE,
        {
            "kde_pdf": NO_H,
            "kde_cdf": CDF_BY_QUAD,
            "kde_interval": "def kde_interval(a, b, d, h):\n"
            "    return np.diff(kde_cdf([a, b], d, h))[0]",
            "kde_marginal": "def kde_marginal(x, d, h, axis):\n"
            "    return kde_pdf(x, d[:, axis], h)",
        },
        ["kde_cdf", "kde_interval", "plot_kde", "p_abalone_interval", "kde_marginal"],
    ),
    "called with one number, as only the student's version can be": (
        KDE,
        {
            "kde_pdf": NO_H,
            "kde_interval": "from scipy.integrate import quad\n"
            "def kde_interval(a, b, d, h):\n"
            "    return quad(kde_pdf, a, b, args=(list(d), h), epsabs=1e-5)[0]",
        },
        ["kde_interval"],
    ),
    "the smallest components": components(SMALLEST),
    "a blank": components(blank_answer(PCA, "principal_components").code),
    "a syntax error": components("def principal_components(X, k)\n    return X"),
    "a crash": components("import os\ndef principal_components(X, k):\n    os._exit(1)"),
    "an array that is only centred": (
        PCA,
        {"scaled_digits": "scaled_digits = pixels - pixels.mean(axis=0)"},
        ["nearest_pair"],
    ),
    "a plot that a later plot calls": (
        PCA,
        {
            "plot_digit_grid": "def plot_digit_grid(images):\n    plt.imshow(images[0])",
            "plot_eigendigits": "def plot_eigendigits(c):\n"
            "    plot_digit_grid(c.reshape(-1, 8, 8))",
        },
        ["plot_eigendigits"],
    ),
    "variances": (
        IMAGES,
        {
            "pixel_moments": "def pixel_moments(X):\n"
            "    return X.mean(axis=0).reshape(8, 8), X.var(axis=0).reshape(8, 8)",
            "pixel_correlation": """
                def pixel_correlation(X):
                    mean, spread = (part.ravel() for part in pixel_moments(X))
                    Z = (X - mean) / np.where(spread > 1e-12, spread, np.nan)
                    return Z.T @ Z / len(X)
            """,
            "total_variance": "total_variance = (pixel_moments(data)[1] ** 2).sum()",
        },
        ["pixel_correlation", "total_variance"],
    ),
    "a changed argument": (
        IMAGES,
        {
            "reconstruct": IN_PLACE,
            "reconstruction_error": "def reconstruction_error(X, k):\n"
            "    return np.mean((reconstruct(X, k) - X) ** 2)",
        },
        ["reconstruction_error"],
    ),
}


@pytest.mark.parametrize(("homework", "answers", "later"), SLIPS.values(), ids=SLIPS)
def test_a_slip_costs_only_its_own_question(grader, homework, answers, later):
    slip = next(iter(answers))
    result = grade(grader, solved(homework, **answers), homework, only=[slip, *later])
    assert set(losses(result)) <= {slip}
    rescued = [mark for mark in result.marks if mark.given]
    assert later[0] in [mark.name for mark in rescued]
    for mark in rescued:
        assert mark.given == (slip,)
        assert mark.unaided < mark.earned
        assert f"right, given a right `{slip}`" in mark.follow_through


def test_a_second_mistake_is_charged_and_named_as_its_own(grader):
    uncentred = "def project(X, k):\n    return X @ principal_components(X, k).T"
    alone = grade(grader, solved(PCA, project=uncentred), only=["project"])
    work = solved(PCA, principal_components=SMALLEST, project=uncentred)
    both = grade(grader, work, only=["project"])
    assert losses(both) == losses(alone) == {"project": "scores-not-centred"}
    assert both.earned == alone.earned


def test_two_answers_cannot_rescue_each_other(grader):
    backwards = """
        def principal_components(X, k):
            return np.linalg.lstsq(X - X.mean(axis=0), project(X, k))[0].T
    """
    work = solved(PCA, principal_components=backwards, project=PROJECT)
    first, second = grade(grader, work, only=["principal_components", "project"]).marks
    assert (first.earned, first.given, second.is_right) == (0, (), True)


def test_a_function_of_the_students_module_is_stood_in_for(grader):
    work = solved(PCA, principal_components="from mine import *", project="from mine import *")
    work = replace(work, helpers={"mine.py": f"import numpy as np{SMALLEST}{PROJECT}".encode()})
    assert losses(grade(grader, work, only=["project"])) == {}


def test_a_sampler_stands_in_with_a_generator(grader):
    gaussians = PACKAGED.homework("hw1")
    work = solved(
        gaussians,
        sample_gaussian="def sample_gaussian(mean, cov, n, rng):\n    return np.zeros((n, 2))",
        conditional_gaussian="""
            def conditional_gaussian(mean, cov, x2):
                assert sample_gaussian(mean, cov, 50, np.random.default_rng(1)).std() > 0
                slope = cov[0, 1] / cov[1, 1]
                return mean[0] + slope * (x2 - mean[1]), cov[0, 0] - slope * cov[0, 1]
        """,
    )
    assert losses(grade(grader, work, gaussians, only=["conditional_gaussian"])) == {}


def test_a_lettered_choice_gets_no_second_guess(grader):
    hedge = "why_scale = 'AD' if np.std(scaled_digits) < 2 else 'BC'"
    work = solved(PCA, scaled_digits="scaled_digits = pixels", why_scale=hedge)
    assert list(losses(grade(grader, work, only=["why_scale"]))) == ["why_scale"]


def test_the_solutions_text_is_nowhere_in_the_students_process(grader):
    """The answer is right only if it finds nothing, and only while the stand-in is there."""
    prying = """
        def project(X, k):
            import gc, types
            components = principal_components(X, k)
            holders = [o for o in gc.get_objects() if isinstance(o, (dict, list, tuple))]
            texts = [t for o in holders for t in (o.values() if isinstance(o, dict) else o)]
            secret = "".join(["fit(X).", "components_"])
            assert not any(isinstance(t, str) and secret in t for t in texts)
            assert not isinstance(principal_components, types.FunctionType)
            return (X - X.mean(axis=0)) @ components.T
    """
    assert any("fit(X).components_" in cell.source for cell in PCA.solved_cells)
    work = solved(PCA, principal_components=SMALLEST, project=prying)
    assert losses(grade(grader, work, only=["project"])) == {}


def test_a_right_value_cannot_be_carried_into_the_feedback(grader):
    teller = "def project(X, k):\n    raise ValueError(f'got {scaled_digits.max():.0f}')"
    work = solved(PCA, scaled_digits="scaled_digits = pixels", project=teller)
    told = grade(grader, work, only=["project"]).model_dump_json()
    assert "got 16" in told and "got 33" not in told


def test_gradescope_says_so_and_keeps_the_mark_without_it(grader):
    work = appended(solved(PCA, principal_components=SMALLEST, project=PROJECT), "project = None")
    result = grade(grader, work, only=["project"])
    tests = to_gradescope(result, PCA, Config(show_hidden=True))["tests"]
    (entry,) = [test for test in tests if test["name"] == "project"]
    assert "right, given a right `principal_components`" in entry["output"]
    assert entry["score"] == entry["max_score"] > entry["extra_data"]["before_follow_through"]
