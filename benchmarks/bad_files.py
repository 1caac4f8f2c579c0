"""Oversized, deeply nested and expanding files are refused quickly, under a memory cap, at every upload. For Linux.

Each file of `tests/bombs.py` goes to every route that takes its kind, on a real server whose memory is capped. A reader
could mistake running out of memory for a damaged file, so the server's peak is measured too, and must stay well short.
"""

import argparse
import json
import os
import re
import resource
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests import bombs
from tests.club import Answer, Browser
from tests.serving import ForkedServer

CAP_MB, MOST_MB, MOST_SECONDS = 768, 300, 5
"""The first two are beyond what the server has once it has started."""
Route = Callable[[bytes], Answer]


def routes(browser: Browser) -> dict[Callable, dict[str, Route]]:
    browser.submit("/campaigns/demo").expect(302)
    campaign = re.search(r"/campaigns/[\w-]{36}/", browser.get("/campaigns/").content.decode())[0]
    order = f"{campaign}orders/rifles-a-m1"

    def uploads(name: str, *paths: str, **options: str) -> dict[str, Route]:
        return {path.replace(order, "an order"): partial(browser.upload, path, name, **options) for path in paths}

    def texts(key: str, *paths: str) -> dict[str, Route]:
        return {
            f"{path} as text": lambda content, path=path: browser.post(path, {key: content.decode()}) for path in paths
        }

    def opened_in_workshop(content: bytes) -> Answer:
        answer = browser.upload("/api/workshop/file", "bad.yaml", content)
        if answer.status == 200:
            answer = browser.post("/api/workshop/check", {"source": answer.json()["text"]})
        return Answer(400, answer.content) if answer.status == 200 and answer.json()["problems"] else answer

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
        bombs.requests: {path: partial(browser.ask, "POST", path) for path in ("/api/workshop/check", "/referee/open")},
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="*", help="such as yaml or workbooks; by default all")
    kinds, worst, failed = parser.parse_args().kinds, [], 0
    with tempfile.TemporaryDirectory() as folder, ForkedServer(Path(folder)) as server:
        takers, pid = routes(Browser(server.port)), server.pid
        resource.prlimit(pid, resource.RLIMIT_DATA, ((megabytes(pid, "VmData") + CAP_MB) * 2**20,) * 2)
        at_rest = megabytes(pid, "VmRSS")
        for kind in (each for each in takers if each.__name__ in kinds or not kinds):
            for name, content in kind():
                for route, send in takers[kind].items():
                    Path(f"/proc/{pid}/clear_refs").write_text("5")  # forgets the peak
                    began, answer = cpu_seconds(pid), send(content)
                    worst.append((seconds := cpu_seconds(pid) - began, peak := megabytes(pid, "VmHWM") - at_rest))
                    good = answer.status in (400, 413, 422) and seconds <= MOST_SECONDS and peak <= MOST_MB
                    failed += not good
                    costs = f"{'ok' if good else 'FAILED'} {answer.status} {seconds:4.1f} s {peak:3} MB"
                    print(f"{costs}  {kind.__name__}, {name}, at {route}: {reason(answer)[:70]!r}", flush=True)
        seconds, peak = map(max, zip(*worst, strict=True))
        print(f"{len(worst)} uploads, {failed} failed; at worst {seconds:.1f} s of CPU time and {peak} MB")
        sys.exit(server.output()[-3000:] if failed else 0)


if __name__ == "__main__":
    main()
