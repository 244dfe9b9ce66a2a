# shellcheck shell=bash
# Starts a site of one's own from examples/nim.

# new_site DIR [--git URL]
new_site() {
  [[ $# == 1 || ($# == 3 && $2 == --git) ]] || fail "./dev new takes a folder, and perhaps --git URL"
  local folder=$1 name line dependency='^(stringphone.*)path = "\.\./\.\./([^"]*)"(.*)$'
  [[ $folder == /* ]] || folder=$CALLER/$folder
  [[ ! -e $folder || -z $(ls -A "$folder") ]] || fail "$folder exists and is not empty. Name a new folder."
  name=$(basename "$folder" | tr '[:upper:]' '[:lower:]' | LC_ALL=C tr -cs 'a-z0-9' - | sed 's/^-//; s/-$//')
  # Cargo needs a name that starts with a letter, and that no dependency has.
  if [[ $name != [a-z]* ]] || grep -qx "name = \"$name\"" <(grep -v '"nim"\|"sea-battle"\|"tanks"' Cargo.lock); then name=site${name:+-$name}; fi

  mkdir -p "$folder"
  cp -R examples/nim/{src,dev,README.md,.gitignore} Cargo.lock "$folder"
  while IFS= read -r line; do
    if [[ $line == 'name = "nim"' ]]; then
      line="name = \"$name\""
    elif [[ $line =~ $dependency && $# == 3 ]]; then
      line="${BASH_REMATCH[1]}git = \"$3\"${BASH_REMATCH[3]}"
    elif [[ $line =~ $dependency ]]; then
      line="${BASH_REMATCH[1]}path = \"$STRINGPHONE/${BASH_REMATCH[2]}\"${BASH_REMATCH[3]}"
    fi
    printf '%s\n' "$line"
  done <examples/nim/Cargo.toml >"$folder/Cargo.toml"
  sed "s/\"Nim\"/\"$(basename "$folder" | LC_ALL=C tr -d '"\\&/\n')\"/" examples/nim/src/main.rs >"$folder/src/main.rs"
  printf '\n# The site stands alone, wherever its folder is.\n[workspace]\n' >>"$folder/Cargo.toml"
  say "Wrote $folder. Go there and run ./dev play, and then edit src/rules.rs"
}
