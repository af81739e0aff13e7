from lines import slope
from toy1_lines.shared.inputs import few, many

from jointlab_grader.marking import Function

question = Function("slope", slope)
question.case("a few points", 1, few)
question.case("many points", 3, many)
question.mistake(
    "swapped", "x and y are swapped.", "Fit y to x.", computes=lambda x, y: slope(y, x)
)
