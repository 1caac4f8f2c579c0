"""`sangar campaign`: group campaigns from a shell, acting as master."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from uuid import UUID

import typer

from sangar.core.errors import InputError

if TYPE_CHECKING:
    from sangar.campaign.model import Campaign, Formation
    from sangar.campaign.operations.base import Operation
    from sangar.campaign.orders import Order

AsJson = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]
Company = Annotated[str, typer.Argument(metavar="COMPANY", help="A company's id, such as rifles-a.")]
File = Annotated[Path, typer.Argument(metavar="FILE")]
Which = Annotated[
    str | None, typer.Option("--campaign", metavar="ID", help="Its id or title. The newest, unless given.")
]
app = typer.Typer(help="Run a group campaign as its master.", no_args_is_help=True)


@contextmanager
def _database() -> Iterator[None]:
    """Whatever the campaign refuses is bad input."""
    from sangar.core.explain import Refusal
    from sangar.web.database import open_database

    open_database()
    try:
        yield
    except Refusal as refusal:
        raise InputError(str(refusal)) from None


def _chosen(which: str | None) -> tuple[UUID, "Campaign"]:
    from sangar.web.headquarters import store
    from sangar.web.headquarters.models import StoredCampaign

    listed = StoredCampaign.objects.filter(solo=False).order_by("-created").values_list("id", "summary")
    wanted = (which or "").strip().casefold()
    for id, summary in listed:
        if which is None or summary["title"].casefold() == wanted or (len(wanted) >= 4 and str(id).startswith(wanted)):
            return id, store.read(id)
    if which is None:
        raise InputError("there is no campaign yet; `sangar campaign demo` makes one")
    raise InputError(f"no campaign has the id or title {which[:80]!r}; `sangar campaign list` shows them")


def _order(company: "Formation") -> "Order":
    if company.order is None:
        cause = "has no mission in hand: its last is closed" if company.orders else "has no combat order"
        raise InputError(f"{company.name} {cause}")
    return company.order


def _perform(id: UUID, operation: "Operation") -> "Campaign":
    from sangar.campaign import chain, journal
    from sangar.web.headquarters import dispatch

    with dispatch.changing(id, chain.OWNER) as change:
        journal.perform(change.campaign, operation)
    return change.campaign


def _write(path: Path, content: bytes) -> None:
    from sangar.core.atomic import write_atomically

    try:
        write_atomically(path, content)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", str(path)) from None


def _answer(as_json: bool, data: Any, *lines: str) -> None:
    print(json.dumps(data) if as_json else "\n".join(lines))


@app.command()
def demo(as_json: AsJson = False) -> None:
    """Create Cyrenaica 1941: twelve companies, each with its first combat order."""
    with _database():
        from sangar.campaign import templates
        from sangar.web.headquarters import store

        id = store.create(campaign := templates.demo())
    companies = (f"  {each.id:14}{each.name}" for each in campaign.companies)
    data = {"companies": [each.id for each in campaign.companies]}
    _answer(as_json, data, f"{campaign.title} is campaign {str(id)[:8]}. Its companies:", *companies)


@app.command("list")
def list_campaigns(as_json: AsJson = False) -> None:
    """List the group campaigns, the newest first."""
    with _database():
        from sangar.web.headquarters import store
        from sangar.web.headquarters.models import StoredCampaign

        ids = StoredCampaign.objects.filter(solo=False).order_by("-created").values_list("id", flat=True)
        found = {str(id): store.read(id) for id in ids}
    data = [
        {"id": id, "title": each.title, "companies": [one.id for one in each.companies]} for id, each in found.items()
    ]
    lines = [f"{id[:8]}  {each.title}, {len(each.companies)} companies" for id, each in found.items()]
    _answer(as_json, data, *(lines or ["There is no campaign yet."]))


@app.command()
def roster(company: Company, which: Which = None, as_json: AsJson = False) -> None:
    """Show the roster of a company or a headquarters."""
    from sangar.campaign import rosters

    with _database():
        _, campaign = _chosen(which)
    found = rosters.roster(campaign, campaign.formation(company))
    under = f", understrength by {found.strength.needed}" * found.strength.under
    own, attached = (
        [f"  {row.piece.label:36}{row.remark}".rstrip() for row in rows] for rows in (found.rows, found.attached)
    )
    heading = f"{found.formation.name}: {found.strength}{under}, ELR {found.elr}"
    _answer(as_json, found.as_data(), heading, *own, *(["Temporarily Attached:", *attached] if attached else ()))


@app.command("report-form")
def report_form(
    company: Company,
    out: Annotated[Path, typer.Option(metavar="FILE", help="An .xlsx workbook, or a .csv file.")],
    secondary: Annotated[bool, typer.Option("--secondary", help="For the secondary mission.")] = False,
    which: Which = None,
    as_json: AsJson = False,
) -> None:
    """Write the report form for a company's mission."""
    from sangar.campaign.operations.reporting import check_filing
    from sangar.campaign.reports import Part
    from sangar.campaign.workbooks.form import form_csv, form_workbook

    with _database():
        _, campaign = _chosen(which)
        order = _order(campaign.formation(company))
        check_filing(campaign, order, part := Part.SECONDARY if secondary else order.owes or Part.PRIMARY)
    _write(out, (form_csv if out.suffix.lower() == ".csv" else form_workbook)(campaign, order, part))
    _answer(
        as_json, {"file": str(out), "order": order.id, "part": part}, f"The form for the {part} mission is in {out}"
    )


