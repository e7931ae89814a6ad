# Spells that protect or strengthen the caster or a friend.
ability_defs:
  spell_bless:
    name: Bless
    params: {slot: 1}
    extends: d20_concentration_spell
    with:
      level: 1
      slot: <slot>
      effect: {op: apply_affect, affect: d20_blessed, area: allies, where: distance($target) <= 6, limit: 2 + <slot>}

  spell_mage_armor:
    name: Mage Armor
    params: {slot: 1}
    extends: d20_spell
    with: {level: 1, slot: <slot>}
    target: ally
    range: 1
    requires: $target.ac <= 10 + $target.dex_mod
    on_resolve: {op: apply_affect, affect: d20_mage_armor}

  spell_sanctuary:
    name: Sanctuary
    params: {slot: 1}
    extends: d20_bonus_spell
    with: {level: 1, slot: <slot>, effect: {op: apply_affect, affect: d20_sanctuary}}
    target: ally
    range: 6

  spell_shield_of_faith:
    name: Shield of Faith
    params: {slot: 1}
    extends: d20_bonus_spell
    with:
      level: 1
      slot: <slot>
      effect: {op: call, ability: d20_keep_up, with: {lasts: 100 rounds, effect: {op: apply_affect, affect: d20_shield_of_faith}}}
    target: ally
    range: 12

  spell_barkskin:
    name: Barkskin
    params: {slot: 2}
    extends: d20_concentration_spell
    with: {level: 2, slot: <slot>, lasts: 600 rounds, effect: {op: apply_affect, affect: d20_barkskin}}
    target: ally
    range: 1

  spell_blur:
    name: Blur
    params: {slot: 2}
    extends: d20_concentration_spell
    with: {level: 2, slot: <slot>, effect: {op: apply_affect, affect: d20_blurred}}

  spell_enlarge_reduce:
    name: Enlarge
    params: {slot: 2}
    extends: d20_concentration_spell
    with: {level: 2, slot: <slot>, effect: {op: apply_affect, affect: d20_grown}}
    target: ally
    range: 6

  spell_invisibility:
    name: Invisibility
    params: {slot: 2}
    extends: d20_concentration_spell
    with: {level: 2, slot: <slot>, lasts: 600 rounds, effect: {op: apply_affect, affect: d20_vanished}}
    target: ally
    range: 1

  spell_mirror_image:
    name: Mirror Image
    params: {slot: 2}
    extends: d20_spell
    with: {level: 2, slot: <slot>}
    on_resolve: {op: apply_affect, affect: d20_mirrored, stacks: 3}

  spell_protection_from_poison:
    name: Protection from Poison
    params: {slot: 2}
    extends: d20_spell
    with: {level: 2, slot: <slot>}
    target: ally
    range: 1
    on_resolve: [{op: dispel, category: poisoned, count: 1}, {op: apply_affect, affect: d20_poison_ward}]

  spell_spiritual_weapon:
    name: Spiritual Weapon
    description: List `d20_spiritual_strike` too.
    params: {slot: 2}
    extends: d20_bonus_spell
    with:
      level: 2
      slot: <slot>
      effect:
        - {op: remove_affect, target: self, affect: d20_spiritual_weapon}
        - {op: apply_affect, target: self, affect: d20_spiritual_weapon, stacks: floor(<slot> / 2)}
        - {op: call, ability: d20_spiritual_strike}
    target: enemy
    range: 12

  d20_spiritual_strike:
    name: Spiritual Weapon
    target: enemy
    range: 12
    kind: skill
    tags: [magic, bonus_action]
    shared_cooldowns: {bonus_action: 1 round}
    requires: has_affect(d20_spiritual_weapon)
    on_resolve:
      op: call
      ability: d20_spell_attack
      with: {name: spiritual weapon, dice: (stacks(d20_spiritual_weapon))d8 + spell_mod, type: force, reach: 12}

  spell_gaseous_form:
    name: Gaseous Form
    params: {slot: 3}
    extends: d20_concentration_spell
    with: {level: 3, slot: <slot>, lasts: 600 rounds, effect: {op: apply_affect, affect: d20_gaseous}}
    target: ally
    range: 1

  spell_fire_shield:
    name: Fire Shield
    description: The warm one.
    params: {slot: 4}
    extends: d20_spell
    with: {level: 4, slot: <slot>}
    on_resolve: {op: apply_affect, affect: d20_fire_shield}

  spell_freedom_of_movement:
    name: Freedom of Movement
    params: {slot: 4}
    extends: d20_spell
    with: {level: 4, slot: <slot>}
    target: ally
    range: 1
    on_resolve: {op: apply_affect, affect: d20_unbound}

  spell_greater_invisibility:
    name: Greater Invisibility
    params: {slot: 4}
    extends: d20_concentration_spell
    with: {level: 4, slot: <slot>, effect: {op: apply_affect, affect: d20_hidden_from_sight}}
    target: ally
    range: 1

  spell_stoneskin:
    name: Stoneskin
    params: {slot: 4}
    extends: d20_concentration_spell
    with: {level: 4, slot: <slot>, lasts: 600 rounds, effect: {op: apply_affect, affect: d20_stoneskin}}
    target: ally
    range: 1

  spell_dispel_evil_and_good:
    name: Dispel Evil and Good
    params: {slot: 5}
    extends: d20_concentration_spell
    with: {level: 5, slot: <slot>, effect: {op: apply_affect, affect: d20_hallowed}}

  spell_conjure_elemental:
    name: Conjure Elemental
    params: {slot: 5, creature: }
    extends: d20_spell
    with: {level: 5, slot: <slot>}
    cast_time: 10 rounds
    on_resolve: {op: summon, creature: <creature>, duration: 600 rounds}

  spell_globe_of_invulnerability:
    name: Globe of Invulnerability
    params: {slot: 6}
    extends: d20_concentration_spell
    with: {level: 6, slot: <slot>, effect: {op: apply_affect, affect: d20_globe}}

  spell_true_seeing:
    name: True Seeing
    params: {slot: 6}
    extends: d20_spell
    with: {level: 6, slot: <slot>}
    target: ally
    range: 1
    on_resolve: {op: apply_affect, affect: d20_true_sight}

  spell_mind_blank:
    name: Mind Blank
    params: {slot: 8}
    extends: d20_spell
    with: {level: 8, slot: <slot>}
    target: ally
    range: 1
    on_resolve: {op: apply_affect, affect: d20_mind_blank}

  spell_time_stop:
    name: Time Stop
    description: It always gives two turns, which `turns` spends.
    params: {slot: 9, turns: }
    extends: d20_spell
    with: {level: 9, slot: <slot>}
    on_resolve: <turns>

