# The three tables, and how a creature chooses among its moves.
ability_defs:
  <id>:
    for_each: moves.csv
    extends: move
    with:
      power: <power>
      type: <type>
      special: <special>
      accuracy: <accuracy>
      priority: <priority>
      also: {for_each: {named: [<effect>]}, op: chance, p: <chance>, then: {op: call, ability: <named>}}
    uses: <uses>

  <status_move>:
    for_each: status_moves.csv
    target: <target>
    uses: <uses>
    requires: priority == 0
    on_resolve:
      op: sequence
      ops:
        - {op: call, ability: aim_move, with: {accuracy: <accuracy>}}
        - {op: either, if: {op: call, ability: <effect>}, else: {op: act, text: Nothing happens.}}

formula_defs:
  # A move is worth the damage that it can be expected to do, and a status move a good hit when it is called for.
  worth_of_<id>:
    for_each: moves.csv
    value: >-
      base_damage(<power>, <special>, false) * weather_on_<type>() * own_type(<type>)
      * burn_penalty(<special>) * $target.resist(<type>) * <accuracy>
  worth_of_<status_move>:
    for_each: status_moves.csv
    value: if(<when>, $target.hp.max / 3, 0)
  fresh: hp > hp.max * 2 / 3

creature_defs:
  species:
    params: {moves: , finishers: []}
    abilities: [<moves>, <finishers>]
    tactics:   # a move that is worth twice as much is picked 16 times as often
      - {for_each: {move: [<moves>, <finishers>]}, use: <move>, weight: worth_of_<move>() ^ 4}
    on_event:
      OnRoundStart:
        for_each: {move: <finishers>}
        op: if
        target: other
        when: uses(<move>) > 0 and worth_of_<move>() >= $target.hp and not prevented(act)
        then: {op: apply_affect, target: self, affect: hurried}

  <id>:
    for_each: creatures.csv
    extends: species
    with: {moves: [<move_1>, <move_2>, <move_3>, <move_4>], finishers: [<finisher>]}
    name: <name>
    description: <description>
    tags: [<type_1>, <type_2>]
    attributes:
      max_hp: <health>
      attack: <attack>
      defence: <defence>
      special_attack: <special_attack>
      special_defence: <special_defence>
      speed: <speed>
