# What the party's abilities, and the boss's, are made from.
ability_defs:
  # Each ability that extends this holds all the others back. Those that do not may be used between them.
  on_global_cooldown:
    params: {cast_time: 0}
    cast_time: hasted(<cast_time>)
    shared_cooldowns: {global: global_cooldown}

  strike:
    params: {name: , damage: , type: physical, cast_time: 0, also: []}
    extends: on_global_cooldown
    with: {cast_time: <cast_time>}
    name: <name>
    target: enemy
    on_resolve:
      - {op: attack, name: <name>, dice: <damage>, type: <type>}
      - <also>

  # Healing draws every enemy's eye, by half of the amount.
  give_healing:
    params: [amount]
    on_resolve:
      - {op: heal, amount: <amount>}
      - {op: add_threat, area: enemies, amount: <amount> / 2}

  # Diminishing returns: the second stun lasts half as long, the third a quarter, and a fourth fails.
  stun:
    params: [duration]
    on_resolve:
      op: sequence
      ops:
        - {op: if, when: $target.can_be_stunned()}
        - {op: apply_affect, affect: stunned, duration: <duration> / 2 ^ $target.stacks(hardened)}
        - {op: apply_affect, affect: hardened}

formula_defs:
  can_be_stunned: stacks(hardened) < 3 and not has_tag(boss)

affect_defs:
  stunned: {name: a stun, prevents: [act, move]}
  hardened: {name: stun resistance, duration: 18s, stacking: stack, max_stacks: 3, dispellable: false, quiet: true}

  # The taunter draws level with the greatest threat for good, and is far ahead of it while the taunt lasts.
  taunted:
    name: a taunt
    duration: 3s
    quiet: true
    on_apply:
      - {op: constant, value: 0, as: most}
      - {op: read, area: enemies, value: "max($most, threat($target))", as: most}
      - {op: add_threat, amount: $most - threat($source) + 1000000}
    on_expire: {op: add_threat, amount: "-min(1000000, threat($source))"}
