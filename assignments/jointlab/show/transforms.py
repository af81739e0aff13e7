"""Pictures for the homework on transforms.

A student's function is given copies, so that one which works in place cannot spoil the data.
"""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from jointlab.show import BLUE, COLOURS, GREEN, GREY, ORANGE, RED, sliders
from jointlab.show.flashcards import deal

Array = NDArray[np.float64]
Answer = Callable[..., Any]

PAIR = "phenols", "flavanoids"
CULTIVARS = "cultivar 1", "cultivar 2", "cultivar 3"
BANDS = "11–12", "12–13", "13–14", "14–15"

# None of these is a term of the matching question, and no back names one.
CARDS = {
    "random vector": "Several random variables that describe one outcome, listed in a fixed order.",
    "joint PMF": "For discrete variables: the probability that X = x and Y = y together.",
    "joint CDF": "The probability that X ≤ x and Y ≤ y together.",
    "joint density": "A function whose integral over any region is that region's probability.",
    "mean vector": "The list of the variables' means: the point on which the cloud would balance.",
    "covariance matrix": "Entry (i, j) is the covariance of variables i and j. It is symmetric.",
    "correlation": "A covariance divided by both standard deviations. It lies from −1 to 1.",
    "affine map": "Multiplying by a matrix, and then adding a constant vector: AX + b.",
    "orthogonal matrix": "A square matrix U with UᵀU = I. It keeps all lengths and angles.",
    "characteristic equation": "det(K − λI) = 0. For a d × d matrix it has degree d in λ.",
    "trace": "The sum of the entries on the diagonal of a square matrix.",
    "rank": "The number of dimensions that the columns of a matrix span.",
}


def flashcards() -> None:
    deal(CARDS)


def table(joint: Array, marginals: Answer | None = None) -> None:
    """The joint PMF of cultivar and alcohol, with its marginals in the margins if given."""
    _, panel = plt.subplots(figsize=(5.8, 3.2), layout="constrained")
    _cells(panel, joint, joint.max())
    if marginals:
        p_x, p_y = map(np.ravel, marginals(joint.copy()))
        style: dict[str, Any] = {"ha": "center", "va": "center", "color": RED, "weight": "bold"}
        for row, p in enumerate(p_x):
            panel.text(len(BANDS), row, f"{p:.3f}", **style)
        for column, p in enumerate(p_y):
            panel.text(column, len(CULTIVARS), f"{p:.3f}", **style)
        panel.set_xticks(range(len(BANDS) + 1), [*BANDS, "$p_X$"])
        panel.set_yticks(range(len(CULTIVARS) + 1), [*CULTIVARS, "$p_Y$"])
        panel.set(xlim=(-0.5, len(BANDS) + 0.5), ylim=(len(CULTIVARS) + 0.5, -0.5))
    plt.show()


def two_tables(joint: Array, marginals: Answer, is_independent: Answer) -> None:
    """The real table beside the table of products, each with the student's verdict."""
    p_x, p_y = map(np.ravel, marginals(joint.copy()))
    tables = {"the wines": joint, "products of the marginals": p_x[:, None] * p_y}
    _, axes = plt.subplots(1, 2, figsize=(9.5, 3.2), layout="constrained")
    for panel, (title, cells) in zip(axes, tables.items(), strict=True):
        _cells(panel, cells, joint.max())
        panel.set_title(f"{title}\nis_independent gives {is_independent(cells.copy())}")
    plt.show()


def quadrant(pair: Array) -> None:
    """Sliders that move the corner of the quadrant whose probability is the joint CDF."""

    def draw(x: float, y: float) -> None:
        inside = (pair <= [x, y]).all(axis=1)
        _, panel = plt.subplots(figsize=(5, 4.2), layout="constrained")
        panel.fill_between([0, x], 0, y, color=ORANGE, alpha=0.25, linewidth=0)
        panel.scatter(pair[~inside, 0], pair[~inside, 1], s=14, facecolors="none", edgecolors=GREY)
        panel.scatter(pair[inside, 0], pair[inside, 1], s=14, color=BLUE)
        panel.set(xlim=(0.5, 4.2), ylim=(0, 5.4), xlabel=PAIR[0], ylabel=PAIR[1])
        panel.set_title(f"F({x:g}, {y:g}) = {inside.sum()} / {len(pair)} = {inside.mean():.3f}")

    sliders(draw, x=(0.8, 4.0, 0.1, 2.5), y=(0.2, 5.2, 0.1, 2.5))


def summary(pair: Array, mean_and_covariance: Answer) -> None:
    """The cloud, with the ellipse that its mean and covariance describe."""
    mean, cov = map(np.asarray, mean_and_covariance(pair.copy()))
    print(f"mean:\n{mean.round(3)}\ncovariance:\n{cov.round(3)}")
    _, panel = plt.subplots(figsize=(4.4, 4.6), layout="constrained")
    _cloud(panel, pair)
    _ellipse(panel, mean, cov)
    plt.show()


