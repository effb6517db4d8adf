"""An error is paid for once, and no file earns marks that its working does not."""

import pytest

from tests.practice.asked import ask, lost, verdicts
from tests.practice.student import Case, decimal
from tests.support.reference_kmeans import State
from tests.support.seeds import chances
from tracer.course.methods import pose
from tracer.model.place import Place
from tracer.practice.marking import mark

KMEANS = "problem: {method: kmeans, data: customers, k: 2, start: [A, E]}\n"
SINGLE = "problem: {method: hierarchy, data: customers, linkage: single, k: 2}\n"


def test_one_wrong_centroid_costs_one_mark(marked):
    carried = 0
    for chance in chances(12):
        work = Case.generated("kmeans", chance.randint(1, 2), chance.randrange(10_000)).worked()
        first = work.states[1]
        (x, y), other = first.centroids
        slipped = State(first.labels, [(x + 1, y - 2), other], first.faced)
        work.run = work.method.run(slipped)
        work.states = [work.states[0], *work.run.states]
        sizes = [state.labels.count(j) for state in work.states[2:] for j in (0, 1)]
        gaps = [min(gaps.values()) for state in work.states[2:] for gaps in state.faced.values()]
        if min(sizes) > 1 and min(gaps):
            found = [mark["verdict"] for mark in lost(marked(work.written(lambda value: decimal(value, 3))))]
            assert found[0] == "wrong" and set(found[1:]) <= {"carried"}, work.case.code
            carried += len(found) - 1
    assert carried


def test_a_wrong_distance_is_carried_into_the_choice_the_means_and_the_wcss(marked):
    working = """
iterations:
  - distances: {C: [9.5, 6.40]}
    clusters: [[A, B], [C, D, E, F]]
    centroids: [[2.5, 1.5], [7, 5.25]]
wcss: 29.75"""
    expected = [("distance", "wrong"), *((step, "carried") for step in ("assign", "update", "update", "wcss"))]
    assert verdicts(marked(KMEANS + working)) == expected


def test_a_wrong_join_is_carried_into_its_height_and_the_next_join(marked):
    working = "merges:\n  - {join: [A, D], height: 6.40}\n  - {join: [D, B], height: 1.41}\n"
    assert verdicts(marked(SINGLE + working)) == [("closest", "wrong"), ("merge", "carried"), ("closest", "carried")]


def test_a_wrong_join_is_marked_in_a_matrix_that_no_points_could_give(marked):
    problem = "problem: {method: hierarchy, data: 'A B C; A 0 9 1; B 9 0 2; C 1 2 0', linkage: centroid}\n"
    assert verdicts(marked(problem + "merges: [{join: [A, B]}, {height: 5}]")) == [
        ("closest", "wrong"),
        ("merge", "wrong"),
    ]


def test_a_wrong_curve_is_carried_into_the_choice_of_k(marked):
    working = "problem: {method: elbow, data: customers, max-k: 4}\ncurve: [75.5, 44, 3.67, 2]\nk: 3"
    assert [mark["verdict"] for mark in lost(marked(working))][-2:] == ["wrong", "carried"]


def test_wrong_labels_are_carried_into_the_wcss(marked):
    for fixed in (False, True):
        marks = lost(marked(KMEANS + "labels: [0, 0, 1, 1, 1, 1]\nwcss: 29.75", fixed))
        assert [mark["verdict"] for mark in marks if mark["verdict"] != "missing"] == ["wrong", "carried"]


@pytest.mark.parametrize(
    "working",
    [
        "iterations: [{centroids: [[4, 2]]}, {distances: {C: [0]}}]",
        "iterations: [{clusters: [[A], [B, C, D, E, F]], centroids: [[2, 2]]}]",
        "iterations: [{distances: {C: [1, 1]}, clusters: [[], [C]]}]",
        "labels: [1, 2, 3, 4, 5, 6]\nwcss: 0",
    ],
)
def test_nothing_is_carried_into_a_step_that_was_made_trivial(marked, working):
    assert {mark["verdict"] for mark in lost(marked(KMEANS + working))} == {"wrong"}


def test_a_trivial_step_is_explained_and_given_no_slip(cli, marked):
    record = marked(KMEANS + "iterations: [{centroids: [[4, 2]]}, {distances: {C: [0]}}]")
    assert verdicts(record)[-1] == ("distance", "wrong") and "nothing to work out" in cli("mark", "answers.yaml").out


def test_one_place_is_asked_for_again_but_counts_on_paper_if_correctly_rounded(marked):
    problem = pose("kmeans", "customers", {"start": "A,E"})
    distance, update = Place("distance", 1, point=0, cluster=2), Place("update", 1, cluster=1)
    assert [ask(problem, distance, text) for text in ("7.8", "7.9", "7.2", "8")] == ["again", "again", "wrong", "wrong"]
    assert ask(problem, update, "(3, 1.7)") == "again"
    on_paper = [mark(problem, {distance: text})[0].score for text in ("7.8", "7.9", "8")]
    assert on_paper == [1, 0, 0]
    rough = "iterations: [{centroids: [[3, 1.7], [8, 6.3]]}, {distances: {A: [1.04, 7.38]}}]\nwcss: 5.3"
    assert lost(marked(KMEANS + rough)) == []
    assert verdicts(marked(KMEANS + "iterations: [{centroids: [[3, 1.6]]}]")) == [("update", "wrong")]


def test_in_an_exam_a_centroid_is_named_so_order_matters():
    answers = {Place("assign", 1, point=row): "C2" if row < 3 else "C1" for row in range(6)}
    assert mark(pose("kmeans", "customers", {"start": "A,E"}), answers)[0].score == 0


def test_one_point_astray_costs_one_mark_in_any_order(marked):
    assert verdicts(marked(KMEANS + "iterations: [{clusters: [[C, D, E, F], [A, B]]}]")) == [("assign", "not-nearest")]


def test_an_error_past_the_last_marked_iteration_is_not_carried(marked):
    working = Case.generated("kmeans-2-4817").worked().written()
    working["iterations"].append({"centroids": [[2.5, 7.5], [8, 5]]})
    assert verdicts(marked(working | {"wcss": 22}, fixed=True)) == [("wcss", "wrong")]


@pytest.mark.parametrize(("labels", "score"), [("1 1 1 0 0 0", 6), ("1 2 3 4 5 6", 2), ("1 1 1 1 1 1", 3)])
def test_labels_earn_a_mark_for_each_point_in_its_own_cluster(marked, labels, score):
    assert marked(f"{KMEANS}labels: {labels}", fixed=True)["score"] == score


@pytest.mark.parametrize("working", ["", "iterations: [{}, {}, {}, {}]", "wcss: []"])
def test_an_empty_script_earns_nothing(marked, working):
    record = marked(KMEANS + working, fixed=True)
    assert record["score"] == 0 and {mark["verdict"] for mark in record["marks"]} == {"missing"}


def test_naming_every_point_is_not_a_join(marked):
    record = marked(SINGLE + "merges:\n" + "  - {join: [A, B, C, D, E, F]}\n" * 4)
    assert record["score"] == 0
