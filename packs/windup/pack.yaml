# Real time on a grid: every action winds up in plain view before it lands.
# Try: fracas fight windup swordsman dummy
pack: windup
version: 0.1.0
license: MIT

rules:
  pulse: 125ms
  round: 8
  default_profile: timed

attribute_defs:
  max_hp: 40
  max_mana: 0
  weapon_speed: 2s

pool_defs:
  hp: {name: health, max_attr: max_hp, vital: true}
  mana: {max_attr: max_mana, regen: 1, regen_every: 2s, regen_in_combat: true}

damage_type_defs:
  slash:
  pierce:
  fire:
  lightning:

combat_profile_defs:
  # With a `swing_time` a fighter winds up each swing, and may walk while it does.
  timed: {swing_time: weapon_speed, unarmed_dice: 1d2}

creature_defs:
  swordsman:
    name: the swordsman
    equipment: [sword]

  archer:
    name: the archer
    attributes: {max_hp: 30}
    equipment: [bow]
    inventory: {arrow: 6, knife: 2}
    tactics: [{use: shoot}, {use: throw_knife}]

  wizard:
    name: the wizard
    attributes: {max_hp: 24, max_mana: 20}
    equipment: [wand]
    abilities: [firebolt, confuse, flame_jet]
    tactics: [{use: firebolt}, {use: zap}]

  dummy:
    name: the dummy
    affects: [inert]
