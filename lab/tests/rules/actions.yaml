pack: actions
depends: [./arena]
damage_type_defs: {rune: {resist: {all: 1 + $blow.has_tag(inner) + $blow.has_tag(outer)}}}
combat_profile_defs:
  slow: {swing_time: 4}
  coiled: {swing_time: 4, multiattack: [{dice: 9, reach: 1}, {dice: 2, reach: 3}]}
ability_defs:
  snap: {cooldown: 9, lag: 2, costs: [{resource: mana, amount: 2.9}, {resource: mana, amount: 3.9}]}
  chant: {target: enemy, cast_time: 4, shared_cooldowns: {voice: 8}, costs: [{resource: mana, amount: 1 + note}], on_resolve: [{op: deal_damage, amount: 5}, {op: emit, name: sung}]}
  hum: {shared_cooldowns: {voice: 1}, tags: [song]}
  inner: {tags: [inner], on_resolve: {op: deal_damage, amount: 1, type: rune}}
  outer: {target: enemy, tags: [outer], on_resolve: [{op: call, ability: inner}, {op: deal_damage, amount: 1, type: rune}]}
  read: {cast_time: 2, on_resolve: {op: emit, name: read}}
  zap: {cast_time: 2, costs: [{charges: 1}]}
  jab: {target: enemy, on_resolve: {op: deal_damage, amount: 5}}
item_defs:
  scroll: {abilities: [read]}
  wand: {slot: hand, charges: 2, abilities: [zap]}
  rod: {charges: 1, abilities: [zap]}
  cap: {slot: head, modifiers: [{attr: tally, value: 1}]}
  mail: {slot: body, durability: 2, modifiers: [{attr: tally, value: 1}]}
creature_defs:
  duellist: {extends: knight, abilities: [jab], tactics: [{use: jab, free: true, when: $target.hp <= 5}]}
  bard: {abilities: [snap, chant, hum, outer]}
  sage: {abilities: [read, zap], inventory: {scroll: 1}, equipment: [wand]}
  zealot: {on_reaction_lua: {BeforeCastCommit: 'ev.target:damage{amount = 99}'}}
  serpent: {combat_profile: coiled}
  knight: {extends: brute, combat_profile: slow}
  paladin: {extends: knight, abilities: [jab], tactics: [{use: jab, when: note == 1}]}
