scenario_defs:
  at 70% the tyrant calls two slaglings, once, and at 30% it speeds up:
    cast: {boss: {creature: tyrant, attributes: {max_hp: 1000}}}
    steps:
      - damage: {target: boss, amount: 299}
      - use: {actor: boss, ability: spill_slag, at: [0, 0], refused: requirement}
      - damage: {target: boss, amount: 1}
      - events: [summoned, summoned]
      - damage: {target: boss, amount: 399}
      - no_events: [summoned]
      - use: {actor: boss, ability: erupt, refused: requirement}
      - damage: {target: boss, amount: 1}
      - expect: $boss.haste == 25%
      - use: {actor: boss, ability: erupt}

  burning ground hurts those who stay in it:
    cast:
      boss: {creature: tyrant, at: [0, 0]}
      slow: {creature: mender, player: true, at: [10, 0]}
      quick: {creature: mender, player: true, at: [10, 3]}
    steps:
      - resolve: {actor: boss, ability: spill_slag, at: [10, 0]}
      - advance: 2s
      - move: {actor: quick, at: [10, 4]}
      - advance: 10s
      - expect: [$slow.hp == 1000 - 3 * 60, $quick.hp == 1000 - 60]

  after 90 seconds it hits five times as hard, until the fight is over:
    cast: {boss: tyrant, dummy: {creature: dummy, team: party}}
    steps:
      - attack: {actor: boss, target: dummy}
      - advance: 89s
      - expect: not $boss.has_affect(berserk)
      - advance: 1s
      - damage: {actor: boss, target: dummy, amount: 100}
      - events: [{event: damage, applied: 500}]
      - disengage: {actor: boss}
      - expect: not $boss.has_affect(berserk)
