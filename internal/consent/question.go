package consent

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/internal/text"
)

// How many characters a question shows of a control's name, of a page's warning, and of the words that would go.
const shownName, shownWarning, shownWords = 120, 200, 1000

// Question is the notification "question".
type Question struct {
	ID   int  `json:"id"`
	Kind Kind `json:"kind"`
	// Site is the registrable domain on which the step is taken, or to which the words would go.
	Site string `json:"site"`
	// Text is the whole question. What is its first sentence, which says what will happen.
	Text string `json:"text"`
	What string `json:"what"`
	// Total is the sum to pay, if the page tells which that is.
	Total string `json:"total,omitempty"`
	// Words would be shared, sent or saved. From is where they came from, and To who would get them.
	Words string `json:"words,omitempty"`
	From  string `json:"from,omitempty"`
	To    string `json:"to,omitempty"`
	// Always tells that the answer may cover later words for that site too.
	Always bool `json:"always,omitempty"`

	lang lang.Lang
	// dialog is the page's own question, if this one is about that.
	dialog string
}

// Lang is the language in which the question is worded.
func (q Question) Lang() lang.Lang { return q.lang }

// Title says in a few words why the person is asked.
func (q Question) Title() string {
	switch q.Kind {
	case Pay:
		return q.lang.F("Агент хочет заплатить", "The agent wants to pay")
	case Erase:
		return q.lang.F("Агент хочет удалить или отменить", "The agent wants to delete or cancel")
	case Access:
		return q.lang.F("Агент хочет изменить доступ", "The agent wants to change who has access")
	case Share:
		return q.lang.F("Агент хочет передать ваши данные", "The agent wants to pass on your data")
	case Send:
		return q.lang.F("Агент хочет отправить сообщение", "The agent wants to send a message")
	}
	return q.lang.F("Агент хочет действовать на этом сайте", "The agent wants to act on this site")
}

// wording words questions in one language. A page's or a model's text enters one only through quote or cut.
type wording struct {
	lang.Lang
	scrub func(string) string
}

func (w wording) cut(s string, limit int) string {
	s = strings.Join(strings.Fields(w.scrub(text.Clean(s))), " ")
	if n := utf8.RuneCountInString(s); n > limit && limit == shownWords {
		return text.Shorten(s, limit) + w.F(" (всего символов: %d)", " (%d characters in all)", n)
	}
	return text.Shorten(s, limit)
}

func (w wording) quote(s string, limit int) string {
	return w.F("«%s»", "“%s”", w.cut(s, limit))
}

// finish puts the question's parts into its text.
func (w wording) finish(q Question, origin string) *Question {
	q.lang, q.Site = w.Lang, site.Of(origin).Domain()
	sentences := []string{q.What}
	for _, detail := range q.Details() {
		sentences = append(sentences, detail[0]+": "+strings.TrimSuffix(detail[1], ".")+".")
	}
	q.Text = strings.Join(append(sentences, w.F("Разрешить?", "Allow it?")), " ")
	return &q
}

// Details are the question's facts, each as a label and a value.
func (q Question) Details() [][2]string {
	l := q.lang
	details := [][2]string{
		{l.F("Сумма", "Total"), q.Total}, {l.F("Что", "What"), q.Words},
		{l.F("Откуда", "From"), q.From}, {l.F("Кому", "To"), q.To},
	}
	return slices.DeleteFunc(details, func(detail [2]string) bool { return detail[1] == "" })
}

// deed says what the agent does in a step, to follow "The agent will".
func (w wording) deed(s Step) string {
	switch {
	case s.Role == "dialog":
		return w.F("ответит «да» на вопрос страницы %s", "answer yes to the page's question %s",
			w.quote(s.Heading, shownWarning))
	case s.Role == "address":
		return w.F("откроет адрес %s", "open the address %s", w.quote(unescaped(s.Name), shownWarning))
	case s.Role == "key":
		return w.F("нажмёт клавишу %s", "press the key %s", w.cut(s.Name, shownName))
	case s.Role == "field":
		return w.F("заполнит поля", "fill in the fields")
	case s.Role == "look":
		return w.F("прокрутит страницу или наведёт указатель", "scroll or move the pointer")
	case s.Name == "":
		return w.F("нажмёт кнопку без подписи", "press a button that has no label")
	case s.Role == "option" || s.Role == "radio" || s.Role == "checkbox" || s.Role == "switch":
		return w.F("выберет %s", "choose %s", w.quote(s.Name, shownName))
	}
	return w.F("нажмёт %s", "press %s", w.quote(s.Name, shownName))
}

