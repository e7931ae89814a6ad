# A monster battler: the faster creature moves first, and the right type hits twice as hard.
# Try: fracas fight elemental cindermole,drizzlet thornbuck,voltmoth
pack: elemental
version: 0.1.0
license: MIT

rules:
  turns: manual
  ties: random
  pulse: 1s
  round: 1
  default_profile: out_of_moves
  player_death: stay_dead

attribute_defs:
  level: {base: 50, min: 1}
  max_hp: 150
  crit_chance: {base: 1 / 24, min: 0, max: 1}

  <stat>:
    for_each: &stats {stat: [attack, defence, special_attack, special_defence, speed]}
    base: 100
    min: 1
  <stat>_stage: {for_each: *stats, min: -6, max: 6}
  staged_<stat>:
    for_each: *stats
    description: Stages up make it 3/2, 4/2 and so on of itself, and stages down 2/3, 2/4 and so on.
    base: floor(<stat> * max(2, 2 + <stat>_stage) / max(2, 2 - <stat>_stage))
    min: 1

  <type>_weather:
    for_each: {type: damage_type_defs}
    description: The share that the weather adds to a move of this type.

  # The engine sorts each round by `combat_order`. No speed makes up for a step of priority.
  priority: 0
  combat_order: priority * 1000000 + floor(staged_speed)

pool_defs:
  hp:
    name: health
    max_attr: max_hp
    vital: true
    on_event:   # here, every creature has it
      OnLeaveCombat: {for_each: *stats, op: set_attribute, attr: <stat>_stage, amount: 0}

combat_profile_defs:
  out_of_moves: {unarmed_dice: "base_damage(40, false, false)"}
