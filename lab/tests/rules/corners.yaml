# Where two rules meet: sources that are gone, wards, credit, stacks and criticals.
pack: corners
depends: [./arena]
attribute_defs:
  max_hp: {override: true, base: 100}
  power: 1
  crit_dice: 2
  noisy: 0.3 / 0.1
  max_nerve: 4
pool_defs:
  ward:
    absorb: true
    on_depleted:
      - {op: emit, name: broke}
      - {op: set_attribute, attr: note, amount: 100 * $depletion.amount + 10 * $depletion.applied + $depletion.overflow}
  shell: {absorb: true, fronts: mana, on_depleted: {op: deal_damage, amount: 7}}
  nerve: {max_attr: max_nerve, on_depleted: {op: apply_affect, affect: doom}}
item_defs:
  coin:
  club: {slot: wield, weapon: {dice: 5}}
combat_profile_defs:
  keen: {to_hit: {dice: 1, bands: [{label: crit}]}, damage_bonus: -1d4}
  slow: {swing_time: 4, unarmed_dice: 1}
affect_defs:
  doom: {on_apply: {op: kill}}
  flinching: {on_event: {OnDamageTaken: {op: emit, name: flinched}}}
  backlash: {on_reaction_lua: {ToHit: "self:damage{amount = 4}"}}
  rot: {on_event: {OnHealed: {op: deal_damage, area: allies, amount: 5}}}
  parting: {duration: 4, on_expire: {op: set_attribute, attr: note, amount: 10 * distance($source) + $source.count(coin)}}
  echoing: {on_event: {OnHealed: {op: set_attribute, attr: note, amount: 10 * $source.power + $source.has_affect(glow)}}}
  testing: {tick_every: 4, on_tick: {op: check, check: {dice: 5, vs: $source.power, bands: [{margin_min: 0}, {label: fail, ops: &count {op: modify_attribute, attr: tally, amount: 1}}]}}}
  circling: {tick_every: 4, on_tick: {<<: *count, area: allies, where: $target.distance($source) <= 1}}
  sapping: {stacking: stack, modifiers: [{attr: note, value: $source.power * stacks(sapping)}]}
  swelling: {stacking: stack, modifiers: [{attr: max_hp, value: 10 * stacks(swelling)}, {attr: note, op: at_least, value: stacks(swelling)}]}
  mending: {stacking: stack, tick_every: 1, on_tick: {op: heal, amount: stacks(mending) + $magnitude}}
  bursting: {stacking: stack, duration: 2, on_expire: {op: deal_damage, amount: 2 * $magnitude}}
  marked: {stacking: stack, stack_scope: source, duration: 50}
  recalling:
    tick_every: 1
    on_tick:
      - {op: set_attribute, attr: note, amount: '10 * $source.stacks(marked, $source) + $source.stacks(marked, $actor)'}
      - {op: set_attribute, attr: tally, amount: '$source.has_affect(marked, $source) + $source.remaining(marked, $actor)'}
  fading: {turns: 3, on_expire: {op: emit, name: faded}}
  piled: {stacking: stack, max_stacks: noisy}
ability_defs:
  nova: {harmful: true, cast_time: 2, on_resolve: {op: deal_damage, area: enemies, amount: 3}}
  lucky: {target: enemy, on_resolve: {op: check, check: {dice: 1, bands: [{label: crit, ops: [{op: deal_damage, amount: 1d1}, {op: deal_damage, amount: 10d1, critical: false}]}]}}}
creature_defs:
  mage: {abilities: [nova], on_event: {OnKill: *count, OnAbilityResolved: {op: emit, name: resolved}}}
  slayer: {combat_profile: keen, weapon: {dice: 10 + 2d6!}}
  monk: {combat_profile: slow, equipment: [club]}
  skirmisher: {combat_profile: slow, attributes: {attacks: 3}, weapon: {dice: 1, on_hit: {op: disengage, target: self}}}
