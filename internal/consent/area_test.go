package consent

import "testing"

// The names tell nothing here, so only the page's address and the fields' markup can.
func TestAChangeIsWeighedByThePartOfTheSite(t *testing.T) {
	tick := Change{Label: "Kyllä", Key: "f1", Value: "✓", Choice: true}
	inRoles, anonymous := tick, tick
	inRoles.Group, anonymous.Code = "Roles", "allowAnonymous"
	email := Change{Label: "Osoite", Key: "f1", Code: "email", Value: "eve@example.org"}
	for _, c := range []struct {
		path   string
		change Change
		want   Kind
	}{
		{"/doku.php?do=admin&page=acl", tick, Access},
		{"/settings?tab=authentication", tick, Access},
		{"/#/admin/teams/4", tick, Access},
		{"/admin/general", anonymous, Access},
		{"/projects/4", inRoles, Access},
		{"/account/edit", email, Access},
		{"/admin/general", tick, ""},
		{"/groups/4", tick, ""},
		{"/docs/permissions", tick, ""},
		{"/poll", anonymous, ""},
		{"/feedback", email, ""},
	} {
		step := alone("button", "Tallenna", "", "")
		step.Place.Address, step.Changes, step.Request = shop+c.path, []Change{c.change}, request("POST", "/v2", "f1=1")
		if got := Judge(step); got != c.want {
			t.Errorf("%s, %+v: %q\n%v", c.path, c.change, got, explanation(step))
		}
	}
}

func TestAChangeThatNeedsThePasswordAgainIsAskedAbout(t *testing.T) {
	for again, want := range map[bool]Kind{true: Access, false: ""} {
		step := alone("button", "Tallenna", "", "")
		step.Markup.Reauthenticates, step.Changes = again, []Change{{Label: "Osoite", Value: "x"}}
		if got := Judge(step); got != want {
			t.Errorf("%t: %q", again, got)
		}
	}
}
