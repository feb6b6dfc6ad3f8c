#!/bin/sh
# Builds all that a release holds, in dist/: dist.sh VERSION
# PLATFORMS narrows the archives, as in PLATFORMS=linux/amd64.
set -eu
cd "$(dirname "$0")/.."

version=$1
platforms=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64}
dist=$PWD/dist
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf "$dist"
mkdir "$dist"

for platform in $platforms; do
	system=${platform%/*}
	arch=${platform#*/}
	name=schai-host-$version-$system-$arch
	echo "$name"
	mkdir "$stage/$name"
	CGO_ENABLED=0 GOOS=$system GOARCH=$arch \
		go build -trimpath -ldflags="-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/schai-host
	cp -R LICENSE README*.md docs "$stage/$name"
	if [ "$system" = windows ]; then
		(cd "$stage" && zip -qrX "$dist/$name.zip" "$name")
	else
		# COPYFILE_DISABLE keeps macOS's tar from adding its ._ files.
		COPYFILE_DISABLE=1 tar -C "$stage" -czf "$dist/$name.tar.gz" "$name"
	fi
done

(cd panel/extension && zip -qrX "$dist/schai-extension-$version.zip" .)
(cd panel/electron && npm pack --silent --pack-destination "$dist")

cd "$dist"
if command -v sha256sum >/dev/null; then
	sha256sum -- * >"$stage/SHA256SUMS"
else
	shasum -a 256 -- * >"$stage/SHA256SUMS"
fi
mv "$stage/SHA256SUMS" .
cat SHA256SUMS
