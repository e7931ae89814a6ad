# A `player` follows no tactics, and with these attributes nothing is left to luck.
scenario_defs:
  one ability holds the others back for a second and a half:
    cast: &caster
      mage: {creature: stormcaller, player: true, attributes: &no_luck {crit_chance: 0, proc_chance: 0}}
      dummy: dummy
    steps:
      - use: {actor: mage, ability: static, target: dummy}
      - advance: 1.4s
      - use: {actor: mage, ability: surge, target: dummy, refused: cooldown}
      - advance: 100ms
      - use: {actor: mage, ability: surge, target: dummy}

  haste shortens casts and the global cooldown, but that to no less than a second:
    cast: *caster
    steps:
      - affect: {target: mage, affect: quickened}
      - expect: $mage.global_cooldown == 1.2s
      - use: {actor: mage, ability: bolt, target: dummy}
      - advance: 1.9s
      - no_events: [damage]
      - advance: 100ms
      - events: [{event: damage, applied: 200}]
      - write: {actor: mage, attributes: {haste: 200%}}
      - expect: $mage.global_cooldown == 1s

  a channel ticks four times, sooner with haste, and a step ends it:
    cast: *caster
    steps:
      - affect: {target: mage, affect: quickened}
      - use: {actor: mage, ability: tempest, target: dummy}
      - advance: 3.2s
      - expect: [$dummy.hp.max - $dummy.hp == 4 * 120, not $mage.is_busy()]
      - advance: 20s
      - use: {actor: mage, ability: tempest, target: dummy}
      - advance: 1.5s
      - move: {actor: mage, at: [1, 1]}
      - advance: 5s
      - expect: $dummy.hp.max - $dummy.hp == 5 * 120

  damage over time ticks six times, for each caster:
    cast: {<<: *caster, twin: {creature: stormcaller, player: true, attributes: *no_luck}}
    steps:
      - use: {actor: mage, ability: static, target: dummy}
      - use: {actor: twin, ability: static, target: dummy}
      - advance: 30s
      - expect: $dummy.hp.max - $dummy.hp == 2 * 6 * 70

  a tick may make the next bolt instant:
    cast: {mage: {creature: stormcaller, player: true, attributes: {crit_chance: 0}}, dummy: dummy}
    steps:
      - use: {actor: mage, ability: static, target: dummy}
      - rolls: [yes]
      - advance: 3s
      - use: {actor: mage, ability: bolt, target: dummy}
      - events: [{event: damage, applied: 200}]
      - expect: not $mage.has_affect(overcharged)

  charges come back one at a time:
    cast: *caster
    steps:
      - use: {actor: mage, ability: surge, target: dummy}
      - advance: 2s
      - use: {actor: mage, ability: surge, target: dummy}
      - advance: 2s
      - use: {actor: mage, ability: surge, target: dummy, refused: cooldown}
      - advance: 8s
      - expect: $mage.uses(surge) == 1
      - advance: 12s
      - expect: $mage.uses(surge) == 2

  stabs spend energy and build combo points, and the gutting blow spends those:
    cast: {rogue: {creature: cutthroat, player: true, attributes: *no_luck}, dummy: dummy}
    steps:
      - use: {actor: rogue, ability: gut, target: dummy, refused: requirement}
      - use: {actor: rogue, ability: stab, target: dummy}
      - advance: 2s
      - use: {actor: rogue, ability: stab, target: dummy}
      - expect: [$rogue.combo == 2, $rogue.energy == 100 - 2 * 35 + 2 * 10]
      - advance: 2s
      - use: {actor: rogue, ability: gut, target: dummy}
      - events: [{event: damage, applied: 260}]
      - expect: $rogue.combo == 0

  a cut may be critical, and may carry venom, which sets off no more:
    cast: {rogue: cutthroat, dummy: dummy}
    steps:
      - rolls: [yes, yes]
      - swing: {actor: rogue, target: dummy}
      - events: [{event: damage, applied: 120}, {event: damage, applied: 100, type: poison}]

  # In 20 seconds the cutthroat gains 200 energy, which buys five stabs at 35 and one gutting blow at 25,
  # and its dagger swings ten times: 5 * 150 + 5 * 130 + 10 * 60 = 2,000.
  once its first energy is spent, the cutthroat's rotation does 100 damage a second:
    cast: {rogue: {creature: cutthroat, team: party, attributes: *no_luck}, dummy: dummy}
    steps:
      - attack: {actor: rogue, target: dummy}
      - advance: 20s
      - write: {actor: dummy, pools: {hp: 10000}}
      - advance: 60s
      - expect: (10000 - $dummy.hp) / 60 == 100
