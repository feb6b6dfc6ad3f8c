package settings

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func fileWith(t *testing.T, content string) *File {
	t.Helper()
	t.Setenv("SCHAI_HOST_SETTINGS", filepath.Join(t.TempDir(), "settings.toml"))
	write(t, Path(), content)
	return new(File)
}

func content(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile(Path())
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// doing reads edits such as "set model.name x; remove closed a.com".
func doing(edits string) Edit {
	return func(d *Document, _ Settings) error {
		for edit := range strings.SplitSeq(edits, "; ") {
			switch words := strings.SplitN(edit, " ", 3); words[0] {
			case "set":
				d.Set(words[1], words[2])
			case "on":
				d.Set(words[1], true)
			case "unset":
				d.Unset(words[1])
			case "disable":
				d.Disable(words[1])
			case "add":
				d.Add(words[1], words[2])
			case "remove":
				d.Remove(words[1], func(item string) bool { return item == words[2] })
			}
		}
		return nil
	}
}

func TestAnEditKeepsTheRestOfTheFile(t *testing.T) {
	for _, c := range [][3]string{
		{"", "set model.name x; add closed a.com", "closed = [\"a.com\"]\n\n[model]\nname = \"x\"\n"},
		{"# мои", "add closed a.com; set model.name x", "# мои\nclosed = [\"a.com\"]\n\n[model]\nname = \"x\"\n"},
		{
			"# мои\n\n# ИИ\n[model]", "on lookup; set model.name x",
			"# мои\n\nlookup = true\n\n# ИИ\n[model]\nname = \"x\"",
		},
		{"[model]\n  \"name\"\t= '''old''' # моя\n", "set model.name x", "[model]\n  \"name\"\t= \"x\" # моя\n"},
		{"[model]\nname = 'x'\n", "set model.name x", "[model]\nname = 'x'\n"},
		{"[model]\n", `set model.certificate C:\a`, "[model]\ncertificate = 'C:\\a'\n"},
		{"[model]\n", "set model.name x\"\nopen = 'a", "[model]\nname = \"x\\\"\\nopen = 'a\"\n"},
		{
			"model.name = 'x'\nlookup = false", "set model.api chat; on lookup",
			"model.name = 'x'\nmodel.api = \"chat\"\nlookup = true",
		},
		{"model = {name = 'x', api_key = 'k'} # моя\n", "unset model.name", "model.api_key = 'k' # моя\n"},
		{"model = {\n name = 'x', # моя\n}\n", "set model.name y", "model.name = \"y\"\n# моя\n"},
		{"model = {}\n", "set model.name y", "\n\n[model]\nname = \"y\"\n"},
		{"[model.extra]\nn = 1\n", "set model.name x", "[model.extra]\nn = 1\n\n[model]\nname = \"x\"\n"},
		{
			"[model]\napi_key = 'k' # старый\nname = 'x'\n",
			"unset model.api_key; unset model.name", "[model]\n # старый\n",
		},
		{
			"[model]\n[model.extra]\nstop = [\n'a']\n", "disable model.extra",
			"[model]\n# [model.extra]\n# stop = [\n# 'a']\n",
		},
		{"closed = 'a.com'\n", "add closed b.com", "closed = ['a.com', \"b.com\"]\n"},
		{"closed = 'a.com'\n", "remove closed a.com", ""},
		{"closed = []\n", "add closed a.com; add closed b.com; remove closed b.com", "closed = [\"a.com\"]\n"},
		{"closed = ['a.com', 'b.com', 'a.com',]", "remove closed a.com", "closed = ['b.com', ]"},
		{
			"closed = [\n  'a.com' # почта, [1]\n]\n", "add closed b.com",
			"closed = [\n  'a.com', # почта, [1]\n  \"b.com\",\n]\n",
		},
		{
			"closed = [\n  'a.com',\n  # почта\n  'b.com'\n]\n",
			"remove closed a.com; remove closed b.com", "closed = [\n  # почта\n]\n",
		},
		{"closed = [\n'a.com'\n,'b.com']", "remove closed a.com", "closed = [\n'b.com']"},
		{"#\u00a0а\r\nlookup = false\n", "add closed a.com", "# а\nlookup = false\nclosed = [\"a.com\"]\n"},
		{"# \xec\xee\xe8\n", "add closed münchen.de", "# мои\nclosed = [\"münchen.de\"]\n"},
	} {
		if err := fileWith(t, c[0]).Update(doing(c[1])); err != nil || content(t) != c[2] {
			t.Errorf("%q, %s:\n got %q, %v\nwant %q", c[0], c[1], content(t), err, c[2])
		}
	}
}

func TestAnEditWritesUTF8(t *testing.T) {
	want := strings.NewReplacer(`'qwen3'`, `"другая"`, `example.com"]`, `example.com", "почта.рф"]`).Replace(sample)
	for _, as := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1251,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			saved := func(text string) string {
				encoded, _ := as.NewEncoder().String(strings.ReplaceAll(text, "\n", newline))
				return encoded
			}
			err := fileWith(t, saved(sample)).Update(doing("set model.name другая; add closed почта.рф"))
			if err != nil || content(t) != want {
				t.Errorf("%v, %q: got %q, %v", as, newline, content(t), err)
			}
		}
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	for _, c := range [][3]string{
		{"closed = [", "add closed a.com", "line 1"},
		{sample, "add closed vk", "closes nothing"},
		{sample, "set model.proxy ftp://a", "expected an address"},
		{sample, "set model.scope all", "GIGACHAT_API_B2B"},
	} {
		err := fileWith(t, c[0]).Update(doing(c[1]))
		if err == nil || !strings.Contains(err.Error(), c[2]) || content(t) != c[0] {
			t.Errorf("%s: %v, and the file has %q", c[1], err, content(t))
		}
	}
}

