pack: d20
version: 0.1.0
license: MIT
