// Command storezip writes the extension to stdout as the zip that browsers' stores take: storezip VERSION
package main

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"schai.ru/schai-host/panel"
)

// zipEpoch dates every file, so that the same source gives the same zip.
var zipEpoch = time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)

func main() {
	if err := pack(os.Stdout, strings.Join(os.Args[1:], " ")); err != nil {
		log.Fatal(err) //nolint:forbidigo // this is a command's main
	}
}

func pack(w io.Writer, version string) error {
	archive := zip.NewWriter(w)
	err := fs.WalkDir(panel.Extension(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(panel.Extension(), name)
		if err == nil && name == "manifest.json" {
			content, err = storeManifest(content, version)
		}
		if err != nil {
			return err
		}
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: zipEpoch})
		if err == nil {
			_, err = file.Write(content)
		}
		return err
	})
	return cmp.Or(err, archive.Close())
}

// storeManifest drops the key, since a store refuses one and gives an ID of its own, and enters the version.
func storeManifest(unpacked []byte, version string) ([]byte, error) {
	var manifest map[string]any
	if err := json.Unmarshal(unpacked, &manifest); err != nil {
		return nil, err
	}
	numbers, err := storeVersion(version)
	if err != nil {
		return nil, err
	}
	delete(manifest, "key")
	manifest["version"], manifest["version_name"] = numbers, version
	return json.MarshalIndent(manifest, "", "  ")
}

// described is what scripts/version.sh prints near a tag: its numbers, and then perhaps the commits since.
var described = regexp.MustCompile(`^(\d+(?:\.\d+){0,2})(?:-(\d+)-g[0-9a-f]+)?(?:[-+].*)?$`)

// storeVersion gives up to four numbers, which a store wants higher at each upload.
func storeVersion(version string) (string, error) {
	wrong := fmt.Errorf("%q is no version for a store: give one like 1.2.3, with numbers up to 65535", version)
	match := described.FindStringSubmatch(version)
	if match == nil || strings.Trim(match[1]+match[2], "0.") == "" {
		return "", wrong
	}
	numbers := strings.Split(match[1], ".")
	if match[2] != "" {
		numbers = append(numbers, "0", "0")[:3]
		numbers = append(numbers, match[2])
	}
	for i, number := range numbers {
		n, err := strconv.ParseUint(number, 10, 16)
		if err != nil {
			return "", wrong
		}
		numbers[i] = strconv.FormatUint(n, 10) // no leading zeros
	}
	return strings.Join(numbers, "."), nil
}
