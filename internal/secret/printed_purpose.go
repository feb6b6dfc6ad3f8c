package secret

import "strings"

// A letter may never name its secret, and only say what it is for: "Use 482910 to sign in".

const (
	purposeNouns = `войти, войдите, входа, подтвердить, подтвердите, входу, увійти, sign in, signing in, log in
		logging in, to verify, to confirm, это вы, anmelden, anzumelden, anmeldung, giriş
		iniciar sesión, vous connecter`
	// warningNouns say by themselves that the line has a secret.
	warningNouns = `никому не говор*, никому не сообщ*, никому не называ*, нікому не повідом*, ешкімге
		do not share, don't share, never share, niemandem, kimseyle`
	// credentialNouns head a login with its password.
	credentialNouns = `данные для входа, учётные данные, учетные данные, доступ, доступы, логин, login
		дані для входу, credentials
		sign-in details, zugangsdaten, giriş bilgileri*`
)

// toEnter finds what a line about signing in tells the reader to enter.
func (a announcement) toEnter(found spans) spans {
	line := a.s[a.lineFrom:a.lineTo]
	if !hasDigit(line) {
		return found
	}
	next, _, _ := strings.Cut(strings.TrimLeft(a.s[a.to:a.lineTo], " "), " ")
	if signsIn(line)&toldToEnter == 0 && !equalsAny(next, "with", "using") {
		return found
	}
	return a.unnamed(found)
}

// unnamed finds a word of the noun's line that looks like a code or a password, and is called nothing else.
func (a announcement) unnamed(found spans) spans {
	line := a.s[a.lineFrom:a.lineTo]
	if !hasDigit(line) || signsIn(line)&(ordinaryCode|booking) != 0 {
		return found
	}
	for from, to := range codesIn(a.s, a.lineFrom, a.lineTo) {
		value := a.s[from:to]
		if isDigitCode(value, minCode) && !isYear(value) && !isPartOfOther(a.s, from, to) &&
			!a.isCalledOther(from) && !a.countsThings(from, to) {
			return append(found, span{from, to})
		}
	}
	return a.lastPassword(found, a.lineFrom, a.lineTo)
}

// credentials finds the password in "ivanova / Qw8!zzP1", on the noun's line or the next.
func (a announcement) credentials(found spans) spans {
	text := a.after(160, 1)
	if i := strings.LastIndex(text, " / "); i >= 0 {
		return a.lastPassword(found, a.to+i, a.to+len(text))
	}
	return found
}

func (a announcement) lastPassword(found spans, start, end int) spans {
	var last spans
	for from, to := range wordsIn(a.s, start, end) {
		word := a.s[from:to]
		t := textureOf(word)
		isJumbled := t.digits > 0 && t.lower > 0 && (t.switches >= 2 || strings.ContainsAny(word, "!@#$%^&*"))
		if isJumbled && isMixed(word) && !isPlace(word) && !strings.Contains(word, "/") && !a.isCalledOther(from) {
			last = spans{{from, to}}
		}
	}
	return append(found, last...)
}

// isDigitCode reports whether a word has from so many to eight digits, in like groups or in none.
func isDigitCode(word string, least int) bool {
	return isNumber(strings.NewReplacer(" ", "", "-", "").Replace(word), least, 8) && lookOf(word) == codeLike
}

// countsThings holds for a round number before a word, as in "5000 bonus points".
func (a announcement) countsThings(from, to int) bool {
	return strings.HasSuffix(a.s[from:to], "00") && isSpelled(firstRune(strings.TrimPrefix(a.s[to:], " ")))
}

// isCalledOther reports whether the word before a value makes it a name, a price or the like.
func (a announcement) isCalledOther(from int) bool {
	before := a.s[a.lineFrom:max(from, a.lineFrom)]
	return followsOther(before) && !equalsAny(lastWords(before, 1), "with", "using", "için")
}
