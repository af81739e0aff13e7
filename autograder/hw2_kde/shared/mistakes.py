"""Mistakes that spoil every quantity of an estimate alike."""

import inspect

import numpy as np

from jointlab_reference import kde

# A cause, what went wrong, what to try, and the standard deviation used in place of h.
DEFAULT = (
    "default-bandwidth",
    "The kernels have standard deviation 1, whatever `bandwidth` is.",
    "That is the default of `KernelDensity`, `norm` and `rng.normal`. Pass `bandwidth` to them.",
    lambda h: 1.0,
)
AS_VARIANCE = (
    "bandwidth-as-variance",
    "`bandwidth` is taken as the kernel's variance.",
    "It is the standard deviation, so a variance or a covariance needs its square.",
    np.sqrt,
)
SQUARED = (
    "bandwidth-squared",
    "The kernel's standard deviation is the square of `bandwidth`.",
    "`scale` in NumPy and SciPy is a standard deviation already. Do not square it.",
    np.square,
)
FIXED = (
    "fixed-bandwidth",
    "The bandwidth is always the notebook's 0.02.",
    "Use the argument `bandwidth`.",
    lambda h: 0.02,
)
MISREADINGS = DEFAULT, AS_VARIANCE, SQUARED, FIXED

SCIPY_FACTOR = (
    "bandwidth-as-scipy-factor",
    "The kernel is `bandwidth` times as wide as the data.",
    "SciPy's `gaussian_kde` multiplies `bw_method` by the data's spread. In one dimension, divide "
    "by `data.std(ddof=1)` first. In two, it also tilts the kernel, so take another route.",
)
SCIPY_DIVISOR = (
    "spread-with-divisor-n",
    "The kernels are slightly too wide, by the factor √(N / (N − 1)).",
    "`gaussian_kde` multiplies by the spread with divisor N − 1. Divide by `data.std(ddof=1)`.",
)
SCIPY_DEFAULT = (
    "automatic-bandwidth",
    "The bandwidth was chosen by Scott's rule, and `bandwidth` is ignored.",
    "SciPy's `gaussian_kde` does that unless it is told otherwise.",
)
ERF_UNSCALED = (
    "erf-without-root-two",
    "The kernels are too narrow, by the factor √2.",
    "The error function needs that factor: Φ(z) = (1 + erf(z / √2)) / 2.",
)
LOG_DENSITY = (
    "log-density",
    "The logarithm of the density is used as if it were the density.",
    "scikit-learn's `score_samples` returns natural logarithms: apply `np.exp`.",
)
BASE_TEN = (
    "base-ten",
    "The log density is undone with a power of 10.",
    "`score_samples` returns natural logarithms, so `np.exp` undoes them.",
)
SUMMED = (
    "summed-not-averaged",
    "The kernels are added up, so the total mass is N.",
    "Divide by the number of observations.",
)
COUNTED = (
    "counted-not-integrated",
    "This is the share of the observations, which ignores the bandwidth.",
    "Integrate the estimate: part of each kernel lies inside the limits, and part outside.",
)
LIMITS_SWAPPED = (
    "limits-swapped",
    "The probability is negative.",
    "Integrate from the lower limit to the upper: the CDF at the upper limit comes first.",
)
PRODUCT = (
    "product-of-marginals",
    "This is the product of the two marginals, which treats the columns as independent.",
    "Multiply the two factors of each observation first, and average over the observations last.",
)
TWO_CORNERS = (
    "two-corners",
    "This is F(b, d) − F(a, c), which keeps the strips below the box and to its left.",
    "Sketch the regions. With a joint CDF, all four corners are needed.",
)
PERCENT = "percent", "The probability is in percent.", "Give a number between 0 and 1."
EXAMPLE_LIMITS = (
    "limits-of-the-example",
    "This is the probability for the limits of the earlier example.",
    "This question has limits of its own. Divide each by 200.",
)
WITH_ERROR = (
    "value-and-error",
    "Two numbers are returned, where one was expected.",
    "`quad` and `dblquad` return the integral and an estimate of its error. Keep the first.",
)


def is_value_and_error(result, *args):
    return isinstance(result, tuple) and len(result) == 2


def misread_bandwidth(question, reference):
    for *hint, used in MISREADINGS:
        question.mistake(*hint, computes=rewidened(reference, lambda h, data, used=used: used(h)))


def scipy_bandwidth(question, reference):
    """For one-dimensional data."""
    for hint, used in (
        (SCIPY_FACTOR, lambda h, data: h * data.std(ddof=1)),
        (SCIPY_DIVISOR, lambda h, data: h * data.std(ddof=1) / data.std()),
        (SCIPY_DEFAULT, lambda h, data: len(data) ** -0.2 * data.std(ddof=1)),
    ):
        question.mistake(*hint, computes=rewidened(reference, used))


def misread_data(question, reference):
    question.mistake(
        "repeats-dropped",
        "An observation that occurs twice is counted once.",
        "Every observation gets a kernel, so a repeated one gets two.",
        computes=with_changed(reference, "data", lambda named: np.unique(named["data"], axis=0)),
    )


def rewidened(reference, used):
    """`reference`, with `used(bandwidth, data)` in place of its bandwidth."""
    return with_changed(
        reference, "bandwidth", lambda named: used(named["bandwidth"], named["data"])
    )


def with_changed(reference, name, value_from):
    def computes(*args):
        named = inspect.signature(reference).bind(*args).arguments
        return reference(**{**named, name: value_from(named)})

    return computes


def scipy_pdf_2d(points, data, factor):
    """What `gaussian_kde(data.T, factor)` gives: its kernel has the shape of the data."""
    whiten = np.linalg.inv(np.linalg.cholesky(np.cov(data.T))).T
    return kde.kde_pdf_2d(points @ whiten, data @ whiten, factor) * np.linalg.det(whiten)


def nodes(low, high):
    """Gauss–Legendre places and weights, with which to integrate a mistaken density."""
    places, weights = np.polynomial.legendre.leggauss(40)
    return low + (places + 1) * (high - low) / 2, weights * (high - low) / 2


def shares_inside(data, low, high):
    """The share of the rows in a box, counted with and without those on each limit."""
    return [
        (above & below).all(axis=1).mean()
        for above in (data > low, data >= low)
        for below in (data < high, data <= high)
    ]
