package secret

import "strings"

// findInAddress adds the secrets of the address that is s from start on: credentials, the values of telling
// parameters, and tokens. It reads through percent-encoding, so an address inside another is treated alike.
// The caption is what a person is told of the address: a link's name, or the words before it.
func findInAddress(found spans, s string, start int, caption string) spans {
	var (
		previous string // the word before this one
		lead     byte   // the character between them
		width    int    // of lead
		slashes  int
		proving  bool // the path is one that proves who the visitor is: a reset, a confirmation, an invitation
	)
	for i := start; i < len(s); {
		from := i
		i = skip(s, i, isTokenByte)
		word := s[from:i]
		if word != "" {
			if end := brandedEnd(s, from, i); end > 0 {
				found, i = found.add(from, end), end
			} else if lead == '/' && isPathToken(word, previous, proving, caption) || lead == '#' && isRandom(word) {
				i = tokenEnd(s, i)
				found = found.add(from, i)
			} else if lead == '=' && isValueToken(word, previous, proving, caption) {
				i = valueEnd(s, i, width, secretParameter)
				found = found.add(from, i)
			}
			isHost := slashes == 2 || lead == '.'
			proving = proving || lead != '=' && !isHost && isProvingStep(word) || isHost && word == "hooks"
			previous, slashes = word, 0
		}
		if i == len(s) {
			break
		}
		lead, width = byteAt(s, i)
		i += width
		if slashes++; lead != '/' {
			slashes = 0
		}
		switch {
		case slashes == 2:
			found = findCredentials(found, s, i, width)
		case lead == '=':
			if kind := parameterKind(previous); kind != publicParameter {
				end := valueEnd(s, i, width, kind)
				if isSecretValue(s[i:end], previous, kind, proving) {
					found, i = found.add(i, end), end
				}
			}
		}
	}
	return found
}

// isPathToken reports whether a step of a path lets its holder in.
func isPathToken(step, previous string, proving bool, caption string) bool {
	if len(step) < minToken || !proving && caption == "" || namesPublicThing(previous) {
		return false
	}
	if proving {
		return isOpaque(step)
	}
	return (isHexToken(step) || isRandom(step)) && captionProves(caption)
}

// isValueToken reports whether a parameter's value is a token, whatever its name. Hexadecimal is one only in an address
// that proves who the visitor is. There a bare "id" is the token too, unlike "client_id".
func isValueToken(value, name string, proving bool, caption string) bool {
	if isRandom(value) && !namesPublicID(name) {
		return true
	}
	if !isHexToken(value) || namesPublicID(name) && !equalsAny(name, "id", "uuid", "guid") {
		return false
	}
	return proving || captionProves(caption)
}

func isHexToken(word string) bool {
	isHexOrDash := func(c byte) bool { return isHex(c) || c == '-' }
	return len(word) >= minToken && skip(word, 0, isHexOrDash) == len(word) && isOpaque(word)
}

func captionProves(caption string) bool {
	says := signsIn(caption)
	return says&(provesLink|confirmation|secretName|signingIn) != 0 && says&(ordinaryCode|booking|notKey) == 0
}

// namesPublicThing reports whether the step after this one is the id of something to show.
func namesPublicThing(step string) bool {
	return equalsAny(strings.TrimSuffix(step, "s"), "commit", "blob", "tree", "compare", "order", "product", "item",
		"article", "post", "image", "d", "doc", "file", "message", "thread", "inbox")
}

// findCredentials adds the user and password of the authority that starts at from. Its slashes were width bytes
// each: a character of greater width is encoded once more than they were, and so is data.
func findCredentials(found spans, s string, from, width int) spans {
	at := from
	for i := from; i < len(s); {
		c, w := byteAt(s, i)
		if w <= width && (c == '/' || c == '?' || c == '#') || w < width && c == '&' {
			break
		}
		if c == '@' && w <= width {
			at = i
		}
		i += w
	}
	if at > from {
		return found.add(from, at)
	}
	return found
}

type parameter int

const (
	publicParameter   parameter = iota
	doubtfulParameter           // secret if its value looks it
	secretParameter
)

