#compdef trocar
# The program lists what may come next, after a line that says whether a file may too.
local -a before=("${(@Q)words[2,CURRENT-1]}") offers
compset -P '--[a-z-]##=' && before+=("${IPREFIX%=}")
offers=("${(@f)$(${~words[1]} --complete "${before[@]}" "$PREFIX" 2>/dev/null)}")
compadd -- "${(@)offers[2,-1]}"
[[ $offers[1] == files ]] && _files
(( compstate[nmatches] > 0 ))
