# A creature knows these by listing them under `affects`.
affect_defs:
  knows_shield:
    name: Shield
    on_reaction:
      AfterRoll:   # only when it turns a hit into a miss
        against: self
        when: >-
          $check.margin >= 0 and $check.margin < 5 and $check.has_tag(attack)
          and $check.face > 1 and $check.face < 20 and not prevented(spell)
        costs: &first_level [{resource: reactions, amount: 1}, {resource: slots_1, amount: 1}]
        ops: [{op: adjust, dc: 5}, {op: apply_affect, affect: shielded}]
      BeforeCastCommit:
        against: self
        when: $cast.has_tag(magic_missile) and not has_affect(shielded) and not prevented(spell)
        costs: *first_level
        ops: {op: apply_affect, affect: shielded}
  shielded:
    duration: if(is_fighting(), 2 rounds, 1 round)   # in a fight, its next turn comes first
    harmful: false
    modifiers: [{attr: ac, value: 5}]
    damage_taken_mult: {force: not $blow.has_tag(magic_missile)}
    on_event:
      OnTurn: {op: remove_affect, affect: shielded}

  knows_hellish_rebuke:
    name: Hellish Rebuke
    on_reaction:
      AfterDamage:
        by: enemy
        against: self
        range: 12
        when: hp > 0 and not prevented(spell)
        costs: *first_level
        ops: {op: call, ability: d20_rebuke, target: other}

  # Data would do here too. This one is in Lua as an example, and for its loops.
  knows_counterspell:
    name: Counterspell
    on_reaction_lua:
      BeforeCastCommit: |
        local caster, tags = ev.caster, ev.tags
        if not tags.spell or tags.cantrip or not caster:is_enemy() or self:distance(caster) > 12 then return end
        local blind = self:has_tag("blinded") or caster:has_tag("unseen")
        if blind and not self:has_tag("sees_unseen") then return end

        local level = 3
        for slot = 4, 9 do
          if tags["slot_" .. slot] then level = slot end
        end
        -- The lowest slot that is sure to work, or else the lowest that there is.
        local chosen
        for slot = 3, 9 do
          if self:resource("slots_" .. slot) > 0 and (not chosen or chosen < level and slot >= level) then
            chosen = slot
          end
        end
        if chosen and rx:consume_resource("reactions", 1) then
          rx:consume_resource("slots_" .. chosen, 1)
          if chosen >= level or roll("1d20") + self:attr("spell_mod") >= 10 + level then rx:cancel() end
        end

ability_defs:
  d20_rebuke:
    params: []
    tags: [spell, magic, level_1]
    on_resolve: [{op: read, value: 2d10}, {op: call, ability: d20_half_on_save, with: {type: fire, dc: $actor.spell_dc}}]
