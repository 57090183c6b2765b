complete -c inkfit -a '(env COMP_LINE=(commandline -cp) inkfit)'
