scenario_defs:
  a breath comes back when a d6 at the start of the turn shows 5 or 6:
    rules: {turns: manual}
    cast: {hound: hell_hound, dummy: {creature: dummy, team: heroes}}
    steps:
      - rolls: [20, 1]   # initiative
      - use: {actor: hound, ability: fire_breath, target: dummy}
      - rolls: [4]
      - next_turn
      - use: {actor: hound, ability: fire_breath, target: dummy, refused: requirement}
      - next_turn
      - rolls: [5]
      - next_turn
      - expect: not $hound.has_affect(recharge_5)

  a recharge of 4 to 6 comes back on a 4, and one of 6 does not on a 5:
    rules: {turns: manual}
    cast: {ogre: ogre, dummy: {creature: dummy, team: heroes}}
    steps:
      - rolls: [20, 1, 4, 5]
      - attack: {actor: ogre, target: dummy}
      - affect: {target: ogre, affect: recharge_4}
      - affect: {target: ogre, affect: recharge_6}
      - next_turn
      - expect: [not $ogre.has_affect(recharge_4), $ogre.has_affect(recharge_6)]

  legendary resistance turns failed saves into successes while it lasts:
    cast: {mage: mage, dragon: {creature: dummy, attributes: {legendary_resistances: 1}}}
    steps:
      - rolls: [2, 2]
      - check: {actor: mage, check: wis_save, target: dragon}
      - events: [{event: check, band: legendary}]
      - check: {actor: mage, check: wis_save, target: dragon}
      - events: [{event: check, band: fail}]

  undead fortitude saves against 5 plus the damage, but not against radiance:
    cast: {zombie: zombie}
    steps:
      - write: {actor: zombie, pools: {hp: 5}}
      - rolls: [10]
      - damage: {target: zombie, amount: 8, type: slashing}
      - expect: $zombie.hp == 1
      - damage: {target: zombie, amount: 1, type: radiant}
      - expect: $zombie.is_dead()

  regeneration heals at the start of each turn:
    cast: {oni: {creature: dummy, attributes: {regeneration: 10}}, dummy: {creature: dummy, team: heroes}}
    steps:
      - affect: {target: oni, affect: regenerating}
      - damage: {target: oni, amount: 50, type: slashing}
      - attack: {actor: oni, target: dummy}
      - advance: 2 rounds
      - expect: $oni.hp == 970

  a troll gets up again unless it has been burnt:
    cast: {troll: troll, dummy: {creature: dummy, team: heroes}}
    steps:
      - attack: {actor: troll, target: dummy}
      - damage: {target: troll, amount: 100, type: slashing}
      - advance: 1 round
      - expect: $troll.hp == 10
      - damage: {target: troll, amount: 10, type: fire}
      - advance: 1 round
      - expect: $troll.is_dead()

  damage of the right type stops regeneration for a turn:
    cast: {oni: {creature: dummy, attributes: {regeneration: 10}}, foe: {creature: dummy, team: heroes}}
    steps:
      - affect: {target: oni, affect: regenerating}
      - affect: {target: oni, affect: d20_sample_seared_by}
      - attack: {actor: oni, target: foe}
      - damage: {target: oni, amount: 50, type: acid}
      - advance: 2 rounds
      - expect: $oni.hp == 960

  a vampire burns in sunlight, and does not regenerate there:
    cast: {vampire: {creature: dummy, attributes: {regeneration: 10}}, foe: {creature: dummy, team: heroes}}
    steps:
      - affect: {target: vampire, affect: d20_sample_vampire_weaknesses}
      - affect: {target: vampire, affect: regenerating}
      - affect: {target: vampire, affect: sunlit}
      - affect: {target: vampire, affect: in_running_water}
      - attack: {actor: vampire, target: foe}
      - advance: 1 round
      - expect: $vampire.hp == 960

  the relentless stay up once, against a small blow:
    cast: {boar: goblin, other: goblin}
    steps:
      - affect: {target: boar, affect: d20_sample_relentless}
      - affect: {target: other, affect: d20_sample_relentless}
      - damage: {target: boar, amount: 7}
      - damage: {target: other, amount: 8}
      - expect: [$boar.hp == 1, $other.is_dead()]
      - damage: {target: boar, amount: 1}
      - expect: $boar.is_dead()

  absorption heals by its own part of a blow:
    cast: {golem: dummy, foe: {creature: dummy, team: heroes}}
    steps:
      - affect: {target: golem, affect: d20_sample_absorption}
      - damage: {target: golem, amount: 50}
      - run: {actor: foe, target: golem, ops: {op: deal_damage, amount: 10, type: piercing, plus: [{amount: 7, type: fire}]}}
      - expect: $golem.hp == 1000 - 50 - 10 + 7

  a swarm is not healed, and has no use of temporary hit points:
    cast: {rats: dummy, priest: priest}
    steps:
      - affect: {target: rats, affect: swarm}
      - write: {actor: rats, pools: {temp_hp: 5}}
      - damage: {target: rats, amount: 10}
      - resolve: {actor: priest, ability: cure_wounds, target: rats}
      - expect: $rats.hp == 990

  a head is lost to the damage of one turn, and two grow back unless it is seared:
    rules: {turns: manual}
    cast: {foe: {creature: dummy, team: heroes}, hydra: {creature: dummy, attributes: {heads: 2}}}
    steps:
      - affect: {target: hydra, affect: d20_sample_multiple_heads}
      - rolls: [20, 1]   # initiative
      - attack: {actor: foe, target: hydra}
      - next_turn
      - damage: {target: hydra, amount: 20}
      - next_turn
      - damage: {target: hydra, amount: 20}
      - expect: $hydra.heads == 2
      - damage: {target: hydra, amount: 5}
      - damage: {target: hydra, amount: 25}
      - expect: $hydra.heads == 1
      - next_turn
      - expect: [$hydra.heads == 3, $hydra.hp == 1000 - 70 + 20]
      - damage: {target: hydra, amount: 25}
      - affect: {target: hydra, affect: seared}
      - next_turn
      - damage: {target: hydra, amount: 25}
      - next_turn
      - expect: $hydra.heads == 1
      - damage: {target: hydra, amount: 25}
      - expect: $hydra.is_dead()

  damage is shared with the one who is held:
    cast: {rug: dummy, foe: {creature: dummy, team: heroes}}
    steps:
      - affect: {target: rug, affect: damage_transfer}
      - damage: {actor: foe, target: rug, amount: 9}
      - affect: {actor: rug, target: foe, affect: grappled}
      - damage: {actor: foe, target: rug, amount: 9}
      - expect: [$rug.hp == 1000 - 9 - 4, $foe.hp == 995]
