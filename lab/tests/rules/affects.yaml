pack: affects
depends: [./arena]
attribute_defs: {might: 10, heft: might * 2, clumsy: 0, unsteady: clumsy}
check_defs: {aim: {dice: 1d20, bane: unsteady, bane_dice: 2d20kl1}}
affect_defs:
  aura: {tick_every: 2, on_tick: &count {op: modify_attribute, attr: tally, amount: 1}, on_apply: &hook {op: emit, name: hook}, on_expire: *hook}
  first: {on_event: {OnHealed: {op: set_attribute, attr: note, amount: note * 10 + 1}}}
  second: {on_event: {OnHealed: {op: set_attribute, attr: note, amount: note * 10 + 2 * $magnitude}}}
  spite: {on_event: {OnHealed: {op: deal_damage, amount: $source.note, target: other}}}
  seed: {on_apply: {op: apply_affect, affect: sprout}}
  sprout: {tick_every: 1, on_tick: {op: deal_damage, amount: 1}}
  swell: {duration: $magnitude * 2, modifiers: [{attr: might, value: $magnitude}]}
  growth: {modifiers: [{attr: might, value: might}], on_apply: *hook}
  saga: {stacking: extend, duration: 50, turns: 1.9, modifiers: [{attr: might, value: 1}]}
  trance: {concentration: true, on_apply: {op: emit, name: up}, on_expire: {op: emit, name: down}}
  vigil: {concentration: true, stacking: ignore}
  mark: {stacking: stack, stack_scope: source, on_expire: *count, on_tick: *hook}
  doubled: {modifiers: [{attr: might, op: mul, value: 2}]}
  steady: {modifiers: [{attr: clumsy, value: -1}]}
  shaky: {modifiers: [{attr: clumsy, value: 1}]}
  nova: {on_apply: [{op: deal_damage, amount: 0, area: enemies}, {op: deal_damage, amount: 0, target: source}]}
  cure: {on_apply: {op: remove_affect, affect: stun}}
  brittle: {on_event: {OnHit: {op: remove_affect, affect: brittle}}}
  balm: {on_expire: {op: sequence, ops: [{op: combined, ops: {op: heal, amount: 1}}]}}
  lucky: {on_expire: {op: if, when: true, then: {op: heal, amount: 1}}}
item_defs:
  ring: {slot: finger, equip_affects: [second, aura]}
creature_defs:
  saint: {affects: [first], equipment: [ring]}
  sensitive: {on_event: {OnApplyAffect: *count}}
