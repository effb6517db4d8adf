"""A hierarchy's joins and heights: which are called right, and what a wrong one is blamed on."""

import pytest

from tests.practice.asked import verdicts
from tests.practice.test_wording import feedback, question

MATRIX = "A B C D E; A 0 17 16 13 14; B 17 0 3 16 9; C 16 3 0 13 8; D 13 16 13 0 11; E 14 9 8 11 0"
"""Average linkage joins BC at 3, BCE at 8.5 and AD at 13, since D is 40/3 from BCE.

Single linkage has D at 11 from BCE, and weighted at (14.5 + 11)/2 = 12.75, so both join those in place of AD.
"""
WARD = "A(1,1) B(2,1) C(4,3) D(5,4)"
"""AB adds 0.5 to the WCSS and CD adds 1. All four have 10 + 6.75, which is 15.25 more."""


def averaged(*merges):
    first = "{join: B C, height: 3}, {join: BC E, height: 8.5}"
    return f"problem: {{method: hierarchy, data: '{MATRIX}', linkage: average}}\nmerges: [{first}, {', '.join(merges)}]"


@pytest.mark.parametrize("join", ["A BCDE", "A B", "[A, [B, C, D, E]]", "'{A} and {B, C, D, E}'"])
def test_a_last_join_of_other_clusters_is_carried(marked, join):
    last = marked(averaged("{join: BCE D}", f"{{join: {join}}}"))["marks"][-1]
    assert (last["verdict"], last["given"], last["expected"]) == ("carried", [["A"], [*"BCDE"]], [[*"AD"], [*"BCE"]])


def test_the_right_clusters_in_full_are_right_even_after_a_wrong_merge(marked):
    last = marked(averaged("{join: BCE D}", "{join: AD BCE}"))["marks"][-1]
    assert last["verdict"] == "right" and last["given"] == last["expected"] == [[*"AD"], [*"BCE"]]


def test_the_right_points_on_the_wrong_sides_are_wrong(marked):
    last = marked(averaged("{join: A D}", "{join: AB CDE}"))["marks"][-1]
    assert (last["verdict"], last["given"]) == ("wrong", [[*"AB"], [*"CDE"]])


def test_a_tied_join_is_its_own_expected_answer(marked):
    (mark,) = marked("problem: {method: hierarchy, data: A=0 B=1 C=5 D=6}\nmerges: [{join: C D}]")["marks"]
    assert mark["verdict"] == "right" and mark["given"] == mark["expected"] == [["C"], ["D"]]


@pytest.mark.parametrize(("height", "linkage"), [(12.75, "weighted"), (11, "single"), (99, "single")])
def test_a_wrong_join_is_blamed_on_the_linkage_that_gives_its_height(cli, height, linkage):
    assert f"as {linkage} linkage would" in feedback(cli, averaged(f"{{join: BCE D, height: {height}}}"))


def test_a_ward_question_defines_its_height_and_the_rise_is_paid_for_once(cli, marked):
    assert "The height is √(2 × the rise in WCSS)" in question(cli, "hierarchy", WARD, "--linkage", "ward")
    merges = [{"join": join, "height": rise} for join, rise in (("A B", 0.5), ("C D", 1), ("A C", 15.25))]
    record = marked({"problem": {"method": "hierarchy", "data": WARD, "linkage": "ward"}, "merges": merges})
    assert (record["score"], record["out_of"], verdicts(record)) == (5, 6, [("merge", "rise-as-height")] * 3)
