# How a move hits. Every step rounds down, and their order decides the result.
ability_defs:
  move:
    params: {power: , type: , special: false, accuracy: 100%, priority: 0, also: []}
    target: enemy
    requires: priority == <priority>   # see `hurried`
    on_resolve:
      op: sequence
      ops:
        - {op: call, ability: aim_move, with: {accuracy: <accuracy>}}
        - op: check
          check:
            label: critical
            dice: chance(crit_chance)
            bands:
              - min: 1
                label: crit
                ops:
                  - {op: act, text: A critical hit!}
                  - op: call
                    ability: land_move
                    with: &blow {power: <power>, type: <type>, special: <special>, also: <also>, critical: true}
              - {label: hit, ops: {op: call, ability: land_move, with: {<<: *blow, critical: false}}}

  land_move:
    params: [power, type, special, critical, also]
    on_resolve:
      op: sequence
      ops:
        - {op: read, value: "base_damage(<power>, <special>, <critical>)"}
        - {op: read, value: floor($value * weather_on_<type>())}
        - {op: read, value: "floor($value * if(<critical>, 1.5, 1))"}
        - {op: read, value: "floor($value * range(85, 100) / 100)"}
        - {op: read, value: floor($value * own_type(<type>))}
        # The burn and the type chart are rounded together, which comes to the same as each in turn.
        - {op: deal_damage, amount: $value * burn_penalty(<special>), type: <type>}
        - {op: combined, ops: <also>}   # not reached against the immune

  aim_move:
    params: [accuracy]
    on_resolve:
      op: either
      if: {op: check, check: {label: accuracy, dice: chance(<accuracy>)}}
      else: {op: sequence, ops: [{op: act, text: $n misses.}, {op: fail}]}

formula_defs:
  base_damage:
    params: [power, special, critical]
    value: floor(floor(floor(2 * level / 5 + 2) * power * force(special, critical) / $target.guard(special, critical)) / 50) + 2

  # A critical hit ignores the stages that would weaken it.
  force:
    params: [special, critical]
    value: >-
      if(special,
         if(critical, max(floor(special_attack), staged_special_attack), staged_special_attack),
         if(critical, max(floor(attack), staged_attack), staged_attack))
  guard:
    params: [special, critical]
    value: >-
      if(special,
         if(critical, min(floor(special_defence), staged_special_defence), staged_special_defence),
         if(critical, min(floor(defence), staged_defence), staged_defence))

  weather_on_<type>:
    for_each: {type: damage_type_defs}
    description: Weather over either party counts, once.
    value: 1 + if(<type>_weather, <type>_weather, $target.<type>_weather)
  own_type: {params: [type], value: "if(has_tag(type), 1.5, 1)"}
  burn_penalty: {params: [special], value: "if(has_affect(burned) and not special, 0.5, 1)"}
