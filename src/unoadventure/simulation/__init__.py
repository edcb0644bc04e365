"""Many games between bots, with confidence intervals. The manual is README.md in this folder."""

from unoadventure.simulation.report import Report
from unoadventure.simulation.run import simulate

__all__ = ["Report", "simulate"]
