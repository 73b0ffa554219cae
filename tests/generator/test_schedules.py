"""The generator's checks accept its own schedules, and refuse wrong or unsafe ones."""

from dataclasses import replace

import pytest
from generate.cooperative import headers
from generate.cooperative.checks import check_pairing, prove_bounds
from generate.cooperative.machine import TILE, WARP, Flag
from generate.cooperative.routines import later
from generate.cooperative.scheduler import schedule
from generate.curve import Curve
from generate.formulas import tower
from generate.formulas.programs import miller_steps
from generate.formulas.textbook import KnownAnswer

# It has only two spare bits and a large xi, so every kind of reduction is needed somewhere.
CURVE = Curve("bn254")
ENDS_A_SUM = Flag.LAST | Flag.REDUCE
LOOP, STEPS = miller_steps(CURVE), headers.final_steps(CURVE)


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


def rerouted(flag=Flag.NONE, **fields):
    return lambda i: replace(
        i, flags=i.flags | flag, routes=(replace(i.routes[0], **fields), *i.routes[1:])
    )


@pytest.mark.parametrize(
    ("flags", "change", "reason"),
    [
        (Flag.DIVIDE | Flag.MULTIPLY, without(Flag.DIVIDE), "an operand overflows"),
        (
            Flag.STORE | Flag.LAST,
            lambda i: without(Flag.DIVIDE)(rerouted(Flag.SCALE, coefficient=9)(i)),
            "may not be below p",
        ),
        (Flag.SCALE, without(Flag.SCALE), "a coefficient is lost"),
        (Flag.NEGATE, without(Flag.NEGATE), "a sign is lost"),
        (Flag.SCALE, rerouted(coefficient=1 << 21), "a sum overflows"),
        (Flag.SCALE, rerouted(Flag.NEGATE, coefficient=-999), "a sum may be negative"),
        (Flag.MULTIPLY, rerouted(origin=32), "no such origin"),
        (Flag.MULTIPLY, rerouted(start=999), "no such start"),
        (Flag.MULTIPLY, lambda i: replace(i, source=6), "no such slot"),
        (
            Flag.MULTIPLY | Flag.LAST,
            without(Flag.LAST | Flag.DIVIDE),
            "one operand|overflows|be negative",
        ),
        (Flag.REDUCE, lambda i: replace(i, target=0), "go to PRODUCTS"),
    ],
)
def test_an_unsafe_schedule_is_refused(schedules, flags, change, reason):
    prove_bounds(CURVE, schedules)
    with pytest.raises(ValueError, match=f"routine MULTIPLY: .*({reason})"):
        prove_bounds(CURVE, altered(schedules, "MULTIPLY", flags, change))


def test_one_wrong_route_in_any_routine_is_refused(schedules, known):
    check_pairing(CURVE, schedules, LOOP, STEPS, known)
    used = {*LOOP, *map(later, LOOP), "FINISH", "MULTIPLY_BY_LINE", *(name for name, _ in STEPS)}
    for name, code in schedules.routines.items():
        if name in used and code:
            # A lane that keeps the last sum: one of f's last, or else T's first.
            start = max([k + 1 for k, i in enumerate(code[:-1]) if i.flags & ENDS_A_SUM], default=0)
            kept = [k for k, route in enumerate(code[start].routes) if route.keeps]
            lane = max([k for k in kept if k < 12], default=kept[0])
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


def test_a_wrong_formula_gives_no_header(monkeypatch, known):
    monkeypatch.setattr(tower, "xi", lambda a: a)
    with pytest.raises(ValueError, match="do not compute the pairing"):
        headers.schedule_headers(CURVE, known)