// named is a step in a few words, for a receipt.
func (w wording) named(s Step) string {
	switch {
	case s.Role == "field":
		return w.F("ввод в поля", "typing in the fields")
	case s.Role == "key":
		return w.F("клавиша %s", "the key %s", w.cut(s.Name, shownName))
	case s.Role == "look":
		return w.F("просмотр страницы", "looking at the page")
	case s.Name == "":
		return w.F("кнопка без подписи", "a button with no label")
	}
	return w.quote(s.Name, shownName)
}

// aboutStep words the question about a step that pays, erases, gives access, sends, or is on a site that the
// settings name.
func (w wording) aboutStep(kind Kind, s Step, origin string) *Question {
	q := Question{Kind: kind, What: w.F("Агент ", "The agent will ") + w.deed(s)}
	if s.Request != nil {
		q.What = w.F("Сайт собирается выполнить шаг агента: ", "The site is about to carry out the agent's step: ") +
			w.named(s)
	}
	if s.Heading != "" && s.Role != "dialog" && text.Sums(s.Heading) == nil {
		q.What += w.F(" в разделе %s", " under %s", w.quote(s.Heading, shownName))
	}
	q.What = strings.TrimSpace(q.What + ". " + w.consequence(kind, s))
	if kind == Pay {
		q.Total = w.cut(totalOf(s), shownName)
	} else {
		q.Words = w.changes(s)
	}
	return w.finish(q, origin)
}

func (w wording) consequence(kind Kind, s Step) string {
	switch kind {
	case Pay:
		if totalOf(s) == "" {
			return w.F("Похоже, это оплата или заказ; итог проверьте на странице.",
				"That looks like a payment or an order; check the total on the page.")
		}
		return w.F("Похоже, это оплата или заказ.", "That looks like a payment or an order.")
	case Erase:
		if savesDeletion(&evidence{Step: s}) {
			return w.F("Это сохранит удаление, которое агент сделал раньше: %s.",
				"That will save a deletion that the agent has made: %s.", s.Deleted)
		}
		if e := (&evidence{Step: s}); runsUnknownCommand(e) && !runsErasingCommand(e) {
			return w.F("Это запустит команду, которая может что-нибудь стереть или изменить.",
				"That will run a command which may erase or change things.")
		}
		return w.F("Похоже, вернуть это будет нельзя.", "It looks as if that cannot be undone.") +
			w.warning(s, forGood, destroyed, penalty)
	case Access:
		if changesAContact(&evidence{Step: s}) {
			return w.F("Похоже, это сменит почту, телефон или адрес.",
				"It looks as if that changes an e-mail, a telephone or an address.") + w.warning(s, admitted)
		}
		return w.F("Похоже, это даст доступ кому-то ещё.", "It looks as if that lets someone else in.") +
			w.warning(s, admitted, sayOthersCan)
	}
	return ""
}

// warning quotes what the control's dialog says, which names what it is about, or else the sentence beside the control
// that tells of the risk.
func (w wording) warning(s Step, telling ...*vocabulary) string {
	sentence := sentenceWith(s.Text, telling...)
	if s.InDialog && (sentence == "" || utf8.RuneCountInString(s.Text) <= shownWarning) {
		sentence = s.Text
	}
	if sentence != "" {
		return w.F(" На странице сказано: %s", " The page says: %s", w.quote(sentence, shownWarning))
	}
	return ""
}

