# Each of these takes the place of one generated level, once the player has come that far.
1_knot: { from_difficulty: 0.35, hint: "The knot garden: the lawn is longer, and cheaper." }
2_lake: { from_difficulty: 0.5, hint: "The frozen lake: use the hedges to stop." }
3_thicket: { from_difficulty: 0.65, hint: "The thicket: pay in steps, or in scratches." }
