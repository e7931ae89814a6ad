# The boss: phases, minions, burning ground and a timer.
creature_defs:
  tyrant:
    name: the Slag Tyrant
    tags: [boss]
    attributes: {max_hp: 18000, weapon_speed: 3s}
    weapon: {name: hammer, dice: "range(650, 900)", type: physical}
    abilities: [crush, spill_slag, erupt]
    tactics:
      - {use: erupt}
      - {use: spill_slag, target: random_enemy}
      - {use: crush}
    on_reaction:
      AfterDamage:
        - for_each: [{phase: molten, from: 70%}, {phase: white_hot, from: 30%}]
          against: self
          passive: true
          when: hp > 0 and health() <= <from> and not has_affect(<phase>)
          ops: {op: apply_affect, affect: <phase>}
    on_event:
      OnEnterCombat: {op: apply_affect, affect: patience}
      OnLeaveCombat: {for_each: {phase: [patience, molten, white_hot, berserk]}, op: remove_affect, affect: <phase>}

  slagling:
    name: a slagling
    attributes: {max_hp: 700}
    weapon: {name: claw, dice: "range(60, 90)", type: fire}

  dummy:
    name: the dummy
    description: For measuring a rotation.
    combat_profile: unarmed
    tags: [boss]
    attributes: {max_hp: 1000000}

ability_defs:
  crush:
    extends: strike
    with: {name: crushing blow, damage: 1600, cast_time: 2.5s}
    kind: melee
    range: 3
    cooldown: 12s

  spill_slag:
    name: a spill of slag
    extends: on_global_cooldown
    with: {cast_time: 1.5s}
    target: point
    requires: has_affect(molten)
    cooldown: 15s
    on_resolve: {op: field, affect: burning_ground, reaches: enemies, radius: 3, duration: 6s}

  erupt:
    name: an eruption
    extends: on_global_cooldown
    with: {cast_time: 3s}
    requires: has_affect(white_hot)
    cooldown: 10s
    on_resolve: {op: deal_damage, area: enemies, amount: "range(350, 550)", type: fire}

affect_defs:
  phase:
    params: {told: , also: []}
    dispellable: false
    quiet: true
    on_apply: [{op: act, text: <told>}, <also>]

  molten:
    name: a molten core
    extends: phase
    with:
      told: $n cracks open, and what runs out stands up.
      also: {op: repeat, times: 2, ops: {op: summon, creature: slagling}}

  white_hot:
    name: white heat
    extends: phase
    with: {told: $n glows too brightly to look at.}
    modifiers: [{attr: haste, value: 25%}]

  berserk:
    name: a berserk rage
    extends: phase
    with: {told: $n has had enough.}
    on_reaction:
      BeforeDamage: {by: self, passive: true, ops: {op: adjust, mult: 5}}

  patience:
    duration: 90s
    dispellable: false
    quiet: true
    on_expire: {op: if, when: is_fighting(), then: {op: apply_affect, affect: berserk}}

  burning_ground: {name: burning ground, quiet: true, tick_every: 2s, on_tick: {op: deal_damage, amount: 60, type: fire}}
