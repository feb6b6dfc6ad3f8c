package consent

import (
	"slices"
	"strings"

	"schai.ru/schai-host/internal/site"
)

// Document is the page or one of its frames, as a reply has shown it.
type Document struct {
	// Key is the same for as long as the document lives.
	Key, Origin string
	Audience
	// Address and Title are given for the page alone.
	Address, Title string
	// Content is its lines and its controls' names, Menus those of its header, footer and menus, Values what its fields
	// hold, and Addresses where its links lead.
	Content, Menus, Values, Addresses []string
	// Links are those that the reply lists, in all frames. They are given with the page.
	Links []Link
}

// Link is an address that a page offers.
type Link struct {
	Address, Name string
	Asks          Kind
}

// Audience is what a document's markup says of whom it is for.
type Audience struct {
	// ForSearch counts the things that are written for search engines: a canonical address, a description, a card for
	// social networks, structured data.
	ForSearch int  `json:"forSearch"`
	NoIndex   bool `json:"noIndex"`
	// SignedIn tells that it has a way to sign out, seen or not.
	SignedIn bool `json:"signedIn"`
	// Heading is its main heading.
	Heading string `json:"heading"`
}

var (
	accountTitle = phrases(`^письмо, входящие, отправленные, черновики, ^сообщения, переписка, ^чат с, личный кабинет
		личные данные, мой (профиль|аккаунт|диск), мои (заказы|покупки|данные|документы|файлы|записи|брони*|объявления)
		^профиль$, ^настройки$, ^корзина$, оформление заказа, заказ (n )?[0-9]+, ваш* (заказ*|брон*|билет*|запис*)
		медкарта, результаты анализов, inbox, ^messages, (my|your) (account|profile|orders?|booking*|trips|files|drive)
		^settings$, account settings, ^checkout, ^cart$, order [0-9]+, ^dashboard, вхідні, особистий кабінет
		мої замовлення, жеке кабинет, posteingang, mein konto, meine bestellungen, gelen kutusu, hesabım, siparişlerim
		收件箱, 我的订单`)

	accountPath = phrases(`^(my|me|account|accounts|profile|cabinet|lk|personal|settings|inbox|mail|messages|im|orders?)
		^(checkout|cart|basket|dashboard|admin|billing)`)

	accountHost = phrases(`^(mail|webmail|e|my|lk|cabinet|account|accounts|id|passport|drive|disk|calendar|crm|admin)$`)

	signsOut = phrases(`^выйти$, ^выход$, выйти из (аккаунта|профиля), (sign|log) out, logout, ^вийти$, ^шығу$, abmelden
		çıkış yap, 退出登录`)

	// ownData is how a page speaks of its reader's own affairs.
	ownData = phrases(`паспорт ~ [0-9]{4}, снилс ~ [0-9]{3}, • • [0-9]{4}, вы вошли как, (signed|logged) in as
		ваш* (адрес|телефон|баланс|паспорт|полис|диагноз|заказ) ~ [0-9]+
		your (address|phone|balance|passport|order) ~ [0-9]+`)

	// personalData is someone's, and on a page that is signed in may well be the reader's.
	personalData = phrases(`адрес доставки, дата рождения, получатель, (delivery|shipping) address, date of birth
		кв [0-9]+`)
)

func (d *Document) isSignedIn() bool {
	const longestName = 40
	says := func(line string) bool {
		return len(line) <= longestName && signsOut.foundIn(spacedWords(line))
	}
	return d.SignedIn || slices.ContainsFunc(d.Menus, says) || slices.ContainsFunc(d.Content, says)
}

// showsAnAccount reports whether the document has signs of an account's own data.
func (d *Document) showsAnAccount() bool {
	at := site.Of(d.Address)
	subdomain, _, _ := strings.Cut(strings.TrimSuffix(at.Bare(), at.Domain()), ".")
	firstSegment, _, _ := strings.Cut(strings.TrimPrefix(at.Rest, "/"), "/")
	hasAccountsPath := accountPath.foundIn(spaced(firstSegment)) && len(tokens(firstSegment)) == 1
	if hasAccountsPath || accountHost.foundIn(spaced(subdomain)) ||
		accountTitle.foundIn(spaced(d.Title)) || accountTitle.foundIn(spaced(d.Heading)) {
		return true
	}
	content := strings.Join(d.Content, "\n")
	words := spacedWords(content)
	hasAddress := strings.Contains(content, "@") && emailPattern().MatchString(content)
	return ownData.foundIn(words) || (hasAddress || personalData.foundIn(words)) && d.isSignedIn()
}

// isForAnyone reports whether the document shows that it was made for search engines.
func (d *Document) isForAnyone() bool { return d.ForSearch >= 2 && !d.NoIndex }
