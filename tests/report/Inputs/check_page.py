"""Usage: check_page.py TAILOR. Needs ledger.json and source/ledger.cpp in the working folder."""

import json
import subprocess
import sys
from pathlib import Path

import browser

INPUTS = Path(__file__).parent
SEAL = "ledger::seal<{}u>"


def show(page, report, *options):
    if isinstance(report, dict):
        Path("made.json").write_text(json.dumps({"format": 1, "summary": {}, "merges": [],
                                                 "target": "x86_64", **report}))
        report = "made.json"
    subprocess.run([sys.argv[1], "report", report, "--html", "page.html", *options], check=True)
    page.open("page.html")


def column(page, section, number=1):
    return page.texts(f"#{section} .body > div > :nth-child({number})")


def expect(actual, expected):
    assert actual == expected, (actual, expected)


def mentions(page, selector, *parts):
    text = "\n".join(page.texts(selector))
    assert all(part in text for part in parts), (text, parts)


def color_of_selection(page):
    return page.value("""{const box = document.querySelector(".outline");
        const pen = new OffscreenCanvas(1, 1).getContext("2d");
        pen.drawImage(document.querySelector("canvas"), -box.offsetLeft - (box.offsetWidth >> 1),
                      4 - box.offsetTop - box.offsetHeight);
        [...pen.getImageData(0, 0, 1, 1).data]}""")


def area_of_selection(page):
    return page.value('{const e = document.querySelector(".outline"); '
                      "e.offsetWidth * e.offsetHeight}")


def select_function(page, words):
    page.type("#code input", words)
    page.click("#code .body > div")


def a_real_link(page):
    show(page, "ledger.json", "--source", "source")
    report = json.loads(Path("ledger.json").read_text())
    saved = report["summary"]["bytes_saved"] + report["summary"]["rewrite_bytes_saved"]
    won, gain, _ = page.texts(".card strong")
    expect(won, f"{saved:,}")
    assert abs(float(gain[:-1]) - report["specializations"][0]["expected_gain_percent"]) < 0.1

    expect(page.texts("#merges th > code:first-child"), [SEAL.format(n * 1111) for n in (1, 2, 3)])
    expect(page.texts("#merges mark"), ["1111", "2222", "3333"])
    mentions(page, "#merges .shared", 'printf("sealed %u\\n"')
    page.click("#merges [type=checkbox]")
    expect(len(page.texts("#merges tbody tr")), 1)

    expect(page.texts(".bar > :first-child"), ["10", "7"])
    expect(page.texts(".bar > :last-child"), ["98.0% ✓", "2.0%"])
    mentions(page, ".here", "40", "// the guard")
    mentions(page, "#missed", "ledger::first_of", "variadic arguments cannot be forwarded")

    heat = dict(zip(column(page, "code"), column(page, "code", 4)))
    assert float(heat["ledger::spread.specialized.1"][:-1]) > 20 > 5 > float(
        heat["ledger::spread"][:-1]), heat
    select_function(page, "seal")
    page.click("#code .chosen a")
    expect(page.value("location.hash"), "#merges")

    page.resize(400, 800)
    page.settle()
    assert page.value("document.documentElement.scrollWidth") <= 400
    page.resize(1280, 900)


def the_map(page):
    show(page, {"code": [{"name": "hot", "file": "a.c", "bytes": 100, "cost": 1e6},
                         {"name": "cold", "file": "a.c", "bytes": 300, "cost": 0},
                         {"name": "large", "file": "b.c", "bytes": 4000, "cost": 1}]})
    mentions(page, "#code .chosen", "hot")
    (red, _, blue, _), hot_area = color_of_selection(page), area_of_selection(page)
    assert red > 2 * blue
    select_function(page, "cold")
    (red, _, blue, _), cold_area = color_of_selection(page), area_of_selection(page)
    assert blue > red and 2.7 < cold_area / hot_area < 3.3
    page.click("#code .action")
    assert area_of_selection(page) > 5 * cold_area
    page.click("#code .action")
    page.click("canvas")
    mentions(page, "#code .chosen", "large")


def members_side_by_side(page):
    lines = ["L0:", ["add 1", "add 2", None, None, None], ["mul", None, None, None, None],
             [None, None, None, None, "xor"], [None, None, "sub", None, None], 7]
    members = [{"name": f"f{n}"} for n in range(5)]
    show(page, {"merges": [{"members": members, "alignment": {"lines": lines}}]})
    expect(page.texts(".alignment .partial td"), ["add 1", "add 2", "", ""])
    expect(page.texts(".alignment mark"), ["1", "2"])
    expect(page.texts(".alignment .own td"), ["mul", "", "sub", ""])
    expect(page.texts(".alignment .omitted"), ["7 lines not listed"])
    page.choose("#merges select", 1)
    expect(page.texts(".alignment td"), ["L0:", "xor", "7 lines not listed"])


