"""Gives each temporary its slots. The busiest get the first, so that however few slots fit a card's
shared memory, they are the best ones to have there."""

from __future__ import annotations

from collections import defaultdict

from .compiler import Draft, Temporary
from .machine import Assignment, Home, Instruction, Opcode, Region

#: The instructions that name each.
Times = dict[Temporary | Home, list[int]]


def allocate(code: list[Draft], assignment: Assignment) -> list[Instruction]:
    code, homes = _deliver(code)
    unread = {t for t, uses in _times(code).items() if isinstance(t, Temporary) and len(uses) == 1}
    code = [draft for draft in code if draft.owner in homes or draft.owner not in unread]
    times = _times(code)

    # For each slot, when it is in use, as a mask with a bit for each instruction.
    busy: dict[int, int] = defaultdict(int)

    def take(home: Home, span: int) -> None:
        for slot in range(home.slot, home.slot + home.degree if home.region == Region.NEAR else 0):
            busy[slot] |= span

    delivered = {home: times[temporary][0] for temporary, home in homes.items()}
    for home in assignment:
        take(home, _span(delivered.get(home, 0), len(code)))
    for owner, uses in times.items():
        if isinstance(owner, Home):
            take(owner, _span(0, uses[-1]))

    def fits(temporary: Temporary, slot: int) -> bool:
        span = _span(times[temporary][0], times[temporary][-1])
        is_free = not any(busy[slot + k] & span for k in range(temporary.degree))
        return is_free and slot % temporary.degree == 0

    slot = 0
    while waiting := [t for t in times if isinstance(t, Temporary) and t not in homes]:
        for temporary in _busiest([t for t in waiting if fits(t, slot)], times):
            homes[temporary] = Home(Region.NEAR, slot, temporary.degree)
            take(homes[temporary], _span(times[temporary][0], times[temporary][-1]))
        slot += 1

    def placed(draft: Draft) -> Instruction:
        home = homes[draft.owner] if isinstance(draft.owner, Temporary) else draft.owner
        if home is None:
            return Instruction(draft.opcode, draft.degree, draft.operand)
        return Instruction(draft.opcode, draft.degree, home.slot + draft.operand, home.region)

    return [placed(draft) for draft in code]


def _busiest(candidates: list[Temporary], times: Times) -> list[Temporary]:
    """Temporaries that can follow each other in one slot, and that have the most traffic between
    them: weighted interval scheduling."""
    plans: list[tuple[int, int, list[Temporary]]] = [(-1, 0, [])]  # each ends later, and is better
    for temporary in sorted(candidates, key=lambda t: times[t][-1]):
        uses = times[temporary]
        _, traffic, chosen = next(plan for plan in reversed(plans) if plan[0] < uses[0])
        traffic += len(uses) * temporary.degree
        if traffic > plans[-1][1]:
            plans.append((uses[-1], traffic, [*chosen, temporary]))
    return plans[-1][2]


def _span(first: int, last: int) -> int:
    return (2 << last) - (1 << first)


def _times(code: list[Draft]) -> Times:
    times: Times = defaultdict(list)
    for time, draft in enumerate(code):
        if draft.owner is not None:
            times[draft.owner].append(time)
    return times


def _deliver(code: list[Draft]) -> tuple[list[Draft], dict[Temporary, Home]]:
    """A result goes straight to its variable, if the old value has had its last use by then.
    Otherwise it is copied there after that use, as soon as x is free."""
    times, homes = _times(code), {}
    free = [k for k, draft in enumerate(code) if draft.opcode in (Opcode.LOAD, Opcode.CONSTANT)]
    copies: dict[int, list[Draft]] = defaultdict(list)
    for result in [t for t in times if isinstance(t, Temporary)]:
        if home := result.bound_for:
            last_use = max(times.get(home, [-1]))
            if last_use < times[result][0]:
                homes[result] = home
                continue
            copy = Temporary(home.degree)
            homes[copy] = home
            stored = max(k for k in times[result] if code[k].opcode == Opcode.STORE)
            copies[next((k for k in free if k > max(last_use, stored)), len(code))] += [
                Draft(Opcode.LOAD, home.degree, owner=result),
                Draft(Opcode.STORE, home.degree, owner=copy),
            ]
    return [d for k in range(len(code) + 1) for d in copies[k] + code[k : k + 1]], homes
