name: rollercoaster
version: 1.0.0
api: 1
description: A director that builds up over three mazes, throws a big one, and lets you coast.