// valueEnd returns where a parameter's value ends, given the width of its equals sign.
func valueEnd(s string, i, width int, kind parameter) int {
	for i < len(s) {
		c, w := byteAt(s, i)
		if w <= width && (c == '&' || c == '#' || kind == doubtfulParameter && (c == '?' || c == ';')) {
			break
		}
		// A doubtful value may be read again as part of the address, so it must not hold the next parameter.
		if kind == doubtfulParameter && c == '=' {
			return i
		}
		i += w
	}
	return i
}

func parameterKind(name string) parameter {
	last := name[strings.LastIndexAny(name, "_-")+1:]
	switch {
	case endsWithAny(name, "pagetoken", "page_token", "next_token", "nexttoken"):
		return publicParameter
	case endsWithAny(name, "token", "secret", "password", "passwd", "pwd", "passcode", "passphrase", "parol",
		"apikey", "api_key", "api-key", "accesskey", "access_key",
		"secretkey", "secret_key", "private_key", "authkey", "auth_key",
		"signature", "credential", "credentials", "authorization", "assertion", "sessid", "sessionid", "session_id",
		"auth_code", "authcode", "sms_code", "smscode", "otp_code", "reset_code", "oobcode", "verification_code",
		"confirmation_code", "verifier", "samlresponse", "password1", "password2", "password_confirmation",
		"card_number", "cardnumber"),
		equalsAny(last, "pass", "psw", "otp", "totp", "jwt", "sig",
			"csrf", "xsrf", "cvv", "cvc", "cvv2", "cvc2", "bearer"):
		return secretParameter
	case equalsAny(last, "key", "auth", "session", "sid", "ticket",
		"nonce", "hmac", "sign", "hash", "pin", "checkword"),
		equalsAny(name, "code", "state", "access_code", "activation_code",
			"confirm_code", "invite", "invite_code", "reset"):
		return doubtfulParameter
	}
	return publicParameter
}

func isSecretValue(value, name string, kind parameter, proving bool) bool {
	if value == "" || value == Mark || equalsAny(value, "0", "1", "true", "false", "yes", "no") {
		return false
	}
	if kind == secretParameter || len(value) >= 12 && isOpaque(value) {
		return true
	}
	if equalsAny(name, "pin") {
		return isNumber(value, 4, 8)
	}
	return proving && len(value) >= 4 && endsWithAny(name, "code", "key", "ticket", "hash") &&
		strings.ContainsAny(value, "0123456789")
}

// namesPublicID reports whether a parameter of this name says what to show, however random its value.
func namesPublicID(name string) bool {
	return endsWithAny(name, "id", "ids", "cursor", "pagetoken", "page_token", "next_token", "nexttoken") ||
		equalsAny(name, "list", "after", "before", "page", "q",
			"query", "text", "search", "sku", "v", "channel", "file")
}

// isProvingStep reports whether a word of an address says that a token follows.
func isProvingStep(word string) bool {
	if len(word) < 3 || len(word) > 32 {
		return false
	}
	for from := 0; from < len(word); {
		to := skip(word, from, isLetter)
		if equalsAny(word[from:to], "reset", "token", "verify",
			"verification", "confirm", "activate", "activation", "invite",
			"invitation", "magic", "recover", "recovery", "restore",
			"password", "webhook", "webhooks", "hooks", "unsubscribe",
			"auth", "oauth", "callback", "login", "signin", "otp", "forgot", "forgotten", "confirmation", "unlock",
			"validate", "passwordless", "pwd") || isJoinedProvingStep(word[from:to]) {
			return true
		}
		from = to + 1
	}
	return false
}

// isJoinedProvingStep knows the steps that are written as one word: resetPassword, newpass, verifyemail.
func isJoinedProvingStep(word string) bool {
	return len(word) >= len("newpass") && endsWithAny(word, "password", "newpass", "resetpass", "lostpass", "reset",
		"verifyemail", "confirmemail", "magiclink", "autologin")
}

// equalsAny ignores case.
func equalsAny(s string, words ...string) bool {
	for _, word := range words {
		if len(s) == len(word) && strings.EqualFold(s, word) {
			return true
		}
	}
	return false
}
