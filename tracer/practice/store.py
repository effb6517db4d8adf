"""A student's attempts and unfinished exams, in SQLite. A storage problem is reported and never raised.

Every change goes to a copy in memory and to the file, and questions are answered from the copy. A change that the
file refuses is offered again with the next one, so each is written to be harmless when repeated.
"""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any
from uuid import uuid4
from weakref import finalize

from msgspec import Struct
from platformdirs import user_data_path

from tracer.practice.store_file import (
    DAMAGED,
    FAILURES,
    NEWER,
    TABLES,
    VERSION,
    UnusableError,
    check,
    create,
    diagnose,
    is_blank,
    put,
    salvage,
    version_in_header,
)

PATIENCE = 10.0
"""Seconds to wait for another terminal to finish writing."""

# Closing any handle on a file drops all of a process's locks on it, so threads must take turns.
_TURN = Lock()

_Change = Callable[[sqlite3.Connection], object]


class Attempt(Struct, frozen=True):
    topic: str
    code: str
    level: int
    score: int
    out_of: int
    slips: tuple[str, ...]
    when: float
    """Unix time."""


class SavedExam(Struct, frozen=True):
    id: int
    seed: int
    codes: tuple[str, ...]
    seconds: float
    """The time allowed."""
    used: float
    answers: Mapping[str, str]


class Store:
    def __init__(self) -> None:
        home = os.environ.get("CLUSTER_TRACER_HOME") or user_data_path("cluster-tracer", appauthor=False)
        self.path = Path(home) / "progress.sqlite3"
        self.trouble: str | None = None
        self._unsaved: list[_Change] = []
        self._intact = True
        self._copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        finalize(self, self._copy.close)
        create(self._copy)
        with _TURN:
            self._refresh()

    def record(self, attempt: Attempt) -> None:
        row = _attempt_row(attempt)
        self._write(lambda db: put(db, "attempts", [row]))

    def attempts(self) -> list[Attempt]:
        """Oldest first."""
        with self._reading() as db:
            rows = db.execute("SELECT * FROM attempts ORDER BY time, rowid")
            return [
                Attempt(topic, code, level, score, out_of, tuple(json.loads(slips)), when)
                for _, topic, code, level, score, out_of, slips, when in rows
            ]

    def begin_exam(self, seed: int, codes: Iterable[str], seconds: float) -> SavedExam:
        # A random id needs no file to be told apart from those of other terminals.
        exam = SavedExam(int.from_bytes(os.urandom(7)), seed, tuple(codes), seconds, 0.0, {})
        row = exam.id, str(seed), json.dumps(exam.codes), seconds, 0.0, time.time(), 0
        self._write(lambda db: put(db, "exams", [row], "IGNORE"))
        return exam

    def unfinished_exams(self) -> list[SavedExam]:
        """Newest first."""
        with self._reading() as db:
            rows = db.execute("SELECT * FROM exams WHERE NOT finished ORDER BY begun DESC, rowid DESC").fetchall()
            answers = "SELECT key, text FROM answers WHERE exam = ? ORDER BY rowid"
            return [
                SavedExam(id_, int(seed), tuple(json.loads(codes)), seconds, used, dict(db.execute(answers, [id_])))
                for id_, seed, codes, seconds, used, *_ in rows
            ]

    def save_answer(self, exam_id: int, key: str, text: str) -> None:
        """It is on the disk when this returns, unless there is `trouble`."""
        # Bytes that a terminal could not decode arrive as lone surrogates, which SQLite cannot hold.
        values = key, text.encode(errors="replace").decode(), exam_id
        sql = "INSERT OR REPLACE INTO answers SELECT id, ?, ? FROM exams WHERE id = ? AND NOT finished"
        self._write(lambda db: db.execute(sql, values))

    def save_clock(self, exam_id: int, used: float) -> None:
        """The clock never goes back."""
        sql = "UPDATE exams SET used = :used WHERE id = :id AND used < :used"
        self._write(lambda db: db.execute(sql, {"used": used, "id": exam_id}))

    def finish_exam(self, exam_id: int, attempts: Iterable[Attempt]) -> None:
        """Only the first terminal to finish an exam records its attempts."""
        rows = [_attempt_row(attempt) for attempt in attempts]

        def finish(db: sqlite3.Connection) -> None:
            if db.execute("UPDATE exams SET finished = 1 WHERE id = ? AND NOT finished", [exam_id]).rowcount:
                db.execute("DELETE FROM answers WHERE exam = ?", [exam_id])
                put(db, "attempts", rows)

        self._write(finish)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with _TURN:
            self._refresh()
            yield self._copy

    def _refresh(self) -> None:
        """Take in what other terminals have written. What a failing file no longer gives is kept."""
        found: dict[str, list[Any]] = {}
        try:
            self._read_into(found)
            self._intact = True
        except FAILURES as error:
            self._intact = False
            self._report(error)
        for table, rows in found.items():
            if self._intact:
                self._copy.execute(f"DELETE FROM {table}")
            put(self._copy, table, rows)
        for change in self._unsaved:
            change(self._copy)

    def _read_into(self, found: dict[str, list[Any]]) -> None:
        if (version := version_in_header(self.path)) is None:
            return
        # Only a connection that may write can undo the half-made change that a crash leaves.
        with self._connect("rw" if version == VERSION else "ro") as db:
            db.execute("PRAGMA query_only = ON")
            db.execute("PRAGMA writable_schema = ON")  # Or SQLite refuses all of a file that was cut short.
            db.execute("BEGIN")
            if is_blank(db):
                return
            complete = True
            for table in TABLES:
                found[table], whole = salvage(db, table)
                complete &= whole
            check(db)
            if not complete:
                raise UnusableError(*DAMAGED)

    def _write(self, change: _Change) -> None:
        with _TURN:
            if not self._intact:
                self._refresh()
            change(self._copy)
            try:
                if self._intact:
                    self._commit([*self._unsaved, change])
                    self._unsaved.clear()
                    return
            except FAILURES as error:
                self._report(error)
            self._unsaved.append(change)

    def _commit(self, changes: Iterable[_Change]) -> None:
        """All or none: a connection that is closed before COMMIT rolls back."""
        if (version_in_header(self.path) or VERSION) > VERSION:
            raise UnusableError(*NEWER)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._connect("rwc") as db:
            db.execute("PRAGMA synchronous = EXTRA")  # FULL can lose the last commit in a power cut.
            db.execute("BEGIN IMMEDIATE")
            if is_blank(db):
                create(db)
            check(db)
            for change in changes:
                change(db)
            db.execute("COMMIT")

    def _connect(self, mode: str) -> closing[sqlite3.Connection]:
        # A lock that outlasted one wait must not hold up every later answer.
        timeout = PATIENCE / 50 if self.trouble else PATIENCE
        uri = f"{self.path.absolute().as_uri()}?mode={mode}"
        return closing(sqlite3.connect(uri, timeout=timeout, isolation_level=None, uri=True))

    def _report(self, error: Exception) -> None:
        cause, remedy = diagnose(error)
        self.trouble = f"The progress file {self.path} {cause}, so this run's work may not be saved. {remedy}."


def _attempt_row(attempt: Attempt) -> tuple[object, ...]:
    marks = attempt.level, attempt.score, attempt.out_of
    return uuid4().hex, attempt.topic, attempt.code, *marks, json.dumps(attempt.slips), attempt.when