func sentenceWith(s string, vocabularies ...*vocabulary) string {
	for _, sentence := range slices.Backward(strings.SplitAfter(s, ". ")) { // the last is nearest to the control
		words := spaced(sentence)
		if slices.ContainsFunc(vocabularies, func(v *vocabulary) bool { return v.foundIn(words) }) {
			return strings.TrimSpace(sentence)
		}
	}
	return ""
}

func (w wording) changes(s Step) string {
	var said []string
	for _, c := range slices.Concat(s.Changes, s.Typed) {
		if line := strings.Trim(c.Label+": "+c.Value, ": "); !slices.Contains(said, line) {
			said = append(said, line)
		}
	}
	return w.cut(strings.Join(said, "; "), shownWords)
}

// totalOf finds the one sum that a step would spend, or "" if the page leaves a doubt. A wrong sum is worse than none.
func totalOf(s Step) string {
	var onPage []string
	if s.Place != nil {
		onPage = s.Place.Sums
	}
	around := s.Heading + ". " + s.Text
	return cmp.Or(
		onlySum(s.Name),
		typedAmount(s.Changes),
		lastTotal(around),
		onlySum(sentenceWith(around, charged)),
		lastTotal(strings.Join(onPage, "\n")),
		onlySum(around),
	)
}

func onlySum(s string) string {
	if sums := slices.Compact(slices.DeleteFunc(text.Sums(s), isZero)); len(sums) == 1 {
		return sums[0]
	}
	return ""
}

// lastTotal is the last sum that is called a total: subtotals come before it.
func lastTotal(s string) (found string) {
	for _, sum := range text.Sums(s) {
		before, after, _ := strings.Cut(s, sum)
		if words := spaced(before) + "¤ "; total.foundIn(words) && !notTheTotal.foundIn(words) {
			found = sum
		}
		s = after
	}
	return found
}

var (
	notTheTotal = phrases(`(скидк*|эконом*|выгода|ндс|налог*|бонус*|savings?|discount|tax|vat|mwst) ¤$`)
	amountLabel = phrases(`сумма, ставка, amount, bid, betrag, tutar, сума, сома, 金额`)
)

func typedAmount(changes []Change) string {
	for _, c := range changes {
		if amountLabel.foundIn(spaced(c.Label)) && strings.ContainsFunc(c.Value, unicode.IsDigit) {
			return c.Value
		}
	}
	return ""
}

// aboutLeak words the question about words that would go to a site, or in a message to someone there.
func (w wording) aboutLeak(leak *Leak, what, origin string) *Question {
	from := slices.Clone(leak.From)
	if i := slices.Index(from, earlier); i >= 0 {
		from[i] = w.F("прошлый разговор", "an earlier conversation")
	}
	q := Question{Kind: Share, What: what, Words: w.cut(leak.Words, shownWords), To: w.cut(leak.To, shownWarning)}
	q.From = strings.Join(from, ", ")
	if !leak.Traced {
		q.From = w.F("возможно, %s", "possibly %s", q.From)
	}
	q.Always = leak.To == site.Of(origin).Name() && !slices.Contains(leak.From, leak.To)
	return w.finish(q, origin)
}

func (w wording) aboutMessage(leak *Leak, s Step, origin string) *Question {
	what := w.F("Агент отправит сообщение с данными с другой вашей страницы.",
		"The agent will send a message with details from another page of yours.")
	if leak.To != "" {
		what = w.F("Агент отправит сообщение адресату, которого вы не называли.",
			"The agent will send a message to someone whom you did not name.")
	}
	shown := *leak
	shown.Words = cmp.Or(leak.Words, w.changes(s))
	anyone := w.F("получателю сообщения на %s", "whoever gets the message on %s", site.Of(origin).Name())
	shown.To = cmp.Or(leak.To, anyone)
	return w.aboutLeak(&shown, what, origin)
}

func (w wording) aboutOverwriting(start string, characters int, origin string) *Question {
	const shownStart = 60
	return w.finish(Question{Kind: Erase, What: w.F(
		"Агент сотрёт текст, который начинается с %s. Пропадёт символов: %d.",
		"The agent will overwrite the text that starts with %s. %d characters would be lost.",
		w.quote(start, shownStart), characters)}, origin)
}
