package settings

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestAFileInAFormerEncodingIsConvertedOnce(t *testing.T) {
	text := strings.ReplaceAll(sample+"[model.extra]\nuser = 'IDпользователя'\n", "\n", "\r\n")
	for _, former := range []encoding.Encoding{
		charmap.Windows1251,
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		stored, _ := former.NewEncoder().String(text)
		for mode, want := range map[os.FileMode]string{0o600: text, 0o400: stored} {
			f := fileWith(t, stored)
			if err := os.Chmod(Path(), mode); err != nil {
				t.Fatal(err)
			}
			for range 2 {
				s, err := f.Read()
				if err != nil || s.Policy.Closed[0] != "пример.рф" || s.Model.APIKey != apiKey || content(t) != want {
					t.Errorf("%v, mode %o: read %+v, %v, and left %q", former, mode, s.Policy, err, content(t))
				}
			}
		}
	}
}

func TestAFileThatMayBeMisreadIsRefusedAndLeftAlone(t *testing.T) {
	for _, stored := range []string{
		"closed = 'm\xfcnchen.de'",
		"model.name = 'caf\xe9'",
		"# \xe9\nmodel.name = 'первая'",
		"# \xec\xee\xe8\nclosed = [",
		"\x00\x00\x00\x00",
	} {
		_, err := fileWith(t, stored).Read()
		if err == nil || !strings.Contains(err.Error(), "line 1: unknown encoding") || content(t) != stored {
			t.Errorf("%q: %v, and the file has %q", stored, err, content(t))
		}
	}
}