def scales(data: Array, names: Sequence[str], standardize: Answer) -> None:
    """Every value of every column, before and after standardising."""
    _, axes = plt.subplots(1, 2, figsize=(9.5, 4), sharey=True, layout="constrained")
    rows = np.arange(len(names)) + np.random.default_rng(0).uniform(-0.25, 0.25, data.shape)
    tables = {"as recorded": data, "standardised": np.asarray(standardize(data.copy()))}
    for panel, (title, values) in zip(axes, tables.items(), strict=True):
        panel.scatter(values, rows, s=5, color=BLUE, alpha=0.5, linewidth=0)
        panel.set(title=title, xlabel="value")
    axes[0].set_yticks(range(len(names)), names)
    axes[0].invert_yaxis()
    plt.show()


def affine(pair: Array, mean_and_covariance: Answer, transform_moments: Answer) -> None:
    """Sliders that move every point, and the ellipse predicted without looking at the points."""

    def draw(stretch: float, shear: float, shift: float) -> None:
        A, b = np.array([[stretch, 0], [shear, 1]]), np.array([shift, 0.0])
        mean, cov = map(np.array, mean_and_covariance(pair.copy()))
        _, panel = plt.subplots(figsize=(7, 5.3), layout="constrained")
        for points, colour, label in (pair, "0.8", "before"), (pair @ A.T + b, BLUE, "after"):
            panel.scatter(points[:, 0], points[:, 1], s=10, color=colour, label=label)
        mean, cov = transform_moments(A.copy(), b.copy(), mean, cov)
        _ellipse(panel, mean, cov, label="your prediction")
        panel.set(xlim=(-10, 10), ylim=(-5, 7.5), aspect="equal")
        panel.set_title(f"A = [[{stretch:g}, 0], [{shear:g}, 1]],   b = [{shift:g}, 0]")
        panel.legend(loc="upper center", bbox_to_anchor=(0.5, -0.07), ncols=3)

    sliders(draw, stretch=(-1.5, 1.5, 0.1, 1.5), shear=(-2, 0.5, 0.1, -0.5), shift=(-4, 4, 0.5, -4))


def turning_axes(pair: Array) -> None:
    """A slider that turns the axes through the cloud."""
    sliders(lambda degrees: _turned(pair, np.radians(degrees)), degrees=(0, 180, 1, 15))


def turned_by(pair: Array, mean_and_covariance: Answer, decorrelating_angle: Answer) -> None:
    """The same picture, at the student's angle."""
    _turned(pair, np.asarray(decorrelating_angle(_covariance(pair, mean_and_covariance))).item())
    plt.show()


def eigen_axes(pair: Array, mean_and_covariance: Answer, eigendecompose: Answer) -> None:
    """Each eigenvector as an arrow, two standard deviations long."""
    mean, cov = map(np.array, mean_and_covariance(pair.copy()))
    values, vectors = map(np.real, map(np.asarray, eigendecompose(cov.copy())))
    _, panel = plt.subplots(figsize=(4.4, 4.6), layout="constrained")
    _cloud(panel, pair, alpha=0.35)
    _ellipse(panel, mean, cov, color=GREY)
    for j, colour in enumerate((RED, "black")):
        label = f"$u_{j + 1}$, with $\\lambda_{j + 1}$ = {values[j]:.3f}"
        arrow = 2 * np.sqrt(values[j]) * vectors[:, j]
        panel.arrow(*mean, *arrow, width=0.03, color=colour, length_includes_head=True, label=label)
    panel.legend(loc="upper left")
    plt.show()


def correlations(data: ArrayLike, names: Sequence[str], klt: Answer) -> None:
    """The correlation matrix of the columns, and that of the KLT coordinates."""
    figure, axes = plt.subplots(1, 2, figsize=(10, 4.4), layout="constrained")
    numbers = [str(j + 1) for j in range(len(names))]
    named = [f"{name}  {number}" for name, number in zip(names, numbers, strict=True)]
    tables = np.asarray(data), np.real(np.asarray(klt(np.array(data))))
    titles = "measurements", "KLT coordinates"
    for panel, values, title, rows in zip(axes, tables, titles, (named, numbers), strict=True):
        image = panel.imshow(np.corrcoef(values.T), cmap="RdBu_r", vmin=-1, vmax=1)
        panel.set_xticks(range(len(names)), numbers)
        panel.set_yticks(range(len(names)), rows)
        panel.set_title(title)
    figure.colorbar(image, ax=axes, label="correlation", shrink=0.8)
    plt.show()


def units(pair: Array, mean_and_covariance: Answer, eigendecompose: Answer) -> None:
    """A slider that multiplies the flavanoids, and the line of the first eigenvector."""

    def draw(factor: float) -> None:
        cloud = (pair - pair.mean(axis=0)) * [1, factor]
        _, vectors = eigendecompose(_covariance(cloud, mean_and_covariance))
        first = np.real(np.asarray(vectors))[:, 0]
        _, panel = plt.subplots(figsize=(4.6, 4.6), layout="constrained")
        _cloud(panel, cloud, labels=(f"{PAIR[0]}, centred", f"{factor:g} × {PAIR[1]}, centred"))
        panel.axline((0, 0), tuple(first), color=RED)
        reach = 1.1 * np.abs(cloud).max()
        panel.set(xlim=(-reach, reach), ylim=(-reach, reach))
        panel.set_title(f"$u_1$ = ±({abs(first[0]):.2f}, {first[1] * np.sign(first[0]):.2f})")

    sliders(draw, factor=(0.1, 5.0, 0.1, 1.0))


