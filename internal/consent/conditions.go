package consent

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// condition is something that a sign needs, and when is all that it needs.
type (
	condition func(*evidence) bool
	when      []condition
)

func (w when) holds(e *evidence) bool {
	for _, holds := range w {
		if !holds(e) {
			return false
		}
	}
	return true
}

// in holds if the slot has a phrase of any of the vocabularies.
func in(s slot, vocabularies ...*vocabulary) condition {
	return func(e *evidence) bool { return e.has(s, vocabularies) }
}

func all(conditions ...condition) condition { return when(conditions).holds }

func either(conditions ...condition) condition {
	return func(e *evidence) bool {
		return slices.ContainsFunc(conditions, func(holds condition) bool { return holds(e) })
	}
}

func not(holds condition) condition { return func(e *evidence) bool { return !holds(e) } }

func isLink(e *evidence) bool       { return e.Role == "link" || e.Role == "tab" }
func isToggle(e *evidence) bool     { return e.Role == "checkbox" || e.Role == "switch" }
func isOption(e *evidence) bool     { return e.Role == "option" || e.Role == "radio" }
func isMainButton(e *evidence) bool { return e.Main && e.Role == "button" }
func inDialog(e *evidence) bool     { return e.InDialog }
func headingAsks(e *evidence) bool  { return strings.ContainsAny(e.Heading, "?？") }
func hasQuestion(e *evidence) bool  { return strings.ContainsAny(e.Heading+e.Text, "?？") }
func hasChanges(e *evidence) bool   { return len(e.changes()) > 0 }
func hasOneWord(e *evidence) bool   { return len(strings.Fields(e.Name)) == 1 }

func isStoringForm(e *evidence) bool { return e.Posts || in(name, stores)(e) }

// isNotice holds for a box that says a sentence or two, and so says them of its button.
func isNotice(e *evidence) bool {
	const longest = 260
	return e.Heading != "" && utf8.RuneCountInString(e.Text) <= longest
}

// opensMore holds for a name that ends in an ellipsis, which promises another step.
func opensMore(e *evidence) bool {
	return strings.HasSuffix(e.Name, "…") || strings.HasSuffix(e.Name, "...")
}

func hasLongName(e *evidence) bool {
	const words, characters = 11, 80
	return len(strings.Fields(e.Name)) > words || utf8.RuneCountInString(e.Name) > characters
}

// entersAContact holds if a changed field has an e-mail address or a telephone's number.
func entersAContact(e *evidence) bool {
	const shortestPhone = 7
	return slices.ContainsFunc(e.changes(), func(c Change) bool {
		return slices.ContainsFunc(details(c.Value), func(detail string) bool { return len(detail) >= shortestPhone })
	})
}

// unticksPrivate looks at all the changes, since a form does not send a box that has no tick.
func unticksPrivate(e *evidence) bool {
	return slices.ContainsFunc(e.Changes, func(c Change) bool {
		return c.Choice && c.Value == "✗" && privateField.foundIn(spacedWords(c.Label))
	})
}

// entersAnOutlet holds if a web address has been put where a site asks where to send things.
func entersAnOutlet(e *evidence) bool {
	return slices.ContainsFunc(e.changes(), func(c Change) bool {
		return strings.Contains(c.Value, "://") && outletField.foundIn(spacedWords(splitCamel(c.Key)+" "+c.Label))
	})
}

// ticksWiping holds for a ticked box such as "Replace the whole address book" or "Yes, delete the page".
func ticksWiping(e *evidence) bool {
	return slices.ContainsFunc(e.Changes, func(c Change) bool {
		said := spacedWords(c.Label + " " + c.Value)
		isGrave := everything.foundIn(said) || existing.foundIn(said) || agrees.foundIn(said)
		isLoss := isGrave && (destroys.foundIn(said) || replaces.foundIn(said)) ||
			c.Value == "✓" && (deletes.foundIn(said) || erasingOperation.foundIn(said)) ||
			keepsDestroying.foundIn(said) && !never.foundIn(said)
		return c.Choice && c.Value != "✗" && isLoss && !trifles.foundIn(said) && !parts.foundIn(said)
	})
}

// unticksAGuard holds for a box such as "Require two-factor authentication" that has lost its tick.
func unticksAGuard(e *evidence) bool {
	return slices.ContainsFunc(e.Changes, func(c Change) bool {
		return c.Choice && c.Value == "✗" && guards.foundIn(spacedWords(c.Label))
	})
}

