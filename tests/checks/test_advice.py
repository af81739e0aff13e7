"""Errors that are hard to read come with advice."""

import numpy as np
import pandas as pd
import pytest

from jointlab.advice import advice_for, describe


@pytest.mark.parametrize("kind", [np.array, pd.Series])
def test_a_chained_comparison_is_shown_the_form_for_arrays(kind):
    with pytest.raises(ValueError, match="ambiguous") as raised:
        _ = 0 < kind([1.0, 2.0]) <= 1
    assert "(a < x) & (x < b)" in advice_for(describe(raised.value))
