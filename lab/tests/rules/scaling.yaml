# What multiplies an amount, and what a critical reaches.
pack: scaling
depends: [./arena]
attribute_defs: {max_hp: {override: true, base: 100}, crit_dice: 2, rank: {base: 0, min: -2, max: 3}, noisy: 100 * 1.15 - 112}
combat_profile_defs:
  keen: {to_hit: {dice: 1, bands: [{label: crit}]}}
check_defs:
  duck: {subject: target, dice: 0, vs: 1}
affect_defs:
  ember: {stacking: stack, tick_every: 1, on_tick: {op: deal_damage, amount: $magnitude}}
  gash: {stacking: stack, tick_every: 1, on_tick: {op: call, ability: seep}}
  plague: {stacking: stack, tick_every: 1, on_tick: {op: deal_damage, area: everyone, amount: 1 + $target.stacks(plague)}}
  haste: {stacking: stack, modifiers: [{attr: max_hp, op: mul, value: 1 + stacks(haste) / 10}]}
  hex: {stacking: stack, stack_scope: source, modifiers: [{attr: note, value: -stacks(hex)}]}
  fuse: {stacking: stack, stack_scope: source, duration: 2, on_expire: {op: deal_damage, amount: 2 * stacks(fuse)}}
  mine:
    stacking: stack
    on_expire:
      - {op: attack, dice: stacks(mine), target: source}
      - {op: check, target: source, check: {dice: 1, bonus: stacks(mine), vs: 4, bands: [{margin_min: 0, label: success, ops: {op: deal_damage, amount: 10, fixed: true}}, {label: failure}]}}
  rot:
    stacking: stack
    stack_scope: source
    tick_every: 1
    on_tick:
      - {op: deal_damage, amount: "stacks(rot, $source)"}
      - {op: set_attribute, attr: note, amount: stacks(rot)}
ability_defs:
  seep: {on_resolve: {op: deal_damage, amount: stacks(gash)}}
  duck: {on_resolve: {op: check, check: duck}}
creature_defs:
  slayer: {combat_profile: keen, weapon: {dice: 0}}
scenario_defs:
  a tick of the magnitude is not squared:
    cast: {b: brute}
    steps:
      - affect: {target: b, affect: ember, magnitude: 4}
      - advance: 1
      - expect: $b.hp == 96
  an ability that a tick calls names its stacks as the tick would:
    cast: {b: brute}
    steps:
      - run: {actor: b, ops: {op: repeat, times: 3, ops: {op: apply_affect, affect: gash, magnitude: 2}}}
      - advance: 1
      - expect: $b.hp == 94
  the stacks of someone else are not the bearer's own:
    cast: {b: brute, c: brute}
    steps:
      - run: {actor: b, ops: {op: repeat, times: 3, ops: {op: apply_affect, affect: plague}}}
      - advance: 1
      - expect: $c.hp == 97
  a mul that names its stacks counts once, and follows them down:
    cast: {b: brute}
    steps:
      - run: {actor: b, ops: {op: repeat, times: 3, ops: {op: apply_affect, affect: haste}}}
      - expect: $b.hp.max == 130
      - run: {actor: b, ops: {op: remove_affect, affect: haste, stacks: 2}}
      - expect: $b.hp.max == 110
  each source's instance counts its own stacks:
    cast: {a: brute, b: brute, c: brute}
    steps:
      - affect: {actor: a, target: c, affect: hex}
      - affect: {actor: a, target: c, affect: hex}
      - affect: {actor: b, target: c, affect: hex}
      - expect: $c.note == -3
  an instance that ends reads the stacks that it had:
    cast: {a: brute, b: brute, c: brute}
    steps:
      - run: {actor: a, target: c, ops: {op: apply_affect, affect: fuse, stacks: 3}}
      - advance: 3
      - expect: $c.hp == 94
      - run: {actor: a, target: c, ops: {op: apply_affect, affect: fuse, stacks: 3}}
      - affect: {actor: b, target: c, affect: fuse}
      - run: {actor: c, ops: {op: remove_affect, affect: fuse}}
      - expect: [$c.hp == 86, $c.stacks(fuse) == 0]
  an attack and a check in on_expire read the stacks that have just gone:
    cast: {a: brute, b: brute}
    steps:
      - run: {actor: a, target: b, ops: {op: apply_affect, affect: mine, stacks: 3}}
      - run: {actor: b, ops: {op: remove_affect, affect: mine}}
      - expect: $a.hp == 100 - 3 - 10
  a tick reads every source's stacks, unless it names its own source:
    cast: {a: brute, b: brute, c: brute}
    steps:
      - run: {actor: a, target: c, ops: {op: apply_affect, affect: rot, stacks: 3}}
      - affect: {actor: b, target: c, affect: rot}
      - advance: 1
      - expect: [$c.hp == 96, $c.note == 4]
  a base is held at both of its bounds:
    cast: {b: brute}
    steps:
      - run: {actor: b, ops: [{op: modify_attribute, attr: rank, amount: 9}, {op: modify_attribute, attr: rank, amount: -1}]}
      - expect: $b.rank == 2
      - run: {actor: b, ops: [{op: set_attribute, attr: rank, amount: -9}, {op: modify_attribute, attr: rank, amount: 1}]}
      - expect: $b.rank == -1
  every count forgives noise:
    cast: {a: {creature: brute, team: red, attributes: {attacks: 2.9999999999999}}, b: brute}
    steps:
      - run: {actor: a, ops: {op: repeat, times: noisy, ops: {op: modify_attribute, attr: tally, amount: 1}}}
      - expect: [$a.tally == 3, ($a.noisy)d1 == 3, "range($a.noisy, $a.noisy) == 3", "mod($a.noisy, 3) == 0"]
      - attack: {actor: a, target: b}
      - advance: 1 round
      - expect: $b.hp == 91
  a critical rolls again only what is added:
    cast: {s: slayer, b: brute}
    steps:
      - run: {actor: s, target: b, ops: {op: attack, dice: 20 - (5d1 - 1d1) + -3d1 + -2 * (1 + 1d1)}}
      - expect: $b.hp == 100 - (20 - (5 - 2) - 3 - 4)
  dice that count others are rolled once, and the term twice:
    cast: {s: slayer, b: brute}
    steps:
      - rolls: [2, 1, 6, 3, 2]
      - run: {actor: s, target: b, ops: {op: attack, dice: (1d4)d6kh1}}
      - expect: $b.hp == 100 - 6 - 3
  a thousand dice are doubled whole:
    cast: {s: slayer, b: {creature: brute, attributes: {max_hp: 3000}}}
    steps:
      - run: {actor: s, target: b, ops: {op: attack, dice: 1000d1}}
      - expect: $b.hp == 1000
  a critical stops at a save that is called, and goes on after it:
    cast: {s: slayer, b: brute}
    steps:
      - run:
          actor: s
          target: b
          ops:
            op: attack
            on_hit:
              - {op: either, if: {op: call, ability: duck}, else: {op: deal_damage, amount: 1d1}}
              - {op: either, if: {op: fail}, else: {op: deal_damage, amount: 10d1}}
              - {op: deal_damage, amount: 30d1, critical: false}
      - expect: $b.hp == 100 - 1 - 20 - 30
