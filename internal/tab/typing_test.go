package tab

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"schai.ru/schai-host/internal/timeout"
)

func TestACallWaitsForAPauseButNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		b := &Browser{current: &tab{typedAt: start}}
		if err := b.AwaitPause(t.Context()); err != nil || time.Since(start) != timeout.TypingPause {
			t.Errorf("after one key it gave %v in %v", err, time.Since(start))
		}
		b.current.typedAt = time.Now().Add(time.Hour)
		if err := b.AwaitPause(t.Context()); !errors.Is(err, ErrPersonTyping) {
			t.Errorf("with no pause it gave %v", err)
		}
	})
}
