"""Pictures for the homework on images. Whatever is an answer arrives as an argument."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist
from sklearn.covariance import EmpiricalCovariance
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from jointlab.compare import numbers
from jointlab.plain import plain
from jointlab.show import BLUE, GREEN, GREY, ORANGE, RED, sliders

Array = NDArray[np.float64]
Labels = NDArray[np.int64]
Reconstruct = Callable[[Array, int], ArrayLike]
HeldOut = Callable[[Array, Array, int], Any]

INK: dict[str, Any] = {"cmap": "gray_r", "vmin": 0, "vmax": 16}
SIGNED = plt.get_cmap("RdBu_r").with_extremes(bad="0.6")


def strips(rows: Mapping[str, ArrayLike]) -> None:
    """A labelled strip for each set of images, which are rows of 64 numbers."""
    _strips(rows)
    plt.show()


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
        figure.colorbar(panel.imshow(_array(image), **colours), label="ink")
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
    correlation = _array(correlation)
    covariance = np.nan_to_num(correlation) * np.outer(*[_array(spread)] * 2)
    figure, axes = plt.subplots(1, 2, figsize=(10, 4.2), layout="constrained")
    matrices = {"covariance": covariance, "correlation (grey: undefined)": correlation}
    for panel, (title, matrix) in zip(axes, matrices.items(), strict=True):
        limit = np.nanmax(abs(matrix))
        figure.colorbar(panel.imshow(matrix, cmap=SIGNED, vmin=-limit, vmax=limit))
        panel.set(title=title, xlabel="pixel", ylabel="pixel")
        panel.set(xticks=range(0, 64, 8), yticks=range(0, 64, 8))
    plt.show()


def correlation_histogram(correlations: Mapping[str, ArrayLike]) -> None:
    """For each matrix, the correlations of all pairs of different pixels."""
    _, panel = plt.subplots(figsize=(7, 3.2), layout="constrained")
    for label, matrix in correlations.items():
        pairs = _array(matrix)[np.triu_indices(64, k=1)]
        panel.hist(pairs[np.isfinite(pairs)], 41, range=(-1, 1), alpha=0.6, label=label)
    panel.set(xlabel="correlation", ylabel="pairs of pixels (log scale)", yscale="log")
    panel.legend()
    plt.show()


def each_pixel(plot: Callable[[Array, int], object], correlation: ArrayLike) -> None:
    """Sliders that choose the pixel whose correlations `plot` draws."""
    matrix = _array(correlation)

    def draw(row: int, column: int) -> None:
        pixel = 8 * row + column
        if np.isnan(matrix[pixel]).all():
            print(f"Pixel {pixel} has no correlations to draw.")
        else:
            plot(matrix, pixel)

    sliders(draw, row=(0, 7, 1, 2), column=(0, 7, 1, 4))


def pca_beside_eigh(data: Array) -> None:
    """The five largest eigenvalues, by two routes through scikit-learn."""
    by_eigh = sorted(np.linalg.eigh(EmpiricalCovariance().fit(data).covariance_).eigenvalues)
    print(f"{'PCA':>10}{'eigh':>12}{'PCA / eigh':>14}")
    for variance in PCA(5).fit(data).explained_variance_:
        other = by_eigh.pop()
        print(f"{variance:10.4f}{other:12.4f}{variance / other:14.7f}")


def one_digit_rebuilt(data: Array, index: int, reconstruct: Reconstruct) -> None:
    images = {f"k = {k}": _call(reconstruct, data, k)[index] for k in (2, 5, 10, 20)}
    _, axes = plt.subplots(1, 5, figsize=(9, 2.1), layout="constrained")
    for panel, (title, image) in zip(
        axes, {**images, "original": data[index]}.items(), strict=True
    ):
        panel.imshow(image.reshape(8, 8), **INK)
        panel.set(title=title, xticks=[], yticks=[])
    plt.show()


def rebuilding(data: Array, reconstruct: Reconstruct) -> None:
    """A slider for k, with ten digits rebuilt and the share of the variance that is kept."""
    mean = data.mean(axis=0)

    @cache
    def rebuilt(k: int) -> Array:
        return _call(reconstruct, data, k)

    def kept(k: int) -> float:
        return float(np.linalg.norm(rebuilt(k) - mean) / np.linalg.norm(data - mean)) ** 2

    def draw(k: int) -> None:
        curve = _strips({"original": data[:10], f"k = {k}": rebuilt(k)[:10]}, below=2.4)
        ks = sorted({k, 1, 3, 5, 7, 10, 14, 20, 29, 40})
        curve.plot(ks, [kept(each) for each in ks], ".-", color=BLUE)
        curve.plot(k, kept(k), "o", color=RED, markersize=9)
        curve.set(xlabel="components kept, k", ylabel="cumulative share\nof the variance")
        curve.set(ylim=(0, 1.05), title=f"{kept(k):.0%} of the variance")

    sliders(draw, k=(1, 40, 1, 5))


def score_planes(data: Array, reconstruct: Reconstruct) -> None:
    """The images placed by their first four scores."""
    rebuilt = np.array([_call(reconstruct, data, k) for k in range(1, 5)])
    steps = np.diff(rebuilt - data.mean(axis=0), axis=0, prepend=0)
    # What a component adds is its score times one pattern, so any one pixel is in proportion to it.
    tracks = [step[:, abs(step).sum(axis=0).argmax()] for step in steps]
    scores = np.sign(tracks) * np.linalg.norm(steps, axis=2)
    _, axes = plt.subplots(1, 2, figsize=(10, 5), layout="constrained")
    for panel, first in zip(axes, (0, 2), strict=True):
        points = scores[first : first + 2].T
        panel.scatter(*points.T, s=5, color=ORANGE, alpha=0.6, linewidths=0)
        cells = np.round(points / 9) * 9
        nearest_first = np.argsort(np.linalg.norm(points - cells, axis=1))
        for index in nearest_first[np.unique(cells[nearest_first], axis=0, return_index=True)[1]]:
            x, y = cells[index]
            box = x - 2.5, x + 2.5, y - 2.5, y + 2.5
            panel.imshow(data[index].reshape(8, 8), extent=box, zorder=2, **INK)
        panel.set(xlim=(-41, 41), ylim=(-41, 41), aspect="equal")
        panel.set(xlabel=f"score on PC {first + 1}", ylabel=f"score on PC {first + 2}")
    plt.show()


def denoising(data: Array, reconstruct: Reconstruct) -> None:
    """Sliders for the noise added to every pixel, and for the components that rebuild it."""
    unit_noise = np.random.default_rng(0).normal(size=data.shape)

    def draw(noise: int, k: int) -> None:
        noisy = data + noise * unit_noise
        rebuilt = _call(reconstruct, noisy, k)
        _strips({"clean": data[:10], "noisy": noisy[:10], "rebuilt": rebuilt[:10]})
        before, after = (abs(images - data).mean() for images in (noisy, rebuilt))
        plt.suptitle(f"mean gap from the clean ink: noisy {before:.2f}, rebuilt {after:.2f}")

    sliders(draw, noise=(0, 8, 1, 4), k=(1, 64, 1, 15))


def learning(train: Array, test: Array, held_out_error: HeldOut) -> None:
    """A slider for the size of the training set, with the error on it and on the test set."""
    ks = [1, 2, 3, 5, 7, 10, 14, 18, 22, 26, 30]

    def draw(images: int) -> None:
        used = train[:images]
        _, panel = plt.subplots(figsize=(7, 3.6), layout="constrained")
        curves = (test, "s-", RED, "the test set"), (used, "o--", BLUE, "the training images")
        for rows, style, colour, name in curves:
            errors = [_call(held_out_error, used, rows, k).item() for k in ks]
            panel.plot(ks, errors, style, color=colour, label=f"on {name}")
        panel.set(xlabel="components kept, k", ylabel="mean squared error", ylim=(0, 18))
        panel.set_title(f"fitted on {len(used)} images")
        panel.legend()

    sliders(draw, images=(40, 1000, 20, 40))


def classifier(train: Array, train_labels: Labels, test: Array, test_labels: Labels) -> None:
    """How often the nearest training images give a test image's label, for each k."""

    def accuracy(*steps: Any) -> float:
        model = make_pipeline(*steps, KNeighborsClassifier()).fit(train, train_labels)
        return float(model.score(test, test_labels))

    ks = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30]
    _, panel = plt.subplots(figsize=(7, 3.2), layout="constrained")
    panel.plot(ks, [accuracy(PCA(k)) for k in ks], "o-", color=BLUE, label="from k scores")
    panel.axhline(accuracy(), color=GREY, linestyle=":", label="from all 64 pixels")
    panel.set(xlabel="components kept, k", ylabel="share of test images\nlabelled rightly")
    panel.set(ylim=(0, 1.05))
    panel.legend(loc="lower right")
    plt.show()


