"""Questions answered by choosing or matching options."""

from collections.abc import Mapping
from functools import partial

from jointlab import choices
from jointlab.answers import Namespace, value_in
from jointlab.verdict import WrongAnswer
from jointlab_grader.marking.question import Question

# A cause's name, and why the belief behind it is wrong.
Misconception = tuple[str, str]


class Choice(Question):
    """Choose all that apply, or exactly `len(right)` options if `told_how_many`.

    When students are not told how many, one misjudged option costs half and two cost all.
    `reminder` says where to look when a true option was left out, without giving it away.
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
        self._add_samples(right)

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
            self._add_sample(f"with {option}", [*right[1:], option], cause)
        if self._count is None:
            self._add_sample("everything", list(self.options), "ticked-everything")
            if len(right) > 1:
                self._add_sample("one short", list(right[1:]), "left-out-a-true-option")


class Matching(Question):
    """Give each item an option. `key` maps an item to its option, a cause and an explanation."""

    def __init__(
        self, name: str, points: float, *, options: str, key: Mapping[str, tuple[str, str, str]]
    ) -> None:
        super().__init__(name)
        self.options = options
        self.key = key
        self.right = {item: option for item, (option, _, _) in key.items()}
        self._add_sample("a dict", self.right)
        self._add_sample("lower case", {item: o.lower() for item, o in self.right.items()})
        self._add_sample("a list in order", list(self.right.values()))
        self._add_sample("all alike", dict.fromkeys(key, options[0]), "same-for-everything")
        for item, (_, cause, _) in key.items():
            self._add_test(item, points / len(key), partial(self._judge, item=item))
            self.causes.append(cause)
            others = ({**self.right, item: o} for o in options if o != self.right[item])
            slip = next(answer for answer in others if len(set(answer.values())) > 1)
            self._add_sample(f"{item} wrong", slip, cause)

    def _judge(self, env: Namespace, item: str) -> None:
        given = choices.matched(value_in(env, self.name), list(self.key), self.options)
        option, cause, explanation = self.key[item]
        if len(given) == len(self.key) and len(set(given.values())) == 1:
            raise WrongAnswer("same-for-everything", "Every item has the same option.")
        if item not in given:
            raise WrongAnswer("left-unmatched", f"`{item}` has no option yet.")
        if given[item] != option:
            raise WrongAnswer(cause, f"`{item}` does not go with {given[item]}.", explanation)
