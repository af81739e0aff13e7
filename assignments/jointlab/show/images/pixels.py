"""Pictures of single pixels and of pairs."""

from collections.abc import Callable, Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from jointlab.show import BLUE, GREY, RED, sliders
from jointlab.show.images.common import INK, Array, as_array

SIGNED = plt.get_cmap("RdBu_r").with_extremes(bad="0.6")


def pixel_numbers(image: Array) -> None:
    """Where each column of the data lies in the image."""
    _, panel = plt.subplots(figsize=(3.4, 3.4), layout="constrained")
    _numbered(panel, image)
    panel.set_title("pixel numbers")
    plt.show()


def moments(mean: ArrayLike, spread: ArrayLike) -> None:
    figure, axes = plt.subplots(1, 2, figsize=(8, 3.2), layout="constrained")
    looks = (mean, "mean", INK), (spread, "standard deviation", {"cmap": "cividis"})
    for panel, (image, title, colours) in zip(axes, looks, strict=True):
        figure.colorbar(panel.imshow(as_array(image), **colours), label="ink")
        panel.set(title=title, xticks=[], yticks=[])
    plt.show()


def pixel_pair(data: Array) -> None:
    """Sliders that choose two pixels, and a scatter of one against the other."""

    def draw(first: int, second: int) -> None:
        _, (where, joint) = plt.subplots(1, 2, figsize=(8, 3.9), layout="constrained")
        _numbered(where, data[0])
        for pixel, colour in (first, BLUE), (second, RED):
            corner = pixel % 8 - 0.5, pixel // 8 - 0.5
            where.add_patch(Rectangle(corner, 1, 1, fill=False, color=colour, linewidth=3))
        pairs, counts = np.unique(data[:, [first, second]], axis=0, return_counts=True)
        joint.scatter(*pairs.T, s=2.5 * counts, color=GREY, alpha=0.7, linewidths=0)
        joint.set_xlabel(f"ink in pixel {first}", color=BLUE)
        joint.set_ylabel(f"ink in pixel {second}", color=RED)
        joint.set(xlim=(-2, 18), ylim=(-2, 18), aspect="equal", title="area shows how many images")
        joint.set(xticks=range(0, 17, 4), yticks=range(0, 17, 4))

    sliders(draw, first=(0, 63, 1, 20), second=(0, 63, 1, 28))


def heat_maps(correlation: ArrayLike, spread: ArrayLike) -> None:
    """The correlations, and beside them the covariances that they and the spreads imply."""
    correlation = as_array(correlation)
    covariance = np.nan_to_num(correlation) * np.outer(*[as_array(spread)] * 2)
    figure, axes = plt.subplots(1, 2, figsize=(10, 4.2), layout="constrained")
    matrices = {"covariance": covariance, "correlation (grey: undefined)": correlation}
    for panel, (title, matrix) in zip(axes, matrices.items(), strict=True):
        limit = np.nanmax(abs(matrix))
        figure.colorbar(panel.imshow(matrix, cmap=SIGNED, vmin=-limit, vmax=limit))
        panel.set(title=title, xlabel="pixel", ylabel="pixel")
        panel.set(xticks=range(0, 64, 8), yticks=range(0, 64, 8))
    plt.show()


def correlation_histogram(correlations: Mapping[str, ArrayLike]) -> None:
    """For each of two matrices, the correlations of all pairs of different pixels."""
    _, panel = plt.subplots(figsize=(7, 3.2), layout="constrained")
    for (label, matrix), fill in zip(correlations.items(), (True, False), strict=True):
        pairs = as_array(matrix)[np.triu_indices(64, k=1)]
        panel.hist(
            pairs[np.isfinite(pairs)],
            41,
            range=(-1, 1),
            histtype="step",
            fill=fill,
            lw=2,
            label=label,
        )
    panel.set(xlabel="correlation", ylabel="pairs of pixels (log scale)", yscale="log")
    panel.legend()
    plt.show()


def each_pixel(plot: Callable[[Array, int], object], correlation: ArrayLike) -> None:
    """Sliders that choose the pixel whose correlations `plot` draws."""
    matrix = as_array(correlation)

    def draw(row: int, column: int) -> None:
        pixel = 8 * row + column
        if np.isnan(matrix[pixel]).all():
            print(f"Pixel {pixel} has no correlations to draw.")
        else:
            plot(matrix, pixel)

    sliders(draw, row=(0, 7, 1, 2), column=(0, 7, 1, 4))


def _numbered(panel: Axes, image: Array) -> None:
    panel.imshow(image.reshape(8, 8), cmap="gray_r", vmin=0, vmax=45)
    for pixel in range(64):
        panel.text(pixel % 8, pixel // 8, str(pixel), ha="center", va="center", size=9)
    panel.set(xticks=[], yticks=[])
