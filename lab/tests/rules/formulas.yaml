pack: formulas
depends: [./arena]
attribute_defs:
  share: {base: 10 / (1 + note)}
affect_defs:
  plus: {modifiers: [{attr: share, value: 2}]}
  bounded: {modifiers: [{attr: share, op: mul, value: 3}, {attr: share, op: at_least, value: 50}, {attr: share, op: at_most, value: 40}]}
creature_defs:
  brute: {extends: brute, attributes: {max_hp: 40}}
  cousin: {extends: brute}
scenario_defs:
  functions and operators:
    cast: &one {a: cousin}
    steps:
      - expect: ["-2 ^ 2 == -4", "2 ^ 3 ^ 2 == 512", "round(-2.5) == -3", "mod(-1, 3) == 2", "lookup(9, 4, 5) == 5", "1.5s == 6", "not (min(1 / 0, 5) == 5)", "$a.max_hp == 40"]
  keeping and counting use a die's worth with its explosions:
    cast: *one
    steps:
      - rolls: [6, 1, 6, 3, 6, 2, 5, 1, 6, 1]
      - expect: ["2d6!kh1 == 9", "2d6!>=7 == 1", "1d6ro1! == 7"]
  ranges and weights are floored:
    cast: *one
    steps:
      - expect: ["range(2.9, 2.1) == 2", "range(5, 1) == 5"]
      - rolls: [2]
      - run: {actor: a, target: a, ops: {op: random, options: [{weight: 1.9, ops: {op: fail}}, {weight: 0.9, ops: {op: fail}}, {ops: {op: emit, name: third}}]}}
      - events: [custom]
  a base that is no number is zero before modifiers:
    cast: {a: {creature: brute, attributes: {note: -1}}}
    steps:
      - events: [fault]
      - affect: {target: a, affect: plus}
      - events: [fault]
      - expect: $a.share == 2
      - affect: {target: a, affect: bounded}
      - events: [fault]
      - expect: $a.share == 40
