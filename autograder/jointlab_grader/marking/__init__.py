"""What hidden tests are written with. `help` on each name gives its parameters and an example."""

from jointlab.compare import Close, each, numbers, parts
from jointlab.verdict import WrongAnswer
from jointlab_grader.marking.concepts import Choice, Matching
from jointlab_grader.marking.functions import Function
from jointlab_grader.marking.imports import given_file
from jointlab_grader.marking.plots import Plot
from jointlab_grader.marking.values import Value

__all__ = [
    "Choice",
    "Close",
    "Function",
    "Matching",
    "Plot",
    "Value",
    "WrongAnswer",
    "each",
    "given_file",
    "numbers",
    "parts",
]
