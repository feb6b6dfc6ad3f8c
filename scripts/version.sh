#!/bin/sh
# Prints the version to build into the binary: from the nearest tag such as v1.2.3, or else from the commit.
if tag=$(git describe --tags --match 'v[0-9]*' --dirty 2>/dev/null); then
	echo "${tag#v}"
elif commit=$(git rev-parse --short HEAD 2>/dev/null); then
	echo "dev-$commit"
else
	echo dev
fi
