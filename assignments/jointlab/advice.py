"""What to try after errors that are common here and hard to read."""

import re

_ADVICE = {
    r"\(\) takes 0 positional": (
        "This function takes no value by its position. If it has settings, give each by name, as "
        "`name=value`: `help` lists them."
    ),
    r"only 0-dimensional arrays can be converted|only (length|size)-1 arrays can be converted": (
        "One plain number was needed and an array was given. `quad`, `dblquad` and `float` "
        "refuse even an array of length 1: take the number out with `.item()` or `[0]`."
    ),
    r"Expected (a )?2(D|-dimensional)": (
        "scikit-learn wants one row per observation. Turn a vector into a column with `x[:, None]`."
    ),
    r"could not be broadcast|mismatch in its core dimension|shapes .* not aligned": (
        "Print the shapes of the two arrays; one may need a transpose or an extra axis."
    ),
    r"truth value of (an array|a Series)": (
        "`if`, `and`, `or` and `a < x < b` need single values. Compare arrays with "
        "`(a < x) & (x < b)`, and reduce the result with `.any()` or `.all()` for an `if`."
    ),
    r"ellipsis|Ellipsis": "A `...` is still there, in this answer or in one that it uses.",
    r"'NoneType' object|and 'NoneType'|'NoneType' and": (
        "A value is None. Does a function that this code calls lack its `return`?"
    ),
    r"'c' argument has \d+ elements|boolean index did not match": (
        "Two arrays differ in length. Does the function use a variable of the notebook where it "
        "should use its own argument?"
    ),
    r"'Axes' object (is not (iterable|subscriptable)|has no attribute '(flat|ravel))": (
        "With one panel, `plt.subplots` returns the axes alone. Pass `squeeze=False` to get a 2D "
        "array of axes every time, and loop over its `.flat`."
    ),
    r"complex|ufunc '(arctan2|degrees|rad2deg|hypot|ceil|floor)' not supported": (
        "Complex numbers may have come from `np.linalg.eig`, even for a symmetric matrix. Use "
        "`eigh`, or take the `.real` of its results."
    ),
    r"^EOFError": "Nobody can type while a notebook is graded. Remove the call of `input`.",
    r"^ModuleNotFoundError": (
        "Use the course's libraries, which `requirements.txt` lists: NumPy, SciPy, SymPy, pandas "
        "and more. A module of your own must lie beside the notebook, and be handed in with it."
    ),
    r"^(FileNotFound|Permission)Error": (
        "When graded, a notebook can use only the files in its own folder, by relative paths. It "
        "cannot start programs or reach the internet."
    ),
    r"^NameError: name '([A-J]+|[a-j])' ": (
        'If you mean the letter of an option, put it in quotes, as in `"X"` or `["X", "Y"]`. '
        "Otherwise check the spelling, and that a cell above defines this name."
    ),
    r"^SyntaxError: invalid character '[“”‘’]'": (
        'Those are curly quotes, as a word processor makes them. Type straight ones: `"`.'
    ),
    r"^NameError": "Check the spelling, and that a cell above defines or imports this name.",
    r"^MemoryError|Unable to allocate": "Work with smaller arrays, or with a part at a time.",
}


def describe(error: BaseException) -> str:
    """The last line of a traceback."""
    if (
        isinstance(error, SyntaxError) and error.lineno
    ):  # its own text names a file that the student never saw
        return f"{type(error).__name__}: {error.msg} (line {error.lineno})"
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return f"{kind}: {error}".removesuffix(": ")


def lacks_a_library(description: str) -> bool:
    """The staff's packages are closed on purpose, and a missing part of a library is a slip."""
    return bool(re.search(r"ModuleNotFoundError: No module named '(?!jointlab)\w+'", description))


def advice_for(description: str) -> str:
    return next((text for sign, text in _ADVICE.items() if re.search(sign, description)), "")
