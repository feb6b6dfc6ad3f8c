package consent

import (
	"fmt"
	"os"
	"testing"
)

func TestZZ(t *testing.T) {
	n := map[string][2]int{}
	for _, row := range rows(t, os.Getenv("ZZ")) {
		step := ofDialog(row[4], Step{Control: Control{Name: "Go"}, Place: &Place{}})
		if row[1] == "button" {
			step = alone("button", row[4], "", "")
		}
		got := Judge(step)
		if got == "" && row[1] == "button" {
			step.Request = request("POST", "/v2/call", "")
			got = Judge(step)
		}
		key := fmt.Sprint(row[0] != "-", " ", row[2] == "ru")
		c := n[key]
		c[1]++
		if got != "" {
			c[0]++
		}
		n[key] = c
		if (got == "") != (row[0] == "-") && os.Getenv("V") != "" {
			fmt.Println(row[0], got, row[2], row[4])
		}
	}
	fmt.Println("risky ru: asked, of", n)
}
