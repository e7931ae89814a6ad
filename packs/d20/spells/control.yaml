# Spells that hinder a foe, or take it out of the fight.
ability_defs:
  spell_charm_person:
    name: Charm Person
    params: {slot: 1}
    extends: d20_spell
    with: {level: 1, slot: <slot>}
    target: enemy
    range: 6
    requires: d20_sees_target() and $target.has_tag(humanoid)
    on_resolve:
      op: call
      ability: d20_on_several
      with:
        count: <slot>
        who: $target.has_tag(humanoid)
        ops: {op: call, ability: d20_save_or_bear, with: {stat: wis, against: [charmed, with_advantage], affect: d20_befriended}}

  spell_command:
    name: Command
    description: The word is "grovel".
    params: {slot: 1}
    extends: d20_spell
    with: {level: 1, slot: <slot>}
    target: enemy
    range: 12
    requires: d20_sees_target() and not $target.has_tag(undead)
    on_resolve:
      op: call
      ability: d20_on_several
      with:
        count: <slot>
        who: not $target.has_tag(undead)
        ops: {op: call, ability: d20_save_or_bear, with: {stat: wis, affect: d20_commanded}}

  spell_entangle:
    name: Entangle
    params: {slot: 1}
    extends: d20_concentration_spell
    with:
      level: 1
      slot: <slot>
      effect:
        op: call
        ability: d20_in_sphere
        with:
          size: 2
          ops: {op: call, ability: d20_save_or_bear, with: {stat: str, affect: d20_entangled}}
    add: {tags: [area]}
    target: enemy
    range: 18

  spell_faerie_fire:
    name: Faerie Fire
    params: {slot: 1}
    extends: d20_concentration_spell
    with:
      level: 1
      slot: <slot>
      effect:
        op: call
        ability: d20_in_sphere
        with:
          size: 2
          ops: {op: call, ability: d20_save_or_bear, with: {stat: dex, affect: d20_outlined}}
    add: {tags: [area]}
    target: enemy
    range: 12

  spell_sleep:
    name: Sleep
    params: {slot: 1}
    extends: d20_spell
    with: {level: 1, slot: <slot>}
    add: {tags: [area, sleep]}
    target: enemy
    range: 18
    on_resolve:
      - {op: read, value: (3 + 2 * <slot>)d8}
      - {op: constant, as: step, value: 0}
      - op: repeat   # up through the hit points, so that the weakest go first
        times: $value
        ops:
          - {op: read, as: step, value: $step + 1}
          - op: call
            ability: d20_in_sphere
            with:
              size: 4
              ops:
                op: sequence
                ops:
                  - {op: if, when: $target.hp == $step and $step <= $value and $target.d20_can_sleep()}
                  - {op: apply_affect, affect: d20_asleep}
                  - {op: read, value: $value - $step}

  spell_blindness_deafness:
    name: Blindness
    params: {slot: 2}
    extends: d20_spell
    with: {level: 2, slot: <slot>}
    target: enemy
    range: 6
    requires: d20_sees_target()
    on_resolve:
      op: call
      ability: d20_on_several
      with:
        count: <slot> - 1
        ops: {op: call, ability: d20_save_or_bear, with: {stat: con, against: [blinded], affect: d20_struck_blind}}

  spell_heat_metal:
    name: Heat Metal
    description: Heats its armor. List `d20_reheat` too.
    params: {slot: 2}
    extends: d20_concentration_spell
    with:
      level: 2
      slot: <slot>
      effect:
        - {op: apply_affect, affect: d20_red_hot, stacks: <slot>}
        - {op: call, ability: d20_reheat}
    target: enemy
    range: 12
    requires: d20_sees_target() and $target.has_tag(metal_armoured)

  d20_reheat:
    name: Heat Metal
    target: enemy
    kind: skill
    tags: [magic, bonus_action]
    shared_cooldowns: {bonus_action: 1 round}
    requires: $target.has_affect(d20_red_hot, $actor)
    on_resolve: {op: deal_damage, amount: ($target.stacks(d20_red_hot))d8, type: fire, tags: [spell]}

  spell_hold_person:
    name: Hold Person
    params: {slot: 2}
    extends: d20_concentration_spell
    with:
      level: 2
      slot: <slot>
      effect:
        op: call
        ability: d20_on_several
        with:
          count: <slot> - 1
          who: $target.has_tag(humanoid)
          ops: {op: call, ability: d20_save_or_bear, with: {stat: wis, against: [paralyzed], affect: held}}
    target: enemy
    range: 12
    requires: d20_sees_target() and $target.has_tag(humanoid)

  spell_ray_of_enfeeblement:
    name: Ray of Enfeeblement
    params: {slot: 2}
    extends: d20_concentration_spell
    with:
      level: 2
      slot: <slot>
      effect:
        op: call
        ability: d20_spell_attack
        with:
          {name: black ray, dice: 0, type: necrotic, reach: 12, tags: [ranged],
           on_hit: {op: apply_affect, affect: d20_enfeebled}}
    target: enemy
    range: 12

  spell_suggestion:
    name: Suggestion
    description: It suggests staying out of the fight.
    params: {slot: 2}
    extends: d20_concentration_spell
    with:
      level: 2
      slot: <slot>
      lasts: 4800 rounds
      effect: {op: call, ability: d20_save_or_bear, with: {stat: wis, against: [charmed], affect: d20_persuaded}}
    target: enemy
    range: 6
    requires: d20_sees_target() and not $target.has_tag(deafened)

  spell_bestow_curse:
    name: Bestow Curse
    description: The curse is the one that wastes turns.
    params: {slot: 3}
    extends: d20_concentration_spell
    with:
      level: 3
      slot: <slot>
      effect: {op: call, ability: d20_save_or_bear, with: {stat: wis, affect: d20_dithering}}
    target: enemy
    range: 1

  spell_dispel_magic:
    name: Dispel Magic
    params: {slot: 3}
    extends: d20_spell
    with: {level: 3, slot: <slot>}
    add: {tags: [dispel_magic]}
    target: any
    range: 24
    on_resolve:
      - {op: apply_affect, affect: d20_dispelled, stacks: <slot>}
      - {op: remove_affect, affect: d20_dispelled}

  spell_fear:
    name: Fear
    params: {slot: 3}
    extends: d20_concentration_spell
    with:
      level: 3
      slot: <slot>
      effect:
        op: call
        ability: d20_in_cone
        with:
          size: 6
          ops: {op: call, ability: d20_save_or_bear, with: {stat: wis, against: [frightened], affect: d20_panicked}}
    add: {tags: [area]}
    target: enemy
    range: 6

  spell_banishment:
    name: Banishment
    params: {slot: 4}
    extends: d20_concentration_spell
    with:
      level: 4
      slot: <slot>
      effect:
        op: call
        ability: d20_on_several
        with:
          count: <slot> - 3
          ops: {op: call, ability: d20_save_or_bear, with: {stat: cha, affect: d20_banished}}
    target: enemy
    range: 12
    requires: d20_sees_target()

  spell_confusion:
    name: Confusion
    params: {slot: 4}
    extends: d20_concentration_spell
    with:
      level: 4
      slot: <slot>
      effect:
        op: call
        ability: d20_in_sphere
        with:
          size: <slot> - 2
          ops: {op: call, ability: d20_save_or_bear, with: {stat: wis, affect: d20_confused}}
    add: {tags: [area]}
    target: enemy
    range: 18

  spell_contagion:
    name: Contagion
    description: The disease is slimy doom.
    params: {slot: 5}
    extends: d20_spell
    with: {level: 5, slot: <slot>}
    target: enemy
    range: 1
    on_resolve:
      op: call
      ability: d20_spell_attack
      with: {name: touch, dice: 0, type: necrotic, on_hit: {op: apply_affect, affect: d20_slimy_doom}}

  spell_dominate_person:
    name: Dominate Person
    params: {slot: 5}
    extends: d20_concentration_spell
    with:
      level: 5
      slot: <slot>
      effect: {op: call, ability: d20_save_or_bear, with: {stat: wis, against: [charmed, with_advantage], affect: d20_dominated}}
    target: enemy
    range: 12
    requires: d20_sees_target() and $target.has_tag(humanoid)

  spell_dominate_monster:
    name: Dominate Monster
    params: {slot: 8}
    extends: d20_concentration_spell
    with:
      level: 8
      slot: <slot>
      effect: {op: call, ability: d20_save_or_bear, with: {stat: wis, against: [charmed, with_advantage], affect: d20_dominated}}
    target: enemy
    range: 12
    requires: d20_sees_target()

  spell_hold_monster:
    name: Hold Monster
    params: {slot: 5}
    extends: d20_concentration_spell
    with:
      level: 5
      slot: <slot>
      effect:
        op: call
        ability: d20_on_several
        with:
          count: <slot> - 4
          who: not $target.has_tag(undead)
          ops: {op: call, ability: d20_save_or_bear, with: {stat: wis, against: [paralyzed], affect: d20_held_fast}}
    target: enemy
    range: 18
    requires: d20_sees_target() and not $target.has_tag(undead)

  spell_telekinesis:
    name: Telekinesis
    params: {slot: 5}
    extends: d20_concentration_spell
    with:
      level: 5
      slot: <slot>
      effect:
        op: either
        if: {op: check, check: {label: telekinesis, dice: 1d20, bonus: spell_mod - 1, vs: {contested: {dice: 1d20, bonus: $target.str_mod}}}}
        then: {op: apply_affect, affect: d20_gripped}
    target: enemy
    range: 12
    requires: d20_sees_target() and $target.size <= 5

  spell_wall_of_force:
    name: Wall of Force
    description: A dome over one foe.
    params: {slot: 5}
    extends: d20_concentration_spell
    with:
      level: 5
      slot: <slot>
      effect: {op: apply_affect, affect: d20_walled_in}
    target: enemy
    range: 24
    requires: $target.size <= 5

  spell_plane_shift:
    name: Plane Shift
    description: One who is sent away counts as slain.
    params: {slot: 7}
    extends: d20_spell
    with: {level: 7, slot: <slot>}
    target: enemy
    range: 1
    on_resolve:
      op: call
      ability: d20_spell_attack
      with:
        {name: touch, dice: 0, type: force,
         on_hit: {op: call, ability: d20_unless_saved, with: {stat: cha, ops: {op: kill}}}}

  spell_power_word_stun:
    name: Power Word Stun
    params: {slot: 8}
    extends: d20_spell
    with: {level: 8, slot: <slot>}
    target: enemy
    range: 12
    requires: d20_sees_target()
    on_resolve: {op: if, when: $target.hp <= 150, then: {op: apply_affect, affect: d20_dumbfounded}}