func TestTheFileIsPrivateAndItsLinkAndLockAreRespected(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no file modes")
	}
	f, target := fileWith(t, ""), filepath.Join(t.TempDir(), "dotfile")
	for _, err := range []error{
		os.Rename(Path(), target), os.Chmod(target, 0o644), os.Symlink(target, Path()), f.Update(doing("on lookup")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	beside, _ := filepath.Glob(target + "*")
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o600 || info.Size() == 0 || len(beside) != 1 {
		t.Errorf("got %v, %v among %v", info, err, beside)
	}
	if err := os.Chmod(target, 0o400); err != nil {
		t.Fatal(err)
	}
	err := f.Update(doing("unset lookup"))
	if err == nil || !strings.Contains(err.Error(), "cannot write") || content(t) == "" {
		t.Errorf("a read-only file: %v", err)
	}
}

func TestAFileIsFollowedAndOpensNothingByVanishing(t *testing.T) {
	f := fileWith(t, "")
	for _, site := range []string{"a.com", "b.com"} {
		write(t, Path(), "model.api_key = 'k'\nclosed = '"+site+"'")
		if s, err := f.Read(); err != nil || !slices.Equal(s.Policy.Closed, []string{site}) {
			t.Errorf("got %v, %v", s.Policy, err)
		}
	}
	write(t, Path(), "closed = ")
	if _, err := f.Read(); err == nil {
		t.Error("a broken file was read")
	}
	if err := os.Remove(Path()); err != nil {
		t.Fatal(err)
	}
	if s, err := f.Read(); err != nil || !slices.Equal(s.Policy.Closed, []string{"b.com"}) || s.Model.APIKey != "" {
		t.Errorf("with no file: %+v, %v", s, err)
	}
}

func TestACertificateIsLookedForBesideTheFile(t *testing.T) {
	s, err := fileWith(t, "model.certificate = 'root.pem'").Read()
	if want := filepath.Join(filepath.Dir(Path()), "root.pem"); err != nil || s.Model.Certificate != want {
		t.Errorf("got %s, %v", s.Model.Certificate, err)
	}
}

func TestHostsThatSaveAtOnceLoseNothing(t *testing.T) {
	fileWith(t, "")
	const hosts, changes = 3, 10
	var saving sync.WaitGroup
	for host := range hosts {
		saving.Go(func() {
			var own File
			for n := range changes {
				if err := own.Update(doing(fmt.Sprintf("add closed s%d-%d.example.com", host, n))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	saving.Wait()
	if kept := strings.Count(content(t), "example.com"); kept != hosts*changes {
		t.Errorf("%d of %d changes were kept", kept, hosts*changes)
	}
}

func TestASaveRemovesWhatAKilledSaveLeft(t *testing.T) {
	f := fileWith(t, "")
	write(t, Path()+"."+rand.Text(), "api_key = 'sk")
	write(t, Path()+".BACKUP", "the person's own")
	if err := f.Update(doing("add closed a.com")); err != nil {
		t.Fatal(err)
	}
	if left, _ := filepath.Glob(Path() + ".*"); !slices.Equal(left, []string{Path() + ".BACKUP"}) {
		t.Errorf("beside the file are %v", left)
	}
}
