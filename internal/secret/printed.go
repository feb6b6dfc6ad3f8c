package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A secret that a page prints has no look of its own. It is known by the words that announce it.

// cues are parts of those words, in the cases that they are written in. Only the text around one is read with care.
var cues = []string{
	"код", "Код", "КОД", "code", "Code", "CODE", "арол", "АРОЛ", "assw", "ASSW", "assphr", "люч", "key", "Key", "KEY", "oken", "окен", "OKEN",
	"ecret", "екрет", "ECRET", "фраз", "Фраз", "hrase", "PIN", "ПИН", "Пин", "пин-", "OTP", "eed", "nemonic", "немонич",
}

type printedPatterns struct {
	codeCue, proof, ordinary, code, passwordCue, backupCue, backup, keyCue, notKey, grouped, hex, phraseCue, word *regexp.Regexp
}

var printed = sync.OnceValue(func() (p printedPatterns) {
	for pattern, source := range map[**regexp.Regexp]string{
		&p.codeCue: `(?i)(^|\PL)(код(ом)?|code|passcode|otp|pin|пин|одноразовый пароль|one.time password)(\PL|$)`,
		&p.proof: `(?i)подтвер|вход|войти|авториз|аутентиф|провероч|проверки|верифик|одноразов|безопасност|доступа|восстановл|сброс|активац|смс|sms|не сообщ|не говорите|не передав|ваш код|введите|` +
			`verif|log.?in|sign.?in|security|one.time|confirm(ation)? (code|your)|auth|2fa|two.factor|passcode|otp|\bpin\b|пин|access code|reset|recover|do not share|don.t share|never share|your (\w+ )?code|enter (the|this)`,
		&p.ordinary: `(?i)^(промо|promo|coupon|discount|referral|pick.?up|collection|locker|tracking|error|status|zip|postal|product|booking|source|area|country|штрих|qr|исходн)\S*[ -]?$|` +
			`^ ?(для |на )?(получени|выдачи|постамат|ячейк|товара|ошибк|заказа|брони|заявки|подразделени|города|страны|скидк|домофон|оквэд|отслежив|to collect|for (pick|collect))`,
		&p.code:        `\b(\d{3}[ -]\d{3}|\d{4}[ -]\d{4}|\d( \d){3,7}|[A-Z]-\d{4,8}|[A-Z\d]{3,5}-[A-Z\d]{3,5}|[A-Z\d]{4,10})\b`,
		&p.passwordCue: `(?i)(?:^|\PL)(?:парол[ьея]м?|password|passphrase|passcode)(?:(?: [\pL-]+){0,4}?(?: ?[:=|—–] ?| is:? | - |:?\n)| )[\s«"']*([a-z]{4}(?:[ -][a-z]{4}){3}\b|[!-~]{4,64})`,
		&p.backupCue:   `(?i)(резервны|запасны|одноразовы)\pL* (код|парол)|код\pL* восстановления|(backup|recovery|scratch|emergency) (codes?|key)|ключ восстановления`,
		&p.backup:      `\b[A-Za-z\d]{3,6}(-[A-Za-z\d]{3,6}){1,7}\b|\b\d{4,5} \d{4,5}\b|\b[A-Za-z\d]{6,16}\b`,
		&p.keyCue:      `(?i)(^|\PL)(ключ|токен|секрет|key|token|secret|api.?key|парол|password)\pL{0,2}(\PL|$)`,
		&p.notKey:      `(?i)публичн|открыт|отпечат|коммит|хеш|хэш|public|fingerprint|commit|hash|sha\d|md5|checksum|\bu?u?id\b|идентификатор|name|назван|имя|созда|creat|expir|срок`,
		&p.grouped:     `\b([A-Z2-7]{4}[ -]?){4,16}\b|\b([a-z2-7]{4} ){3,15}[a-z2-7]{4}\b`,
		&p.hex:         `\b([\da-fA-F]{20,}|[\da-fA-F]{8}(-[\da-fA-F]{4}){3}-[\da-fA-F]{12})\b`,
		&p.phraseCue:   `(?i)фраз\pL* (для )?восстановл|(секретн|сид|seed|мнемоническ)\pL*.?фраз|(recovery|seed|secret|backup) (phrase|words)|mnemonic|\bseed\b`,
		&p.word:        `\pL+`,
	} {
		*pattern = regexp.MustCompile(source)
	}
	return p
})

