import numpy as np


def slope(x, y):
    return np.polyfit(x, y, 1)[0]


def intercept(x, y):
    return np.polyfit(x, y, 1)[1]
