scenario_defs:
  the sword lands after two seconds, then every two, and the dummy never strikes back:
    cast: {hero: {creature: swordsman, player: true}, dummy: dummy}
    steps:
      - rolls: [3, 3, 4, 4]
      - attack: {actor: hero, target: dummy}
      - advance: 1875ms
      - expect: $dummy.hp == 40
      - advance: 125ms
      - expect: $dummy.hp == 34
      - advance: 1875ms
      - expect: $dummy.hp == 34
      - advance: 125ms
      - expect: [$dummy.hp == 26, $hero.hp == 40]

  a swordsman may follow his target in mid-swing:
    cast: {hero: {creature: swordsman, player: true, at: [0, 0]}, dummy: {creature: dummy, at: [1, 0]}}
    steps:
      - attack: {actor: hero, target: dummy}
      - move: {actor: dummy, at: [3, 0]}
      - advance: 1s
      - move: {actor: hero, at: [2, 0]}
      - advance: 1s
      - events: [{event: swing, outcome: hit}]

  a spell takes 1.125 seconds, and a step spoils it at no cost:
    cast: {wizard: {creature: wizard, player: true, at: [0, 0]}, dummy: dummy}
    steps:
      - use: {actor: wizard, ability: firebolt, target: dummy}
      - advance: 1s
      - move: {actor: wizard, at: [0, 1]}
      - events: [{event: action_cancelled, reason: moved}]
      - expect: [$wizard.mana == 20, $dummy.hp == 40]
      - use: {actor: wizard, ability: firebolt, target: dummy}
      - advance: 1s
      - no_events: [action_committed]
      - advance: 125ms
      - events: [action_committed, damage]

  a bow spends an arrow as it looses, and has a range:
    cast: {archer: {creature: archer, player: true, at: [0, 0]}, dummy: {creature: dummy, at: [13, 0]}}
    steps:
      - use: {actor: archer, ability: shoot, target: dummy, refused: out_of_range}
      - move: {actor: archer, at: [1, 0]}
      - use: {actor: archer, ability: shoot, target: dummy}
      - expect: $archer.count(arrow) == 6
      - advance: 1.5s
      - expect: [$archer.count(arrow) == 5, $dummy.hp < 40]

  a thrown knife is gone, and the last one takes the ability with it:
    cast: {hero: {creature: swordsman, player: true}, dummy: dummy}
    steps:
      - give: {actor: hero, item: knife}
      - use: {actor: hero, ability: throw_knife, target: dummy}
      - advance: 750ms
      - expect: [$hero.count(knife) == 0, $dummy.hp < 40]
      - use: {actor: hero, ability: throw_knife, target: dummy, refused: unknown_ability}

  a wand has three charges:
    cast: {wizard: {creature: wizard, player: true}, dummy: dummy}
    steps:
      - use: {actor: wizard, ability: zap, target: dummy}
      - advance: 500ms
      - use: {actor: wizard, ability: zap, target: dummy}
      - advance: 500ms
      - use: {actor: wizard, ability: zap, target: dummy}
      - advance: 500ms
      - expect: $wizard.charges(wand) == 0
      - use: {actor: wizard, ability: zap, target: dummy, refused: cannot_afford}

  the confused aim at random, and everyone sees where as the wind-up begins:
    cast: {wizard: wizard}
    steps:
      - affect: {target: wizard, affect: confused}
      - rolls: [7]
      - use: {actor: wizard, ability: flame_jet, direction: 2}
      - events: [{event: action_began, direction: 7}]
      - advance: 1125ms
      - events: [{event: custom, name: projectile}]
