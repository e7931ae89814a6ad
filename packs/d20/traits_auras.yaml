# Traits that reach those who come near, or who strike.

affect_defs:
  heated_body:
    description: Hurts one who hits it in melee from beside it.
    params: {damage: , type: fire, radius: 1}
    on_reaction:
      # Before, since a hit that does no damage has no after.
      BeforeDamage:
        by: [ally, enemy]
        against: self
        range: <radius>
        passive: true
        when: d20_melee_hit()
        ops: {op: deal_damage, target: other, amount: <damage>, type: <type>}

  fire_aura:
    description: Hurts all who are near as its turn begins.
    params: {damage: , type: fire, radius: 1}
    on_event:
      OnTurn:
        - {op: read, value: <damage>}
        - {op: deal_damage, area: everyone, radius: <radius>, amount: $value, type: <type>}

  fire_form:
    description: Ends its turn in the space of the opponent beside it, who is hurt and catches fire.
    params: {damage: , type: fire, ablaze: }
    on_event:
      OnTurnEnd:
        op: combined
        area: enemies
        radius: 1
        where: is_targeting($target) and not prevented(move)
        ops: [{op: deal_damage, amount: <damage>, type: <type>}, {op: apply_affect, affect: <ablaze>}]

  barbed_hide:
    description: As its turn begins, hurts those who hold it.
    params: {damage: , type: piercing}
    on_event:
      OnTurn: {op: deal_damage, area: everyone, where: d20_is_held(), amount: <damage>, type: <type>}

  corroding:
    description: A nonmagical weapon that has the tag `metal`, or passes `eats`, is the worse for each hit on it.
    params: {eats: $blow.has_tag(metal)}
    on_reaction:
      BeforeDamage:
        by: [ally, enemy]
        against: self
        passive: true
        when: d20_melee_hit() and <eats> and not ($blow.has_tag(magic) or $other.has_affect(magic_weapons))
        ops: {op: apply_affect, target: other, affect: corroded_weapon}
  corroded_weapon:
    description: Each stack takes 1 off the damage of its metal and wooden weapons, and the fifth ruins them.
    name: a corroded weapon
    harmful: true
    dispellable: false
    stacking: stack
    max_stacks: 5
    on_reaction:
      BeforeDamage:
        by: self
        passive: true
        when: d20_melee_hit() and ($blow.has_tag(metal) or $blow.has_tag(wood)) and not $blow.has_tag(magic)
        ops: {op: adjust, amount: -stacks(corroded_weapon), mult: stacks(corroded_weapon) < 5}

  death_burst:
    description: When it dies, all who are near save against damage. A success takes half, or with `half` off none.
    params: {damage: , type: , stat: dex, dc: , radius: 1, half: true}
    on_event:
      OnDeath:
        - {op: read, value: <damage>}
        - op: if
          area: everyone
          radius: <radius>
          when: <half>
          then: {op: call, ability: d20_half_on_save, with: {type: <type>, stat: <stat>, dc: <dc>}}
          else:
            op: either
            if: {op: check, check: d20_save, with: {stat: <stat>, dc: <dc>, against: [<type>]}}
            else: {op: deal_damage, amount: $value, type: <type>}

  death_cloud:
    description: When it dies, all who are near save or get an affect.
    params: {affect: , against: [], stat: con, dc: , radius: 1}
    on_event:
      OnDeath:
        op: either
        area: everyone
        radius: <radius>
        if: {op: check, check: d20_save, with: {stat: <stat>, dc: <dc>, against: <against>}}
        else: {op: apply_affect, affect: <affect>}

  d20_presence:
    description: One who starts its turn nearby makes a save.
    params: {radius: , stat: , dc: , against: [], by: [ally, enemy], when: true, on_fail: , on_success: []}
    on_reaction:
      BeforeTurn:
        by: <by>
        range: <radius>
        passive: true
        when: $other.hp > 0 and not $other.has_affect(d20_inured, $actor) and <when>
        ops:
          op: either
          target: other
          if: {op: check, check: d20_save, with: {stat: <stat>, dc: <dc>, against: <against>}}
          then: <on_success>
          else: <on_fail>
  d20_inured:
    description: Has saved against the presence of its source, and need not again.
    name: immunity to a presence
    duration: 14400 rounds
    stack_scope: source
    dispellable: false
  d20_briefly_<condition>:
    for_each: {condition: [poisoned, frightened]}
    extends: <condition>
    name: <condition>
    turns: 1   # to end it with the fight
    on_event:
      OnTurn: {op: remove_affect, affect: d20_briefly_<condition>}

  stench:
    description: Poisons until their next turn those who start one nearby. A save is good for a day.
    params: {radius: 1, dc: }
    extends: d20_presence
    with:
      radius: <radius>
      stat: con
      dc: <dc>
      against: [poisoned, poison]
      when: not $other.has_tag(never_poisoned)
      on_fail: {op: apply_affect, affect: d20_briefly_poisoned}
      on_success: &inure {op: apply_affect, affect: d20_inured}

  fear_aura:
    description: Frightens until their next turn the enemies who start one nearby. A save is good for a day.
    params: [radius, dc]
    extends: d20_presence
    with:
      radius: <radius>
      stat: wis
      dc: <dc>
      against: [frightened]
      by: enemy
      when: not (prevented(act) or $other.has_tag(never_frightened))
      on_fail: {op: apply_affect, affect: d20_briefly_frightened}
      on_success: *inure

  horrific_appearance:
    description: Gives `fright` to a humanoid who starts its turn in sight of it. A save is good for a day.
    params: [radius, dc, fright]
    extends: d20_presence
    tags: [gazer]
    with:
      radius: <radius>
      stat: wis
      dc: <dc>
      against: [frightened]
      when: $other.has_tag(humanoid) and d20_is_seen() and not $other.has_affect(<fright>)
      on_fail: {op: apply_affect, affect: <fright>}
      on_success: *inure
  d20_horrified:
    description: A `fright`. The save at the end of each turn has disadvantage, since the horror is still in sight.
    params: [self, dc]
    extends: d20_save_ends
    with: {self: <self>, condition: frightened, stat: wis, dc: <dc>, against: [horror]}
    name: frightened
    on_expire: *inure
    on_reaction:
      BeforeRoll:
        by: self
        passive: true
        when: $check.has_tag(horror) and not (has_tag(blinded) or $source.is_dead())
        ops: {op: adjust, bane: 1}

  petrifying_gaze:
    description: >-
      An enemy who starts its turn in sight of it begins to turn to stone, as `stiffening` says.
      A save that fails by `at_once` or more petrifies at once.
    params: {radius: 6, dc: , stiffening: , at_once: 1000}
    extends: d20_presence
    tags: [gazer]
    with:
      radius: <radius>
      stat: con
      dc: <dc>
      against: [petrified, magic]
      by: enemy
      when: >-
        d20_is_seen() and d20_sees_other() and not prevented(act)
        and not ($other.has_tag(petrified) or $other.has_tag(never_petrified) or $other.has_affect(<stiffening>))
      on_fail:
        op: if
        when: -$check.margin >= <at_once>
        then: {op: apply_affect, affect: petrified}
        else: {op: apply_affect, affect: <stiffening>}
  d20_stiffening:
    description: Restrained until the end of its next turn, when a second failed save petrifies it.
    params: [self, dc]
    extends: restrained
    name: creeping stone
    stacking: stack   # the second stack marks that next turn
    on_event:
      OnTurn: {op: apply_affect, affect: <self>}
      OnTurnEnd:
        op: if
        when: stacks(<self>) > 1
        then:
          - op: either
            if: {op: check, check: d20_save, with: {stat: con, dc: <dc>, against: [petrified, magic]}}
            else: {op: apply_affect, affect: petrified}
          - {op: remove_affect, affect: <self>}
      OnLeaveCombat: {op: remove_affect, affect: <self>}

  aberrant_ground:
    description: One who starts its turn nearby saves, or cannot move until its next.
    params: [radius, dc]
    extends: d20_presence
    with: {radius: <radius>, stat: str, dc: <dc>, on_fail: {op: apply_affect, affect: d20_mired}}
  d20_mired:
    name: mired feet
    prevents: [move]
    turns: 1
    on_event:
      OnTurn: {op: remove_affect, affect: d20_mired}

  gibbering:
    description: One who starts its turn in earshot saves, or loses that turn and its reactions.
    params: [radius, dc]
    extends: d20_presence
    with:
      radius: <radius>
      stat: wis
      dc: <dc>
      when: not (prevented(act) or has_tag(blinded) or $other.has_tag(deafened))
      on_fail: {op: apply_affect, affect: d20_raving}
  d20_raving:
    description: On a d8 of 7 or 8 it lashes out at anyone beside it.
    name: raving
    prevents: [react]
    turns: 1
    on_apply:
      - {op: if, when: 1d8 >= 7, then: {op: attack, area: everyone, radius: 1, order: random, limit: 1}}
      - {op: apply_affect, affect: d20_idle}
    on_event:
      OnTurn: {op: remove_affect, affect: d20_raving}

formula_defs:
  d20_is_seen: >-
    not ($other.has_tag(blinded) or $other.has_tag(unconscious) or $other.has_affect(averting_eyes))
    and ($other.has_tag(sees_unseen) or not (has_tag(unseen) or $other.has_tag(in_the_dark)))
  d20_sees_other: has_tag(sees_unseen) or not (has_tag(blinded) or has_tag(in_the_dark) or $other.has_tag(unseen))
