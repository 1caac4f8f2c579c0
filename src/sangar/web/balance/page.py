"""A simulation's report as a page. It needs no server, so the command line writes it too."""

from pathlib import Path

from django.template.loader import render_to_string

from sangar.core.codec import Data
from sangar.core.errors import InputError
from sangar.simulation.order import CAVEAT, Played
from sangar.simulation.report import FAIR, MOST_LISTED, Report, Share, Tally
from sangar.web.database import set_up_django

_STYLE = Path(__file__).parent / "static" / "balance" / "report.css"
_MOST_COUNTERS = 8


def report_file(report: Report, run: str | None) -> str:
    """One file, with its maps and its style inside."""
    set_up_django()
    context = {"report": sections(report), "run": run, "style": _STYLE.read_text("utf-8")}
    return render_to_string("balance/report-file.html", context)


def sections(report: Report) -> Data:
    from sangar.web.balance.heat import heat  # its pictures need Django to be set up

    order, main = report.order, report.main
    try:
        drawn, no_map = heat(report), ""
    except InputError as error:  # a board has been taken away since
        drawn, no_map = None, str(error)
    return {
        "order": order,
        "caveat": CAVEAT,
        "verdict": report.verdict(),
        "played": main.games,
        "finished": main.finished,
        "period": report.period,
        "measure": report.measure,
        "fair": {"low": round(100 * FAIR[0]), "width": round(100 * (FAIR[1] - FAIR[0])), "high": round(100 * FAIR[1])},
        "rates": _rates(report, main),
        "mean_length": f"{main.mean_length:.1f}",
        "lengths": _lengths(main),
        "losses": [_losses(report, side) for side in order.sides],
        "heat": drawn,
        "no_map": no_map,
        "balances": [
            {"name": order.sides[side], "changes": changes, "effect": report.effect_words(side)}
            | {"rates": _rates(report, report.tallies[side]) if report.tallies[side].finished else []}
            for side, changes in order.balances.items()
        ],
        "unfinished": [_game(report, played) for played in report.unfinished[:MOST_LISTED]],
        "unfinished_count": len(report.unfinished),
        "lists": [_listed(report, balance) for balance in order.variants],
        "last": order.games - 1,
    }


def _rates(report: Report, tally: Tally) -> list[Data]:
    return [{"seat": seat, "wins": tally.wins[side], **_bar(tally.rate(side))} for side, seat in report.seats.items()]


def _bar(share: Share) -> Data:
    value, low, high = (round(100 * each) for each in share)
    return {"value": value, "low": low, "high": high, "width": high - low}


def _lengths(tally: Tally) -> list[Data]:
    counts = tally.length
    most = max(counts.values(), default=1)
    return [
        {
            "length": length,
            "games": games,
            "wins": [won[length] for won in tally.lengths.values()],
            "width": round(100 * games / most),
        }
        for length, games in sorted(counts.items())
    ]


def _losses(report: Report, side: str) -> Data:
    counters = report.main.losses(side)
    if rest := counters[_MOST_COUNTERS:]:
        counters = [*counters[:_MOST_COUNTERS], ("others", sum(count for _, count in rest))]
    return {
        "name": report.order.sides[side],
        "points": f"{report.main.mean(report.main.points[side]):.1f}",
        "counters": [(name, f"{count:.2f}") for name, count in counters],
    }


def _listed(report: Report, balance: str) -> Data:
    tally = report.tallies[balance]
    return {
        "heading": f"With the {report.order.sides[balance]} balance" if balance else "As written",
        "count": tally.games,
        "games": [_game(report, played) for played in sorted(tally.listed, key=lambda each: each.fixture)],
    }


def _game(report: Report, played: Played) -> Data:
    sides = report.order.sides
    return {
        "number": played.fixture.number,
        "balance": played.fixture.balance,
        "seed": report.seed(played),
        "winner": sides.get(played.winner or ""),
        "reason": played.reason,
        "length": played.length,
        "points": [played.tolls[side].points if played.winner else "" for side in sides],
        "replayable": bool(played.digest),
    }
