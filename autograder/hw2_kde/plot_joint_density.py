from hw2_kde.shared.inputs import pairs_to_plot
from jointlab.plot_checks import kde
from jointlab_grader.marking import Plot
from jointlab_reference.kde import kde_pdf_2d

rules = kde.Rules(kde_pdf_2d)

question = Plot("plot_joint_density")
question.case("a density that follows the data", 2, pairs_to_plot, rules.follows_data)
question.case("the estimate with this bandwidth", 2, pairs_to_plot, rules.shows_map)
question.case("the box is marked", 2, pairs_to_plot, rules.marks_box)
question.case("any colour bar is true", 1, pairs_to_plot, rules.true_bar)
