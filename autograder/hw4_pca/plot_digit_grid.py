from jointlab.plot_checks import pca
from jointlab_grader.marking import Plot
from jointlab_reference.data import digits


def twelve_digits(rng):
    return (rng.choice(digits()[0], size=12, replace=False).reshape(12, 8, 8),)


question = Plot("plot_digit_grid")
question.case("shows every image", 4, twelve_digits, pca.shows_digits)
question.case("ten to a row", 1, twelve_digits, pca.ten_to_a_row)
question.case("no axes", 1, twelve_digits, pca.without_axes)
