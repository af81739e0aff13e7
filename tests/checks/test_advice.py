"""Errors that are hard to read come with advice."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from jointlab.advice import advice_for, describe


@pytest.mark.parametrize("kind", [np.array, pd.Series])
def test_a_chained_comparison_is_shown_the_form_for_arrays(kind):
    with pytest.raises(ValueError, match="ambiguous") as raised:
        _ = 0 < kind([1.0, 2.0]) <= 1
    assert "(a < x) & (x < b)" in advice_for(describe(raised.value))


@pytest.mark.parametrize("use", [list, lambda axes: axes[0], lambda axes: axes.flatten()])
def test_one_panel_taken_for_an_array_is_shown_squeeze(use):
    with pytest.raises((TypeError, AttributeError)) as raised:
        use(Figure().subplots(1, 1))
    assert "squeeze=False" in advice_for(describe(raised.value))
