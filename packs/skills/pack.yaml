# Skills built as trees of small ops, each of which succeeds or fails.
# Try: fracas fight skills hero 3xzombie
pack: skills
version: 0.1.0
license: MIT

rules: {default_profile: plain}

attribute_defs:
  strength: 10
  charisma: 10
  attack: {base: strength, min: 0}
  max_hp: 100

pool_defs:
  hp: {name: health, max_attr: max_hp, vital: true}

formula_defs:
  badly_hurt: hp < hp.max / 2

damage_type_defs:
  physical:
  holy:
  fire:

combat_profile_defs:
  plain: {unarmed_dice: attack}   # with no `to_hit`, every swing hits

creature_defs:
  hero:
    name: the hero
    attributes: {charisma: 14}
    abilities:
      [holy_blast, enrage, impatience, all_out_attack, flex, chaos_beam, intimidate, battle_cry, finisher]
    tactics:
      - {use: enrage, when: badly_hurt() and not has_affect(enraged)}
      - {use: battle_cry, when: $round == 0}
      - {use: chaos_beam, when: $round == 1}
      - {use: all_out_attack, when: $round == 2}
      - {use: finisher, when: $target.hp <= 30}
      - {use: holy_blast, when: $target.has_tag(undead) and attack < 20}

  zombie:
    name: the zombie
    tags: [undead]
    attributes: {strength: 7, charisma: 3, max_hp: 60}

  dummy:
    name: the dummy
    attributes: {strength: 0, max_hp: 1000}
