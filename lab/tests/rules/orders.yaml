# Who or what comes first, where several could.
pack: orders
depends: [./arena]
check_defs:
  wild: {dice: 1d6ro1!, bands: [{face_eq: 1, label: low}, {face_eq: 6, label: high}, {label: middling}]}
  wrestle: {dice: 1d20, bonus: note, vs: {contested: {dice: 1d12, bonus: note, boon: has_affect(glow), boon_dice: 2d12kh}}}
  told: {dice: 1, bands: [{label: done, ops: {op: emit, name: band}}]}
affect_defs:
  watchful: {on_event: {OnCheck: {op: emit, name: handler}}}
  bounded: {modifiers: [{attr: note, op: at_most, value: 7}, {attr: note, op: at_most, value: 5}, {attr: note, op: at_least, value: 9}]}
  brief: {turns: 1}
  poised: {on_event: {OnTurn: {op: if, when: $round == 0, then: {op: apply_affect, affect: brief}}}}
  frantic:
    on_event:
      OnTurn: {op: repeat, times: 2, ops: {op: repeat, times: 100, ops: {op: check, check: {dice: 1}}}}
      OnCheck: {op: modify_attribute, attr: tally, amount: 1}
  luck: {on_reaction_lua: {AfterRoll: 'self:emit(ev.roller == self and "own" or "other") rx:modify("total", 3) rx:modify("ac", 2)'}}
  smite: {on_reaction_lua: {BeforeCastCommit: 'ev.caster:damage{amount = 100}'}}
ability_defs:
  spark: {target: enemy, costs: [{resource: mana, amount: 1}], on_resolve: {op: deal_damage, amount: 1}}
creature_defs:
  ann: {extends: brute, name: Ann}
  zoe: {extends: brute, name: Zoe}
  hunter: {extends: brute, abilities: [spark], tactics: [{use: spark, target: weakest_enemy}]}
scenario_defs:
  a face is read after its reroll and before its explosion:
    cast: &two {a: {creature: hunter, team: red}, b: brute}
    steps:
      - rolls: [1, 6, 1, 1, 1]
      - check: {actor: a, check: wild}
      - events: [{event: check, band: high, total: 7}]
      - check: {actor: a, check: wild}
      - events: [{event: check, band: low, total: 1}]
  the target of a contest rolls second, by its own numbers:
    cast: {a: {creature: brute, attributes: {note: 1}}, b: {creature: brute, attributes: {note: 4}}}
    steps:
      - affect: {target: b, affect: glow}
      - rolls: [13, 2, 10]
      - check: {actor: a, check: wrestle, target: b}
      - events: [{event: check, total: 14, dc: 14, band: success}]
  the roller reacts, then the other party, then come OnCheck and the band:
    cast: *two
    steps:
      - affect: {target: a, affect: watchful}
      - affect: {target: a, affect: luck}
      - affect: {target: b, affect: luck}
      - check: {actor: a, check: told, target: b}
      - events:
          - {event: custom, name: own}
          - {event: custom, name: other}
          - {event: check, total: 4, dc: 2}
          - {event: custom, name: handler}
          - {event: custom, name: band}
  the lowest at_most has the last word:
    cast: *two
    steps:
      - affect: {target: a, affect: bounded}
      - expect: $a.note == 5
  the turn in which an affect comes is not one of its turns:
    cast: *two
    steps:
      - affect: {target: a, affect: poised}
      - attack: {actor: a, target: b}
      - advance: 1 round
      - expect: $a.has_affect(brief)
      - advance: 1 round
      - expect: not $a.has_affect(brief)
  each fighter's turn has a budget of its own:
    cast: *two
    steps:
      - affect: {target: a, affect: frantic}
      - affect: {target: b, affect: frantic}
      - attack: {actor: a, target: b}
      - advance: 2 rounds
      - expect: [$a.tally == 400, $b.tally == 400]
  equal threat goes by name, or else creature, then by spawn order:
    cast: {z: zoe, a: ann, twin: ann, b: brute, foe: {creature: brute, team: red}}
    steps:
      - attack: {actor: foe, target: z}
      - affect: {target: z, affect: stun}
      - run: {actor: twin, target: foe, ops: {op: add_threat, amount: 5}}
      - run: {actor: z, target: foe, ops: {op: add_threat, amount: 5}}
      - run: {actor: b, target: foe, ops: {op: add_threat, amount: 5}}
      - run: {actor: a, target: foe, ops: {op: add_threat, amount: 5}}
      - advance: 1 round
      - expect: $foe.is_targeting($a)
  the weakest enemy has the least share, and need not be fighting:
    cast: {a: {creature: hunter, team: red}, b: brute, big: {creature: brute, attributes: {max_hp: 100}}}
    steps:
      - write: {actor: big, pools: {hp: 50}}
      - attack: {actor: a, target: b}
      - advance: 1 round
      - expect: [$big.hp == 49, $big.is_targeting($a), $a.is_targeting($b)]
  a reaction that kills the caster cancels the cast, even if it respawns on the spot:
    cast: {a: {creature: hunter, player: true}, b: brute}
    steps:
      - affect: {target: b, affect: smite}
      - use: {actor: a, ability: spark, target: b}
      - events: [died, {event: action_cancelled, reason: dead}, respawned]
      - expect: [$a.mana == 10, $b.hp == 30]
