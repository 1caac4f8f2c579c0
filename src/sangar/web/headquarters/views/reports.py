"""Reports: the form, the workbook there and back, corrections, and the refit."""

import hashlib
from dataclasses import replace

from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from sangar.campaign import journal, rosters, sheets
from sangar.campaign.casualties import aftermath, blank_report, force_for, report_changes
from sangar.campaign.corrections import Correct, consequences
from sangar.campaign.operations.reporting import FileReport, check_filing
from sangar.campaign.reports import Part, Report
from sangar.campaign.workbooks import grids
from sangar.campaign.workbooks.form import form_csv, form_workbook
from sangar.campaign.workbooks.upload import read_report
from sangar.campaign.workbooks.writing import XLSX
from sangar.core import codec
from sangar.core.codec import Data
from sangar.core.errors import InputError
from sangar.core.explain import Refusal
from sangar.web.headquarters import games, pictures
from sangar.web.headquarters.forms import fields
from sangar.web.headquarters.forms.base import explaining, status_of
from sangar.web.headquarters.forms.refit import AnswerForm
from sangar.web.headquarters.forms.report import ReportForm
from sangar.web.headquarters.models import StoredPicture
from sangar.web.headquarters.views.downloads import download
from sangar.web.headquarters.visits import BOTH, WRITE, Right, Visit, page

_PREVIEWED = "headquarters.upload"


def _about(visit: Visit, part: Part) -> Data:
    return {"order": visit.order, "formation": visit.formation, "part": part, "mission": visit.order.plan.mission(part)}


def _form(visit: Visit, start: Report) -> ReportForm:
    force = force_for(visit.campaign, visit.order, visit.part)
    return ReportForm(visit.order.company, force, start, visit.posted, visit.request.FILES or None)


def _untimely(visit: Visit) -> HttpResponse | None:
    try:
        check_filing(visit.campaign, visit.order, visit.part)
    except Refusal as refusal:
        messages.error(visit.request, str(refusal))
        return visit.go("refit" if visit.order.reports else "order", visit.order.id)
    return None


def _played(visit: Visit) -> Report | None:
    if visit.part in visit.order.reports:
        return None
    try:
        return games.played_report(visit.id, visit.campaign, visit.order, visit.part)
    except InputError as error:
        messages.warning(visit.request, f"The game cannot be opened, so it has filled in nothing: {error}")
        return None


@page(Right.COMMAND, BOTH)
def report(visit: Visit) -> HttpResponse:
    if visit.posted is None and (elsewhere := _untimely(visit)):
        return elsewhere
    order, part, played = visit.order, visit.part, _played(visit)
    form = _form(visit, played or blank_report(visit.campaign, order, part))
    if form.is_valid():
        with explaining(form):
            with visit.changing() as campaign:
                journal.perform(campaign, FileReport(order.id, form.report(), part), visit.actor)
                pictures.keep(visit.id, form.cleaned_data["photographs"])
            return visit.go("refit", order.id)
    return visit.show("report", status_of(form), form=form, played=played, **_about(visit, part))


@page(Right.COMMAND)
def workbook(visit: Visit) -> HttpResponse:
    if elsewhere := _untimely(visit):
        return elsewhere
    mission, name = (visit.campaign, visit.order, visit.part), f"report {visit.order.id} {visit.part}"
    if visit.request.GET.get("as") == "csv":
        return download(form_csv(*mission), name, "csv", "text/csv; charset=utf-8")
    return download(form_workbook(*mission), name, "xlsx", XLSX)


