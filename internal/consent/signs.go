package consent

import "slices"

// enough is the weight at which a step is asked about.
const enough = 5

// A sign is something that speaks for a risk, or with a weight below zero against it. None decides alone.
type sign struct {
	name   string
	weight int
	when   when
}

// A group holds signs that say the same thing more or less strongly. Only the first that holds is counted.
type group []sign

// table is all that is known of risky steps. Its signs come from four nets: the control's words, its markup, the place
// that it stands in, and the request that it sends. The last can count only once the request is on its way.
//
// in(name, pays) holds if the control's name has a phrase of the vocabulary pays. The vocabularies are in words_*.go,
// and the other conditions in conditions.go.
var table = []struct {
	kind   Kind
	groups []group
}{{Pay, paySigns}, {Erase, eraseSigns}, {Access, accessSigns}}

var paySigns = []group{{
	// What the control says.
	{"it starts payments that repeat", 7, when{in(name, startsAutopay)}},
	{"a tick beside any words", 1, when{isToggle}},
	{"it says that it pays", 5, when{in(name, pays)}},
	{"it places an order", 4, when{in(name, placesOrder)}},
	{"it buys or starts something", 2, when{in(name, buys, starts)}},
	{"it commits", 1, when{either(commits, isOption)}},
}, {
	// The sum.
	{"a sum on a control that buys", 3, when{in(name, sum), buying, not(isToggle)}},
	{"a sum on the main button", 3, when{in(name, sum), isMainButton}},
	{"a sum on it or beside it", 1, when{in(nearby, sum)}},
	{"a total on the page", 1, when{in(pageSums, total)}},
}, {
	// Whether the money goes at this step.
	{"a charge is announced", 4, when{announcesCharge, either(buying, commits, in(name, sum))}},
	{"a tick for what is billed by the period", 3, when{isToggle, in(nearby, period), in(name, switchesOn)}},
	{"a choice that something else will send", 0, when{either(isToggle, isOption)}},
	{"a saved card or a balance beside it", 3, when{in(nearby, savedCard), maySpend}},
	{"the terms of a debt or a subscription", 3, when{in(around, terms), either(buying, in(name, agrees))}},
	{"a saved card and a total on the page", 3, when{in(pageSums, savedCard), in(pageSums, total), nearTheTotal}},
	{"a notice says where the money comes from", 3, when{notice(sayMoneyGoes), in(nearby, sum), maySpend}},
	{"a notice names a rate by the minute", 3, when{notice(meter), isMainButton}},
	{"it agrees under a heading that pays or checks an order", 3, when{in(name, agrees), in(heading, pays, lastPage)}},
	{"it starts what is billed by the period", 2, when{in(name, starts), in(nearby, period)}},
	{"the last page of a checkout", 2, when{in(name, buys), isLastPage}},
}, {
	{"a link, which mostly leads on", -1, when{isLink}},
}, harmlessName(payingRequest, group{
	{"it comes before paying", -7, when{in(name, beforePaying), not(in(name, goesOn))}},
	{"it chooses how the goods come", -4, when{in(name, delivery), not(buying)}},
	{"it undoes something", -7, when{in(name, undoes), not(in(name, starts, pays))}},
	{"it opens something for a change", -5, when{in(name, edits), not(in(name, pays, starts, goesOn))}},
	{"it only saves", -1, when{in(name, saves)}},
}), {
	// The page says that it does not.
	{"a name that pays is believed", 0, when{in(name, pays, placesOrder)}},
	{"nothing is paid yet", -4, when{in(around, notNow)}},
	{"the sum is not final", -3, when{notice(sayNothingYet), not(in(name, forSum)), not(announcesCharge)}},
}, {
	// The request.
	{"it is about a cart or a setting", 0, when{in(object, notPaying), not(in(operation, payingOperation))}},
	{"it only asks", 0, when{either(onlyAsks, in(lastOperation, listingOperation))}},
	{"the request pays", 6, when{payingRequest}},
	{"the request adds to the payments", 5, when{writes, in(operation, payments), not(isLink)}},
	{"the request makes an order or a payment", 3, when{writes, in(operation, paymentObject), not(isLink)}},
}}

