name: my_mod
version: 0.1.0
api: 1
description: A terrain pack, which needs no Lua.
