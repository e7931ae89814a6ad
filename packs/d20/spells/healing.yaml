formula_defs:
  d20_is_living: not (has_tag(undead) or has_tag(construct))

ability_defs:
  spell_cure_wounds:
    name: Cure Wounds
    params: {slot: 1, bonus: spell_mod}
    extends: d20_spell
    with: {level: 1, slot: <slot>}
    target: ally
    range: 1
    on_resolve: {op: if, when: $target.d20_is_living(), then: {op: heal, amount: <slot>d8 + <bonus>}}

  spell_healing_word:
    name: Healing Word
    params: {slot: 1}
    extends: d20_bonus_spell
    with:
      level: 1
      slot: <slot>
      effect: {op: if, when: $target.d20_is_living(), then: {op: heal, amount: <slot>d4 + spell_mod}}
    target: ally
    range: 12

  spell_goodberry:
    name: Goodberry
    description: The target eats one berry.
    params: {slot: 1}
    extends: d20_spell
    with: {level: 1, slot: <slot>}
    target: ally
    range: 1
    on_resolve: {op: heal, amount: 1}

  spell_false_life:
    name: False Life
    params: {slot: 1}
    extends: d20_spell
    with: {level: 1, slot: <slot>}
    on_resolve: {op: set_resource, resource: temp_hp, amount: 1d4 + 5 * <slot> - 1, mode: take_higher}

  spell_lesser_restoration:
    name: Lesser Restoration
    params: {slot: 2}
    extends: d20_spell
    with: {level: 2, slot: <slot>}
    target: ally
    range: 1
    on_resolve:
      {op: call, ability: d20_end_first_of, with: {ills: [paralyzed, blinded, poisoned, disease, deafened]}}

  spell_greater_restoration:
    name: Greater Restoration
    params: {slot: 5}
    extends: d20_spell
    with: {level: 5, slot: <slot>}
    target: ally
    range: 1
    on_resolve:
      op: either
      if: {op: call, ability: d20_end_first_of, with: {ills: [petrified, charmed, curse]}}
      else: {op: remove_affect, affect: exhaustion, stacks: 1}

  spell_remove_curse:
    name: Remove Curse
    params: {slot: 3}
    extends: d20_spell
    with: {level: 3, slot: <slot>}
    target: ally
    range: 1
    on_resolve: {op: dispel, category: curse}

  spell_calm_emotions:
    name: Calm Emotions
    description: Frees the caster's friends from charms and fear.
    params: {slot: 2}
    extends: d20_concentration_spell
    with:
      level: 2
      slot: <slot>
      effect: {op: apply_affect, affect: d20_calm, area: allies, radius: 4, where: $target.has_tag(humanoid)}
    target: ally
    range: 12

  d20_end_first_of:
    params: [ills]
    on_resolve:
      op: either
      if:
        op: sequence   # which stops at the first that was there to end
        ops:
          - for_each: {ill: <ills>}
            op: either
            if: {op: dispel, category: <ill>}
            then: {op: fail}
            else: {op: if, when: true}
      then: {op: fail}
      else: {op: if, when: true}

affect_defs:
  d20_calm:
    name: Calm Emotions
    extends: d20_kept_up
    with: {level: 2}
    grants_immunity: [charmed, frightened]
    on_apply: [{op: dispel, category: charmed}, {op: dispel, category: frightened}]
