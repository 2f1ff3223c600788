# Made by `mazewright calibrate` from 5198 reports by simulated players, not people: 600 runs from seed 1.
base:playstyle:
  axes:
    base:damage:
      cut: 58.5144
      deviation: 1.6129
    base:movement:
      cut: 2.0479
      deviation: 0.9223
    base:switching:
      cut: 7.7671
      deviation: 1.016
  measures:
    accuracy:
      deviation: 0.1355
      mean: 0.5792
      weight: 0.3
    distance:
      deviation: 0.3986
      mean: 1.0003
      weight: 0.2
    rolling_time:
      deviation: 0.0888
      mean: 0.9842
      weight: 0.25
    time:
      deviation: 0.1183
      mean: 0.9943
      weight: 0.25
  skill:
    cut: 0.0441
    deviation: 0.5546
  usual:
    distance:
      first: 39.4207
      per_wave: 6.2756
    seconds:
      first: 16.7382
      per_wave: 1.5758
