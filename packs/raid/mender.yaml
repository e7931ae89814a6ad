# The healer: mana, a ward, healing over time, a channel, and haste for everyone.
creature_defs:
  mender:
    name: the mender
    combat_profile: unarmed
    attributes: {max_mana: 1000}
    abilities: [quicken, chorus, halo, mend, renew]
    tactics:
      - {use: quicken, free: true, when: "count_of(enemies, has_affect(white_hot)) > 0"}
      - {use: chorus, when: "count_of(allies, health() < 60%) >= 3"}
      - {use: halo, target: weakest_ally, when: $target.health() < 50% and not $target.has_affect(haloed)}
      - {use: mend, target: weakest_ally, when: $target.health() < 70%}
      - {use: renew, target: weakest_ally, when: $target.health() < 90% and not $target.has_affect(renewing)}

ability_defs:
  blessing:
    params: {mana: , cast_time: 0}
    extends: on_global_cooldown
    with: {cast_time: <cast_time>}
    target: ally
    range: 30
    costs: [{resource: mana, amount: <mana>}]

  mend:
    extends: blessing
    with: {mana: 60, cast_time: 2s}
    on_resolve: {op: call, ability: give_healing, with: {amount: 350}}

  renew: {extends: blessing, with: {mana: 40}, on_resolve: {op: apply_affect, affect: renewing}}
  halo: {extends: blessing, with: {mana: 50}, cooldown: 12s, on_resolve: {op: apply_affect, affect: haloed}}

  chorus:
    extends: blessing
    with: {mana: 150}
    target: self
    cooldown: 60s
    channel:
      duration: 3 * ceil(hasted(1s))
      every: hasted(1s)
      on_tick: {op: call, area: allies, radius: 30, ability: give_healing, with: {amount: 130}}

  quicken: {cooldown: 300s, on_resolve: {op: apply_affect, area: allies, affect: quickened}}

affect_defs:
  renewing: {name: renewal, duration: 12s, tick_every: 3s, on_tick: {op: heal, amount: 60}}
  haloed: {name: a halo, duration: 15s, absorbs: 300}
  quickened: {name: haste, duration: 15s, modifiers: [{attr: haste, value: 25%}]}
