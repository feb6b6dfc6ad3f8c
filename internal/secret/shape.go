package secret

import "strings"

const minPhrase = 12 // words

// hiddenKind knows only plain tokens: hidden inputs also hold ids, slugs and addresses that the page rightly shows.
func hiddenKind(f *Field) meaning {
	if len(f.Value) < 12 || len(f.Value) > maxValue {
		return 0
	}
	isSecretName := parameterKind(strings.TrimSuffix(f.Name, "]")) == secretParameter
	if isSecretName && isOpaque(f.Value) && !strings.Contains(f.Value, "://") {
		return key
	}
	if namesPublicID(f.Name) {
		return 0
	}
	return shapeOf(f.Value, false)
}

// shapeOf knows a value that is, as a whole, a card number, a token or, in a field of unknown purpose, a recovery
// phrase.
func shapeOf(value string, unknown bool) meaning {
	value = strings.TrimSpace(value)
	if len(value) < minCard || len(value) > maxValue {
		return 0
	}
	if cardEnd(value, 0, false) == len(value) {
		return cardNumber
	}
	found := findWords(nil, value, 0)
	isToken := len(found) == 1 && found[0] == (span{0, len(value)}) && value[0] != '/'
	isPrivateKey := strings.HasPrefix(value, "-----BEGIN") && findPrivateKeys(nil, value) != nil
	if isToken || isPrivateKey || unknown && isRecoveryPhrase(value) {
		return key
	}
	return 0
}

// isRecoveryPhrase knows a wallet's phrase by its form: 12 to 24 short English words, and none that a sentence needs.
func isRecoveryPhrase(value string) bool {
	n := 0
	for word := range strings.FieldsSeq(value) {
		if !isPhraseLike(word) {
			return false
		}
		n++
	}
	return n >= minPhrase && n <= 24 && n%3 == 0
}

func isPhraseLike(word string) bool {
	return len(word) >= 3 && len(word) <= 8 && skip(word, 0, isLower) == len(word) &&
		!equalsAny(word, "the", "and", "for", "with", "are", "was",
			"from", "not", "but", "your", "our", "has", "und", "les")
}
