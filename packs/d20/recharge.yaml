# "Recharge 5-6": an ability applies one of these affects to its user, and `requires` it to be gone.
affect_defs:
  recharge_<least>: {for_each: {least: [4, 5, 6]}, extends: d20_recharging, with: {least: <least>}}

  # For another roll, or for a second ability with the same one.
  d20_recharging:
    params: [self, least]
    name: recharging
    turns: 100   # so that it ends with the fight
    on_event:
      OnTurn: {op: if, when: 1d6 >= <least>, then: {op: remove_affect, affect: <self>}}

ability_defs:
  fire_breath:
    name: Fire Breath
    target: enemy
    range: 3
    kind: skill
    requires: not has_affect(recharge_5)
    on_resolve:
      - {op: apply_affect, target: self, affect: recharge_5}
      - {op: read, value: 6d6}
      - {op: call, ability: d20_save_for_half, with: {type: fire}, area: enemies, where: distance($target) <= 3}
