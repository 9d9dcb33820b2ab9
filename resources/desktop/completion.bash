# Bash completion for oscilla. It asks the program for its words, so it never goes out of date.
_oscilla() {
    local program=$1 current=$2 previous=$3 words=
    _oscilla_listed() { "$program" list | sed -n "/^$1/,/^\$/s/^  \([a-z][^ ]*\).*/\1/p"; }

    case $previous in
    --integrator) words=$(_oscilla_listed Integrators) ;;
    --chart) words=$(_oscilla_listed Charts) ;;
    --preset) words=$("$program" list | sed -n "/^  ${COMP_WORDS[2]//[^a-z-]/} \|^  ${COMP_WORDS[1]//[^a-z-]/} /{n;s/ *presets://p}" | tr -d ,) ;;
    -*) ;;
    *)
        if [[ $current == -* ]]; then
            words=$("$program" "${COMP_WORDS[1]}" --help | sed -n 's/^  \(-o, \)\?\(--[a-z-]*\).*/\2/p')
        elif ((COMP_CWORD <= 2)); then
            words=$(_oscilla_listed Models)
            ((COMP_CWORD == 1)) && words+=" "$("$program" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]\+\).*/\1/p')
        fi
        ;;
    esac

    # In a comma list, only the last item is completed.
    local head=${current%"${current##*,}"}
    mapfile -t COMPREPLY < <(compgen -P "$head" -W "$words" -- "${current##*,}")
}
complete -o default -F _oscilla oscilla
