"""The page of a run: its progress, and its report so far."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from sangar.simulation.report import Report
from sangar.web.balance.owning import own_run, standing
from sangar.web.balance.page import report_file, sections


@require_safe
def run_page(request: HttpRequest, run: str) -> HttpResponse:
    found = own_run(request, run)
    report = Report(found.order, found.games())
    context = {"run": standing(found, len(report.done)), "report": report.done and sections(report), "served": True}
    return render(request, "balance/run.html", context)


@require_safe
def download(request: HttpRequest, run: str) -> HttpResponse:
    found = own_run(request, run)
    name = f"{slugify(found.order.title) or 'scenario'}-balance.html"
    page = report_file(Report(found.order, found.games()), None)
    return HttpResponse(page, headers={"Content-Disposition": f'attachment; filename="{name}"'})
