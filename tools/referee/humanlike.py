#!/usr/bin/env python3
"""Compares how two groups of QuakeWorld players move and look about, from server demos.

  humanlike.py PEOPLE OTHERS [--json]    each a folder of demos

Live play is resampled to 10 Hz and cut into windows of 10 s, each described by 16 features. For
each feature:
  people, others  the mean over windows
  range           the lowest and highest mean of one person with two minutes of play or more
  gap             others - people, in standard deviations of people's windows
  alone           told_apart with this feature only
told_apart is the balanced accuracy of a logistic regression on windows from a demo, and from
players, that it was not trained on: 1 is always right, 0.5 or less a guess. with_squares also
sees a wrong spread about the right mean. mean_gap is the mean size of the gaps, and still moves
when the other two are stuck at 1. The controls are told_apart among the people: for random
halves of them, and for each one who is in two demos against the rest. lightning is the share of
the lightning gun's shots that hit, from the server's own record of each hit.
"""

import argparse
import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

sys.dont_write_bytecode = True
import mvd  # noqa: E402
from mvd import Floats  # noqa: E402

Flags = NDArray[np.bool_]

RATE = 10  # samples a second: a third of the slowest demo's frame rate
WINDOW = 10 * RATE
SPAN = 4  # the steps that one sample's differences reach over
SETTLE = 0.2  # seconds dropped after a teleport or a spawn, as the view snaps a ping later
MOVING = 100  # units a second; below it the direction of travel means little
FEATURES = (
    "speed_median",
    "speed_p90",
    "share_over_340",
    "share_over_400",
    "share_standing",
    "jumps_per_min",
    "reversals_per_min",
    "view_off_travel_deg",
    "yaw_speed_median",
    "yaw_speed_p95",
    "yaw_flips_per_min",
    "yaw_jerk_ratio",
    "share_view_still",
    "pitch_mean",
    "pitch_spread",
    "pitch_speed_median",
)


@dataclass(frozen=True)
class Windows:
    """A row of features for each window, and where it came from."""

    values: Floats
    demo: NDArray[np.str_]
    player: NDArray[np.str_]

    def only(self, keep: Flags) -> "Windows":
        return Windows(self.values[keep], self.demo[keep], self.player[keep])

    def __add__(self, other: "Windows") -> "Windows":
        return Windows(
            *(
                np.concatenate(pair)
                for pair in zip(vars(self).values(), vars(other).values(), strict=False)
            )
        )


def between(first: Floats, second: Floats) -> Floats:
    """The size of the angle between two headings, in degrees."""
    return np.abs((first - second + 180) % 360 - 180)


def unbroken(track: mvd.Track, clock: Floats) -> Flags:
    """For each run of SPAN steps, whether the player was alive in a match throughout, and did
    not teleport.
    """
    gap, step = np.diff(track.time), np.linalg.norm(np.diff(track.position, axis=0), axis=1)
    live = track.alive & track.in_match
    broken = ~live[:-1] | ~live[1:] | (gap > 0.15) | (step > 48 + 1200 * gap)
    so_far = np.concatenate([[0], np.cumsum(broken)])
    start, end = (
        np.interp(times, track.time, so_far) for times in (clock[:-SPAN] - SETTLE, clock[SPAN:])
    )
    return np.asarray(start == end)


def samples(track: mvd.Track) -> dict[str, Floats]:
    """Motion at RATE. Differences are taken first and breaks dropped after, so a window may span
    a death.
    """
    clock = np.arange(track.time[0], track.time[-1], 1 / RATE)
    series = (*track.position.T[:2], track.view[:, 0], np.unwrap(track.view[:, 1], period=360))
    x, y, pitch, yaw = (np.interp(clock, track.time, values) for values in series)
    velocity = (
        ((x + 1j * y)[2:] - (x + 1j * y)[:-2]) * RATE / 2
    )  # over 0.2 s, as frame times are rough
    speed, heading = np.abs(velocity), np.degrees(np.angle(velocity))
    back = (between(heading[2:], heading[:-2]) > 120) & (np.minimum(speed[2:], speed[:-2]) > MOVING)
    turn = np.diff(yaw) * RATE
    before, now, after = turn[:-3], turn[1:-2], turn[2:-1]
    jumps = np.histogram([time for time, what in track.actions if what == "jump"], clock)[0]
    columns = {
        "speed": speed[1:-1],
        "jump": jumps[1:-2],
        "reversal": back & ~np.roll(back, 1),
        "off_travel": between(yaw[2:-2], heading[1:-1]),
        "yaw_speed": np.abs(now),
        "yaw_flip": (before * now < 0) & (np.minimum(np.abs(before), np.abs(now)) > 10),
        "yaw_jerk": np.abs(after - 2 * now + before),
        "pitch": pitch[2:-2],
        "pitch_speed": np.abs(np.diff(pitch))[1:-2] * RATE,
    }
    keep = unbroken(track, clock)
    return {name: values[keep].astype(float) for name, values in columns.items()}


