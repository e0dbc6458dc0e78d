#!/usr/bin/env bash
# The pre-commit hook. pre-commit has cloned this repository, so its origin is where the releases are.
set -euo pipefail
here=$(dirname -- "$0")
# In a hook, Git's variables point to the repository that is being committed to.
origin=$(git config --file "$here/../../.git/config" remote.origin.url | sed -E 's#^(ssh://)?git@([^:/]+)[:/]#https://\2/#')
folder=$(bash "$here/install.sh" "$origin")
exec "$folder/bloodstream" "$@"
