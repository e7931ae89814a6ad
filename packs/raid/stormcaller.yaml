# Damage from afar: cast times, damage over time, a proc, charges and a channel.
creature_defs:
  stormcaller:
    name: the stormcaller
    combat_profile: unarmed
    attributes: {crit_chance: 15%, proc_chance: 25%}
    abilities: [static, surge, tempest, bolt]
    tactics:
      - {use: static, when: "not $target.has_affect(crackling, $actor)"}
      - {use: surge, target: random_enemy, when: not $target.has_tag(boss)}
      - {use: surge, when: uses(surge) == 2}   # one charge is kept for the slaglings
      - {use: tempest}
      - {use: bolt}

ability_defs:
  bolt:
    extends: strike
    with:
      name: bolt
      damage: 200
      type: lightning
      cast_time: "if(has_affect(overcharged), 0, 2.5s)"
      also: {op: remove_affect, target: self, affect: overcharged}
    range: 30

  surge: {extends: strike, with: {name: surge, damage: 250, type: lightning}, range: 30, uses: 2, cooldown: 12s}

  static: {extends: on_global_cooldown, target: enemy, range: 30, on_resolve: {op: apply_affect, affect: crackling}}

  tempest:
    extends: on_global_cooldown
    target: enemy
    range: 30
    cooldown: 20s
    channel:
      duration: 4 * ceil(hasted(1s))   # haste shortens it, and it keeps its four ticks
      every: hasted(1s)
      on_tick: {op: deal_damage, amount: 120, type: lightning}

affect_defs:
  crackling:
    name: static
    duration: 18s
    stack_scope: source
    tick_every: 3s
    on_tick:
      - {op: deal_damage, amount: 70, type: lightning}
      - {op: chance, p: $source.proc_chance, then: {op: apply_affect, target: source, affect: overcharged}}

  overcharged: {name: overcharge, description: The next bolt is instant., duration: 10s}
