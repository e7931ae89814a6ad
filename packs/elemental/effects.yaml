affect_defs:
  # A creature has one status at a time.
  status:
    params: [begins]
    category: status
    grants_immunity: [status]
    tags: [ailing]
    quiet: true
    on_apply: {op: act, text: $n <begins>!}

  wasting_status:
    params: [begins, share]
    extends: status
    with: {begins: <begins>}
    tick_every: 1 round
    on_tick: {op: if, when: is_fighting(), then: {op: deal_damage, amount: "max(1, hp.max * <share>)"}}

  burned: {name: a burn, extends: wasting_status, with: {begins: is burned, share: 1 / 16}}   # see also `burn_penalty`
  poisoned: {name: poison, extends: wasting_status, with: {begins: is poisoned, share: 1 / 8}}

  paralysed:
    name: paralysis
    extends: status
    with: {begins: is paralysed}
    modifiers: [{attr: staged_speed, op: mul, value: 0.5}]
    on_event:
      OnTurn: {op: chance, p: 25%, then: [{op: apply_affect, affect: numb}, {op: act, text: $n cannot move.}]}
  numb: {name: numbness, duration: 1 round, prevents: [act], quiet: true}

  asleep:
    name: sleep
    extends: status
    with: {begins: falls asleep}
    turns: range(1, 3)
    prevents: [act]
    on_event:
      OnTurn: {op: act, text: $n is fast asleep.}
    on_expire: {op: if, when: is_fighting(), then: {op: act, text: $n wakes up.}}

  # It ends with the round, so it does nothing to one who has moved already.
  flinching:
    name: a flinch
    duration: 1 round
    prevents: [act]
    quiet: true
    on_event:
      OnTurn: {op: act, text: $n flinches.}

  # Priority is declared before the round's order is fixed, and binds the creature to a move that has it.
  hurried:
    name: priority
    turns: 1
    modifiers: [{attr: priority, value: 1}]
    quiet: true
    on_apply: {op: act, text: $n rushes to move first.}

  <weather>:
    for_each:
      - {weather: rain, helps: water, hinders: fire}
      - {weather: sun, helps: fire, hinders: water}
    quiet: true
    modifiers:
      - {attr: <helps>_weather, value: 50%, group: weather}
      - {attr: <hinders>_weather, value: -50%, group: weather}

# What the tables' Effect columns may name.
ability_defs:
  <effect>:
    for_each:
      - {effect: burn, status: burned, spares: [fire]}
      - {effect: poison, status: poisoned, spares: [poison, steel]}
      - {effect: paralyse, status: paralysed, spares: [electric]}
      - {effect: lull, status: asleep, spares: []}
    target: enemy
    on_resolve:
      op: sequence
      ops:
        - {for_each: {type: <spares>}, op: if, when: not $target.has_tag(<type>)}
        - {op: apply_affect, affect: <status>}

  flinch: {target: enemy, on_resolve: {op: apply_affect, affect: flinching}}
  drain: {on_resolve: {op: heal, target: self, amount: $damage / 2}}
  recoil: {on_resolve: {op: deal_damage, target: self, amount: $damage / 3}}
  recover: {on_resolve: {op: heal, target: self, amount: hp.max / 2}}

  bring_<weather>:
    for_each: {weather: [rain, sun]}
    on_resolve: {op: field, affect: <weather>, reaches: all, duration: 5 rounds, group: weather}

  raise_<stat>:
    for_each: &stats
      - {stat: attack, called: attack}
      - {stat: defence, called: defence}
      - {stat: special_attack, called: special attack}
      - {stat: special_defence, called: special defence}
      - {stat: speed, called: speed}
    on_resolve:
      op: sequence
      ops:
        - {op: if, when: <stat>_stage < 6}
        - {op: modify_attribute, target: self, attr: <stat>_stage, amount: 2}
        - {op: act, text: $n's <called> soars.}

  lower_<stat>:
    for_each: *stats
    target: enemy
    on_resolve:
      op: sequence
      ops:
        - {op: if, when: $target.<stat>_stage > -6}
        - {op: modify_attribute, attr: <stat>_stage, amount: -1}
        - {op: act, text: $N's <called> drops.}
