# The suffixes `r`, `x`, `min` and `max`. A queued 99 fits only the closing d100, so a stray draw fails.
pack: dice_from_other_tables
attribute_defs: {result: 0}
creature_defs:
  roller:
check_defs:
  steady: {dice: 2d20max15kh1, bands: [{face_eq: 20, label: crit}, {label: plain}]}
ability_defs:
  roll: {params: [dice], on_resolve: {op: set_attribute, attr: result, amount: <dice>}}

scenario_defs:
  <about>:
    for_each:
      - {about: a die is rerolled until it stands, dice: 2d8r<3, rolls: [2, 1, 5, 3], total: 8}
      - {about: an explosion is not rerolled, dice: 1d4r1!, rolls: [1, 4, 1], total: 5}
      - {about: an added die is not rerolled, dice: 1d4r1x, rolls: [1, 4, 1], total: 5}
      - {about: added dice are drawn before the next die, dice: 2d4r1xkl1, rolls: [4, 1, 2], total: 1}
      - {about: each added die is held by itself, dice: 1d4xmin2max3, rolls: [4, 4, 1], total: 8}
      - {about: a die is held with its explosions, dice: 1d4!max6, rolls: [4, 4, 1], total: 6}
      - {about: added dice are counted, dice: 2d4xcs>=3, rolls: [4, 3, 2], total: 2}
    cast: {a: roller}
    steps:
      - rolls: [<rolls>, 99]
      - run: {actor: a, target: a, ops: {op: call, ability: roll, with: {dice: <dice>}}}
      - expect: [$a.result == <total>, d100 == 99]

  of dice that are held alike, the higher face is kept:
    cast: {a: roller}
    steps:
      - rolls: [20, 16]
      - check: {actor: a, check: steady}
      - events: [{event: check, total: 15, band: crit}]
