pack: platformer
version: 0.1.0
license: MIT