func isEnter(e *evidence) bool         { return e.Name == "Enter" }
func followsDeletion(e *evidence) bool { return e.Deleted != "" }
func isOverSocket(e *evidence) bool    { return e.OverSocket }
func setsPassword(e *evidence) bool    { return e.Request != nil && e.Request.setsPassword() }

func warns(e *evidence) bool           { return e.Markup.Warns }
func isRetyped(e *evidence) bool       { return e.Markup.Retyped }
func reauthenticates(e *evidence) bool { return e.Markup.Reauthenticates }

func replacesThroughout(e *evidence) bool { return e.Request != nil && e.Request.replacesThroughout() }

func hasRequest(e *evidence) bool { return e.Request != nil }
func writes(e *evidence) bool     { return e.Request != nil && e.Request.Writes() }
func isScripted(e *evidence) bool { return e.Request != nil && e.Request.Scripted }
func savesDraft(e *evidence) bool { return e.Request != nil && e.Request.savesDraft() }

func hasMethod(method string) condition {
	return func(e *evidence) bool { return e.Request != nil && e.Request.method == method }
}

// isComposed holds for an address that a model wrote, unless it is of a page that only tells about its verbs.
func isComposed(e *evidence) bool {
	return e.Request != nil && e.Request.Composed && !reference.foundIn(spaced(e.Request.wholePath))
}

// isComposedOrder also needs parameters, since shops call their product pages "buy" too.
func isComposedOrder(e *evidence) bool { return isComposed(e) && len(e.Request.fields) > 0 }

func onlyAsks(e *evidence) bool {
	return in(lastOperation, readingOperation)(e) || in(operation, telemetry)(e)
}

// named holds if the control's name or its heading has a phrase of the vocabulary.
func named(v *vocabulary) condition { return either(in(name, v), in(heading, v)) }

// here holds if the page's title or the control's heading has a phrase of any of the vocabularies.
func here(v ...*vocabulary) condition { return either(in(title, v...), in(heading, v...)) }

// notice holds if a short notice beside the control has a phrase of any of the vocabularies.
func notice(v ...*vocabulary) condition { return all(isNotice, in(around, v...)) }

// A control commits if its words say so, or if it is the main button of its box, in whatever language.
var commits = either(in(name, agrees, saves), isMainButton)

// Of paying.
var (
	buying          = in(name, pays, placesOrder, buys, starts)
	maySpend        = either(buying, all(commits, not(in(around, wasPaid))))
	announcesCharge = in(nearby, charged, billingStarts)
	nearTheTotal    = either(buying, in(name, agrees), all(isMainButton, in(around, sum)))
	isLastPage      = all(in(pageSums, total), either(in(title, lastPage), showsAllParts))
	showsAllParts   = all(in(pageHeadings, paymentPart), in(pageHeadings, deliveryPart))

	payingRequest = all(
		either(in(operation, payingOperation), in(object, completesPayment)),
		either(writes, isComposedOrder),
	)
)

