from jointlab_grader.marking import Choice

question = Choice(
    "overfitting",
    4,
    right="BE",
    wrong={
        "A": (
            "held-out-error-turns-up",
            "Many models do that, but not this one. A further component widens the space onto "
            "which an image is projected, so no image's error can rise, and at k = d it is 0. "
            "The purpose has to choose k.",
        ),
        "C": (
            "no-labels-no-leak",
            "The components are chosen to rebuild the images that they are fitted on. If the test "
            "images are among those, their error is too low, labels or no labels.",
        ),
        "D": (
            "test-set-covers-other-data",
            "`train_test_split` draws both sets from one collection, so the test speaks only for "
            "new images from that same distribution.",
        ),
    },
    reminder="Move the slider from one end to the other, and follow each curve at one value of k.",
)
