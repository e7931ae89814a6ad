# The tank: threat, a taunt, an aura, and a ward with charges.
creature_defs:
  sentinel:
    name: the sentinel
    attributes: {max_hp: 2000, armour: 1000, crit_chance: 5%, weapon_speed: 3s}
    weapon: {name: mace, dice: 50, type: physical}
    affects: [menacing, standard_bearer]
    abilities: [taunt, brace, shield_bash, sweep]
    tactics:
      - {use: taunt, free: true, target: random_enemy, when: not $target.is_targeting($actor)}
      - {use: brace, free: true, when: health() < 60% and not has_affect(braced)}
      - {use: shield_bash, target: random_enemy, when: $target.can_be_stunned() and not $target.has_affect(stunned)}
      - {use: sweep}
      - {use: shield_bash}

ability_defs:
  taunt:
    target: enemy
    kind: skill
    cooldown: 8s
    on_resolve:
      - {op: remove_affect, affect: taunted}   # another tank's
      - {op: apply_affect, affect: taunted}
      - {op: set_target}

  brace: {kind: skill, uses: 2, cooldown: 20s, on_resolve: {op: apply_affect, affect: braced}}

  shield_bash:
    extends: strike
    with: {name: shield bash, damage: 120, also: {op: call, ability: stun, with: {duration: 4s}}}
    kind: melee
    range: 2
    cooldown: 6s

  sweep:
    extends: strike
    with: {name: sweep, damage: 80}
    kind: melee
    range: 2
    cooldown: 6s
    on_resolve: {op: attack, area: enemies, radius: 2, name: sweep, dice: 80}

affect_defs:
  menacing:
    description: Its blows make five times the threat.
    on_event:
      OnHit: {op: add_threat, target: other, amount: 4 * $magnitude}

  standard_bearer: {aura: {affect: rallied, reaches: allies, radius: 10}}
  rallied: {name: courage, damage_taken_mult: {all: 90%}}

  braced: {name: a raised shield, duration: 10s, absorbs: 400, absorbs_when: $blow.has_tag(physical)}
