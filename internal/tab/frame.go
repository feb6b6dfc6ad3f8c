package tab

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/page"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/route"
)

// frame is a frame and the document now in it.
type frame struct {
	id      string
	parent  string
	session route.Address
	loader  string
	url     string
	failed  bool // it shows the browser's error page in place of url
	world   *world
	// wasClosed tells that it has asked a closed place for a document, which may have sent it on to a file.
	wasClosed bool

	answeredFor string // the last loader whose document came from the site itself, and not through a proxy
}

// isMain errs towards the main frame, for which the guard is strictest.
func (t *tab) isMain(frameID string) bool { return t.main == nil || t.main.id == frameID }

// loadsMain is isMain for a load that a session reports. A cross-site frame's session never reports the main frame's.
func (t *tab) loadsMain(from route.Address, frameID string) bool {
	return (from.Child == "" || from.Child == route.WholeBrowser) && t.isMain(frameID)
}

func (t *tab) frame(id string) *frame {
	f := t.frames[id]
	if f == nil {
		f = &frame{id: id}
		t.frames[id] = f
	}
	return f
}

// commit records the document that a frame now holds.
func (t *tab) commit(session route.Address, info *cdp.Frame) {
	f := t.frame(string(info.ID))
	f.forgetWorld()
	f.session, f.loader, f.url, f.failed = session, string(info.LoaderID), info.URL, info.UnreachableURL != ""
	if f.failed {
		f.url = info.UnreachableURL
	}
	if info.ParentID != "" {
		f.parent = string(info.ParentID)
	} else if session.Child == "" {
		t.main, t.link = f, attached
		t.traffic.mainIs(f.id)
	}
}

// learn fills in the frames that were there before we listened. What an event has said since is newer, and stays.
func (t *tab) learn(session route.Address, tree *page.FrameTree) {
	if f := t.frames[string(tree.Frame.ID)]; f == nil || f.loader == "" {
		t.commit(session, tree.Frame)
	}
	for _, child := range tree.ChildFrames {
		t.learn(session, child)
	}
}

func (t *tab) removeFrame(id string) {
	if f := t.frames[id]; f != nil {
		f.forgetWorld()
		delete(t.frames, id)
		t.traffic.arrived(id)
		t.removeChildren(id)
	}
}

func (t *tab) removeChildren(id string) {
	for _, f := range t.frames {
		if f.parent == id {
			t.removeFrame(f.id)
		}
	}
}

func (f *frame) forgetWorld() {
	if f.world != nil {
		f.world.end(route.ErrGone)
		f.world = nil
	}
}

func (t *tab) mainID() string {
	if t.main == nil {
		return ""
	}
	return t.main.id
}

// shows reports whether the tab has a page of its own yet.
func (t *tab) shows() bool {
	return t.main != nil && !t.main.failed && strings.HasPrefix(t.main.url, "http")
}

// open returns a copy of a frame's state, if the frame and all around it are open to the agent.
func (v *Visit) open(ctx context.Context, t *tab, frameID string) (frame, error) {
	f, err := v.find(ctx, t, frameID)
	if err != nil {
		return f, err
	}
	main := f.parent == ""
	if !main {
		if _, err := v.open(ctx, t, f.parent); err != nil {
			return f, err
		}
	}
	if verdict := v.frameVerdict(f, main); !verdict.Allowed() {
		return f, v.deny(t, verdict, main)
	}
	if f.failed {
		v.b.mu.Lock()
		defer v.b.mu.Unlock()
		if t.loadFault == emptyErrorPage {
			return f, &LoadError{t.loadFault, t.loadStatus}
		}
		return f, &LoadError{Reason: t.loadFault}
	}
	return f, nil
}

// find returns a copy of a frame's state, asking the page for its frames if that one is not known.
func (v *Visit) find(ctx context.Context, t *tab, frameID string) (frame, error) {
	known := func() (f frame, ask []route.Address) {
		v.b.mu.Lock()
		defer v.b.mu.Unlock()
		found := t.frames[frameID]
		if frameID == "" {
			found = t.main
		}
		switch {
		case found != nil && found.loader != "":
			return *found, nil
		case frameID == "":
			return f, []route.Address{t.own()}
		case found != nil && found.session.Child != "":
			return f, []route.Address{found.session}
		}
		return f, t.sessions()
	}
	f, ask := known()
	for _, session := range ask {
		reply, err := cdp.Send(t.route.Session(session), page.GetFrameTree, cdp.Empty{}).Wait(ctx)
		if ctx.Err() != nil {
			return f, context.Cause(ctx)
		}
		if err == nil {
			v.b.mu.Lock()
			if t.isAttached() {
				t.learn(session, reply.FrameTree)
			}
			v.b.mu.Unlock()
		}
		if f, still := known(); still == nil {
			return f, nil
		}
	}
	if ask != nil {
		return f, route.ErrGone
	}
	return f, nil
}
