"""Pictures for the homework on correlated Gaussians."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import Image, display
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from jointlab.show import BLUE, GREY, ORANGE, RED, sliders

Array = NDArray[np.float64]
Answer = Callable[..., Any]  # one of the student's functions

_LDL, _TOTAL = "LDL cholesterol, $x_1$", "total cholesterol, $x_2$"
_FRAME: dict[str, Any] = {"xlim": (10, 260), "ylim": (70, 320), "aspect": "equal"}
_DESCRIPTIONS = {
    "example_corner": "A corner plot: a cloud of points at the lower left, with one histogram "
    "above it and one to its right. Three dashed lines cross each histogram.",
    "three_corners": "Three corner plots of x1 and x2, numbered 1 to 3 from the left. Each has a "
    "cloud of points and two histograms, on axes from −4 to 4.",
}


def picture(name: str) -> None:
    """One of the pictures that come with the homework."""
    png = files(__name__).joinpath(f"{name}.png").read_bytes()
    # Colab's IPython is too old for `Image(alt=...)`.
    display(Image(png, retina=True, metadata={"alt": _DESCRIPTIONS[name]}))


def cloud(patients: Array) -> None:
    """A point for each patient."""
    _, panel = plt.subplots(figsize=(4.6, 4.4), layout="constrained")
    _scatter(panel, patients, f"{len(patients)} patients")
    plt.show()


def variance_by_direction(covariance_matrix: Answer) -> None:
    """A slider for rho, and the variance that the matrix gives to each unit direction."""
    degrees = np.linspace(0, 180, 181)
    directions = np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    sums = "X_1", r"(X_1 + X_2)/\sqrt{2}", "X_2", r"(X_2 - X_1)/\sqrt{2}", "-X_1"

    def draw(rho: float) -> None:
        matrix = np.asarray(covariance_matrix(1.0, 1.0, rho), dtype=float)
        variances = (directions @ matrix * directions).sum(axis=1)
        _, panel = plt.subplots(figsize=(7, 3.4), layout="constrained")
        panel.axhspan(-0.7, 0, color="0.92")
        panel.text(90, -0.62, "no variance can lie here", color=GREY, ha="center")
        panel.plot(degrees, variances, color=BLUE)
        panel.set(xlim=(0, 180), ylim=(-0.7, 2.7), ylabel=r"$a^\top K a$")
        panel.set_xticks(range(0, 181, 45), [f"${name}$" for name in sums])
        panel.set(xlabel="weighted sum, as $a$ turns", title="both variances are 1")

    sliders(draw, rho=(-1.5, 1.5, 0.1, 0.5))


def surface(gaussian_pdf: Answer, mean: Array, cov: Array, patients: Array) -> None:
    """The density as a hill, and its height at each patient."""
    ldl, total = np.meshgrid(np.linspace(0, 240, 81), np.linspace(60, 320, 81))
    places = np.column_stack([ldl.ravel(), total.ravel()])
    heights = np.asarray(gaussian_pdf(places, mean, cov)).reshape(ldl.shape)
    volume = heights.sum() * (ldl[0, 1] - ldl[0, 0]) * (total[1, 0] - total[0, 0])

    figure = plt.figure(figsize=(10, 4.2), layout="constrained")
    hill: Any = figure.add_subplot(1, 2, 1, projection="3d")
    hill.plot_surface(ldl, total, heights, cmap="viridis", rcount=81, ccount=81, antialiased=False)
    hill.set(xlabel="LDL", ylabel="total", zticks=[], title=f"volume under the hill: {volume:.3f}")
    hill.set(xticks=[0, 100, 200], yticks=[100, 200, 300])
    hill.view_init(elev=30, azim=-75)
    panel = figure.add_subplot(1, 2, 2)
    densities = np.asarray(gaussian_pdf(patients.copy(), mean, cov))  # it may subtract in place
    dots = panel.scatter(patients[:, 0], patients[:, 1], c=densities, s=12)
    rarest = patients[np.argsort(densities.ravel())[:10]]
    panel.plot(*rarest.T, "o", color=RED, fillstyle="none", markersize=9, label="the ten lowest")
    panel.legend(loc="lower right")
    panel.set(xlabel=_LDL, ylabel=_TOTAL, title="its height at each patient", **_FRAME)
    figure.colorbar(dots, label="density")
    plt.show()


def real_and_simulated(patients: Array, simulated: ArrayLike) -> None:
    """The two clouds on the same axes."""
    _, (left, right) = plt.subplots(1, 2, figsize=(8.6, 4.2), layout="constrained")
    _scatter(left, patients, "real patients")
    _scatter(right, np.asarray(simulated), "drawn by your sampler", ORANGE)
    plt.show()


def explore(
    covariance_matrix: Answer, sample_gaussian: Answer, *parameters: str, rho: float = 0
) -> None:
    """Sliders for the parameters named. The same draws are shown on fitted and on fixed axes."""
    ranges = {"mean": (-3, 3, 0.5, 0), "var": (0.25, 4, 0.25, 1), "rho": (-0.95, 0.95, 0.05, 0)}
    fixed = (-5.0, 5.0) if parameters == ("rho",) else (-7.0, 7.0)

    def draw(
        mean1: float = 0, mean2: float = 0, var1: float = 1, var2: float = 1, rho: float = rho
    ) -> None:
        mean = np.array([mean1, mean2], dtype=float)
        cov = np.asarray(covariance_matrix(var1, var2, rho), dtype=float)
        draws = np.asarray(sample_gaussian(mean, cov, 3000, np.random.default_rng(1)))
        figure = plt.figure(figsize=(9.4, 4.8), layout="constrained")
        halves = figure.subfigures(1, 2, squeeze=False)[0]
        titles = "each axis fitted to the data", "one fixed scale for both axes"
        for half, title, limits in zip(halves, titles, (None, fixed), strict=True):
            half.suptitle(title)
            panels = half.subplot_mosaic("a.;jb", width_ratios=[3, 1], height_ratios=[1, 3])
            _cloud_with_shadows(panels["j"], panels["a"], panels["b"], draws, limits)

    sliders(draw, **{name: ranges[name.rstrip("12")] for name in parameters})


def cross(plot_corner: Answer) -> None:
    """A standard normal variable, against itself times a random sign."""
    rng = np.random.default_rng(3)
    first = rng.standard_normal(5000)
    samples = np.column_stack([first, first * rng.choice([-1, 1], size=len(first))])
    print(f"Correlation of these {len(first):,} samples: {np.corrcoef(*samples.T)[0, 1]:.2f}")
    plot_corner(samples)


def slicing(
    gaussian_pdf: Answer, conditional_gaussian: Answer, mean: Array, cov: Array, patients: Array
) -> None:
    """A slider for the total cholesterol, and what it leaves of the doubt about LDL."""
    ldl = np.arange(10.0, 261)

    def bell(centre: float, variance: float) -> Array:
        points = ldl[:, None].copy()
        return np.asarray(gaussian_pdf(points, np.array([centre]), np.array([[variance]])))

    def draw(total: int) -> None:
        centre, variance = (np.asarray(v).item() for v in conditional_gaussian(mean, cov, total))
        near = patients[abs(patients[:, 1] - total) <= 8]
        _, (left, right) = plt.subplots(
            1, 2, figsize=(9.6, 4), width_ratios=[1, 1.4], layout="constrained"
        )
        _scatter(left, patients, f"{len(near)} patients have a total near {total}", "0.7")
        left.scatter(near[:, 0], near[:, 1], s=12, color=ORANGE)
        left.axhline(total, color=RED, linewidth=1)
        right.hist(
            near[:, 0], ldl[::10].tolist(), density=True, color=ORANGE, label="those patients"
        )
        right.plot(ldl, bell(mean[0], cov[0, 0]), "--", color=GREY, label="marginal")
        right.plot(ldl, bell(centre, variance), color=BLUE, label="your conditional")
        right.set(xlabel=_LDL, ylabel="density", xlim=_FRAME["xlim"], ylim=(0, 0.055))
        right.set_title(f"mean {centre:.1f}, standard deviation {np.sqrt(variance):.1f}")
        right.legend(loc="upper right")

    sliders(draw, total=(130, 260, 10, 230))


def _scatter(panel: Axes, points: Array, title: str, colour: str = BLUE) -> None:
    panel.scatter(points[:, 0], points[:, 1], s=12, color=colour, alpha=0.6, linewidths=0)
    panel.set(xlabel=_LDL, ylabel=_TOTAL, title=title, **_FRAME)


def _cloud_with_shadows(
    middle: Axes, top: Axes, side: Axes, draws: Array, limits: tuple[float, float] | None
) -> None:
    middle.scatter(draws[:, 0], draws[:, 1], s=4, color=BLUE, alpha=0.25, linewidths=0)
    middle.set(xlim=limits, ylim=limits, xlabel="$x_1$", ylabel="$x_2$")
    middle.locator_params(nbins=8, steps=[1, 2, 5, 10])
    middle.grid(color="0.9")
    middle.set_axisbelow(True)
    top.hist(draws[:, 0], 30, density=True, color=BLUE)
    side.hist(draws[:, 1], 30, density=True, color=BLUE, orientation="horizontal")
    heights = (0, 0.9) if limits else None
    top.set(xlim=middle.get_xlim(), ylim=heights, xticks=[])
    side.set(ylim=middle.get_ylim(), xlim=heights, yticks=[])
