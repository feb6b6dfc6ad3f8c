package script

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

const (
	// defaultWait is how long an element or a text is waited for, in milliseconds, unless the step says.
	defaultWait = 5000
	// mostParts bounds the search through a page that keeps growing.
	mostParts = 500
)

// searches reports whether the step names any element otherwise than by its label.
func (s Step) searches() bool {
	return slices.ContainsFunc(s.targets(), func(t *Target) bool { return t.Label == "" })
}

// resolve returns a step's args as the protocol takes them: with labels, and with a number for an offset.
func (p *Player) resolve(ctx context.Context, step Step) (_ Args, err error) {
	locate := p.locate
	if p.Mode == Literal {
		locate = p.recall
	}
	args := step.Args.relabelled(actions.Params(step.Tool), func(given any) any {
		target, ok := given.(*Target)
		if !ok {
			return given
		}
		found := snapshot.Element{Ref: target.Label}
		if found.Ref == "" && step.Tool == Open {
			found = p.earlierLink(target)
		}
		if found.Ref == "" && err == nil {
			found, err = locate(ctx, target)
		}
		return found.Ref
	})
	if args["offset"] == More && p.next == nil {
		return nil, p.unmet("в последнем ответе не было продолжения", "the last view left nothing more to read")
	} else if args["offset"] == More {
		maps.Copy(args, p.next)
	}
	return args, err
}

// recall finds the element that t describes in the replies so far, the newest first.
func (p *Player) recall(_ context.Context, t *Target) (snapshot.Element, error) {
	for _, reply := range slices.Backward(p.replies) {
		if found, ok := t.nth(t.matches(reply.elements, p.Mode)); ok && (t.From == nil || *t.From == reply.step) {
			return found, nil
		}
	}
	return snapshot.Element{}, p.unmet("ни в одном ответе не было элемента %s", "no reply has listed an element %s", t)
}

// locate finds the one element that t describes, anywhere on the page. It never guesses between two.
func (p *Player) locate(ctx context.Context, t *Target) (snapshot.Element, error) {
	if p.current == nil {
		if _, failure := p.call(ctx, Read, Args{}); failure != nil {
			return snapshot.Element{}, failure
		}
	}
	if found, ok := t.inView(p.current.Snapshot); ok {
		return found, nil
	}
	matches, err := p.search(ctx, t)
	if err == nil && len(matches) == 0 && t.Name != "" {
		if _, failure := p.call(ctx, Wait, Args{"element": t.Name, "timeout_ms": defaultWait}); failure == nil {
			matches, err = p.search(ctx, t)
		} else if failure.Code != actions.Timeout {
			err = failure
		}
	}
	found, ok := t.pick(matches)
	switch {
	case err != nil:
		return found, err
	case ok:
		return found, nil
	case len(matches) == 0:
		return found, p.unmet("на странице нет элемента %s", "the page has no element %s", t)
	case t.Nth != nil:
		return found, p.unmet("нет элемента %s: подходящих всего %d, а nth считается от 0",
			"there is no %s: only %d match, and nth counts from 0", t, len(matches))
	}
	return found, p.unmet(
		"под %s подходят несколько элементов (%d); уточните role, context (--in) или nth:%s",
		"%s fits several elements (%d); narrow it with role, context (--in) or nth:%s",
		t, len(matches), listing(matches))
}

// inView saves the search when a view is enough: it lists every element of the page, or it has one of
// just that name and context. An element with no context has no namesake.
func (t *Target) inView(view snapshot.Snapshot) (snapshot.Element, bool) {
	found, ok := t.pick(t.matches(view.Elements, Searching))
	if view.More == nil || view.More.Elements == 0 {
		return found, ok
	}
	return found, ok && t.Nth == nil &&
		text.Fold(found.Name) == text.Fold(t.Name) && text.Fold(found.Context) == text.Fold(t.Context)
}

// search reads as much of the page as can hold a match, and returns the best matches.
func (p *Player) search(ctx context.Context, t *Target) ([]snapshot.Element, error) {
	if t.Name != "" && t.Nth == nil {
		elements, err := p.readAll(ctx, t.Name)
		if matches := t.matches(elements, Searching); err != nil || len(matches) > 0 {
			return matches, err
		}
	}
	elements, err := p.readAll(ctx, "")
	if matches := t.matches(elements, Searching); err != nil || len(matches) > 0 || t.Context == "" {
		return matches, err
	}
	return p.searchLone(ctx, t, elements)
}

// searchLone looks among the elements that have no namesake. Only a search for its whole name gives the row of one.
func (p *Player) searchLone(ctx context.Context, t *Target, all []snapshot.Element) ([]snapshot.Element, error) {
	const most = 20
	anywhere := *t
	anywhere.Context = ""
	var placed []snapshot.Element
	for _, e := range anywhere.matches(all, Searching) {
		if e.Context != "" || e.Name == "" {
			continue
		}
		found, err := p.readAll(ctx, e.Name)
		if err != nil || len(placed) == most {
			return nil, err
		}
		if i := indexOf(found, e.Ref); i >= 0 {
			placed = append(placed, found[i])
		}
	}
	return t.matches(placed, Searching), nil
}

// readAll lists every element of the page, or of its matches for find, once.
func (p *Player) readAll(ctx context.Context, find string) ([]snapshot.Element, error) {
	var elements []snapshot.Element
	seen := map[string]bool{}
	args := Args{"find": find}
	for range mostParts {
		page, failure := p.call(ctx, Read, args)
		if failure != nil {
			return nil, failure
		}
		for _, e := range page.Snapshot.Elements {
			if !seen[e.Ref] {
				seen[e.Ref] = true
				elements = append(elements, e)
			}
		}
		more := page.Snapshot.More
		if more == nil || more.Elements == 0 {
			break
		}
		args["offset"] = more.Offset
	}
	return elements, nil
}

func listing(elements []snapshot.Element) string {
	const shown = 5
	var out strings.Builder
	for _, e := range elements[:min(shown, len(elements))] {
		fmt.Fprintf(&out, "\n  %s %s", e.Ref, Describing(e))
	}
	if len(elements) > shown {
		out.WriteString("\n  …")
	}
	return out.String()
}
