"""The mathematics of the course in NumPy and SciPy. It knows nothing about grading."""
