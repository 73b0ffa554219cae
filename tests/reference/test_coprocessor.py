"""The model of Estibals's coprocessor, against PARI/GP, the library's pairing and the paper."""

import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from known_answers import load
from pairwarp import reference

NAME = "ss3-5x97"
CURVE = reference.curve(NAME)
ANSWERS = load("estibals", NAME)["known_answers"]
P, Q = ANSWERS[1]["P"], ANSWERS[1]["Q"]
PAPER_CYCLES = 428_853


@pytest.fixture(scope="module")
def run() -> reference.CoprocessorRun:
    return CURVE.coprocessor(digits=14).run(P, Q)


@pytest.mark.parametrize("digits", [1, 7, 14, 32, 97])
def test_the_value_is_the_tate_pairing(digits: int) -> None:
    rng = random.Random(digits)
    machine = CURVE.coprocessor(digits=digits)
    points = [CURVE.g1_mul(rng.randrange(1, CURVE.r)) for _ in range(2)]
    assert machine.digits == digits
    assert machine.run(*points).value == CURVE.pairing(*points, multiplication="schoolbook")


def test_known_answers(run: reference.CoprocessorRun) -> None:
    first = ANSWERS[0]
    assert CURVE.coprocessor().run(first["P"], first["Q"]).value == first["tate"]
    assert run.value == ANSWERS[1]["tate"]


@pytest.mark.parametrize("multiple", [1, -1, 3])
def test_related_points(multiple: int) -> None:
    related = CURVE.g1_mul(multiple, P)
    assert CURVE.coprocessor().run(P, related).value == CURVE.pairing(P, related)


def test_the_cycles_are_near_the_papers(run: reference.CoprocessorRun) -> None:
    assert run.cycles <= 1.1 * PAPER_CYCLES
    assert list(run.phases) == ["set_up", "miller_loop", "final_exponentiation"]
    assert sum(run.phases.values()) == run.cycles
    # The loop alone has 121 turns of 25 products in F_q, each with 12 products and 53 additions.
    assert 121 * 25 * 12 * 7 < run.multiplier_cycles < run.cycles
    assert 121 * 25 * 53 < run.adder_cycles < run.cycles
    assert run.cycles < run.port_accesses < 2 * run.cycles


@pytest.mark.parametrize("digits", [7, 32])
def test_digits_change_the_time_and_not_the_work(
    run: reference.CoprocessorRun, digits: int
) -> None:
    other = CURVE.coprocessor(digits).run(P, Q)
    assert other.multiplier_cycles * 7 == run.multiplier_cycles * math.ceil(97 / digits)
    assert other.adder_cycles == run.adder_cycles
    assert (other.cycles > run.cycles) == (digits < 14)


def test_the_program_is_far_shorter_than_its_run(run: reference.CoprocessorRun) -> None:
    program = CURVE.coprocessor().program
    assert program.micro_instructions == sum(program.routines.values())
    assert program.micro_instructions + program.macro_operations < run.cycles / 100


@pytest.mark.parametrize("points", [(None, Q), (P, None), (None, None)])
def test_infinity_gives_one(points: tuple[list[int] | None, list[int] | None]) -> None:
    run = CURVE.coprocessor().run(*points)
    assert run.value == CURVE.gt_pow(ANSWERS[0]["tate"], 0)
    assert (run.cycles, run.phases) == (0, {})


@pytest.mark.parametrize(
    ("point", "reason"),
    [
        ([P[0], Q[1]], "is not on the curve"),
        ([[0, 0, 0, 0, 1], [1, 1, 1, 1, 0]], "not in its subgroup"),  # defined over F_243
        ([P[0], P[1][:4]], "must be a list of length 5"),
        ([P[0], [3**97, 0, 0, 0, 0]], "is not reduced"),
    ],
)
def test_bad_points(point: list[list[int]], reason: str) -> None:
    machine = CURVE.coprocessor()
    for other in (Q, None):
        with pytest.raises(ValueError, match=f"P.*{reason}"):
            machine.run(point, other)
        with pytest.raises(ValueError, match=f"Q.*{reason}"):
            machine.run(other, point)


@pytest.mark.parametrize("digits", [0, 98, -1, 2**32 + 14, 2**64 + 14])
def test_digits_out_of_range(digits: int) -> None:
    with pytest.raises(ValueError, match="from 1 to 97"):
        CURVE.coprocessor(digits)


def test_digits_must_be_an_int() -> None:
    with pytest.raises(TypeError, match="float"):
        CURVE.coprocessor(14.0)


@pytest.mark.parametrize("name", ["ss3-97", "ss3-5x7", "ss2-5x227", "bn254", "E9"])
def test_other_curves_are_not_served(name: str) -> None:
    with pytest.raises(ValueError, match=f"serves only .* {NAME}"):
        reference.curve(name).coprocessor()


def test_a_curve_is_not_served_for_its_name() -> None:
    known = load("enge-milan", "E9")
    namesake = reference.ordinary_curve(name=NAME, **{key: known[key] for key in "prtabF"})
    with pytest.raises(ValueError, match="serves only"):
        namesake.coprocessor()


def test_threads_share_a_machine(run: reference.CoprocessorRun) -> None:
    machine = CURVE.coprocessor()
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(machine.run, [P, Q], [Q, P])) == [run, run]
