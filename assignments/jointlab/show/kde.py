"""Pictures for the KDE homework. Every estimate is computed by a function of the student's."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from numpy.typing import NDArray
from scipy.integrate import dblquad
from scipy.special import erf
from scipy.stats import norm

from jointlab.show import BLUE, GREY, ORANGE, RED, sliders

Array = NDArray[np.float64]
Answer = Callable[..., Any]

LENGTH, WEIGHT = "length (× 200 mm)", "weight (× 200 g)"
PLANE: dict[str, Any] = {"xlabel": LENGTH, "ylabel": WEIGHT, "xlim": (0, 0.9), "ylim": (-0.1, 3)}
PALE = "0.82"
# Lengths are whole millimetres, so these bins hold four possible values each.
LENGTH_BINS = np.arange(0.0025, 0.91, 0.02).tolist()
WEIGHT_BINS = np.arange(-0.1, 3.01, 0.05).tolist()


def _panels(count: int, height: float = 3.5, **options: Any) -> Any:
    width = 7.5 if count == 1 else 9.5
    return plt.subplots(1, count, figsize=(width, height), layout="constrained", **options)[1]


def _histogram(panel: Axes, values: Array, bins: list[float], label: str = "data") -> None:
    panel.hist(values, bins, density=True, histtype="stepfilled", color=PALE, label=label)


def _rug(panel: Axes, values: Array) -> None:
    panel.plot(values, np.zeros(len(values)), "|", color="black", markersize=12, clip_on=False)


def _scatter(panel: Axes, points: Array, colour: str = BLUE) -> None:
    panel.scatter(points[:, 0], points[:, 1], s=5, color=colour, alpha=0.35, linewidths=0)
    panel.set(**PLANE)


def scatter_with_marginals(shells: Array) -> None:
    """Every abalone as a dot, with a histogram of each measurement along its axis."""
    _, ((top, spare), (middle, side)) = plt.subplots(
        2,
        2,
        figsize=(6.5, 5.5),
        sharex="col",
        sharey="row",
        width_ratios=[4, 1],
        height_ratios=[1, 4],
        layout="constrained",
    )
    _scatter(middle, shells)
    top.hist(shells[:, 0], LENGTH_BINS, color=BLUE)
    side.hist(shells[:, 1], WEIGHT_BINS, color=BLUE, orientation="horizontal")
    top.set_ylabel("count")
    side.set_xlabel("count")
    spare.axis("off")
    plt.show()


def counting(empirical_probability: Answer, length: Array) -> None:
    """The share of all the lengths, and of a few, in a window that slides along."""
    starts = np.arange(0.2025, 0.75, 0.005)  # between the recorded values
    panels = _panels(2, sharey=True)
    for panel, count in zip(panels, (len(length), 40), strict=True):
        shares = [empirical_probability(length[:count], a, a + 0.02) for a in starts]
        panel.step(starts, shares, color=BLUE, where="mid")
        panel.set(title=f"counting {count:,} abalone", xlabel="$a$")
    panels[0].set_ylabel(r"share with $a < L \leq a + 0.02$")
    plt.show()


def bumps(kde_pdf: Answer, few: Array) -> None:
    """A slider for the bandwidth, with a bump on each of a few lengths."""
    x = np.linspace(0.1, 0.8, 500)

    def draw(bandwidth: float) -> None:
        panel = _panels(1)
        for centre in few:
            bump = panel.fill_between(x, norm.pdf(x, centre, bandwidth) / len(few), color=ORANGE)
            bump.set_alpha(0.3)
        bump.set_label(f"kernels, each of area 1/{len(few)}")
        panel.plot(x, kde_pdf(x, few, bandwidth), color=BLUE, label="your estimate")
        _rug(panel, few)
        panel.set(xlabel=LENGTH, ylabel="density", xlim=(0.1, 0.8), ylim=(0, None))
        panel.legend(loc="upper right")

    sliders(draw, bandwidth=(0.005, 0.1, 0.005, 0.02))


def cdf(kde_cdf: Answer, length: Array, bandwidth: float) -> None:
    """The estimate's CDF over the data's own staircase, in full and magnified."""
    whole, magnified = _panels(2)
    for panel, x in (whole, np.linspace(0, 0.9, 46)), (magnified, np.linspace(0.55, 0.6, 6)):
        heights = np.asarray(kde_cdf(x, length, bandwidth))
        panel.ecdf(length, color=ORANGE, label="share of the data up to $x$")
        panel.plot(x, heights, color=BLUE, label=r"your $\hat F(x)$")
        panel.set(xlabel=LENGTH, xlim=x[[0, -1]], ylim=(heights[0] - 0.03, heights[-1] + 0.03))
    whole.set(ylabel="probability", title="all lengths")
    whole.legend(loc="upper left")
    magnified.set_title("magnified")
    plt.show()


def quadrature_against_formula() -> None:
    """Times the volume of one round bump over a square, by `dblquad` and by a formula."""

    def bump(y: float, x: float) -> float:
        calls.append((x, y))
        return float(np.exp(-(x * x + y * y) / 2) / (2 * np.pi))

    routes: dict[str, Callable[[float], float]] = {
        "dblquad": lambda side: dblquad(bump, -side / 2, side / 2, -side / 2, side / 2)[0],
        "formula": lambda side: erf(side / np.sqrt(8)) ** 2,
    }
    print("side of the square   route       volume   heights needed       time")
    for side in (2, 20):
        for name, route in routes.items():
            calls: list[tuple[float, float]] = []
            start = perf_counter()
            volume = route(side)
            took = 1000 * (perf_counter() - start)
            print(f"{side:7} bandwidths   {name}   {volume:.8f}   {len(calls):14,} {took:7.2f} ms")


def marginals(kde_marginal: Answer, shells: Array, bandwidth: float) -> None:
    """Both marginal densities, each over its histogram."""
    columns = (LENGTH, LENGTH_BINS, 91), (WEIGHT, WEIGHT_BINS, 311)
    for axis, (panel, (name, bins, count)) in enumerate(zip(_panels(2), columns, strict=True)):
        x = np.linspace(bins[0], bins[-1], count)
        _histogram(panel, shells[:, axis], bins)
        panel.plot(x, kde_marginal(x, shells, bandwidth, axis), color=BLUE, label="your marginal")
        panel.set(xlabel=name, ylabel="density")
    panel.legend()
    plt.show()


def two_halves(kde_pdf: Answer, weight: Array) -> None:
    """A slider for the bandwidth, with an estimate from each of two random halves of the data."""
    halves = np.array_split(np.random.default_rng(0).permutation(weight), 2)
    x = np.linspace(-0.4, 3, 700)

    def draw(bandwidth: float) -> None:
        panel = _panels(1)
        panel.plot(x, kde_pdf(x, halves[0], bandwidth), color=BLUE, label="one half")
        panel.plot(x, kde_pdf(x, halves[1], bandwidth), "--", color=RED, label="the other half")
        panel.set(xlabel=WEIGHT, ylabel="density", xlim=(-0.4, 3), ylim=(0, 1.15))
        panel.legend()

    sliders(draw, bandwidth=(0.01, 0.4, 0.01, 0.02))


def joint_and_product(kde_pdf_2d: Answer, kde_pdf: Answer, shells: Array, bandwidth: float) -> None:
    """The joint density beside the product of its marginals, on one colour scale."""
    x, y = np.linspace(0, 0.9, 46), np.linspace(-0.1, 2.3, 97)
    # A row at a time needs little memory.
    rows = (np.column_stack([x, np.full(len(x), height)]) for height in y)
    joint = np.array([kde_pdf_2d(row, shells, bandwidth) for row in rows])
    product = np.outer(kde_pdf(y, shells[:, 1], bandwidth), kde_pdf(x, shells[:, 0], bandwidth))
    scale, panels = PowerNorm(0.5, 0, joint.max()), _panels(2, 4.2, sharey=True)
    titles = "the joint density", "the product of its marginals"
    for panel, heights, title in zip(panels, (joint, product), titles, strict=True):
        mesh = panel.pcolormesh(x, y, heights, norm=scale, cmap="viridis", shading="gouraud")
        panel.set(title=title, xlabel=LENGTH)
    panels[0].set_ylabel(WEIGHT)
    plt.colorbar(mesh, ax=panels, label="density")
    plt.show()


def slices(kde_conditional: Answer, shells: Array, bandwidth: float) -> None:
    """A slider for the weight, with the density of the length at that weight."""
    x = np.linspace(0, 0.9, 181)

    def draw(weight: float) -> None:
        cloud, cut = _panels(2, 4)
        _scatter(cloud, shells, GREY)
        near = shells[abs(shells[:, 1] - weight) < 2 * bandwidth]
        cloud.scatter(*near.T, s=9, color=RED, label="within two bandwidths")
        cloud.axhline(weight, color=RED, linewidth=0.8)
        cloud.legend(loc="lower left", bbox_to_anchor=(0, 1), frameon=False)
        _histogram(cut, shells[:, 0], LENGTH_BINS, "all lengths")
        heights = kde_conditional(x, weight, shells, bandwidth)
        cut.plot(x, heights, color=RED, label=f"given a weight of {200 * weight:.0f} g")
        cut.set(xlabel=LENGTH, ylabel="density", xlim=(0, 0.9), ylim=(0, 21))
        cut.legend(loc="lower left", bbox_to_anchor=(0, 1), frameon=False, ncols=2)

    sliders(draw, weight=(0.05, 2.8, 0.05, 1.0))


def _smallest(panel: Axes, points: Array, colour: str) -> None:
    """An inset that magnifies the lightest abalone, with the impossible weights shaded."""
    inset = panel.inset_axes((0.11, 0.55, 0.47, 0.36))
    inset.axhspan(-0.06, 0, color=PALE, zorder=0)
    inset.scatter(points[:, 0], points[:, 1], s=5, color=colour, linewidths=0)
    inset.set(xlim=(0.03, 0.3), ylim=(-0.06, 0.12), xticks=[0.1, 0.2], yticks=[0])
    inset.set_title("the smallest", fontsize="small", pad=3)
    inset.tick_params(labelsize="small")


def real_and_drawn(kde_sample: Answer, shells: Array, bandwidth: float) -> None:
    """As many draws as there are abalone: of the length alone, and of both measurements."""
    rng, n = np.random.default_rng(0), len(shells)
    lengths = np.ravel(kde_sample(shells[:, :1].copy(), bandwidth, n, rng))
    pairs = np.asarray(kde_sample(shells.copy(), bandwidth, n, rng))
    alone, real, drawn = _panels(3, 4)
    _histogram(alone, shells[:, 0], LENGTH_BINS, "real")
    alone.hist(lengths, LENGTH_BINS, density=True, histtype="step", color=RED, label="drawn")
    alone.set(title="length alone", xlabel=LENGTH, ylabel="density")
    alone.legend(loc="upper left")
    for panel, points, colour, title in (real, shells, BLUE, "real"), (drawn, pairs, RED, "drawn"):
        _scatter(panel, points, colour)
        panel.set_title(title)
        _smallest(panel, points, colour)
    plt.show()
    print(f"{np.sum(pairs[:, 1] < 0)} of the {n:,} abalone drawn weigh less than nothing.")
