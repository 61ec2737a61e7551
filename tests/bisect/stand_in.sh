#!/usr/bin/env bash
# The program of a made-up revision, which builds in no time. It is the real one, but whatever it is asked about, it
# simulates block.lua with settings of its own, as if its physics differed. The build puts `settings` and `quirk` here:
# REVISION
set -euo pipefail
read -ra overrides <<<"${settings:-}"
overrides=("${overrides[@]/#/--set=}")
command=$1 file=$2
shift 2
echo "$command" >>"$WORLDS/${name:?}.log"
eval "${quirk:-}"
[[ $command != run ]] || exec "$TROCAR" run "$file" "$@" --set=resolution=3 "${overrides[@]}" --threads 1

world="$WORLDS/${settings:-plain}.trocar"
[[ -e $world ]] || "$TROCAR" run "$SOURCE/tests/bisect/block.lua" -o "$world" "${overrides[@]}" --threads 1 >/dev/null
[[ $command != trace ]] || exec "$TROCAR" trace "$world" "$@" --threads 1

divergence=$(sqlite3 -readonly "$file" "ATTACH '$world' AS world" \
    "SELECT json_object('step', step, 'what', 'state_hash', 'replayed', ours.state_hash) FROM main.steps theirs
     JOIN world.steps ours USING (step) WHERE ours.state_hash != theirs.state_hash ORDER BY step LIMIT 1")
[[ -n $divergence ]] || exec echo '{"identical":true}'
echo "{\"identical\":false,\"first_divergence\":$divergence}"
exit 1
