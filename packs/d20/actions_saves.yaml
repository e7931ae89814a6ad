ability_defs:
  d20_breath:
    description: A cone or a line, `length` squares long, with a save for half.
    params: {dice: , type: , dc: , length: , stat: dex, recharge: recharge_5}
    target: enemy
    range: <length>
    kind: skill
    tags: [action]
    requires: not has_affect(<recharge>)
    on_resolve:
      - {op: apply_affect, target: self, affect: <recharge>}
      - {op: read, value: <dice>}
      - op: call
        area: enemies
        where: distance($target) <= <length>
        ability: d20_half_on_save
        with: {type: <type>, stat: <stat>, dc: <dc>}
