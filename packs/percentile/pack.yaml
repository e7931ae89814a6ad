# Every step of a swing is a plain chance, and big numbers give diminishing returns.
# Try: fracas odds --pack percentile --swing master bulwark
pack: percentile
version: 0.1.0
license: MIT

rules: {default_profile: melee}

attribute_defs:
  weapon_skill: 50   # these three are chances in a hundred
  luck: 0
  critical: 5
  strength: {base: 10, min: 1}
  agility: {base: 1, min: 1}
  defence: {base: 0, min: 0}
  max_hp: 100

  # Each tenfold rise in a score is worth the same step.
  dodge: {base: "12.5% * log(agility, 10)", max: 25%}
  block: min(50%, 25% * log(1 + defence, 10))   # armour's own modifiers go on top
  block_amount: round(10 * block)
  damage_bonus: round(4 * log(strength, 10))

  crit_strikes: 2   # the engine looks for this: a critical deals its damage twice

pool_defs:
  hp: {name: health, max_attr: max_hp, vital: true}

damage_type_defs:
  physical:

combat_profile_defs:
  melee:
    to_hit: {label: to hit, dice: chance((weapon_skill + luck) / 100)}
    crit_check: {label: critical, dice: chance(critical / 100)}
    crit_skips_avoidance: true
    avoidance:
      - {label: dodge, dice: chance(dodge)}
      - label: block
        dice: chance(block)
        bands:
          # With `reduce`, the swing still lands, for that much less.
          - {min: 1, label: block, reduce: block_amount, ops: {op: wear_item, target: self, slot: body}}
          - {label: fail}
    damage_bonus: damage_bonus
    unarmed_dice: range(1, 3)
