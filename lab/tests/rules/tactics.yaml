# Who acts, and when: weights, streaks, repeats, targets, and fighters that swing in the background or never.
pack: tactics
rules: {pulse: 1s, default_profile: meek}

attribute_defs: {max_hp: 100, max_mana: 20, zeal: 2, pace: 3, x: 0}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
  mana: {max_attr: max_mana}
combat_profile_defs:
  meek: {unarmed_dice: 0}
  brawler: {unarmed_dice: 1}
  gentle: {unarmed_dice: 1, auto_attack: never}
  fencer: {unarmed_dice: 1, swing_time: 2}
  raider: {unarmed_dice: 1, swing_time: pace, auto_attack: background}
  caster: {timed: true, auto_attack: never}
affect_defs:
  rot: {duration: 10}
ability_defs:
  # Each of these writes its digit after those in the user's x.
  one: {on_resolve: {op: set_attribute, attr: x, amount: x * 10 + 1}}
  two: {on_resolve: {op: set_attribute, attr: x, amount: x * 10 + 2}}
  three: {uses: 2, cooldown: 7, lag: 2, on_resolve: {op: set_attribute, attr: x, amount: x * 10 + 3}}
  tally: {on_resolve: {op: modify_attribute, attr: x, amount: 1}}
  dart: {target: enemy, costs: [{resource: mana, amount: 7}], on_resolve: {op: deal_damage, amount: 5}}
  blight: {target: enemy, on_resolve: {op: apply_affect, affect: rot}}
  kick: {target: enemy, cooldown: 50, on_resolve: {op: interrupt}}
  chant: {cast_time: 3, on_resolve: {op: emit, name: chanted}}
  hum: {channel: {duration: 6, every: 3, on_tick: {op: emit, name: hummed}}}
creature_defs:
  post: {}
  brute: {combat_profile: brawler, abilities: [one, two, three, tally, dart, blight, kick, chant, hum]}
  moody: {extends: brute, tactics: [{use: one, weight: zeal}, {use: two, weight: $target.zeal}]}
  hasty: {extends: brute, tactics: [{use: one, weight: 1, free: true}, {use: two, weight: 1}, {use: three}]}
  gambler: {extends: brute, tactics: [{use: one, weight: 1}, {use: dart, weight: 2, target: random_enemy}]}
  juggler: {extends: brute, tactics: [{use: dart, free: true, repeat: true, target: random_enemy}]}
  fidget: {extends: brute, tactics: [{use: tally, free: true, repeat: true}]}
  drummer: {extends: brute, tactics: [{use: tally, free: true, repeat: true, max_in_a_row: 3}]}
  bully: {extends: brute, tactics: [{use: one, max_in_a_row: 1}]}
  mimic: {extends: brute, tactics: [{use: one, max_in_a_row: 1}, {use: one, max_in_a_row: 2}, {use: two}]}
  sniper: {extends: brute, tactics: [{use: dart, target: nearest_enemy}]}
  friar: {extends: brute, combat_profile: gentle, tactics: [{use: one, when: x == 0}]}
  duelist: {extends: bully, combat_profile: fencer}
  swordsman: {extends: brute, combat_profile: fencer}
  raider: {extends: brute, combat_profile: raider}
  charger: {extends: raider, on_event: {OnEnterCombat: {op: set_attribute, attr: pace, amount: 1}}}
  warlock: {extends: brute, combat_profile: caster, tactics: [{use: blight, when: $target.remaining(rot) < 3}]}
  dancer: {extends: brute, combat_profile: caster, tactics: [{use: three}]}
  warden: {extends: brute, combat_profile: caster, tactics: [{use: kick, when: $target.is_busy()}]}

