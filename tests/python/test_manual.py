"""The examples in the README and in docs/ run.

A page is one script, made of its Python blocks and of the `pairwarp` commands in its shell blocks.
It runs in a folder that holds the files which the examples name. To leave a block out, put
`<!-- not run: why -->` on the line above it.
"""

import json
import re

import pytest
from harness import ROOT
from harness.backends import emulated, needs_emulator
from harness.chains import Chain, deposit
from harness.command import python
from harness.proofs import Circuit
from harness.signatures import ETHEREUM

BLOCK = re.compile(
    r"^(?P<skip><!-- not run: .+ -->\n+)?```(?P<kind>\w*)\n(?P<body>(?:.*\n)*?)```$", re.MULTILINE
)
COMMAND = re.compile(r"(?:\$ )?(?:\.venv/bin/)?(pairwarp .*)", re.DOTALL)

# Status 1 only says that some row is invalid.
SHELL = """
import subprocess, sys
def _shell(command):
    script = 'pairwarp() { "$0" -m pairwarp "$@"; }; ' + command
    assert subprocess.run(["sh", "-c", script, sys.executable]).returncode in (0, 1), command
"""


def script_of(page):
    """A page's examples as Python, each on the line that it has in the page."""
    text = page.read_text()
    lines = [""] * (text.count("\n") + 1)
    for block in BLOCK.finditer(text):
        first, body = text.count("\n", 0, block.start("body")), block["body"]
        if block["skip"]:
            continue
        if block["kind"] == "python":
            lines[first : first + body.count("\n")] = body.splitlines()
        elif block["kind"] in ("sh", "console"):
            for line in re.split(r"(?<!\\)\n", body):
                if command := COMMAND.fullmatch(line):
                    lines[first] = f"_shell({command[1]!r})"
                first += line.count("\n") + 1
    return "\n".join(lines)


def run_examples(page, **environment):
    program = SHELL + f"exec(compile({script_of(page)!r}, {str(page)!r}, 'exec'))"
    return python("-c", program, **environment)


PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.fixture
def _example_files(tmp_path, monkeypatch):
    rows = [f"{r['pubkey']},{r['message']},{r['signature']}" for r in ETHEREUM.named("valid").rows]
    beacons = Chain("bls-unchained-g1-rfc9380").history(2)
    circuit = Circuit("bn254", 1)
    files = {
        "signatures.csv": "\n".join(["pubkey,message,signature", *rows]),
        "deposit_data-1.json": json.dumps([deposit(1), deposit(2, "hoodi")]),
        "beacons.jsonl": "\n".join(map(json.dumps, beacons)),
        "verification_key.json": json.dumps(circuit.key),
        "proof.json": json.dumps(circuit.prove([33])),
        "public.json": '["33"]',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("_example_files")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if script_of(page).strip()], ids=lambda page: page.name
)
def test_a_pages_examples_run(page, monkeypatch):
    if page.name == "emulator.md":
        needs_emulator()
    elif emulated():
        monkeypatch.delenv("LD_LIBRARY_PATH")  # It would be chosen for large batches, and is slow.
    run = run_examples(page)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_to_files_and_headings(page):
    for file, heading in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / (file or page.name)
        assert target.exists()
        if heading:
            titles = re.findall(r"^#+ (.+)", target.read_text().lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


@pytest.mark.parametrize(
    "block", ["```python\n1 / 0\n```", "```console\n$ pairwarp verify \\\n  absent.csv\n```"]
)
def test_a_broken_example_fails_and_its_line_is_named(block, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"<!-- not run: it is no program -->\n```python\n?\n```\n\n{block}\n")
    run = run_examples(page)
    assert run.returncode != 0
    assert 'page.md", line 7' in run.stderr