def describe(window: dict[str, Floats]) -> Floats:
    """FEATURES, in their order. Plain running is 320 units a second, so only 340 and more shows
    skill.
    """
    speed, yaw_speed, pitch_speed, minute = (
        window["speed"],
        window["yaw_speed"],
        window["pitch_speed"],
        60 * RATE,
    )
    return np.array(
        [
            *np.percentile(speed, [50, 90]),
            np.mean(speed > 340),
            np.mean(speed > 400),
            np.mean(speed < 20),
            window["jump"].mean() * minute,
            window["reversal"].mean() * minute,
            window["off_travel"][speed > MOVING].sum() / max(np.count_nonzero(speed > MOVING), 1),
            *np.percentile(yaw_speed, [50, 95]),
            window["yaw_flip"].mean() * minute,
            window["yaw_jerk"].mean() / max(float(yaw_speed.mean()), 1),
            np.mean(yaw_speed + pitch_speed < 0.5),
            window["pitch"].mean(),
            window["pitch"].std(),
            np.median(pitch_speed),
        ]
    )


def cut(track: mvd.Track, demo: str) -> Windows:
    """A track's windows, less those without any motion: a pause, or a player who is away."""
    columns = samples(track)
    starts = range(0, len(columns["speed"]) - WINDOW + 1, WINDOW)
    windows = [
        {name: values[start : start + WINDOW] for name, values in columns.items()}
        for start in starts
    ]
    rows = [
        describe(window) for window in windows if window["speed"].any() or window["yaw_speed"].any()
    ]
    player = f"{demo}:{track.name}" if track.is_bot else track.name.lower()
    return Windows(
        np.reshape(rows, (-1, len(FEATURES))), np.full(len(rows), demo), np.full(len(rows), player)
    )


def load(paths: list[Path]) -> Windows:
    parts = [
        cut(track, str(path))
        for path in paths
        for track in mvd.read(path).tracks
        if np.ptp(track.time) > WINDOW / RATE
    ]
    if not parts:
        raise mvd.DemoError("no play in the demos")
    return sum(parts[1:], parts[0])


