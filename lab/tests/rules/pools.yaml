pack: pools
depends: [./arena]
attribute_defs: {invulnerability: 0, soak_cut: 0, max_rage: 0, max_air: 0, max_vim: 0, drain: 0}
pool_defs:
  hp: {extends: hp, primary: true, on_depleted: {op: set_attribute, attr: note, amount: $depletion.amount * 100 + $depletion.overflow}}
  rage: {max_attr: max_rage, start: 2, on_max_change: ratio}
  air: {max_attr: max_air, vital: true, regen: drain, regen_every: 2}
  vim: {max_attr: max_vim, on_max_change: shift}
  ward:
    absorb: true
    on_depleted: {op: emit, name: shattered}
    on_event: {OnHealed: {op: modify_attribute, attr: tally, amount: 1}}
damage_type_defs:
  frost: {resist: {all: 0.5}}
affect_defs:
  soft: {stacking: stack, damage_taken_mult: {all: 2 + $source.note}}
  festering: {prevents: [being_healed]}
  bleed: {tick_every: 1, on_tick: {op: deal_damage, amount: 1}}
  thorn: {on_apply: {op: deal_damage, amount: 1}, on_expire: {op: deal_damage, amount: 1}}
ability_defs: {shout: {cooldown: 50, lag: 5}}
creature_defs:
  gauge:
    on_event: {OnDamageTaken: {op: set_attribute, attr: note, amount: "$blow.has_tag(swing) + 2 * $blow.has_tag(proc) + 4 * $blow.has_tag(tick)"}}
  avenger: {extends: brute, on_event: {OnDamageTaken: {op: attack, target: other}}}
  stinger: {weapon: {dice: 0, on_hit: {op: deal_damage, amount: 1}}, on_event: {OnHealed: {op: attack, target: other}}}
  crier: {abilities: [shout]}
