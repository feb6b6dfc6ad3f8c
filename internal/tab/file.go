package tab

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"mime"
	"net/url"
	"path"
	"strings"
	"time"

	"schai.ru/schai-host/internal/document"
	script "schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/policy"
)

// A file that the agent's step brings lies over the page, until the agent turns back to that. download.go takes the
// files that come over the network, and this file those that a document holds.

// ErrUnfetched means that the browser did not hand a file over, or not in time.
var ErrUnfetched = errors.New("the file could not be fetched")

// File is a document that the browser has fetched. Nothing in it is redacted.
type File struct {
	document.File
	// URL is its address, or the page's if a script has made it. Origin is whose words it holds.
	URL, Origin string
	// Err says why there is no data.
	Err error
	// Unsaved tells that the browser has no copy for the person.
	Unsaved bool
}

// arrival is a file on its way, or one that has come. b.mu guards it.
type arrival struct {
	File

	done bool
	// loader is that of the request, and page that of the page over which it lies.
	loader, page string
	// viewed tells that the browser shows it in place of a page, so that it lies over none.
	viewed bool
	// made is the address of a file that a script has made, and holder the frame that can read it.
	made, holder string
}

// shown reports whether the agent has been given it.
func (a *arrival) shown() bool { return a.page != "" }

// followsStep reports whether what a tab does now comes of the agent's step in this errand, and not of the person's.
// The caller holds b.mu.
func (b *Browser) followsStep(t *tab) bool {
	if v := b.visit; v != nil && v.acted {
		return t == b.current || t.openedIn == v
	}
	isRecent := b.visit != nil || time.Since(b.lastAct) < timeout.AfterAction
	return t == b.current && isRecent && t.stepAt.After(b.begunAt)
}

// arrive makes a file the one that is read next. The caller holds b.mu.
func (b *Browser) arrive(a *arrival) {
	if b.file = a; b.visit != nil {
		b.visit.reacted = true
	}
}

// isMade reports whether an address is that of a file which a script has made.
func isMade(address string) bool {
	return strings.HasPrefix(address, "blob:") || strings.HasPrefix(address, "data:")
}

// madeIn describes a file that a script has made. Its words are those of the nearest frame that has a site. The caller
// holds b.mu.
func (t *tab) madeIn(frameID, name string) File {
	f := t.frames[frameID]
	for f != nil && !strings.HasPrefix(f.url, "http") {
		f = t.frames[f.parent]
	}
	if f == nil {
		f = &frame{url: "about:blank"}
	}
	return File{File: document.File{Name: name}, URL: f.url, Origin: site.Of(f.url).Origin()}
}

// openMade takes the file that the page was kept from showing in a tab, if it is one that the agent reads. Otherwise
// it returns the address, which is refused.
func (v *Visit) openMade(refused string) string {
	b := v.b
	b.mu.Lock()
	refused, v.offered = cmp.Or(refused, v.offered), ""
	t := b.current
	isOurs := t != nil && b.followsStep(t)
	b.mu.Unlock()
	if !isOurs || !isMade(refused) {
		return refused
	}
	data, contentType, err := v.fetchIn("", refused)
	if !document.MayRead("", contentType) {
		return refused
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	file := t.madeIn(t.mainID(), "")
	file.Data, file.Type, file.Err, file.Unsaved = data, contentType, err, true
	b.arrive(&arrival{File: file, done: true})
	return ""
}

// HasNewFile reports whether a file has come that [Visit.File] has not returned yet.
func (v *Visit) HasNewFile() bool {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	return v.b.file != nil && !v.b.file.shown() && !v.b.file.viewed
}

// CloseFile turns back to the page, and reports whether a file lay over it.
func (v *Visit) CloseFile() bool {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	a := v.b.file
	if a == nil || !a.shown() {
		return false
	}
	v.b.file = nil
	return a.page == v.b.current.pageKey()
}

// pageKey is the same for as long as the tab shows one document.
func (t *tab) pageKey() string {
	if t == nil || t.main == nil {
		return "none"
	}
	return t.id + " " + t.main.loader
}

// File returns the file that lies over the page, once it has all come, or else nil.
func (v *Visit) File() (*File, error) {
	b := v.b
	var a *arrival
	err := b.await(v.ctx, func() (bool, time.Time) {
		if a = b.file; a != nil && a.shown() && a.page != b.current.pageKey() {
			a, b.file = nil, nil
		}
		return a == nil || a.done, time.Time{}
	})
	if err != nil || a == nil || a.viewed {
		return nil, err
	}
	if a.made != "" {
		a.Data, a.Type, a.Err = v.fetchIn(a.holder, a.made)
		a.made = ""
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	verdict := b.verdicts.check(a.URL)
	if verdict.Allowed() && b.localAnswers[a.loader] {
		verdict.Rule = policy.LAN
	}
	if !verdict.Allowed() {
		b.file = nil
		return nil, &DeniedError{Verdict: verdict}
	}
	a.page = b.current.pageKey()
	b.dropNotes(Download)
	return &a.File, context.Cause(v.ctx)
}

// ViewedFile returns the PDF that the browser's viewer shows in a frame, which the guard has judged like any other.
func (v *Visit) ViewedFile(frameID, address string) *File {
	address, _, _ = strings.Cut(address, "#")
	v.b.mu.Lock()
	a := v.b.file
	isKept := a != nil && a.viewed && a.done && a.URL == address
	v.b.mu.Unlock()
	if isKept {
		return &a.File
	}
	file := fileAt(address, "", "")
	file.Data, file.Type, file.Err = v.fetchIn(frameID, address)
	return &file
}

// fileAt names a file by its Content-Disposition, or else by its address.
func fileAt(address, disposition, contentType string) File {
	_, parameters, _ := mime.ParseMediaType(disposition)
	name := parameters["filename"]
	if _, loose, found := strings.Cut(disposition, "filename="); name == "" && found { // as many sites write it
		name, _, _ = strings.Cut(loose, ";")
	}
	if parsed, err := url.Parse(address); name == "" && err == nil && !strings.HasSuffix(parsed.Path, "/") {
		name = strings.Trim(path.Base(parsed.Path), ".")
	}
	unescaped, _ := url.PathUnescape(name)
	return File{
		File: document.File{Name: strings.Trim(cmp.Or(unescaped, name), `" `), Type: contentType},
		URL:  address, Origin: site.Of(address).Origin(),
	}
}

// fetchIn has a frame's document fetch a file of its own origin, with no redirect.
func (v *Visit) fetchIn(frameID, address string) (data []byte, contentType string, err error) {
	opened, err := script.OpenFile.Call(v, frameID, address)
	for until := time.Now().Add(timeout.File); err == nil && opened.Found && time.Now().Before(until); {
		var part string
		if part, err = script.ReadFile.Call(v, frameID, len(data) > document.MaxBytes); err != nil {
			break
		}
		if len(data) > document.MaxBytes {
			return nil, opened.Type, document.ErrTooLarge
		}
		if part == "" {
			return data, opened.Type, nil
		}
		data, err = base64.StdEncoding.AppendDecode(data, []byte(part))
	}
	return nil, opened.Type, ErrUnfetched
}
