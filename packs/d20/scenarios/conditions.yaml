scenario_defs:
  the paralyzed cannot act, fail Dexterity saves and take criticals:
    cast: {goblin: goblin, ogre: ogre}
    steps:
      - affect: {target: ogre, affect: paralyzed}
      - swing: {actor: ogre, target: goblin, refused: prevented}
      - rolls: [20]
      - check: {actor: goblin, check: dex_save, target: ogre}
      - events: [{event: check, band: fail}]
      - rolls: [2, 10, 3, 3]
      - swing: {actor: goblin, target: ogre}
      - events: [{event: swing, outcome: crit}]

  the prone are easy to stab and hard to shoot, until they stand:
    cast: {mage: {creature: mage, team: heroes}, dummy: dummy}
    steps:
      - affect: {target: dummy, affect: prone}
      - rolls: [2, 12, 1]
      - swing: {actor: mage, target: dummy}
      - events: [{event: swing, outcome: hit}]
      - rolls: [10, 10, 2, 12]
      - use: {actor: mage, ability: fire_bolt, target: dummy}
      - events: [{event: swing, outcome: miss}]
      - advance: 1 round
      - expect: not $dummy.has_affect(prone)

  the other conditions:
    cast: {a: goblin, b: goblin, c: goblin}
    steps:
      - affect: {target: a, affect: blinded}
      - affect: {target: a, affect: deafened}
      - affect: {target: a, affect: grappled}
      - expect: [$a.has_tag(hampered), $a.has_tag(exposed), $a.prevented(move), not $a.prevented(act)]
      - affect: {target: b, affect: frightened}
      - affect: {target: b, affect: invisible}
      - expect: [$b.has_tag(hampered), $b.has_tag(unseen)]
      - affect: {target: c, affect: incapacitated}
      - expect: [$c.prevented(act), not $c.has_tag(helpless)]
      - affect: {target: c, affect: stunned}
      - expect: [$c.has_tag(helpless), not $c.has_tag(defenceless)]
      - affect: {target: c, affect: unconscious}
      - expect: $c.has_tag(defenceless)

  six levels of exhaustion kill:
    cast: {ogre: ogre}
    steps:
      - run: {actor: ogre, target: ogre, ops: {op: repeat, times: 5, ops: {op: apply_affect, affect: exhaustion}}}
      - expect: not $ogre.is_dead()
      - affect: {target: ogre, affect: exhaustion}
      - expect: $ogre.is_dead()

  an immunity covers its condition and whatever extends it:
    cast: {dummy: warded_dummy}
    steps:
      - affect: {target: dummy, affect: paralyzed}
      - affect: {target: dummy, affect: held}
      - expect: not $dummy.prevented(act)

  exhaustion slows at the second level, halves hit points at the fourth and roots at the fifth:
    cast: {knight: knight}
    steps:
      - run: {actor: knight, ops: {op: apply_affect, affect: exhaustion, stacks: 2}}
      - expect: [$knight.speed == 3, $knight.hp.max == 52]
      - run: {actor: knight, ops: {op: apply_affect, affect: exhaustion, stacks: 3}}
      - expect: [$knight.hp.max == 26, $knight.prevented(move)]
      - run: {actor: knight, ops: {op: remove_affect, affect: exhaustion, stacks: 2}}
      - advance: 1s
      - expect: [$knight.hp.max == 52, not $knight.prevented(move)]
      - rolls: [19, 2]
      - check: {actor: knight, check: wis_save, target: knight}
      - events: [{event: check, band: fail}]

  distance decides whether a hit on the paralyzed is a critical:
    cast: {mage: {creature: mage, team: heroes, at: [0, 0]}, dummy: {creature: dummy, at: [1, 0]}}
    steps:
      - affect: {target: dummy, affect: paralyzed}
      - rolls: [10, 10, 15, 15, 1, 1, 1, 1]
      - resolve: {actor: mage, ability: fire_bolt, target: dummy}
      - events: [{event: swing, outcome: crit}]
      - teleport: {actor: dummy, at: [2, 0]}
      - rolls: [15, 15, 1, 1]
      - resolve: {actor: mage, ability: fire_bolt, target: dummy}
      - events: [{event: swing, outcome: hit}]

  the charmed harm anyone but the charmer:
    cast: {ogre: {creature: ogre, team: heroes}, charmer: dummy, bystander: dummy}
    steps:
      - affect: {actor: charmer, target: ogre, affect: charmed}
      - rolls: [15, 1, 1]
      - swing: {actor: ogre, target: bystander}
      - attack: {actor: charmer, target: ogre}
      - advance: 10 rounds
      - expect: [$bystander.hp < 1000, $charmer.hp == 1000]

  the poisoned have disadvantage on ability checks:
    cast: {ogre: ogre}
    steps:
      - affect: {target: ogre, affect: poisoned}
      - rolls: [19, 8]
      - run: {actor: ogre, fails: true, ops: {op: check, check: d20_ability_check, with: {bonus: athletics, dc: 13}}}
      - events: [{event: check, total: 12}]

  a grapple ends once the grappler is incapacitated:
    cast: {dummy: {creature: dummy, team: heroes}, ogre: ogre}
    steps:
      - attack: {actor: ogre, target: dummy}
      - affect: {actor: ogre, target: dummy, affect: grappled}
      - advance: 1 round
      - expect: $dummy.prevented(move)
      - affect: {target: ogre, affect: stunned}
      - advance: 1 round
      - expect: not $dummy.prevented(move)
