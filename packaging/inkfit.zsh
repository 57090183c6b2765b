#compdef inkfit
local -a choices=(${(f)"$(COMP_LINE="${words[1,CURRENT]}" inkfit)"})
compadd -a choices || _files
