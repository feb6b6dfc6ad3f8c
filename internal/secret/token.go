package secret

import "strings"

const (
	minRun    = 8  // no shorter run of text can hold a token
	minToken  = 16 // after a known prefix, or a word such as "key"
	minRandom = 24 // with nothing but its randomness to go by
)

// endsRun reports whether c can be in neither an address nor a token.
func endsRun(c byte) bool { return c <= ' ' || c == '"' || c == '<' || c == '>' || c == '`' }

func isTokenByte(c byte) bool  { return isAlnum(c) || c == '_' || c == '-' }
func isBase64Byte(c byte) bool { return isTokenByte(c) || c == '+' || c == '/' }

// findTokens adds the tokens in a text, and the secrets of the addresses written in it.
func findTokens(found spans, s string) spans {
	for i := 0; i < len(s); i++ {
		if s[i] >= 0x80 || endsRun(s[i]) {
			continue
		}
		from, plain := i, true
		for ; i < len(s) && !endsRun(s[i]); i++ {
			plain = plain && s[i] != '/' && s[i] != '=' && s[i] != '%'
		}
		switch {
		case i-from < minRun:
		case plain:
			found = findWords(found, s[:i], from)
		case isAddress(s[from:i]):
			found = findInAddress(found, strings.TrimRight(s[:i], ".,;:!?)]'»"), from, captionBefore(s, from))
		default:
			found = findWords(findInAddress(found, s[:i], from, ""), s[:i], from)
		}
	}
	return found
}

// captionBefore is the words before an address in its line, or the line above one that stands alone.
func captionBefore(s string, at int) string {
	const longest = 160
	return s[startOfLine(s, max(at-1, 0), longest):at]
}

// isAddress reports whether a run of text is an address or a path, in which a random string is usually a public id.
func isAddress(run string) bool {
	host, _, hasPath := strings.Cut(run, "/")
	return hasPath && (host == "" || strings.Contains(host, ".") || strings.Contains(run, "://"))
}

// findWords adds the tokens among the words of s that start at i or later.
func findWords(found spans, s string, i int) spans {
	for ; i < len(s); i++ {
		from := i
		for i < len(s) && isBase64Byte(s[i]) {
			i++
		}
		if i-from < minRun {
			continue
		}
		if end := brandedEnd(s, from, i); end > 0 {
			found, i = found.add(from, end), end
		} else if word := s[from:i]; isRandom(word) || isAnnounced(s[:from], word) {
			i = tokenEnd(s, i)
			found = found.add(from, i)
		}
	}
	return found
}

// tokenEnd follows a token past its dots and its padding.
func tokenEnd(s string, i int) int {
	for i < len(s) && (isTokenByte(s[i]) || s[i] == '.' && i+2 < len(s) && isTokenByte(s[i+2]) && !endsRun(s[i+1])) {
		i++
	}
	for i < len(s) && s[i] == '=' {
		i++
	}
	return i
}

// brandedEnd returns where the token ends whose first word is s[from:to], if its start says what it is. Otherwise 0.
func brandedEnd(s string, from, to int) int {
	word := s[from:to]
	if len(word) < minToken {
		return 0
	}
	isJWT := strings.HasPrefix(word, "eyJ") && strings.HasPrefix(s[to:], ".")
	isAWS := len(word) == 20 && (word[:4] == "AKIA" || word[:4] == "ASIA") && !strings.ContainsAny(word, "-_aeiou")
	isTelegram := len(word) == 35 && word[:2] == "AA" && from > 1 && (s[from-1] == ':' || s[from-1] == 'A')
	if isJWT || isAWS || isTelegram || hasKeyPrefix(word) {
		return tokenEnd(s, to)
	}
	return 0
}

func hasKeyPrefix(word string) bool {
	if strings.HasPrefix(word, "AIza") || strings.HasPrefix(word, "AQVN") {
		return len(word) >= 35
	}
	i := strings.IndexAny(word[:12], "-_")
	switch word[:i+1] {
	case "sk-", "sk_", "rk_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_", "glpat-", "xoxb-", "xoxp-",
		"xoxa-", "xoxs-", "xapp-", "npm_", "pypi-", "hf_", "gsk_",
		"xai-", "dop_", "shpat_", "shpss_", "GOCSPX-", "y0_", "y1_":
		return len(word) >= 20 && isOpaque(word[i+1:])
	}
	return false
}

// isAnnounced reports whether the words before call this one a secret, and it could be one.
func isAnnounced(before, word string) bool {
	if n := len(before) - len("bearer "); n >= 0 && strings.EqualFold(before[n:], "bearer ") {
		return strings.ContainsAny(word, "0123456789") || isOpaque(word)
	}
	if len(word) < minToken {
		return false
	}
	if strings.HasSuffix(before, ": Basic ") {
		return !isPlainWord(word)
	}
	if !isOpaque(word) {
		return false
	}
	before = strings.TrimRight(before[max(0, len(before)-32):], " \n\t:=\"'`«(—–\u00a0")
	for _, verb := range [...]string{" is", " доступа", " API"} {
		before = strings.TrimSuffix(before, verb)
	}
	return endsWithAny(before, "key", "token", "secret", "password", "ключ", "токен", "секрет", "пароль")
}

// endsWithAny ignores case.
func endsWithAny(s string, ends ...string) bool {
	for _, end := range ends {
		if len(s) >= len(end) && strings.EqualFold(s[len(s)-len(end):], end) {
			return true
		}
	}
	return false
}

// findPrivateKeys adds the body of each PEM or PGP private key.
func findPrivateKeys(found spans, s string) spans {
	for i := 0; ; {
		at := strings.Index(s[i:], "PRIVATE KEY")
		if at < 0 {
			return found
		}
		i += at + len("PRIVATE KEY")
		body, ok := strings.CutPrefix(strings.TrimPrefix(s[i:], " BLOCK"), "-----")
		if !ok || !strings.Contains(s[max(0, i-40):i], "BEGIN") {
			continue
		}
		body = strings.TrimLeft(body, " \r\n")
		from := len(s) - len(body)
		for i = from; i < len(s) && !strings.HasPrefix(s[i:], "-----"); i++ {
			if !isBase64Byte(s[i]) && strings.IndexByte(" \t\r\n=:,.\\", s[i]) < 0 {
				break
			}
		}
		if body = strings.TrimRight(s[from:i], " \r\n"); len(body) >= minToken {
			found = found.add(from, from+len(body))
		}
	}
}
