"""Checks that two sides found the same thing."""

import json

import numpy as np


def same_partition(ours, theirs):
    """Up to the numbering of the clusters."""
    return len(set(zip(ours, theirs, strict=True))) == len(set(ours)) == len(set(theirs))


def same_printed_partition(ours, theirs):
    """Ours is CSV with the cluster last, and theirs is a label on each line."""
    return same_partition([row.rpartition(",")[2] for row in ours.splitlines()[1:]], theirs.split())


def same_heights(ours, theirs):
    return np.allclose(np.sort(ours[:, 2]), np.sort(theirs[:, 2]))


def as_low(our_json, their_lines):
    """Each side draws its own starts, so ours must find each WCSS to within a few percent, or a lower one."""
    ours = [point["wcss"] for point in json.loads(our_json)["curve"]]
    return all(a < 1.05 * float(line.split()[0]) for a, line in zip(ours, their_lines.splitlines(), strict=True))
