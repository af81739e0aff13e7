import numpy as np

from jointlab_grader.marking import Close, Value, numbers
from jointlab_reference.data import digits
from jointlab_reference.moments import centre, standardize

all_pixels, all_labels = digits()
pixels = all_pixels[all_labels <= 5]
either_divisor = Close(relative=6e-4)


def centred(answer, expected):
    """Every column is centred and in proportion, whatever its scale."""
    found = np.nan_to_num(numbers(answer, expected.shape))
    spread = found.std(axis=0)
    either_divisor(found / np.where(spread > 0, spread, 1), expected)


question = Value("scaled_digits", standardize(pixels), either_divisor, coded=True)
question.case("the digits 0 to 5, centred", 3, centred)
question.case("every varying pixel has variance 1", 5)

question.mistake(
    "not-scaled",
    "The pixels are not divided by their standard deviations.",
    "Subtract each column's mean, and then divide by that column's standard deviation.",
    gives=centre(pixels),
)
question.mistake(
    "raw-pixels",
    "These are the pixels as they were loaded.",
    "If you fitted a scaler, keep what `transform` returns: it does not change its input.",
    gives=pixels,
)
question.mistake(
    "not-centred",
    "The pixels are scaled, but their means were not subtracted.",
    "Subtract each column's mean before dividing.",
    gives=pixels / np.where(pixels.std(axis=0) > 0, pixels.std(axis=0), 1),
)
question.mistake(
    "all-ten-classes",
    "This holds all ten digits.",
    "Start from `pixels`, which holds only the digits 0 to 5.",
    gives=standardize(all_pixels),
)
question.mistake(
    "scaled-before-selecting",
    "The means and spreads come from all ten digits.",
    "Select the digits 0 to 5 first, and standardise after that.",
    gives=standardize(all_pixels)[all_labels <= 5],
)
question.mistake(
    "nan-from-constant-pixel",
    "The pixels that never vary became NaN, from 0 / 0.",
    "Divide those columns by 1 instead, so that they stay zero.",
    gives=np.where(pixels.std(axis=0) > 0, standardize(pixels), np.nan),
)
question.mistake(
    "one-scale-for-all",
    "One mean and one spread were used for the whole table.",
    "Each pixel needs its own: pass `axis=0`.",
    gives=(pixels - pixels.mean()) / pixels.std(),
)
question.mistake(
    "scaled-each-image",
    "Each image was standardised, not each pixel.",
    "A pixel is a column, so average down the rows with `axis=0`.",
    gives=standardize(pixels.T).T,
)
question.mistake(
    "divided-by-variance",
    "The pixels are divided by their variances.",
    "Divide by the standard deviation, which has the same unit as the data.",
    gives=standardize(pixels) / np.where(pixels.std(axis=0) > 0, pixels.std(axis=0), 1),
)
question.mistake(
    "constant-pixels-dropped",
    "The pixels that never vary are left out.",
    "Keep all 64 columns, with zeros in those.",
    gives=standardize(pixels[:, pixels.std(axis=0) > 0]),
)
question.mistake(
    "scaled-to-a-range",
    "Each pixel is scaled to run from 0 to 1.",
    "Standardising gives it mean 0 and variance 1: use `StandardScaler`, not `MinMaxScaler`.",
    gives=pixels / np.maximum(pixels.max(axis=0), 1),
)
