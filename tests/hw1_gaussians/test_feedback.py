"""Feedback accounts for every lost step, and the pictures leave the notebook's data alone."""

import runpy

import matplotlib.pyplot as plt
import numpy as np
import pytest

from jointlab.show import gaussians as show
from jointlab.verdict import WrongAnswer
from jointlab_grader.model.course import PACKAGED
from jointlab_reference.gaussians import gaussian_pdf


@pytest.mark.parametrize(("ticked", "missed"), [("BCD", True), ("ABCD", False)])
def test_a_false_choice_does_not_hide_a_missed_one(ticked, missed):
    tests = runpy.run_path(
        str(PACKAGED.homework("hw1_gaussians").hidden_tests / "corner_panels.py")
    )["question"].as_otter_test()
    with pytest.raises(WrongAnswer) as raised:
        tests["test_2"].call_func({"corner_panels": ticked})
    assert "B should not be chosen" in raised.value.problem
    assert ("left out" in raised.value.problem) == missed


def test_a_density_that_subtracts_in_place_does_not_move_the_patients(monkeypatch):
    def in_place(points, mean, cov):
        points -= mean
        return gaussian_pdf(points, 0 * mean, cov)

    monkeypatch.setattr(plt, "show", plt.close)
    patients = np.random.default_rng(0).normal([115, 190], 30, size=(20, 2))
    before = patients.copy()
    show.surface(in_place, patients.mean(axis=0), np.cov(patients.T), patients)
    assert np.array_equal(patients, before)
