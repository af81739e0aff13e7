"""What a plot can be expected to show. docs/plots.md is the manual.

Each word looks for something in a `Drawing`, and returns where it is shown or raises WrongAnswer.
"""

from jointlab.figures.expect.clouds import class_key, classes, cloud
from jointlab.figures.expect.curves import curve
from jointlab.figures.expect.distributions import distribution
from jointlab.figures.expect.fields import ellipses, field, joint
from jointlab.figures.expect.images import images
from jointlab.figures.expect.keys import color_bar, labels, names, titles
from jointlab.figures.expect.regions import box, shading
from jointlab.figures.expect.sequences import sequence
from jointlab.figures.expect.verdicts import Absent, Slip, over, part, roughly, search

__all__ = [
    "Absent", "Slip", "box", "class_key", "classes", "cloud", "color_bar", "curve", "distribution",
    "ellipses", "field", "images", "joint", "labels", "names", "over", "part", "roughly", "search",
    "sequence", "shading", "titles",
]  # fmt: skip