def demos_in(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*.mvd"), *folder.glob("*.mvd.gz")])


def lightning(paths: list[Path]) -> dict[str, float]:
    counts = [mvd.read(path).lightning for path in paths]
    hits, shots = (sum(count[n] for count in counts if count[0]) for n in (0, 1))
    return {"lightning": round(hits / max(shots, 1), 3), "lightning_shots": shots}


def predict(train: Floats, labels: Flags, test: Floats) -> Flags:
    """Logistic regression by Newton's method, on standard scores, with a ridge and classes of
    equal weight.
    """
    mean, spread = train.mean(axis=0), train.std(axis=0) + 1e-9
    known, unknown = (
        np.column_stack([(rows - mean) / spread, np.ones(len(rows))]) for rows in (train, test)
    )
    weight = 0.5 / np.where(labels, labels.mean(), 1 - labels.mean())
    beta = np.zeros(known.shape[1])
    for _ in range(12):
        chance = 0.5 + 0.5 * np.tanh(known @ beta / 2)
        curvature = (known.T * weight * chance * (1 - chance)) @ known + np.eye(len(beta))
        beta += np.linalg.solve(curvature, known.T @ (weight * (labels - chance)) - beta)
    return np.asarray(unknown @ beta > 0)


def told_apart(first: Windows, second: Windows, features: slice | list[int] = slice(None)) -> float:
    """Each demo is judged by a model that saw neither it nor, unless that is all its side has,
    its players.
    """
    both = first + second
    values, labels = both.values[:, features], np.arange(len(both.demo)) >= len(first.demo)
    right = np.zeros(len(labels), bool)
    for demo in np.unique(both.demo):
        test = both.demo == demo
        train = ~np.isin(both.player, both.player[test])
        for side in (labels, ~labels):
            if not (train & side).any():
                train |= side & ~test
            if not (train & side).any():
                raise mvd.DemoError("each group needs at least two demos")
        right[test] = predict(values[train], labels[train], values[test]) == labels[test]
    return round(float(right[labels].mean() + right[~labels].mean()) / 2, 3)


def controls(people: Windows, draws: int = 40) -> dict[str, Any]:
    names, random = np.unique(people.player), np.random.default_rng(0)
    halves = [np.isin(people.player, random.permutation(names)[::2]) for _ in range(draws)]
    scores = [told_apart(people.only(half), people.only(~half)) for half in halves]
    regulars = {
        str(name): people.player == name
        for name in names
        if len(set(people.demo[people.player == name])) > 1
    }
    return {
        "halves": round(float(np.mean(scores)), 3),
        "halves_5_to_95": np.percentile(scores, [5, 95]).round(3).tolist(),
        "one_person": {
            name: told_apart(people.only(~own), people.only(own)) for name, own in regulars.items()
        },
    }


def with_squares(people: Windows, others: Windows) -> float:
    """told_apart when each feature's squared distance from people's mean is a feature too."""
    mean = people.values.mean(axis=0)
    first, second = (
        replace(group, values=np.hstack([group.values, (group.values - mean) ** 2]))
        for group in (people, others)
    )
    return told_apart(first, second)


def compare(people: Windows, others: Windows) -> list[dict[str, Any]]:
    """A row for each feature, then one for the whole."""
    names, counts = np.unique(people.player, return_counts=True)
    if np.count_nonzero(counts >= 12) < 4:
        raise mvd.DemoError("needs at least four people with two minutes of play")
    persons = np.array(
        [people.values[people.player == name].mean(axis=0) for name in names[counts >= 12]]
    )
    low, high = persons.min(axis=0), persons.max(axis=0)
    ours, theirs = people.values.mean(axis=0), others.values.mean(axis=0)
    gaps = (theirs - ours) / people.values.std(axis=0)
    rows = [
        {
            "feature": name,
            "people": round(ours[n], 3),
            "range": [round(low[n], 3), round(high[n], 3)],
            "others": round(theirs[n], 3),
            "gap": round(gaps[n], 2),
            "alone": told_apart(people, others, [n]),
        }
        for n, name in enumerate(FEATURES)
    ]
    return [
        *rows,
        {
            "told_apart": told_apart(people, others),
            "with_squares": with_squares(people, others),
            "mean_gap": round(np.abs(gaps).mean(), 2),
            "features_in_range": int(np.sum((low <= theirs) & (theirs <= high))),
            "windows": [len(people.demo), len(others.demo)],
            "control": controls(people),
        },
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("people", type=Path)
    parser.add_argument("others", type=Path)
    parser.add_argument("--json", action="store_true", help="a line of JSON for each row")
    args = parser.parse_args()
    try:
        *rows, whole = compare(load(demos_in(args.people)), load(demos_in(args.others)))
    except (mvd.DemoError, OSError) as problem:
        sys.exit(f"humanlike: {problem}")
    if not args.json:
        print(f"{'feature':22}{'people':>9}{'range':>19}{'others':>9}{'gap':>7}{'alone':>7}")
    for row in rows:
        spread = "{:.3g} to {:.3g}".format(*row["range"])
        line = "{feature:22}{people:9.3g}{0:>19}{others:9.3g}{gap:+7.2f}{alone:7.2f}".format(
            spread, **row
        )
        print(json.dumps(row) if args.json else line)
    print(json.dumps(whole | lightning(demos_in(args.others))))


if __name__ == "__main__":
    main()
