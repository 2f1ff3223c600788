name: my_mod
version: 0.1.0
api: 1
description: A director that rewards a streak.
