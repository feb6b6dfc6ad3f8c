package policy

import _ "embed" // for the lists

//go:embed lists/banks/russia.txt
var russia string

func isBank(host string) bool { return listed(host, russia) }
