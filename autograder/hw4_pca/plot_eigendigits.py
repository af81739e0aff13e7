from jointlab.plot_checks import pca
from jointlab_grader.marking import Plot
from jointlab_reference.data import digits
from jointlab_reference.pca import principal_components


def seven_components(rng):
    """More than the notebook draws, and a number that fills no grid of 2 to 6 columns."""
    return (principal_components(rng.choice(digits()[0], size=80, replace=False), 7),)


def two_components(rng):
    """They fill one row at most, for which `plt.subplots` gives an array of one dimension."""
    return (seven_components(rng)[0][:2],)


question = Plot("plot_eigendigits")
question.case("shows every component as an image", 4, seven_components, pca.shows_eigendigits)
question.case("as few as two", 1, two_components, pca.shows_eigendigits)
question.case("any titles are true", 1, seven_components, pca.eigendigit_titles)