def neighbours(sets: Mapping[str, Array]) -> None:
    """How near a point's nearest neighbour is, in cubes of rising dimension and in each set."""

    def nearness(points: Array) -> float:
        distances = np.sort(cdist(points[:300], points), axis=1)[:, 1:]
        return float(np.mean(distances[:, 0] / distances.mean(axis=1)))

    count = len(next(iter(sets.values())))
    cube = np.random.default_rng(0).uniform(size=(count, 64))
    dimensions = [1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 52, 64]
    _, panel = plt.subplots(figsize=(7, 3.6), layout="constrained")
    curve = [nearness(cube[:, :d]) for d in dimensions]
    panel.plot(dimensions, curve, "o-", color=GREY, label="random points in a cube")
    for (label, points), style in zip(sets.items(), ("--", ":"), strict=True):
        panel.plot([1, 64], [nearness(points)] * 2, style, linewidth=2, label=label)
    panel.set(xlabel="dimension of the cube", ylim=(0, 1))
    panel.set_ylabel("distance to the nearest point\n÷ mean distance to all")
    panel.legend(loc="lower right")
    plt.show()


def anomalies(train: Array, test: Array, shuffled: Array, anomaly_scores: HeldOut, k: int) -> None:
    """The scores of digits and of two kinds of impostor, and the digits at either extreme."""
    turned = np.rot90(test.reshape(-1, 8, 8), axes=(1, 2)).reshape(-1, 64)
    sets = {"test digits": test, "shuffled": shuffled[: len(test)], "digits on their side": turned}
    scores = {name: _call(anomaly_scores, train, rows, k) for name, rows in sets.items()}
    ranked = test[np.argsort(scores["test digits"])]
    extremes = {"least\nsurprising": ranked[:10], "most\nsurprising": ranked[-10:]}
    panel = _strips(extremes, below=2.6)
    bins = np.histogram_bin_edges(np.concatenate(list(scores.values())), 70).tolist()
    looks = zip(scores.items(), (BLUE, ORANGE, GREEN), ("", "///", "..."), strict=True)
    for (name, values), colour, hatch in looks:
        panel.hist(values, bins, histtype="stepfilled", fc=(colour, 0.5), hatch=hatch, label=name)
    panel.set(xlabel=f"anomaly score with k = {k}", ylabel="images")
    panel.legend()
    plt.show()


