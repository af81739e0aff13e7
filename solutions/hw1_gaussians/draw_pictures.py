"""Draws the pictures that ship with the homework. Run it again after changing them.

The order of RHOS is the key of the question `which_rho`.
"""

import io
from pathlib import Path

import corner
import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

from jointlab.show import BLUE
from jointlab_reference.gaussians import covariance_matrix

RHOS = -0.5, 0.0, 0.5
FOLDER = Path(__file__).parents[2] / "assignments/jointlab/show/gaussians"


def corner_plot(samples, title="", **options):
    figure = corner.corner(
        samples,
        fig=plt.figure(figsize=(3.2, 3.2)),
        labels=["$x_1$", "$x_2$"],
        quantiles=[0.16, 0.5, 0.84],
        plot_density=False,
        plot_contours=False,
        data_kwargs={"color": BLUE, "alpha": 0.3},
        labelpad=0.06,
        max_n_ticks=4,
        **options,
    )
    figure.text(0.78, 0.78, title, ha="center", size=15)
    png = io.BytesIO()
    figure.savefig(png, dpi=180, bbox_inches="tight")
    return np.asarray(Image.open(png).convert("RGB"))


def save(name, pixels):
    Image.fromarray(pixels).quantize(48).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    first = rng.gamma(5, size=3000)
    save("example_corner", corner_plot(np.column_stack([first, rng.normal(np.log(first), 0.3)])))
    clouds = [rng.multivariate_normal([0, 0], covariance_matrix(1, 1, rho), 4000) for rho in RHOS]
    plots = [corner_plot(c, f"plot {n}", range=[(-4, 4)] * 2) for n, c in enumerate(clouds, 1)]
    save("three_corners", np.hstack(plots))
