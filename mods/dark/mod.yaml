name: dark
version: 1.0.0
api: 1
description: A whole new mode, a chase through the dark.
