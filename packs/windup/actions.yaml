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

  shoot:
    name: a bow shot
    target: enemy
    kind: ranged
    range: 12
    cast_time: 1.5s
    costs: [{item: arrow, count: 1}]
    on_resolve: {op: deal_damage, amount: 1d8, type: pierce}

  throw_knife:
    name: a thrown knife
    target: enemy
    kind: ranged
    range: 4
    cast_time: 750ms
    costs: [{item: knife, count: 1}]
    on_resolve: {op: deal_damage, amount: 1d6, type: pierce}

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
