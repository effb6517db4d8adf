"""Diagnosis: work the step again with each known slip, and name the first that gives the student's answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product

from msgspec import Struct

from tracer.explain.formulas import METRIC_NAMES
from tracer.explain.link import PLAIN_LINKAGES
from tracer.maths.expression import Expression, Operation, Value, apply, evaluate, minus, over, plus, root, square
from tracer.maths.number import Number, whole
from tracer.model.outcome import Closest, Distance, Link, Mean, Nearest, Quantity, Wcss
from tracer.model.prose import Coordinates, Prose, say
from tracer.model.step import Equation
from tracer.practice.honest import PAPER_PLACES
from tracer.practice.points import evenly

_FEW_FEATURES, _FEW_CLUSTERS = 4, 30
_METRICS = {str(metric): name for metric, name in METRIC_NAMES.items()}


class Slip(Struct, frozen=True):
    name: str
    sentence: Prose
    working: Sequence[Equation] = ()
    """The student's line as it must have been: one equation for each number in the answer."""


class Height(Link, frozen=True):
    """On paper, another linkage may have been used throughout (`others`), or only for the newest cell."""

    newest: Mapping[str, Expression] = {}
    metric: str = "euclidean"
    remeasured: Callable[[], Mapping[str, Expression]] = dict
    """What it would be under each other metric."""


class Merge(Closest, frozen=True):
    """A join that was written with its height."""

    explains_height: Callable[[str, int, int], bool]
    """Whether a linkage gives that height for two clusters."""


class Suspect(Struct, frozen=True):
    """A slip that may have been made. It is put into words only if it gives the student's answer."""

    name: str
    working: Sequence[Equation]
    sentence: Callable[[], Prose]
    habit: str = ""
    """For a slip in measuring, the formula that was used. It tells when the slip is made again."""

    def named(self) -> Slip:
        return Slip(self.name, self.sentence(), self.working)


@lru_cache(1024)
def suspects(outcome: Quantity | Mean) -> list[Suspect]:
    """In the order in which they are tried. A class's scripts share their outcomes, and so these."""
    return list(_suspects(outcome))


def _suspects(outcome: Quantity | Mean) -> Iterator[Suspect]:
    match outcome:
        case Mean():
            yield from _mean_slips(outcome)
        case Distance():
            yield from _distance_slips(outcome)
        case Wcss():
            yield from _wcss_slips(outcome)
        case Link():
            yield from _link_slips(outcome)


def _apart(a: Number, b: Number) -> tuple[Value, Value]:
    """Two numbers, to be written with enough digits to tell them apart."""
    return Value(a, rivals=(b,)), Value(b, rivals=(a,))


def _slip(
    name: str, outcome: Quantity, expression: Expression, template: str, habit: str = "", **more: Coordinates
) -> Suspect:
    what, result = outcome.equation.name, outcome.equation.result.number

    def sentence() -> Prose:
        yours, right = _apart(evaluate(expression), result)
        return say(template, what=what, yours=yours, right=right, **more)

    return Suspect(name, [Equation(what, expression, rivals=(result,))], sentence, habit)


def _measured(metric: str, gaps: Sequence[Expression]) -> Expression:
    if metric == "manhattan":
        return plus(*(apply("abs", gap) for gap in gaps))
    total = plus(*map(square, gaps))
    return root(total) if metric == "euclidean" else total


def _distance_slips(outcome: Distance) -> Iterator[Suspect]:
    metric, gaps = outcome.metric, list(map(minus, outcome.a, outcome.b))
    if outcome.is_wcss_term:
        text = "You gave the distance itself, {yours:about}. The WCSS takes its square, {right}."
        yield _slip("wcss-unsquared", outcome, _measured("euclidean", gaps), text)
        for other in ("manhattan", "sqeuclidean"):
            text = f"You squared the {_METRICS[other]} distance. The WCSS always squares the Euclidean one: {{right}}."
            yield _slip("wrong-metric", outcome, square(_measured(other, gaps)), text)
    if metric == "euclidean":
        text = "You gave the squared distance, {yours}. Its square root is {right:about}."
        yield _slip("no-square-root", outcome, _measured("sqeuclidean", gaps), text, "sqeuclidean")
    for other, name in _METRICS.items():
        if other != metric:
            text = f"You gave the {name} distance, {{yours:about}}. The {_METRICS[metric]} one is {{right:about}}."
            yield _slip("wrong-metric", outcome, _measured(other, gaps), text, other)
    yield from _sign_errors(outcome, gaps)
    if outcome.stale:
        gaps = list(map(minus, outcome.a, outcome.stale))
        text = "You measured to {old}, where the centroid was before. It has since moved to {new}."
        yield _slip(
            "stale-centroid", outcome, _measured(metric, gaps), text, old=_at(outcome.stale), new=_at(outcome.b)
        )


