package consent

import (
	"slices"
	"strings"
	"unicode/utf8"
)

var functionWords = strings.Fields(`и в во на с со для по из от до к о у за не или без а
	the a an and or for of in on to with at by from`)

// addressWords are those that the subdomains, paths and parameters of any site have.
var addressWords = strings.Fields(`www m ru en search q query text s k keyword keywords term find catalog
	catalogue category categories product products item items goods shop store market cart basket checkout order
	orders account profile settings my login news blog article articles wiki w index php html htm aspx page p sort
	price asc desc popular rating new sale all list results result filter from to min max lang hl about contact
	contacts help faq support delivery reviews inbox mail maps map images video watch docs home main title type true
	false poisk katalog wd searchtext calendar disk drive translate weather pogoda action task do id compose edit
	view create issues projects user users admin dashboard files start issue project pull pulls merge requests
	milestones labels releases branches commits tags tree blob src branch master repo repos explore activity boards
	tasks tickets time entries reports report documents notes notifications messages folders addressbook sent drafts
	archive trash events day week month post posts pages comments media upload library options general preferences
	history revisions diff recent changes special add show details overview status state open closed assigned author
	database db table sql structure browse route lab notebooks wishlists addresses accounts wp v app api me set
	assignee owner mine latest today unread draft published pending approved moderated done by group per limit offset
	tab section mode name doku cgi jsp crm erp portal intranet cloud git code tracker guide kb forum chat meet office
	webmail lk cabinet analytics stats hr desk helpdesk`)

// tokens are a text's words and numbers, in lower case.
func tokens(s string) []string {
	return slices.DeleteFunc(strings.Fields(spacedWords(s)), func(word string) bool { return word == "•" })
}

// stems are the stems of a text's tokens.
func stems(s string) []string {
	words := tokens(s)
	for i, word := range words {
		words[i] = stem(word)
	}
	return words
}

// endings are the longest first. Only these may differ, so that a word's end cannot carry anything.
var endings = strings.Fields(`иями ыми ими ого его ому ему ями ами иях ией ing ies
	ая яя ое ее ые ие ый ий ой ей ую юю ых их ым им ом ем ам ям ах ях ов ев ью ия ию ии ья ье ьи ть es ed
	а я о е ы и у ю ь й s y e`)

// stem is what the forms of a word have in common.
func stem(word string) string {
	const shortest = 3
	for _, ending := range endings {
		if rest, found := strings.CutSuffix(word, ending); found && utf8.RuneCountInString(rest) >= shortest {
			word = rest
			break
		}
	}
	// A vowel may come and go before the last letter: варежки, варежек.
	if letters := []rune(word); len(letters) > shortest+1 && strings.ContainsRune("оеь", letters[len(letters)-2]) {
		return string(slices.Delete(letters, len(letters)-2, len(letters)-1))
	}
	return word
}
