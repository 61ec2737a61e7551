# shellcheck shell=bash
# Follows a page of the manual as a reader would. Source shell.sh first.

# A diff that differs and an attempt that fails give status 1, and tutorials show both.
trocar() { "$TROCAR" "$@" || [[ $? == 1 ]]; }

# follow PAGE: runs its `sh` blocks. The lines of a `text` block must be among those that the last one printed, and in
# their order. "..." stands for anything.
follow() {
    local line pattern language="" commands="" output=$PWD/printed.txt printed=() checked=0
    while IFS= read -r line <&3; do
        case $language:$line in
        :'```'*) language=${line#'```'} commands="" ;;
        sh:'```')
            eval "$commands" >"$output"
            mapfile -t printed <"$output"
            language=""
            ;;
        *:'```') language="" ;;
        sh:*) commands+=$line$'\n' ;;
        text:*)
            pattern=${line//.../*}
            # shellcheck disable=SC2053 # It is a pattern.
            while ((${#printed[@]} > 0)) && [[ ${printed[0]} != $pattern ]]; do printed=("${printed[@]:1}"); done
            ((${#printed[@]} > 0)) || fail "$1 shows '$line', but this was printed: $(cat "$output")"
            printed=("${printed[@]:1}") checked=$((checked + 1))
            ;;
        esac
    done 3<"$1"
    ((checked > 0)) || fail "$1 shows no output"
}
