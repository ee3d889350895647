# Completion for bash. The commands and options come from the program's own help.
_kernelpad() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    if ((COMP_CWORD == 1)); then
        choices=$("$1" --help | sed -n 's/^  kernelpad \([a-z]\+\) .*/\1/p')
    elif [[ $3 == --to ]]; then
        choices="cpp python"
    elif [[ $3 == --device ]]; then
        choices="cpu gpu"
    elif [[ $word == -* && ${COMP_WORDS[1]} =~ ^[a-z]+$ && ! -e ${COMP_WORDS[1]} ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-h, \)\?\(-[-A-Za-z]*\).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _kernelpad kernelpad
