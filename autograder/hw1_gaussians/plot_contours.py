from jointlab.plot_checks import gaussians
from jointlab_grader.marking import Plot
from jointlab_reference.gaussians import covariance_matrix


def a_tilted_gaussian(rng):
    """Near the origin and of modest size, so that a fixed grid loses only the last step."""
    rho = rng.choice([-1, 1]) * rng.uniform(0.5, 0.65)
    mean = rng.uniform([0.7, -1.8], [1.2, -1.2])
    return mean, covariance_matrix(rng.uniform(2.2, 2.8), rng.uniform(0.7, 0.9), rho)


def a_distant_gaussian(rng):
    mean = rng.uniform([40, -70], [50, -60])
    return mean, covariance_matrix(rng.uniform(30, 40), rng.uniform(12, 16), 0.4)


question = Plot("plot_contours")
question.case("centred on the mean", 2, a_tilted_gaussian, gaussians.centred)
question.case("shaped by the covariance", 3, a_tilted_gaussian, gaussians.shaped)
question.case("more than one contour", 1, a_tilted_gaussian, gaussians.several)
question.case("the range follows the arguments", 2, a_distant_gaussian, gaussians.in_view)