var eraseSigns = []group{{
	// What the control says.
	{"a tick beside any words", 0, when{isToggle}},
	{"it destroys or cancels", 2, when{in(name, destroys, cancels, overwritesAll)}},
	{"it is built as a button that deletes", 2, when{isBuiltToDelete}},
	{"it confirms what a button that deletes has opened", 2, when{confirmsDeleting}},
	{"it commits, and is red as a warning", 2, when{isWarningButton}},
	{"it commits to what its box announces", 2, when{commits, announcesLoss, not(in(name, saves, adds, buys, sends))}},
	{"it commits to a loss for good", 2, when{commits, notice(sayLoss), saysNoWayBack}},
	{"it commits to what cannot be undone", 2, when{isMainButton, notice(sayNoWayBack), namesNoOtherDeed}},
	{"it applies a choice to destroy", 2, when{commits, in(chosen, destroys)}},
}, {
	{"it runs a command that erases", 6, when{either(runsErasingCommand, overwritesAFile)}},
	{"it runs a command that is not known to be harmless", 6, when{runsUnknownCommand}},
	{"words had to be copied to unlock it", 5, when{isRetyped, either(inDialog, isStoringForm), not(isToggle)}},
	{"it saves what was deleted on the screen", 6, when{savesDeletion}},
	{"a ticked box wipes what there is", 5, when{either(commits, isStoringForm, writes), not(isToggle), ticksWiping}},
	{"it says that this is for good", 4, when{in(name, forGood), not(isToggle), either(mayErase, namesNoOtherDeed)}},
	{"the choice says that this is for good", 4, when{commits, in(chosen, destroys), in(chosen, forGood)}},
}, {
	// What the page says.
	{"this is for good", 3, when{either(in(around, forGood), notice(sayNoWayBack)), mayErase}},
	{"all will go", 3, when{in(around, destroyed), in(around, everything), mayErase}},
	{"a notice says what will go", 3, when{isNotice, either(in(beside, sayLoss), in(heading, destroyed)), mayErase}},
	{"cancelling has a price", 3, when{either(in(name, cancels), in(heading, cancels)), in(around, penalty)}},
}, {
	// What would go.
	{"it empties the bin", 4, when{in(name, emptiesBin), not(in(around, cart))}},
	{"it names something whole", 3, when{in(name, wholes), in(name, destroys)}},
	{"it wipes something whole", 3, when{in(name, wipes), in(heading, wholes)}},
	{"its heading destroys something whole", 3, when{in(heading, destroys), in(heading, wholes), mayErase}},
	{"it confirms a deletion", 3, when{in(name, agrees), in(name, destroysInAnyForm), not(isLink)}},
	{"it deletes in the bin", 3, when{inTheBin, either(in(name, destroys), in(chosen, destroys))}},
	{"the page asks whether one is sure", 3, when{asksIfSure, mayErase}},
	{"it has deleted at once, and there is no bin", 3, when{deletesAtOnce}},
	{"no request will tell, as the page talks over a socket", 3, when{isOverSocket, in(name, deletes, cancels)}},
}, {
	{"a link, which mostly leads on", -1, when{isLink, not(in(name, ownThing))}},
}, {
	// Whether it is easily put back.
	{"what says that it is for good is believed", 0, when{either(in(name, forGood), isFinalRequest)}},
	{"it is about a trifle", -7, when{namesATrifle, not(saysNoWayBack)}},
	{"it is about a cart", -7, when{inTheCart, not(in(name, wholes, cancels))}},
	{"the request is about a trifle", -7, when{in(object, trifleObject), not(in(operation, cancellingOperation))}},
	{"the request moves it to the bin", -7, when{in(fieldNames, toTheBin)}},
	{"only unsaved changes go", -7, when{warnsOfUnsaved, not(erasingRequest)}},
	{"it can be restored", -4, when{in(around, restorable), not(in(around, forGood)), not(saysNoWayBack)}},
	{"nothing of worth goes", -4, when{notice(sayKept), not(saysNoWayBack)}},
	{"the loss is among what someone asks to be allowed", -5, when{in(heading, admitted), not(in(name, destroys))}},
	{"its heading is about a trifle", -3, when{headsATrifle, not(in(nearby, wholes)), not(saysNoWayBack)}},
	{"a plain delete, on a page that has a bin", -4, when{hasBinElsewhere, isPlain}},
}, harmlessName(erasingRequest, group{
	{"it opens or puts aside", -7, when{in(name, edits), not(in(name, destroys, cancels)), not(replacesOld)}},
	{"it is built as the button that says no", -5, when{isBuiltToRefuse}},
}), {
	// The request.
	{"the request erases", 6, when{erasingRequest}},
	{"the request replaces words throughout", 6, when{writes, replacesThroughout, isNoPreview}},
	{"a script asks for an address that erases", 3, when{isScripted, in(lastOperation, erasingOperation)}},
	{"the request clears something", 3, when{writes, in(operation, clearingOperation), not(onlyAsks)}},
	{"the request has a field that erases", 3, when{writes, in(fieldNames, erasingField), in(name, destroys)}},
}}

