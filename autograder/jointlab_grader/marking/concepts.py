"""Questions answered by choosing or matching options."""

import re
from collections.abc import Mapping
from functools import partial

from jointlab import choices
from jointlab.answers import Namespace, value_in
from jointlab.verdict import WrongAnswer
from jointlab_grader.marking.question import Key

# A cause's name, and why the belief behind it is wrong.
Misconception = tuple[str, str]


class Choice(Key):
    """A question whose answer, called `name`, is a choice of options. It is worth `points`.

    `right` holds the true options, as capitals or digits. `wrong` gives each other option a short
    name for the belief behind it, and an explanation. `reminder` says where to look when a true
    option was left out, without giving it away. One misjudged option costs half and two cost all,
    unless the prompt has `told_how_many` to choose: then it is all or nothing.

        question = Choice(
            "robust", 2, right="AC", wrong={"B": ("mean-is-robust", "One value can move it.")}
        )
    """

    def __init__(
        self,
        name: str,
        points: float,
        *,
        right: str,
        wrong: Mapping[str, Misconception],
        reminder: str = "",
        told_how_many: bool = False,
    ) -> None:
        super().__init__(name)
        if not isinstance(wrong, Mapping) or not right or not wrong:
            raise ValueError('give both true and false options: right="A", wrong={"B": (..., ...)}')
        _require_options([*right, *wrong])
        if not all(_is_texts(misconception, 2) for misconception in wrong.values()):
            raise ValueError('give each wrong option a pair: "B": ("short-name", "Explanation.")')
        self.right = set(right)
        self.wrong = wrong
        self.options = "".join(sorted([*right, *wrong]))
        self._reminder = reminder
        self._count = len(right) if told_how_many else None
        if told_how_many:
            self._add_test("the right choice", points, partial(self._judge, slips=0))
        else:
            self._add_test("at most one slip", points / 2, partial(self._judge, slips=1))
            self._add_test("every option judged rightly", points / 2, partial(self._judge, slips=0))
        self._add_samples("".join(right))

    def _judge(self, env: Namespace, slips: int) -> None:
        ticked = choices.chosen(value_in(env, self.name), self.options, self._count)
        if ticked == set(self.options):
            raise WrongAnswer(
                "ticked-everything", "Every option is ticked.", "Judge each one by itself."
            )
        if len(ticked ^ self.right) <= slips:
            return
        left_out = ("left-out-a-true-option", "A true option is left out.", self._reminder)
        false = sorted(ticked - self.right)
        if not false:
            raise WrongAnswer(*left_out)
        hides_a_miss = self._count is None and self.right - ticked
        missed = " A true option is left out too." if hides_a_miss else ""
        verdict = WrongAnswer(
            self.wrong[false[0]][0],
            f"{' and '.join(false)} should not be chosen.{missed}",
            " ".join(self.wrong[option][1] for option in false),
        )
        parts = [(self.wrong[o][0], f"{o} should not be chosen.", self.wrong[o][1]) for o in false]
        verdict.parts = (*parts, left_out) if hides_a_miss else tuple(parts)
        raise verdict

    def _add_samples(self, right: str) -> None:
        self._add_sample("a list", [int(o) if o.isdigit() else o for o in right])
        self._add_sample("one string", right)
        self._add_sample("lower case, with commas", ", ".join(reversed(right.lower())))
        for option, (cause, _) in self.wrong.items():
            self.causes.append(cause)
            self._add_sample(f"{option} in place of {right[0]}", [*right[1:], option], cause)
        if self._count is None:
            self._add_sample("everything", list(self.options), "ticked-everything")
            if len(right) > 1:
                self._add_sample("one short", list(right[1:]), "left-out-a-true-option")


class Matching(Key):
    """A question whose answer, called `name`, is a dict that gives each item one of `options`.

    `key` gives each item its option, a short name for getting it wrong, and an explanation. The
    items share the `points` equally.

        question = Matching(
            "units",
            2,
            options="AB",
            key={
                "variance": ("B", "not-squared", "It is a mean of squares."),
                "range": ("A", "squared", "It is a plain difference."),
            },
        )
    """

    def __init__(
        self, name: str, points: float, *, options: str, key: Mapping[str, tuple[str, str, str]]
    ) -> None:
        super().__init__(name)
        _require_options(list(options))
        if not all(_is_texts(entry, 3) and entry[0] in set(options) for entry in key.values()):
            raise ValueError('give each item one of the options: ("A", "short-name", "Why.")')
        if len({option for option, _, _ in key.values()}) < 2:
            raise ValueError("the items need at least two different options; else use `Choice`")
        self.options = options
        self.key = key
        self.right = {item: option for item, (option, _, _) in key.items()}
        self._add_sample("a dict", self.right)
        self._add_sample("lower case", {item: o.lower() for item, o in self.right.items()})
        self._add_sample("a list in order", list(self.right.values()))
        self._add_sample("all alike", dict.fromkeys(key, options[0]), "same-for-everything")
        for item, (_, cause, _) in key.items():
            self._add_test(item, points / len(key), partial(self._judge, item=item))
            others = ({**self.right, item: o} for o in options if o != self.right[item])
            slips = [answer for answer in others if len(set(answer.values())) > 1]
            if slips:  # with two options and two items, a slip makes them all alike
                self.causes.append(cause)
                self._add_sample(f"{item} wrong", slips[0], cause)

    def _judge(self, env: Namespace, item: str) -> None:
        given = choices.matched(value_in(env, self.name), list(self.key), self.options)
        option, cause, explanation = self.key[item]
        if len(given) == len(self.key) and len(set(given.values())) == 1:
            raise WrongAnswer("same-for-everything", "Every item has the same option.")
        if item not in given:
            raise WrongAnswer("left-unmatched", f"`{item}` has no option yet.")
        if given[item] != option:
            raise WrongAnswer(cause, f"`{item}` does not go with {given[item]}.", explanation)


def _require_options(options: list[str]) -> None:
    single = all(re.fullmatch("[A-Z0-9]", str(option)) for option in options)
    if not single or not _is_texts(options, len(set(options))):
        raise ValueError('name each option once, by one capital or digit in quotes, as in "AC"')


def _is_texts(value: object, count: int) -> bool:
    if not isinstance(value, tuple | list) or len(value) != count:
        return False
    return all(isinstance(item, str) for item in value)