@app.command("import-report")
def import_report(
    company: Company,
    file: File,
    preview: Annotated[bool, typer.Option("--preview", help="Show what it would change, and change nothing.")] = False,
    which: Which = None,
    as_json: AsJson = False,
) -> None:
    """File a report form that has been filled in."""
    from sangar.campaign.casualties import report_changes
    from sangar.campaign.operations.reporting import FileReport, check_filing
    from sangar.campaign.workbooks import grids, upload
    from sangar.core.textfiles import read_bytes

    with _database():
        id, campaign = _chosen(which)
        read = upload.read_report(campaign, campaign.formation(company), read_bytes(file, grids.MAX_BYTES), str(file))
        check_filing(campaign, read.order, read.part)
        changes = report_changes(campaign, read.order, read.part, read.report)
        if not preview:
            _perform(id, FileReport(read.order.id, read.report, read.part))
    data = {"order": read.order.id, "part": read.part, "result": read.report.result, "filed": not preview}
    lines = (*changes, *(f"Not read: {each}" for each in read.unread), "Nothing is filed." if preview else "Filed.")
    _answer(as_json, data | {"changes": changes, "unread": read.unread}, *lines)


@app.command()
def refit(company: Company, which: Which = None, as_json: AsJson = False) -> None:
    """Refit a company that has reported, taking the default at every choice."""
    from sangar.campaign import rosters, sheets
    from sangar.campaign.operations.reporting import TakeDefaults

    with _database():
        id, campaign = _chosen(which)
        order = _order(campaign.formation(company))
        if order.owes:
            cause = f"{campaign.formation(company).name} must first report on its {order.owes} mission"
            raise InputError(f"{cause}: see `sangar campaign report-form` and `import-report`")
        campaign = _perform(id, TakeDefaults(order.id))
    order, after = campaign.order(order.id), rosters.roster(campaign, campaign.formation(company))
    notes = [
        {"step": each.step, "text": each.text, "dice": each.dice, "rule": each.rule}
        for each in (order.refit.notes if order.refit else ())
    ]
    text = sheets.report_sheet(campaign, order).text
    _answer(
        as_json, {"order": order.id, "notes": notes, "roster": after.as_data()}, text, f"\nStrength: {after.strength}"
    )


@app.command()
def export(file: File, which: Which = None, as_json: AsJson = False) -> None:
    """Write a campaign's companies, rosters, reports and losses as an Excel workbook."""
    from sangar.campaign.chain import OWNER
    from sangar.campaign.workbooks.export import export_workbook

    with _database():
        _, campaign = _chosen(which)
    _write(file, export_workbook(campaign, OWNER, date.today()))
    _answer(as_json, {"file": str(file)}, f"{campaign.title} is in {file}")


@app.command()
def backup(
    file: File,
    which: Annotated[str | None, typer.Option("--campaign", metavar="ID", help="Only this one.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write every campaign to one file, with its pictures, games and accounts."""
    with _database():
        from sangar.web.headquarters import backups
        from sangar.web.headquarters.models import StoredCampaign

        if not (count := StoredCampaign.objects.count()):
            raise InputError("there is no campaign to back up")
        _write(file, backups.back_up(None if which is None else _chosen(which)[0]))
    count = count if which is None else 1
    said = f"{count} campaigns are" if count > 1 else "The campaign is"
    _answer(as_json, {"file": str(file), "campaigns": count}, f"{said} in {file}")


@app.command()
def restore(file: File, as_json: AsJson = False) -> None:
    """Bring back the campaigns of a backup. Nothing that is here is replaced."""
    from sangar.campaign.storage import MAX_BYTES
    from sangar.core.textfiles import read_bytes

    with _database():
        from sangar.web.headquarters import backups

        done = backups.restore(read_bytes(file, MAX_BYTES), str(file))
    campaigns = [{"id": str(each.id), "title": each.title, "outcome": each.outcome} for each in done.campaigns]
    _answer(as_json, {"campaigns": campaigns, "renamed": done.renamed}, *done.sentences)
