"""Importing, counting, security statements, threads and Ctrl-C."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pairwarp
import pytest
from known_answers import load, names
from pairwarp import reference


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_reachable_after_a_bare_import():
    run = run_python("import pairwarp; print(pairwarp.reference.curve('E9').name)")
    assert run.stdout == "E9\n", run.stderr


def test_without_gmp_the_import_says_what_is_missing():
    run = run_python(
        "import sys; sys.modules['pairwarp._reference'] = None\n"
        "import pairwarp; print('imported'); import pairwarp.reference"
    )
    assert run.stdout == "imported\n"
    assert "ImportError: pairwarp.reference needs GMP" in run.stderr
    assert "libgmp-dev" in run.stderr


def test_counts_of_one_product():
    curve, known = reference.curve("E11"), load("enge-milan", "E11")
    with reference.count_operations() as outer:
        with reference.count_operations() as inner:
            curve.gt_mul(known["tate"], known["weil"])
        curve.gt_pow(known["tate"], 2)
    assert inner == {"fp11.mul": 1, "fp.mul": 11 * 11}
    assert outer - inner == {"fp11.sqr": 1, "fp.sqr": 11, "fp.mul": 11 * 10 // 2}


def test_counts_follow_the_loop_and_leave_out_the_checks():
    curve = reference.curve("E12_1")
    with reference.count_operations() as counts:
        curve.miller_loop(curve.g1, curve.g2, expansion="binary")
    doublings, additions = curve.r.bit_length() - 1, curve.r.bit_count() - 1
    # The first step finds f = 1, and the last line is vertical.
    assert counts["fp12.sqr"] == doublings - 1
    assert counts["fp12.mul"] == doublings + additions - 2
    assert counts["fp.inv"] == doublings + additions - 1


def test_each_choice_changes_the_work():
    def work(name, **choices):
        curve = reference.curve(name)
        with reference.count_operations() as counts:
            curve.pairing(curve.g1, curve.g2, **choices)
        return counts["fp.mul"] + counts["fp.sqr"]

    assert work("E11", expansion="naf") < work("E11", expansion="binary")
    assert work("E11", variant="boxall") < work("E11", variant="miller")
    assert work("E16", eliminate_denominators=True) < work("E16", eliminate_denominators=False)
    scott, avanzi, nogami, hard, naive = (
        work("E9", final_exponentiation=method)
        for method in ["scott", "avanzi_mihailescu", "nogami", "hard_part", "naive"]
    )
    assert scott < min(avanzi, nogami) < max(avanzi, nogami) < hard < naive


def test_threads_share_a_new_curve_and_count_apart():
    known = load("enge-milan", "E11")
    curve = reference.ordinary_curve(**{key: known[key] for key in "prtabF"})

    def pair(_):
        with reference.count_operations() as counts:
            return curve.pairing(known["P"], known["Q"]), counts

    with reference.count_operations() as here, ThreadPoolExecutor(4) as pool:
        results = list(pool.map(pair, range(8)))
    assert not here
    assert results == [(known["tate"], pair(0)[1])] * 8


def endless_calls():
    curve = reference.curve("E25")
    huge = (1 << 50_000_000) - 1
    return {
        "power": lambda: curve.gt_pow(curve.g2[0], huge),
        "loop": lambda: curve.miller_function(huge, curve.g1, curve.g2),
        "search": lambda: reference.cocks_pinch(61, 9719, r_bits=2048),
    }


@pytest.mark.parametrize("call", ["power", "loop", "search"])
def test_ctrl_c(call):
    # Each of these would take many minutes. The handler is the one that Ctrl-C runs.
    work = endless_calls()[call]
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.5)
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    curve, known = reference.curve("E9"), load("enge-milan", "E9")
    with reference.count_operations() as counts:
        assert curve.pairing(known["P"], known["Q"]) == known["tate"]
    assert counts


@pytest.mark.parametrize("name", reference.curve_names())
def test_every_curve_states_its_security_and_is_no_scheme(name):
    security = reference.curve(name).security
    assert (security.bits == 0) == name.startswith(("ss", "ionica-joux"))
    assert str(security).endswith(".")
    with pytest.raises(ValueError, match="scheme"):
        pairwarp.Verifier(name)


def test_security_statements():
    assert "toy" in reference.curve("ionica-joux-3").security.statement
    assert reference.curve("bn254").security.bits == reference.curve("E12_1").security.bits == 100
    # Published estimates lie in these ranges.
    assert 117 <= reference.curve("bls12-381").security.bits <= 126
    assert 128 <= reference.curve("bn462").security.bits <= 135
    for name in names("enge-milan"):
        security, label = reference.curve(name).security, load("enge-milan", name)["security_label"]
        assert security.bits < label
        assert f"label of {label} bits predates the tower" in security.statement
