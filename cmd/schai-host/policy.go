package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/policy"
)

// maxAddressLine is twice the longest address that the policy reads.
const maxAddressLine = 4 << 20

func newPolicyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "policy",
		Short: tr("Узнать, куда агенту можно", "Find out where the agent may go"),
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newPolicyCheckCommand())
	return cmd
}

func newPolicyCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [URL...]",
		Short: tr("Проверить адреса, без браузера и сети", "Judge addresses, with no browser or network"),
		Long: tr(`Для каждого адреса печатает через табуляцию allow или deny, `+
			`правило (bank, lan, system, user или -) и сам адрес.
Без аргументов читает адреса со стандартного ввода, по одному в строке. Учитывает файл настроек.
Код выхода 1, если закрыт хотя бы один.`,
			`Prints for each address, between tabs: allow or deny, `+
				`the rule (bank, lan, system, user or -) and the address.
With no arguments it reads one address a line from standard input. The settings file applies.
The exit status is 1 if any is denied.`),
		Example: examples(
			"schai-host policy check ozon.ru sberbank.ru",
			tr("магазин открыт, банк закрыт", "the shop is open, the bank closed"),
			"schai-host policy check < addresses.txt", tr("целый список", "a whole list"),
		),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := &sessionFlags{command: cmd}
	cmd.Flags().StringArrayVar(&flags.allowOrigins, "allow-origin", nil, tr(
		"считать локальный `АДРЕС` открытым; можно повторять", "treat a local `ORIGIN` as opened; may be repeated"))
	cmd.RunE = func(cmd *cobra.Command, addresses []string) error {
		options, err := flags.options()
		if err != nil {
			return err
		}
		guard, _, err := options.Rules(options.Lang)
		if err != nil {
			return err
		}
		checker := addressChecker{policy: guard, out: cmd.OutOrStdout()}
		if len(addresses) == 0 {
			err = checker.checkLines(readerUntilDone(cmd.Context(), cmd.InOrStdin()))
		} else {
			err = checker.checkAll(addresses)
		}
		if err == nil && checker.denied {
			return exitWith(exitFailed, nil)
		}
		return err
	}
	return cmd
}

// addressChecker prints one line for each address.
type addressChecker struct {
	policy *policy.Policy
	out    io.Writer
	denied bool
}

func (c *addressChecker) checkAll(addresses []string) error {
	for _, address := range addresses {
		verdict := c.policy.Check(address)
		if verdict.Host != "" && !(site.Site{Host: verdict.Host}).WellSpelled() {
			verdict = c.judgeLine(address)
		}
		if err := c.print(address, verdict); err != nil {
			return err
		}
	}
	return nil
}

// checkLines skips blank lines, and reads UTF-16 too: that is what Windows PowerShell writes to files.
func (c *addressChecker) checkLines(in io.Reader) error {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxAddressLine)
	number := 1
	for ; lines.Scan(); number++ {
		// A browser ignores a carriage return, so old Mac line ends would join a list into one address.
		for line := range strings.SplitSeq(lines.Text(), "\r") {
			if strings.TrimSpace(line) == "" {
				continue
			}
			if err := c.print(line, c.judgeLine(line)); err != nil {
				return err
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return usageError("%s", tr("строка %d длиннее 4 МиБ", "line %d is longer than 4 MiB", number))
	}
	return lines.Err()
}

// judgeLine allows a line only if every address in it is allowed. A line without one cannot be read, and so is denied.
func (c *addressChecker) judgeLine(line string) policy.Verdict {
	whole := c.policy.Check(line)
	isAddress := site.Site{Host: whole.Host}.WellSpelled()
	if isAddress && !whole.Allowed() && !strings.Contains(line, "\t") {
		return whole
	}
	addresses := site.Listed(line)
	for _, address := range addresses {
		if verdict := c.policy.Check(address); !verdict.Allowed() {
			return verdict
		}
	}
	switch {
	case len(addresses) > 0:
		return policy.Verdict{}
	case !isAddress && whole.Allowed():
		return policy.Verdict{Rule: policy.System}
	}
	return whole
}

func (c *addressChecker) print(address string, v policy.Verdict) error {
	verdict := "allow\t-"
	if !v.Allowed() {
		verdict, c.denied = "deny\t"+string(v.Rule), true
	}
	cell := strings.NewReplacer("\t", `\u0009`, "\n", `\u000a`).Replace(printable(address))
	_, err := fmt.Fprintf(c.out, "%s\t%s\n", verdict, cell)
	return err
}
