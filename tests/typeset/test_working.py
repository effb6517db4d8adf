"""The working, set to a size."""

from fractions import Fraction

import pytest

from tests.tui.problems import problem, solved
from tracer.maths.expression import Value
from tracer.maths.number import Number
from tracer.maths.style import Style
from tracer.model.place import Place
from tracer.model.prose import Coordinates
from tracer.typeset.prose import plain
from tracer.typeset.spans import text_of, width
from tracer.typeset.working import WorkingText


def working(lesson, place, **style):
    trace = lesson.stages[-1].trace
    return WorkingText(trace[trace.find(place)].working, Style(**style))


def a_to_c2(**style):
    return working(solved("kmeans", "customers", start="A,E"), Place("distance", 2, point=0, cluster=2), **style)


def squeezed(lines):
    return "".join(map(text_of, lines)).replace(" ", "")


def test_the_signs_line_up():
    assert list(map(text_of, a_to_c2().lines(76)))[1:] == [
        "         = √((2 − 8)² + (2 − 19/3)²)",
        "         = √((−6)² + (−13/3)²)",
        "         = √(36 + 169/9)",
        "         = √(493/9)",
        "         ≈ 7.40",
    ]


def test_ascii():
    assert squeezed(a_to_c2(ascii=True).lines(76)).endswith("=sqrt(36+169/9)=sqrt(493/9)~=7.40")


def test_lines_are_joined_to_save_height():
    lines = a_to_c2().lines(76, 3)
    assert len(lines) == 3 and squeezed(lines) == squeezed(a_to_c2().lines(76))


@pytest.mark.parametrize("cells", [20, 33, 56, 76])
@pytest.mark.parametrize("name", ["iris", "four features", "thousands"])
def test_no_width_loses_a_character(name, cells):
    text = working(problem(name), Place("distance", 2))
    assert max(map(width, text.lines(cells))) <= cells
    assert squeezed(text.lines(cells)) == squeezed(text.lines(500))


def test_a_long_line_breaks_before_an_operator():
    lines = working(problem("iris"), Place("distance", 2)).lines(56)
    assert {text_of(line).split()[0] for line in lines[1:]} <= set("=≈+−")


def test_a_centroid_of_measured_data_is_given_in_decimals():
    def place(*values):
        return plain((Coordinates([Value(Number(value)) for value in values]),), Style())

    assert place(Fraction(3), Fraction(5, 3)) == "(3, 5/3)"
    assert place(Fraction(283, 15), Fraction(153)) == "about (18.87, 153)"
