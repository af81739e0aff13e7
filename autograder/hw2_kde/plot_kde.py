from hw2_kde.shared.inputs import values_to_plot
from jointlab.plot_checks import kde
from jointlab_grader.marking import Plot
from jointlab_reference.kde import kde_pdf

rules = kde.Rules(kde_pdf)

question = Plot("plot_kde")
question.case("a density histogram of the data", 3, values_to_plot, rules.shows_histogram)
question.case("the estimate over it", 3, values_to_plot, rules.shows_curve)
question.case("the interval is shaded", 2, values_to_plot, rules.shades)
