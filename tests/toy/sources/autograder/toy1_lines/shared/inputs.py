def few(rng):
    x = rng.uniform(1, 9, size=6)
    return x, 3 + 2 * x + rng.normal(size=6)


def many(rng):
    x = rng.uniform(1, 9, size=50)
    return x, 7 - 3 * x + rng.normal(size=50)
