from jointlab.figures.rules import images
from jointlab_grader.marking import Plot
from jointlab_reference.data import digits
from jointlab_reference.pca import principal_components


def seven_components(rng):
    """One more than the notebook draws, and a number that fills no grid."""
    return (principal_components(rng.choice(digits()[0], size=80, replace=False), 7),)


question = Plot("plot_eigendigits")
question.case("shows every component as an image", 6, seven_components, images.shows_eigendigits)
