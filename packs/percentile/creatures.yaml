item_defs:
  sword: {slot: wield, weapon: {name: sword, dice: "range(4, 9)", type: physical}}
  maul: {slot: wield, weapon: {name: maul, dice: "range(2, 16)", type: physical}}
  leather: {name: leather armour, slot: body, durability: 10, modifiers: [{attr: defence, value: 9}]}
  plate: {name: plate armour, slot: body, durability: 40, modifiers: [{attr: defence, value: 99}]}
  buckler: {slot: off_hand, modifiers: [{attr: block, value: 10%}]}

creature_defs:
  master:
    name: the master
    attributes: {weapon_skill: 99, luck: 0, critical: 0}
    equipment: [sword]

  bulwark:
    name: the bulwark
    attributes: {weapon_skill: 60, agility: 100}   # dodges 25% and, in plate, blocks 50%
    equipment: [maul, plate]

  gambler:
    name: the gambler
    attributes: {weapon_skill: 45, luck: 25, critical: 30, agility: 30}
    equipment: [sword, leather]
