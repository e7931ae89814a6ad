# Auras and fields.
pack: auras
depends: [./arena]
rules: {pulse: 1s, round: 2}
attribute_defs: {charm: 1, saves: 0}
affect_defs:
  guarded: {duration: 1, turns: 1, modifiers: [{attr: saves, value: $source.charm}], on_apply: {op: emit, name: hook}, on_expire: {op: emit, name: hook}}
  banner: {aura: {affect: guarded, reaches: allies, radius: 2}}
  presence: {aura: {affect: guarded, reaches: allies, radius: charm + $magnitude}}
  cowed: {category: fear, modifiers: [{attr: saves, value: -2}]}
  dread: {aura: {affect: cowed, reaches: enemies, radius: 3}}
  fearless: {grants_immunity: [fear]}
  courage: {aura: {affect: fearless, reaches: allies}}
  scorched: {tick_every: 3, on_tick: {op: deal_damage, amount: $source.charm}}
  inferno: {aura: {affect: scorched, reaches: enemies, radius: 1}}
  smoulder: {aura: {affect: scorched, reaches: all}}
  hale: {modifiers: [{attr: max_hp, value: 10}]}
  vigour: {aura: {affect: hale, reaches: allies}}
  terror: {aura: {affect: stun, reaches: enemies, radius: 1}}
  chant: {concentration: true, aura: {affect: guarded, reaches: allies}}
  mourned: {on_event: {OnDeath: {op: emit, name: mourned, values: {saves: saves}}}}
  vigil: {aura: {affect: mourned, reaches: allies}}
  shell: {absorbs: 3 + $source.charm}
  bulwark: {aura: {affect: shell, reaches: allies}}
  wet: {}
  sunlit: {}
  spreading: {tick_every: 1, on_tick: {op: field, affect: spreading, reaches: all, radius: 1}}
  doomed: {concentration: true, on_expire: [{op: field, affect: stun, reaches: enemies}, {op: kill}]}
  cursed: {duration: 1, on_expire: {op: field, affect: wet, reaches: enemies}}
ability_defs:
  slow: {cast_time: 5, on_resolve: {op: emit, name: done}}
item_defs:
  standard: {slot: back, durability: 1, equip_affects: [banner]}
creature_defs:
  human: {abilities: [slow], inventory: {standard: 1}, on_event: {OnApplyAffect: {op: modify_attribute, attr: tally, amount: 1}, OnAffectExpire: {op: modify_attribute, attr: tally, amount: 1}}}
  paladin: {attributes: {charm: 3}, affects: [banner]}
  wraith: {affects: [dread]}
  hound: {affects: [inferno]}
  druid: {affects: [vigour]}
  clerk: {on_reaction: {AfterDeath: {against: ally, ops: {op: set_attribute, target: self, attr: note, amount: $target.saves}}}}
  gorgon: {affects: [terror]}