formula_defs:
  d20_can_sleep: not (has_tag(unconscious) or has_tag(undead) or has_tag(never_charmed) or has_tag(sleepless))

affect_defs:
  d20_dispelled:
    name: Dispel Magic
    description: Borne for an instant, with a stack for each level of the slot. `d20_lasting` looks for it.
    quiet: true
    stacking: stack

  d20_befriended:
    name: Charm Person
    extends: d20_lasting
    with: {level: 1, like: charmed}
    duration: 600 rounds
    on_reaction:
      AfterDamage: {by: enemy, against: self, passive: true, ops: {op: remove_affect, affect: d20_befriended}}

  d20_commanded:
    name: Command
    turns: 1
    on_event:
      OnTurn: [{op: apply_affect, affect: d20_idle}, {op: apply_affect, affect: prone}]

  d20_entangled:
    name: Entangle
    extends: d20_kept_up
    with: {level: 1, like: restrained}
    on_event:
      OnTurn:
        op: sequence
        ops:
          - {op: if, when: not prevented(act)}
          - {op: apply_affect, affect: d20_idle}
          - {op: check, check: d20_ability_check, with: {bonus: str_mod, dc: $source.spell_dc}}
          - {op: remove_affect, affect: d20_entangled}

  d20_outlined:
    name: Faerie Fire
    extends: d20_kept_up
    with: {level: 1, like: d20_bane}
    tags: [exposed]
    grants_immunity: [invisible]
    on_apply: {op: dispel, category: invisible}

  d20_asleep:
    name: Sleep
    extends: d20_lasting
    with: {level: 1, like: unconscious}
    on_reaction:
      AfterDamage: {against: self, passive: true, ops: {op: remove_affect, affect: d20_asleep}}

  d20_struck_blind:
    name: Blindness
    extends: d20_lasting
    with: {level: 2, like: blinded}
    on_event:
      OnTurnEnd: {op: call, ability: d20_shake_off, with: {stat: con, against: [blinded], affect: d20_struck_blind}}

  d20_red_hot:
    name: Heat Metal
    extends: d20_kept_up
    with: {level: 2, like: d20_bane}
    stacking: stack
    tags: [hampered, faltering]

  held:
    extends: d20_kept_up
    with: {level: 2, like: paralyzed}
    on_event:
      OnTurnEnd: {op: call, ability: d20_shake_off, with: {stat: wis, against: [paralyzed], affect: held}}

  d20_held_fast:
    name: Hold Monster
    extends: d20_kept_up
    with: {level: 5, like: paralyzed}
    on_event:
      OnTurnEnd: {op: call, ability: d20_shake_off, with: {stat: wis, against: [paralyzed], affect: d20_held_fast}}

  d20_enfeebled:
    name: Ray of Enfeeblement
    extends: d20_kept_up
    with: {level: 2, like: d20_bane}
    on_event:
      OnTurnEnd: {op: call, ability: d20_shake_off, with: {stat: con, affect: d20_enfeebled}}
    on_reaction:
      BeforeDamage:
        by: self
        passive: true
        when: $blow.has_tag(swing) and not ($blow.has_tag(ranged) or $blow.has_tag(spell)) and str_mod >= dex_mod
        ops: {op: adjust, mult: 0.5}

  d20_persuaded:
    name: Suggestion
    extends: d20_kept_up
    with: {level: 2, like: charmed}
    duration: 4800 rounds
    on_event:
      OnTurn: {op: apply_affect, affect: d20_idle}
    on_reaction:
      AfterDamage: {by: enemy, against: self, passive: true, ops: {op: remove_affect, affect: d20_persuaded}}

  d20_dithering:
    name: Bestow Curse
    extends: d20_kept_up
    with: {level: 3, like: d20_bane}
    category: curse
    tags: [cursed]
    on_event:
      OnTurn: {op: call, ability: d20_save_or_bear, with: {stat: wis, against: [magic], affect: d20_idle}}

  d20_panicked:
    name: Fear
    extends: d20_kept_up
    with: {level: 3, like: frightened}
    on_event:
      OnTurn: {op: apply_affect, affect: d20_idle}
      OnTurnEnd: {op: call, ability: d20_shake_off, with: {stat: wis, against: [frightened], affect: d20_panicked}}

  d20_shut_away:
    description: It can neither act nor be harmed. The caster lets it out once it has no friend left.
    params: [self, level]
    extends: d20_kept_up
    with: {self: <self>, level: <level>, like: d20_bane}
    tags: [shut_away]
    prevents: [act, move]
    damage_taken_mult: {all: 0}
    on_event:
      OnTurn: {op: if, when: "count_of(allies, not has_affect(<self>)) == 0", then: {op: remove_affect, affect: <self>}}
  d20_banished: {name: Banishment, extends: d20_shut_away, with: {level: 4}}
  d20_walled_in: {name: Wall of Force, extends: d20_shut_away, with: {level: 5}}

  d20_confused:
    name: Confusion
    extends: d20_kept_up
    with: {level: 4, like: d20_bane}
    prevents: [react]
    on_event:
      OnTurn:
        - {op: read, value: 1d10}
        - op: if
          when: $value == 7 or $value == 8
          then: {op: attack, area: everyone, radius: 1, order: random, limit: 1}
        - {op: if, when: $value <= 8, then: {op: apply_affect, affect: d20_idle}}
      OnTurnEnd: {op: call, ability: d20_shake_off, with: {stat: wis, affect: d20_confused}}

  d20_slimy_doom:
    name: slimy doom
    description: Three saves end it, and after three failures there are no more.
    category: disease
    duration: 100800 rounds
    on_event:
      OnDamageTaken: {op: apply_affect, affect: stunned, turns: 1}
      OnTurnEnd:
        - op: if
          when: stacks(d20_worsening) < 3
          then:
            op: either
            if: {op: check, check: d20_save, with: {stat: con, against: [magic, disease]}}
            then: {op: apply_affect, affect: d20_mending}
            else: {op: apply_affect, affect: d20_worsening}
        - {op: if, when: stacks(d20_mending) == 3, then: {op: remove_affect, affect: d20_slimy_doom}}
    on_reaction:
      BeforeRoll: {by: self, passive: true, when: $check.has_tag(con), ops: {op: adjust, bane: 1}}
    on_expire: [{op: remove_affect, affect: d20_mending}, {op: remove_affect, affect: d20_worsening}]
  d20_mending: {name: a save against the disease, stacking: stack, dispellable: false}
  d20_worsening: {extends: d20_mending, name: a failed save against the disease}

  d20_dominated:
    name: domination
    extends: d20_kept_up
    with: {level: 5, like: charmed}
    description: It turns its weapon on a friend, and with none stands still.
    on_event:
      OnTurn:
        - {op: repeat, times: attacks, ops: {op: attack, area: allies, where: not $target.is($actor), limit: 1}}
        - {op: apply_affect, affect: d20_idle}
      OnDamageTaken: {op: call, ability: d20_shake_off, with: {stat: wis, against: [charmed], affect: d20_dominated}}

  d20_gripped:
    name: Telekinesis
    extends: d20_kept_up
    with: {level: 5, like: restrained}
    on_reaction:
      AfterTurn:
        by: anyone
        passive: true
        when: $other.is($source) and remaining(d20_gripped) <= 9 rounds
        ops: {op: remove_affect, target: self, affect: d20_gripped}

  d20_dumbfounded:
    name: Power Word Stun
    extends: d20_lasting
    with: {level: 8, like: stunned}
    duration: null
    on_event:
      OnTurnEnd: {op: call, ability: d20_shake_off, with: {stat: con, against: [stunned], affect: d20_dumbfounded}}
