# yaml-language-server: $schema=.fracas/pack.schema.json
#
# This pack lies over another. To change one of that pack's definitions, extend its own name.
pack: starter
version: 0.1.0
depends: [BASE]

creature_defs:
  NEWCOMER:
    tags: [new]

scenario_defs:
  the new creature has its tag:
    cast: {it: NEWCOMER}
    steps:
      - expect: $it.has_tag(new)
