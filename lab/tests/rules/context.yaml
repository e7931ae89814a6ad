# What `$other`, `$swing`, `$depletion` and stored values read, where they are bound only some of the time.
pack: context
depends: [./arena]
attribute_defs: {dc: 0}
combat_profile_defs:
  keen: {to_hit: {dice: 1, bands: [{label: crit}]}}
check_defs:
  resist: {subject: target, dice: 10, vs: $other.dc}
ability_defs:
  echo: {on_resolve: {op: set_attribute, attr: note, amount: $value}}
  relay: {on_resolve: {op: call, ability: echo}}
  shout: {on_resolve: [{op: constant, value: 7}, {op: call, ability: relay}]}
  peek: {on_resolve: {op: set_attribute, attr: note, amount: 1 + $other.dc + $blow.has_tag(cut)}}
creature_defs:
  crier: {abilities: [echo, peek], on_event: {OnDamageTaken: {op: call, ability: peek}}}
  striker: {extends: brute, combat_profile: keen, on_event: {OnHit: {op: deal_damage, amount: 1, fixed: true, target: other}}}
  counter: {on_event: {OnDamageTaken: {op: set_attribute, attr: tally, amount: tally * 10 + 1 + $swing.crit}}}
  butcher: {on_event: {OnKill: {op: set_attribute, attr: note, amount: 100 + $depletion.overflow}}}
  avenger:
    weapon: {dice: 1, on_hit: {op: set_attribute, attr: note, amount: $other.dc}}
    on_event: {OnDamageTaken: {op: attack, target: other}}
  flailer:
    on_event:
      OnDamageTaken:
        - {op: deal_damage, amount: 1, target: other}
        - {op: set_attribute, attr: note, amount: 5 + $damage}
scenario_defs:
  an ability may read what only some of its callers bind:
    cast: {c: crier, b: {creature: brute, attributes: {dc: 10}}}
    steps:
      - resolve: {actor: c, ability: shout}
      - use: {actor: c, ability: echo}
      - expect: $c.note == 7
      - damage: {actor: b, target: c, amount: 1, type: cut}
      - expect: $c.note == 12
      - use: {actor: c, ability: peek}
      - expect: $c.note == 1
  a handler's blow is no part of the swing that set it off:
    cast: {s: striker, c: counter}
    steps:
      - swing: {actor: s, target: c}
      - expect: $c.tally == 21
  a killer reads the depletion, or zero when there was none:
    cast: {k: butcher, b: brute, c: brute}
    steps:
      - damage: {actor: k, target: b, amount: 34}
      - expect: $k.note == 104
      - run: {actor: k, target: c, ops: {op: kill}}
      - expect: $k.note == 100
  a swing that a handler starts has the handler's other:
    cast: {v: avenger, b: {creature: brute, attributes: {dc: 10}}}
    steps:
      - damage: {actor: b, target: v, amount: 1}
      - expect: $b.note == 10
  in a save the other is whoever forces it:
    cast: {a: {creature: brute, attributes: {dc: 12}}, b: brute}
    steps:
      - check: {actor: a, check: resist, target: b}
      - events: [{event: check, actor: b, dc: 12, band: fail}]
  a blow with nobody to land on leaves damage at zero:
    cast: {f: flailer}
    steps:
      - damage: {target: f, amount: 1}
      - expect: $f.note == 5
      - run: {actor: f, ops: {op: set_attribute, attr: note, amount: $damage}, fails: true}
      - run: {actor: f, ops: [{op: deal_damage, amount: 1, area: enemies}, {op: set_attribute, attr: note, amount: 2 + $damage}]}
      - expect: $f.note == 2