// findPrinted adds the secrets that the words around them announce.
func findPrinted(found spans, s string) spans {
	var starts []int // of the lines that have a cue
	for _, cue := range cues {
		for at := 0; ; {
			i := strings.Index(s[at:], cue)
			if i < 0 {
				break
			}
			starts = append(starts, max(strings.LastIndexByte(s[max(at+i-400, 0):at+i], '\n')+1, 0)+max(at+i-400, 0))
			at = endOfLine(s, at+i, 400)
		}
	}
	slices.Sort(starts)
	for _, from := range slices.Compact(starts) {
		l := cuedLine{s, from, endOfLine(s, from, 1000), printed()}
		folded := foldCase(l.after(0, 1200, 1))
		for _, kind := range printedKinds {
			if containsAny(folded, kind.stems...) {
				found = kind.find(l, found)
			}
		}
	}
	return found
}

// printedKinds are the kinds of secret, each with stems of which every match of its cue has one. Patterns are slow on prose.
var printedKinds = []struct {
	find  func(cuedLine, spans) spans
	stems []string
}{
	{cuedLine.codes, codeStems},
	{cuedLine.passwords, passwordStems},
	{cuedLine.backups, backupStems},
	{cuedLine.keys, slices.Concat(keyStems, codeStems)},
	{cuedLine.column, keyStems},
	{cuedLine.phrase, phraseStems},
}

var (
	codeStems     = []string{"код", "code", "otp", "pin", "пин", "парол", "password"}
	keyStems      = []string{"ключ", "токен", "секрет", "key", "token", "secret", "парол", "password"}
	passwordStems = []string{"парол", "pass"}
	backupStems   = []string{"резервн", "запасн", "одноразов", "восстановлен", "backup", "recovery", "scratch", "emergency"}
	phraseStems   = []string{"фраз", "phrase", "words", "mnemonic", "seed"}
)

// foldCase also joins the rare letters that a pattern takes for one, such as ſ and s.
func foldCase(s string) string { return strings.ToLower(strings.ToUpper(s)) }

func endOfLine(s string, from, most int) int {
	end := min(from+most, len(s))
	if i := strings.IndexByte(s[from:end], '\n'); i >= 0 {
		return from + i
	}
	return end
}

// cuedLine is a line of a text that has a cue.
type cuedLine struct {
	s        string
	from, to int
	printedPatterns
}

// after is the text that follows a place in the line, as far as so many bytes and further lines.
func (l cuedLine) after(at, bytes, lines int) string {
	end := l.to
	for ; lines > 0 && end < len(l.s); lines-- {
		end = endOfLine(l.s, end+1, bytes)
	}
	return l.s[min(l.from+at, end):min(l.from+at+bytes, end)]
}

func hasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }

// codes finds the one-time code that stands nearest to the word for one.
func (l cuedLine) codes(found spans) spans {
	line := l.s[l.from:l.to]
	for _, cue := range l.codeCue.FindAllStringSubmatchIndex(line, -1) {
		start, end := cue[4], cue[5]
		words := strings.Fields(line[:start])
		if len(words) > 0 && l.ordinary.MatchString(words[len(words)-1]) || l.ordinary.MatchString(line[end:]) ||
			!l.proof.MatchString(l.s[max(l.from+start-120, 0):min(l.from+end+160, len(l.s))]) {
			continue
		}
		before, following := line[max(start-70, 0):start], l.after(end, 200, 3)
		isBefore := func(at []int) bool {
			between := before[at[1]:]
			return l.isCode(l.from+start-len(before), at) && (strings.ContainsAny(between, "—–-") || strings.HasPrefix(between, " is ")) && !strings.ContainsAny(between, ".|")
		}
		isAfter := func(at []int) bool {
			between, rest := following[:at[0]], following[at[1]:]
			alone := strings.HasSuffix(between, "\n") && (rest == "" || rest[0] == '\n')
			return l.isCode(l.from+end, at) && (alone || !strings.Contains(between, "\n") && !strings.Contains(between, ". ") && len(between) < 110)
		}
		if all := l.code.FindAllStringIndex(before, -1); slices.ContainsFunc(all, isBefore) {
			at := all[slices.IndexFunc(all, isBefore)]
			found = append(found, span{l.from + start - len(before) + at[0], l.from + start - len(before) + at[1]})
		} else if all := l.code.FindAllStringIndex(following, -1); slices.ContainsFunc(all, isAfter) {
			at := all[slices.IndexFunc(all, isAfter)]
			found = append(found, span{l.from + end + at[0], l.from + end + at[1]})
		}
	}
	return found
}

