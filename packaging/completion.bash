# shellcheck shell=bash
# Completion for tenure and tenure-analyze. Commands and options are read from --help; all else is a file name.

_tenure_candidates() {
    local program=$1 word=$2 previous=$3
    if ((COMP_CWORD == 1)); then
        "$program" --help | sed -nE 's/^  ([a-z]+)  .*/\1/p'
        echo --help --version
    elif [[ $word == -* ]]; then
        "$program" "${COMP_WORDS[1]}" --help | grep -oE -- '--[a-z][a-z-]+' | sort -u
        echo --help
    else
        case ${COMP_WORDS[1]}:$previous in
            *:--old-gen) echo compact free-list ;;
            *:--clock) echo auto real virtual ;;
            *:--schedule) echo default random pct starve ;;
            *:--from | *:--to) echo tick: gc: time: method: ;;
            diff:--gate) echo all bytes objects peak_live_bytes live_bytes promoted_bytes collections ;;
            export:--format) echo sqlite csv parquet folded ;;
            *:--format) echo table csv json ;;
            plot:*.trace) echo occupancy lifetimes ages allocation locks ;;
        esac
    fi 2>/dev/null
}

_tenure_complete() { mapfile -t COMPREPLY < <(compgen -W "$(_tenure_candidates "$@")" -- "$2"); }

complete -o default -F _tenure_complete tenure tenure-analyze
