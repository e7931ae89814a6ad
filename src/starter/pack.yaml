# yaml-language-server: $schema=.fracas/pack.schema.json
#
# Every .yaml file in this folder is part of the pack, and any of them may hold any section.
pack: starter
version: 0.1.0

rules:
  default_profile: melee

attribute_defs:
  strength: 10
  might: floor((strength - 10) / 2)
  armour: 10
  max_hp: 20
  crit_dice: 2 # a critical hit rolls twice the dice

pool_defs:
  hp: {max_attr: max_hp, vital: true}

damage_type_defs:
  slash: {}

combat_profile_defs:
  melee:
    to_hit:
      dice: 1d20
      bonus: might
      vs: $target.armour
      bands: # the first that matches wins
        - {face_eq: 20, label: crit}
        - {margin_min: 0, label: hit}
        - {label: miss}
    damage_bonus: might

ability_defs:
  second_wind:
    cooldown: 10 rounds
    on_resolve: {op: heal, amount: 1d6 + 2}

creature_defs:
  hero:
    name: the hero
    attributes: {strength: 14, armour: 14}
    weapon: {name: sword, dice: 1d8, type: slash}
    abilities: [second_wind]
    tactics:
      - {use: second_wind, when: hp < hp.max / 2}
  orc:
    name: the orc
    attributes: {strength: 16, armour: 12}
    weapon: {name: axe, dice: 1d6, type: slash}
