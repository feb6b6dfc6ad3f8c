package actions

import (
	"context"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/policy"
)

type (
	// Consent is what the person's settings say of being asked.
	Consent = consent.Settings
	// Question is the notification "question": a step waits for the method "answer".
	Question = consent.Question
	// QuestionEnded is the notification "question_ended".
	QuestionEnded = consent.QuestionEnded
	// Receipt is the notification "receipt": what the errand has typed, sent and asked so far.
	Receipt = consent.Receipt
)

// SetRules replaces the guard's policy and the settings of consent, for a call in progress too.
func (e *Executor) SetRules(guard *policy.Policy, wishes Consent) {
	e.browser.SetPolicy(guard)
	e.consent.SetSettings(wishes)
}

// showQuestion asks in the host's own window, for a client that shows no questions.
func (e *Executor) showQuestion(ctx context.Context, q Question) (bool, error) {
	l := q.Lang()
	prompt := route.Prompt{
		Lang: string(l), Title: q.Title(), Text: q.What,
		Details: []route.Detail{{Label: l.F("Сайт", "Site"), Value: q.Site}},
		Allow:   l.F("Разрешить", "Allow"), Decline: l.F("Не разрешать", "Decline"),
	}
	for _, detail := range q.Details() {
		prompt.Details = append(prompt.Details, route.Detail{Label: detail[0], Value: detail[1]})
	}
	return e.browser.AskPerson(ctx, prompt)
}
