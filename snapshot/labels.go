package snapshot

import (
	"strconv"
	"strings"
)

// maxDocuments is how many documents keep their labels: the frames of the errand's tab and of its openers.
const maxDocuments = 64

// Node names an element of a page.
type Node struct {
	Frame string
	// Document is the key of the document that it was seen in, and ID its number there.
	Document string
	ID       int
}

// Label is what a label was given to.
type Label struct {
	Node Node
	// Element is the element as it was last shown.
	Element Element
}

// labelled is a [Label] as it is kept, in a third of the room: a session has thousands.
type labelled struct {
	node                Node
	role, name, context string
	redacted            bool
}

// labels gives each element that is shown a label of its own, and forgets those whose elements have gone.
type labels struct {
	next      int
	byRef     map[string]labelled
	documents []*known // the one seen last comes last
}

// known is what is remembered of one document.
type known struct {
	key     string
	refs    map[int]string // by the element's id
	shown   bool
	secrets map[int]bool // the fields that were ever judged secret, by their keys
}

// document returns what is known of a document, and keeps it from being forgotten next.
func (l *labels) document(key string) *known {
	for i, doc := range l.documents {
		if doc.key == key {
			l.documents = append(append(l.documents[:i], l.documents[i+1:]...), doc)
			return doc
		}
	}
	if len(l.documents) == maxDocuments {
		for _, ref := range l.documents[0].refs {
			delete(l.byRef, ref)
		}
		l.documents = append(l.documents[:0], l.documents[1:]...)
	}
	doc := &known{key: key, refs: map[int]string{}}
	l.documents = append(l.documents, doc)
	return doc
}

func (l *labels) retire(key string, ids []int) {
	doc := l.document(key)
	for _, id := range ids {
		delete(l.byRef, doc.refs[id])
		delete(doc.refs, id)
	}
}

// recall writes in the labels that elements already have.
func (l *labels) recall(elements []control) {
	var doc *known
	for i := range elements {
		node := elements[i].node
		if doc == nil || doc.key != node.Document {
			doc = l.document(node.Document)
		}
		elements[i].Ref = doc.refs[node.ID]
	}
}

// give remembers the labels under which elements are being shown.
func (l *labels) give(elements []control) {
	if l.byRef == nil {
		l.byRef = map[string]labelled{}
	}
	for _, e := range elements {
		l.document(e.node.Document).refs[e.node.ID] = e.Ref
		l.byRef[e.Ref] = labelled{e.node, e.Role, e.Name, e.Context, e.Redacted}
		l.next = max(l.next, numberOf(e.Ref)+1)
	}
}

// numberOf returns the number of a label, or 0 if the text is none.
func numberOf(ref string) int {
	digits, ok := strings.CutPrefix(ref, "e")
	n, err := strconv.Atoi(digits)
	if !ok || err != nil || n < 1 || digits != strconv.Itoa(n) {
		return 0
	}
	return n
}
