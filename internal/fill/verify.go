package fill

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
	"schai.ru/schai-host/snapshot"
)

// An expectation is what a field must hold once its driver is done. It is checked when the whole form has been filled,
// since a later field may reset an earlier one.
type expectation struct {
	isMet func(now page.Content) bool
	// needsPieces tells that it looks at [page.Content.Pieces], which cost more to read.
	needsPieces bool
	// command is set for a list, which may be a menu of commands.
	command *command
}

func isChecked(checked bool) expectation {
	return expectation{isMet: func(now page.Content) bool { return !now.Mixed && now.Checked == checked }}
}

// hasOptions expects those options of a native list, and no others.
func hasOptions(options []string) expectation {
	return expectation{isMet: func(now page.Content) bool {
		isMissing := func(option string) bool { return !slices.Contains(now.Chosen, option) }
		return len(now.Chosen) <= len(options) && !slices.ContainsFunc(options, isMissing)
	}}
}

// hasValue expects that very spelling.
func hasValue(value string) expectation {
	return expectation{isMet: func(now page.Content) bool { return now.Value == value }}
}

func hasDigits(digits string) expectation {
	return expectation{isMet: func(now page.Content) bool { return values.Digits(now.Value) == digits }}
}

// hasText expects a text in any spelling that [values.Same] allows.
func hasText(words string) expectation {
	return expectation{isMet: func(now page.Content) bool { return values.Same(words, now.Value) }}
}

// hasTextOrCompletion also lets a field complete what was typed, or show earlier choices once it is empty.
func hasTextOrCompletion(words string) expectation {
	return expectation{isMet: func(now page.Content) bool {
		return strings.HasPrefix(text.Fold(now.Value), text.Fold(words)) || values.Same(words, now.Value)
	}}
}

func showsDays(days []values.Moment) expectation {
	return expectation{isMet: func(now page.Content) bool { return values.ShowsDays(now.Value, days...) }}
}

// result is an entry whose driver is done.
type result struct {
	*Entry
	want expectation
}

// verify fails unless each field holds its value. Of two values for one field, the later counts.
func (tab Tab) verify(results []result) error {
	contents, err := tab.readAll(results)
	if err != nil {
		return err
	}
	return tab.judge(results, contents)
}

// judge names every field that does not hold its value.
func (tab Tab) judge(results []result, contents map[snapshot.Node]*page.Content) error {
	var faults []error
	for i, r := range results {
		if slices.ContainsFunc(results[i+1:], func(later result) bool { return later.Node == r.Node }) {
			continue
		}
		w, now := widget{tab, r.Entry}, contents[r.Node]
		if now == nil {
			w.noteReplaced()
		} else if !r.want.isMet(*now) {
			acted, err := w.hasActed(r.want.command, *now)
			if err != nil {
				return err
			}
			if !acted {
				faults = append(faults, w.notKept(r.want.command, *now))
			}
		}
	}
	return Join(faults)
}

// readAll returns what the fields hold now, with one question to each frame. A field that has gone holds nil.
func (tab Tab) readAll(results []result) (map[snapshot.Node]*page.Content, error) {
	byFrame := map[string][]page.ContentQuery{}
	for _, r := range results {
		query := page.ContentQuery{Node: r.InFrame(), Pieces: r.want.needsPieces || r.Kind == page.ListKind}
		byFrame[r.Frame] = append(byFrame[r.Frame], query)
	}
	contents := map[snapshot.Node]*page.Content{}
	for frame, queries := range byFrame {
		read, err := tab.readFrame(frame, queries)
		if err != nil {
			return nil, err
		}
		for i, now := range read {
			contents[target.NodeOf(frame, queries[i].Node)] = now
		}
	}
	return contents, nil
}

// readFrame returns nothing if the frame's document has gone.
func (tab Tab) readFrame(frame string, queries []page.ContentQuery) ([]*page.Content, error) {
	request := page.ReadContentsParams{Nodes: queries, ListensToKeys: tab.ListensToKeys(frame)}
	contents, err := page.ReadContents.Call(tab.Page, frame, request)
	if target.IsGone(err, frame) {
		return nil, nil
	}
	return contents, err
}

func (w widget) noteReplaced() {
	w.replaced = true
	w.Note(w.Lang.F(
		"После ввода страница заменила поле %s: проверьте результат по ней.",
		"After the input the page replaced %s: check the result on the page.", w.Ref))
}

// holding words what a field holds, for an error.
func (w widget) holding(now page.Content) string {
	switch {
	case now.Mixed:
		return "mixed"
	case w.Kind == page.ToggleKind:
		return strconv.FormatBool(now.Checked)
	case len(now.Pieces) > 0:
		return w.Quote(strings.Join(now.Texts(true), ", "))
	}
	return w.Quote(cmp.Or(now.Spoken, now.Value))
}

func (w widget) notTaken(now page.Content) error {
	return w.badValue(
		"Поле %s не приняло значение: в нём %s. Ничего не отправлено. Проверьте формат и подсказки на странице.",
		"%s did not take the value: it holds %s. Nothing was sent. Check the format, and the hints on the page.",
		w.Ref, w.holding(now))
}
