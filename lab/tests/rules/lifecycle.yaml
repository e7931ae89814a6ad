# Coming into a zone, gathering fractions, and leaving a fight or a life.
pack: lifecycle
depends: [./arena]
attribute_defs: {max_breath: 50, rate: 0}
pool_defs:
  breath: {max_attr: max_breath, start: 10, regen: rate, regen_every: 1}
  hp: {extends: hp, on_depleted: {op: if, when: has_affect(withering), then: {op: set_attribute, attr: max_hp, amount: 0}}}
combat_profile_defs:
  slow: {swing_time: 4, unarmed_dice: 1}
item_defs:
  belt: {slot: waist, modifiers: [{attr: max_hp, value: hp.max}]}
  club: {slot: wield, durability: 1, weapon: {dice: 5}}
affect_defs:
  sturdy: {modifiers: [{attr: note, value: hp.max / 10}]}
  withering: {suspends_death: true, duration: 99}
  fleeting: {turns: 3, on_event: {OnDeath: {op: emit, name: burst}}}
creature_defs:
  giant: {equipment: [belt], affects: [sturdy]}
  monk: {combat_profile: slow, equipment: [club]}
  coward: {attributes: {attacks: 3}, weapon: {dice: 1, on_hit: [{op: disengage, target: self}, {op: set_target}]}}
scenario_defs:
  what a spawn wears reads the maximum that came before it:
    cast: {g: giant}
    steps:
      - expect: [$g.hp == 60, $g.note == 6]
  a summon may have innate affects:
    cast: {b: brute}
    steps:
      - run: {actor: b, ops: {op: summon, creature: giant}}
      - expect: $b.count_of(allies, note == 6) == 1
  a fraction is kept through a change of rate:
    cast: {b: {creature: brute, attributes: {rate: 0.1}}}
    steps:
      - advance: 10
      - expect: $b.breath == 11
      - advance: 7
      - write: {actor: b, attributes: {rate: -0.85}}
      - advance: 2
      - expect: $b.breath == 10
  one held with no maximum stays held until the pool rises:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: b, affect: withering}
      - damage: {target: b, amount: 99}
      - write: {actor: b, pools: {mana: 1}}
      - write: {actor: b, attributes: {max_hp: 5}}
      - swing: {actor: b, target: a, refused: prevented}
      - write: {actor: b, pools: {hp: 1}}
      - swing: {actor: b, target: a}
      - expect: $a.hp == 27
  mending a weapon cancels a punch:
    cast: {m: {creature: monk, team: red}, b: brute}
    steps:
      - run: {actor: m, ops: {op: wear_item, slot: wield}}
      - attack: {actor: m, target: b}
      - run: {actor: m, ops: {op: wear_item, slot: wield, amount: -1}}
      - events: [{event: action_cancelled, reason: source_lost}]
  a monster's turn-counted affects end before its OnDeath:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - attack: {actor: a, target: b}
      - affect: {target: b, affect: fleeting}
      - damage: {actor: a, target: b, amount: 99}
      - events: [died, affect_expired, corpse]
      - no_events: [custom]
  leaving a fight ends the turn's swings, even for one who is drawn in again:
    cast: {c: {creature: coward, team: red}, b: brute}
    steps:
      - attack: {actor: c, target: b}
      - advance: 1 round
      - expect: $b.hp == 29
  a dollar sign is written twice, and a name is never read for more:
    cast: {b: brute}
    steps:
      - run: {actor: b, ops: {op: send, text: $n owes $$$N $$n.}}
      - events: [{event: message, text: brute owes $brute $n.}]
