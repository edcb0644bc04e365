"""The weights, as written by `python -m tests.benchmarks.tune_strong_bot`."""

from unoadventure.bots.strong.weights import Urge, Weights

TWO_SEATS = Weights(
    # always, next_threat, next_on_uno, own_threat, any_wild_left, wild_share_left
    skip=Urge(-5.71, -12.33, 9.31, 40.1, -1.48, 9.64),
    reverse=Urge(0.0, 0.0, 0.0, 0.0, 0.0, 0.0),
    drawing_card=Urge(2.51, 12.55, 8.44, 2.41, -0.49, -1.4),
    wild=Urge(-24.75, 7.22, 2.9, 5.59, 5.31, 4.32),
    drawing_wild=Urge(-12.67, 16.05, 5.25, -3.24, 6.14, -0.49),
    draw=Urge(2.91, -8.83, 2.81, -11.55, -2.75, -14.79),
    keep_card=Urge(1.53, -5.77, 3.25, -6.77, -2.04, -6.85),
    last_of_color=9.4,
    last_of_color_with_wild=5.8,
    has_twin=5.84,
    then_color=4.33,
    then_value=-4.65,
    then_wild_only=-7.41,
    then_stuck=-8.14,
    holds_color=9.09,
    color_share=12.03,
    rival_threat=-16.26,
    color_seen=2.2,
    rival_lacks=27.98,
    other_lacks=0.0,
)

MORE_SEATS = Weights(
    # always, next_threat, next_on_uno, own_threat, any_wild_left, wild_share_left
    skip=Urge(-2.26, -4.21, -3.75, 16.33, -0.21, 5.91),
    reverse=Urge(-1.71, -3.33, 0.05, 5.29, -0.76, 1.62),
    drawing_card=Urge(1.86, 13.83, 1.63, 2.31, -1.48, -0.41),
    wild=Urge(-38.61, 1.64, -0.3, -9.4, 9.06, 2.76),
    drawing_wild=Urge(-31.76, 16.54, 9.34, -12.58, 7.51, 3.13),
    draw=Urge(-5.83, -22.53, 0.09, -14.63, -5.83, -17.64),
    keep_card=Urge(-5.0, -8.48, -4.57, -6.75, -5.0, -8.81),
    last_of_color=3.8,
    last_of_color_with_wild=-0.03,
    has_twin=2.02,
    then_color=0.0,
    then_value=0.0,
    then_wild_only=0.0,
    then_stuck=0.0,
    holds_color=24.17,
    color_share=8.75,
    rival_threat=-11.1,
    color_seen=2.38,
    rival_lacks=21.7,
    other_lacks=8.29,
)