def _call(function: Callable[..., Any], *args: Any) -> Array:
    """On copies, so that a function that centres its argument in place spoils nothing."""
    return _array(function(*map(copy, args)))


def _array(result: ArrayLike) -> Array:
    """Any form of result that earns marks: a list, a table, masked or complex numbers."""
    return numbers(plain(result))


def _strips(rows: Mapping[str, ArrayLike], below: float = 0) -> Axes:
    """Draws the strips, and returns the last panel: an empty one `below` inches high, if asked."""
    sets = [_array(images).reshape(-1, 8, 8) for images in rows.values()]
    heights = [7.6 / len(sets[0])] * len(sets) + [below] * (below > 0)
    size = 8.4, sum(heights) + 0.35 + 0.4 * (below > 0)
    _, axes = plt.subplots(
        len(heights), squeeze=False, figsize=size, height_ratios=heights, layout="constrained"
    )
    for panel, label, images in zip(axes[:, 0], rows, sets, strict=False):
        panel.imshow(np.hstack(list(np.pad(images, ((0, 0), (0, 0), (1, 1))))), **INK)
        panel.set(xticks=[], yticks=[], frame_on=False)
        panel.set_ylabel(label, rotation=0, ha="right", va="center")
    last: Axes = axes[-1, 0]
    return last


def _numbered(panel: Axes, image: Array) -> None:
    panel.imshow(image.reshape(8, 8), cmap="gray_r", vmin=0, vmax=45)
    for pixel in range(64):
        panel.text(pixel % 8, pixel // 8, str(pixel), ha="center", va="center", size=9)
    panel.set(xticks=[], yticks=[])
