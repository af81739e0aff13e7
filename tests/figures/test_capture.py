"""However a plotting function ends, its figure is read once, and nothing is left behind."""

import contextlib
import io
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from PIL import Image

import jointlab.show.images
import jointlab.show.transforms
from figures.judging import causes, draw
from jointlab.answers import LiveFunction
from jointlab.figures import capture
from jointlab.figures.capture import ReaderFault, picture, read_plot
from jointlab.figures.drawing import Drawing
from jointlab.plot_checks import pca
from jointlab.verdict import WrongAnswer


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "plt.show()",
        "plt.show(); plt.show(); plt.close('all')",
        "plt.gcf().show()",
        "plt.savefig('plot.png'); plt.close()",
        "plt.savefig('plot.png'); plt.show()",
        "plt.tight_layout(); plt.draw(); plt.pause(60)",
        "import pylab; pylab.show(block=True)",
        "plt.show(); plt.clf()",
    ],
)
def test_endings(ending, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = plt.get_fignums()
    (panel,) = draw(f"plt.plot([3, 1, 2]); {ending}").plots
    assert panel.series[0].y.tolist() == [3, 1, 2]
    assert plt.get_fignums() == before
    assert not list(tmp_path.iterdir())


def test_a_returned_figure_that_pyplot_never_saw():
    assert read_plot(lambda: Figure().subplots().plot([3, 1, 2]), ()).plots


def test_matplotlib_is_left_as_it_was_after_an_error():
    before = dict(vars(Axis)), dict(vars(Figure)), dict(plt.rcParams)
    with pytest.raises(ZeroDivisionError):
        draw("plt.style.use('ggplot'); plt.plot([1]); 1 / 0")
    assert (dict(vars(Axis)), dict(vars(Figure)), dict(plt.rcParams)) == before


def test_another_library_is_named():
    def plot():
        import plotly.express

        plotly.express.bar(y=[1]).show()

    assert read_plot(plot, ()).unread == ("a plot made with plotly",)


def test_a_failure_of_the_reader_is_not_the_students(monkeypatch):
    def plot():
        plt.plot([3, 1, 2])
        with contextlib.suppress(BaseException):
            plt.show()

    monkeypatch.setattr(capture, "read_figure", lambda figure: 1 / 0)
    with pytest.raises(ReaderFault, match="ZeroDivisionError"):
        LiveFunction("plot", plot).draw()


def test_a_figure_that_matplotlib_cannot_draw_is_the_students():
    def plot():
        plt.plot([3, 1, 2])[0].set_ydata([1, 2])

    with pytest.raises(WrongAnswer, match="ValueError"):
        LiveFunction("plot", plot).draw()


def test_what_the_helpers_draw_is_left_out():
    alone = draw("show.strips({'a': ims})", show=jointlab.show.images, ims=IMAGES)
    assert causes(alone, [pca.shows_digits], IMAGES) == ("drawn-by-helper",)
    code = "cloud(plt.gca(), xy); plt.scatter([1], [2])"
    (panel,) = draw(code, cloud=jointlab.show.transforms._cloud, xy=POINTS).plots
    assert [series.xy.tolist() for series in panel.series] == [[[1, 2]]]


@pytest.mark.parametrize(
    "plot",
    [
        lambda cells: plt.figure().figimage(cells, 20, 20),
        lambda cells: Image.fromarray(cells).show(),
        lambda cells: Image.fromarray(cells),
    ],
)
def test_pictures_outside_any_axes_are_read_and_shown(plot):
    cells = np.kron(np.uint8(128 + 30 * np.hstack(IMAGES)), np.ones((8, 8), "uint8"))
    assert causes(read_plot(plot, [cells]), [pca.shows_digits], IMAGES) == (None,)
    assert len(Image.open(io.BytesIO(picture(plot, [cells]))).getcolors()) > 5


def test_a_huge_canvas_gives_a_small_picture():
    png = picture(lambda: plt.figure(figsize=(60, 40), dpi=300).gca().bar([1], [1]), ())
    image = Image.open(io.BytesIO(png))
    assert image.width <= 700
    assert len(image.getcolors()) > 2


RATIOS = np.array([0.4, 0.2, 0.12, 0.05])
IMAGES = np.random.default_rng(0).normal(size=(2, 8, 8))
POINTS, LABELS = IMAGES[0, :, :2], np.arange(8) % 2


@pytest.fixture(scope="module")
def sound():
    """One panel that satisfies several rules, as the bytes of its plain form."""
    code = """
plt.imshow(np.hstack(ims), extent=(-3, 3, -3, 3)); plt.bar(range(4), r); plt.fill_between(r, r)
plt.scatter(*xy.T, c=c); plt.text(0, 0, 'a'); plt.xlabel('a'); plt.ylabel('b')
"""
    return pickle.dumps(draw(code, ims=IMAGES, r=RATIOS, xy=POINTS, c=LABELS).to_plain())


def spoil(data, rng, value):
    """Puts `value` in place of some of the numbers."""
    if isinstance(data, dict):
        return {name: spoil(item, rng, value) for name, item in data.items()}
    if isinstance(data, list):
        return [spoil(item, rng, value) for item in data]
    if isinstance(data, np.ndarray) and data.dtype == float:
        return np.where(rng.random(data.shape) < rng.choice([0, 0, 0.2, 1]), value, data)
    return value if isinstance(data, float) and rng.random() < 0.2 else data


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.integers(0, 10**6), st.sampled_from([0.0, np.nan, np.inf, -np.inf, 1e308, -1e-320]))
def test_any_numbers_in_a_drawing_get_a_verdict_and_never_a_crash(sound, entropy, value):
    drawing = Drawing.from_plain(spoil(pickle.loads(sound), np.random.default_rng(entropy), value))
    found = (
        *causes(drawing, (pca.shows_ratios, pca.scree_labels), RATIOS),
        *causes(drawing, (pca.shows_digits, pca.ten_to_a_row, pca.without_axes), IMAGES),
        *causes(drawing, (pca.shows_points, pca.classes_apart), POINTS, LABELS),
    )
    assert any(found)  # its ticks are still there