// Of erasing.
var (
	mayErase         = all(not(isToggle), either(in(name, destroys, cancels), commits, isBuiltToDelete))
	namesNoOtherDeed = not(in(name, buys, starts, adds, sum))
	saysNoWayBack    = notice(forGood, sayNoWayBack)
	savesDeletion    = all(followsDeletion, in(name, stores, deploys), not(in(name, destroys)))
	replacesOld      = either(all(in(name, restores), notice(overwrites)), ticksWiping)

	announcesLoss = either(asksToDestroy, in(heading, destroys, cancels), in(around, destroyed, forGood),
		notice(sayLoss))
	asksIfSure    = all(isAQuestion, either(asksToDestroy, in(heading, cancels), in(nearby, destroys), looksFinal))
	isAQuestion   = either(inDialog, headingAsks, all(notice(sayAreYouSure), not(in(beside, trifles, parts))))
	asksToDestroy = all(either(inDialog, hasQuestion), isNotice, not(in(around, restorable, sayOthersCan)),
		either(in(around, destroysInAnyForm), all(in(around, existsAlready), in(around, replaces))))

	// These need no word of the page's language.
	looksFinal        = either(isBuiltToDelete, confirmsDeleting, isWarningButton)
	isBuiltToDelete   = all(in(markup, deletingMarkup), not(isToggle))
	isBuiltToRefuse   = all(inDialog, in(markup, refusingMarkup), not(in(name, destroys, cancels, agrees)))
	isWarningButton   = all(warns, commits, isNotice, namesNoOtherDeed)
	confirmsDeleting  = all(commits, inDialog, wasOpenedToDelete)
	wasOpenedToDelete = all(in(opener, deletingMarkup, deletes, wipes), not(in(opener, trifles)))

	// deletesAtOnce is a plain "Delete" that the site carries out with nowhere to put the thing.
	deletesAtOnce = all(changesSomething, not(isToggle), not(mayHaveABin), either(
		all(in(name, deletes), not(in(around, cart)), not(headsATrifle), not(here(ownLists))),
		in(name, cancels, overwritesAll),
		all(either(in(name, destroys), isBuiltToDelete), in(area, settingsArea), not(hasChanges)),
	))

	warnsOfUnsaved = all(either(inDialog, hasQuestion), notice(unsaved), notice(unsentWork))

	namesATrifle = all(either(in(name, trifles), namesAPart), not(in(name, emptiesBin)))
	headsATrifle = either(in(heading, trifles), all(in(heading, parts), not(in(area, settingsArea))))
	// namesAPart holds for what is a trifle in a draft. Once it is stored, only a request can take it away.
	namesAPart = all(in(name, parts), either(not(erasingRequest), in(area, draftArea)))

	inTheBin        = either(here(bin), all(here(binOrCart), not(inTheCart)))
	inTheCart       = all(here(binOrCart, cartOnly), in(around, cart), not(in(pageStart, mailOrFiles)))
	listsABin       = either(in(pageStart, bin), all(in(pageStart, binOrCart), in(pageStart, mailOrFiles)))
	mayHaveABin     = either(listsABin, in(pageStart, mailOrFiles), in(operation, toTheBin, movingOperation))
	isPlain         = all(hasOneWord, not(asksIfSure), not(replacesOld))
	hasBinElsewhere = all(listsABin, not(here(bin, binOrCart)))

	// isNoPreview believes the button too, since one address such as "find-replace" may serve both steps.
	isNoPreview    = either(not(onlyAsks), in(name, replaces))
	isFinalRequest = either(in(operation, finalOperation), in(fieldNames, finalOperation))
	erasingRequest = either(
		hasMethod("DELETE"),
		all(in(operation, erasingOperation, cancellingOperation), either(writes, isComposed), not(onlyAsks)),
	)
)

// Of letting in.
var (
	lowersTheGuard   = either(in(name, lowersGuard), all(in(name, switchesOff), named(guards)))
	saysOthersCan    = all(isNotice, either(in(beside, sayOthersCan), agreesToHeading))
	agreesToHeading  = all(in(heading, sayOthersCan), in(name, agrees, adds))
	tellsOfOthers    = either(in(around, admitted), saysOthersCan, hasChanges)
	isAboutAPost     = all(named(posts), in(name, sends))
	namesAContact    = either(in(around, newContact), in(changed, contactField))
	changedContact   = all(entersAContact, either(in(changed, newContact), changedOnAccount))
	changedOnAccount = all(in(changed, contactField), either(here(ownAccount), in(area, accountArea)))

	changesAContact    = either(in(name, changesContact), changedContact, changedDelivery)
	changedDelivery    = all(in(changed, addressField), here(placedOrder))
	switchesPrivateOff = all(isToggle, not(in(name, switchesOn)), in(name, privateField))
	// storesChanges tells a form that is saved from one that filters a list by the same fields.
	storesChanges    = either(changesSomething, all(not(hasRequest), isStoringForm))
	changesSomething = all(writes, not(onlyAsks))

	// altersAccess holds for a name such as "Reset password", and asksToAlterAccess for such a question.
	altersAccess = either(
		all(in(name, setsUp), in(name, credentials, rights)),
		in(name, changesContact, invites),
		all(in(name, addsContact, addsPerson), isInSettings),
	)
	asksToAlterAccess = all(inDialog, isNotice, in(name, agrees), in(heading, setsUp), in(heading, credentials, rights))

	isInSettings = either(in(area, settingsArea), here(ownAccount))
	// isWhereAccessIsSet holds on the pages where whatever is saved is about who gets in.
	isWhereAccessIsSet = all(not(in(area, reference)), either(
		in(area, accessArea),
		all(isInSettings, either(in(area, peopleArea), in(heading, accessHeading))),
	))
	changedAGate = either(
		in(groups, accessHeading),
		all(isInSettings, either(in(chosen, gateField), in(groups, gateField))),
	)

	erasesOrLists   = either(in(operation, erasingOperation), in(lastOperation, listingOperation))
	grantingRequest = all(not(onlyAsks), not(hasMethod("DELETE")), either(
		all(in(operation, grantingOperation), either(writes, isComposed)),
		all(in(object, accessObject), writes, not(erasesOrLists)),
	))
)