@page(Right.COMMAND, WRITE)
def upload(visit: Visit) -> HttpResponse:
    """It changes nothing. The page that it shows carries the report, signed, to `file_upload`."""
    campaign, order = visit.campaign, visit.order
    try:
        if (file := visit.request.FILES.get("file")) is None:
            raise InputError("Choose the workbook or CSV file that you filled in.")
        read = read_report(campaign, visit.formation, file.read(grids.MAX_BYTES + 1), file.name or "the report")
        check_filing(campaign, read.order, read.part)
        if read.order is not order:
            raise InputError("this is the form of another mission", file.name)
        changes = report_changes(campaign, order, read.part, read.report)
    except (InputError, Refusal) as error:
        return visit.show("upload", 400, problem=str(error), **_about(visit, order.owes or Part.PRIMARY))
    filing = signing.dumps(codec.dump(FileReport(order.id, read.report, read.part)), salt=_PREVIEWED, compress=True)
    return visit.show(
        "upload",
        read=read,
        changes=changes,
        filing=filing,
        again=read.part in order.reports,
        **_about(visit, read.part),
    )


@page(Right.COMMAND, WRITE)
def file_upload(visit: Visit) -> HttpResponse:
    try:
        filing = codec.load(FileReport, signing.loads(visit.posted.get("filing", ""), salt=_PREVIEWED))
        visit.perform(replace(filing, order=visit.order.id))
    except (signing.BadSignature, Refusal) as error:
        problem = str(error) if isinstance(error, Refusal) else "That preview is no longer good. Upload the file again."
        return visit.show("upload", 400, problem=problem, **_about(visit, visit.order.owes or Part.PRIMARY))
    return visit.go("refit", visit.order.id)


@page(Right.MASTER, BOTH)
def correct(visit: Visit) -> HttpResponse:
    """It is made only if neither the form nor the campaign has changed since its preview."""
    campaign, order, part = visit.campaign, visit.order, visit.part
    if part not in order.reports:
        raise Http404
    form, preview = _form(visit, blank_report(campaign, order, part)), {}
    form.fields["reason"], form.fields["photographs"].disabled = fields.sentence("Reason for the correction"), True
    if form.is_valid():
        with explaining(form):
            correction = journal.as_stored(Correct(order.id, form.report(), part, reason=form.cleaned_data["reason"]))
            assert isinstance(correction, Correct)
            seal = hashlib.sha256(f"{campaign.revision} {correction!r}".encode()).hexdigest()
            if visit.posted.get("previewed") == seal:
                visit.perform(correction)
                return visit.go("refit", order.id)
            follows = consequences(campaign, correction)
            changes = [(campaign.formations[id], lines) for id, lines in follows.changes.items()]
            preview = {"seal": seal, "changes": changes, "undone": follows.undone}
    return visit.show("correct", status_of(form), form=form, preview=preview, **_about(visit, part))


@page(Right.COMMAND)
def picture(visit: Visit) -> HttpResponse:
    name = visit.route["name"]
    if all(each.file != name for report in visit.order.reports.values() for each in report.pictures):
        raise Http404
    return HttpResponse(bytes(get_object_or_404(StoredPicture, campaign=visit.id, name=name).content), "image/jpeg")


@page(Right.COMMAND, BOTH)
def refit(visit: Visit) -> HttpResponse:
    """The reports as they were filed, and the refit as far as it has gone."""
    campaign, order = visit.campaign, visit.order
    question = order.refit.question if order.refit else None
    if visit.posted is not None and (question is None or visit.posted.get("key") != question.key):
        messages.error(visit.request, "That choice has already been made.")
        return visit.go("refit", order.id)
    form = AnswerForm(question, visit.posted) if question else None
    if form and form.is_valid():
        with explaining(form):
            visit.perform(form.operation(order))
            return visit.go("refit", order.id)
    latest = order is visit.formation.orders[-1]
    return visit.show(
        "refit",
        status_of(form) if form else 200,
        order=order,
        formation=visit.formation,
        battles=rosters.battles(order),
        notes=order.refit.notes if order.refit else aftermath(campaign, order).ranks.notes,
        question=question,
        form=form if question and (question.whose == "player" or visit.master) else None,
        refusals=form.non_field_errors() if form else (),
        secondary_open=order.plan.secondary and Part.SECONDARY not in order.reports,
        latest=latest,
        strength=latest and not question and rosters.roster(campaign, visit.formation).strength,
        sheet=sheets.report_sheet(campaign, order),
    )
