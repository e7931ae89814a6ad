item_defs:
  sword: {slot: wield, weapon: {name: sword, dice: 2d6, type: slash, reach: 1}}
  bow: {slot: wield, abilities: [shoot]}
  arrow:
  knife: {abilities: [throw_knife]}   # no slot: it is usable while carried
  wand: {slot: hold, charges: 3, abilities: [zap]}

# Costs are paid when an action lands, so one that is cancelled costs nothing.
ability_defs:
  firebolt:
    target: enemy
    range: 8
    cast_time: 1125ms
    movement: interrupts
    costs: [{resource: mana, amount: 5}]
    on_resolve: {op: deal_damage, amount: 2d4, type: fire}

  confuse:
    extends: firebolt
    on_resolve: {op: apply_affect, affect: confused}

  flame_jet:
    name: flame jet
    target: direction
    cast_time: 1125ms
    costs: [{resource: mana, amount: 5}]
    # The engine owns the map: it flies the jet, and sends `resolve` with firebolt at what it meets.
    on_resolve: {op: emit, name: projectile, values: {range: 8}}

  <missile>:
    for_each:
      - {missile: shoot, name: a bow shot, range: 12, time: 1.5s, spends: arrow, dice: 1d8}
      - {missile: throw_knife, name: a thrown knife, range: 4, time: 750ms, spends: knife, dice: 1d6}
    name: <name>
    target: enemy
    kind: ranged
    range: <range>
    cast_time: <time>
    costs: [{item: <spends>, count: 1}]
    on_resolve: {op: deal_damage, amount: <dice>, type: pierce}

  zap:
    target: enemy
    kind: device
    range: 6
    cast_time: 500ms
    costs: [{charges: 1}]
    on_resolve: {op: deal_damage, amount: 1d10, type: lightning}

affect_defs:
  confused: {description: Whatever it aims goes in a random direction., duration: 6s, prevents: [aim]}
  inert: {prevents: [act]}
