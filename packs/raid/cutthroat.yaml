# Damage from close by: energy, combo points, and a proc on the dagger.
creature_defs:
  cutthroat:
    name: the cutthroat
    attributes: {max_energy: 100, max_combo: 5, armour: 250, crit_chance: 20%, proc_chance: 30%}
    weapon: {name: dagger, dice: 60, type: physical}
    affects: [envenomed]
    abilities: [stab, gut, trip]
    tactics:
      - {use: trip, target: random_enemy, when: $target.can_be_stunned() and not $target.has_affect(stunned)}
      - {use: gut, when: combo == 5}
      - {use: stab, when: combo < 5}

affect_defs:
  envenomed:
    name: venom
    description: Any cut may carry it, an ability's too.
    on_event:
      OnHit:
        op: if
        when: $blow.has_tag(swing) and chance(proc_chance)
        then: {op: deal_damage, target: other, amount: 100, type: poison, fixed: true}

ability_defs:
  knifework:
    params: [name, energy, damage, also]
    extends: strike
    with: {name: <name>, damage: <damage>, also: <also>}
    kind: melee
    range: 2
    costs: [{resource: energy, amount: <energy>}]

  stab:
    extends: knifework
    with: {name: stab, energy: 35, damage: 150, also: {op: modify_resource, target: self, resource: combo, amount: 1}}

  gut:
    extends: knifework
    with: {name: gutting blow, energy: 25, damage: 130 * combo, also: {op: set_resource, target: self, resource: combo, amount: 0}}
    requires: combo > 0

  trip:
    extends: knifework
    with: {name: trip, energy: 20, damage: 50, also: {op: call, ability: stun, with: {duration: 4s}}}
    cooldown: 10s
