#!/usr/bin/env bash
# Records a synthetic class at the incision task, and goes from that folder to grades, debriefs and a cohort report.
# Usage: class.sh FOLDER [ATTEMPTS EACH]. It uses $TROCAR, or else the program that it came with.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# That is in a checkout's build/, or an installation's bin/, or for a copy of this script, on the PATH.
trocar=${TROCAR:-$(PATH=$here/../../build:$here/../../../../bin:$PATH command -v trocar || echo trocar)}
folder=${1:-} attempts=${2:-32}
if [[ -z $folder || $# -gt 2 || ! $attempts =~ ^[1-9][0-9]{0,2}$ ]]; then
    echo "usage: $0 FOLDER [ATTEMPTS EACH, from 1 to 999]" >&2
    exit 2
fi
if [[ -e $folder/attempts ]]; then
    echo "$folder already has a class in it: name another folder" >&2
    exit 2
fi
mkdir -p "$folder/attempts"

# record FILE SKILL SEED [OPTIONS...]. Coarse voxels make it six times as quick.
record() {
    "$trocar" run "$here/incision.lua" -o "$1" --set "skill=$2" --seed "$3" --set resolution=18 --threads 1 "${@:4}" \
        >/dev/null
}

# practise LETTER FIRST_SKILL BEST_SKILL PACE FIRST_SEED: what is left to learn shrinks by e every PACE attempts.
practise() {
    local attempt skill
    echo "Recording Trainee $1"
    for ((attempt = 1; attempt <= attempts; attempt++)); do
        skill=$(LC_ALL=C awk "BEGIN { printf \"%.3f\", $3 - ($3 - $2) * exp((1 - $attempt) / $4) }")
        record "$folder/attempts/$1-$attempt.trocar" "$skill" $(($5 + attempt)) \
            --set "trainee=Trainee $1" --set "attempt=$attempt"
    done
}

record "$folder/reference.trocar" 1 1 --set trainee=Reference
jobs=()
for trainee in "A 0.25 1 5 1000" "B 0.1 0.95 9 2000" "C 0.1 0.7 14 3000"; do
    # shellcheck disable=SC2086 # It is split into its five words.
    practise $trainee &
    jobs+=($!)
done
for job in "${jobs[@]}"; do wait "$job"; done

# Status 1 says that an attempt failed, as early ones do.
"$trocar" score "$folder/attempts" --verify --csv "$folder/gradebook.csv" --db "$folder/results.db" || [[ $? == 1 ]]
"$trocar" report "$folder/attempts" --verify -o "$folder/cohort.html" --debriefs "$folder/debriefs" \
    --reference "$folder/reference.trocar"
