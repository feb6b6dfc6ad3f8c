package tab

import (
	"context"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/route"
)

// AskPerson shows a question outside the errand's tab, and waits for the answer or the end of ctx, which takes the
// question away. It fails at once with [route.ErrNobody] if nobody would see it.
func (b *Browser) AskPerson(ctx context.Context, prompt route.Prompt) (allowed bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(b.life, cancel)()
	b.connecting.Lock()
	r, err := b.connect(ctx, lang.Lang(prompt.Lang))
	b.connecting.Unlock()
	if err != nil {
		return false, err
	}
	return r.Ask(ctx, prompt)
}
