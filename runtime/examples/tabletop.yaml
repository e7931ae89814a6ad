# The d20 rules, with nobody acting until the engine asks.
pack: tabletop
depends: [d20]
rules: {turns: manual}
