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
      - affect: {target: b, affect: charmed}
      - affect: {target: b, affect: frightened}
      - affect: {target: b, affect: invisible}
      - expect: [$b.prevented(attack), $b.has_tag(hampered), $b.has_tag(unseen)]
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

  three failed death saves kill, and a natural 1 counts twice:
    cast: {knight: knight}
    steps:
      - damage: {target: knight, amount: 52, type: fire}
      - events: [downed]
      - rolls: [9, 1]
      - advance: 1 round
      - expect: not $knight.is_dead()
      - advance: 1 round
      - expect: $knight.is_dead()

  three successful death saves leave a hero stable until healed:
    cast: {knight: knight, priest: priest}
    steps:
      - damage: {target: knight, amount: 52, type: fire}
      - rolls: [10, 10, 10]
      - advance: 20 rounds
      - expect: [$knight.hp == 0, $knight.stacks(death_success) == 3]
      - rolls: [4]
      - use: {actor: priest, ability: cure_wounds, target: knight}
      - expect: [$knight.hp == 7, not $knight.has_affect(dying), $knight.stacks(death_success) == 0]

  a natural 20 on a death save wakes the hero with 1 hit point:
    cast: {knight: knight}
    steps:
      - damage: {target: knight, amount: 52, type: fire}
      - rolls: [20]
      - advance: 1 round
      - expect: [$knight.hp == 1, not $knight.has_affect(dying)]

  a blow on the dying is a failed save, and a critical is two:
    cast: {knight: knight, goblin: goblin}
    steps:
      - damage: {target: knight, amount: 52, type: fire}
      - damage: {target: knight, amount: 1, type: fire}
      - expect: $knight.stacks(death_failure) == 1
      - rolls: [18, 18, 1, 1]
      - swing: {actor: goblin, target: knight}
      - events: [{event: died, actor: goblin, target: knight}]

  massive damage kills outright:
    cast: {mage: mage}
    steps:
      - damage: {target: mage, amount: 54, type: fire}
      - expect: $mage.is_dead()
