"""How a move's worth, which is about its expected result, becomes its share of the policy."""

SOFTNESS = 0.04
"""The policy's target is the softmax of each move's worth divided by this."""
TILT = 0.1
"""What a lead adds to the worth, so that it still rises where the result is no longer in doubt."""