scenario_defs:
  an instant action tells each stage and pays floored, summed costs:
    cast: &bard {a: {creature: bard, team: red}, b: brute}
    steps:
      - use: {actor: a, ability: snap}
      - events: [action_began, {event: stop_movement, actor: a, target: a}, action_committed, pool_changed, cooldown, lag]
      - expect: $a.mana == 5
      - run: {actor: a, target: a, ops: [{op: lag, duration: 1}, {op: set_cooldown, ability: snap, duration: 2}]}
      - advance: 1
      - use: {actor: a, ability: snap, refused: lag}
      - advance: 1
      - write: {actor: a, pools: {mana: 4}}
      - use: {actor: a, ability: snap, refused: cannot_afford}
  a shared cooldown outlives a cancel and is no cooldown of the ability's:
    cast: *bard
    steps:
      - use: {actor: a, ability: chant, target: b}
      - cancel: {actor: a}
      - use: {actor: a, ability: hum, refused: cooldown}
      - set_room: {room: start, prevents: [song]}
      - use: {actor: a, ability: hum, refused: prevented}
      - expect: [$a.cooldown(chant) == 0, $a.prevented(song)]
      - revoke: {actor: a, ability: hum}
      - use: {actor: a, ability: hum, refused: unknown_ability}
  costs are worked out again at commit:
    cast: *bard
    steps:
      - use: {actor: a, ability: chant, target: b}
      - write: {actor: a, attributes: {note: 3}}
      - advance: 4
      - expect: [$a.mana == 6, $b.hp == 25]
  an action whose target a reaction killed still pays:
    rules: {spawn_protection: 0}
    cast: {a: {creature: bard, team: red}, p: {creature: brute, player: true}, z: zealot}
    steps:
      - use: {actor: a, ability: chant, target: p}
      - advance: 4
      - events: [reaction, died, action_committed, {event: custom, name: sung}]
      - expect: [$a.mana == 9, $p.hp == 30, not $a.is_fighting()]
  a call adds its tags while it runs:
    cast: *bard
    steps:
      - use: {actor: a, ability: outer, target: b}
      - expect: $b.hp == 25
  an ability of one's own needs no item unless it costs charges:
    cast: {s: sage}
    steps:
      - use: {actor: s, ability: read}
      - take: {actor: s, item: scroll}
      - advance: 2
      - events: [custom]
      - use: {actor: s, ability: zap}
      - advance: 2
      - expect: $s.charges(wand) == 1
      - use: {actor: s, ability: zap}
      - unequip: {actor: s, item: wand}
      - events: [{event: action_cancelled, reason: source_lost}]
  a plain source item is lost with the last of its kind:
    cast: *bard
    steps:
      - give: {actor: b, item: scroll, count: 2}
      - use: {actor: b, ability: read}
      - take: {actor: b, item: scroll}
      - expect: $b.is_busy()
      - take: {actor: b, item: scroll}
      - events: [{event: action_cancelled, reason: source_lost}]
  the worn one of a kind is counted, and taken last:
    cast: *bard
    steps:
      - give: {actor: b, item: cap, count: 2}
      - equip: {actor: b, item: cap}
      - expect: $b.count(cap) == 2
      - take: {actor: b, item: cap}
      - expect: $b.tally == 1
      - take: {actor: b, item: cap}
      - expect: $b.tally == 0
  a broken item gives nothing until it is repaired:
    cast: *bard
    steps:
      - give: {actor: b, item: mail}
      - equip: {actor: b, item: mail}
      - run: {actor: a, target: b, ops: [{op: wear_item, slot: body}, {op: wear_item, slot: body}]}
      - expect: $b.tally == 0
      - run: {actor: a, target: b, ops: {op: wear_item, slot: body, amount: -9}}
      - expect: [$b.tally == 1, $b.durability(mail) == 2]
  a change of room clears coordinates:
    cast: {a: {creature: brute, at: [0, 0]}, b: {creature: brute, room: hall, at: [3, 7]}}
    steps:
      - move: {actor: a, room: hall}
      - events: [{event: moved, actor: a, target: a}]
      - expect: $a.distance($b) == 0
      - move: {actor: a, at: [1, 1]}
      - expect: $a.distance($b) == 6
  a melee wind-up survives disengaging:
    cast: {k: {creature: knight, team: red}, b: brute}
    steps:
      - attack: {actor: k, target: b}
      - disengage: {actor: k}
      - advance: 20
      - expect: [$b.hp == 27, not $k.is_fighting()]
  timed melee follows threat in its turn and uses tactics when idle:
    cast: {k: {creature: paladin, team: red}, b: brute, c: brute}
    steps:
      - attack: {actor: k, target: b}
      - damage: {actor: c, target: k, amount: 9}
      - advance: 9
      - expect: [$k.is_targeting($b), $b.hp == 24]
      - write: {actor: k, attributes: {note: 1}}
      - advance: 3
      - expect: [$k.is_targeting($c), $b.hp == 21, $c.hp == 30]
      - advance: 4
      - expect: $c.hp == 25
      - advance: 1
      - expect: $c.hp == 20
  a free tactic that ends the fight puts nothing off:
    cast: {k: {creature: duellist, team: red}, b: {creature: brute, attributes: {max_hp: 5}}, c: brute}
    steps:
      - attack: {actor: k, target: b}
      - attack: {actor: k, target: c}
      - events: [{event: action_began, kind: melee, duration: 4}]
  a room that prevents acting cancels at once:
    cast: *bard
    steps:
      - use: {actor: a, ability: chant, target: b}
      - set_room: {room: start, prevents: [act]}
      - events: [{event: action_cancelled, reason: prevented}]
  a spent item gives way to the next that has charges:
    cast: *bard
    steps:
      - give: {actor: b, item: rod, count: 2}
      - use: {actor: b, ability: zap}
      - advance: 2
      - use: {actor: b, ability: zap}
      - advance: 2
      - events: [action_committed]
      - use: {actor: b, ability: zap, refused: cannot_afford}
  a timed routine winds up when any of its attacks reaches:
    cast: {s: {creature: serpent, team: red, at: [0, 0]}, b: {creature: brute, at: [4, 0]}}
    steps:
      - attack: {actor: s, target: b}
      - expect: not $s.is_busy()
      - move: {actor: b, at: [3, 0]}
      - advance: 4
      - expect: $b.hp == 28
