"""Many games between bots, with confidence intervals. The manual is README.md in this folder."""

from unoadventure.simulation.report import Report
from unoadventure.simulation.run import played_games, simulate, tournament
from unoadventure.simulation.standings import Standings

__all__ = ["Report", "Standings", "played_games", "simulate", "tournament"]
