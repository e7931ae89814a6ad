scenario_defs:
  the player has five hearts, and a half-empty one still shows:
    cast: {hero: {creature: player, player: true}}
    steps:
      - expect: [$hero.hp == 10, ceil($hero.hp / 2) == 5]
      - damage: {target: hero, amount: 3, type: physical}
      - expect: ceil($hero.hp / 2) == 4

  the sword deals 2:
    cast: {hero: {creature: player, player: true}, skeleton: skeleton}
    steps:
      - swing: {actor: hero, target: skeleton}
      - expect: $skeleton.hp == 10

  a blow gives 1,000 ms of invulnerability:
    cast: {hero: {creature: player, player: true}, skeleton: skeleton}
    steps:
      - swing: {actor: skeleton, target: hero}
      - advance: 990ms
      - swing: {actor: skeleton, target: hero}
      - expect: $hero.hp == 8
      - advance: 10ms
      - swing: {actor: skeleton, target: hero}
      - expect: $hero.hp == 6

  knockback goes through invulnerability:
    cast: {hero: {creature: player, player: true}, skeleton: skeleton}
    steps:
      - swing: {actor: skeleton, target: hero}
      - swing: {actor: skeleton, target: hero}
      - events: [{event: custom, name: knockback}]
      - no_events: [hurt]

  a potion refuses at full health:
    cast: {hero: {creature: player, player: true}}
    steps:
      - use: {actor: hero, ability: drink, refused: requirement}
      - damage: {target: hero, amount: 5, type: physical}
      - use: {actor: hero, ability: drink}
      - expect: [$hero.hp == 9, $hero.count(potion) == 0]

  a bow spends its arrow when drawn:
    cast: {hero: {creature: player, player: true}, skeleton: skeleton}
    steps:
      - use: {actor: hero, ability: shoot, target: skeleton}
      - cancel: {actor: hero}
      - expect: [$hero.count(arrow) == 2, $skeleton.hp == 12]

  a checkpoint is a teleport, not a death:
    cast: {hero: {creature: player, player: true, at: [40, -9]}}
    steps:
      - damage: {target: hero, amount: 2, type: physical}
      - teleport: {actor: hero, at: [32, 0]}
      - no_events: [died, respawned]
      - expect: [$hero.hp == 8, $hero.deaths() == 0]

  death is final:
    cast: {hero: {creature: player, player: true}}
    steps:
      - damage: {target: hero, amount: 10, type: physical}
      - advance: 60s
      - expect: $hero.is_dead()
      - use: {actor: hero, ability: drink, refused: dead}
