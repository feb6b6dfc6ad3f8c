package saved

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// A site confirms a write by stating that something has been done: "Time was logged", «Счёт выставлен». The verbs are
// as many as the things that sites do, so a confirmation is told by its grammar. The words that take one back, or that
// tell of a refusal, are few, and are listed.

var (
	// success is a word that says "done" wherever it stands in a line.
	success = lazily(`^(?:(?:сохранен|добавлен|создан|обновлен|изменен|отправлен|принят|удален|перемещен|` +
		`опубликован|оформлен|выполнен|вставлен|затронут|одобрен|записан|отмечен)[аоы]?|успешно|спасибо|готово|` +
		`success(?:ful(?:ly)?)?|saved|added|created|updated|changed|sent|accepted|deleted|removed|moved|published|` +
		`submitted|inserted|thanks?|done)$`)
	// participle is an English past participle, or a short Russian one. That has a prefix unless it ends in «ован», and
	// never has б, в, м, п or ф before «ен», which tells it from «замена» and «доступен».
	participle = lazily(`^(?:[a-z]{2,}[a-df-z]ed|set|reset|made|paid|sold|put|built|written|withdrawn|` +
		`(?:[а-я]+[ое]ван|(?:[вусо]|за|на|по|пр[иоех]|пере|из|ис|до|ра[зс])[а-я]*` +
		`(?:[ая]н|[^бвмпф]ен|[нз]ят|крыт|нут))[аоы]?)$`)
	// adjunct begins what may follow a predicate. After any other word, a participle only describes a noun.
	adjunct = lazily(`^(?:to|for|from|in|into|on|as|at|and|with|в|во|на|к|из|с|со|для|до|за|по|от|и|как)$`)
	// auxiliary makes a predicate of the participle after it.
	auxiliary = lazily(`^(?:was|were|been|has|have|ve|re|now|был[аои]?)$`)
	// negation says that what follows has not happened, or not just now.
	negation = lazily(`^(?:не|ни|not|t|no|nothing|never|будет|будут|быть|be|being|last|recently|0)$`)
	// condition opens a clause that tells of no fact.
	condition = lazily(`^(?:if|when|once|until|unless|please|если|когда|пока|чтобы)$`)
	// trouble is how sites say that something has not worked.
	trouble = lazily(`(?i)ошибк|из-за сбоя|не удалось|не может|невозможно|неверн|обязательно для|` +
		`уже (?:существует|занят|использ)|\b(?:error|failed|invalid|cannot|already (?:exists|been taken|in use))\b`)
	// refusal is a word of a line that is a confirmation in form only: "Access denied", «Превышен лимит».
	refusal = lazily(`^(?:(?:reject|deni|declin|refus|expir|exceed|requir|lock|block|disabl|prohibit|` +
		`restrict|suspend|interrupt|abort|detect|reach|limit|need|expect|tim|occurr|disconnect)ed|un[a-z]+ed|already|` +
		`but|not|t|only|out|уже|но|не|только|отказ.*|некорректн.*|неправильн.*|обязател.*|` +
		`(?:отклонен|запрещен|превышен|исчерпан|заблокирован|ограничен|прерван|приостановлен|просрочен|обнаружен|` +
		`потерян|разорван|поврежден|занят|достигнут)[аоы]?)$`)
	// standing is a word of a line that says how things always are, as a legend, a view's title and a footer do.
	standing = lazily(`^(?:are|must|can|may|me|my|selected|sorted|rights|права)$`)
	// history marks a line that tells of the past, or a table's row.
	history = lazily(`(?i)назад|\bago\b|\| `)
	// clauseEnd is a sign between two words that parts clauses.
	clauseEnd = lazily(`[.,;:!?—–]`)
)