scenario_defs:
  weights are formulas of both parties, and one of 0 is left out:
    cast: {boss: moody, ann: {creature: post, team: red, attributes: {zeal: 3}}}
    steps:
      - attack: {actor: boss, target: ann}
      - rolls: [2, 5]
      - advance: 2 rounds
      - write: {actor: boss, attributes: {zeal: 0}}
      - advance: 1 round
      - write: {actor: ann, attributes: {zeal: -1}}
      - advance: 1 round
      - expect: [$boss.x == 122, $ann.hp == 99]

  after a free entry is drawn, the list goes on past the whole choice:
    cast: {boss: hasty, ann: {creature: post, team: red}}
    steps:
      - attack: {actor: boss, target: ann}
      - rolls: [1]
      - advance: 1 round
      - expect: $boss.x == 13

  the entry is drawn first, and only then its target:
    cast: {boss: gambler, ann: {creature: post, team: red}, bob: {creature: post, team: red}}
    steps:
      - attack: {actor: boss, target: ann}
      - rolls: [1, 3, 2]
      - advance: 2 rounds
      - expect: [$boss.x == 1, $ann.hp == 100, $bob.hp == 95]

  a repeat draws its target again each time:
    cast: {boss: juggler, ann: {creature: post, team: red}, bob: {creature: post, team: red}}
    steps:
      - attack: {actor: boss, target: ann}
      - rolls: [2, 1]
      - advance: 1 round
      - expect: [$ann.hp == 94, $bob.hp == 95]

  a repeat makes fifty uses in all, or as many as may come in a row:
    cast: {boss: fidget, imp: drummer, ann: {creature: post, team: red}}
    steps:
      - attack: {actor: boss, target: ann}
      - attack: {actor: imp, target: ann}
      - advance: 2 rounds
      - expect: [$boss.x == 100, $imp.x == 6, $ann.hp == 96]

  a row is of one entry, and a new fight begins with none:
    cast: {boss: mimic, imp: bully, ann: {creature: post, team: red}}
    steps:
      - attack: {actor: boss, target: ann}
      - attack: {actor: imp, target: ann}
      - advance: 1 round
      - disengage: {actor: imp}
      - attack: {actor: imp, target: ann}
      - advance: 1 round
      - expect: $imp.x == 11
      - advance: 2 rounds
      - expect: $boss.x == 1111

  timed swings break a row too:
    cast: {boss: duelist, ann: {creature: post, team: red}}
    steps:
      - attack: {actor: boss, target: ann}
      - advance: 5
      - expect: [$boss.x == 11, $ann.hp == 99]

  of the nearest, the first to spawn is picked:
    cast:
      boss: {creature: sniper, at: [0, 0]}
      ann: {creature: post, team: red, at: [5, 0]}
      zed: {creature: post, team: red, at: [2, -2]}
      bob: {creature: post, team: red, at: [0, 2]}
    steps:
      - attack: {actor: boss, target: ann}
      - advance: 1 round
      - expect: [$zed.hp == 95, $bob.hp == 100]

  one who never swings and is not timed uses its tactics in its turn:
    cast: {boss: friar, ann: {creature: post, team: red}}
    steps:
      - attack: {actor: boss, target: ann}
      - expect: $boss.x == 0
      - advance: 3 rounds
      - expect: [$boss.x == 1, $ann.hp == 100]

  background swings keep their beat at a new target, and each reads its own time:
    cast: {ann: {creature: raider, team: red}, orc: post, imp: post}
    steps:
      - attack: {actor: ann, target: orc}
      - advance: 2
      - attack: {actor: ann, target: imp}
      - write: {actor: ann, attributes: {pace: 1}}
      - advance: 3
      - expect: [$orc.hp == 100, $imp.hp == 97]

  the first background swing feels what entering the fight did:
    cast: {ann: {creature: charger, team: red}, orc: post}
    steps:
      - attack: {actor: ann, target: orc}
      - advance: 2
      - expect: $orc.hp == 98

  background swings end with the fight, and begin anew for one who is attacked:
    cast: {ann: {creature: raider, team: red}, orc: post}
    steps:
      - attack: {actor: ann, target: orc}
      - advance: 2
      - disengage: {actor: ann}
      - attack: {actor: orc, target: ann}
      - advance: 2
      - expect: $orc.hp == 100
      - advance: 1
      - disengage: {actor: ann}
      - advance: 9
      - expect: $orc.hp == 99

  background swings, ticks and commits go in the order they began:
    cast: {ann: {creature: raider, team: red}, orc: post, bob: brute, cy: brute}
    steps:
      - use: {actor: bob, ability: hum}
      - attack: {actor: ann, target: orc}
      - use: {actor: cy, ability: chant}
      - advance: 3
      - events: [{event: custom, name: hummed}, {event: swing, actor: ann}, {event: custom, name: chanted}]

  under manual turns, background swings go by the clock and auto uses only tactics:
    rules: {turns: manual, round: 3}
    cast: {ann: {creature: raider, team: red}, orc: post}
    steps:
      - attack: {actor: ann, target: orc}
      - next_turn
      - auto
      - no_events: [swing]
      - expect: $orc.hp == 99

  a timed fighter acts in the very pulse that a use, its lag or a time left allows:
    rules: {round: 100}
    cast: {imp: dancer, boss: warlock, ann: {creature: post, team: red}}
    steps:
      - attack: {actor: imp, target: ann}
      - attack: {actor: boss, target: ann}
      - advance: 12
      - events:
          - {event: action_began, ability: three, pulse: 2}
          - {event: action_began, ability: three, pulse: 7}
          - {event: action_began, ability: blight, pulse: 8}
      - expect: $imp.x == 333

  a timed fighter sees in the next pulse what a later one began:
    rules: {round: 100}
    cast: {boss: warden, orc: {creature: swordsman, team: red}}
    steps:
      - attack: {actor: boss, target: orc}
      - advance: 5
      - events: [{event: action_cancelled, reason: interrupted, pulse: 1}]

  a timed player uses no tactics unasked:
    cast: {ann: {creature: dancer, player: true}, orc: post}
    steps:
      - attack: {actor: ann, target: orc}
      - advance: 3 rounds
      - expect: $ann.x == 0
