package snapshot

import (
	"cmp"
	"net/url"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/internal/text"
)

// render writes the view. A page's words stand only in quotes or behind "> ", so none can pass for a line of ours.
func (c *content) render(f fitted) string {
	l := c.Lang
	var view strings.Builder
	say := func(parts ...string) {
		for _, part := range parts {
			view.WriteString(part)
		}
		view.WriteByte('\n')
	}
	say(l.F("Страница: ", "Page: "), quote(c.Title), " ", readable(c.URL))
	for _, note := range c.notes() {
		say("! ", note)
	}
	if !c.Settled {
		say("! ", l.F("Страница ещё меняется или загружается: дождитесь нужного через page_wait.",
			"The page is still changing or loading: use page_wait for what you need."))
	}
	if c.Selection != "" {
		say(l.F("Выделено: ", "Selected: "), quote(c.Selection))
	}
	for _, text := range c.flow(f) {
		say(text)
	}
	if len(f.further) > 0 {
		quoted := make([]string, len(f.further))
		for i, heading := range f.further {
			quoted[i] = quote(heading)
		}
		say(l.F("Другие заголовки: ", "Other headings: "), strings.Join(leading(quoted, maxFurther), ", "))
	}
	if m := f.more; m != nil {
		say(c.leftOut(*m))
	}
	return strings.TrimSuffix(view.String(), "\n")
}

// describe writes an element's line, less its label.
func (c *content) describe(e Element) string {
	l := c.Lang
	text := c.roleName(e) + " " + quote(e.Name)
	if e.Value != "" {
		text += " = " + quote(e.Value)
	}
	if states := c.states(e); len(states) > 0 {
		text += " [" + strings.Join(states, ", ") + "]"
	}
	if e.Context != "" {
		text += l.F(" в ", " in ") + quote(e.Context)
	}
	if target := c.target(e); target != "" {
		text += " → " + target
	}
	if len(e.Options) > 0 {
		options := make([]string, len(e.Options))
		for i, option := range e.Options {
			options[i] = strings.ReplaceAll(escape(option), "|", `\|`)
		}
		text += l.F(", варианты: ", ", options: ") + strings.Join(options, " | ")
	}
	if e.MoreOptions > 0 {
		text += l.F(" (и ещё %d: ищите через find)", " (and %d more: search with find)", e.MoreOptions)
	}
	return text
}

// target says where a link leads, if that is news: to another site, or from a link with no name.
// A link that was sought by name gives its whole address, so that it can be cited.
func (c *content) target(e Element) string {
	if e.Href == "" {
		return ""
	}
	const longest, few = 60, 5
	here, there := site.Of(c.URL), site.Of(e.Href)
	switch {
	case !strings.HasPrefix(e.Href, "http"):
		return text.Shorten(readable(e.Href), longest)
	case c.Sought != "" && c.Matches <= few && strings.Contains(text.Fold(e.Name), text.Fold(c.Sought)):
		return readable(e.Href)
	case there.Name() != here.Name():
		return text.Shorten(readable(there.Name()), longest)
	case e.Name == "":
		return text.Shorten(readable(cmp.Or(there.Rest, "/")), longest)
	}
	return ""
}

// readable decodes the letters of an address: "%D0%B4" costs a model six times as much as "д". It stays one word.
func readable(address string) string {
	var out strings.Builder
	for len(address) > 0 {
		n := 0
		for n+3 <= len(address) && address[n] == '%' && strings.IndexByte("89ABCDEFabcdef", address[n+1]) >= 0 {
			n += 3
		}
		letters, err := url.PathUnescape(address[:n])
		if n > 0 && err == nil && utf8.ValidString(letters) && text.Clean(letters) == letters {
			out.WriteString(letters)
		} else {
			n = max(n, 1)
			out.WriteString(address[:n])
		}
		address = address[n:]
	}
	return strings.ReplaceAll(strings.ReplaceAll(out.String(), " ", "%20"), `"`, "%22")
}
