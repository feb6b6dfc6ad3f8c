package tab

import (
	"net/http"
	"testing"
	"testing/synctest"

	"schai.ru/schai-host/policy"
)

func TestAHandoffComesWithoutTheLockAndBeforeItsVisitEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var b *Browser
		heard := make(chan struct{})
		b = New(Config{Handoff: func(policy.Verdict, string) {
			b.OnClosed("any") // takes the lock
			<-heard
		}})
		defer b.Close()
		v := &Visit{b: b, ctx: t.Context(), cancel: func(error) {}}
		b.visit = v
		go func() {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.handOff(policy.Verdict{}, http.MethodGet)
		}()
		synctest.Wait()
		ended := make(chan bool, 1)
		go func() {
			v.End()
			ended <- true
		}()
		synctest.Wait()
		if len(ended) > 0 {
			t.Error("the visit ended first")
		}
		close(heard)
		<-ended
	})
}