def missed_chances(page):
    skips = [{"function": "futile", "reason": "no-saving", "bytes_before": 900, "bytes_after": 1},
             {"function": "little", "reason": "speed", "bytes_before": 50, "bytes_after": 40},
             {"function": "much", "reason": "speed", "bytes_before": 500, "bytes_after": 40},
             {"function": "tried", "reason": "no-gain", "kind": "call", "work_percent": 60},
             {"function": "untried", "reason": "effort", "kind": "call", "work_percent": 9}]
    show(page, {"skipped": skips})
    expect(column(page, "missed"), ["untried", "tried", "much", "little", "futile"])


def earlier_reports(page):
    for name in "format-1.json", "format-1-early.json":
        show(page, INPUTS / name)
        expect(page.texts(".card strong")[:2], ["382", "61.0%"])
        mentions(page, "#merges th", SEAL.format(1111), SEAL.format(3333), "197 bytes")
        mentions(page, "#specializations", "ledger::spread", "argument 2 = 10", "ledger.cpp:40")
        mentions(page, "#rewrites", "layout")
        expect(page.texts("#missed .count"), ["7 candidates", "1 refusal"])
        expect(page.errors(), [])
    show(page, INPUTS / "../../unit/Inputs/report-format-1.json")
    mentions(page, "#merges th", "read_speed", "sensors.c:12", "read_height", "keeps a stub")
    mentions(page, "#problems", "an example warning")
    page.click("#missed .body > :nth-child(2)")
    mentions(page, "#missed .detail", "open_port, shut", "port.c:20")


def a_folder(page):
    Path("reports").mkdir()
    Path("reports/a.json").write_text(Path("ledger.json").read_text())
    Path("reports/b.json").write_text('{"format": 1, "summary": {}, "merges": [], "output": "/x"}')
    show(page, "reports")
    expect(page.texts("h1"), ["a"])
    mentions(page, "#specializations", "give its folder with --source")
    page.choose("header select", 1)
    mentions(page, "header", "x", "the link held no bitcode")
    expect(page.texts("section"), [])


def names_stay_text(page):
    name = "<!--<script><img src=x onerror=alert(1)>\"'&amp;{{data}}$&\u2028\x1b"
    shown = name.replace("\u2028", "\\xe2\\x80\\xa8").replace("\x1b", "\\x1b")
    Path("<b>.c").write_text(f"</script>{name}\n")
    place = {"name": name, "function": name, "file": name, "line": 1, "bytes": 9, "kind": name}
    value = {"operand": name, "value": name, "share": 1}
    show(page, {
        "output": name, "target": name, "warnings": [f"</script>{name}"], "code": [place],
        "merges": [{"merged": name, "members": [place], "alignment": {"lines": [name]}}],
        "rewrites": [{"shared": name}], "dropped": [{"finding": name}],
        "skipped": [{**place, "detail": name}],
        "specializations": [{**place, "file": "<b>.c", "variants": [{"values": [value]}],
                             "histograms": [{"operand": name, "values": [value]}]}]})
    for selector in ("h1", "title", "#code .body", "#code .chosen", "#merges th", "#merges td",
                     "#rewrites", ".bar", "figcaption", "#missed .detail", "#problems code"):
        mentions(page, selector, shown)
    for selector in ".here", "#problems":
        mentions(page, selector, f"</script>{shown}")
    expect(page.value('document.querySelectorAll("b, img, script").length'), 2)


def many_functions(page):
    """Work in the browser is bounded by what can be seen."""
    code = [{"name": f"_ZN3app6f{n:05}Ei", "file": f"src/part{n % 400}.cpp", "line": n,
             "bytes": 20 + n * 7919 % 20000, "measured": True, "cost": n} for n in range(20000)]
    merges = [{"members": code[n:n + 2], "bytes_before": n} for n in range(0, 4000, 2)]
    show(page, {"code": code, "merges": merges,
                "skipped": [{"function": entry["name"]} for entry in code]})
    expect(page.texts(".count"), ["20,000 functions", "2,000 merges", "20,000 refusals"])
    expect(column(page, "code")[0], "app::f19999")
    page.click("#code .head > :nth-child(3) button")
    expect(column(page, "code", 3)[:2], ["20,019", "20,018"])
    page.click("#code .head > :nth-child(3) button")
    expect(column(page, "code", 3)[:2], ["20", "21"])
    page.click("#code .head > :nth-child(1) button")
    page.focus("#code .grid")
    page.press("End")
    expect(page.texts("#code [aria-selected=true] > :first-child"), ["app::f19999"])
    page.value('document.querySelector("#code .grid").scrollTop = 28 * 12345')
    page.settle()
    assert "app::f12345" in column(page, "code")
    assert page.value('document.querySelectorAll("*").length') < 1500
    page.type("#code input", "APP::f123 part0.")
    expect(column(page, "code"), [])
    page.type("#code input", "APP::f12 part0.")
    expect(column(page, "code"), ["app::f12000", "app::f12400", "app::f12800"])
    expect(page.texts("#code .count"), ["3 of 20,000 functions"])


with browser.start() as window:
    for check in (a_real_link, the_map, members_side_by_side, missed_chances, earlier_reports,
                  a_folder, names_stay_text, many_functions):
        print(check.__name__, flush=True)
        check(window)
        expect(window.errors(), [])
        expect(window.requests(), [Path("page.html").resolve().as_uri()])