scenario_defs:
  a heal raises nothing while being healed is prevented, but a write does:
    cast: {a: brute}
    steps:
      - damage: {target: a, amount: 10}
      - affect: {target: a, affect: festering}
      - run: {actor: a, target: a, ops: {op: heal, amount: 5}}
      - no_events: [healed]
      - run: {actor: a, target: a, ops: {op: modify_resource, resource: hp, amount: 1}}
      - expect: [$a.hp == 21, $a.prevented(being_healed)]
  a blow is resisted, soaked, absorbed and then felt:
    cast: &two {a: {creature: brute, team: red}, b: brute}
    steps:
      - write: {actor: b, pools: {ward: 2}, attributes: {soak_cut: 1}}
      - damage: {actor: a, target: b, amount: 9, type: cut}
      - events: [{event: damage, raw: 9, soaked: 1, resisted: 0, absorbed: 2, applied: 6}, pool_changed, {event: depleted, pool: ward}, custom, hurt]
      - no_events: [{event: depleted, pool: hp}]
      - expect: $b.threat($a) == 6
      - damage: {actor: a, target: b, amount: 1, type: frost}
      - events: [{event: damage, resisted: 1, applied: 0}]
      - no_events: [hurt, pool_changed]
  a buffer's maximum is what it holds:
    cast: *two
    steps:
      - run: {actor: a, target: b, ops: {op: deal_damage, amount: 1, resource: ward}, fails: true}
      - write: {actor: b, pools: {hp: 1}}
      - run: {actor: a, target: b, ops: [{op: heal, amount: 1}, {op: modify_resource, resource: ward, amount: 4}, {op: heal, amount: 1}]}
      - expect: [$b.ward.max == 4, $b.tally == 1]
      - damage: {target: b, amount: 9, resource: ward}
      - events: [depleted, {event: custom, name: shattered}]
  raw damage is not rounded, and a factor counts once and reads the attacker:
    cast: *two
    steps:
      - affect: {target: b, affect: soft}
      - affect: {target: b, affect: soft}
      - write: {actor: a, attributes: {note: 2}}
      - run: {actor: a, target: b, ops: {op: deal_damage, amount: 1.5}}
      - expect: $b.hp == 24
  a respawn refills pools and keeps timers:
    rules: {spawn_protection: 0}
    cast: {p: {creature: crier, player: true, at: [5, 5], attributes: {max_rage: 9, invulnerability: 4}}, b: {creature: brute, at: [0, 0]}}
    steps:
      - expect: $p.rage == 2
      - use: {actor: p, ability: shout}
      - damage: {target: p, amount: 1}
      - write: {actor: p, pools: {ward: 5}}
      - run: {actor: b, target: p, ops: {op: kill}}
      - events: [{event: died, actor: b, target: p}, {event: respawned, actor: p, target: p}]
      - damage: {target: p, amount: 1}
      - use: {actor: p, ability: shout, refused: lag}
      - expect: [$p.rage == 9, $p.ward == 0, $p.hp == 30, $p.distance($b) == 0, $p.cooldown(shout) == 50]
  only swings, ticks and handlers tag their blows:
    cast: {g: {creature: gauge, team: red}, v: avenger, s: stinger}
    steps:
      - damage: {actor: g, target: v, amount: 1}
      - expect: $g.note == 3
      - swing: {actor: s, target: g}
      - expect: $g.note == 0
      - write: {actor: s, pools: {hp: 9}}
      - run: {actor: g, target: s, ops: {op: heal, amount: 1}}
      - expect: $g.note == 2
      - affect: {target: g, affect: thorn}
      - expect: $g.note == 0
      - affect: {target: g, affect: bleed}
      - advance: 1
      - expect: $g.note == 4
      - remove_affect: {target: g, affect: thorn}
      - expect: $g.note == 0
  a handler's swing leaves spawn protection on:
    cast: {p: {creature: stinger, player: true}, b: brute}
    steps:
      - damage: {target: p, amount: 99}
      - write: {actor: p, pools: {hp: 9}}
      - run: {actor: b, target: p, ops: {op: heal, amount: 1}}
      - swing: {actor: b, target: p, refused: protected}
      - expect: $b.hp == 29
      - swing: {actor: p, target: b}
      - swing: {actor: b, target: p}
  negative regeneration is a direct write:
    cast: {b: {creature: brute, attributes: {max_air: 3, drain: -2.5}}}
    steps:
      - advance: 2
      - expect: $b.air == 1
      - advance: 2
      - events: [depleted, died]
      - no_events: [hurt, damage]
  a maximum moves its pool without depleting it:
    cast: {b: {creature: brute, attributes: {max_vim: 10, max_rage: 4}}}
    steps:
      - write: {actor: b, pools: {vim: 3}}
      - write: {actor: b, attributes: {max_vim: 5, max_rage: 9}}
      - expect: [$b.vim == 1, $b.rage == 4]
      - write: {actor: b, attributes: {max_hp: 0, max_rage: 0}}
      - no_events: [depleted, died]
      - write: {actor: b, attributes: {max_rage: 8}}
      - expect: [$b.rage == 0, $b.hp == 0, not $b.is_dead()]
  a write's depletion tells the whole fall asked for:
    cast: *two
    steps:
      - run: {actor: a, target: b, ops: {op: modify_resource, resource: hp, amount: -41.9}}
      - events: [{event: depleted, actor: a, target: b}, {event: died, actor: a}, {event: corpse, actor: a, target: b}]
      - expect: $b.note == 4111
      - run: {actor: a, target: a, ops: {op: set_resource, resource: hp, amount: -5}}
      - expect: $a.note == 3505
  a hold is told once and each depletion every time:
    cast: *two
    steps:
      - affect: {target: b, affect: clinging}
      - damage: {actor: a, target: b, amount: 99}
      - events: [depleted, {event: downed, actor: a, target: b}]
      - damage: {actor: a, target: b, amount: 1}
      - events: [depleted]
      - no_events: [downed, hurt]
      - run: {actor: a, target: b, ops: {op: heal, amount: -3}}
      - no_events: [healed]
      - run: {actor: a, target: b, ops: [{op: heal, amount: 1}, {op: deal_damage, amount: 1}]}
      - events: [healed, downed]
  a write that is not lethal leaves its target alive at 0, for the next blow to kill:
    cast: *two
    steps:
      - run: {actor: a, target: b, ops: {op: modify_resource, resource: hp, amount: -99, lethal: false}}
      - run: {actor: a, ops: {op: set_resource, target: self, resource: hp, amount: 0, lethal: false}}
      - no_events: [depleted]
      - expect: [$a.hp == 0, $b.hp == 0, not $a.is_dead(), not $b.is_dead()]
      - damage: {actor: a, target: b, amount: 1}
      - expect: $b.is_dead()
