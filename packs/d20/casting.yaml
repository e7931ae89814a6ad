# What the spells in spells/ are built from. Each of those is a template, so that one line makes a version:
#
#   magic_missile: {extends: spell_magic_missile}                 spends a slot of its own level
#   great_fireball: {extends: spell_fireball, with: {slot: 5}}    is cast higher
#   innate_sleep: {extends: spell_sleep, costs: [], uses: 3}      three times a day, with no slot

attribute_defs:
  caster_level: {base: 5, description: "Cantrips grow at 5, 11 and 17."}
  spell_mod: int_mod
  spell_dc: 8 + proficiency + spell_mod
  spell_attack: proficiency + spell_mod
  max_slots_<level>:
    for_each: &levels
      [{level: 1, nth: 1st}, {level: 2, nth: 2nd}, {level: 3, nth: 3rd}, {level: 4, nth: 4th}, {level: 5, nth: 5th},
       {level: 6, nth: 6th}, {level: 7, nth: 7th}, {level: 8, nth: 8th}, {level: 9, nth: 9th}]

pool_defs:
  slots_<level>: {for_each: *levels, name: <nth>-level slots, max_attr: max_slots_<level>}

formula_defs:
  d20_cantrip_dice: 1 + (caster_level >= 5) + (caster_level >= 11) + (caster_level >= 17)

  # "A creature that you can see."
  d20_sees_target: >-
    $target.is($actor) or has_tag(sees_unseen) or not (has_tag(blinded) or has_tag(in_the_dark) or $target.has_tag(unseen))

  # For tactics: whom a sphere round the target, or a cone, would catch.
  d20_foes_within: {params: [radius], value: "count_of(enemies, distance($target) <= radius)"}
  d20_foes_ahead: {params: [length], value: "count_of(enemies, distance($actor) <= length)"}
  d20_spares_friends:
    params: [radius]
    value: count_of(allies, distance($target) <= radius) == (distance($target) == 0)
  d20_can_hurt: {params: [immunity], value: not ($target.has_affect(immunity) or $target.has_tag(shut_away))}
  # Whether the target can be put out of the way while the caster's side fights someone else.
  d20_can_wait: count_of(allies, is_targeting($target)) == 0 and not $target.prevented(act)

ability_defs:
  # Kinds of spell

  d20_cantrip:
    params: {range: }
    target: enemy
    range: <range>
    tags: [spell, magic, cantrip]

  d20_spell:
    params: [level, slot]
    tags: [spell, magic, levelled, level_<level>, slot_<slot>]
    costs: [{resource: slots_<slot>, amount: 1}]
    pay: begin   # a countered spell still spends its slot

  d20_bonus_spell:
    description: Takes a bonus action, after which the turn's only other spell can be a cantrip.
    params: [level, slot, effect]
    extends: d20_spell
    with: {level: <level>, slot: <slot>}
    add: {tags: [bonus_action]}
    shared_cooldowns: {bonus_action: 1 round}
    on_resolve:
      - <effect>
      - {op: if, when: is_fighting(), then: {op: apply_affect, target: self, affect: d20_cast_quickly}}

  d20_concentration_spell:
    params: {level: , slot: , effect: , lasts: 10 rounds}
    extends: d20_spell
    with: {level: <level>, slot: <slot>}
    on_resolve: {op: call, ability: d20_keep_up, with: {effect: <effect>, lasts: <lasts>}}

  d20_blast:
    description: Rolls its damage once, and each who is caught saves for half.
    params: {level: , slot: , dice: , type: , stat: dex, shape: d20_in_sphere, size: }
    extends: d20_spell
    with: {level: <level>, slot: <slot>}
    add: {tags: [area]}
    target: enemy
    on_resolve:
      - {op: read, value: <dice>}
      - op: call
        ability: <shape>
        with: {size: <size>, ops: {op: call, ability: d20_half_on_save, with: {type: <type>, stat: <stat>}}}

  # Whom a spell catches

  d20_in_sphere:
    description: Friend and foe round the target. With no coordinates, that is everyone but the caster.
    params: [size, ops]
    on_resolve:
      - {op: read, as: apart, value: distance($target)}
      - {op: combined, area: all, radius: <size>, where: $apart or not $target.is($actor), ops: <ops>}

  d20_in_cone:
    description: A cone or a line, aimed so as to catch every foe within its length and no friend.
    params: [size, ops]
    on_resolve: {op: combined, area: enemies, where: distance($target) <= <size>, ops: <ops>}

  d20_on_several:
    description: The target, or as many as a higher slot allows of those nearest to it.
    params: {count: , ops: , among: enemies, who: true}
    on_resolve:
      op: if
      when: <count> == 1
      then: <ops>
      else: {op: combined, area: <among>, radius: 6, where: <who>, order: nearest, limit: <count>, ops: <ops>}

  # What a spell does

  d20_spell_attack:
    params: {name: , dice: , type: , reach: 1, tags: [], on_hit: []}
    on_resolve:
      {op: attack, name: <name>, dice: <dice>, type: <type>, bonus: 0, hit_bonus: spell_attack, reach: <reach>,
       tags: [spell, <tags>], plus: [], on_hit: <on_hit>}

  d20_unless_saved:
    params: {stat: , against: [], ops: }
    on_resolve:
      op: either
      if: {op: check, check: d20_save, with: {stat: <stat>, against: <against>}}
      then: {op: fail}
      else: <ops>

  d20_save_or_bear:
    params: {stat: , against: [], affect: }
    extends: d20_unless_saved
    with: {stat: <stat>, against: <against>, ops: {op: apply_affect, affect: <affect>}}

  d20_shake_off:
    description: In an affect's handler, a new save against the spell.
    params: {stat: , against: [], affect: }
    tags: [spell, magic]
    on_resolve:
      op: either
      if: {op: check, check: d20_save, with: {stat: <stat>, against: <against>}}
      then: {op: remove_affect, affect: <affect>}

  d20_keep_up:
    description: Concentrates on the effect if it takes hold. Either way, an earlier spell ends.
    params: [effect, lasts]
    on_resolve:
      op: either
      if: {op: combined, ops: <effect>}
      then: {op: apply_affect, target: self, affect: concentrating, duration: <lasts>}
      else: {op: interrupt, target: self, what: concentration}