affect_defs:
  d20_blessed:
    name: Bless
    extends: d20_kept_up
    with: {level: 1}
    on_reaction:
      BeforeRoll:
        by: self
        passive: true
        when: $check.has_tag(attack) or $check.has_tag(save)
        ops: {op: adjust, total: 1d4}

  d20_mage_armor:
    name: Mage Armor
    extends: d20_lasting
    with: {level: 1}
    duration: 4800 rounds
    modifiers: [{attr: ac, value: 3}]

  d20_sanctuary:
    name: Sanctuary
    extends: d20_lasting
    with: {level: 1}
    on_event:
      OnCheck: {op: if, when: $check.has_tag(attack), then: {op: remove_affect, affect: d20_sanctuary}}
    on_reaction:
      BeforeRoll:
        against: self
        passive: true
        when: $check.has_tag(attack) and not $check.has_tag(spell)
        ops:
          op: either
          if: &dares {op: check, target: other, check: d20_save, with: {stat: wis, against: [magic]}}
          else: {op: adjust, dc: d20_turned_aside()}
      BeforeCastCommit:
        - by: enemy
          against: self
          passive: true
          when: $cast.has_tag(spell) and not $cast.has_tag(area)
          ops: {op: either, if: *dares, else: {op: cancel}}
        - {by: self, against: enemy, passive: true, ops: {op: remove_affect, target: self, affect: d20_sanctuary}}

  d20_shield_of_faith:
    name: Shield of Faith
    extends: d20_kept_up
    with: {level: 1}
    duration: 100 rounds
    modifiers: [{attr: ac, value: 2}]

  d20_barkskin:
    name: Barkskin
    extends: d20_kept_up
    with: {level: 2}
    duration: 600 rounds
    modifiers: [{attr: ac, op: at_least, value: 16}]

  d20_blurred:
    name: Blur
    extends: d20_kept_up
    with: {level: 2}
    on_reaction:
      BeforeRoll:
        against: self
        passive: true
        when: $check.has_tag(attack) and not $other.has_tag(sees_unseen)
        ops: {op: adjust, bane: 1}

  d20_grown:
    name: Enlarge
    extends: d20_kept_up
    with: {level: 2}
    modifiers: [{attr: size, value: 1}]
    on_reaction:
      BeforeRoll: {by: self, passive: true, when: $check.has_tag(str), ops: {op: adjust, boon: 1}}
      BeforeDamage:
        by: self
        passive: true
        when: $blow.has_tag(swing) and not $blow.has_tag(spell)
        ops: {op: add_damage, amount: 1d4}

  d20_vanished:
    name: Invisibility
    extends: d20_kept_up
    with: {level: 2, like: invisible}
    duration: 600 rounds
    harmful: false
    add: {tags: [enchanted]}
    on_event:
      OnCheck: {op: if, when: $check.has_tag(attack), then: &appear {op: remove_affect, target: self, affect: d20_vanished}}
    on_reaction:
      BeforeCastCommit: {by: self, passive: true, when: $cast.has_tag(spell), ops: *appear}

  d20_hidden_from_sight:
    name: Greater Invisibility
    extends: d20_kept_up
    with: {level: 4, like: invisible}
    harmful: false
    add: {tags: [enchanted]}

  d20_mirrored:
    name: Mirror Image
    extends: d20_lasting
    with: {level: 2}
    stacking: stack
    max_stacks: 3
    on_reaction:
      BeforeRoll:
        against: self
        passive: true
        when: $check.has_tag(attack) and not ($other.has_tag(sees_unseen) or $other.has_tag(blinded))
        ops:
          op: if
          when: 1d20 >= lookup(stacks(d20_mirrored), 11, 8, 6)
          then: {op: adjust, dc: d20_turned_aside()}
      AfterRoll:
        against: self
        passive: true
        when: >-
          $check.margin < -d20_turned_aside() / 2
          and ($check.face == 20 or $check.face > 1 and $check.total >= 10 + dex_mod)
        ops: {op: remove_affect, affect: d20_mirrored, stacks: 1}

  d20_poison_ward:
    name: Protection from Poison
    extends: d20_lasting
    with: {level: 2}
    duration: 600 rounds
    add: {tags: [resist_poison]}
    on_reaction:
      BeforeRoll: {by: self, passive: true, when: $check.has_tag(poisoned), ops: {op: adjust, boon: 1}}

  d20_spiritual_weapon:
    name: Spiritual Weapon
    extends: d20_lasting
    with: {level: 2}
    description: Each stack is a d8.
    stacking: stack

  d20_gaseous:
    name: Gaseous Form
    extends: d20_kept_up
    with: {level: 3}
    duration: 600 rounds
    prevents: [attack, spell]
    add: {tags: [resist_nonmagical]}
    on_reaction:
      BeforeRoll: {by: self, passive: true, when: $check.has_tag(bodily) or $check.has_tag(con), ops: {op: adjust, boon: 1}}

  d20_fire_shield:
    name: Fire Shield
    extends: d20_lasting
    with: {level: 4}
    duration: 100 rounds
    add: {tags: [resist_cold]}
    on_reaction:
      AfterDamage:
        by: enemy
        against: self
        range: 1
        passive: true
        when: $blow.has_tag(swing) and not $blow.has_tag(ranged)
        ops: {op: deal_damage, target: other, amount: 2d8, type: fire, tags: [spell, magic]}

  d20_unbound:
    name: Freedom of Movement
    extends: d20_lasting
    with: {level: 4}
    duration: 600 rounds
    grants_immunity: [grappled, paralyzed, restrained]
    on_apply: {for_each: {bond: [grappled, paralyzed, restrained]}, op: dispel, category: <bond>}

  d20_stoneskin:
    name: Stoneskin
    extends: d20_kept_up
    with: {level: 4}
    duration: 600 rounds
    add: {tags: [resist_nonmagical]}

  d20_hallowed:
    name: Dispel Evil and Good
    extends: d20_kept_up
    with: {level: 5}
    on_reaction:
      BeforeRoll:
        against: self
        passive: true
        when: $check.has_tag(attack) and $other.d20_is_otherworldly()
        ops: {op: adjust, bane: 1}

  d20_globe:
    name: Globe of Invulnerability
    extends: d20_kept_up
    with: {level: 6}
    on_reaction:
      BeforeCastCommit:
        by: enemy
        against: self
        passive: true
        when: $cast.has_tag(spell) and not ($cast.has_tag(area) or $cast.has_tag(level_6) or $cast.has_tag(level_7) or $cast.has_tag(level_8) or $cast.has_tag(level_9))
        ops: {op: cancel}
      BeforeRoll:
        by: self
        passive: true
        when: $check.has_tag(area) and not ($check.has_tag(level_6) or $check.has_tag(level_7) or $check.has_tag(level_8) or $check.has_tag(level_9))
        ops: {op: adjust, total: d20_turned_aside()}
    damage_taken_mult:
      all: not $blow.has_tag(spell) or $blow.has_tag(level_6) or $blow.has_tag(level_7) or $blow.has_tag(level_8) or $blow.has_tag(level_9)

  d20_true_sight:
    name: True Seeing
    extends: d20_lasting
    with: {level: 6}
    duration: 600 rounds
    add: {tags: [sees_unseen]}

  d20_mind_blank:
    name: Mind Blank
    extends: d20_lasting
    with: {level: 8}
    duration: 14400 rounds
    add: {tags: [never_charmed]}
    grants_immunity: [charmed]
    damage_taken_mult: {psychic: 0}

formula_defs:
  d20_is_otherworldly: has_tag(celestial) or has_tag(elemental) or has_tag(fey) or has_tag(fiend) or has_tag(undead)
