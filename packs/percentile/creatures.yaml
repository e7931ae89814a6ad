item_defs:
  sword: {slot: wield, weapon: {name: sword, dice: "range(4, 9)", type: physical}}
  maul: {slot: wield, weapon: {name: maul, dice: "range(2, 16)", type: physical}}
  leather: {name: leather armour, slot: body, durability: 10, modifiers: [{attr: defence, value: 9}]}
  plate: {name: plate armour, slot: body, durability: 40, modifiers: [{attr: defence, value: 99}]}
  buckler: {slot: off_hand, modifiers: [{attr: block, value: 10%}]}

creature_defs:
  <id>:
    for_each: fighters.csv
    name: the <id>
    attributes: {weapon_skill: <weapon_skill>, luck: <luck>, critical: <critical>, agility: <agility>}
    equipment: [<weapon>, <armour>]
