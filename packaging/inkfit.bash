complete -o default -C inkfit inkfit
