"""Figures and sliders in a real kernel."""

import pytest

from jointlab_grader.model.course import PACKAGED
from student.kernels import demonstration, kernel_in, solution, unpack

HOMEWORK = PACKAGED.homework("hw4_pca")
WAYS_TO_END = {
    "shown": "plt.imshow(rows); plt.show()",
    "not shown": "plt.imshow(rows)",
    "shown and returned": "fig, ax = plt.subplots(); ax.imshow(rows); plt.show(); return fig",
    "closed and returned": "fig, ax = plt.subplots(); ax.imshow(rows); plt.close(); return fig",
    "saved and closed": "plt.imshow(rows); plt.savefig('eigen.png'); plt.close()",
    "without pyplot": "fig = plt.Figure(); fig.add_subplot().imshow(rows); return fig",
    "displayed": "fig = plt.Figure(); fig.add_subplot().imshow(rows); display(fig)",
}
SLIDER = """
import ipywidgets
from jointlab.show import sliders, slider

made, captions = [], []
ipywidgets.Widget.on_widget_constructed(made.append)
slider._sheet = lambda caption, figures, real=slider._sheet: (
    captions.append((caption, len(figures))) or real(caption, figures)
)

def draw(width, height=0.5):
    if width == 3:
        return print("Nothing <to> draw.")
    for _ in range(width):
        plt.figure(figsize=(4 / (4 - width), height)).add_subplot()

sliders(draw, width=(1, 4, 1, 1))
(control, picture, printed), = [w.children for w in made if isinstance(w, ipywidgets.VBox)]
"""


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    with kernel_in(unpack(HOMEWORK, tmp_path_factory.mktemp("home")), HOMEWORK) as kernel:
        kernel.prepare(
            *(solution(HOMEWORK, name) for name in ("scaled_digits", "principal_components"))
        )
        yield kernel


@pytest.mark.parametrize("way", WAYS_TO_END)
def test_a_students_figure_appears_once_beside_a_slider(kernel, way):
    kernel.prepare(f"def plot_eigendigits(rows):\n    {WAYS_TO_END[way]}")
    kernel.prepare(demonstration(HOMEWORK, "show.mixing"))
    with_sliders = ["application/vnd.jupyter.widget-view+json" in out for out in kernel.outputs]
    assert len(kernel.pictures) == 2
    assert sorted(with_sliders) == [False, True]
    assert kernel.run("print(plt.get_fignums())") == "[]\n"


def test_the_picture_follows_its_slider_and_states_its_parameters(kernel):
    kernel.prepare(SLIDER)

    def after_a_move_to(width):
        shown = kernel.run(f"control.value = {width}")
        assert not shown and not kernel.pictures
        return kernel.run("print(captions[-1], printed.value, hash(bytes(picture.value)))")

    first = after_a_move_to(1)
    assert first.startswith("('width = 1,   height = 0.5', 1)")
    assert after_a_move_to(2).startswith("('width = 2,   height = 0.5', 2)")
    assert "0) <pre>Nothing &lt;to&gt; draw." in after_a_move_to(3)
    assert "0) <pre>No picture for these values: ZeroDivisionError" in after_a_move_to(4)
    assert after_a_move_to(1) == first
