# A raid in real time: a tank, a healer and two damage dealers against a boss with three phases.
# Try: fracas fight raid sentinel,mender,cutthroat,stormcaller tyrant
pack: raid
version: 0.1.0
license: MIT

rules:
  pulse: 100ms
  round: 10   # monsters heed threat once a second
  default_profile: real_time
  player_death: stay_dead

attribute_defs:
  max_hp: 1000
  max_mana: 0
  max_energy: 0
  max_combo: 0
  armour: {min: 0}
  haste: {min: -50%}
  crit_chance: {min: 0, max: 1}
  crit_mult: 2
  proc_chance: {min: 0, max: 1}
  weapon_speed: 2s
  global_cooldown: {base: hasted(1.5s), min: 1s}

formula_defs:
  hasted: {params: [time], value: time / (1 + haste)}
  health: hp / hp.max

pool_defs:
  hp: {name: health, max_attr: max_hp, vital: true}
  mana: {max_attr: max_mana, regen: 10, regen_in_combat: true}
  energy: {max_attr: max_energy, regen: 10 * (1 + haste), regen_in_combat: true}
  combo: {name: combo points, max_attr: max_combo, start: 0}

damage_type_defs:
  physical: {mitigate: $blow.raw * $blow.taken * 1000 / (1000 + armour)}
  fire:
  lightning:
  poison:

combat_profile_defs:
  # Weapons swing by themselves, between and during abilities. Nothing misses.
  real_time:
    swing_time: hasted(weapon_speed)
    auto_attack: background
    crit_check: {label: critical, dice: chance(crit_chance)}
  unarmed: {extends: real_time, auto_attack: never}
