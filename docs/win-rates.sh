#!/usr/bin/env bash
# Measures the figures of win-rates.md again, and rewrites it: docs/win-rates.sh [SEED]
# It runs the `indes` on the PATH, and takes a few minutes.
set -euo pipefail
cd "$(dirname "$0")"
seed=${1:-6000}

# Prints a command, and the lines of its output that match a pattern.
show() {
    local pattern=$1
    shift
    printf '```text\n$ indes %s\n' "$* --seed $seed"
    indes "$@" --seed "$seed" | grep -E "$pattern"
    printf '```\n\n'
}

page=$(
    cat <<END
# Win rates

These are fights between computer players, and no person's. \`low\` and \`high\` are a 95% interval.
[win-rates.sh](win-rates.sh) measures them and writes this page.

## The grades

\`duelist\` against \`novice\`, and then \`master\` against \`duelist\`:

END
    show '^(measure|win_percent +blue)' balance salle --set fighters.foe.brain=novice
    show '^(measure|win_percent +blue)' balance salle --brain master
    printf '## How hard the main arenas are\n\nEach row is one of the [planners](planner.md), playing the hero.\n\n'
    for arena in salle yard warden; do
        show '^(brain|beginner|player|expert) ' balance "$arena" --ladder
    done
    printf '## Cheap wins\n\nThe best of [each kind](searching.md#indes-exploit) that the search found.\n\n'
    for arena in salle duel; do
        show '^(loop|rule|sheet|lock|stall) ' exploit "$arena"
    done
)
echo "$page" >win-rates.md
