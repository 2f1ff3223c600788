-- The engine's own algorithms. Adaptive uses those with a weight, and Classic offers them all.
define.generator("backtracker", { algorithm = "backtracker", weight = 1 })
define.generator("kruskal", { algorithm = "kruskal" })
define.generator("prim", { algorithm = "prim" })
define.generator("wilson", { algorithm = "wilson" })
define.generator("eller", { algorithm = "eller" })
define.generator("hunt-and-kill", { algorithm = "hunt-and-kill" })
define.generator("growing-tree", { algorithm = "growing-tree" })
define.generator("division", { algorithm = "division" })
