"""Runs one kind of work at rising sizes, as far as memory allows."""

from dataclasses import replace

from machine import free_memory
from measuring import Result

USABLE_SHARE = 0.8


def expected_peak(peaks, size):
    """On the line through the last two sizes and their peaks."""
    (small, small_peak), (large, large_peak) = peaks[-2:]
    return large_peak + max(large_peak - small_peak, 0) * (size - large) / (large - small)


def run_series(series, run):
    """The largest size runs once, already warmed up, and only if the others show that it fits."""
    *smaller, (size, largest) = series
    peaks = []
    for small_size, row in smaller:
        yield (result := run(row))
        if result.ours and result.ours.peak_bytes:
            peaks.append((small_size, result.ours.peak_bytes))
    free = free_memory()
    if len(peaks) < len(smaller) or free is None:
        yield Result(largest, "skipped", "whether it fits in memory could not be worked out")
    elif (needed := expected_peak(peaks, size)) > USABLE_SHARE * free:
        note = f"it would take about {needed / 1e9:.1f} GB, and {free / 1e9:.1f} GB are free"
        yield Result(largest, "skipped", note)
    else:
        yield run(replace(largest, long=True))
