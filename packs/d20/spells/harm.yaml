# Spells that do their damage at once.
ability_defs:
  # At one creature

  spell_magic_missile:
    name: Magic Missile
    params: {slot: 1}
    extends: d20_spell
    with: {level: 1, slot: <slot>}
    add: {tags: [magic_missile]}
    target: enemy
    range: 24
    requires: d20_sees_target()
    on_resolve: {op: repeat, times: 2 + <slot>, ops: {op: deal_damage, amount: 1d4 + 1, type: force}}

  spell_guiding_bolt:
    name: Guiding Bolt
    params: {slot: 1}
    extends: d20_spell
    with: {level: 1, slot: <slot>}
    target: enemy
    range: 24
    on_resolve:
      op: call
      ability: d20_spell_attack
      with:
        {name: guiding bolt, dice: (3 + <slot>)d6, type: radiant, reach: 24, tags: [ranged],
         on_hit: {op: apply_affect, affect: d20_glimmering}}

  spell_inflict_wounds:
    name: Inflict Wounds
    params: {slot: 1}
    extends: d20_spell
    with: {level: 1, slot: <slot>}
    target: enemy
    range: 1
    on_resolve: {op: call, ability: d20_spell_attack, with: {name: touch, dice: (2 + <slot>)d10, type: necrotic}}

  spell_acid_arrow:
    name: Acid Arrow
    params: {slot: 2}
    extends: d20_spell
    with: {level: 2, slot: <slot>}
    target: enemy
    range: 18
    on_resolve:
      op: either
      if:
        op: call
        ability: d20_spell_attack
        with:
          {name: acid arrow, dice: (2 + <slot>)d4, type: acid, reach: 18, tags: [ranged],
           on_hit: {op: apply_affect, affect: d20_splashed, stacks: <slot>}}
      else: {op: deal_damage, amount: floor((2 + <slot>)d4 / 2), type: acid}

  spell_blight:
    name: Blight
    params: {slot: 4}
    extends: d20_spell
    with: {level: 4, slot: <slot>}
    target: enemy
    range: 6
    requires: d20_sees_target()
    on_resolve:
      op: sequence
      ops:
        - {op: if, when: $target.d20_is_living()}
        - {op: read, value: "if($target.has_tag(plant), 8 * (4 + <slot>), (4 + <slot>)d8)"}
        - {op: call, ability: d20_half_on_save, with: {type: necrotic, stat: con, against: [withering]}}

  spell_disintegrate:
    name: Disintegrate
    params: {slot: 6}
    extends: d20_spell
    with: {level: 6, slot: <slot>}
    target: enemy
    range: 12
    requires: d20_sees_target()
    on_resolve:
      op: call
      ability: d20_unless_saved
      with:
        stat: dex
        ops:
          - {op: deal_damage, amount: (3 * <slot> - 8)d6 + 40, type: force}
          - {op: if, when: $damage > 0 and $target.hp == 0, then: {op: kill}}

  spell_harm:
    name: Harm
    params: {slot: 6}
    extends: d20_spell
    with: {level: 6, slot: <slot>}
    target: enemy
    range: 12
    requires: d20_sees_target()
    on_resolve:
      - {op: read, value: 14d6}
      - {op: apply_affect, affect: d20_left_alive}
      - op: call
        ability: d20_half_on_save
        with:
          type: necrotic
          stat: con
          against: [disease]
          on_fail: {op: if, when: $damage > 0, then: {op: apply_affect, affect: d20_wasted, stacks: $damage}}
      - {op: remove_affect, affect: d20_left_alive}

  spell_finger_of_death:
    name: Finger of Death
    params: {slot: 7}
    extends: d20_spell
    with: {level: 7, slot: <slot>}
    target: enemy
    range: 12
    requires: d20_sees_target()
    on_resolve:
      - {op: read, value: 7d8 + 30}
      - {op: call, ability: d20_half_on_save, with: {type: necrotic, stat: con}}

  spell_power_word_kill:
    name: Power Word Kill
    params: {slot: 9}
    extends: d20_spell
    with: {level: 9, slot: <slot>}
    target: enemy
    range: 12
    requires: d20_sees_target()
    on_resolve: {op: if, when: $target.hp <= 100, then: {op: kill}}

  # Over an area

  spell_burning_hands:
    name: Burning Hands
    params: {slot: 1}
    extends: d20_blast
    with: {level: 1, slot: <slot>, dice: (2 + <slot>)d6, type: fire, shape: d20_in_cone, size: 3}
    range: 3

  spell_thunderwave:
    name: Thunderwave
    params: {slot: 1}
    extends: d20_blast
    with: {level: 1, slot: <slot>, dice: (1 + <slot>)d8, type: thunder, stat: con, shape: d20_in_cone, size: 3}
    range: 3

  spell_shatter:
    name: Shatter
    params: {slot: 2}
    extends: d20_blast
    with: {level: 2, slot: <slot>, dice: (1 + <slot>)d8, type: thunder, stat: con, size: 2}
    range: 12

  spell_fireball:
    name: Fireball
    params: {slot: 3}
    extends: d20_blast
    with: {level: 3, slot: <slot>, dice: (5 + <slot>)d6, type: fire, size: 4}
    range: 30

  spell_lightning_bolt:
    name: Lightning Bolt
    params: {slot: 3}
    extends: d20_blast
    with: {level: 3, slot: <slot>, dice: (5 + <slot>)d6, type: lightning, shape: d20_in_cone, size: 20}
    add: {tags: [line]}
    range: 20

  spell_cone_of_cold:
    name: Cone of Cold
    params: {slot: 5}
    extends: d20_blast
    with: {level: 5, slot: <slot>, dice: (3 + <slot>)d8, type: cold, stat: con, shape: d20_in_cone, size: 12}
    range: 12

  spell_ice_storm:
    name: Ice Storm
    params: {slot: 4}
    extends: d20_blast_of_two_types
    with: {level: 4, slot: <slot>, dice: (<slot> - 2)d8, type: bludgeoning, more: 4d6, of: cold, size: 4}
    range: 60

  spell_flame_strike:
    name: Flame Strike
    params: {slot: 5}
    extends: d20_blast_of_two_types
    with: {level: 5, slot: <slot>, dice: 4d6, type: fire, more: (<slot> - 1)d6, of: radiant, size: 2}
    range: 12

  d20_blast_of_two_types:
    params: [level, slot, dice, type, more, of, size]
    extends: d20_spell
    with: {level: <level>, slot: <slot>}
    add: {tags: [area]}
    target: enemy
    on_resolve:
      - {op: read, value: <dice>}
      - {op: read, as: more, value: <more>}
      - op: call
        ability: d20_in_sphere
        with:
          size: <size>
          ops:
            - {op: check, check: dex_save}
            - {op: read, as: share, value: 1 - ($check.success + $target.has_tag(evasion)) / 2}
            - op: if
              when: $share > 0
              then:
                {op: deal_damage, amount: floor($value * $share), type: <type>,
                 plus: [{amount: floor($more * $share), type: <of>}]}

affect_defs:
  d20_glimmering:
    name: a guiding light
    description: The next attack on it has advantage, until the end of the caster's next turn.
    duration: 2 rounds
    harmful: true
    tags: [exposed]
    on_reaction:
      AfterRoll:
        against: self
        passive: true
        when: $check.has_tag(attack)
        ops: &fade {op: remove_affect, target: self, affect: d20_glimmering}
      AfterTurn: {by: anyone, passive: true, when: $other.is($source) and remaining(d20_glimmering) <= 1 round, ops: *fade}

  d20_splashed:
    name: clinging acid
    description: Each stack is a d4 at the end of its next turn.
    stacking: stack
    turns: 1
    on_event:
      OnTurnEnd: {op: deal_damage, amount: (stacks(d20_splashed))d4, type: acid, tags: [spell, magic]}

  d20_left_alive:
    name: Harm
    quiet: true
    on_reaction:
      OnDamageTaken: {against: self, passive: true, ops: {op: adjust, amount: "min(0, hp + temp_hp - 1 - $blow.amount)"}}
  d20_wasted:
    name: wasting
    category: disease
    duration: 600 rounds
    stacking: stack
    modifiers: [{attr: max_hp, value: -1}]
