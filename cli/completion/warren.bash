# Completion for bash. The command itself lists a recipe's variables and their keywords.
_warren() {
    local words
    words=$("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null </dev/null)
    COMPREPLY=()
    while IFS= read -r word; do
        [[ -n $word && $word == "$2"* ]] && COMPREPLY+=("$word")
    done <<<"$words"
    return 0
}
complete -o default -F _warren warren
