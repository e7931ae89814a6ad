item_defs:
  flaming_sword:
    name: a flaming sword
    slot: wield
    weapon:
      name: flaming sword
      dice: 2d6
      type: slash
      on_hit: {op: deal_damage, amount: 1d6, type: fire}
    modifiers: [{attr: parry, value: 15}]
  venomous_dagger:
    name: a venomous dagger
    slot: wield
    weapon:
      name: dagger
      dice: 2d4
      type: pierce
      on_hit: {op: chance, p: 30%, then: {op: apply_affect, affect: poison}}
  shield: {name: a kite shield, slot: shield, modifiers: [{attr: block, value: 20}]}
  chain_mail:
    name: a shirt of chain mail
    slot: body
    modifiers:
      - {attr: armour_class, value: 4}
      - {attr: soak_slash, value: 3}
      - {attr: soak_pierce, value: 1}
  bramble_cloak: {name: a cloak of brambles, slot: back, equip_affects: [thorns]}
  potion: {name: a healing potion, abilities: [quaff]}
  gold: {name: a gold coin}

loot_table_defs:
  troll_hoard:
    - {item: gold, count: 4d10}
    - {chance: 25%, pick: [{item: potion, weight: 4}, {item: bramble_cloak, weight: 1}]}

creature_defs:
  warrior:
    name: the warrior
    attributes: {level: 6, strength: 16, dexterity: 14, constitution: 15, attacks: 2}
    equipment: [flaming_sword, shield, chain_mail]
    inventory: {potion: 1}
    abilities: [bash, rescue]
    tactics:
      - {use: quaff, when: hp < hp.max / 3}
      - {use: bash}

  thief:
    name: the thief
    attributes: {level: 6, strength: 12, dexterity: 18, constitution: 11, dodge: 30, attacks: 2}
    equipment: [venomous_dagger]
    abilities: [backstab]
    tactics: [{use: backstab}]

  cleric:
    name: the cleric
    attributes: {level: 6, constitution: 12, intelligence: 12, wisdom: 18, max_mana: 100}
    weapon: {name: mace, dice: 2d6, type: crush}
    equipment: [chain_mail]
    abilities: [sanctuary, death_ward, cure]
    tactics:
      - {use: cure, target: weakest_ally, when: $target.hp < $target.hp.max / 2}
      - {use: sanctuary, target: weakest_ally, when: not $target.has_affect(sanctuary)}

  troll:
    name: the troll
    tags: [flammable]
    attributes: {level: 8, strength: 20, constitution: 16, armour_class: 12, soak_slash: 2, attacks: 2}
    weapon: {name: claw, dice: 3d8, type: slash}
    affects: [regrowth]
    loot_table: troll_hoard

  wraith:
    name: the wraith
    tags: [undead]
    attributes: {level: 7, dexterity: 16, dodge: 25}
    weapon:
      name: touch
      dice: 2d6
      type: pierce
      on_hit: {op: deal_damage, amount: 2d6, type: horror}

  rat:
    name: the rat
    attributes: {constitution: 6}
    weapon: {name: bite, dice: 1d2, type: pierce}
