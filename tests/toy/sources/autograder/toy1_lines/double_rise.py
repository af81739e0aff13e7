from otter.test_files import test_case

OK_FORMAT = False
name = "double_rise"


@test_case(points=1, hidden=True, failure_message="The line rises.")
def test_sign(double_rise):
    assert double_rise > 0


@test_case(points=1, hidden=True)
def test_value(np, env):
    assert np.isclose(env["double_rise"], 5.0)
