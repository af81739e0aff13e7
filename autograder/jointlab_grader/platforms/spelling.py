"""Forms of a name or id in which two spellings of it are equal."""

import re
import unicodedata


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def loose(text: str) -> str:
    """What is left of an id when case, spacing and a number's outer zeros are lost."""
    number = re.fullmatch(r"0*(\d+)([.,]0+)?", folded(text))
    return number[1] if number else folded(text)


def letters(name: str) -> str:
    """Without the spaces and punctuation that platforms drop from file names."""
    return re.sub(r"[\W_]", "", folded(name))


def words(name: str) -> str:
    """The same whether the family name comes first or last."""
    return " ".join(sorted(re.findall(r"[^\W_]+", folded(name))))


def unaccented(name: str) -> str:
    return words(re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", name)))
