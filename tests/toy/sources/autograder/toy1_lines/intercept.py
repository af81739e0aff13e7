from lines import intercept
from toy1_lines.shared.inputs import few

from jointlab_grader.marking import Function

question = Function("intercept", intercept)
question.case("a few points", 2, few)
question.mistake("mean", "This is the mean of y.", "Go back to 0.", computes=lambda x, y: y.mean())
