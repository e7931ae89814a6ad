affect_defs:
  d20_legendary:
    description: >-
      After each turn of another, takes the first of `options` that it can afford and whose `when` holds.
      Each is `{name, cost, when, ops}`.
    params: {options: , each_round: 3}
    on_reaction:
      AfterTurn:
        - for_each: <options>
          name: <name>
          by: [ally, enemy]
          when: >-
            is_fighting() and not has_affect(d20_out_of_turn)
            and stacks(d20_legendary_spent) + <cost> <= <each_round> and <when>
          ops:
            - {op: apply_affect, target: self, affect: d20_legendary_spent, stacks: <cost>}
            - {op: apply_affect, target: self, affect: d20_out_of_turn}
            - <ops>
        - by: [ally, enemy]
          passive: true
          when: has_affect(d20_out_of_turn)
          ops: {op: remove_affect, target: self, affect: d20_out_of_turn}

  d20_out_of_turn: {name: acting out of turn, harmful: false, dispellable: false, quiet: true}
  d20_legendary_spent: {name: legendary actions spent, extends: d20_until_own_turn, stacking: stack, quiet: true}

  d20_until_own_turn:
    description: Lasts until the bearer's next turn begins.
    params: [self]
    harmful: false
    dispellable: false
    turns: 1   # so that it ends with the fight
    on_event:
      OnTurn: {op: remove_affect, affect: <self>}
