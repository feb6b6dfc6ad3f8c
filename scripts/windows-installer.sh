#!/bin/sh
# Wraps a built binary in an installer: windows-installer.sh VERSION ARCH BINARY OUT, with absolute paths.
set -eu
cd "$(dirname "$0")/.."

scripts/need.sh makensis
licences=$(mktemp)
trap 'rm -f "$licences"' EXIT
GOOS=windows scripts/licences.sh >"$licences"
makensis -V2 -WX -INPUTCHARSET UTF8 -DVERSION="$1" -DARCH="$2" -DBINARY="$3" -DOUT="$4" \
	-DLICENCES="$licences" -DSIGN="${SIGN_WINDOWS:-}" packaging/windows/installer.nsi
