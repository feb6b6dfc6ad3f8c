package actions

// Remedy says what is most likely to mend a [ModelFailed], so that a panel can offer the field or the button for it.
type Remedy string

// The remedies; docs/protocol.md says when each is given. More may be added.
const (
	RemedySetup       Remedy = "setup"
	RemedyKey         Remedy = "key"
	RemedyScope       Remedy = "scope"
	RemedyCredit      Remedy = "credit"
	RemedyModel       Remedy = "model"
	RemedyAddress     Remedy = "address"
	RemedyProxy       Remedy = "proxy"
	RemedyCertificate Remedy = "certificate"
	RemedyRetry       Remedy = "retry"
)

// ModelFailure is the error of a model or its service. The message is for a person who does not program.
func ModelFailure(remedy Remedy, message string) *Error {
	return &Error{Code: ModelFailed, Message: message, Data: &ErrorData{Remedy: remedy}}
}
