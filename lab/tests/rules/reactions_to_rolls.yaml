pack: reactions_to_rolls
depends: [./arena]
attribute_defs: {guard: 10, aim: 0, crit_mult: 2}
check_defs:
  climb: {dice: 1d20, bonus: 1d4, vs: 10}
  duel: {dice: 1d20, vs: {contested: {dice: 1d20}}}
  handful: {dice: 3d6kl2 + 1d8, bands: [{face_eq: 1, face_count: 2, label: botch}, {label: fine}]}
  flat: {dice: 7, vs: 8}
  guidance: {dice: 1d4, bands: [{label: on, ops: {op: adjust, total: $check.total}}]}
combat_profile_defs:
  fencer:
    to_hit:
      tags: [attack]
      dice: 1d20
      bonus: aim
      boon_dice: 2d20kh1
      vs: $target.guard
      bands: [{face_eq: 20, label: crit}, {margin_min: 0, label: hit}, {label: miss}]
  steady: {to_hit: {dice: 12, vs: $target.guard}}
  dodger: {avoidance: [{tags: [defence], dice: 1d6, vs: 6}]}
affect_defs:
  braced: {modifiers: [{attr: guard, value: 5}]}
  again: {on_reaction: {AfterRoll: {name: luck, by: self, ops: {op: reroll}}}}
  better: {on_reaction: {AfterRoll: {by: self, ops: {op: reroll, keep: higher}}}}
  eager: {on_reaction: {BeforeRoll: {by: self, ops: {op: adjust, boon: 1}}}}
  early: {on_reaction: {BeforeRoll: {against: self, ops: {op: apply_affect, affect: braced}}}}
  late: {on_reaction: {AfterRoll: {against: self, ops: {op: apply_affect, affect: braced}}}}
  deadly: {on_reaction: {AfterRoll: {against: self, ops: {op: kill, target: other}}}}
  guided: {on_reaction: {AfterRoll: {by: self, ops: {op: check, target: self, check: guidance}}}}
  footwork: {on_reaction: {BeforeRoll: {by: self, when: $check.has_tag(defence) and $swing.crit == 0, ops: {op: adjust, total: 3}}}}
  noting:
    on_reaction:
      AfterRoll:
        by: self
        ops:
          - {op: adjust, total: 2}
          - {op: set_attribute, target: self, attr: note, amount: $check.total * 10 + $check.success}
          - {op: reroll}
          - {op: set_attribute, target: self, attr: tally, amount: $check.face}
  lonely:
    on_reaction:
      AfterRoll:
        - {by: self, ops: [{op: deal_damage, amount: 5}, {op: adjust, total: 1}]}
        - {by: self, against: anyone, ops: {op: adjust, total: 100}}
  shielding: {on_reaction: {AfterRoll: {against: self, when: $check.success and $check.margin < note, ops: {op: adjust, dc: 5}}}}
  watching: {on_event: {OnCheck: {op: set_attribute, attr: note, amount: $check.face * 100 + $check.total}}}
creature_defs:
  drill: {extends: brute, combat_profile: steady}
  fencer: {extends: brute, combat_profile: fencer}
  dodger: {combat_profile: dodger}
scenario_defs:
  a reroll throws the dice again and not the bonus, and is told:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: again}
      - rolls: [2, 3, 15]
      - check: {actor: a, check: climb}
      - events:
          - {event: reaction, checkpoint: AfterRoll, name: luck, definition: affect_defs.again, rerolled: true}
          - {event: check, dice: 15, total: 18, success: true}
  a reroll leaves an opposing roll alone, and only the roller is offered one:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: a, affect: again}
      - affect: {target: b, affect: again}
      - rolls: [2, 11, 12]
      - check: {actor: a, target: b, check: duel}
      - events: [{event: check, total: 12, dc: 11}]
  a reroll throws every term, and on a tie keeps the old faces:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: better}
      - rolls: [1, 1, 6, 4, 2, 2, 6, 2]
      - check: {actor: a, check: handful}
      - events: [{event: check, total: 6, band: botch}]
      - rolls: [1, 1, 6, 4, 2, 2, 6, 3]
      - check: {actor: a, check: handful}
      - events: [{event: check, total: 7, band: fine}]
  a reroll throws the dice that a boon chose, and may find a critical:
    cast: {a: fencer, b: brute}
    steps:
      - affect: {target: a, affect: eager}
      - affect: {target: a, affect: again}
      - rolls: [3, 4, 20, 1]
      - swing: {actor: a, target: b}
      - events: [{event: reaction, rerolled: false}, {event: reaction, rerolled: true}, {event: swing, outcome: crit}]
      - expect: $b.hp == 24
  two rerolls follow each other, and OnCheck sees the last:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: again}
      - affect: {target: a, affect: better}
      - affect: {target: a, affect: watching}
      - rolls: [19, 1, 8, 5]
      - check: {actor: a, check: climb}
      - expect: $a.note == 809
  the face is that of the first term, among the dice that are kept:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: watching}
      - rolls: [2, 3, 6, 8]
      - check: {actor: a, check: handful}
      - expect: $a.note == 313
      - check: {actor: a, check: flat}
      - expect: $a.note == 7
  a reaction sees its own changes:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: noting}
      - rolls: [7, 1, 4]
      - check: {actor: a, check: climb}
      - events: [{event: check, total: 7}]
      - expect: [$a.note == 101, $a.tally == 4]
  armour put on before the roll counts, and after it does not:
    cast: {a: fencer, b: brute, c: brute}
    steps:
      - affect: {target: b, affect: early}
      - affect: {target: c, affect: late}
      - rolls: [12, 12]
      - swing: {actor: a, target: b}
      - swing: {actor: a, target: c}
      - expect: [$b.hp == 30, $c.hp == 27, $c.guard == 15]
  an attacker who dies of a reaction lands nothing:
    cast: {a: fencer, b: brute}
    steps:
      - affect: {target: b, affect: deadly}
      - rolls: [15]
      - swing: {actor: a, target: b}
      - expect: [$a.is_dead(), $b.hp == 30]
  a check within a reaction may adjust the outer roll, and does not set that reaction off:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: guided}
      - rolls: [3]
      - check: {actor: a, check: flat}
      - events: [{event: check, check: guidance, total: 3}, {event: check, check: flat, total: 10, success: true}]
  in avoidance the defender is the roller:
    cast: {a: brute, b: dodger}
    steps:
      - affect: {target: b, affect: footwork}
      - rolls: [3]
      - swing: {actor: a, target: b}
      - events: [{event: swing, outcome: avoided}]
  with no other party, ops on the target fail and the rest run:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: lonely}
      - check: {actor: a, check: flat}
      - events: [{event: check, total: 8}]
      - expect: $a.hp == 30
  a roll that a reaction passed over is answered once its test can pass:
    cast: {a: drill, b: brute}
    steps:
      - affect: {target: b, affect: shielding}
      - swing: {actor: a, target: b}
      - swing: {actor: a, target: b}
      - expect: $b.hp == 24
      - run: {actor: b, ops: {op: set_attribute, attr: note, amount: 3}}
      - swing: {actor: a, target: b}
      - expect: $b.hp == 24