// isCode is false for a word, and for a number that is a part of a date, a time, a price, a phone's or an order's.
func (l cuedLine) isCode(offset int, at []int) bool {
	before, text, after := l.s[:offset+at[0]], l.s[offset+at[0]:offset+at[1]], l.s[offset+at[1]:]
	before, isYear := strings.TrimRight(before, " "), len(text) == 4 && (text[:2] == "20" || text[:2] == "19")
	joined := len(after) > 1 && strings.ContainsRune(".:/,-", rune(after[0])) && isDigit(after[1]) || len(before) > 1 && strings.ContainsRune(".:/,-)", rune(before[len(before)-1])) && isDigit(before[len(before)-2])
	measured := slices.ContainsFunc([]string{"₽", "руб", "$", "€", "г.", "год"}, func(unit string) bool { return strings.HasPrefix(strings.TrimLeft(after, " "), unit) })
	return hasDigit(text) && !joined && !measured && (!isYear || strings.HasSuffix(before, ":")) &&
		!endsWithAny(before, "№", "#", "$", "+", "•", "*", "заказ", "заказа", "order", "номер", "in", "на") && (before == "" || !isDigit(before[len(before)-1]))
}

func (l cuedLine) passwords(found spans) spans {
	text := l.after(0, 1200, 1)
	for _, at := range l.passwordCue.FindAllStringSubmatchIndex(text, -1) {
		value := strings.TrimRight(text[at[2]:at[3]], `.,;"')`)
		lead, rest := strings.TrimRight(text[at[0]:at[2]], ` "'«`), text[at[3]:]
		stated := strings.HasSuffix(lead, ":") && (rest == "" || rest[0] == '\n') && value == strings.ToLower(value) &&
			!equalsAny(value, "required", "optional", "none", "hidden", "weak", "strong", "enabled", "disabled", "changed", "never")
		mixed := strings.ContainsFunc(value, unicode.IsLetter) && (hasDigit(value) || strings.ContainsAny(value, "!@#$%^&*_") || !isPlainWord(value) && !strings.ContainsAny(value, "-/?"))
		numeric := strings.Trim(value, "0123456789") == "" && len(value) >= 5 && (strings.HasSuffix(lead, ":") || strings.HasSuffix(lead, "is") || strings.HasSuffix(lead, "—"))
		isPlace := strings.Contains(value, "://") || strings.Contains(value, "@") && strings.Contains(value, ".") || strings.HasSuffix(value, ":")
		announced := !strings.HasSuffix(text[:at[2]], " ") || strings.ContainsAny(lead, ":=|—–-") || strings.HasSuffix(lead, " is") || strings.Count(lead, " ") <= 1 && len(value) >= 8
		if at[0] <= l.to-l.from && announced && !isPlace && (stated || mixed && len(value) >= 6 || numeric || len(value) == len("abcd efgh ijkl mnop") && strings.Contains(lead, ":") && value[4] == value[9]) {
			found = append(found, span{l.from + at[2], l.from + at[2] + len(value)})
		}
	}
	return found
}