scenario_defs:
  what an aura gives is held as a worn affect is, and its coming and going is told:
    cast: {hero: {creature: paladin, at: [0, 0]}, pal: {creature: human, at: [3, 0]}}
    steps:
      - move: {actor: pal, at: [2, -2]}
      - events: [moved, {event: aura_entered, actor: hero, target: pal, affect: guarded}]
      - no_events: [affect_applied, custom]
      - advance: 9
      - remove_affect: {target: pal, affect: guarded}
      - run: {actor: pal, fails: true, ops: [{op: dispel}, {op: remove_affect, affect: guarded}]}
      - expect: [$pal.saves == 3, $pal.remaining(guarded) == 0, "$pal.has_affect(guarded, $hero)"]
      - move: {actor: hero, at: [-1, 0]}
      - events: [{event: aura_left, actor: hero, target: pal, affect: guarded}]
      - no_events: [affect_expired, custom]
      - expect: [$pal.saves == 0, $pal.tally == 0, $hero.saves == 3]

  an applied instance is apart from a held one:
    cast: {hero: paladin, pal: human}
    steps:
      - affect: {actor: pal, target: pal, affect: guarded}
      - expect: [$pal.saves == 4, $pal.stacks(guarded) == 2]
      - advance: 1
      - expect: $pal.saves == 3

  a radius is worked out at each application, and the affect has no magnitude:
    cast: {hero: {creature: human, at: [0, 0]}, pal: {creature: human, at: [4, 0]}}
    steps:
      - affect: {target: hero, affect: presence}
      - write: {actor: hero, attributes: {charm: 2}}
      - move: {actor: pal, at: [3, 0]}
      - expect: $pal.saves == 0
      - affect: {target: hero, affect: presence, magnitude: 5}
      - expect: $pal.saves == 2
      - affect: {target: hero, affect: presence, magnitude: 0}
      - expect: $pal.saves == 0

  an item's aura lasts while it is worn and whole:
    cast: {hero: human, pal: human}
    steps:
      - equip: {actor: hero, item: standard}
      - expect: $pal.saves == 1
      - run: {actor: hero, ops: {op: wear_item, slot: back}}
      - expect: $pal.saves == 0
      - run: {actor: hero, ops: {op: wear_item, slot: back, amount: -1}}
      - expect: $pal.saves == 1
      - despawn: {actor: hero}
      - expect: $pal.saves == 0

  immunity is tested on coming in, and not again inside:
    cast: {ghost: {creature: wraith, at: [0, 0]}, hero: {creature: human, team: red, at: [9, 0]}}
    steps:
      - affect: {target: hero, affect: fearless, duration: 1}
      - move: {actor: hero, at: [3, 0]}
      - advance: 1
      - move: {actor: hero, at: [2, 0]}
      - move: {actor: ghost, at: [1, 0]}
      - expect: $hero.saves == 0
      - move: {actor: ghost, at: [-2, 0]}
      - move: {actor: ghost, at: [0, 0]}
      - affect: {target: hero, affect: fearless}
      - move: {actor: hero, at: [1, 0]}
      - expect: $hero.saves == -2

  what an older aura gives may keep a younger one off:
    cast: {hero: {creature: human, team: red}}
    steps:
      - affect: {target: hero, affect: courage}
      - spawn: {as: ghost, creature: wraith}
      - spawn: {as: pal, creature: human, team: red}
      - expect: $pal.saves == 0

  the oldest aura that passes the gate gives its affect:
    cast:
      rival: {creature: hound, player: true, team: blue}
      beast: hound
      hero: {creature: human, player: true}
    steps:
      - expect: ["$hero.has_affect(scorched, $beast)", $hero.stacks(scorched) == 1]
      - set: {actor: rival, pvp: true}
      - set: {actor: hero, pvp: true}
      - despawn: {actor: beast}
      - expect: not $hero.has_affect(scorched)

  the beat goes on when another aura takes over, younger or older:
    cast:
      old: {creature: hound, at: [0, 0]}
      young: {creature: hound, at: [4, 0], attributes: {charm: 5}}
      hero: {creature: human, team: red, at: [1, 0]}
    steps:
      - advance: 2
      - move: {actor: hero, at: [3, 0]}
      - events: [{event: aura_entered, actor: young}]
      - no_events: [aura_left]
      - advance: 1
      - expect: $hero.hp == 25
      - advance: 2
      - move: {actor: old, at: [2, 0]}
      - advance: 1
      - expect: $hero.hp == 24

  an owner takes its own aura from room to room without a break:
    cast: {hero: human, pal: human, away: {creature: human, room: cave}}
    steps:
      - affect: {target: hero, affect: smoulder}
      - advance: 2
      - move: {actor: hero, room: cave}
      - advance: 1
      - expect: [$hero.hp == 29, $pal.hp == 30, not $pal.has_affect(scorched), $away.has_affect(scorched)]

  a ward from an aura is not renewed by another taking over:
    cast: {old: human, young: {creature: human, attributes: {charm: 9}}}
    steps:
      - affect: {target: old, affect: bulwark}
      - affect: {target: young, affect: bulwark}
      - expect: [$young.absorbs(shell) == 4, "$young.has_affect(shell, $old)"]
      - damage: {target: young, amount: 4}
      - remove_affect: {target: old, affect: bulwark}
      - expect: [$young.absorbs(shell) == 0, "$young.has_affect(shell, $young)", $young.hp == 30]

  newcomers and the respawned are full with what auras give:
    rules: {player_death: stay_dead}
    cast: {hero: {creature: druid, player: true}, pal: {creature: human, player: true}}
    steps:
      - expect: [$hero.hp == 40, $pal.hp == 40]
      - run: {actor: hero, ops: {op: summon, creature: human}}
      - events: [summoned, aura_entered]
      - damage: {target: hero, amount: 99}
      - events: [died, {event: aura_left, target: pal}]
      - expect: [$pal.hp.max == 30, not $hero.has_affect(hale)]
      - respawn: {actor: hero}
      - expect: [$hero.hp == 40, $pal.hp.max == 40]

  the dying keep what they hold, even from their own aura:
    cast: {hero: paladin}
    steps:
      - affect: {target: hero, affect: vigil}
      - damage: {target: hero, amount: 99}
      - events: [{event: custom, name: mourned, values: {saves: 3}}]
      - expect: [not $hero.has_affect(mourned), $hero.saves == 0]

  the dying are still under an aura at AfterDeath:
    cast: {hero: paladin, pal: human, clerk: clerk}
    steps:
      - damage: {target: pal, amount: 99}
      - expect: [$clerk.note == 3, $pal.saves == 0]

  an aura that stuns ends actions and concentration, and with that other auras:
    cast:
      hero: {creature: human, team: red, at: [0, 0]}
      pal: {creature: human, team: red, at: [9, 0]}
      medusa: {creature: gorgon, at: [5, 0]}
    steps:
      - affect: {actor: hero, target: hero, affect: chant}
      - use: {actor: hero, ability: slow}
      - expect: $pal.saves == 1
      - move: {actor: medusa, at: [1, 0]}
      - events: [aura_entered, {event: action_cancelled, reason: prevented}, {event: aura_left, target: pal}]

  a field reads its owner as it was, and keeps its team, once that one is gone:
    cast: {hero: {creature: human, team: red, at: [0, 0], attributes: {charm: 4}}, pal: {creature: human, team: red, at: [9, 0]}}
    steps:
      - run: {actor: hero, ops: [{op: field, affect: guarded, reaches: allies, radius: 1}, {op: field, affect: scorched, reaches: all, radius: 1}]}
      - events: [{event: field_laid, actor: hero, affect: guarded, room: start, at: [0, 0], radius: 1}, aura_entered]
      - write: {actor: hero, attributes: {charm: 9}}
      - despawn: {actor: hero}
      - move: {actor: pal, at: [1, 1]}
      - advance: 3
      - events: [{event: damage, actor: hero, applied: 4}]
      - expect: $pal.saves == 4

  a field changes sides with its owner, from any room:
    cast: {hero: {creature: human, team: red}, orc: human}
    steps:
      - run: {actor: hero, ops: {op: field, affect: wet, reaches: enemies}}
      - move: {actor: hero, room: cave}
      - set: {actor: hero, team: mobs}
      - expect: not $orc.has_affect(wet)
      - set: {actor: orc, team: red}
      - expect: $orc.has_affect(wet)

  a field replaces its owner's in any room, and its group's only in its own:
    cast: {hero: human, orc: human, away: {creature: human, room: cave}}
    steps:
      - run: {actor: hero, ops: {op: field, affect: wet, reaches: all, group: weather, duration: 2}}
      - run: {actor: away, ops: {op: field, affect: sunlit, reaches: all, group: weather}}
      - expect: $orc.has_affect(wet)
      - move: {actor: hero, room: cave}
      - run: {actor: hero, ops: {op: field, affect: wet, reaches: all, group: weather}}
      - events: [{event: field_ended, actor: away}, {event: field_ended, actor: hero, room: start}, field_laid]
      - advance: 5
      - expect: [not $orc.has_affect(wet), $away.has_affect(wet), not $away.has_affect(sunlit)]

  a field laid again keeps the beat, takes the new numbers, and ticks in its last pulse:
    cast: {hero: {creature: human, team: red}, orc: human}
    steps:
      - run: {actor: hero, ops: [{op: field, affect: scorched, reaches: enemies}, {op: field, affect: guarded, reaches: allies}]}
      - advance: 2
      - write: {actor: hero, attributes: {charm: 2}}
      - run: {actor: hero, ops: [{op: field, affect: scorched, reaches: enemies, duration: 4}, {op: field, affect: guarded, reaches: allies}]}
      - no_events: [aura_entered, aura_left]
      - advance: 4
      - events: [damage, damage, field_ended, aura_left]
      - expect: [$orc.hp == 26, $hero.saves == 2]

  a field is laid where its target died, and from a hook it is the source's:
    rules: {corpse_decay: 0}
    cast: {hero: {creature: human, team: red, at: [0, 0]}, orc: {creature: human, at: [5, 0]}, imp: {creature: human, at: [6, 0]}}
    steps:
      - run: {actor: hero, target: orc, ops: [{op: kill}, {op: field, affect: sunlit, reaches: all, radius: 1}]}
      - expect: [$imp.has_affect(sunlit), not $hero.has_affect(sunlit)]
      - affect: {actor: hero, target: imp, affect: cursed}
      - advance: 1
      - expect: ["$imp.has_affect(wet, $hero)", not $hero.has_affect(wet)]

  a field that lays itself again stays one field:
    cast: {hero: {creature: human, at: [0, 0]}, pal: {creature: human, at: [1, 0]}, far: {creature: human, at: [2, 0]}}
    steps:
      - run: {actor: hero, ops: {op: field, affect: spreading, reaches: all, radius: 1}}
      - advance: 1
      - expect: $far.stacks(spreading) == 1
      - advance: 20
      - expect: $pal.stacks(spreading) == 1

  fields that stun, and so end casts that lay fields and kill, come to rest:
    cast: {abe: {creature: human, team: a}, bea: {creature: human, team: b}, cal: {creature: human, team: c}}
    steps:
      - affect: {actor: abe, target: abe, affect: doomed}
      - affect: {actor: bea, target: bea, affect: doomed}
      - affect: {actor: cal, target: cal, affect: doomed}
      - run: {actor: abe, ops: {op: field, affect: stun, reaches: enemies}}
      - expect: [$abe.is_dead(), $bea.is_dead(), $cal.is_dead()]
