"""What states are drawn on: a floor plan, a road map or a diagram, all painted in one way."""