check_defs:
  concentration_save:
    extends: con_save
    label: concentration
    add: {tags: [concentration]}
    vs: max(10, floor($blow.amount / 2))

affect_defs:
  # Applied by the same cast as the spell's own affect, so the two end together.
  concentrating:
    duration: 10 rounds
    concentration: true
    harmful: false
    on_reaction:
      AfterDamage:   # which, unlike OnDamageTaken, counts what temporary hit points took
        against: self
        passive: true
        ops: {op: either, if: {op: check, check: concentration_save}, else: {op: interrupt, what: concentration}}

  d20_this_turn:
    params: [self]
    turns: 1   # so that it ends with the fight
    on_event:
      OnTurnEnd: {op: remove_affect, affect: <self>}

  d20_cast_quickly: {name: a bonus spell's limit, extends: d20_this_turn, prevents: [levelled], quiet: true}

  d20_idle:
    name: a lost turn
    description: Applied as a turn begins. It is not incapacitated, so it keeps its concentration.
    extends: d20_this_turn
    prevents: [attack, move]
    on_apply: {op: lag, duration: 1}

  # What a spell leaves on someone is `like` a condition, or one of these two.
  d20_boon: {params: {tags: []}, harmful: false, tags: [enchanted, <tags>]}
  d20_bane: {params: {tags: []}, harmful: true, tags: <tags>}

  d20_lasting:
    description: Dispel Magic ends it.
    params: {self: , level: , like: d20_boon}
    extends: <like>
    duration: 10 rounds
    add:
      on_event:
        OnApplyAffect:
          - op: if
            when: >-
              has_affect(d20_dispelled)
              and (stacks(d20_dispelled) >= <level> or 1d20 + $other.spell_mod >= 10 + <level>)
            then: {op: remove_affect, affect: <self>}

  d20_kept_up:
    description: Its caster concentrates on it, until the last who bears it is rid of it or dead.
    params: {self: , level: , like: d20_boon}
    extends: d20_lasting
    with: {self: <self>, level: <level>, like: <like>}
    concentration: true
    add:
      on_expire: &let_go
        - op: if
          when: count_of(everyone, has_affect(<self>, $source)) == 0
          then: {op: remove_affect, target: source, affect: concentrating}
      on_event: {OnDeath: *let_go}
