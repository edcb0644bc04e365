"""Proximal policy optimisation in NumPy, for networks with one hidden layer."""

from dataclasses import dataclass

import numpy as np

EPOCHS = 4
BATCH = 1000  # Decisions.
CLIP = 0.2  # How far one round may move the chance of a move, as a share of that chance.
CURIOSITY = 0.01  # The reward for keeping the choices varied.
FORESIGHT = 0.6  # How much of the luck of later decisions a choice is credited with.


class Net:
    """The trainable twin of `Network`. It scales its inputs to vary as much as `sample`'s do."""

    def __init__(self, sample, units, rng):
        inputs = sample.shape[1]
        self.mean, self.spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.2)
        self.weights = rng.normal(0, inputs**-0.5, (inputs, units)).astype(np.float32)
        self.biases = np.full(units, 0.3, np.float32)
        self.worths = rng.normal(0, 0.05, units).astype(np.float32)
        self.moments = [[0.0, 0.0] for _ in range(3)]
        self.steps = 0

    def rows(self):
        """Return the rows for a `Network`, which takes its inputs unscaled."""
        weights = self.weights / self.spread[:, None]
        return np.column_stack([self.worths, self.biases - self.mean @ weights, weights.T])

    def take_over(self, rows):
        """Start from another network's rows. It may lack some of the last inputs."""
        weights = np.zeros_like(self.weights)
        weights[: rows.shape[1] - 2] = rows[:, 2:].T
        self.worths[:], self.biases[:] = rows[:, 0], rows[:, 1] + self.mean @ weights
        self.weights[:] = weights * self.spread[:, None]

    def __call__(self, inputs):
        self.inputs = (inputs - self.mean) / self.spread
        self.hidden = np.maximum(self.inputs @ self.weights + self.biases, 0)
        return self.hidden @ self.worths

    def climb(self, slopes, rate):
        """Take one step of Adam, given the objective's slope at each of the latest outputs."""
        slopes = slopes.astype(np.float32)
        inner = slopes[:, None] * self.worths * (self.hidden > 0)
        gradients = self.inputs.T @ inner, inner.sum(axis=0), slopes @ self.hidden
        self.steps += 1
        parameters = self.weights, self.biases, self.worths
        for values, gradient, moments in zip(parameters, gradients, self.moments, strict=True):
            moments[0] = 0.9 * moments[0] + 0.1 * gradient
            moments[1] = 0.99 * moments[1] + 0.01 * gradient**2
            size = np.sqrt(moments[1] / (1 - 0.99**self.steps)) + 1e-6
            values += rate * moments[0] / size


@dataclass
class Experience:
    """The decisions of a round's games, in order."""

    features: np.ndarray  # A row for each move of each decision.
    counts: np.ndarray  # How many moves each decision had.
    chosen: np.ndarray  # Which of them was made,
    chances: np.ndarray  # and how likely that was.
    prices: np.ndarray
    facts: np.ndarray  # What the critic estimates the chance of winning from.
    results: np.ndarray  # At a game's last decision, 1 for a win and 0 for a loss. Else NaN.


def improve(actor, critic, experience, rate, rng, *, critic_only):
    expected = _logistic(critic(experience.facts))
    advantages = _advantages(expected, experience)
    targets, advantages = expected + advantages, advantages / advantages.std()
    starts = np.cumsum(experience.counts) - experience.counts
    for _ in range(EPOCHS):
        order = rng.permutation(len(starts))
        for batch in np.array_split(order, max(1, len(order) // BATCH)):
            critic.climb(targets[batch] - _logistic(critic(experience.facts[batch])), rate / 3)
            if not critic_only:
                actor.climb(
                    _slopes(actor, experience, batch, starts[batch], advantages[batch]), rate
                )


def _logistic(values):
    return 1 / (1 + np.exp(-values))


def _advantages(expected, experience):
    """Return how much better than expected each decision turned out."""
    found, later_chance, advantage = [], 0.0, 0.0
    steps = zip(
        expected.tolist(), experience.prices.tolist(), experience.results.tolist(), strict=True
    )
    for chance, price, result in reversed(list(steps)):
        if result in (0, 1):
            later_chance, advantage = result, 0.0
        advantage = later_chance - chance - price + FORESIGHT * advantage
        later_chance = chance
        found.append(advantage)
    return np.array(found[::-1])


def _slopes(actor, experience, batch, starts, advantages):
    """Score the batch's moves, and return how the objective changes with each score."""
    counts = experience.counts[batch]
    firsts = np.cumsum(counts) - counts

    def for_each_move(by_decision):
        return np.repeat(by_decision, counts)

    scores = actor(experience.features[for_each_move(starts - firsts) + np.arange(counts.sum())])
    scores = scores - for_each_move(np.maximum.reduceat(scores, firsts))
    logs = scores - for_each_move(np.log(np.add.reduceat(np.exp(scores), firsts)))
    chances, chosen = np.exp(logs), firsts + experience.chosen[batch]

    ratios = chances[chosen] / experience.chances[batch]
    has_gone_far_enough = np.where(advantages > 0, ratios > 1 + CLIP, ratios < 1 - CLIP)
    pulls = np.where(has_gone_far_enough, 0, ratios * advantages)
    slopes = -chances * for_each_move(pulls)
    slopes[chosen] += pulls
    entropies = -np.add.reduceat(chances * logs, firsts)
    return slopes - CURIOSITY * chances * (logs + for_each_move(entropies))
