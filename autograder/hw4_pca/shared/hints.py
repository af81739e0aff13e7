"""The hints for mistakes that spoil the components, their variances and the scores alike."""

NOT_CENTRED = (
    "not-centred",
    "The data was not centred, so the first component only points at the mean.",
    "Subtract each column's mean first.",
)
SCALED_INSIDE = (
    "scaled-inside",
    "The function standardises the columns.",
    "It should centre `X` and leave the scaling to its caller.",
)
ONE_MEAN = (
    "centred-on-one-mean",
    "The mean of the whole table is subtracted from every column.",
    "Each column needs its own: `X.mean(axis=0)`.",
)
ROWS_AS_VARIABLES = (
    "rows-as-variables",
    "The rows are treated as the variables.",
    "`np.cov` expects a variable in each row: pass `rowvar=False`. Means are taken with `axis=0`.",
)
