name: labyrinth
version: 1.0.0
api: 1
description: A maze generator. Half of Adaptive's levels become rings within rings.
