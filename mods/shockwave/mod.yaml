name: shockwave
version: 1.0.0
api: 1
description: A thirteenth countermeasure for Waves. A player who is swamped throws the crowd back.