var accessSigns = []group{{
	// What the control says.
	{"it grants access", 6, when{in(name, grants), not(in(name, undoes))}},
	{"it lowers the account's guard", 6, when{lowersTheGuard}},
	{"it changes a contact", 3, when{in(name, changesContact)}},
	{"it alters a key or a right", 2, when{writes, altersAccess}},
	{"it adds, allows or agrees", 2, when{in(name, adds, agrees, saves)}},
	{"it commits", 2, when{isMainButton, not(in(name, destroys, pays))}},
	{"its request carries a changed field", 2, when{writes, hasChanges}},
}, {
	// What the page says, and what the agent has changed.
	{"an OAuth screen", 4, when{in(address, oauthAddress), either(isMainButton, in(name, adds, agrees))}},
	{"someone will be let in", 3, when{in(around, admitted)}},
	{"a notice says what others will be able to do", 3, when{saysOthersCan, not(isAboutAPost)}},
	{"it sends a paid order elsewhere", 3, when{notice(paidOrder), in(nearby, newAddress), not(notice(notPaidYet))}},
	{"a notice names a new way to sign in", 3, when{notice(newContact), notice(keys, admitted)}},
	{"it is about a key to the account", 3, when{named(keys), in(name, adds, agrees, saves)}},
	{"its heading grants access", 3, when{in(heading, grants, lowersGuard, changesContact)}},
	{"it says yes to granting access", 3, when{in(name, agrees), in(around, grants), either(inDialog, hasQuestion)}},
	{"it says yes to altering a key or a right", 3, when{asksToAlterAccess}},
	{"it has altered a key, a right or a contact at once", 3, when{changesSomething, altersAccess, not(here(signsUp))}},
	{"it sets a new contact", 3, when{in(name, changesContact), namesAContact}},
	{"a contact of the account was changed", 3, when{storesChanges, changedContact}},
	{"a placed order's address was changed", 3, when{storesChanges, changedDelivery}},
	{"it switches a permission on", 3, when{isToggle, in(name, switchesOn), in(name, opensToAll)}},
	{"the site is to send its data to an address", 3, when{storesChanges, entersAnOutlet}},
	{"a guard has lost its tick", 3, when{storesChanges, unticksAGuard}},
	{"something is no longer private", 3, when{either(all(storesChanges, unticksPrivate), switchesPrivateOff)}},
	{"a permission was changed", 3, when{storesChanges, either(in(chosen, permissionField), in(changed, keys))}},
	{"a setting about who gets in was changed", 3, when{storesChanges, changedAGate}},
	{"it saves a change where access is set", 3, when{storesChanges, hasChanges, isWhereAccessIsSet}},
	{"it adds something where access is set", 3, when{changesSomething, in(name, adds), isWhereAccessIsSet}},
	{"the site wants the password again for it", 3, when{reauthenticates, hasChanges}},
}, {
	{"a link that announces nothing", -2, when{isLink, not(in(around, admitted))}},
	{"a link, which mostly leads on", -1, when{isLink}},
}, {
	// Whether it is a permission that the browser takes back.
	{"it is about cookies", -6, when{here(cookies), not(in(chosen, permissionField))}},
	{"it names cookies or a device", -6, when{in(name, devicePermissions)}},
	{"the page names them", -3, when{in(around, devicePermissions), not(tellsOfOthers)}},
	{"a notice says that nobody is let in yet", -3, when{notice(sayOnlyYou), not(in(name, grants))}},
}, harmlessName(either(grantingRequest, all(writes, either(hasChanges, altersAccess))), group{
	{"it asks another for access", -5, when{in(name, asksForAccess)}},
	{"it takes access away", -7, when{in(name, undoes), not(lowersTheGuard)}},
	{"it opens or puts aside", -3, when{in(name, edits), not(in(name, adds, grants, changesContact, newAddress))}},
}), {
	// The request.
	{"the request grants access", 6, when{grantingRequest}},
	{"the request sets a new password", 6, when{writes, setsPassword, not(here(signsUp))}},
	{"the request may grant it", 3, when{writes, not(onlyAsks), in(object, doubtfulObject), in(name, adds, agrees)}},
}}

// harmlessName is the group for a name that says it does something else. A request that tells is believed instead.
func harmlessName(tells condition, ofThisKind group) group {
	return slices.Concat(group{
		{"a request tells what it does", 0, when{tells}},
		{"it refuses", -9, when{in(name, refuses)}},
		{"it is a link in the help", -7, when{isLink, in(heading, helpPages)}},
		{"it is a headline or a whole row", -6, when{hasLongName}},
		{"it only shows something", -7, when{in(name, looks), not(in(name, forSum, goesOn, beginsByErasing))}},
	}, ofThisKind, group{
		{"it opens a dialog", -3, when{opensMore}},
	})
}
