package consent

// What requests say of themselves, whatever the kind of step.
var (
	// readingOperation only asks, though it is sent as a write.
	readingOperation = phrases(`^(get|list|search|find|fetch|load|check|query|validate|verify|calc*|can|is|show|count)
		(preview|status|info|count|history|methods|options|details|search|check|calc*|estimate|validate|suggest*|lint)$
		autocomplete, heartbeat, refresh, poll, ping, csrf, lookup`)

	listingOperation = phrases(`(list|all|filter|summary|page|my)$`)

	// telemetry tells of a step, and does none.
	telemetry = phrases(`collect, analytics, telemetry, metri*, beacon, track, tracking, pixel, counter, clck, rum
		sentry, envelope, (log|logs|stat|stats|impressions?)$, (clicked|shown|viewed)$
		(button|btn|link|delete|remove|buy|pay) click$`)

	sendingOperation = phrases(`send*, forward, reply, publish, tweet, (messages?|comments?|replies|posts?)$
		(create|add|new|post) (message|comment|reply|post|tweet)`)

	draft = phrases(`draft$, drafts, autosave*`)

	// proof is a parameter with which a GET shows that it is meant, and so that it changes something.
	proof = phrases(`*nonce, *csrf*, *xsrf*, sesskey, sectok, token, confirm, confirmed, sure`)

	passwordKey = phrases(`*pass*, *pwd*, pw*`)

	soughtKey      = phrases(`^(find|search|pattern|target|needle|old (text|value|string))`)
	replacementKey = phrases(`^(replace|replacement)`)

	signsUp = phrases(`регистраци*, зарегистрир*, sign up, register, registration, реєстраці*, registrieren`)

	// reference is where an address's verbs are only written about.
	reference = phrases(`help, support, docs, faq, wiki, blog, news, articles?, questions?, how, guides?, search
		tags?`)
)
