from jointlab.figures.rules import contours
from jointlab_grader.marking import Plot
from jointlab_reference.gaussians import covariance_matrix


def a_tilted_gaussian(rng):
    """Near the origin and of modest size, so that a fixed grid from −5 to 5 shows it too."""
    rho = rng.choice([-1, 1]) * rng.uniform(0.5, 0.65)
    mean = rng.uniform([0.7, -1.8], [1.2, -1.2])
    return mean, covariance_matrix(rng.uniform(2.2, 2.8), rng.uniform(0.7, 0.9), rho)


question = Plot("plot_contours")
question.case("centred on the mean", 2, a_tilted_gaussian, contours.centred)
question.case("shaped by the covariance", 5, a_tilted_gaussian, contours.shaped)
question.case("more than one contour", 1, a_tilted_gaussian, contours.several)
