# The events of spawning, moving, rounds and leaving a fight; random ties; the order of an area.
pack: comings_and_goings
depends: [./arena]
rules: {pulse: 1s, round: 1}
attribute_defs: {rank: 0}
pool_defs:
  fury: {max_attr: max_hp, start: 2}
  shield: {absorb: true}
affect_defs:
  brief: {turns: 9}
  restless: {on_event: {OnMove: {op: modify_attribute, attr: tally, amount: 1}}}
creature_defs:
  ogre:
    on_event:
      OnSpawn:
        - {op: set_attribute, attr: max_hp, amount: 40 + 1d6}
        - {op: set_resource, resource: shield, amount: 4}
        - {op: emit, name: born, values: {by: $other.rank}}
  wanderer: {affects: [restless]}
  mayfly: {on_event: {OnSpawn: {op: kill}}}
  racer:
    weapon: {dice: 0}
    on_event:
      OnTurn: [{op: set_attribute, area: everyone, attr: note, amount: $target.note * 10 + rank}]
  herald:
    extends: racer
    on_event:
      OnRoundStart: [{op: emit, name: ready, values: {rank: rank, foe: $other.rank}}, {op: set_attribute, attr: combat_order, amount: rank}]
  assassin: {extends: racer, on_event: {OnRoundStart: {op: kill, target: other}}}
  veteran:
    on_event:
      OnLeaveCombat: {op: emit, name: rested, values: {foe: $other.rank, busy: is_fighting() + has_affect(brief)}}

scenario_defs:
  OnSpawn may roll hit points, and leaves starts and absorb pools alone:
    cast: {hero: {creature: brute, attributes: {rank: 7}}}
    steps:
      - rolls: [5]
      - spawn: {as: grunt, creature: ogre}
      - expect: [$grunt.hp == 45, $grunt.fury == 2, $grunt.shield == 4]
      - run: {actor: hero, ops: {op: summon, creature: ogre}}
      - events: [summoned, {event: custom, name: born, values: {by: 7}}]

  a summon that dies as it comes joins no fight:
    cast: {hero: {creature: brute, team: red}, orc: brute}
    steps:
      - attack: {actor: hero, target: orc}
      - run: {actor: hero, ops: {op: summon, creature: mayfly, duration: 1}}
      - events: [summoned, died, vanished]
      - no_events: [fight_started]
      - advance: 1
      - no_events: [vanished]

  OnRoundStart goes in spawn order, and what it changes orders that round:
    cast:
      abe: {creature: herald, team: red, attributes: {rank: 1, combat_order: 1}}
      bea: {creature: herald, attributes: {rank: 2, combat_order: -5}}
      clerk: racer
    steps:
      - attack: {actor: bea, target: abe}
      - advance: 1
      - events: [round, {event: custom, values: {rank: 1, foe: 2}}, {event: custom, values: {rank: 2, foe: 1}}, turn]
      - expect: $clerk.note == 21

  a fight may end as its round starts:
    rules: {turns: manual}
    cast: {abe: {creature: assassin, team: red}, bea: assassin}
    steps:
      - attack: {actor: bea, target: abe}
      - next_turn:
      - no_events: [turn]
      - expect: [$bea.is_dead(), not $abe.is_dead(), not $abe.is_fighting()]

  random ties are drawn from spawn order, a group at a time:
    rules: {ties: random}
    cast:
      abe: {creature: racer, attributes: {rank: 1}}
      bea: {creature: racer, player: true, attributes: {rank: 2}}
      cal: {creature: racer, attributes: {rank: 3}}
      dot: {creature: racer, attributes: {rank: 4, combat_order: 1}}
      clerk: racer
    steps:
      - attack: {actor: abe, target: bea}
      - attack: {actor: cal, target: bea}
      - attack: {actor: dot, target: bea}
      - rolls: [3, 2, 1, 2]
      - advance: 2
      - expect: $clerk.note == 43214132

  OnMove needs a change of place, which a respawn may be:
    rules: {spawn_protection: 0}
    cast: {hero: {creature: brute, player: true}}
    steps:
      - run: {actor: hero, ops: {op: apply_affect, affect: restless}}
      - move: {actor: hero, room: start}
      - expect: $hero.tally == 0
      - move: {actor: hero, at: [0, 0]}
      - teleport: {actor: hero, at: [0, 0]}
      - teleport: {actor: hero, room: cave}
      - expect: $hero.tally == 2
      - spawn: {as: pal, creature: wanderer, player: true}
      - damage: {target: pal, amount: 99}
      - expect: $pal.tally == 0
      - move: {actor: pal, room: cave}
      - damage: {target: pal, amount: 99}
      - expect: $pal.tally == 2

  OnLeaveCombat comes once the fight and its turns are over, and only to the living:
    cast:
      hero: {creature: veteran, team: red, attributes: {rank: 1}}
      orc: {creature: veteran, attributes: {rank: 2}}
    steps:
      - attack: {actor: hero, target: orc}
      - affect: {target: hero, affect: brief}
      - damage: {target: orc, amount: 99}
      - events: [fight_ended, affect_expired, {event: custom, actor: hero, values: {foe: 2, busy: 0}}]
      - no_events: [{event: custom, actor: orc}]

  an area is sorted after where and before limit:
    cast:
      hero: {creature: brute, team: red, at: [0, 0]}
      abe: {creature: brute, at: [9, 0], attributes: {rank: 1, max_hp: 100}}
      bea: {creature: brute, at: [2, 0], attributes: {rank: 2, max_hp: 4}}
      cal: {creature: brute, at: [0, 2], attributes: {rank: 3}}
      dot: {creature: brute, at: [1, 0], attributes: {rank: 4}}
    steps:
      - write: {actor: abe, pools: {hp: 50}}
      - write: {actor: bea, pools: {hp: 3}}
      - write: {actor: dot, pools: {hp: 15}}
      - run: {actor: hero, ops: {op: emit, name: hit, area: enemies, order: nearest, where: $target.rank < 4, limit: 2}}
      - events: [{event: custom, target: bea}, {event: custom, target: cal}]
      - run: {actor: hero, ops: {op: emit, name: hit, area: enemies, order: weakest}}
      - events: [{event: custom, target: abe}, {event: custom, target: dot}, {event: custom, target: bea}, {event: custom, target: cal}]
      - rolls: [4, 2, 1]
      - run: {actor: hero, ops: {op: emit, name: hit, area: enemies, order: random}}
      - events: [{event: custom, target: dot}, {event: custom, target: bea}, {event: custom, target: abe}, {event: custom, target: cal}]
