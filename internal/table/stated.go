package table

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"schai.ru/schai-host/internal/text"
)

// stated is what a page says of its list's size. A number that it does not give is 0.
type stated struct {
	rows int
	// sure tells that rows is given with the range that the page shows, so that it is this list's.
	sure bool
	// from is the number of the page's first row.
	from        int
	page, pages int
}

var statedForms = sync.OnceValue(func() (forms struct{ span, pages, total, counted, ofPage *regexp.Regexp }) {
	const (
		n     = `(\d{1,3}(?:[ ,.]\d{3})+|\d+)`
		start = `(?:^|[^\d.,:/#№-])`
		end   = `(?:$|[^\d.,:/%]|[.,](?:$|\D))`
		of    = `(?:из|of|/|von|з)`
		to    = ` ?(?:[-–—]|to|по|до) ?`
		nouns = `(?:результат|товар|запис|элемент|объект|строк|позици|объявлени|предложени|ваканси|заказ|задач|` +
			`пис[ье]м|сообщени|result|item|product|record|row|entr[yi]|order|issue|message)\pL*`
	)
	forms.span = regexp.MustCompile(start + n + to + n + `(?: \pL+)?(?: ?` + of + ` ?| \()` + n + end)
	forms.pages = regexp.MustCompile(`(?:страница|стр\.|page|seite) ?` + n + ` ?` + of + ` ?` + n + end)
	forms.total = regexp.MustCompile(`(?:всего|найден[оаы]?|нашлось|total|found)(?: ` + nouns + `)?:? ` + n + end +
		`|` + start + n + ` (?:всего|total|in total)|(?:показан[оыа]?|showing) \d+(?: \pL+)? ` + of + ` ` + n + end)
	forms.counted = regexp.MustCompile(start + n + ` ` + nouns)
	forms.ofPage = regexp.MustCompile(`на страниц|per page|показ(ыв)?ать|выбран|selected|в корзине|in (your )?cart`)
	return forms
})

// statedIn reads the lines around a list, of which the nearest is first.
func statedIn(remarks []string) (s stated) {
	forms := statedForms()
	var total, counted int
	for _, remark := range remarks {
		line := text.Fold(remark)
		for _, sum := range text.Sums(line) {
			line = strings.Replace(line, sum, "¤", 1)
		}
		if n := numbersOf(forms.pages, line); n != nil && s.pages == 0 && n[0] <= n[1] {
			s.page, s.pages = n[0], n[1]
		}
		if n := numbersOf(forms.span, line); n != nil && !s.sure && n[0] <= n[1] && n[1] <= n[2] {
			s.from, s.rows, s.sure = n[0], n[2], true
		}
		if n := numbersOf(forms.total, line); n != nil && total == 0 {
			total = n[0]
		}
		if n := numbersOf(forms.counted, line); n != nil && counted == 0 && !forms.ofPage.MatchString(line) {
			counted = n[0]
		}
	}
	switch {
	case s.sure:
	case total > 0:
		s.rows = total
	default:
		s.rows = counted
	}
	return s
}

func numbersOf(form *regexp.Regexp, line string) (numbers []int) {
	groups := form.FindStringSubmatch(line)
	for _, group := range groups[min(1, len(groups)):] {
		if n, err := strconv.Atoi(strings.NewReplacer(" ", "", ",", "", ".", "").Replace(group)); err == nil {
			numbers = append(numbers, n)
		} else if group != "" {
			return nil
		}
	}
	return numbers
}
