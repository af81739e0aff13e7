"""Pictures for the PCA homework."""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike, NDArray

from jointlab.show import BLUE, GREY, ORANGE, RED, sliders

Array = NDArray[np.float64]


def one_digit(image: Array) -> None:
    """An image with its 64 numbers written in, and the same numbers as one row."""
    figure, (square, row) = plt.subplots(
        1, 2, figsize=(9, 3.2), width_ratios=[1, 2], layout="constrained"
    )
    square.imshow(image, cmap="gray_r")
    for (i, j), ink in np.ndenumerate(image):
        colour = "white" if ink > 8 else "black"
        square.text(j, i, f"{ink:.0f}", ha="center", va="center", color=colour, size=8)
    square.set(title="as an 8 × 8 image", xticks=[], yticks=[])
    row.bar(range(64), image.ravel(), color=[(BLUE, ORANGE)[i // 8 % 2] for i in range(64)])
    row.set(title="as a vector, one image row after another", xlabel="pixel", ylabel="ink")
    row.set(xticks=range(0, 64, 8), yticks=range(0, 17, 4))
    figure.suptitle("One digit")
    plt.show()


def pixel_spread(raw: ArrayLike, scaled: ArrayLike) -> None:
    """Each pixel's standard deviation, before and after scaling."""
    figure, axes = plt.subplots(1, 2, figsize=(8, 3.2), layout="constrained")
    for panel, data, title in zip(axes, (raw, scaled), ("as scanned", "standardised"), strict=True):
        image = panel.imshow(np.std(np.asarray(data), axis=0).reshape(8, 8), cmap="cividis", vmin=0)
        panel.set(title=title, xticks=[], yticks=[])
        figure.colorbar(image, label="standard deviation")
    plt.show()


def turning_direction() -> None:
    """A slider that turns a direction through a cloud, and the variance along it."""
    rng = np.random.default_rng(4)
    cloud = rng.multivariate_normal([0, 0], [[3, 1.4], [1.4, 1.3]], size=60)
    cloud -= cloud.mean(axis=0)
    angles = np.linspace(0, 180, 181)
    directions = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    variances = np.var(cloud @ directions.T, axis=0, ddof=1)

    def draw(degrees: int) -> None:
        shadows = np.outer(cloud @ directions[degrees], directions[degrees])
        _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.8), layout="constrained")
        left.axline((0, 0), tuple(directions[degrees]), color=GREY, linewidth=1)
        left.plot(*np.stack([cloud, shadows]).transpose(2, 0, 1), color="0.85", linewidth=0.7)
        left.scatter(*cloud.T, s=14, color=BLUE, label="data", zorder=3)
        left.scatter(*shadows.T, s=14, color=RED, marker="x", label="shadows", zorder=3)
        left.set(xlim=(-5, 5), ylim=(-4, 4), aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
        left.legend(loc="upper left")
        right.plot(angles, variances, color=GREY)
        right.plot(degrees, variances[degrees], "o", color=RED)
        right.set(xlabel="direction (degrees)", ylabel="variance of the shadows", ylim=(0, None))

    sliders(draw, degrees=(0, 180, 1, 100))


def variance_kept(ratios: ArrayLike, components_needed: Callable[[ArrayLike, float], int]) -> None:
    """The running total of the ratios, with the count that reaches each fraction marked."""
    total = np.cumsum(np.asarray(ratios))
    _, panel = plt.subplots(figsize=(7, 3.6), layout="constrained")
    panel.plot(np.arange(1, len(total) + 1), total, ".-", color=BLUE)
    for fraction in (0.5, 0.8, 0.9, 0.95):
        count = components_needed(ratios, fraction)
        panel.plot([0, count, count], [fraction, fraction, 0], ":", color=GREY)
        panel.annotate(f" {count} for {fraction:.0%}", (count, fraction - 0.12))
    panel.set(xlabel="components kept", ylabel="share of the variance kept")
    panel.set(xlim=(0, len(total) + 1), ylim=(0, 1.03))
    plt.show()


def extremes(images: Array, scores: ArrayLike) -> None:
    """For each column of `scores`, digits in order from its lowest score to its highest."""
    columns = np.asarray(scores).T
    ranks = np.linspace(0.01, 0.99, 12) * len(images)
    _, axes = plt.subplots(len(columns), squeeze=False, figsize=(9, 1.15 * len(columns)))
    for number, (panel, column) in enumerate(zip(axes[:, 0], columns, strict=True), start=1):
        picked = images[np.argsort(column)[ranks.astype(int)]]
        panel.imshow(np.hstack(list(np.pad(picked, ((0, 0), (0, 0), (1, 1))))), cmap="gray_r")
        panel.set(ylabel=f"PC {number}", xticks=[], yticks=[])
    axes[-1, 0].set_xlabel("low score  →  high score")
    plt.show()


def mixing(components: ArrayLike, pixels: Array) -> None:
    """Sliders that add the first two components to the average digit."""
    first, second = np.asarray(components)[:2]

    def draw(score_1: float, score_2: float) -> None:
        image = pixels.mean(axis=0) + pixels.std(axis=0) * (score_1 * first + score_2 * second)
        _, panel = plt.subplots(figsize=(2.6, 2.6))
        panel.imshow(image.reshape(8, 8), cmap="gray_r", vmin=0, vmax=16)
        panel.set(xticks=[], yticks=[])

    sliders(draw, score_1=(-7, 7, 0.5, 0), score_2=(-7, 7, 0.5, 0))
