"""Pictures of how a model does on images that it was not fitted on."""

from collections.abc import Callable, Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from jointlab.show import BLUE, GREEN, GREY, ORANGE, RED, sliders
from jointlab.show.images.common import Array, call, strips

Labels = NDArray[np.int64]
HeldOut = Callable[[Array, Array, int], Any]


def learning(train: Array, test: Array, held_out_error: HeldOut) -> None:
    """A slider for the size of the training set, with the error on it and on the test set."""
    ks = [1, 2, 3, 5, 7, 10, 14, 18, 22, 26, 30]

    def draw(images: int) -> None:
        used = train[:images]
        _, panel = plt.subplots(figsize=(7, 3.6), layout="constrained")
        curves = (test, "s-", RED, "the test set"), (used, "o--", BLUE, "the training images")
        for rows, style, colour, name in curves:
            errors = [call(held_out_error, used, rows, k).item() for k in ks]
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
    """The digits that score least and most, and a slider for a threshold against impostors."""
    turned = np.rot90(test.reshape(-1, 8, 8), axes=(1, 2)).reshape(-1, 64)
    sets = {"test digits": test, "shuffled": shuffled[: len(test)], "digits on their side": turned}
    scores = {name: call(anomaly_scores, train, rows, k) for name, rows in sets.items()}
    ranked = test[np.argsort(scores["test digits"])]
    extremes = {"least\nsurprising": ranked[:10], "most\nsurprising": ranked[-10:]}
    strips(extremes)
    bins = np.histogram_bin_edges(np.concatenate(list(scores.values())), 70).tolist()

    def draw(threshold: float) -> None:
        _, panel = plt.subplots(figsize=(8.4, 3), layout="constrained")
        looks = zip(scores.items(), (BLUE, ORANGE, GREEN), ("", "///", "..."), strict=True)
        for (name, values), colour, hatch in looks:
            label = f"{name}: {np.mean(values < threshold):.0%} below the threshold"
            panel.hist(
                values, bins, histtype="stepfilled", fc=(colour, 0.5), hatch=hatch, label=label
            )
        panel.axvline(threshold, color="black", linestyle="--")
        panel.set(xlabel=f"anomaly score with k = {k}", ylabel="images")
        panel.locator_params(axis="x", steps=[1, 5, 10], nbins=12)
        panel.legend(loc="upper right")

    sliders(draw, threshold=(0, 20, 0.5, 15))
