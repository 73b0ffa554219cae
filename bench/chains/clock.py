"""CPU time, which other work on the machine disturbs less than the wall clock."""

import time
from collections.abc import Callable


def cpu_seconds(*jobs: Callable[[], object], rounds: int) -> list[float]:
    """The least that each job takes, over all threads. The jobs take turns."""

    def once(job: Callable[[], object]) -> float:
        start = time.process_time()
        job()
        return time.process_time() - start

    times = [[once(job) for job in jobs] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]