scenario_defs:
  worn and innate affects work in silence, the worn first:
    cast: {s: saint}
    steps:
      - write: {actor: s, pools: {hp: 1}}
      - run: {actor: s, target: s, ops: {op: heal, amount: 1}}
      - run: {actor: s, target: s, ops: [{op: dispel}, {op: remove_affect, affect: aura}], fails: true}
      - advance: 4
      - unequip: {actor: s, item: ring}
      - no_events: [custom, affect_expired]
      - equip: {actor: s, item: ring}
      - no_events: [custom, affect_applied]
      - expect: [$s.note == 21, $s.tally == 2]
  a handler reads the applier but acts as the bearer:
    cast: &three {a: {creature: brute, attributes: {note: 4}}, b: sensitive, c: {creature: brute, team: red}}
    steps:
      - affect: {actor: a, target: b, affect: spite, magnitude: 3}
      - write: {actor: b, pools: {hp: 1}}
      - run: {actor: c, target: b, ops: {op: heal, amount: 5}}
      - events: [{event: damage, actor: b, target: c, applied: 4}]
  an affect applied from a hook keeps the hook's source:
    cast: *three
    steps:
      - affect: {actor: a, target: b, affect: seed}
      - advance: 1
      - events: [{event: damage, actor: a, target: b}]
  magnitude reaches duration and modifiers:
    cast: *three
    steps:
      - affect: {target: b, affect: swell, magnitude: 3}
      - expect: [$b.remaining(swell) == 6, $b.might == 13]
  reapplying keeps the place and builds on the old modifiers:
    cast: *three
    steps:
      - affect: {target: b, affect: growth}
      - events: [affect_applied, custom]
      - affect: {target: b, affect: growth}
      - events: [affect_applied]
      - no_events: [custom]
      - expect: [$b.might == 30, $b.tally == 2]
      - write: {actor: b, pools: {hp: 1}}
      - run: {actor: b, target: b, ops: [{op: apply_affect, affect: first}, {op: apply_affect, affect: second, magnitude: 4}, {op: apply_affect, affect: first}, {op: heal, amount: 1}]}
      - expect: $b.note == 12
  extending keeps the magnitude and adds turns:
    cast: *three
    steps:
      - attack: {actor: b, target: c}
      - affect: {target: b, affect: saga, magnitude: 2}
      - affect: {target: b, affect: saga, magnitude: 5}
      - expect: [$b.might == 12, $b.remaining(saga) == 100]
      - advance: 1 round
      - expect: $b.has_affect(saga)
      - advance: 1 round
      - expect: not $b.has_affect(saga)
  a cast that is ignored ends no concentration:
    cast: *three
    steps:
      - run: {actor: b, target: b, ops: {op: apply_affect, affect: vigil}}
      - run: {actor: a, target: a, ops: {op: apply_affect, affect: trance}}
      - run: {actor: a, target: b, ops: {op: apply_affect, affect: vigil}, fails: true}
      - expect: [$a.has_affect(trance), $b.has_affect(vigil)]
  one run is one cast of concentration:
    cast: *three
    steps:
      - run: {actor: a, target: a, ops: {op: apply_affect, affect: trance, area: allies}}
      - expect: [$a.has_affect(trance), $b.has_affect(trance)]
      - run: {actor: a, target: b, ops: {op: apply_affect, affect: trance}}
      - events: [{event: custom, name: down}, {event: custom, name: down}, {event: custom, name: up}]
      - expect: not $a.has_affect(trance)
      - affect: {target: a, affect: stun}
      - expect: not $b.has_affect(trance)
  stacks sum over sources and expire with the last:
    cast: *three
    steps:
      - run: {actor: b, target: a, ops: {op: repeat, times: 3, ops: {op: apply_affect, affect: mark}}}
      - run: {actor: c, target: a, ops: {op: apply_affect, affect: mark, duration: 30}}
      - advance: 11
      - no_events: [custom]
      - expect: [$a.stacks(mark) == 4, $a.remaining(mark) == 19]
      - run: {actor: c, target: a, ops: {op: remove_affect, affect: mark, stacks: 1}}
      - expect: [$a.stacks(mark) == 2, $a.tally == 1, $a.remaining(mark) == 0]
  a dispel passes over what the gate refuses:
    cast: &players {p: {creature: brute, player: true}, q: {creature: brute, player: true}}
    steps:
      - affect: {target: q, affect: root}
      - affect: {target: q, affect: glow}
      - run: {actor: p, target: q, ops: {op: dispel, count: 1}}
      - expect: [$q.has_affect(glow), not $q.has_affect(root)]
  only what may hurt its bearer is gated:
    cast: *players
    steps:
      - affect: {actor: p, target: q, affect: doubled}
      - affect: {actor: p, target: q, affect: steady}
      - affect: {actor: p, target: q, affect: nova}
      - affect: {actor: p, target: q, affect: cure}
      - affect: {actor: p, target: q, affect: spite}
      - affect: {actor: p, target: q, affect: shaky, refused: protected}
      - affect: {actor: p, target: q, affect: brittle, refused: protected}
      - run: {actor: p, target: q, ops: {op: modify_attribute, attr: clumsy, amount: 1}, fails: true}
      - run: {actor: p, target: q, ops: {op: set_attribute, attr: clumsy, amount: -2}}
      - run: {actor: p, target: q, ops: {op: set_attribute, attr: might, amount: 15}}
      - expect: $q.might == 30
  only plainly grouped healing survives a respawn:
    cast: *players
    steps:
      - affect: {target: q, affect: balm}
      - affect: {target: q, affect: lucky}
      - damage: {target: q, amount: 99}
      - expect: [$q.has_affect(balm), not $q.has_affect(lucky)]
  modifying an attribute freezes its base:
    cast: *three
    steps:
      - run: {actor: a, target: a, ops: [{op: modify_attribute, attr: heft, amount: 1}, {op: set_attribute, attr: might, amount: 1}]}
      - expect: $a.heft == 21
  damage is unset before a blow and zero after a failed one:
    cast: *three
    steps:
      - run: {actor: a, target: b, ops: [{op: if, when: false, then: {op: deal_damage, amount: 1}}, {op: set_attribute, attr: note, amount: $damage + 1}], fails: true}
      - run: {actor: a, target: b, ops: [{op: deal_damage, amount: 4}, {op: deal_damage, amount: 0}, {op: set_attribute, attr: note, amount: $damage + 1}]}
      - expect: $b.note == 1
