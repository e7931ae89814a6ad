# Nobody saves against the DC of 40 that these casters have.
scenario_defs:
  <spell> takes hold:
    for_each:
      - {spell: charm_person, leaves: $foe.has_tag(charmed)}
      - {spell: entangle, leaves: $foe.has_tag(restrained)}
      - {spell: faerie_fire, leaves: $foe.has_tag(exposed)}
      - {spell: blindness_deafness, leaves: $foe.has_tag(blinded)}
      - {spell: hold_monster, leaves: $foe.has_tag(paralyzed)}
      - {spell: fear, leaves: $foe.has_tag(frightened)}
      - {spell: power_word_stun, leaves: $foe.has_tag(stunned)}
      - {spell: silence, leaves: [$foe.prevented(spell), $foe.has_tag(deafened)]}
      - {spell: fog_cloud, leaves: $foe.has_tag(in_the_dark)}
      - {spell: plane_shift, leaves: $foe.is_dead()}
    cast: &pair
      mage: {creature: dummy, team: heroes, attributes: {spell_dc: 40, spell_attack: 40}}
      foe: {creature: knight, attributes: {attacks: 1}}
    steps:
      - run: {actor: mage, target: foe, ops: {op: call, ability: spell_<spell>}}
      - expect: [<leaves>]

  <spell> costs the target its turn:
    for_each: {spell: [command, entangle, suggestion, bestow_curse, fear, dominate_person, dominate_monster]}
    rules: {turns: manual}
    cast: *pair
    steps:
      - rolls: [1, 20]
      - attack: {actor: mage, target: foe}
      - run: {actor: mage, target: foe, ops: {op: call, ability: spell_<spell>}}
      - next_turn
      - auto
      - no_events: [swing]
      - expect: $foe.has_affect(d20_idle)
      - next_turn
      - expect: not $foe.has_affect(d20_idle)

  a higher slot holds more, and the caster concentrates until the last is free:
    cast: {mage: {creature: mage, team: heroes, attributes: {spell_dc: 40}}, a: goblin, ogre: ogre, b: goblin, c: goblin}
    steps:
      - run: {actor: mage, target: a, ops: {op: call, ability: spell_hold_person, with: {slot: 3}}}
      - expect: [$a.has_affect(held), $b.has_affect(held), not $c.has_affect(held), not $ogre.has_affect(held)]
      - remove_affect: {target: a, affect: held}
      - expect: $mage.has_affect(concentrating)
      - damage: {target: b, amount: 7, type: cold}
      - expect: not $mage.has_affect(concentrating)

  sleep takes the fewest hit points first, and a blow wakes:
    cast: {mage: {creature: mage, team: heroes}, ogre: ogre, a: goblin, b: goblin, zombie: zombie}
    steps:
      - write: {actor: ogre, pools: {hp: 9}}
      - write: {actor: zombie, pools: {hp: 1}}
      - rolls: [4, 4, 4, 4, 6]
      - run: {actor: mage, target: ogre, ops: {op: call, ability: spell_sleep}}
      - expect: [$a.has_tag(unconscious), $b.has_tag(unconscious), not $ogre.prevented(act), not $zombie.prevented(act)]
      - damage: {target: a, amount: 1, type: cold}
      - expect: [not $a.prevented(act), $a.has_tag(prone)]

  a foe saves against a charm with advantage, and a blow ends it:
    cast: {mage: {creature: mage, team: heroes}, knight: knight}
    steps:
      - rolls: [1, 2]
      - run: {actor: mage, target: knight, ops: {op: call, ability: spell_charm_person}}
      - swing: {actor: knight, target: mage, refused: protected}
      - damage: {actor: mage, target: knight, amount: 1, type: cold}
      - expect: not $knight.has_tag(charmed)

  the dominated strike a friend, and make up afterwards:
    rules: {turns: manual}
    cast: {<<: *pair, friend: dummy}
    steps:
      - rolls: [1, 20, 2]
      - attack: {actor: mage, target: foe}
      - attack: {actor: friend, target: mage}
      - run: {actor: mage, target: foe, ops: {op: call, ability: spell_dominate_person}}
      - rolls: [15, 1, 1]
      - next_turn
      - expect: [$friend.hp == 995, $foe.is_targeting($mage), $friend.is_targeting($mage)]

  the confused roll for each turn:
    rules: {turns: manual}
    cast: *pair
    steps:
      - rolls: [1, 20]
      - attack: {actor: mage, target: foe}
      - run: {actor: mage, target: foe, ops: {op: call, ability: spell_confusion}}
      - rolls: [6]
      - next_turn
      - expect: [$foe.prevented(attack), $foe.prevented(react)]
      - next_turn
      - rolls: [9]
      - next_turn
      - expect: not $foe.prevented(attack)

  <spell> keeps a foe out of the fight while it has a friend:
    for_each: {spell: [banishment, wall_of_force]}
    cast: {<<: *pair, friend: dummy}
    steps:
      - attack: {actor: foe, target: mage}
      - run: {actor: mage, target: foe, ops: {op: call, ability: spell_<spell>}}
      - advance: 3 rounds
      - damage: {target: foe, amount: 10, type: force}
      - expect: [$foe.hp == 52, $mage.hp == 1000]
      - despawn: {actor: friend}
      - advance: 1 round
      - expect: not $foe.prevented(act)

  the enfeebled deal half damage:
    cast: *pair
    steps:
      - run: {actor: mage, target: foe, ops: {op: call, ability: spell_ray_of_enfeeblement}}
      - rolls: [15, 6, 6]
      - swing: {actor: foe, target: mage}
      - expect: $mage.hp == 1000 - 7

  slimy doom stuns at each wound, and three saves end it:
    cast: *pair
    steps:
      - run: {actor: mage, target: foe, ops: {op: call, ability: spell_contagion}}
      - damage: {target: foe, amount: 1, type: cold}
      - expect: $foe.has_tag(stunned)
      - write: {actor: mage, attributes: {spell_dc: 0}}
      - advance: 2 rounds
      - expect: $foe.has_affect(d20_slimy_doom)
      - advance: 1 round
      - expect: not $foe.has_affect(d20_slimy_doom)

  telekinesis grips one who loses the contest, and a tie is no win:
    cast: {mage: {creature: mage, team: heroes}, knight: knight}
    steps:
      - rolls: [10, 10, 11, 10]
      - run: {actor: mage, target: knight, fails: true, ops: {op: call, ability: spell_telekinesis}}
      - run: {actor: mage, target: knight, ops: {op: call, ability: spell_telekinesis}}
      - expect: $knight.has_tag(restrained)

  darkness hampers nobody when all are in it, and favours one who sees through it:
    cast: {ogre: {creature: ogre, team: heroes}, knight: knight}
    steps:
      - run: {actor: ogre, target: knight, ops: {op: call, ability: spell_darkness}}
      - rolls: [2]
      - swing: {actor: ogre, target: knight}
      - run: {actor: ogre, ops: {op: call, ability: spell_true_seeing}}
      - rolls: [2, 3]
      - swing: {actor: ogre, target: knight}
      - events: [{event: check, total: 9}]

  dispel magic ends spells up to its slot's level, and higher ones on a check:
    cast: {mage: {creature: mage, team: heroes}, dummy: dummy}
    steps:
      - run: {actor: dummy, ops: [{op: call, ability: spell_mage_armor}, {op: call, ability: spell_stoneskin}]}
      - rolls: [10, 11]
      - run: {actor: mage, target: dummy, ops: {op: call, ability: spell_dispel_magic}}
      - expect: [$dummy.ac == 10, $dummy.has_tag(resist_nonmagical)]
      - run: {actor: mage, target: dummy, ops: {op: call, ability: spell_dispel_magic}}
      - expect: [not $dummy.has_tag(resist_nonmagical), not $dummy.has_affect(concentrating)]

  the dominated save again at each wound, against the caster's DC:
    cast: {mage: {creature: mage, team: heroes}, knight: knight, ogre: ogre}
    steps:
      - rolls: [1, 1, 12]
      - run: {actor: mage, target: knight, ops: {op: call, ability: spell_dominate_person}}
      - damage: {actor: ogre, target: knight, amount: 1, type: cold}
      - events: [{event: check, dc: 14, band: success}]
      - expect: [not $knight.has_tag(charmed), not $mage.has_affect(concentrating)]
