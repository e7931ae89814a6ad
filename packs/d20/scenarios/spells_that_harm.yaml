# A spell is a template, so these run one with `call`. The mage's DC is 14, and her spell attack +6.
scenario_defs:
  <spell> from a slot of level <slot> rolls <count> dice, and a save halves it:
    for_each:
      - {spell: burning_hands, slot: 1, count: 3, dice: [6, 6, 6], total: 18}
      - {spell: thunderwave, slot: 2, count: 3, dice: [8, 8, 8], total: 24}
      - {spell: shatter, slot: 2, count: 3, dice: [8, 8, 8], total: 24}
      - {spell: fireball, slot: 5, count: 10, dice: [6, 6, 6, 6, 6, 6, 6, 6, 6, 6], total: 60}
      - {spell: lightning_bolt, slot: 3, count: 8, dice: [6, 6, 6, 6, 6, 6, 6, 6], total: 48}
      - {spell: cone_of_cold, slot: 5, count: 8, dice: [8, 8, 8, 8, 8, 8, 8, 8], total: 64}
      - {spell: ice_storm, slot: 4, count: 6, dice: [8, 8, 6, 6, 6, 6], total: 40}
      - {spell: flame_strike, slot: 6, count: 9, dice: [6, 6, 6, 6, 6, 6, 6, 6, 6], total: 54}
      - {spell: insect_plague, slot: 5, count: 4, dice: [10, 10, 10, 10], total: 40}
    cast: {mage: {creature: mage, team: heroes}, slow: dummy, quick: dummy}
    steps:
      - rolls: [<dice>, 13, 14]
      - run: {actor: mage, target: slow, ops: {op: call, ability: spell_<spell>, with: {slot: <slot>}}}
      - expect: [$slow.hp == 1000 - <total>, $quick.hp == 1000 - <total> / 2, $mage.hp == 27]

  <spell> deals <total> at most:
    for_each:
      - {spell: fire_bolt, rolls: [4, 10, 10], total: 20}
      - {spell: produce_flame, rolls: [4, 8, 8], total: 16}
      - {spell: ray_of_frost, rolls: [4, 8, 8], total: 16, leaves: $dummy.speed == 4}
      - {spell: shocking_grasp, rolls: [4, 8, 8], total: 16, leaves: $dummy.prevented(react)}
      - {spell: sacred_flame, rolls: [13, 8, 8], total: 16}
      - {spell: vicious_mockery, rolls: [13, 4, 4], total: 8, leaves: $dummy.has_tag(hampered)}
      - {spell: magic_missile, rolls: [4, 4, 4], total: 15}
      - {spell: guiding_bolt, rolls: [4, 6, 6, 6, 6], total: 24, leaves: $dummy.has_tag(exposed)}
      - {spell: inflict_wounds, rolls: [4, 10, 10, 10], total: 30}
      - {spell: acid_arrow, rolls: [4, 4, 4, 4, 4], total: 16, leaves: $dummy.stacks(d20_splashed) == 2}
      - {spell: blight, rolls: [8, 8, 8, 8, 8, 8, 8, 8, 13], total: 64}
      - {spell: disintegrate, rolls: [13, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6], total: 100}
      - {spell: harm, rolls: [6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 13], total: 84, leaves: $dummy.hp.max == 916}
      - {spell: finger_of_death, rolls: [8, 8, 8, 8, 8, 8, 8, 13], total: 86}
    cast: {mage: {creature: mage, team: heroes}, dummy: dummy}
    steps:
      - attack: {actor: mage, target: dummy}
      - rolls: <rolls>
      - run: {actor: mage, target: dummy, ops: {op: call, ability: spell_<spell>}}
      - expect: [$dummy.hp == 1000 - <total>, <leaves>]

  a cantrip has <count> dice at caster level <level>:
    for_each:
      - {level: 4, count: 1, dice: [10]}
      - {level: 11, count: 3, dice: [10, 10, 10]}
      - {level: 17, count: 4, dice: [10, 10, 10, 10]}
    cast: {mage: {creature: mage, team: heroes, attributes: {caster_level: <level>}}, dummy: dummy}
    steps:
      - rolls: [10, 10, 4, <dice>]
      - use: {actor: mage, ability: fire_bolt, target: dummy}
      - expect: $dummy.hp == 1000 - 10 * <count>

  a spell attack takes nothing from the caster's weapon:
    cast: {hound: hell_hound, dummy: {creature: dummy, team: heroes}}
    steps:
      - rolls: [10, 10, 19, 1, 1]
      - resolve: {actor: hound, ability: fire_bolt, target: dummy}
      - expect: $dummy.hp == 998

  shocking grasp has advantage against metal armor:
    cast: {mage: {creature: mage, team: heroes}, knight: knight}
    steps:
      - attack: {actor: mage, target: knight}
      - rolls: [2, 12, 1, 1]
      - run: {actor: mage, target: knight, ops: {op: call, ability: spell_shocking_grasp}}
      - expect: $knight.hp == 50

  an acid arrow splashes for half on a miss, and on a hit burns again after the target's turn:
    rules: {turns: manual}
    cast: {mage: {creature: mage, team: heroes}, dummy: dummy}
    steps:
      - rolls: [1, 20, 2, 4, 4, 4, 4]
      - attack: {actor: mage, target: dummy}
      - run: {actor: mage, target: dummy, ops: {op: call, ability: spell_acid_arrow}}
      - expect: $dummy.hp == 992
      - rolls: [10, 1, 1, 1, 1, 4, 4]
      - run: {actor: mage, target: dummy, ops: {op: call, ability: spell_acid_arrow}}
      - next_turn
      - next_turn
      - expect: [$dummy.hp == 992 - 4 - 8, not $dummy.has_affect(d20_splashed)]

  blight passes over the undead, harm leaves a hit point, and disintegrate leaves no death saves:
    cast: {mage: {creature: mage, team: heroes, attributes: {spell_dc: 40}}, zombie: zombie, goblin: goblin, knight: knight}
    steps:
      - run: {actor: mage, target: zombie, fails: true, ops: {op: call, ability: spell_blight}}
      - run: {actor: mage, target: goblin, ops: {op: call, ability: spell_harm}}
      - write: {actor: knight, pools: {hp: 50}}
      - rolls: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
      - run: {actor: mage, target: knight, ops: {op: call, ability: spell_disintegrate}}
      - expect: [$zombie.hp == 22, $goblin.hp == 1, $knight.is_dead()]

  power word kill takes one with 100 hit points, and not one with 101:
    cast: {mage: {creature: mage, team: heroes}, dummy: dummy}
    steps:
      - write: {actor: dummy, pools: {hp: 101}}
      - run: {actor: mage, target: dummy, fails: true, ops: {op: call, ability: spell_power_word_kill}}
      - write: {actor: dummy, pools: {hp: 100}}
      - run: {actor: mage, target: dummy, ops: {op: call, ability: spell_power_word_kill}}
      - expect: $dummy.is_dead()

  <spell> harms for <damage> in each turn, until the caster's concentration ends:
    for_each:
      - {spell: spirit_guardians, slot: 4, at: mage, damage: 32, dice: [8, 8, 8, 8, 1]}
      - {spell: wall_of_fire, slot: 4, at: dummy, damage: 40, dice: [8, 8, 8, 8, 8]}
      - {spell: cloudkill, slot: 6, at: dummy, damage: 48, dice: [8, 8, 8, 8, 8, 8, 1]}
      - {spell: insect_plague, slot: 5, at: dummy, damage: 40, dice: [10, 10, 10, 10, 1]}
      - {spell: blade_barrier, slot: 6, at: dummy, damage: 60, dice: [10, 10, 10, 10, 10, 10, 1]}
    rules: {turns: manual}
    cast: {mage: {creature: mage, team: heroes}, dummy: dummy}
    steps:
      - rolls: [1, 20]
      - attack: {actor: mage, target: dummy}
      - run: {actor: mage, target: <at>, ops: {op: call, ability: spell_<spell>, with: {slot: <slot>}}}
      - write: {actor: dummy, pools: {hp: 500}}
      - rolls: <dice>
      - next_turn
      - next_turn
      - expect: [$dummy.hp == 500 - <damage>, $mage.hp == 27]
      - affect: {target: mage, affect: stunned}
      - next_turn
      - next_turn
      - expect: $dummy.hp == 500 - <damage>

  a guardian of faith strikes those who move near it, until it has dealt 60:
    cast: {mage: {creature: mage, team: heroes, at: [0, 0], attributes: {spell_dc: 40}}, dummy: {creature: dummy, at: [5, 0]}}
    steps:
      - run: {actor: mage, target: mage, ops: {op: call, ability: spell_guardian_of_faith}}
      - move: {actor: dummy, at: [2, 0]}
      - expect: $dummy.hp == 980
      - move: {actor: dummy, at: [2, 1]}
      - move: {actor: dummy, at: [2, 2]}
      - move: {actor: dummy, at: [1, 2]}
      - expect: $dummy.hp == 940

  heated armor burns again for a bonus action, once a round:
    cast: {mage: {creature: mage, team: heroes}, knight: knight}
    steps:
      - grant: {actor: mage, ability: d20_reheat}
      - rolls: [8, 8]
      - run: {actor: mage, target: knight, ops: {op: call, ability: spell_heat_metal}}
      - rolls: [10, 10, 1, 1]
      - use: {actor: mage, ability: d20_reheat, target: knight}
      - use: {actor: mage, ability: d20_reheat, target: knight, refused: cooldown}
      - expect: [$knight.hp == 52 - 16 - 2, $knight.has_tag(hampered)]

  a spiritual weapon strikes at once and then for a bonus action, and only a cantrip may follow it:
    rules: {turns: manual}
    cast: {mage: {creature: mage, team: heroes}, dummy: dummy}
    steps:
      - grant: {actor: mage, ability: d20_spiritual_strike}
      - rolls: [20, 1, 10, 8, 8]
      - attack: {actor: mage, target: dummy}
      - next_turn
      - run: {actor: mage, target: dummy, ops: {op: call, ability: spell_spiritual_weapon, with: {slot: 4}}}
      - use: {actor: mage, ability: fireball, target: dummy, refused: prevented}
      - next_turn
      - next_turn
      - rolls: [10, 1, 1]
      - use: {actor: mage, ability: d20_spiritual_strike, target: dummy}
      - expect: $dummy.hp == 1000 - (16 + 3) - (2 + 3)
      - use: {actor: mage, ability: fireball, target: dummy}

  a plant saves against blight with disadvantage, and takes the most:
    cast: {mage: {creature: mage, team: heroes}, straw: straw_dummy}
    steps:
      - rolls: [20, 1]
      - run: {actor: mage, target: straw, ops: {op: call, ability: spell_blight}}
      - expect: $straw.hp == 1000 - 64
