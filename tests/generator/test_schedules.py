"""The generator's checks accept its own schedules, and refuse wrong or unsafe ones."""

from dataclasses import replace

import pytest
from generate.cooperative import formulas, headers
from generate.cooperative.checks import KnownAnswer, check_pairing, prove_bounds
from generate.cooperative.machine import TILE, WARP, Flag
from generate.cooperative.programs import final_exponentiation, miller_steps
from generate.cooperative.scheduler import schedule
from generate.curve import Curve

# It has only two spare bits and a large xi, so every kind of reduction is needed somewhere.
CURVE = Curve("bn254")
LOOP, STEPS = miller_steps(CURVE), final_exponentiation(CURVE)


@pytest.fixture(scope="module")
def known():
    return KnownAnswer.of(CURVE)


@pytest.fixture(scope="module", params=[WARP, TILE], ids=lambda layout: layout.name)
def schedules(request):
    return schedule(CURVE, request.param)


def altered(schedules, name, flags, change):
    """With `change` made to the first of a routine's instructions that has all the flags."""
    code = list(schedules.routines[name])
    place = next(k for k, instruction in enumerate(code) if flags in instruction.flags)
    code[place] = change(code[place])
    return replace(schedules, routines=schedules.routines | {name: code})


def without(flag):
    return lambda instruction: replace(instruction, flags=instruction.flags & ~flag)


def rerouted(**fields):
    return lambda i: replace(i, routes=(replace(i.routes[0], **fields), *i.routes[1:]))


@pytest.mark.parametrize(
    ("flags", "change", "reason"),
    [
        (Flag.DIVIDE | Flag.HOLD, without(Flag.DIVIDE), "an operand overflows"),
        (Flag.DIVIDE | Flag.STORE, without(Flag.DIVIDE), "may not be below p"),
        (Flag.SCALE, without(Flag.SCALE), "a coefficient is lost"),
        (Flag.SCALE, rerouted(coefficient=1 << 21), "a sum overflows"),
        (Flag.HOLD, rerouted(origin=32), "no such origin"),
        (Flag.HOLD, lambda i: replace(i, source=6), "no such slot"),
        (Flag.HOLD, without(Flag.HOLD | Flag.DIVIDE), "no left operand"),
        (Flag.REDUCE, lambda i: replace(i, target=0), "go to PRODUCTS"),
    ],
)
def test_an_unsafe_schedule_is_refused(schedules, flags, change, reason):
    prove_bounds(CURVE, schedules)
    with pytest.raises(ValueError, match=f"routine MULTIPLY: .*({reason})"):
        prove_bounds(CURVE, altered(schedules, "MULTIPLY", flags, change))


def test_one_wrong_route_in_any_routine_is_refused(schedules, known):
    check_pairing(CURVE, schedules, LOOP, STEPS, known)
    used = {*LOOP, "MULTIPLY_BY_LINE", *(action for action, _ in STEPS)}
    for name, code in schedules.routines.items():
        if name in used and code:
            # The last lane that keeps a result; but the last step's T is not needed.
            lane = max(k for k, route in enumerate(code[-1].routes[:12]) if route.keeps)
            routes = list(code[-1].routes)
            routes[lane] = replace(routes[lane], coefficient=routes[lane].coefficient + 1)
            routines = {name: [*code[:-1], replace(code[-1], routes=tuple(routes))]}
            wrong = replace(schedules, routines=schedules.routines | routines)
            with pytest.raises(ValueError, match="do not compute the pairing"):
                check_pairing(CURVE, wrong, LOOP, STEPS, known)


@pytest.mark.parametrize(("loop", "steps"), [(LOOP[:-1], STEPS), (LOOP, STEPS[:-1])])
def test_a_program_that_stops_short_is_refused(schedules, known, loop, steps):
    with pytest.raises(ValueError, match="do not compute the pairing"):
        check_pairing(CURVE, schedules, loop, steps, known)


def test_a_wrong_formula_gives_no_header(monkeypatch):
    monkeypatch.setattr(formulas, "xi", lambda a: a)
    with pytest.raises(ValueError, match="do not compute the pairing"):
        headers.schedule_headers(CURVE)
