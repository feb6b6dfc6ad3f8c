// Package page is the script that runs in each document's isolated world, and Go's contract with it. Each of the
// script's functions is a [Func]:
//
//	menu, err := page.ReadMenu.Call(visit, frame, id)
//
// Nothing that a function returns has been redacted. An id is the number by which the script knows an element of its
// document, and 0 names none.
//
// The modules in js are bundled into bundle.js, which is committed so that building needs no Node. fields.ts lists
// every field of every Func, and the type check of the script fails unless js/main.js has the same ones. After changing
// either side, run `make generate`.
package page

import (
	_ "embed"
	"reflect"
)

//go:generate node build.js
//go:generate go test -run TestFieldsAreListed . -update

// Installer is a function that takes a session's token and gives the script's `world`, making it if that session has
// not yet. The browser keeps an isolated world while the debugger is away, and with it the labels.
//
//go:embed bundle.js
var Installer string

// Name is the key of a function in the script's `exposed`. Only a [Func] has one, so none can be called by a string.
type Name struct{ key string }

func (n Name) String() string { return n.key }

// Caller carries calls to the script in a frame; the main frame is "". It refuses frames that are closed to the agent.
type Caller interface {
	// Run calls a function, and decodes what it returns into result, unless that is nil.
	Run(frame string, function Name, argument, result any) error
	// Look is Run, after the script has been told of click listeners, closed shadow roots and frames.
	Look(frame string, function Name, argument, result any) error
}

// None stands for no argument, or no result.
type None struct{}

// Func is a function of the script that takes P and returns R.
type Func[P, R any] struct {
	name  Name
	looks bool
}

// declared has the types of each function's argument and result, for the tests of the contract.
var declared = map[string][2]reflect.Type{}

// Declare makes a Func. Call it only to initialise a package's variable.
func Declare[P, R any](name string) Func[P, R] {
	declared[name] = [2]reflect.Type{reflect.TypeFor[P](), reflect.TypeFor[R]()}
	return Func[P, R]{name: Name{name}}
}

// DeclareLook is [Declare] for a function that must know all that the document holds, and so goes by [Caller.Look].
func DeclareLook[P, R any](name string) Func[P, R] {
	f := Declare[P, R](name)
	f.looks = true
	return f
}

// Name tells a fake [Caller] which function it has been asked for.
func (f Func[P, R]) Name() Name { return f.name }

// Call runs the function in a frame.
func (f Func[P, R]) Call(in Caller, frame string, argument P) (R, error) {
	if f.looks {
		return f.Via(in.Look, frame, argument)
	}
	return f.Via(in.Run, frame, argument)
}

// Do is [Func.Call] for when only the error matters.
func (f Func[P, R]) Do(in Caller, frame string, argument P) error {
	_, err := f.Call(in, frame, argument)
	return err
}

// Via is [Func.Call] through another way of running a function, such as the one that is used after an input.
func (f Func[P, R]) Via(run func(string, Name, any, any) error, frame string, argument P) (result R, err error) {
	err = run(frame, f.name, argument, &result)
	return result, err
}

// Post sends the call through post, which does not wait for the result.
func (f Func[P, R]) Post(post func(string, Name, any) error, frame string, argument P) error {
	return post(frame, f.name, argument)
}

// NodeFunc is a method of the script's `world` that takes or returns nodes, which have no JSON form.
type NodeFunc string

// Only a debugger sees click listeners, closed shadow roots and which frame an element holds. These tell the script.
const (
	// Survey finds the document's roots and frames, and returns the elements that the debugger should look into.
	Survey NodeFunc = "survey"
	// Surveyed says that the debugger has told all that it saw in those.
	Surveyed NodeFunc = "surveyed"
	// AddListeners takes "click" or "drop", and the nodes that listen for it.
	AddListeners NodeFunc = "addListeners"
	// OpenRoot takes a closed shadow root.
	OpenRoot NodeFunc = "openRoot"
	// HoldsFrame takes an element, and the id of the frame that it holds.
	HoldsFrame NodeFunc = "holdsFrame"
	// ElementByID returns the element of an id.
	ElementByID NodeFunc = "elementById"
)
