"""Axes and ticks that are copied are read and drawn exactly as those that are built."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from jointlab.figures.capture import picture, read_plot
from jointlab.show import pca as show
from jointlab_grader.worker import blank_axes, copied_ticks
from jointlab_grader.worker.wire import encode

X = np.random.default_rng(0).normal(size=(40, 2))


def a_grid():
    for ax in plt.subplots(2, 3, figsize=(9, 2), dpi=50)[1].flat:
        plt.colorbar(ax.imshow(X[:6]))
        ax.set_title("a title")


def resized_later():
    ax = plt.subplot(121)
    ax.scatter(*X.T)
    ax.axis("equal")
    ax.figure.canvas.draw()
    ax.figure.set_size_inches(3, 7)
    ax.figure.set_dpi(40)


def changed_after_saving():
    plt.hist(X)
    title = plt.title("before")
    plt.savefig("unused.png")
    title.set_text("after")


def shared_and_twinned():
    left, right = plt.subplots(1, 2, sharey=True)[1]
    left.bar(["a", "b"], [1, 2])
    right.twinx().semilogy([1, 100])
    right.set_ylim(-5, 5)


def cleared():
    plt.plot([1, 2])
    plt.cla()
    plt.plot(X, label=["a", "b"])
    plt.legend()


def in_another_style():
    plt.plot([1, 2])
    plt.rc("axes", prop_cycle=plt.cycler(color=list(plt.get_cmap()(np.linspace(0, 1, 10)))))
    plt.rc("xtick", bottom=False)
    plt.figure().gca().plot(X)


def with_styled_ticks():
    left, right = plt.subplots(1, 2)[1]
    left.bar(range(3), [1, 2, 3])
    left.set_xticks(range(3), ["a", "b", "c"], rotation=45, ha="right")
    left.get_xticklabels()[1].set(fontsize=0.5, color="red")
    left.tick_params(axis="y", direction="in", length=8, labelsize=6)
    left.grid()
    left.spines["left"].set_position(("outward", 10))
    right.plot(X)
    plt.setp(right.get_yticklabels(), visible=False)
    plt.figure().add_subplot(projection="polar").plot(X)


def with_seaborn():
    sns.jointplot(x=X[:, 0], y=X[:, 1])


def by_a_helper():
    show.one_digit(np.eye(8))


PLOTS = [a_grid, resized_later, changed_after_saving, shared_and_twinned, cleared]
PLOTS += [in_another_style, with_styled_ticks, with_seaborn, by_a_helper]


@pytest.mark.parametrize("draw", PLOTS)
def test_a_copy_makes_no_difference(monkeypatch, draw):
    def outcome():
        return encode(read_plot(draw, ()).to_plain()), picture(draw, ())

    built, copies, real = outcome(), [], blank_axes._Blank.copy_into
    monkeypatch.setattr(Axes, "__init__", Axes.__init__)  # so that it is put back
    monkeypatch.setattr(Axis, "get_major_ticks", Axis.get_major_ticks)
    copied_ticks.install()
    monkeypatch.setattr(blank_axes, "_blanks", [])
    monkeypatch.setattr(blank_axes._Blank, "copy_into", lambda *args: copies.append(real(*args)))
    read_plot(blank_axes.remember, ())
    picture(blank_axes.remember, ())
    assert outcome() == built
    assert copies
