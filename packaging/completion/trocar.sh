# shellcheck shell=bash
# Completion for bash. The program lists what may come next, after a line that says whether a file may too.
_trocar() {
    local words=("${COMP_WORDS[@]:1:COMP_CWORD}") offers
    # Bash splits --flag=value in three.
    if [[ ${words[-1]} == = ]]; then
        words[-1]=
    elif ((COMP_CWORD > 2)) && [[ ${words[-2]} == = && ${words[-3]} == --* ]]; then
        unset 'words[-2]'
    fi
    mapfile -t offers < <("${1/#\~\//$HOME/}" --complete "${words[@]}" 2>/dev/null)
    COMPREPLY=("${offers[@]:1}")
    [[ ${offers[0]} == files ]] || return 0
    if ((${#COMPREPLY[@]} == 0)); then
        compopt -o default
    else
        compopt -o filenames
        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "${words[-1]}")
    fi
}
complete -F _trocar trocar
