name: my_mod
version: 0.1.0
api: 1
description: In Waves, kills heal a player who is struggling.
