# What the scripts of CI share. They source it from the top of the repository.

# One folder of builds for every step, wherever it runs.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}

step() {
  printf '\n== %s (at %d s)\n' "$*" "$SECONDS"
  "$@"
}

# An installed command plays a built-in pack, whose spells have Lua in them, to a death.
fights() {
  "$1" fight d20 mage knight --seed 3 --json | grep '"event": "died"'
}
