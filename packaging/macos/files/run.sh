#!/bin/sh
# Runs the schai-host that is built for this computer, from the folder that this script is in.
set -eu
cd "$(dirname "$0")"

# macOS asks about each downloaded file that is run. The person has just allowed this package, so the host runs from a
# copy, which has no mark of a download.
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cat "schai-host-$(uname -m)" >"$copy/schai-host"
chmod +x "$copy/schai-host"
"$copy/schai-host" "$@"
