ability_defs:
  holy_blast:   # a branch
    name: holy blast
    target: enemy
    on_resolve:
      op: if
      when: $target.has_tag(undead)
      then: {op: deal_damage, amount: 20, type: holy}
      else: {op: deal_damage, amount: 10, type: holy}

  enrage:   # a test with one branch fails when the test does
    on_resolve: {op: if, when: badly_hurt(), then: {op: apply_affect, affect: enraged}}

  impatience:   # a value read from the fight, and passed on
    on_resolve:
      op: sequence
      ops:
        - {op: read, value: $round}
        - {op: apply_affect, affect: impatient, magnitude: $value}

  all_out_attack:   # a gamble
    name: all-out attack
    target: enemy
    on_resolve: {op: chance, p: 70%, then: {op: deal_damage, amount: 100, type: physical}}

  flex:   # a random value
    on_resolve:
      op: sequence
      ops:
        - {op: range, min: 3, max: 5}
        - {op: apply_affect, affect: flexing, duration: $value * 1 round}

  chaos_beam:   # a random branch
    name: chaos beam
    target: enemy
    on_resolve:
      op: random
      options:
        - for_each: {affect: [stunned, frozen, burning]}
          ops: {op: apply_affect, affect: <affect>}

  intimidate:   # a table: the less charisma, the more attack is lost
    target: enemy
    on_resolve:
      op: sequence
      ops:
        - op: switch
          value: max(0, $target.charisma)
          cases:
            - {match: 0-5, ops: {op: constant, value: 20}}
            - {match: 6-10, ops: {op: constant, value: 10}}
            - {match: 11-15, ops: {op: constant, value: 5}}
            - {match: 16+, ops: {op: fail}}
        - {op: apply_affect, affect: cowed, magnitude: $value}

  battle_cry:   # `combined` runs every part, whatever becomes of the others
    name: battle cry
    target: enemy
    on_resolve:
      op: combined
      ops:
        - {op: call, ability: intimidate}
        - {op: call, ability: flex, target: self}

  finisher:   # `sequence` stops at the first part that fails
    target: enemy
    on_resolve:
      op: sequence
      ops:
        - {op: call, ability: all_out_attack}
        - {op: heal, target: self, amount: 15}

affect_defs:
  enraged: {duration: 5 rounds, modifiers: [{attr: attack, value: 30}]}
  flexing: {modifiers: [{attr: strength, value: 10}]}

  # These two values are multiplied by the magnitude that the skill gives.
  impatient: {duration: 3 rounds, modifiers: [{attr: strength, value: 1}]}
  cowed: {duration: 5 rounds, modifiers: [{attr: attack, value: -1}]}

  stunned: {turns: 1, prevents: [act]}
  frozen: {turns: 2, prevents: [attack, move]}
  burning: {duration: 3 rounds, tick_every: 1 round, on_tick: {op: deal_damage, amount: 5, type: fire}}
