package tab

import (
	"context"

	"schai.ru/schai-host/internal/route"
)

// AskPerson shows a question outside the errand's tab, and waits for the answer or the end of ctx, which takes the
// question away. It fails at once with [route.ErrNobody] if nobody would see it.
func (b *Browser) AskPerson(context.Context, route.Prompt) (allowed bool, err error) {
	return false, route.ErrNobody
}
