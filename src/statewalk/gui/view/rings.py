"""Lays a tree out in a disc of radius 1: the root in the middle, and a ring for each depth."""

from dataclasses import dataclass
from math import tau
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from statewalk.search.statemap import Numbers
from statewalk.support.i18n import _
from statewalk.support.work import Pacer, Progress, Work

Reals: TypeAlias = NDArray[np.float64]
Points: TypeAlias = NDArray[np.complex128]  # x + iy, so that turning is multiplying

_BY_DEPTH = 0.55  # of a ring's radius; the rest follows the share of nodes inside it, which opens the middle
_BAND = 0.8  # of the gap between rings; a crowded ring spreads over this much
_GOLDEN = 0.6180339887498949  # its multiples scatter as evenly as any can
_MOST_BRANCHING_RINGS = 5000
_THREAD_WIDTH, _SHORTEST_THREAD = 4, 12  # a tree so narrow and so deep is one thread with twigs


@dataclass(frozen=True)
class Rings:
    points: Points
    depths: Numbers
    radii: Reals  # of each depth's ring
    spacing: Reals  # between the nodes of each ring


def arranging(parents: Numbers, depths: Numbers, on_right: int | None = None) -> Work[Rings]:
    """Node 0 is the root, and parents come before their children. The disc is turned for `on_right`."""
    counts = np.bincount(depths)
    inside = np.cumsum(counts) - counts / 2 - 0.5
    radii = _BY_DEPTH * np.linspace(0, 1, len(counts)) + (1 - _BY_DEPTH) * np.sqrt(inside / len(depths))
    radii /= max(radii[-1], 0.5)
    gaps = np.gradient(radii) if len(radii) > 1 else np.ones(1)
    is_thread = len(counts) > _SHORTEST_THREAD and len(depths) < _THREAD_WIDTH * len(counts)
    if is_thread or len(counts) > _MOST_BRANCHING_RINGS:
        angles, distances = (yield from _drifting_angles(parents, depths)), radii[depths]
        spacing = gaps
    else:
        angles, ranks = yield from _branching(parents, depths, counts)
        along = tau * np.maximum(radii, gaps / tau) / counts
        bands = _BAND * gaps * np.clip(1 - 2 * along / gaps, 0, 1)
        distances = radii[depths] + bands[depths] * (ranks * _GOLDEN % 1 - 0.5)
        spacing = np.minimum(gaps, np.sqrt(along * np.maximum(along, bands)))
    turn = 0.0 if on_right is None else angles[on_right]
    reach = max(1.0, float(distances.max()))
    points = (distances / reach * np.exp(1j * (angles - turn))).astype(np.complex128)
    return Rings(points, depths, radii / reach, spacing / reach)


def _branching(parents: Numbers, depths: Numbers, counts: NDArray[np.intp]) -> Work[tuple[Reals, Reals]]:
    """Each node's angle, and its rank round its ring.

    A node's wedge is its share of the leaves, so children lie behind their parent and no branches cross.
    """
    layers = np.split(np.argsort(depths, kind="stable"), np.cumsum(counts)[:-1])
    leaves, pacer = np.zeros(len(parents)), Pacer()
    for depth in range(len(layers) - 1, -1, -1):
        layer = layers[depth]
        leaves[layer] = np.maximum(leaves[layer], 1)
        if depth:
            np.add.at(leaves, parents[layer], leaves[layer])
        if pacer.is_due():
            yield Progress(_("Mapping"), len(layers) - depth, 2 * len(layers))
    begins, ranks = np.zeros(len(parents)), np.zeros(len(parents))
    for depth, unsorted in enumerate(layers[1:], 1):
        layer = unsorted[np.argsort(begins[parents[unsorted]], kind="stable")]
        before = np.cumsum(leaves[layer]) - leaves[layer]
        is_eldest = np.append(True, np.diff(parents[layer]) != 0)
        begins[layer] = begins[parents[layer]] + before - np.maximum.accumulate(before * is_eldest)
        ranks[layer] = np.arange(len(layer))
        if pacer.is_due():
            yield Progress(_("Mapping"), len(layers) + depth, 2 * len(layers))
    return tau * (begins + leaves / 2) / leaves[0], ranks


def _drifting_angles(parents: Numbers, depths: Numbers) -> Work[Reals]:
    """Angles for a long thin tree: each child veers a little from its parent."""
    veer = np.random.default_rng(0).random(len(parents)) - 0.5
    angles: Reals = 1.1 * veer / np.sqrt(depths + 0.002 * depths.max() + 1)
    angles[0], above = 0, np.maximum(parents, 0)
    while above.any():  # summing up the tree by doubling, since it may be a million deep
        angles, above = angles + angles[above], above[above]
        yield Progress(_("Mapping"), int(np.count_nonzero(above == 0)), len(above))
    return angles


def arranging_two(parents: Numbers, depths: Numbers, is_backward: np.ndarray, ends: list[int]) -> Work[Rings]:
    """A search from both ends has two trees, side by side and turned to where they meet."""
    points, spacing = np.zeros(len(parents), complex), np.ones(depths.max() + 1)
    for side, members in ((1, ~is_backward), (-1, is_backward)):
        renumbered = (np.cumsum(members) - 1).astype(np.int32)
        end = next((int(renumbered[end]) for end in ends if members[end]), None)
        rings = yield from arranging(renumbered[parents[members]], depths[members], end)
        points[members] = side * (rings.points - 1) / 2
        spacing[: len(rings.spacing)] = np.minimum(spacing[: len(rings.spacing)], rings.spacing / 2)
    return Rings(points, depths, np.empty(0), spacing)
