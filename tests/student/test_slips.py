"""What checks and demonstrations say of the common slips."""

import pytest

from jointlab_grader.model.course import PACKAGED
from student.kernels import demonstration, kernel_in, solution, unpack

HOMEWORK = PACKAGED.homework("hw1_gaussians")
WRONG_PDF = "def gaussian_pdf(points, mean, cov):\n    return np.ones(3)"


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with kernel_in(unpack(HOMEWORK, tmp_path_factory.mktemp("home")), HOMEWORK) as kernel:
        yield kernel


@pytest.fixture
def kernel(started):
    started.prepare(*(solution(HOMEWORK, question.name) for question in HOMEWORK.automatic))
    return started


def check(kernel, name):
    text = kernel.run(f'grader.check("{name}")')
    assert kernel.outputs[-1]["text/html"].count("<li>") == text.count("\n- ")
    return text


@pytest.mark.parametrize(
    "name, value",
    [
        ("rho_and_marginals", "D"),
        ("rho_and_marginals", "d"),
        ("changing_means", "[B, E]"),
        ("changing_means", "BE"),
        ("which_rho", '{"plot 1": C, "plot 2": A, "plot 3": B}'),
    ],
)
def test_a_letter_without_quotes(kernel, name, value):
    assert "put it in quotes" in kernel.run(f"{name} = {value}")
    assert "put it in quotes" in check(kernel, name), "the earlier value must not pass"
    kernel.prepare(solution(HOMEWORK, name))
    assert "✓" in check(kernel, name)


def test_curly_quotes_and_a_letter_that_is_a_variable(kernel):
    kernel.run("rho_and_marginals = “D”")
    assert "curly quotes" in check(kernel, "rho_and_marginals")
    kernel.prepare("F = np.eye(2) / 3; changing_variances = [F]; del F")
    assert "without quotes" in check(kernel, "changing_variances")


@pytest.mark.parametrize(
    "name, code, line",
    [
        ("gaussian_pdf", "def gaussian_pdf(p, m, c):\n    gaps = p - m\n    ...", "..."),
        ("gaussian_pdf", "def gaussian_pdf(p, m, c):\n    d = ...\n    return p / d", "d = ..."),
        ("changing_means", "changing_means = ['B', ...]", "changing_means = ['B', ...]"),
    ],
)
def test_dots_left_behind(kernel, name, code, line):
    kernel.prepare(code)
    assert f"A `...` is still there, on the line `{line}`" in check(kernel, name)


def test_dots_in_an_index_or_in_a_right_answer_are_let_be(kernel):
    kernel.prepare("def gaussian_pdf(points, mean, cov):\n    return points[..., 0]")
    assert "`...`" not in check(kernel, "gaussian_pdf")
    kernel.prepare(solution(HOMEWORK, "gaussian_pdf").rstrip() + "\n    ...")
    assert check(kernel, "gaussian_pdf") == "✓ `gaussian_pdf` Passed the public checks."


@pytest.mark.parametrize(
    "body, state", [("...", "is not answered yet"), ("return False", "fails its check")]
)
def test_an_earlier_answer_is_where_to_look_first(kernel, body, state):
    kernel.prepare(f"def is_positive_definite(matrix):\n    {body}")
    first_note = check(kernel, "sample_gaussian").splitlines()[1]
    assert f"Question 2 (`is_positive_definite`), which {state}. Look there first." in first_note


def test_the_earlier_answer_is_found_through_a_helper_but_not_by_a_local_name(kernel):
    kernel.prepare(WRONG_PDF, "def heights(*args):\n    return gaussian_pdf(*args)")
    kernel.prepare("def plot_contours(mean, cov):\n    plt.contour(heights(mean, mean, cov))")
    assert "It uses Question 3 (`gaussian_pdf`)" in check(kernel, "plot_contours")
    kernel.prepare("def plot_contours(mean, cov):\n    gaussian_pdf = 1\n    return gaussian_pdf")
    assert "It uses" not in check(kernel, "plot_contours")


def test_a_number_from_a_failing_function_is_flagged_though_its_format_is_fine(kernel):
    kernel.prepare(WRONG_PDF, "one_sigma_share = gaussian_pdf(0, 0, 0).mean() / 2")
    shown = check(kernel, "one_sigma_share")
    assert "The format is fine" in shown and "It uses Question 3" in shown


@pytest.mark.parametrize("uses", ["show.surface", "plot_contours(fitted", "show.slicing"])
def test_a_failing_demonstration_is_one_line_that_points_to_the_question(kernel, uses):
    kernel.prepare(WRONG_PDF)
    (line,) = kernel.run(demonstration(HOMEWORK, uses)).splitlines()
    assert line.startswith("This demonstration stopped with `ValueError")
    assert line.endswith("Look first at Question 3 (`gaussian_pdf`), which fails its check.")
    assert (kernel.status, kernel.pictures) == ("ok", [])
    assert kernel.run("1 / 0").startswith("Traceback"), "the next cell is the student's own"


def test_a_demonstration_may_fail_on_an_answer_that_passes_its_check(kernel):
    kernel.prepare(
        "def covariance_matrix(a, b, rho):\n    c = {4: 10}[a] * rho\n    return [[a, c], [c, b]]"
    )
    shown = kernel.run(demonstration(HOMEWORK, "Yours:"))
    assert "KeyError" in shown and "Look again at Question 1 (`covariance_matrix`)" in shown


@pytest.mark.parametrize("cell", ["1 / 0", "def f(:", "%no_such_magic", "raise SystemExit"])
def test_no_error_ends_run_all(kernel, cell):
    assert kernel.run(cell)
    assert kernel.status == "ok"


def test_an_interrupt_does_end_run_all(kernel):
    kernel.run("raise KeyboardInterrupt")
    assert kernel.status == "error"