scenario_defs:
  the counts of stacks and of an area forgive noise:
    cast: {a: brute, b: brute, c: brute, d: brute}
    steps:
      - run: {actor: a, ops: {op: repeat, times: 9, ops: {op: apply_affect, affect: piled}}}
      - expect: $a.stacks(piled) == 3
      - run: {actor: a, ops: [{op: remove_affect, affect: piled, stacks: noisy}, {<<: *count, area: allies, limit: noisy}]}
      - expect: [not $a.has_affect(piled), "$a.count_of(allies, tally) == 3"]
  a heal that names both its stacks and the magnitude is multiplied by neither:
    cast: {b: brute}
    steps:
      - write: {actor: b, pools: {hp: 1}}
      - run: {actor: b, ops: {op: repeat, times: 2, ops: {op: apply_affect, affect: mending, magnitude: 3}}}
      - advance: 1
      - expect: $b.hp == 1 + 2 + 6
  the magnitude of an expiry holds the stacks once:
    cast: {b: brute}
    steps:
      - run: {actor: b, ops: {op: repeat, times: 2, ops: {op: apply_affect, affect: bursting, magnitude: 3}}}
      - advance: 2
      - expect: $b.hp == 100 - 12
  a maximum follows the stacks, times the magnitude:
    cast: {b: brute}
    steps:
      - run: {actor: b, ops: {op: repeat, times: 3, ops: {op: apply_affect, affect: swelling, magnitude: 2}}}
      - expect: [$b.hp.max == 160, $b.note == 3]
      - run: {actor: b, ops: {op: remove_affect, affect: swelling, stacks: 2}}
      - expect: [$b.hp.max == 120, $b.note == 1]
  a modifier that follows its stacks remembers a dead source:
    cast: {a: {creature: brute, attributes: {power: 3}}, b: brute}
    steps:
      - affect: {actor: a, target: b, affect: sapping}
      - affect: {actor: a, target: b, affect: sapping}
      - write: {actor: a, attributes: {power: 9}, pools: {hp: 0}}
      - run: {actor: b, ops: {op: remove_affect, affect: sapping, stacks: 1}}
      - expect: $b.note == 3
  an expiry, a handler, a check and an area remember a source that has left the zone:
    cast:
      a: {creature: brute, at: [2, 0], attributes: {power: 6}}
      b: {creature: brute, at: [0, 0]}
      c: {creature: brute, at: [3, 0]}
    steps:
      - give: {actor: a, item: coin, count: 4}
      - affect: {target: a, affect: glow}
      - affect: {actor: a, target: b, affect: parting}
      - affect: {actor: a, target: b, affect: echoing}
      - affect: {actor: a, target: b, affect: testing}
      - affect: {actor: a, target: b, affect: circling}
      - take: {actor: a, item: coin, count: 4}
      - remove_affect: {target: a, affect: glow}
      - write: {actor: a, attributes: {power: 1}}
      - teleport: {actor: a, at: [9, 9]}
      - despawn: {actor: a}
      - advance: 4
      - expect: [$b.note == 24, $b.tally == 1, $c.tally == 1]
      - write: {actor: b, pools: {hp: 1}}
      - run: {actor: b, ops: {op: heal, amount: 1}}
      - expect: $b.note == 61
  a reaction's blow at its bearer is the applier's:
    cast: {a: {creature: brute, team: red}, b: brute, c: brute}
    steps:
      - affect: {actor: a, target: b, affect: backlash}
      - swing: {actor: c, target: b}
      - expect: [$b.threat($a) == 4, $b.threat($c) == 3]
  in an area, only the blow at the bearer is the applier's:
    cast: {a: {creature: brute, team: red}, b: brute, c: brute}
    steps:
      - affect: {actor: a, target: b, affect: rot}
      - write: {actor: b, pools: {hp: 50}}
      - run: {actor: b, ops: {op: heal, amount: 1}}
      - events: [{event: damage, actor: a, target: b}, {event: damage, actor: b, target: c}]
  a ward that a blow is aimed at breaks before the handlers too:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: b, affect: flinching}
      - write: {actor: b, pools: {ward: 2}}
      - damage: {actor: a, target: b, amount: 5, resource: ward}
      - events: [{event: custom, name: broke}, {event: custom, name: flinched}]
      - expect: [$b.note == 523, $b.hp == 100]
  the shards of a ward are the attacker's, and break the next:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - write: {actor: b, pools: {shell: 1, ward: 2}}
      - damage: {actor: a, target: b, amount: 1, resource: mana}
      - events: [{event: depleted, pool: shell, actor: a}, {event: depleted, pool: ward, actor: a}]
      - expect: [$b.note == 725, $b.hp == 95, $b.mana == 10, $b.threat($a) == 5]
  a critical rolls an exploding term twice, and a penalty once:
    cast: {s: slayer, b: brute}
    steps:
      - rolls: [6, 1, 2, 3, 4, 4]
      - swing: {actor: s, target: b}
      - expect: $b.hp == 100 - (10 + 16 - 4)
  a critical band of an ability spares what is never critical:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - resolve: {actor: a, ability: lucky, target: b}
      - expect: $b.hp == 100 - 2 - 10
  a cast is answered at its commit by the warded and the stunned, before it counts as resolved:
    cast: {m: {creature: mage, player: true}, b: brute, c: brute, far: {creature: brute, room: hall}}
    steps:
      - write: {actor: b, pools: {ward: 9}}
      - affect: {target: c, affect: stun}
      - use: {actor: m, ability: nova}
      - advance: 2
      - events: [{event: fight_started, actor: b}, {event: fight_started, actor: c}, {event: custom, name: resolved}]
      - expect: [$b.hp == 100, not $far.is_fighting()]
  a player who is hurt strikes back too:
    rules: {spawn_protection: 0}
    cast: {m: mage, p: {creature: brute, player: true}}
    steps:
      - resolve: {actor: m, ability: nova}
      - expect: $p.is_targeting($m)
  putting a weapon away, or losing it, cancels its swing:
    cast: {m: {creature: monk, team: red}, n: {creature: monk, team: red}, b: brute}
    steps:
      - attack: {actor: m, target: b}
      - attack: {actor: n, target: b}
      - unequip: {actor: m, item: club}
      - events: [{event: action_cancelled, actor: m, reason: source_lost}]
      - take: {actor: n, item: club}
      - events: [{event: action_cancelled, actor: n, reason: source_lost}]
  a kill by an affect that on_depleted applies is the attacker's:
    cast: {m: {creature: mage, team: red}, b: brute}
    steps:
      - damage: {actor: m, target: b, amount: 4, resource: nerve}
      - events: [{event: died, actor: m, target: b}]
      - expect: $m.tally == 1
  a turn-counted affect ends alike at the death of a monster and of a player:
    rules: {spawn_protection: 0}
    cast: {p: {creature: brute, player: true}, b: brute, c: brute}
    steps:
      - attack: {actor: b, target: p}
      - attack: {actor: c, target: p}
      - affect: {target: b, affect: fading}
      - affect: {target: p, affect: fading}
      - damage: {target: b, amount: 999}
      - events: [died, {event: affect_expired, affect: fading}]
      - no_events: [custom]
      - damage: {target: p, amount: 999}
      - events: [died, {event: affect_expired, affect: fading}]
      - no_events: [custom]
  leaving the fight ends the swings of a timed commit:
    cast: {s: {creature: skirmisher, team: red}, b: brute}
    steps:
      - attack: {actor: s, target: b}
      - advance: 4
      - expect: [$b.hp == 99, not $s.is_fighting()]
  a dead source's affects are still its own, or the bearer's:
    cast: {a: brute, b: brute, c: brute}
    steps:
      - run: {actor: a, target: a, ops: {op: apply_affect, affect: marked, stacks: 2}}
      - run: {actor: b, target: a, ops: {op: apply_affect, affect: marked, stacks: 3}}
      - run: {actor: c, target: a, ops: {op: apply_affect, affect: marked, stacks: 4}}
      - affect: {actor: a, target: b, affect: recalling}
      - advance: 1
      - expect: [$b.note == 23, $b.tally == 1 + 49]
      - damage: {target: a, amount: 999}
      - advance: 1
      - expect: [$b.note == 23, $b.tally == 1 + 50]
