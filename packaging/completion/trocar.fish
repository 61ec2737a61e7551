# The program lists what may come next, after a line that says whether a file may too.
function __trocar_offers
    set --local words (commandline --cut-at-cursor --tokenize --current-process)
    set --local typed (commandline --cut-at-cursor --current-token)
    if string match --quiet -- '--*=*' "$typed"
        set --local parts (string split --max 1 -- = $typed)
        set --local offers ($words[1] --complete $words[2..] $parts 2>/dev/null)
        string join -- \n $offers[1] $parts[1]=$offers[2..]
    else
        $words[1] --complete $words[2..] "$typed" 2>/dev/null
    end
end
complete --command trocar --no-files --arguments '(__trocar_offers)[2..]'
complete --command trocar --force-files --condition 'test (__trocar_offers)[1] = files'
