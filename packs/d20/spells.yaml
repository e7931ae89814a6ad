attribute_defs:
  max_slots_1: 0
  max_slots_2: 0
  max_slots_3: 0

pool_defs:
  slots_1: {name: 1st-level slots, max_attr: max_slots_1}
  slots_2: {name: 2nd-level slots, max_attr: max_slots_2}
  slots_3: {name: 3rd-level slots, max_attr: max_slots_3}

ability_defs:
  fire_bolt:
    name: Fire Bolt
    target: enemy
    range: 24
    tags: [spell, magic, cantrip]
    on_resolve:
      op: attack
      name: fire bolt
      dice: 2d10
      type: fire
      bonus: 0
      hit_bonus: proficiency + int_mod
      reach: 24
      tags: [ranged]

  false_life:
    name: False Life
    tags: [spell, magic]
    costs: [{resource: slots_1, amount: 1}]
    pay: begin   # a countered spell still spends its slot
    on_resolve: {op: set_resource, resource: temp_hp, amount: 1d4 + 4, mode: take_higher}

  cure_wounds:
    extends: false_life
    name: Cure Wounds
    target: ally
    range: 1
    on_resolve: {op: heal, amount: 1d8 + wis_mod}

  hold_person:
    extends: false_life
    name: Hold Person
    target: enemy
    range: 12
    requires: $target.has_tag(humanoid)
    costs: [{resource: slots_2, amount: 1}]
    on_resolve:
      op: either
      if: {op: check, check: wis_save}
      else:
        - {op: apply_affect, affect: held}
        - {op: apply_affect, target: self, affect: concentrating}

  fireball:
    extends: false_life
    name: Fireball
    target: enemy
    range: 30
    costs: [{resource: slots_3, amount: 1}]
    on_resolve:
      - {op: read, value: 8d6}   # rolled once, for everyone it catches
      - op: either
        area: enemies
        radius: 4
        if: {op: check, check: dex_save}
        then: {op: deal_damage, amount: floor($value / 2), type: fire}
        else: {op: deal_damage, amount: $value, type: fire}

check_defs:
  concentration_save:
    extends: con_save
    label: concentration
    vs: max(10, floor($magnitude / 2))   # here $magnitude is the size of the blow

affect_defs:
  held:
    extends: paralyzed
    duration: 10 rounds
    concentration: true
    on_event:
      OnTurnEnd: {op: either, if: {op: check, check: wis_save}, then: {op: remove_affect, affect: held}}

  # Applied by the same cast as the spell's own affect, so the two end together.
  concentrating:
    duration: 10 rounds
    concentration: true
    on_event:
      OnDamageTaken:
        op: either
        if: {op: check, check: concentration_save}
        else: {op: interrupt, what: concentration}

  # Reaction spells change a result while it is being decided, which takes Lua.
  knows_shield:
    on_reaction_lua:
      AfterRoll: |
        local would_hit = ev.tags.attack and ev.roller:id() ~= self:id() and ev.total >= ev.dc
        if would_hit and ev.total < ev.dc + 5 and self:resource("slots_1") > 0
          and rx:consume_resource("reactions", 1) then
          rx:consume_resource("slots_1", 1)
          rx:modify("ac", 5)
          self:apply_affect("shielded")
        end
  shielded:
    duration: 1 round
    modifiers: [{attr: ac, value: 5}]
    on_event:
      OnTurn: {op: remove_affect, affect: shielded}

  knows_counterspell:
    on_reaction_lua:
      BeforeCastCommit: |
        local worth_it = ev.tags.spell and not ev.tags.cantrip and ev.caster:is_enemy()
        if worth_it and self:resource("slots_3") > 0 and rx:consume_resource("reactions", 1) then
          rx:consume_resource("slots_3", 1)
          rx:cancel()
        end