def _at(values: Sequence[Value]) -> Coordinates:
    return Coordinates(values if len(values) <= 6 else [*values[:3], None, values[-1]])


def _choices(count: int) -> list[tuple[bool, ...]]:
    """Which terms have the slip: any of a few, or else all."""
    return list(product((True, False), repeat=count))[:-1] if count <= _FEW_FEATURES else [(True,) * count]


def _sign_errors(outcome: Distance, gaps: list[Expression]) -> Iterator[Suspect]:
    metric = outcome.metric
    for chosen in _choices(len(gaps)):
        terms = [plus(a, b) if slips else minus(a, b) for a, b, slips in zip(outcome.a, outcome.b, chosen, strict=True)]
        text = "You added coordinates, and got {yours:about}. A distance subtracts them, which gives {right:about}."
        yield _slip("sign-error", outcome, _measured(metric, terms), text, "added")
    sizes = [evaluate(gap) for gap in gaps]
    for chosen in _choices(len(gaps)):
        signed = [abs(size) if metric == "manhattan" else size.squared() for size in sizes]
        total = plus(*(-term if slips else term for term, slips in zip(signed, chosen, strict=True)))
        lost = "A difference kept its minus sign" if metric == "manhattan" else "A square came out negative"
        text = f"{lost}, which gave you {{yours:about}}. Every term must be positive: it is {{right:about}}."
        if metric == "euclidean":
            total = root(apply("abs", total) if evaluate(total).value < 0 else total)
        yield _slip("sign-error", outcome, total, text, "signed")


def _wcss_slips(outcome: Wcss) -> Iterator[Suspect]:
    for iteration, earlier in enumerate(outcome.earlier, 1):
        text = f"You gave the WCSS after iteration {iteration}, {{yours:about}}, but points were still moving then."
        yield _slip("stopped-early", outcome, earlier.equation.expression, text + " Go on until none does.")
    if outcome.terms:
        text = "You added the distances, and got {yours:about}. The WCSS adds their squares, which gives {right}."
        yield _slip("wcss-unsquared", outcome, plus(*map(root, outcome.terms)), text)
    if outcome.measured:
        yours = f"{_METRICS[outcome.metric]} distances, and got {{yours:about}}"
        rule = "The WCSS always adds the squares of Euclidean distances, which gives {right}."
        yield _slip("wrong-metric", outcome, plus(*map(square, outcome.measured)), f"You squared the {yours}. {rule}")
        yield _slip("wcss-unsquared", outcome, plus(*outcome.measured), f"You added the {yours}. {rule}")
    for count, noun in ((outcome.points, "points"), (outcome.k, "clusters")):
        text = f"You divided by the {count} {noun}. The WCSS is a sum, not a mean: {{right}}."
        yield _slip("wcss-averaged", outcome, over(outcome.equation.expression, count), text)


def _link_slips(outcome: Link) -> Iterator[Suspect]:
    if outcome.linkage == "ward":
        height = outcome.equation.expression
        doubled = height.operands[0] if isinstance(height, Operation) and height.operator == "root" else square(height)
        text = "You gave the rise in WCSS, {yours:about}. The height is √(2 × the rise), which is {right:about}."
        yield _slip("rise-as-height", outcome, over(doubled, 2), text, "rise")
    if outcome.measured:
        yield from _distance_slips(outcome.measured)
    newest = outcome.newest if isinstance(outcome, Height) else {}
    for other, expression in (*outcome.others.items(), *newest.items()):
        if outcome.similar and (outcome.linkage, other) == ("single", "complete"):
            text = "You took the smallest similarity, {yours:about}. Closer means larger, so {what} is {right:about}."
            yield _slip("similarity-as-distance", outcome, expression, text)
        elif other != outcome.linkage:
            text = (
                f"For {{what}} you {_as_done(other, outcome.similar)}, as {other} linkage does, and got "
                f"{{yours:about}}. With {outcome.linkage} linkage it is {{right:about}}."
            )
            yield _slip("wrong-linkage", outcome, expression, text)
    if isinstance(outcome, Height):
        for other, expression in outcome.remeasured().items():
            name = "no-square-root" if (outcome.metric, other) == ("euclidean", "sqeuclidean") else "wrong-metric"
            text = (
                f"For {{what}} you used {_METRICS[other]} distances, and got {{yours:about}}. "
                f"With {_METRICS[outcome.metric]} ones it is {{right:about}}."
            )
            yield _slip(name, outcome, expression, text, other)


