"""Pictures of images rebuilt from their own principal components."""

from collections.abc import Callable
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike
from sklearn.covariance import EmpiricalCovariance
from sklearn.decomposition import PCA

from jointlab.show import BLUE, ORANGE, RED, sliders
from jointlab.show.images.common import INK, Array, call, draw_strips

Reconstruct = Callable[[Array, int], ArrayLike]


def pca_beside_eigh(data: Array) -> None:
    """The five largest eigenvalues, by two routes through scikit-learn."""
    by_eigh = sorted(np.linalg.eigh(EmpiricalCovariance().fit(data).covariance_).eigenvalues)
    print(f"{'PCA':>10}{'eigh':>12}{'PCA / eigh':>14}")
    for variance in PCA(5).fit(data).explained_variance_:
        other = by_eigh.pop()
        print(f"{variance:10.4f}{other:12.4f}{variance / other:14.7f}")


def ingredients(data: Array) -> None:
    """The mean image, and components early and late, each with its variance."""
    model = PCA().fit(data)
    _, axes = plt.subplots(1, 7, figsize=(10, 2), layout="constrained")
    axes[0].imshow(model.mean_.reshape(8, 8), **INK)
    axes[0].set(title=r"$\mu$", xticks=[], yticks=[])
    for panel, j in zip(axes[1:], (1, 2, 3, 4, 20, 40), strict=True):
        panel.imshow(model.components_[j - 1].reshape(8, 8), cmap="RdBu_r", vmin=-0.5, vmax=0.5)
        variance = rf"$\lambda_{{{j}}}$ = {model.explained_variance_[j - 1]:.0f}"
        panel.set(title=f"$v_{{{j}}}$", xlabel=variance, xticks=[], yticks=[])
    plt.show()


def one_digit_rebuilt(data: Array, index: int, reconstruct: Reconstruct) -> None:
    images = {f"k = {k}": call(reconstruct, data, k)[index] for k in (2, 5, 10, 20)}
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
        return call(reconstruct, data, k)

    def kept(k: int) -> float:
        return float(np.linalg.norm(rebuilt(k) - mean) / np.linalg.norm(data - mean)) ** 2

    def draw(k: int) -> None:
        curve = draw_strips({"original": data[:10], f"k = {k}": rebuilt(k)[:10]}, below=2.4)
        ks = sorted({k, 1, 3, 5, 7, 10, 14, 20, 29, 40})
        curve.plot(ks, [kept(each) for each in ks], ".-", color=BLUE)
        curve.plot(k, kept(k), "o", color=RED, markersize=9)
        curve.set(xlabel="components kept, k", ylabel="cumulative share\nof the variance")
        curve.set(ylim=(0, 1.05), title=f"{kept(k):.0%} of the variance")

    sliders(draw, k=(1, 40, 1, 5))


def score_planes(data: Array, reconstruct: Reconstruct) -> None:
    """The images placed by their first four scores."""
    rebuilt = np.array([call(reconstruct, data, k) for k in range(1, 5)])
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
        rebuilt = call(reconstruct, noisy, k)
        draw_strips({"clean": data[:10], "noisy": noisy[:10], "rebuilt": rebuilt[:10]})
        before, after = (abs(images - data).mean() for images in (noisy, rebuilt))
        plt.suptitle(f"mean gap from the clean ink: noisy {before:.2f}, rebuilt {after:.2f}")

    sliders(draw, noise=(0, 8, 1, 4), k=(1, 64, 1, 15))
