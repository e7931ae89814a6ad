item_defs:
  greatsword:
    slot: wield
    weapon: {name: greatsword, dice: 2d6, type: slashing, bonus: str_mod, hit_bonus: str_mod + proficiency, reach: 1}
  silvered_greatsword: {extends: greatsword, name: silvered greatsword, weapon: {tags: [silvered]}}
  plate: {slot: body, modifiers: [{attr: ac, op: at_least, value: 18}]}

creature_defs:
  # Heroes

  knight:
    name: the knight
    tags: [humanoid]
    attributes:
      strength: 16
      constitution: 14
      max_hp: 52
      attacks: 2
      con_save: con_mod + proficiency
      wis_save: wis_mod + proficiency
    equipment: [greatsword, plate]
    affects: [heroic]

  mage:
    name: the mage
    tags: [humanoid]
    attributes:
      {dexterity: 14, intelligence: 17, wisdom: 12, proficiency: 3, max_hp: 27,
       max_slots_1: 4, max_slots_2: 3, max_slots_3: 2}
    weapon: {name: dagger, dice: 1d4, type: piercing, bonus: dex_mod, hit_bonus: dex_mod + proficiency, reach: 1}
    affects: [heroic, knows_shield, knows_counterspell]
    abilities: [fire_bolt, false_life, hold_person, fireball]
    tactics:
      - {use: fireball, when: "count_of(enemies, true) >= 3"}
      - {use: hold_person, when: not has_affect(concentrating) and not $target.has_tag(helpless)}
      - {use: fire_bolt}

  priest:
    name: the priest
    tags: [humanoid]
    attributes: {wisdom: 16, ac: 13, max_hp: 27, max_slots_1: 4}
    weapon: {name: mace, dice: 1d6, type: bludgeoning, hit_bonus: 2, reach: 1}
    affects: [heroic]
    abilities: [cure_wounds]
    tactics:
      - {use: cure_wounds, target: weakest_ally, when: $target.hp < $target.hp.max / 3}

  # Monsters

  goblin:
    name: the goblin
    tags: [humanoid]
    attributes: {strength: 8, dexterity: 14, wisdom: 8, charisma: 8, ac: 15, max_hp: 7}
    weapon: {name: scimitar, dice: 1d6 + 2, type: slashing, hit_bonus: 4, reach: 1}

  ogre:
    name: the ogre
    tags: [giant]
    attributes: {strength: 19, dexterity: 8, constitution: 16, intelligence: 5, wisdom: 7, charisma: 7, ac: 11, max_hp: 59}
    weapon: {name: greatclub, dice: 2d8 + 4, type: bludgeoning, hit_bonus: 6, reach: 1}

  zombie:
    name: the zombie
    tags: [undead]
    attributes: {strength: 13, dexterity: 6, constitution: 16, ac: 8, max_hp: 22}
    weapon: {name: slam, dice: 1d6 + 1, type: bludgeoning, hit_bonus: 3, reach: 1}
    affects: [undead_fortitude, immune_to_poison, never_poisoned]

  hell_hound:
    name: the hell hound
    tags: [fiend]
    attributes: {strength: 17, dexterity: 12, constitution: 14, ac: 15, max_hp: 45, spell_dc: 12}
    weapon:
      name: bite
      dice: 1d8 + 3
      type: piercing
      hit_bonus: 5
      reach: 1
      on_hit: {op: deal_damage, amount: 2d6, type: fire}
    affects: [pack_tactics, immune_to_fire]
    abilities: [fire_breath]
    tactics: [{use: fire_breath}]

  troll:
    name: the troll
    tags: [giant]
    attributes: {strength: 18, dexterity: 13, constitution: 20, ac: 15, max_hp: 84, attacks: 3, regeneration: 10}
    weapon: {name: claw, dice: 2d6 + 4, type: slashing, hit_bonus: 7, reach: 1}
    affects: [troll_blood]
    on_event:
      OnDamageTaken:
        op: if
        when: $blow.has_tag(acid) or $blow.has_tag(fire)
        then: {op: apply_affect, affect: seared}

  # Practice dummies. Try: fracas odds --pack d20 --swing knight padded_dummy

  dummy:
    name: the dummy
    attributes: {max_hp: 1000}
    weapon: {dice: 0}
  padded_dummy:
    extends: dummy
    affects:
      [resist_acid, resist_bludgeoning, resist_cold, resist_fire, resist_force, resist_lightning,
       resist_necrotic, resist_piercing, resist_poison, resist_psychic, resist_radiant,
       resist_slashing, resist_thunder]
  brittle_dummy:
    extends: dummy
    affects:
      [vulnerable_to_acid, vulnerable_to_bludgeoning, vulnerable_to_cold, vulnerable_to_fire,
       vulnerable_to_force, vulnerable_to_lightning, vulnerable_to_necrotic, vulnerable_to_piercing,
       vulnerable_to_poison, vulnerable_to_psychic, vulnerable_to_radiant, vulnerable_to_slashing,
       vulnerable_to_thunder]
  warded_dummy:
    extends: dummy
    affects:
      [immune_to_acid, immune_to_bludgeoning, immune_to_cold, immune_to_fire, immune_to_force,
       immune_to_lightning, immune_to_necrotic, immune_to_piercing, immune_to_poison,
       immune_to_psychic, immune_to_radiant, immune_to_slashing, immune_to_thunder,
       never_blinded, never_charmed, never_deafened, never_exhausted, never_frightened,
       never_grappled, never_incapacitated, never_paralyzed, never_petrified, never_poisoned,
       never_prone, never_restrained, never_stunned, never_unconscious]
