#!/bin/sh
# Plays each script in testdata/apps in a real application, and then asks the application's own data with the
# script's .check. It needs root on Debian 12: the applications come from apt, npm and conda-forge.
set -eu
apps=testdata/apps/real-apps
log=$(mktemp)
SCHAI_HOST="$PWD/bin/schai-host"
"$apps" up >"$log" 2>&1 &
up=$!
trap 'kill "$up" 2>/dev/null; wait "$up"; rm -f "$log"' EXIT
until grep -q '^ready' "$log"; do
	kill -0 "$up" 2>/dev/null || { cat "$log" >&2; exit 1; }
	sleep 1
done
address=$(grep -o 'http://127.0.0.1:[0-9]*' "$log")

failed=0
for script in testdata/apps/*.txt; do
	if nsenter -n -t "$up" "$SCHAI_HOST" run --quiet --lang ru --cdp "$address" "$script" &&
		"$apps" "do" "sh ($(cat "${script%.txt}.check")) && echo holds" | grep -x holds >/dev/null; then
		echo "ok   $script"
	else
		echo "FAIL $script"
		failed=1
	fi
	"$apps" "do" reset >/dev/null
done
exit "$failed"
