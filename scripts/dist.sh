#!/bin/sh
# Builds all that a release holds, in dist/: dist.sh VERSION
# PLATFORMS narrows the archives and the installers, as in PLATFORMS=linux/amd64.
# SIGN_WINDOWS and SIGN_MACOS each name a command that signs, in place, the program whose path follows it.
set -eu
cd "$(dirname "$0")/.."

version=$1
platforms=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64}
dist=$PWD/dist
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf "$dist"
mkdir "$dist"

# One package serves both kinds of Mac, so that nobody has to know which theirs is.
mac=schai-setup-$version-macos
add_to_mac_package() {
	[ -d "$stage/$mac" ] || cp -R packaging/macos "$stage/$mac"
	cp "$(dirname "$1")/LICENCES.txt" "$stage/$mac/files"
	cp "$1" "$stage/$mac/files/schai-host-$(echo "$2" | sed s/amd64/x86_64/)"
}

for platform in $platforms; do
	system=${platform%/*}
	arch=${platform#*/}
	name=schai-host-$version-$system-$arch
	echo "$name"
	mkdir "$stage/$name"
	CGO_ENABLED=0 GOOS=$system GOARCH=$arch \
		go build -trimpath -ldflags="-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/schai-host
	case $system in
	windows) ${SIGN_WINDOWS:-:} "$stage/$name/schai-host.exe" ;;
	darwin) ${SIGN_MACOS:-:} "$stage/$name/schai-host" ;;
	esac
	cp -R LICENSE ./*.md docs "$stage/$name"
	GOOS=$system scripts/licences.sh >"$stage/$name/LICENCES.txt"
	if [ "$system" = windows ]; then
		(cd "$stage" && zip -qrX "$dist/$name.zip" "$name")
		scripts/windows-installer.sh "$version" "$arch" "$stage/$name/schai-host.exe" \
			"$dist/schai-setup-$version-windows-$arch.exe"
	else
		# COPYFILE_DISABLE keeps macOS's tar from adding its ._ files.
		COPYFILE_DISABLE=1 tar -C "$stage" -czf "$dist/$name.tar.gz" "$name"
	fi
	[ "$system" != darwin ] || add_to_mac_package "$stage/$name/schai-host" "$arch"
done
[ ! -d "$stage/$mac" ] || (cd "$stage" && zip -qrX "$dist/$mac.zip" "$mac")

(cd panel/extension && zip -qrX "$dist/schai-extension-$version.zip" .)
go run ./packaging/storezip "$version" >"$dist/schai-store-extension-$version.zip"
(cd panel/electron && npm pack --silent --pack-destination "$dist")

cd "$dist"
if command -v sha256sum >/dev/null; then
	sha256sum -- * >"$stage/SHA256SUMS"
else
	shasum -a 256 -- * >"$stage/SHA256SUMS"
fi
mv "$stage/SHA256SUMS" .
cat SHA256SUMS
