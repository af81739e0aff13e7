"""Pictures for the homework on images. Whatever is an answer arrives as an argument."""

from jointlab.show.images.common import strips
from jointlab.show.images.pixels import (
    correlation_histogram,
    each_pixel,
    heat_maps,
    moments,
    pixel_numbers,
    pixel_pair,
)
from jointlab.show.images.rebuilt import (
    denoising,
    ingredients,
    one_digit_rebuilt,
    pca_beside_eigh,
    rebuilding,
    score_planes,
)
from jointlab.show.images.unseen import anomalies, classifier, learning, neighbours

__all__ = [
    "anomalies",
    "classifier",
    "correlation_histogram",
    "denoising",
    "each_pixel",
    "heat_maps",
    "ingredients",
    "learning",
    "moments",
    "neighbours",
    "one_digit_rebuilt",
    "pca_beside_eigh",
    "pixel_numbers",
    "pixel_pair",
    "rebuilding",
    "score_planes",
    "strips",
]