// lazily compiles an expression on first use, so that the host's start does not pay for it.
func lazily(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func matches(kind func() *regexp.Regexp) func(word) bool {
	return func(w word) bool { return kind().MatchString(w.folded) }
}

// statement is a line of a page, less what it quotes: an item's name may have any words.
type statement struct {
	line  string
	words []word
}

func statementOf(line string) statement {
	line = quoted.ReplaceAllStringFunc(line, func(name string) string { return strings.Repeat("|", len(name)) })
	return statement{line, wordsOf(line)}
}

// signsAfter is what stands between a word and the next.
func (s statement) signsAfter(i int) string {
	if i+1 == len(s.words) {
		return s.line[s.words[i].to:]
	}
	return s.line[s.words[i].to:s.words[i+1].from]
}

// clauseAt gives the first and the last word of a word's clause.
func (s statement) clauseAt(i int) (first, last int) {
	first, last = i, i
	for first > 0 && !clauseEnd().MatchString(s.signsAfter(first-1)) {
		first--
	}
	for last+1 < len(s.words) && !clauseEnd().MatchString(s.signsAfter(last)) {
		last++
	}
	return first, last
}

// asserts reports whether a word is said as a fact: not denied, asked or supposed, nor given as an error's cause.
func (s statement) asserts(i int) bool {
	first, last := s.clauseAt(i)
	return !isNegated(s.words[first:i]) && !slices.ContainsFunc(s.words[first:i], matches(condition)) &&
		!strings.Contains(s.signsAfter(last), "?") && !trouble().MatchString(s.line[:s.words[first].from])
}

// isNegated reports whether the last words of some take back what follows, as in "could not be saved".
func isNegated(before []word) bool {
	const reach = 3
	return slices.ContainsFunc(before[max(len(before)-reach, 0):], matches(negation))
}

// isPredicate tells "Search saved" from "Saved searches", and from a label such as "Saved:".
func (s statement) isPredicate(i int) bool {
	first, last := s.clauseAt(i)
	if i == last {
		return !strings.Contains(s.signsAfter(i), ":")
	}
	return adjunct().MatchString(s.words[i+1].folded) || i > first && auxiliary().MatchString(s.words[i-1].folded)
}

// success is the index of the line's word of success, or -1.
func (s statement) success() int {
	for i, w := range s.words {
		if success().MatchString(w.folded) && s.asserts(i) {
			return i
		}
	}
	return -1
}

// deed is the index of the participle by which the line says that something has been done, or -1. It needs a subject
// before it and a small letter, since a status or a heading has neither: "Closed", "Assigned to me", «Светлана».
func (s statement) deed() int {
	if strings.Contains(s.line, "?") || trouble().MatchString(s.line) ||
		slices.ContainsFunc(s.words, matches(refusal)) || slices.ContainsFunc(s.words, matches(standing)) {
		return -1
	}
	for i, w := range s.words {
		first, _ := s.clauseAt(i)
		if participle().MatchString(w.folded) && i > first && !isCapitalised(w.of(s.line)) &&
			!adjunct().MatchString(s.words[i-1].folded) && s.isPredicate(i) && s.asserts(i) {
			return i
		}
	}
	return -1
}

// onlyConfirms reports whether a line says that something has been done, and names no date and no item's number.
func (s statement) onlyConfirms() bool {
	at := s.success()
	return !hasDigit(s.line) && (at >= 0 && (at > 0 || s.isPredicate(at)) || s.deed() >= 0)
}

// notice is the new line in which the page says that the move has worked, or "".
func (m *move) notice() string {
	const longest = 200
	_, followed := m.link()
	if len(m.after) == 0 || !m.presses() || !m.sent() && (followed || m.searches()) {
		return ""
	}
	lines := m.newLines(m.after[:1])
	if m.sent() {
		lines = m.newLines(m.after)
	}
	lines = slices.DeleteFunc(slices.Concat(m.trace.Notices, lines), func(line string) bool {
		isControl := slices.ContainsFunc(m.after.elements(), func(e snapshot.Element) bool { return e.Name == line })
		return isControl || utf8.RuneCountInString(line) > longest || history().MatchString(line)
	})
	for _, line := range lines {
		if statementOf(line).success() >= 0 {
			return line
		}
	}
	// Grammar alone does not make a write of a click, nor a confirmation of what an earlier page has said too.
	for _, line := range lines {
		if m.sent() && statementOf(line).deed() >= 0 &&
			!strings.Contains(text.Fold(m.earlier.text()), text.Fold(line)) {
			return line
		}
	}
	return ""
}

// phraseOf keeps of a notice the words around the one that confirms, up to anything that may name this run's item.
func (d *deriver) phraseOf(notice string) pattern {
	const reach = 3
	whole := statementOf(notice)
	at := whole.success()
	if at < 0 {
		at = whole.deed()
	}
	plain := masked(whole.line, d.marks(notice, isAny))
	words := wordsOf(plain)
	first := slices.Index(words, whole.words[at])
	if first < 0 {
		return ""
	}
	joins := func(i int) bool { // the word at i and the next
		return strings.TrimSpace(plain[words[i].to:words[i+1].from]) == "" &&
			!hasDigit(words[i].folded+words[i+1].folded) && !isCapitalised(words[i+1].of(plain))
	}
	last := first
	for last+1 < len(words) && last-first < reach && joins(last) {
		last++
	}
	if first == last && first > 0 && joins(first-1) && plain == notice && !hasDigit(notice) {
		first--
	}
	return literally(spanOf(words[first : last+1]).of(plain))
}
