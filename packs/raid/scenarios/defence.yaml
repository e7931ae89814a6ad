scenario_defs:
  armour of 1,000 halves physical damage, and does nothing against fire:
    cast: {rogue: {creature: cutthroat, attributes: {armour: 1000}}}
    steps:
      - damage: {target: rogue, amount: 200, type: physical}
      - damage: {target: rogue, amount: 200, type: fire}
      - expect: $rogue.hp == 1000 - 100 - 200

  the sentinel's aura takes a tenth off blows to allies nearby:
    cast:
      tank: {creature: sentinel, team: party, at: [0, 0]}
      mage: {creature: stormcaller, team: party, at: [10, 0]}
    steps:
      - damage: {target: mage, amount: 100, type: fire}
      - move: {actor: mage, at: [11, 0]}
      - damage: {target: mage, amount: 100, type: fire}
      - expect: $mage.hp == 1000 - 90 - 100

  a halo absorbs anything, and a raised shield only what is physical:
    cast: {mage: stormcaller}
    steps:
      - affect: {target: mage, affect: braced}
      - affect: {target: mage, affect: haloed}
      - damage: {target: mage, amount: 350, type: fire}
      - expect: [$mage.hp == 950, not $mage.has_affect(haloed), $mage.absorbs(braced) == 400]
      - damage: {target: mage, amount: 350, type: physical}
      - expect: [$mage.hp == 950, $mage.absorbs(braced) == 50]

  the sentinel's blows make five times the threat, and healing makes half:
    cast: &party
      tank: {creature: sentinel, player: true, team: party, attributes: {crit_chance: 0}}
      healer: {creature: mender, player: true, team: party}
      foe: dummy
    steps:
      - use: {actor: tank, ability: shield_bash, target: foe}
      - expect: $foe.threat($tank) == 5 * 120
      - use: {actor: healer, ability: mend, target: tank}
      - advance: 2s
      - expect: $foe.threat($healer) == 350 / 2

  a taunt holds a foe for three seconds, and leaves the taunter level with the greatest threat:
    cast: *party
    steps:
      - attack: {actor: healer, target: foe}
      - damage: {actor: healer, target: foe, amount: 5000}
      - use: {actor: tank, ability: taunt, target: foe}
      - damage: {actor: healer, target: foe, amount: 2000}
      - advance: 2.9s
      - expect: $foe.is_targeting($tank)
      - advance: 100ms
      - expect: [$foe.threat($tank) == 5000 + 5 * 50, $foe.is_targeting($healer)]

  a second tank's taunt takes over:
    cast: {<<: *party, second: {creature: sentinel, player: true, team: party}}
    steps:
      - damage: {actor: healer, target: foe, amount: 5000}
      - use: {actor: tank, ability: taunt, target: foe}
      - use: {actor: second, ability: taunt, target: foe}
      - advance: 2s
      - expect: [$foe.is_targeting($second), $foe.threat($tank) == 5000]

  each stun lasts half as long as the last, until 18 seconds have passed without one:
    cast: {tank: {creature: sentinel, team: party}, foe: slagling, boss: tyrant}
    steps:
      - run: &stun {actor: tank, target: foe, ops: {op: call, ability: stun, with: {duration: 4s}}}
      - expect: $foe.remaining(stunned) == 4s
      - advance: 5s
      - run: *stun
      - expect: $foe.remaining(stunned) == 2s
      - advance: 5s
      - run: *stun
      - expect: $foe.remaining(stunned) == 1s
      - advance: 17s
      - run: {<<: *stun, fails: true}
      - advance: 1s
      - run: *stun
      - expect: $foe.remaining(stunned) == 4s
      - run: {<<: *stun, target: boss, fails: true}

  the mender heals one over time, and all with a channel:
    cast: *party
    steps:
      - write: {actor: tank, pools: {hp: 100}}
      - write: {actor: healer, pools: {hp: 100}}
      - use: {actor: healer, ability: renew, target: tank}
      - expect: $healer.mana == 1000 - 40
      - advance: 12s
      - use: {actor: healer, ability: chorus}
      - advance: 3s
      - expect: [$tank.hp == 100 + 4 * 60 + 3 * 130, $healer.hp == 100 + 3 * 130]