def _as_done(linkage: str, similar: bool) -> str:
    """What a student does on paper under a linkage."""
    if linkage in ("single", "complete"):
        extreme = "smallest" if (linkage == "single") != similar else "largest"
        return f"took the {extreme} {'similarity' if similar else 'distance'}"
    return "took the mean" if linkage == "average" else "averaged two rows without counting their points"


def _mean_slips(mean: Mean) -> Iterator[Suspect]:
    size, right = mean.size, [Value(evaluate(each)) for each in mean.coordinates]
    sums = [value.number * whole(size) for value in right]

    def slip(name: str, coordinates: Sequence[Expression], text: str) -> Suspect:
        def sentence() -> Prose:
            pairs = [_apart(evaluate(each), value.number) for each, value in zip(coordinates, right, strict=True)]
            yours, wanted = (evenly(_at(point), PAPER_PLACES) for point in zip(*pairs, strict=True))
            return say(text, yours=yours, right=wanted, old=_at(mean.old), c=mean.name)

        names = "xyz" if len(coordinates) <= 3 else [f"x{j + 1}" for j in range(len(coordinates))]
        lines = zip(names, coordinates, right, strict=False)
        return Suspect(name, [Equation((axis,), each, rivals=(value.number,)) for axis, each, value in lines], sentence)

    members = f"Divide by the cluster's own {size}, which gives {{right}}."
    yield slip("wrong-divisor", [Value(total) for total in sums], f"You gave the members' sum, {{yours}}. {members}")
    for count, noun in ((mean.points, "points in all"), (mean.k, "clusters")):
        yield slip(
            "wrong-divisor", [over(total, count) for total in sums], f"You divided by the {count} {noun}. {members}"
        )
    if mean.old:
        text = (
            "You counted the old centroid, {old}, and got {yours}. Only the members count, and their mean is {right}."
        )
        yield slip(
            "old-centroid-included", [over(plus(t, o), size + 1) for t, o in zip(sums, mean.old, strict=True)], text
        )
        for other in (*mean.members, right):
            yield slip(
                "old-centroid-included", [over(plus(o, x), 2) for o, x in zip(mean.old, other, strict=True)], text
            )
    yield slip("swapped-coordinates", mean.coordinates[::-1], "You swapped the coordinates: {c} is {right}.")


def nearest_slip(outcome: Nearest, chosen: int) -> Slip | None:
    best = outcome.right[0]
    yours, nearest = outcome.distances.get(chosen), outcome.distances[best]
    if not yours or not nearest.number < yours.number:
        return None
    text = "A point joins the nearest centroid: {who} is {far:about} from {yours}, but {near:about} from {best}."
    names, (far, near) = outcome.names, _apart(yours.number, nearest.number)
    return Slip("not-nearest", say(text, who=outcome.who, far=far, near=near, yours=names[chosen], best=names[best]))


def closest_slip(outcome: Closest, a: int, b: int) -> Slip | None:
    count, linkage = int(outcome.labels.max()) + 1, outcome.linkage
    if count > _FEW_CLUSTERS:
        return None
    pairs = list(combinations(range(count), 2))

    def sentence(text: str) -> Prose:
        gaps = (outcome.gap(linkage, *pair) for pair in ((a, b), outcome.taken))
        yours, best = _apart(*(-gap if outcome.similar else gap for gap in gaps))
        p, q = map(outcome.name, outcome.taken)
        return say(text, a=outcome.name(a), b=outcome.name(b), p=p, q=q, yours=yours, best=best)

    others = [
        other
        for other in PLAIN_LINKAGES
        if other != linkage and not any(outcome.gap(other, *pair) < outcome.gap(other, a, b) for pair in pairs)
    ]
    if others:
        likeliest = max(others, key=lambda other: isinstance(outcome, Merge) and outcome.explains_height(other, a, b))
        text = f"You joined {{a}} and {{b}}, as {likeliest} linkage would. Under {linkage} linkage they are at "
        return Slip("wrong-linkage", sentence(text + "{yours:about}, and {p} and {q} at {best:about}."))
    # Read as distances, similarities turn single linkage into complete, and the other way round.
    misread = {linkage, {"single": "complete", "complete": "single"}.get(linkage, linkage)} if outcome.similar else ()
    if any(not any(outcome.gap(each, a, b) < outcome.gap(each, *pair) for pair in pairs) for each in misread):
        text = "You joined the least similar, {a} and {b}. Closer means larger here: {p} and {q}, at {best:about}."
        return Slip("similarity-as-distance", sentence(text))
    return None
