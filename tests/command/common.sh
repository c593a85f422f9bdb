# Sourced by the tests here, which then run in a scratch copy of the examples, their second argument.
set -euo pipefail
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$2" "$scratch/my shaders"
cd "$scratch/my shaders"

# prints TEXT COMMAND...: the command succeeds, and prints TEXT somewhere.
prints() {
  "${@:2}" > "$scratch/printed"
  grep -qF -- "$1" "$scratch/printed" || { echo "'${*:2}' did not print '$1'" >&2; return 1; }
}

# fails_with TEXT COMMAND...: the command exits with status 1, and TEXT is among its messages.
fails_with() {
  local status=0
  "${@:2}" 2> "$scratch/printed" || status=$?
  [ $status = 1 ] && grep -qF -- "$1" "$scratch/printed" || { echo "'${*:2}' did not fail with '$1'" >&2; return 1; }
}
