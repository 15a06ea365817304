# shellcheck shell=bash
# bash-completion's _longopt reads the options from "edgewise --help", and else offers files.
complete -F _longopt edgewise
