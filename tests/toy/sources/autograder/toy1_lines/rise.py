import numpy as np
from lines import slope

from jointlab_grader.marking import Value, given_file

x, y = np.loadtxt(given_file("points.csv"), delimiter=",", skiprows=1, unpack=True)

question = Value("rise", slope(x, y), coded=True)
question.case("the value", 2)
question.mistake("swapped", "x and y are swapped.", "Fit y to x.", gives=slope(y, x))
