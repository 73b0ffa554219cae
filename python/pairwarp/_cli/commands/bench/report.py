"""What the measurements add up to, and its form as text."""

import platform
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from .... import __version__
from ...._devices import devices
from .series import Record

Report = dict[str, Any]


def processor() -> str:
    """The CPU's name. A virtual machine's is often vague, so its family and model follow."""
    try:
        text = Path("/proc/cpuinfo").read_text()
    except OSError:
        text = ""
    fields = dict(re.findall(r"^(model name|cpu family|model)\s*: (.+)$", text, re.MULTILINE))
    if len(fields) < 3:
        return platform.processor() or platform.machine()
    return "{model name} (family {cpu family}, model {model})".format_map(fields)


def build(records: Sequence[Record], cold_starts: Sequence[Record], threads: int | None) -> Report:
    results = [record for record in records if "seconds" in record]
    used = {id_ for record in records for id_ in record["device"].split(",")}
    return {
        "version": __version__,
        "system": platform.platform(),
        "processor": processor(),
        "devices": {device.id: device.name for device in devices() if device.id in used},
        "threads": threads,
        "results": results,
        "cold_starts": [record for record in cold_starts if "seconds" in record],
        "crossovers": list(crossovers(results)),
        "dropped": [record for record in records if "dropped" in record],
        "errors": [record for record in (*records, *cold_starts) if "error" in record],
    }


def grouped(records: Sequence[Record], *keys: str) -> dict[tuple[Any, ...], list[Record]]:
    groups = defaultdict(list)
    for record in records:
        groups[tuple(record[key] for key in keys)].append(record)
    return groups


def place(record: Record) -> str:
    return f"{record['device']} {record['layout']}" if on_gpu(record) else record["device"]


def crossovers(results: Sequence[Record]) -> Iterator[Record]:
    """For each GPU, the size from which its best layout beats the fastest CPU path.

    Only sizes that both ran are compared. "items" is None if the CPU wins at the largest of them.
    """
    for (workload, curve), records in grouped(results, "workload", "curve").items():
        cpu = _best_times([record for record in records if not on_gpu(record)])
        for (device,), own in grouped(list(filter(on_gpu, records)), "device").items():
            gpu = _best_times(own)
            if sizes := sorted(cpu.keys() & gpu.keys()):
                last_loss = max((size for size in sizes if gpu[size] >= cpu[size]), default=0)
                yield {
                    "workload": workload,
                    "curve": curve,
                    "device": device,
                    "items": min((size for size in sizes if size > last_loss), default=None),
                    "compared_up_to": sizes[-1],
                }


def as_text(report: Report) -> str:
    threads = report["threads"] or "all cores"
    lines = [f"pairwarp {report['version']} on {report['system']}"]
    lines += [f"cpu: {report['processor']}; threads: {threads}"]
    lines += [f"{id_}: {name}" for id_, name in report["devices"].items()]
    lines += ["", "Items a second, by batch size. Latency is the time of the smallest batch."]
    lines += _table(report["results"])
    if report["dropped"]:
        lines.append("Larger batches would not have ended in time: --seconds allows more.")
    if report["cold_starts"]:
        lines += ["", "Cold start, from a new process to its first verdict:"]
        lines += [f"  {place(r)}: {r['seconds']:.2f} s" for r in report["cold_starts"]]
    if report["crossovers"]:
        lines += ["", "Crossover:", *map(_crossover_line, report["crossovers"])]
    return "\n".join(lines)


def on_gpu(record: Record) -> bool:
    return not record["device"].startswith("cpu")


def _best_times(records: Sequence[Record]) -> dict[int, float]:
    by_size = grouped(records, "items").items()
    return {size: min(record["seconds"] for record in same) for (size,), same in by_size}


def _table(results: Sequence[Record]) -> list[str]:
    sizes = sorted({record["items"] for record in results})
    rows = [["workload", "curve", "device", "latency", *(f"{size:,}" for size in sizes)]]
    for series in grouped(results, "workload", "curve", "device", "layout").values():
        first = series[0]
        rates = {record["items"]: _rate(record["items_a_second"]) for record in series}
        names = [first["workload"], first["curve"], place(first)]
        latency = f"{1000 * first['seconds']:,.2f} ms"
        rows.append([*names, latency, *(rates.get(size, "") for size in sizes)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{'<' if i < 3 else '>'}{width}" for i, width in enumerate(widths)]
    return ["  ".join(map(format, row, formats)).rstrip() for row in rows]


def _rate(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _crossover_line(record: Record) -> str:
    verdict = (
        "the CPU is faster than {device} at {compared_up_to:,} items, the most that both ran"
        if record["items"] is None
        else "{device} is faster than the CPU from {items:,} items"
    )
    return ("  {workload} on {curve}: " + verdict).format(**record)