def first_two(data: ArrayLike, cultivar: NDArray[np.int64], klt: Answer) -> None:
    """The first two KLT coordinates, by cultivar."""
    points = np.real(np.asarray(klt(np.array(data))))[:, :2]
    _, panel = plt.subplots(figsize=(6.5, 4.4), layout="constrained")
    for number, (name, marker) in enumerate(zip(CULTIVARS, "os^", strict=True)):
        x, y = points[cultivar == number].T
        panel.scatter(x, y, s=18, color=COLOURS[number], marker=marker, label=name)
    panel.set(xlabel="coordinate 1", ylabel="coordinate 2", aspect="equal")
    panel.set_title(f"correlation {np.corrcoef(points.T)[0, 1]:z.3f}")
    panel.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    plt.show()


def forgery(data: ArrayLike, klt: Answer) -> None:
    """The first two KLT coordinates, and the same numbers with each column shuffled."""
    real = np.real(np.asarray(klt(np.array(data))))[:, :2]
    clouds = {"real wines": real, "forged wines": np.random.default_rng(3).permuted(real, axis=0)}
    _, axes = plt.subplots(1, 2, figsize=(9, 4), sharex=True, sharey=True, layout="constrained")
    for panel, (title, points) in zip(axes, clouds.items(), strict=True):
        _cloud(panel, points, labels=("coordinate 1", "coordinate 2"))
        panel.set_title(title)
    plt.show()


def _cells(panel: Axes, joint: Array, darkest: float) -> None:
    panel.imshow(joint, cmap="Blues", vmin=0, vmax=darkest, aspect="auto")
    for (row, column), p in np.ndenumerate(joint):
        colour = "white" if p > 0.6 * darkest else "black"
        panel.text(column, row, f"{p:.3f}", ha="center", va="center", color=colour)
    panel.set_xticks(range(len(BANDS)), BANDS)
    panel.set_yticks(range(len(CULTIVARS)), CULTIVARS)
    panel.set(xlabel="Y: alcohol (%)", ylabel="X")


def _cloud(panel: Axes, points: Array, labels: tuple[str, str] = PAIR, alpha: float = 0.8) -> None:
    panel.scatter(points[:, 0], points[:, 1], s=14, color=BLUE, alpha=alpha, linewidth=0)
    panel.set(xlabel=labels[0], ylabel=labels[1], aspect="equal")


def _covariance(points: Array, mean_and_covariance: Answer) -> Array:
    return np.array(mean_and_covariance(points.copy())[1])


def _ellipse(
    panel: Axes, mean: ArrayLike, cov: ArrayLike, color: str = RED, label: str = ""
) -> None:
    """Reaches two standard deviations from the mean. A singular `cov` gives a line."""
    (x, y), matrix = np.ravel(mean), np.asarray(cov)
    width, height = np.sqrt(np.abs(matrix.diagonal()))
    rho = np.clip(matrix[0, 1] / (width * height), -1, 1) if width * height else 0
    t = np.linspace(0, 2 * np.pi, 200)
    outline = x + 2 * width * np.cos(t), y + 2 * height * np.cos(t - np.arccos(rho))
    panel.plot(*outline, color=color, label=label)
    panel.plot(x, y, "+", color=color, markersize=12, markeredgewidth=2)


def _turned(pair: Array, angle: float) -> None:
    cloud = pair - pair.mean(axis=0)
    first, second = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    turned = np.column_stack([cloud @ first, cloud @ second])
    _, (left, right) = plt.subplots(1, 2, figsize=(8.6, 4.4), layout="constrained")
    _cloud(left, cloud, labels=(f"{PAIR[0]}, centred", f"{PAIR[1]}, centred"))
    _cloud(right, turned, labels=("$Y_1$", "$Y_2$"))
    for panel, directions in ((left, (first, second)), (right, np.eye(2))):
        for j, (direction, colour) in enumerate(zip(directions, (RED, GREEN), strict=True), 1):
            panel.axline((0, 0), tuple(direction), color=colour, linewidth=1.2)
            box = {"facecolor": "white", "edgecolor": colour, "boxstyle": "round"}
            panel.annotate(f"$Y_{j}$", tuple(3.2 * direction), ha="center", va="center", bbox=box)
        panel.set(xlim=(-3.7, 3.7), ylim=(-3.7, 3.7))
    left.set_title(f"axes turned by {np.degrees(angle):.1f}°")
    right.set_title(f"seen along them: covariance {np.cov(turned.T)[0, 1]:z.3f}")
