#!/usr/bin/env bash
# install.sh REPOSITORY: prints the folder that holds `bloodstream`, for the action and the pre-commit hook. It takes
# this version's package from the releases at the address REPOSITORY, and compiles the checkout only if there is none.
set -euo pipefail
checkout=$(cd -- "$(dirname -- "$0")/../.." && pwd)
folder=$checkout/dist/installed
version=$(sed -n 's/^version = "\([^"]*\)".*/\1/p' "$checkout/Cargo.toml")

case $(uname -s) in Darwin) system=darwin ;; MINGW* | MSYS* | CYGWIN*) system=win32 ;; *) system=linux ;; esac
case $(uname -m) in arm64 | aarch64) processor=arm64 ;; x86_64 | amd64) processor=x64 ;; *) processor=other ;; esac
package=${1%.git}/releases/download/v$version/bloodstream-$system-$processor-$version.tgz

if [[ ! -d $folder ]]; then
  # It gets its name only once it is whole.
  mkdir -p "$checkout/dist"
  unfinished=$(mktemp -d "$folder.XXXXXX")
  trap 'rm -rf "$unfinished"' EXIT
  if curl --fail --silent --location --output "$unfinished/package.tgz" -- "$package"; then
    (cd "$unfinished" && tar -xzf package.tgz --strip-components=1 && rm package.tgz)
  elif command -v cargo > /dev/null; then
    cargo install --locked --quiet --path "$checkout" --root "$unfinished" >&2
  else
    echo "error: cannot download $package, and there is no Cargo to build Bloodstream with." >&2
    exit 2
  fi
  mv "$unfinished" "$folder"
fi
echo "$folder/bin"
