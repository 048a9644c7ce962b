"""A simulated table. It stands in for the cardboard, and sends what phones would."""
