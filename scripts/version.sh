#!/bin/sh
# Prints the version to build into the binary: from the nearest tag such as v1.2.3, or else the changelog's top entry.
set -eu
cd "$(dirname "$0")/.."

# Sources that were unpacked inside another repository must not take its tags.
if [ -e .git ] && tag=$(git describe --tags --match 'v[0-9]*' --dirty 2>/dev/null); then
	echo "${tag#v}"
elif ! sed -n 's/^## \([0-9][0-9A-Za-z.-]*\).*/\1/p' CHANGELOG.md | head -n 1 | grep .; then
	echo 'CHANGELOG.md has no heading such as "## 1.2.3".' >&2
	exit 1
fi
