scenario_defs:
  holy blast deals 20 to the undead and 10 to others:
    cast: {hero: {creature: hero, player: true}, zombie: zombie, dummy: dummy}
    steps:
      - use: {actor: hero, ability: holy_blast, target: zombie}
      - use: {actor: hero, ability: holy_blast, target: dummy}
      - expect: [$zombie.hp == 40, $dummy.hp == 990]

  enrage gives 30 attack, but only below half health:
    cast: {hero: hero}
    steps:
      - write: {actor: hero, pools: {hp: 50}}
      - use: {actor: hero, ability: enrage}
      - expect: $hero.attack == 10
      - write: {actor: hero, pools: {hp: 49}}
      - use: {actor: hero, ability: enrage}
      - expect: $hero.attack == 40

  impatience gives a point of strength for each round fought:
    cast: {hero: {creature: hero, player: true}, dummy: dummy}
    steps:
      - attack: {actor: hero, target: dummy}
      - advance: 4 rounds
      - use: {actor: hero, ability: impatience}
      - expect: $hero.strength == 14

  an all-out attack deals 100 or nothing:
    cast: {hero: {creature: hero, player: true}, dummy: dummy}
    steps:
      - rolls: [no, yes]
      - use: {actor: hero, ability: all_out_attack, target: dummy}
      - expect: $dummy.hp == 1000
      - use: {actor: hero, ability: all_out_attack, target: dummy}
      - expect: $dummy.hp == 900

  flex gives 10 strength for as many rounds as it rolls:
    cast: {hero: hero}
    steps:
      - rolls: [4]
      - use: {actor: hero, ability: flex}
      - advance: 3 rounds
      - expect: $hero.strength == 20
      - advance: 1 round
      - expect: $hero.strength == 10

  a chaos beam stuns, freezes or burns:
    cast: {hero: {creature: hero, player: true}, a: dummy, b: dummy, c: dummy}
    steps:
      - rolls: [1, 2, 3]
      - use: {actor: hero, ability: chaos_beam, target: a}
      - use: {actor: hero, ability: chaos_beam, target: b}
      - use: {actor: hero, ability: chaos_beam, target: c}
      - expect: [$a.has_affect(stunned), $b.has_affect(frozen), $c.has_affect(burning)]

  intimidate goes by charisma, and fails on the charming:
    cast:
      hero: {creature: hero, player: true}
      lout: {creature: hero, attributes: {strength: 30, charisma: 5}}
      bard: {creature: hero, attributes: {charisma: 16}}
    steps:
      - use: {actor: hero, ability: intimidate, target: lout}
      - use: {actor: hero, ability: intimidate, target: bard}
      - expect: [$lout.attack == 10, not $bard.has_affect(cowed)]

  a combined skill goes on after a part fails:
    cast: {hero: {creature: hero, player: true}, bard: {creature: hero, attributes: {charisma: 16}}}
    steps:
      - use: {actor: hero, ability: battle_cry, target: bard}
      - expect: [not $bard.has_affect(cowed), $hero.has_affect(flexing)]

  a sequential skill stops when a part fails:
    cast: {hero: {creature: hero, player: true}, dummy: dummy}
    steps:
      - write: {actor: hero, pools: {hp: 50}}
      - rolls: [no, yes]
      - use: {actor: hero, ability: finisher, target: dummy}
      - expect: $hero.hp == 50
      - use: {actor: hero, ability: finisher, target: dummy}
      - expect: [$hero.hp == 65, $dummy.hp == 900]
