"""Reports by form and by workbook, pictures, the refit and corrections."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook
from PIL import Image

from sangar.campaign.orders import Stage
from sangar.campaign.reports import Fate, Line, Part, Result
from sangar.core.errors import InputError
from sangar.web.headquarters import pictures
from tests.campaigns import first, having
from tests.headquarters import picture
from tests.web.test_table import Remote

REPORT = ("report", "a-m1", "primary")


def filed(hq, part=Part.PRIMARY):
    return hq.campaign.order("a-m1").reports.get(part)


def test_the_form_untouched_is_a_loss_with_no_casualties_and_comes_back_as_it_was_filed(hq):
    captain, squad = hq.by_link("a"), first(hq.campaign, "4-5-7").id
    captain.do(*REPORT)
    assert (filed(hq).result, filed(hq).lines) == (Result.LOST, ())
    line = {f"fate-{squad}": "reduced", f"now-{squad}": "4-5-8", f"fanatic-{squad}": "on"}
    captain.do(*REPORT, result="won", captured="MMG", new_leaders="8-0", turns=7, narrative="One\r\nTwo", **line)
    sent = filed(hq)
    assert sent.lines == (Line(squad, Fate.REDUCED, "4-5-8", fanatic=True),) and sent.narrative == "One\nTwo"
    captain.do(*REPORT)
    assert filed(hq) == sent
    assert "2-4-8" in captain.open("report", "a-m1", "secondary").text


def test_a_mistake_in_the_form_loses_nothing(hq):
    answer = hq.by_link("a").fill(*REPORT, captured="Death ray", narrative="A long story")
    assert answer.status_code == 400 and "Death ray" in answer.text and "A long story" in answer.text
    assert filed(hq) is None


def test_a_mission_played_in_sangar_fills_in_its_own_report(hq):
    captain = hq.signed_in("captain-a")
    hq.signed_in("colonel").do("issue-order", "a", 1, size="short", time="day")
    game = captain.send("play", "a-m1", "primary").context["game"].id
    assert "Continue the game" in captain.open("order", "a-m1").text
    Remote(captain, game, "british").do({"type": "concede"})
    assert captain.url(*REPORT) in captain.get(f"/games/{game}/result").text
    captain.do(*REPORT)
    assert (filed(hq).result, filed(hq).game) == (Result.WITHDREW, str(game))
    assert Fate.ABSENT in {line.fate for line in filed(hq).lines}


def test_pictures_go_with_a_report_and_can_be_taken_out(hq):
    captain = hq.by_link("a")
    refused = captain.fill(*REPORT, photographs=SimpleUploadedFile("map.png", b"<svg onload='x'>"))
    assert "map.png: not a JPEG" in refused.text and filed(hq) is None
    captain.do(*REPORT, photographs=SimpleUploadedFile("map.png", picture()), caption="Turn 3")
    (kept,) = filed(hq).pictures
    assert kept.caption == "Turn 3" and captain.open("picture", "a-m1", kept.file).content[:2] == b"\xff\xd8"
    assert hq.by_link("b").open("picture", "b-m1", kept.file).status_code == 404
    captain.do(*REPORT, **{f"drop-{kept.file}": "on"})
    assert not filed(hq).pictures


def test_a_photograph_is_turned_upright_made_smaller_and_stripped():
    (exif := Image.Exif()).update({0x0112: 6, 0x010F: "A camera"})
    kept = Image.open(io.BytesIO(pictures.reencoded(picture((2000, 1000), "JPEG", exif=exif), "a.jpg")[1]))
    assert (kept.size, dict(kept.getexif())) == ((800, 1600), {})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (picture(format="JPEG")[:-20], "damaged"),
        (picture(format="TIFF"), "not a JPEG"),
        (picture((90, 90)), "pixels"),
        (bytes(9000), "larger"),
    ],
    ids=["cut", "tiff", "pixels", "bytes"],
)
def test_bad_pictures_are_refused(content, cause, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PLAIN_PIXELS", 8000)
    monkeypatch.setattr(pictures, "MAX_BYTES", 8000)
    with pytest.raises(InputError, match=cause):
        pictures.reencoded(content, "a")


def edited(content, fate):
    sheet = (workbook := load_workbook(io.BytesIO(content))).active
    cell = next(row[1] for row in sheet.iter_rows() if str(row[0].value).startswith("4-5-7"))
    cell.value = fate
    workbook.save(saved := io.BytesIO())
    return SimpleUploadedFile("report.xlsx", saved.getvalue()), cell.coordinate


def test_an_upload_shows_what_it_will_change_before_it_does(hq):
    captain = hq.by_link("a")
    form = captain.open("workbook", "a-m1", "primary").content
    file, cell = edited(form, "vaporised")
    refused = captain.send("upload", "a-m1", file=file)
    assert refused.status_code == 400 and cell in refused.text and "vaporised" in refused.text
    assert "is the form of" in hq.by_link("b").send("upload", "b-m1", file=edited(form, "kept")[0]).text
    preview = captain.send("upload", "a-m1", file=edited(form, "eliminated")[0])
    assert "4-5-7 A: eliminated" in preview.text and filed(hq) is None
    captain.send("file-upload", "a-m1", filing=preview.context["filing"])
    assert [line.fate for line in filed(hq).lines] == [Fate.ELIMINATED]
    csv = captain.get(captain.url("workbook", "a-m1", "primary"), {"as": "csv"}).content
    assert "replaces the report" in captain.send("upload", "a-m1", file=SimpleUploadedFile("a.csv", csv)).text


def test_the_refit_stops_for_the_master_and_cannot_be_rolled_again(hq):
    captain, master, leader = hq.by_link("a"), hq.signed_in("master"), hq.campaign.formation("a").pieces[1]
    captain.do(*REPORT, **{f"fate-{leader.id}": "eliminated"})
    started = captain.do("start-refit", "a-m1").text
    assert "Waiting for the Campaign Master" in started and "?." not in started
    assert captain.send("refit", "a-m1", key=f"leader:{leader.id}", values="house").status_code == 403
    assert "What becomes of him?" in master.open("desk").text
    question = master.open("refit", "a-m1")
    assert "hq-die" in master.submit(question).text
    revision = hq.campaign.revision
    assert "already been made" in master.submit(question).text
    assert "dice have been rolled" in captain.open(*REPORT).text
    assert captain.fill("start-refit", "a-m1").status_code == 400 and hq.campaign.revision == revision
    while hq.campaign.order("a-m1").open:
        master.do("refit", "a-m1")
    assert hq.campaign.order("a-m1").stage is Stage.CLOSED
    assert "Its month is over" in captain.open("refit", "a-m1").text
    rolled = hq.signed_in("colonel").do("summarise", "battalion", 1, text="A hard month").text
    assert "1 of 4 companies have reported" in rolled and leader.counter in rolled and "A hard month" in rolled


def test_a_correction_is_made_only_as_it_was_previewed(hq):
    master, (one, two, *_) = hq.signed_in("master"), having(hq.campaign, "4-5-7")
    master.do(*REPORT)
    master.do("take-defaults", "a-m1")
    preview = master.fill("correct", "a-m1", "primary", reason="A slip", **{f"fate-{one.id}": "eliminated"})
    assert "Loses 4-5-" in preview.text and not filed(hq).lines
    again = master.submit(preview, previewed=preview.context["preview"]["seal"], **{f"fate-{two.id}": "captured"})
    assert not filed(hq).lines
    master.submit(again, previewed=again.context["preview"]["seal"])
    assert [line.piece for line in filed(hq).lines] == [one.id, two.id]
    assert hq.campaign.journal[-1].summary.endswith("is corrected: A slip")
