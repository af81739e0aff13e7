from jointlab_grader.marking import Close, Value

# The prompt's table. The tolerance also admits the share counted from the wines themselves.
low_low, low_high, high_low, high_high = 0.169, 0.287, 0.225, 0.551

question = Value("box_probability", high_high - low_high - high_low + low_low, Close(absolute=3e-3))
question.case("the probability of the box", 3)

question.mistake(
    "quadrant-for-box",
    "This is F at the upper right corner, which counts the whole quadrant below and left of it.",
    "Take away what lies to the left of the box, and what lies below it.",
    gives=high_high,
)
question.mistake(
    "two-corners-only",
    "This is F at the upper right corner less F at the lower left, which leaves an L shape.",
    "The strips to the left of the box and below it must go too. Sketch the four quadrants.",
    gives=high_high - low_low,
)
question.mistake(
    "overlap-removed-twice",
    "The two quadrants that you subtracted overlap, so their overlap was removed twice.",
    "Add it back once.",
    gives=high_high - low_high - high_low,
)
question.mistake(
    "overlap-removed-thrice",
    "All three smaller quadrants were subtracted, which leaves a negative probability.",
    "The smallest lies inside both of the others, so it has been removed twice already.",
    gives=high_high - low_high - high_low - low_low,
)
question.mistake(
    "strips-multiplied",
    "This multiplies the probabilities of two strips.",
    "The box is found from the quadrants by adding and subtracting alone.",
    gives=(high_high - low_high) * (high_high - high_low),
)
