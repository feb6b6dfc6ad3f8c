package record

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/policy"
)

// write records one `say` for each text at path, and returns the writer and what the file then holds.
func write(t *testing.T, path string, texts ...string) (*Writer, string) {
	t.Helper()
	w, err := Create(path, Header{Host: "test"})
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range texts {
		w.Add(host.Exchange{Method: "say", Params: []byte(`{"text":` + "\n\"" + text + `"}`), Result: struct{}{}})
	}
	data, err := os.ReadFile(path) // Before Close: a crash must find it all written.
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return w, string(data)
}

func count(text string) (entries, cutAt int, err error) {
	cutAt, err = Read(strings.NewReader(text), lang.EN, func(Header, *Entry) error { entries++; return nil })
	return entries, cutAt, err
}

func TestRecordingIsPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.jsonl")
	if err := os.WriteFile(path, nil, 0o644); err != nil { //nolint:gosec // The mode must not carry over.
		t.Fatal(err)
	}
	write(t, path)
	if info, err := os.Stat(path); err != nil || (runtime.GOOS != "windows" && info.Mode().Perm() != 0o600) {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestNothingIsOverwritten(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "run.jsonl")
	write(t, path, "first")
	write(t, path, "second")
	if w, _ := write(t, path, "third"); filepath.Base(w.Earlier) != "run.2.jsonl" {
		t.Errorf("the earlier recording is said to be %q", w.Earlier)
	}
	if err := os.WriteFile(filepath.Join(dir, "notes.txt"), []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, other := range []string{filepath.Join(dir, "notes.txt"), dir} {
		if _, err := Create(other, Header{}); !errors.Is(err, ErrOtherFile) {
			t.Errorf("%s: got %v", other, err)
		}
	}
	files := map[string]string{
		"run.1.jsonl": "first", "run.2.jsonl": "second", "run.jsonl": "third", "notes.txt": "mine",
	}
	for name, want := range files {
		if data, _ := os.ReadFile(filepath.Join(dir, name)); !strings.Contains(string(data), want) {
			t.Errorf("%s holds %q", name, data)
		}
	}
}

func TestFailureToWriteIsReported(t *testing.T) {
	w, err := Create(filepath.Join(t.TempDir(), "run.jsonl"), Header{})
	if err != nil {
		t.Fatal(err)
	}
	w.Add(host.Exchange{Method: "say", Params: []byte("{"), Result: struct{}{}})
	if w.Close() == nil {
		t.Error("a lost entry went unreported")
	}
}

func TestRecordingCutAnywhereOpens(t *testing.T) {
	_, whole := write(t, filepath.Join(t.TempDir(), "run.jsonl"), "раз", "два", "три")
	for end := strings.Index(whole, "\n"); end < len(whole); end++ {
		wholeLines := strings.Count(whole[:end+1], "\n")
		wantCut := 0
		if whole[end] != '\n' && whole[end-1] != '\n' {
			wantCut = wholeLines + 1
		}
		if entries, cutAt, err := count(whole[:end]); entries != wholeLines-1 || cutAt != wantCut || err != nil {
			t.Fatalf("%q: %d entries, cut at %d, %v", whole[:end], entries, cutAt, err)
		}
	}
}

func TestBadRecordingsAreRefused(t *testing.T) {
	_, whole := write(t, filepath.Join(t.TempDir(), "run.jsonl"), "one", "two")
	for text, want := range map[string]string{
		"\n":                    "empty",
		`{"tool": "page_read"}`: "not a schai-host recording",
		`{"format":"schai-host-recording","version":7,"host":{}}`: "version 7",
		strings.Replace(whole, `"one"`, `"one`, 1):                "line 2 is damaged",
		strings.Replace(whole, "two", "\xe4\xe2\xe0", 1):          "line 3 is not UTF-8",
		whole + "{}": "line 4 is damaged",
		`{"format":"schai-host-recording","version":"1"}`: "header is damaged",
		whole + whole: "another recording starts at line 4",
	} {
		if _, _, err := count(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestVerdictsAreJudgedAgain(t *testing.T) {
	header := Header{AllowOrigins: []string{"http://localhost:3000"}}
	const shop = "https://shop.example.com"
	for verdict, want := range map[actions.Verdict]string{
		{Address: shop + "/"}:                             "",
		{Address: "http://localhost:3000/app"}:            "",
		{Address: shop, Rule: policy.LAN, Resolved: true}: "",
		{Address: shop, Rule: policy.User}:                "",
		{Address: shop, Rule: policy.Bank}:                "+guard: allow " + shop,
		{Address: "https://sberbank.ru/", Resolved: true}: "+guard: bank https://sberbank.ru/",
	} {
		got, err := new(Checker).Check(header, &Entry{Trace: actions.Trace{Verdicts: []actions.Verdict{verdict}}})
		if err != nil || !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%+v: got %q, %v", verdict, got, err)
		}
	}
}

func TestAFailureToWriteIsToldOnceAndAtOnce(t *testing.T) {
	w, err := Create(filepath.Join(t.TempDir(), "run.jsonl"), Header{})
	if err != nil {
		t.Fatal(err)
	}
	told := 0
	w.OnFailure = func(error) { told++ }
	_ = w.file.Close()
	for range 2 {
		if w.Add(host.Exchange{Method: "stop"}); told != 1 {
			t.Fatalf("told %d times", told)
		}
	}
}
