# A side-scroller. The engine has the hitboxes and sends `swing` or `damage` when two touch.
# Try: fracas fight platformer player skeleton
pack: platformer
version: 0.1.0
license: MIT

rules:
  pulse: 10ms
  round: 100
  default_profile: brawler
  player_death: stay_dead
  spawn_protection: 0

attribute_defs:
  max_hp: 10
  attack: 1
  swing_speed: 1s
  invulnerability: 0   # the engine looks for this: how long after a blow the next is ignored

pool_defs:
  # Two points make a heart, so the display shows `ceil(hp / 2)` of them.
  hp: {name: health, max_attr: max_hp, vital: true}

damage_type_defs:
  physical:

combat_profile_defs:
  brawler: {swing_time: swing_speed}

item_defs:
  potion: {abilities: [drink]}
  bow: {slot: back, abilities: [shoot]}
  arrow:

ability_defs:
  drink:
    name: a potion
    kind: device
    requires: hp < hp.max
    costs: [{item: potion, count: 1}]
    on_resolve: {op: heal, amount: 4}

  shoot:
    name: a bow shot
    target: enemy
    kind: ranged
    cast_time: 400ms
    costs: [{item: arrow, count: 1}]
    pay: begin   # drawing the bow spends the arrow, even if the shot never comes
    on_resolve: {op: deal_damage, amount: 3, type: physical}

creature_defs:
  player:
    name: the player
    attributes: {max_hp: 10, attack: 2, swing_speed: 500ms, invulnerability: 1000ms}
    weapon:
      name: sword
      dice: attack
      type: physical
      # `on_hit` runs whatever became of the blow, so knockback goes through invulnerability.
      on_hit: {op: emit, name: knockback, values: {force: 4}}
    equipment: [bow]
    inventory: {potion: 1, arrow: 3}
    tactics:
      - {use: drink, when: hp <= 4}
      - {use: shoot, when: $target.hp == $target.hp.max}

  skeleton:
    name: the skeleton
    attributes: {max_hp: 12, attack: 2, swing_speed: 700ms}
    weapon:
      name: bone club
      dice: attack
      type: physical
      on_hit: {op: emit, name: knockback, values: {force: 6}}

  bat:
    name: the bat
    extends: skeleton
    attributes: {max_hp: 2, attack: 1, swing_speed: 300ms}
    weapon: {name: bite}
