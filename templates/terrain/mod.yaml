name: my_mod
version: 0.1.0
api: 1
description: Tar, which clings.
settings:
  cling: { default: 1, min: 0, max: 10, about: The seconds for which tar slows you afterwards. }