// backups finds three or more codes of one length after their heading, or one long key.
func (l cuedLine) backups(found spans) spans {
	cue := l.backupCue.FindStringIndex(l.s[l.from:l.to])
	if cue == nil {
		return found
	}
	text, byLength := l.after(cue[1], 1200, 24), map[int]spans{}
	for _, at := range l.backup.FindAllStringIndex(text, -1) {
		if code := text[at[0]:at[1]]; hasDigit(code) && strings.Count(code, "-") != 2 || len(code) > 12 && (hasDigit(code) || code == strings.ToUpper(code)) || len(code) > 9 && code[len(code)/2] == '-' {
			byLength[len(code)] = append(byLength[len(code)], span{l.from + cue[1] + at[0], l.from + cue[1] + at[1]})
		}
	}
	for length, codes := range byLength {
		if len(codes) >= 3 || length >= len("ABCD-EFGH-IJKL-MNOP") {
			found = append(found, codes...)
		}
	}
	return found
}

// keys finds an authenticator's key in its groups, and a hexadecimal one, soon after the word for a key.
func (l cuedLine) keys(found spans) spans {
	line := l.s[l.from:l.to]
	cue := l.keyCue.FindStringIndex(line)
	if cue == nil {
		cue = l.codeCue.FindStringIndex(line)
	}
	if cue == nil || strings.Count(line, "|") > 1 {
		return found
	}
	text := l.after(cue[0], 320, 3)
	for _, at := range l.grouped.FindAllStringIndex(text, -1) {
		if key := strings.TrimRight(text[at[0]:at[1]], " -"); hasDigit(key) && strings.ContainsFunc(key, unicode.IsLetter) || key == strings.ToUpper(key) && len(key) >= 32 && !hasDigit(key) {
			found = append(found, span{l.from + cue[0] + at[0], l.from + cue[0] + at[0] + len(key)})
		}
	}
	if at := l.hex.FindStringIndex(text); at != nil && l.keyCue.MatchString(line) && !l.notKey.MatchString(line[max(cue[0]-24, 0):cue[0]]+" "+text[:at[0]]) && !strings.HasSuffix(text[:at[0]], "/") {
		found = append(found, span{l.from + cue[0] + at[0], l.from + cue[0] + at[1]})
	}
	return found
}

// column finds the cells under a header that names a key or a password.
func (l cuedLine) column(found spans) spans {
	headers := strings.Split(l.s[l.from:l.to], "|")
	for n, header := range headers {
		if len(headers) < 2 || len(header) > 60 || !l.keyCue.MatchString(header) || l.notKey.MatchString(header) {
			continue
		}
		least := minToken
		if strings.Contains(header, "арол") || strings.Contains(header, "assw") {
			least = minValue
		}
		for from := l.to + 1; from < len(l.s); {
			to := endOfLine(l.s, from, 4000)
			cells := strings.Split(l.s[from:to], "|")
			if len(cells) <= max(n, 1) {
				break
			}
			if cell, _, _ := strings.Cut(strings.TrimSpace(cells[n]), " "); len(cell) >= least && hasDigit(cell) && strings.ContainsFunc(cell, unicode.IsLetter) && strings.IndexFunc(cell, func(r rune) bool { return r > unicode.MaxASCII }) < 0 {
				start := from + len(strings.Join(cells[:n], "|"))
				start += strings.Index(l.s[start:], cell)
				found = append(found, span{start, start + len(cell)})
			}
			from = to + 1
		}
	}
	return found
}

// phrase finds a wallet's words after their heading, however they are numbered and laid out.
func (l cuedLine) phrase(found spans) spans {
	cue := l.phraseCue.FindStringIndex(l.s[l.from:l.to])
	if cue == nil {
		return found
	}
	text := l.after(cue[1], 1200, 60)
	var run spans
	for _, at := range append(l.word.FindAllStringIndex(text, -1), []int{0, 0}) {
		if isPhraseLike(text[at[0]:at[1]]) {
			run = append(run, span{l.from + cue[1] + at[0], l.from + cue[1] + at[1]})
			continue
		}
		if len(run) >= minPhrase {
			found = append(found, span{run[0].from, run[len(run)-1].to})
		}
		run = nil
	}
	return found
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}
