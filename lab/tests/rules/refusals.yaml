pack: refusals
depends: [./arena]
affect_defs:
  proof: {grants_immunity: [stun]}
ability_defs:
  shout: {on_resolve: {op: modify_attribute, attr: tally, amount: 1}}
  brace: {cast_time: 8, movement: blocked}
  jab: {target: enemy, on_resolve: {op: deal_damage, amount: 5}}
  mend: {target: ally, on_resolve: {op: heal, amount: 1}}
item_defs:
  pike: {slot: wield, weapon: {dice: 4, reach: 2}}
  coin:
check_defs: {luck: {dice: 1}}
creature_defs:
  monk: {extends: brute, abilities: [shout, brace, jab, mend], inventory: {coin: 2}}
scenario_defs:
  a target must be another, alive and in the room:
    cast: &three {a: {creature: monk, team: red}, b: brute, c: {creature: brute, room: hall}}
    steps:
      - attack: {actor: a, target: a, refused: target_invalid}
      - swing: {actor: a, target: a, refused: target_invalid}
      - swing: {actor: a, target: c, refused: target_invalid}
      - use: {actor: a, ability: jab, refused: target_invalid}
      - use: {actor: a, ability: mend, target: b, refused: target_invalid}
      - damage: {target: b, amount: 99}
      - attack: {actor: a, target: b, refused: target_invalid}
      - damage: {target: b, amount: 1, refused: target_invalid}
      - affect: {target: b, affect: glow, refused: target_invalid}
      - resolve: {actor: a, ability: shout, target: c}
      - use: {actor: a, ability: shout, target: b}
      - expect: $a.tally == 2
  the dead may only be despawned:
    cast: *three
    steps:
      - respawn: {actor: a, refused: not_dead}
      - damage: {target: a, amount: 99}
      - write: {actor: a, pools: {hp: 5}, refused: dead}
      - resolve: {actor: a, ability: shout, refused: dead}
      - check: {actor: a, check: luck, refused: dead}
      - damage: {actor: a, target: b, amount: 1, refused: dead}
      - affect: {actor: a, target: b, affect: glow, refused: dead}
      - cancel: {actor: a, refused: dead}
      - disengage: {actor: a, refused: dead}
      - give: {actor: a, item: coin, refused: dead}
      - grant: {actor: a, ability: jab, refused: dead}
      - set: {actor: a, pvp: true, refused: dead}
      - teleport: {actor: a, room: hall, refused: dead}
      - respawn: {actor: a, refused: not_dead}
      - spawn: {as: twin, id: a, creature: brute, refused: id_taken}
      - despawn: {actor: a}
      - despawn: {actor: a, refused: dead}
      - respawn: {actor: a, refused: dead}
      - expect: [$a.is_dead(), not $a.in_room(start), $a.max_hp == 30]
  the gate refuses an attack, but a stun or distance does not:
    cast: {p: {creature: brute, player: true, at: [0, 0]}, q: {creature: brute, player: true}, b: {creature: brute, at: [9, 9]}}
    steps:
      - attack: {actor: p, target: q, refused: protected}
      - affect: {actor: p, target: q, affect: stun, refused: protected}
      - affect: {actor: p, target: q, affect: glow, magnitude: -1, refused: protected}
      - affect: {actor: p, target: q, affect: proof}
      - affect: {actor: b, target: q, affect: stun}
      - give: {actor: p, item: pike}
      - equip: {actor: p, item: pike}
      - swing: {actor: p, target: b, refused: out_of_range}
      - affect: {target: p, affect: stun}
      - attack: {actor: p, target: b}
      - expect: [$p.is_fighting(), not $q.has_affect(stun)]
  one held at zero may act and move but not swing:
    cast: *three
    steps:
      - affect: {target: a, affect: clinging}
      - damage: {target: a, amount: 99}
      - swing: {actor: a, target: b, refused: prevented}
      - use: {actor: a, ability: shout}
      - move: {actor: a, room: hall}
      - expect: [$a.tally == 1, $a.in_room(hall)]
  flight and walking are refused in order:
    cast: *three
    steps:
      - disengage: {actor: a, refused: not_fighting}
      - use: {actor: a, ability: brace}
      - flee: {actor: a, room: hall, refused: not_fighting}
      - attack: {actor: b, target: a}
      - flee: {actor: a, room: hall, refused: blocked}
      - move: {actor: a, room: hall, refused: fighting}
      - move: {actor: a, at: [1, 1], refused: blocked}
      - run: {actor: a, target: a, ops: {op: lag, duration: 5}}
      - flee: {actor: a, room: hall, refused: lag}
      - affect: {target: a, affect: root}
      - flee: {actor: a, room: hall, refused: prevented}
      - move: {actor: a, room: hall, refused: prevented}
      - expect: $a.is_busy()
  only a corpse in the room can be looted:
    cast: *three
    steps:
      - loot: {actor: a, corpse: b, refused: target_invalid}
      - damage: {target: c, amount: 99}
      - loot: {actor: a, corpse: c, refused: target_invalid}
      - damage: {target: a, amount: 99}
      - loot: {actor: b, corpse: a}
      - events: [{event: loot, item: coin, actor: b, target: a}]
      - loot: {actor: b, corpse: a}
      - advance: 600s
      - loot: {actor: b, corpse: a, refused: target_invalid}
      - expect: $b.count(coin) == 2
  items must be at hand:
    cast: *three
    steps:
      - take: {actor: a, item: coin, count: 3, refused: not_carried}
      - equip: {actor: a, item: pike, refused: not_carried}
      - give: {actor: a, item: pike}
      - unequip: {actor: a, item: pike, refused: not_carried}
      - expect: $a.count(coin) == 2
