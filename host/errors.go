package host

import (
	"context"
	"errors"
	"log"
	"runtime"
	"runtime/debug"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

func failure(code actions.Code, message string) *actions.Error {
	return &actions.Error{Code: code, Message: message}
}

func errStopped(l lang.Lang) *actions.Error {
	return failure(actions.Stopped, l.F(
		"Пользователь нажал «Стоп». Не продолжайте без его просьбы.",
		"The person pressed Stop. Do not go on unless they ask."))
}

func errClosed(l lang.Lang) *actions.Error {
	return failure(actions.Stopped, l.F(
		"Сеанс закрыт. Чтобы продолжить, запустите хост заново.",
		"The session has ended. Start the host again to go on."))
}

func errControlOff(l lang.Lang) *actions.Error {
	return failure(actions.ControlOff, l.F(
		"Управление страницей выключено: работают только page_read (без scroll) и page_wait. "+
			"Для действий попросите включить «Агент управляет страницей».",
		"Control of the page is off: only page_read (without scroll) and page_wait work. "+
			"To act, ask the person to switch it on."))
}

func errBusy(l lang.Lang) *actions.Error {
	return failure(actions.Busy, l.F(
		"Агент занят поручением. Дождитесь ответа, дополните поручение через say или остановите его через stop.",
		"The agent is on an errand. Wait for its answer, add to it with say, or end it with stop."))
}

func errInternal(l lang.Lang) *actions.Error {
	return failure(actions.Internal, l.F(
		"Внутренняя ошибка хоста; подробности в его журнале (stderr). "+
			"Перечитайте страницу, прежде чем повторять действие.",
		"A fault of the host; its log (stderr) has the details. Read the page before repeating an action."))
}

func errParams(l lang.Lang, method, shape string) *actions.Error {
	return failure(actions.BadRequest, l.F(
		"Неверные params: %s принимает %s.",
		"Wrong params: %s takes %s.", method, shape))
}

// whyEnded is the error of a request whose context has ended.
func whyEnded(ctx context.Context, l lang.Lang) *actions.Error {
	if cause, ok := errors.AsType[*actions.Error](context.Cause(ctx)); ok {
		return cause
	}
	return errStopped(l)
}

// logPanic reports whether recovered is a panic, and logs where it happened. Its value may
// quote a page, so it is logged only when it comes from the runtime.
func logPanic(where string, recovered any) bool {
	if recovered == nil {
		return false
	}
	what := "panic"
	if fault, ok := recovered.(runtime.Error); ok {
		what = fault.Error()
	}
	log.Printf("%s: %s\n%s", where, what, debug.Stack())
	return true
}
