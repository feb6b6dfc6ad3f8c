package secret

// meaning is a set of things that words may say of a field.
type meaning uint32

const (
	password meaning = 1 << iota
	pin
	oneTime    // a code that proves who the person is
	key        // tokens, recovery phrases, security answers
	cardNumber // the number of a payment card
	cardDetail // its security code or expiry

	account  // a user name, an email address, a telephone number
	address  // a postal address
	harmless // any other ordinary value
	aside    // something about a secret that is not one: its hint, its name

	// These decide nothing without the field's surroundings.
	code
	digit
	ordinalWord // one of the words of a phrase
	question    // a security question
	answer
	user // an account, or just the form that the field is in: "login"
	expiry
	datePart
	number
	card
	cardName // the name on a card, or its type
	payment
	proof  // the person is being verified
	signIn // signing in or up
	repeat
	recovery // "forgot password", which is no name for a password
	neutral  // only hides the shorter terms that it holds

	secrets    = password | pin | oneTime | key | cardNumber | cardDetail
	ordinaries = account | address | harmless | aside
)
