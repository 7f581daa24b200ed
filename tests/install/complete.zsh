# Prints what zsh offers at the end of $LINE. It completes only at a terminal, so this makes one.
zmodload zsh/zpty
export SETUP='
  fpath=($PREFIX/share/zsh/site-functions $fpath)
  autoload -U compinit && compinit -u -d ~/.zcompdump
  compadd() {
    local -a found
    (( ${@[(I)-[OAD]]} )) || { builtin compadd -O found "$@"; print -rl -- $found >>~/offered }
    builtin compadd "$@"
  }
  complete-and-leave() { zle complete-word; exit }
  zle -N complete-and-leave && bindkey "^I" complete-and-leave
  PS1=ready:'
: >~/offered
zpty shell zsh -f -i
zpty -w shell 'eval $SETUP'
zpty -r shell screen '*ready:*'
zpty -wn shell "$LINE"$'\t'
zpty -r shell >/dev/null
sort -u ~/offered
