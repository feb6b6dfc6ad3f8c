#!/bin/sh
# Prints the licences of all that the binary holds, for the system that GOOS names. They must go with every copy of it.
set -eu
cd "$(dirname "$0")/.."

# Go's own licence is that of the golang.org/x modules.
modules=$(go list -deps -f '{{with .Module}}{{.Path}} {{.Dir}}{{end}}' ./cmd/schai-host | sort -u | grep .)
echo "$modules" | while read -r module folder; do
	printf '\n==== %s\n\n' "$module"
	find "$folder/" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
		-exec cat {} + | grep -a '' || { echo "$module has no licence file" >&2 && exit 1; }
done
printf '\n==== '
cat packaging/pdfium-licences.txt
