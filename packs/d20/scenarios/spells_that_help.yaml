scenario_defs:
  <spell> lasts on the caster:
    for_each:
      - {spell: mage_armor, leaves: $mage.ac == 15}
      - {spell: shield_of_faith, leaves: $mage.ac == 14}
      - {spell: barkskin, leaves: $mage.ac == 16}
      - {spell: protection_from_poison, leaves: $mage.resist(poison) == 0.5}
      - {spell: gaseous_form, leaves: [$mage.has_tag(resist_nonmagical), $mage.prevented(spell)]}
      - {spell: greater_invisibility, leaves: $mage.has_tag(unseen)}
      - {spell: mind_blank, leaves: $mage.has_tag(never_charmed)}
    cast: {mage: mage}
    steps:
      - run: {actor: mage, ops: {op: call, ability: spell_<spell>}}
      - advance: 9 rounds
      - expect: [<leaves>]

  <spell> ends being <ill>:
    for_each:
      - {spell: lesser_restoration, ill: paralyzed}
      - {spell: lesser_restoration, ill: poisoned}
      - {spell: greater_restoration, ill: petrified}
      - {spell: greater_restoration, ill: exhaustion}
      - {spell: protection_from_poison, ill: poisoned}
      - {spell: calm_emotions, ill: frightened}
      - {spell: freedom_of_movement, ill: restrained}
      - {spell: remove_curse, ill: d20_dithering}
    cast: {priest: priest, knight: knight}
    steps:
      - affect: {target: knight, affect: <ill>}
      - run: {actor: priest, target: knight, ops: {op: call, ability: spell_<spell>}}
      - expect: not $knight.has_affect(<ill>)

  a restoration ends one ill only:
    cast: {priest: priest, knight: knight}
    steps:
      - affect: {target: knight, affect: poisoned}
      - affect: {target: knight, affect: blinded}
      - run: {actor: priest, target: knight, ops: {op: call, ability: spell_lesser_restoration}}
      - expect: [not $knight.has_tag(blinded), $knight.has_tag(poisoned)]

  healing grows with the slot, and does nothing for the undead:
    cast: {priest: priest, knight: knight, zombie: zombie}
    steps:
      - write: {actor: knight, pools: {hp: 1}}
      - write: {actor: zombie, pools: {hp: 1}}
      - rolls: [8, 8, 8, 4]
      - run: {actor: priest, target: knight, ops: {op: call, ability: spell_cure_wounds, with: {slot: 3}}}
      - run: {actor: priest, target: knight, ops: {op: call, ability: spell_healing_word}}
      - run: {actor: priest, target: knight, ops: {op: call, ability: spell_goodberry}}
      - use: {actor: priest, ability: cure_wounds, target: zombie}
      - expect: [$knight.hp == 1 + (24 + 3) + (4 + 3) + 1, $zombie.hp == 1]

  spare the dying makes a hero stable:
    cast: {priest: priest, knight: knight}
    steps:
      - damage: {target: knight, amount: 52, type: cold}
      - damage: {target: knight, amount: 1, type: cold}
      - run: {actor: priest, target: knight, ops: {op: call, ability: spell_spare_the_dying}}
      - advance: 20 rounds
      - expect: [$knight.hp == 0, $knight.stacks(death_failure) == 0, not $knight.is_dead()]

  shield of faith adds to plate:
    cast: {priest: priest, knight: knight}
    steps:
      - run: {actor: priest, target: knight, ops: {op: call, ability: spell_shield_of_faith}}
      - expect: $knight.ac == 20

  bless adds a d4 to the attacks of three:
    cast: {priest: priest, a: goblin, b: goblin, c: goblin, knight: {creature: knight, team: heroes}}
    steps:
      - run: {actor: priest, ops: {op: call, ability: spell_bless}}
      - rolls: [4, 2]
      - swing: {actor: b, target: knight}
      - events: [{event: check, total: 10}]
      - expect: not $c.has_affect(d20_blessed)

  <spell> gives disadvantage to an attacker:
    for_each: {spell: [blur, invisibility, dispel_evil_and_good]}
    cast: &pair {dummy: {creature: dummy, team: heroes, attributes: {spell_dc: 14}}, foe: zombie}
    steps:
      - run: {actor: dummy, ops: {op: call, ability: spell_<spell>}}
      - rolls: [19, 2]
      - swing: {actor: foe, target: dummy}
      - events: [{event: swing, outcome: miss}]

  invisibility ends with the first attack, which has advantage:
    cast: *pair
    steps:
      - run: {actor: dummy, ops: {op: call, ability: spell_invisibility}}
      - rolls: [2, 3]
      - swing: {actor: dummy, target: foe}
      - expect: [not $dummy.has_tag(unseen), not $dummy.has_affect(concentrating)]

  a mirror image takes even a natural 20, and is gone if it is hit:
    cast: *pair
    steps:
      - run: {actor: dummy, ops: {op: call, ability: spell_mirror_image}}
      - rolls: [6, 20, 8, 2, 7, 15, 1]
      - swing: {actor: foe, target: dummy}
      - swing: {actor: foe, target: dummy}
      - expect: [$dummy.hp == 1000, $dummy.stacks(d20_mirrored) == 2]
      - swing: {actor: foe, target: dummy}
      - expect: $dummy.hp == 998

  sanctuary turns an attacker who fails a save, until its bearer attacks:
    cast: *pair
    steps:
      - run: {actor: dummy, ops: {op: call, ability: spell_sanctuary}}
      - rolls: [13, 20, 14, 15, 1]
      - swing: {actor: foe, target: dummy}
      - swing: {actor: foe, target: dummy}
      - swing: {actor: dummy, target: foe}
      - expect: [$dummy.hp == 998, not $dummy.has_affect(d20_sanctuary)]

  the enlarged deal a d4 more, and a fire shield burns one who hits it:
    cast: *pair
    steps:
      - run: {actor: foe, ops: {op: call, ability: spell_enlarge_reduce}}
      - run: {actor: dummy, ops: {op: call, ability: spell_fire_shield}}
      - rolls: [15, 1, 4, 8, 8, 20]
      - swing: {actor: foe, target: dummy}
      - expect: [$foe.size == 4, $dummy.hp == 1000 - 6, $foe.hp == 22 - 16]

  a globe of invulnerability stops a fireball and a fire bolt, but not a finger of death:
    cast: {dummy: {creature: dummy, attributes: {con_save: 60}}, mage: {creature: mage, team: heroes}}
    steps:
      - run: {actor: dummy, ops: {op: call, ability: spell_globe_of_invulnerability}}
      - use: {actor: mage, ability: fireball, target: dummy}
      - use: {actor: mage, ability: fire_bolt, target: dummy}
      - expect: $dummy.hp == 1000
      - run: {actor: mage, target: dummy, ops: {op: call, ability: spell_finger_of_death}}
      - expect: $dummy.hp < 1000

  time stop spends its turns, and a conjured creature joins the caster:
    cast: {mage: mage}
    steps:
      - run:
          actor: mage
          ops:
            op: call
            ability: spell_time_stop
            with: {turns: [{op: call, ability: spell_blur}, {op: call, ability: spell_conjure_elemental, with: {creature: ogre}}]}
      - expect: [$mage.has_affect(d20_blurred), "$mage.count_of(allies, has_tag(giant)) == 1"]

  protection from poison gives advantage against being poisoned:
    cast: {mage: mage}
    steps:
      - run: {actor: mage, ops: {op: call, ability: spell_protection_from_poison}}
      - rolls: [1, 15]
      - run: {actor: mage, ops: {op: check, check: d20_save, with: {stat: con, dc: 15, against: [poisoned]}}}
      - events: [{event: check, total: 15}]
