pack: swings
depends: [./arena]
attribute_defs: {crit_dice: 1, crit_mult: 1, crit_strikes: 1, heads: 2}
check_defs:
  handful: {dice: (1d4)d6, bands: [{face_eq: 2, label: crit}, {label: miss}]}
  sure_crit: {dice: 1, bands: [{label: crit, ops: {op: deal_damage, amount: 1}}]}
  duel: {dice: 1d20, vs: {contested: {dice: 1d20, bonus: note}}}
combat_profile_defs:
  keen: {to_hit: sure_crit, damage_bonus: 1d4}
  rolled: {to_hit: {dice: 1d20, bonus: 1d4, vs: 10}, crit_check: {dice: 1d20, vs: 15}}
  shielded: {avoidance: [{dice: 2, bands: [{min: note, label: block, reduce: $check.total}, {label: fail}]}]}
  hydra:
    multiattack:
      - {dice: 1, on_hit: {op: set_attribute, attr: heads, amount: 0, target: self}}
      - {count: heads, hit_bonus: 1}
item_defs:
  twig: {slot: wield, durability: 1, weapon: {dice: 10, on_hit: {op: wear_item, slot: wield, target: self}}}
  knuckles: {slot: wield, weapon: {bonus: 2}}
creature_defs:
  assassin: {combat_profile: keen, weapon: {dice: 2d6kh1}}
  fencer: {combat_profile: rolled, weapon: {dice: $check.margin, hit_bonus: 1d6, on_hit: {op: set_attribute, attr: note, amount: $check.total}}}
  guard: {combat_profile: shielded}
  hydra: {extends: brute, combat_profile: hydra}
  ogre: {weapon: {dice: 3, type: burn, mult: 2, on_hit: {op: emit, name: smash}}}
  bare:
  swarm: {combat_profile: keen, weapon: {dice: "(if(1d2 > 1, 1d4, 1))d(2 + 1d6) + if(1d2 > 1, (note + 1)d8, 0)"}}
  watcher: {on_event: {OnCheck: {op: modify_attribute, attr: tally, amount: 1}}}
  parrier: {on_reaction_lua: {ToHit: 'rx:modify("ac", 2)'}}
scenario_defs:
  a critical rolls each term again, the bonus's too, but does not reach its own band's ops:
    cast: {a: {creature: assassin, attributes: {crit_dice: 2, crit_mult: 2}}, b: brute}
    steps:
      - rolls: [1, 2, 5, 3, 1, 2]
      - swing: {actor: a, target: b}
      - expect: $b.hp == 30 - 1 - 2 * (2 + 5 + 1 + 2)
      - events: [{event: check, visibility: hide}, {event: swing, outcome: crit}]
  a critical leaves alone the dice that count or size others:
    cast: {a: {creature: swarm, attributes: {crit_dice: 2, note: 0}}, b: brute}
    steps:
      - rolls: [2, 2, 1, 1, 1, 1, 1, 1, 1, 4, 4, 1, 2]
      - swing: {actor: a, target: b}
      - expect: $b.hp == 30 - 1 - (4 + 8 + 3)
  face_eq reads the dice that are rolled, not those that count them:
    cast: {a: brute}
    steps:
      - rolls: [2, 5, 5, 1, 2]
      - check: {actor: a, check: handful}
      - events: [{event: check, band: miss}]
      - check: {actor: a, check: handful}
      - events: [{event: check, band: crit}]
  a block comes off each strike:
    cast: {a: {creature: assassin, attributes: {crit_strikes: 2}}, b: guard}
    steps:
      - rolls: [4, 1, 1, 6, 1, 1]
      - swing: {actor: a, target: b}
      - expect: $b.hp == 30 - 1 - 3 - 5
  the hit bonus and a parry reach the first roll only, which the damage reads:
    cast: {a: fencer, b: parrier}
    steps:
      - rolls: [10, 1, 6, 15, 10, 1, 6, 14]
      - swing: {actor: a, target: b}
      - events: [{event: check, total: 17, dc: 12}, {event: check, total: 15, dc: 15}, {event: swing, outcome: crit}]
      - expect: [$b.hp == 25, $b.note == 17]
      - swing: {actor: a, target: b}
      - events: [{event: swing, outcome: hit}]
  a critical reaches through a plain band and no further than its own:
    cast: &crit {a: {creature: brute, attributes: {crit_mult: 3}}, b: {creature: watcher, attributes: {note: 7}}}
    steps:
      - run:
          actor: a
          target: b
          ops:
            - {op: check, check: {dice: 1, bands: [{label: crit, ops: [{op: check, check: {dice: 1, bands: [{label: fine, ops: {op: deal_damage, amount: 2}}]}}, {op: check, check: sure_crit}]}]}}
            - {op: deal_damage, amount: $check.total}
      - expect: $b.hp == 30 - 6 - 3 - 1
      - check: {actor: a, check: sure_crit, target: b}
      - expect: $b.hp == 17
  a save's band ops read the actor, and its crit is no critical:
    cast: *crit
    steps:
      - run: {actor: a, target: b, ops: {op: check, check: {subject: target, dice: note, bands: [{label: crit, ops: {op: deal_damage, amount: note + $check.total}}]}}}
      - events: [{event: check, actor: b, total: 7}]
      - expect: [$b.hp == 23, $b.tally == 1]
  a contest is one check:
    cast: *crit
    steps:
      - set: {actor: a, show_rolls: true}
      - rolls: [9, 2]
      - check: {actor: a, check: duel, target: b}
      - events: [{event: check, label: duel, total: 9, dc: 9, band: success, visibility: show}]
      - no_events: [{event: check, actor: b}]
      - expect: $b.tally == 0
  a routine is counted before its first swing:
    cast: {a: {creature: hydra, team: red}, b: bare}
    steps:
      - attack: {actor: a, target: b}
      - advance: 1 round
      - expect: [$b.hp == 23, $a.hp == 30]
  the weapon is read anew for each swing:
    cast: {a: {creature: brute, team: red, attributes: {attacks: 2}}, b: bare}
    steps:
      - give: {actor: a, item: twig}
      - equip: {actor: a, item: twig}
      - attack: {actor: a, target: b}
      - advance: 1 round
      - expect: $b.hp == 17
  an attack without dice borrows only dice and type:
    cast: {a: ogre, b: bare}
    steps:
      - give: {actor: a, item: knuckles}
      - equip: {actor: a, item: knuckles}
      - swing: {actor: a, target: b}
      - events: [{event: damage, type: burn}]
      - no_events: [custom]
      - expect: $b.hp == 25
  an attack op lies over the weapon and shares the run's values:
    cast: {a: ogre, b: bare}
    steps:
      - run: {actor: a, target: b, ops: [{op: constant, value: 4}, {op: attack, bonus: $value, on_hit: {op: constant, value: 9}}, {op: set_attribute, attr: note, amount: $value}]}
      - expect: [$b.hp == 16, $b.note == 9]
