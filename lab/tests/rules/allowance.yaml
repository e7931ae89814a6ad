# The one allowance of work, and the count of each entity's handlers.
pack: allowance
depends: [./arena]
attribute_defs: {max_hp: {override: true, base: 1000}}
formula_defs:
  # With an ally, each `count_of` doubles the work.
  thrice: {params: [x], value: "count_of(allies, count_of(allies, count_of(allies, x)))"}
  an_overdraft: thrice(thrice(thrice(thrice(thrice(thrice(true))))))
affect_defs:
  counting: {on_event: {OnDamageTaken: &count {op: modify_attribute, attr: tally, amount: 1}}}
  frantic: {on_event: {OnTurn: &endless {op: repeat, times: 1000000000, ops: {op: fail}}}}
  spinning: {on_event_lua: {OnDamageTaken: "while ev.magnitude == 2 do end self:modify_resource('mana', -1)"}}
ability_defs:
  spin: {on_resolve: *endless}
  tick: {on_resolve: *count}
  zap: {costs: [{resource: mana, amount: 1}], on_resolve: *count}
creature_defs:
  dervish: {extends: brute, abilities: [spin, tick], tactics: [{use: spin, free: true}, {use: tick, free: true}]}
  ditherer:
    extends: brute
    abilities: [zap]
    affects: [frantic]
    tactics: [{use: zap, weight: 1}, {use: zap, weight: 1, when: an_overdraft() < 0}]
scenario_defs:
  it is enough for 100,000 simple ops:
    cast: {b: brute}
    steps:
      - run: {actor: b, ops: {op: repeat, times: 100000, ops: {op: modify_attribute, attr: tally, amount: 1d1}}}
      - expect: $b.tally == 100000
  dice draw on it:
    cast: {b: brute}
    steps:
      - run: {actor: b, ops: [{op: repeat, times: 3000, ops: {op: read, value: 1000d1}}, *count]}
      - events: [fault]
      - expect: $b.tally == 0
  a turn's swings are still made once it is spent:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - affect: {target: a, affect: frantic}
      - attack: {actor: a, target: b}
      - advance: 1 round
      - events: [fault]
      - expect: $b.hp == 997
  the tactics of one turn share it:
    cast: {a: {creature: dervish, team: red}, b: brute}
    steps:
      - attack: {actor: a, target: b}
      - advance: 1 round
      - events: [fault]
      - expect: $a.tally == 0
  a tactic that is drawn after the overdraft has gone costs nothing:
    cast: {a: {creature: ditherer, team: red}, ally: {creature: brute, team: red}, b: brute}
    steps:
      - attack: {actor: a, target: b}
      - advance: 1 round
      - events: [fault]
      - expect: $a.mana == 10
  one entity's handlers do not use up another's:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: a, affect: counting}
      - affect: {target: b, affect: counting}
      - run: {actor: a, target: b, ops: [{op: repeat, times: 300, ops: {op: deal_damage, amount: 1}}, {op: deal_damage, target: self, amount: 1}]}
      - events: [fault]
      - expect: [$b.tally == 256, $a.tally == 1]
  a script that keeps running out is off for its owner alone:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: a, affect: spinning}
      - affect: {target: b, affect: spinning}
      - run: {actor: a, ops: {op: repeat, times: 3, ops: {op: deal_damage, amount: 2}}}
      - events: [fault]
      - run: {actor: a, ops: {op: repeat, times: 2, ops: {op: deal_damage, amount: 2}}}
      - events: [fault]
      - damage: {target: a, amount: 1}
      - damage: {target: b, amount: 1}
      - expect: [$a.mana == 10, $b.mana == 9]
