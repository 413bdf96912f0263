#!/usr/bin/env bash
# Runs the commands of docs/tour.md in order, in one folder, and checks that each prints the lines shown under it.
# "..." stands for lines left out. In a block that opens with "```console varies", any number may differ.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

folder=$scratch/tour
mkdir "$folder" "$scratch/steps"
ln -s "$root/examples" "$folder/examples"
export PATH=$build/bin:$jdk/bin:$PATH

# Writes the files NNN.command and NNN.shown for each command, and NNN.varies if its figures may differ.
split_into_steps() {
    awk -v steps="$scratch/steps" '
        /^```/ { inside = $1 == "```console"; varies = $2 == "varies"; next }
        !inside { next }
        continued { print >(step ".command"); continued = /\\$/; next }
        /^\$ / {
            step = sprintf("%s/%03d", steps, ++count)
            print substr($0, 3) >(step ".command")
            printf "" >(step ".shown")
            if (varies) printf "" >(step ".varies")
            continued = /\\$/
            next
        }
        { print >(step ".shown") }' "$1"
}

# comparable STEP: filters lines, leaving out the recorder's summary
comparable() {
    local numbers='s/^$//'
    [[ -f $1.varies ]] && numbers='s/ *\b(0x)?[0-9a-f]*[0-9][0-9a-f,.]*/ N/g'
    sed -E -e '/^tenure: (recorded|next:) /d' -e 's/ +$//' -e "$numbers"
}

check_step() {
    local pattern actual
    cd "$folder"
    succeeds bash -c "$(<"$1.command") 2>&1"
    actual=$(comparable "$1" <"$stdout")
    pattern=$(comparable "$1" <"$1.shown" | sed -E 's/[][\\*?(]/\\&/g; s/^\.\.\.$/*/')
    # shellcheck disable=SC2053 # it is a pattern
    [[ $actual == $pattern ]] || fail "expected:"$'\n'"$(<"$1.shown")"$'\n'"got:"$'\n'"$(<"$stdout")"
}

split_into_steps "$root/docs/tour.md"
for command in "$scratch"/steps/*.command; do
    if [[ $(<"$command") == export\ * ]]; then
        eval "$(<"$command")"
    else
        run_case "$(head -n 1 "$command" | cut -c 1-100)" check_step "${command%.command}"
    fi
done
((failures == 0))
