"""What one run of one side yields."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_mib: float
    accuracy: float | None = None
