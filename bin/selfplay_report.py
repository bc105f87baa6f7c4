"""The report that `oneply selfplay` keeps beside its net."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from oneply.bin.page import Page


def write_selfplay_report(path: Path, title: str, rounds: Sequence[Mapping[str, Any]]) -> None:
    page = Page(title)
    page.paragraph(
        "Each round's net plays the best so far, and replaces it if it passes the gate. Each new"
        " best net then plays the baselines. Those games use no search."
    )
    baselines = list(dict.fromkeys(name for x in rounds for name in x.get("scores", ())))
    with page.chart("Strength of the best net", "Games of self-play", "Score") as axes:
        for name in baselines:
            points = [
                (x["games"], x["scores"][name]) for x in rounds if name in x.get("scores", ())
            ]
            axes.plot(*zip(*points, strict=True), marker=".", label=f"against {name}")
        axes.set_ylim(-0.03, 1.03)
    with page.chart("Training loss", "Games of self-play", "Loss") as axes:
        axes.plot([x["games"] for x in rounds[1:]], [x["loss"] for x in rounds[1:]], marker=".")

    def share(score: float | None) -> str:
        return "" if score is None else f"{score:.0%}"

    page.table(
        ("round", "games", "core minutes", "against the best", *baselines),
        (
            [x["round"], f"{x['games']:,}", f"{x['core minutes']:.1f}", share(x.get("gate"))]
            + [share(x.get("scores", {}).get(name)) for name in baselines]
            for x in rounds
        ),
    )
    page.write(path)
