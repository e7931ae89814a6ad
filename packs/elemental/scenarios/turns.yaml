scenario_defs:
  the faster creature moves first, and stages count:
    cast: &pair
      slow: {creature: burlybun, team: red, attributes: {max_hp: 160, speed: 60}}
      fast: {creature: thornbuck, team: blue, attributes: {max_hp: 160, speed: 80}}
    steps:
      - attack: {actor: slow, target: fast}
      - next_turn:
      - events: [{event: turn, actor: fast}]
      - run: {actor: slow, target: fast, ops: {op: call, ability: lower_speed}}
      - next_turn:
      - next_turn:
      - events: [round, {event: turn, actor: slow}]

  equals are drawn anew each round:
    cast: {ash: {creature: lullowl, team: red}, elm: {creature: lullowl, team: blue}}
    steps:
      - attack: {actor: ash, target: elm}
      - rolls: [2, 1]
      - next_turn:
      - events: [{event: turn, actor: elm}]
      - next_turn:
      - next_turn:
      - events: [{event: turn, actor: ash}]

  priority beats speed, and is declared before the round:
    cast: *pair
    steps:
      - attack: {actor: slow, target: fast}
      - use: {actor: slow, ability: snap_pounce, target: fast, refused: requirement}
      - affect: {target: slow, affect: hurried}
      - next_turn:
      - events: [{event: turn, actor: slow}]
      - use: {actor: slow, ability: haymaker, target: fast, refused: requirement}
      - use: {actor: slow, ability: snap_pounce, target: fast}
      - next_turn:
      - expect: $slow.priority == 0

  a creature hurries when its finisher would end the fight:
    cast: *pair
    steps:
      - write: {actor: fast, pools: {hp: 5}}
      - attack: {actor: slow, target: fast}
      - next_turn:
      - auto:
      - events: [{event: action_committed, ability: snap_pounce}, {event: died, target: fast}]

  a creature picks no move that its foe is immune to, and flails when it has none left:
    cast: {bun: {creature: burlybun, team: red}, ghost: {creature: mirewick, attributes: {speed: 1}}}
    steps:
      - run: {actor: bun, ops: {op: set_uses, target: self, ability: low_blow, amount: 1}}
      - attack: {actor: bun, target: ghost}
      - next_turn:
      - auto:
      - events: [{event: action_committed, ability: low_blow}]
      - next_turn:
      - next_turn:
      - auto:
      - events: [{event: swing, outcome: hit}]

  stages stop at six, and end with the fight:
    cast: *pair
    steps:
      - attack: {actor: slow, target: fast}
      - run: {actor: fast, ops: {op: repeat, times: 4, ops: {op: call, ability: whet}}}
      - expect: $fast.attack_stage == 6
      - disengage: {actor: fast}
      - expect: $fast.attack_stage == 0

  one who is knocked out suffers no effect:
    cast: *pair
    steps:
      - write: {actor: fast, pools: {hp: 1}}
      - rolls: [no, 100, yes]
      - resolve: {actor: slow, ability: low_blow, target: fast}
      - events: [died]
      - no_events: [message]

  a burn takes a sixteenth each round of a fight, and poison an eighth:
    cast: *pair
    steps:
      - affect: {target: slow, affect: burned}
      - affect: {target: fast, affect: poisoned}
      - advance: 3 rounds
      - attack: {actor: slow, target: fast}
      - advance: 1 round
      - expect: [$slow.hp == 150, $fast.hp == 140]

  a creature has one status at a time, and some types are spared:
    cast: {wick: {creature: mirewick, team: red}, bun: burlybun, mole: cindermole}
    steps:
      - run: {actor: wick, target: mole, ops: {op: call, ability: burn}, fails: true}
      - run: {actor: wick, target: bun, ops: {op: call, ability: burn}}
      - run: {actor: wick, target: bun, ops: {op: call, ability: poison}, fails: true}

  paralysis halves speed, and may cost a turn:
    cast: *pair
    steps:
      - affect: {target: fast, affect: paralysed}
      - attack: {actor: slow, target: fast}
      - next_turn:
      - events: [{event: turn, actor: slow}]
      - rolls: [yes, no]
      - next_turn:
      - use: {actor: fast, ability: whet, refused: prevented}
      - next_turn:
      - next_turn:
      - use: {actor: fast, ability: whet}

  sleep lasts from one to three turns:
    cast: *pair
    steps:
      - attack: {actor: slow, target: fast}
      - rolls: [yes, 2]
      - resolve: {actor: slow, ability: cradle_song, target: fast}
      - next_turn:
      - next_turn:
      - next_turn:
      - use: {actor: fast, ability: whet, refused: prevented}
      - next_turn:
      - expect: not $fast.has_affect(asleep)

  a flinch costs a turn only in the same round:
    cast: *pair
    steps:
      - attack: {actor: slow, target: fast}
      - next_turn:
      - run: {actor: fast, target: slow, ops: {op: call, ability: flinch}}
      - next_turn:
      - use: {actor: slow, ability: low_blow, target: fast, refused: prevented}
      - run: {actor: slow, target: fast, ops: {op: call, ability: flinch}}
      - next_turn:
      - use: {actor: fast, ability: whet}

  a creature may recover half of its health:
    cast: {tusk: {creature: floetusk, attributes: {max_hp: 200}}}
    steps:
      - write: {actor: tusk, pools: {hp: 30}}
      - use: {actor: tusk, ability: wallow}
      - expect: [$tusk.hp == 130, $tusk.uses(wallow) == 1]
