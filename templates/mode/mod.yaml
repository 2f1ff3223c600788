name: my_mod
version: 0.1.0
api: 1
description: Finish as many mazes as you can before the clock runs out.
