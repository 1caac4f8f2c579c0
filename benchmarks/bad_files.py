"""Oversized, deeply nested and expanding files are refused quickly, under a memory cap, at every upload. For Linux.

Each file of `tests/bombs.py` goes to every route that takes its kind, on a real server whose memory is capped. A reader
could mistake running out of memory for a damaged file, so the server's peak is measured too, and must stay well short.
"""

import json
import os
import re
import resource
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests import bombs
from tests.club import Answer, Browser
from tests.serving import ForkedServer

CAP_MB, MOST_MB, MOST_SECONDS = 768, 300, 5
"""The first two are beyond what the server has once it has started."""
Route = Callable[[bytes], Answer]


def routes(browser: Browser) -> dict[Callable, dict[str, Route]]:
    campaign = browser.submit("/campaigns/demo").expect(302).location
    order = f"{campaign}orders/rifles-a-m1"

    def uploads(name: str, *paths: str, **options: str) -> dict[str, Route]:
        return {path.replace(order, "an order"): partial(browser.upload, path, name, **options) for path in paths}

    def texts(key: str, *paths: str) -> dict[str, Route]:
        return {
            f"{path} as text": lambda content, path=path: browser.post(path, {key: content.decode()}) for path in paths
        }

    def checked(draft: bytes) -> Answer:
        answer = browser.ask("POST", "/api/workshop/check", draft)
        return Answer(400, answer.content) if answer.status == 200 and answer.json()["problems"] else answer

    def opened_in_workshop(content: bytes) -> Answer:
        answer = browser.upload("/api/workshop/file", "bad.yaml", content)
        return checked(json.dumps({"source": answer.json()["text"]}).encode()) if answer.status == 200 else answer

    def restored(content: bytes) -> Answer:
        browser.upload("/campaigns/restore", "bad.zip", content).expect(302)
        return complaint(browser.get("/campaigns/"), "bad.zip")

    def reported(content: bytes) -> Answer:
        return complaint(browser.upload(f"{order}/primary/report", "bad.png", content, "photographs"), "bad.png")

    return {
        bombs.yaml: uploads("bad.yaml", "/api/scenarios/read", "/referee/open", "/boards/add")
        | texts("text", "/api/games", "/api/workshop/card", "/api/workshop/value", "/referee/open")
        | {
            "/api/workshop/file": opened_in_workshop,
            "/import/position": lambda content: browser.submit("/import/position", text=content),
        },
        bombs.requests: {
            "/api/workshop/check": checked,
            "/referee/open": partial(browser.ask, "POST", "/referee/open"),
        },
        bombs.saves: uploads("bad.sangar", "/api/games/import"),
        bombs.vasl_saves: uploads("bad.vsav", "/import/"),
        bombs.boards: uploads("bd99", "/boards/add"),
        bombs.overlays: uploads("ovrZ", "/boards/add"),
        bombs.backups: {"/campaigns/restore": restored},
        bombs.workbooks: uploads("bad.xlsx", f"{order}/upload"),
        bombs.pictures: {"a report": reported},
    }


def complaint(page: Answer, file: str) -> Answer:
    """What a page says of a file, as a refusal. If it says nothing, the file was taken."""
    said = re.search(rf"{file}: [^<]*", page.content.decode())
    return Answer(400, said[0].encode()) if said else Answer(max(page.status // 500 * 500, 200), page.content)


def reason(answer: Answer) -> str:
    text = answer.content.decode()
    if text.startswith("{"):
        return str(next(iter(json.loads(text).values())))
    found = re.search(r'class="notice bad"[^>]*>([^<]*)', text)
    return found[1] if found else text


def megabytes(pid: int, measure: str) -> int:
    return int(re.search(rf"{measure}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) // 1024


def cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def bad_files(server: ForkedServer, quick: bool = False) -> str:
    """A quick run sends every other file, to one route each, and judges no time."""
    takers, pid, costs, failed = routes(Browser(server.port)), server.pid, [], 0
    resource.prlimit(pid, resource.RLIMIT_DATA, ((megabytes(pid, "VmData") + CAP_MB) * 2**20,) * 2)
    at_rest = megabytes(pid, "VmRSS")
    for kind, senders in takers.items():
        in_turn = cycle(senders)
        for name, content in islice(kind(), 2, None, 2) if quick else kind():
            for route in [next(in_turn)] if quick else senders:
                Path(f"/proc/{pid}/clear_refs").write_text("5")  # forgets the peak
                began, answer = cpu_seconds(pid), senders[route](content)
                costs.append((seconds := cpu_seconds(pid) - began, peak := megabytes(pid, "VmHWM") - at_rest))
                good = answer.status in (400, 413, 422) and peak <= MOST_MB and (quick or seconds <= MOST_SECONDS)
                failed += not good
                verdict = f"{'ok' if good else 'FAILED'} {answer.status} {seconds:4.1f} s {peak:3} MB"
                print(f"{verdict}  {kind.__name__}, {name}, at {route}: {reason(answer)[:70]!r}", flush=True)
    assert not failed, f"{failed} failed\n{server.output()[-3000:]}"
    seconds, peak = map(max, zip(*costs, strict=True))
    return f"{len(costs)} uploads refused, at worst in {seconds:.1f} s of CPU time and {peak} MB"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ForkedServer(Path(folder)) as running:
        print(bad_files(running))
