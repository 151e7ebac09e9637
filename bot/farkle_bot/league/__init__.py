"""What games add up to: ratings, achievements and brackets. Pure, like the engine."""
