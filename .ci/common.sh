# What the checks in this folder share. Each check runs alone, after `mvn package`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

maven() { mvn -B -ntp "$@"; }
dependency=org.apache.maven.plugins:maven-dependency-plugin:3.8.1

# Puts the built library and all that a game inherits in $scratch/lib, and compiles .ci/game into
# $scratch/game. Any arguments go to Maven.
build_game() {
  maven -q "$dependency:copy-dependencies" -DoutputDirectory="$scratch/lib" -DincludeScope=runtime \
    -DincludeGroupIds=com.fasterxml.jackson,org.yaml,org.ow2.asm "$@"
  cp target/stance-*[0-9].jar "$scratch/lib/stance.jar"
  javac -p "$scratch/lib" -d "$scratch/game" .ci/game/module-info.java .ci/game/game/*.java
}

# Runs a command that plays .ci/game. It must use the given back end, and print what the game does
# on the command line's jar, which is whole and has the newest libraries.
plays_on() {
  local backend=$1
  shift
  if [ ! -f "$scratch/played" ]; then
    java -Dstance.backend=interpreter -cp "$scratch/game:$(echo target/stance-*-cli.jar)" game.Game >"$scratch/played"
  fi
  "$@" | diff <(sed "1s/.*/$backend/" "$scratch/played") -
}

# Runs a command that must fail, and say the given words.
fails_with() {
  local words=$1
  shift
  if "$@" >"$scratch/failure" 2>&1 || ! grep -qF -- "$words" "$scratch/failure"; then
    cat "$scratch/failure" >&2
    echo "This should have failed with \"$words\": $*" >&2
    return 1
  fi
}
