package actions

import "context"

type confirmingKey struct{}

// ConfirmingOnly narrows confirm, for the calls made with the context, to the dialogs whose words pass a test. One that
// tells of a risk is asked about all the same. The test is made on the goroutine that reads events.
func ConfirmingOnly(ctx context.Context, test func(message string) bool) context.Context {
	return context.WithValue(ctx, confirmingKey{}, test)
}

// mayConfirm applies that test, if there is one.
func (c *call) mayConfirm(message string) bool {
	test, narrowed := c.ctx.Value(confirmingKey{}).(func(string) bool)
	return !narrowed || test(message)
}
