package secret

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestZZ(t *testing.T) {
	data, _ := os.ReadFile(os.Getenv("ZZ"))
	n := map[string]int{}
	for line := range strings.Lines(string(data)) {
		row := strings.Split(strings.TrimSpace(line), "\t")
		var v Vault
		text := strings.ReplaceAll(row[3], `\n`, "\n")
		v.LearnText(text)
		right := strings.Contains(v.Text(text), row[2]) == (row[0] == "-")
		n[fmt.Sprint(row[0], right)]++
		if !right {
			fmt.Println(row)
		}
	}
	fmt.Println(n)
}
