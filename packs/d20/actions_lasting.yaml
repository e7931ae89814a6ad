# What a monster's action leaves on its victim, and the ways in which that ends.
affect_defs:
  d20_afflicted: {harmful: true}

  # These go in `brings`. Each source has its own, so one that ends leaves the others.
  d20_also_<condition>:
    for_each: {condition: [blinded, deafened, incapacitated, paralyzed, poisoned, restrained, unconscious]}
    extends: <condition>
    name: <condition>
    stack_scope: source

  d20_bringing:
    description: A condition, and the affects that come and go with it.
    params: {condition: d20_afflicted, brings: []}
    extends: <condition>
    stack_scope: source
    add:
      on_apply: [{for_each: {brought: <brings>}, op: apply_affect, affect: <brought>}]
      on_expire: [{for_each: {brought: <brings>}, op: remove_affect, affect: <brought>, own: true}]

  d20_until_source_acts:
    description: Lasts until the end of its source's next turn.
    params: {self: , condition: d20_afflicted, brings: []}
    extends: d20_bringing
    with: {condition: <condition>, brings: <brings>}
    duration: 2 rounds - $source.has_affect(d20_out_of_turn)
    add:
      on_reaction:
        AfterTurn:
          - by: anyone
            passive: true
            # Only the turn that applied it sees the whole duration.
            when: $other.is($source) and remaining(<self>, $source) < 2 rounds
            ops: {op: remove_affect, target: self, affect: <self>, own: true}

  d20_escapable:
    description: Ends if the bearer spends its action on `escape`, an op, and that succeeds.
    params: {self: , escape: , condition: d20_afflicted, brings: [], worth_escaping: false}
    extends: d20_bringing
    with: {condition: <condition>, brings: <brings>}
    add:
      on_event:
        OnTurn:
          # It is no use getting out of what comes straight back, so the rest fight on.
          - op: if
            when: (<worth_escaping> or $source.is_dead()) and not is_player() and not prevented(act)
            then: {op: apply_affect, affect: d20_struggling}
        OnTurnEnd:
          - op: sequence
            ops:
              - {op: remove_affect, affect: d20_struggling}   # one action is one attempt, at the oldest
              - <escape>
              - {op: remove_affect, affect: <self>, own: true}

  d20_struggling:
    name: struggling
    harmful: false
    prevents: [attack, spell, action]
    duration: 1 round
    on_reaction:
      AfterTurn: {by: self, passive: true, ops: {op: remove_affect, target: self, affect: d20_struggling}}

  d20_turning_to_stone:
    description: A second failed save, at the end of the bearer's next turn, runs the ops `stone`.
    params: {self: , dc: , stone: {op: apply_affect, affect: petrified}}
    name: turning to stone
    extends: restrained
    category: petrified
    on_event:
      OnTurnEnd:
        - op: either
          if: {op: check, check: d20_save, with: {stat: con, dc: <dc>, against: [petrified, magic]}}
          else: <stone>
        - {op: remove_affect, affect: <self>}

  d20_proof:
    description: Its bearer is proof, for a day, against one action of its source.
    params: {against: }
    name: proof against <against>
    harmful: false
    dispellable: false
    stack_scope: source
    duration: 14400 rounds

  d20_one_attack:
    name: held to one attack a turn
    harmful: true
    stack_scope: source
    on_reaction:
      AfterRoll:
        by: self
        passive: true
        when: $check.has_tag(attack)
        ops: {op: apply_affect, target: self, affect: d20_has_attacked}
  d20_has_attacked:
    name: out of attacks
    prevents: [attack]
    duration: 1 round
    on_reaction:
      AfterTurn: {by: anyone, passive: true, ops: {op: remove_affect, target: self, affect: d20_has_attacked}}

  d20_festering: {name: festering, category: disease, prevents: [being_healed]}

  d20_well_led:
    description: What Leadership's aura gives.
    name: well led
    on_reaction:
      BeforeRoll:
        by: self
        passive: true
        when: ($check.has_tag(attack) or $check.has_tag(save)) and not (has_tag(deafened) or $source.prevented(act))
        ops: {op: adjust, total: 1d4}

  d20_unseen_until_it_acts:
    description: Invisible until it attacks, or uses an ability on another.
    name: invisible
    extends: invisible
    concentration: true
    on_event:
      OnCheck: {op: if, when: $check.has_tag(attack), then: {op: interrupt, what: concentration}}
      OnAbilityResolved: {op: if, when: not $other.is($actor), then: {op: interrupt, what: concentration}}

ability_defs:
  d20_struggle:
    name: Struggle
    description: Spends the action on escaping something. The roll is made as the turn ends.
    kind: skill
    tags: [action]
    on_resolve: {op: apply_affect, affect: d20_struggling}

  d20_rouse:
    name: Rouse
    description: Shakes a sleeper awake.
    target: ally
    range: 1
    kind: skill
    tags: [action]
    on_resolve: {op: dispel, category: unconscious}
