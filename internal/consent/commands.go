package consent

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// What SQL, GraphQL, a shell's command or a few lines of code would do.

var (
	// statement finds what a GraphQL mutation or an SQL statement begins with, if it erases or lets someone in.
	statement = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?is)^\s*(?:mutation\b[^{]*\{\s*(\w+)|` +
			`(drop\s+(?:table|database|schema|user|view|procedure|function|trigger)|delete)\s+(?:from\s+)?\S|` +
			`(truncate)\s|(grant)\s.*\sto\s|(create\s+user|set\s+password)\s|` +
			`alter\s+table\s.*\b(drop)\s+(?:column\s|\S+\s*(?:,|$)))`)
	})

	sqlComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)/\*.*?\*/|(?m)(--\s|^\s*#)[^\n]*`) })

	// someRows is a condition that names a column, as "WHERE 1" does not.
	someRows = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?is)\bwhere\b.*\pL.*[\s=<>]`) })

	// erasingCode is a shell's command where one may begin, or a library's call, that removes files or tables.
	erasingCode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)(?:^|[;&|!%("'])\s*(?:sudo\s+)?(?:rm|rmdir|shred)\s+\S|` +
			`\b(?:rmtree|unlink|rmdir|os\.remove|file\.remove|rm(?:Sync)?|unlinkSync|drop(?:Database|_all|_table))\s*\(|` +
			`["']\s*(?:drop\s+(?:table|database)|delete\s+from|truncate\s+table)\s`)
	})

	console = phrases(`терминал*, консол*, команд*, terminal, console, shell, command, sql`)

	erasingCommand = phrases(`rm, rmdir, shred, unlink, truncate, mkfs, dd if, ^del, remove item, find .+ delete
		rsync .+ delete, git (clean|reset hard|branch d|stash (drop|clear)), push ~ (force|f|delete), crontab r
		(kubectl|docker|terraform) ~ (delete|destroy|prune), dropdb, flushall, userdel`)

	// runs are the keys and the buttons that carry out what has been typed.
	runs = phrases(`^(shift|ctrl) enter$, ^run, ^execute, ^выполнить, ^запустить`)
)

// verbsOf returns what the statements of a query do, but for those that only read, add or change some rows.
func verbsOf(query string) (verbs []string) {
	for one := range strings.SplitSeq(sqlComment().ReplaceAllString(query, " "), ";") {
		words := tokens(one)
		switch verb := statement().FindStringSubmatch(one); {
		case verb != nil && strings.EqualFold(verb[len(verb)-1], "drop"):
			verbs = append(verbs, "drop column")
		case verb != nil:
			verbs = append(verbs, strings.Join(verb[1:], ""))
		case len(words) > 0 && words[0] == "update" && slices.Contains(words, "set") && !someRows().MatchString(one):
			verbs = append(verbs, "overwrite")
		}
	}
	return verbs
}

// runsErasingCommand holds for the key or the button that gives such a command to a terminal, a console or a notebook.
// These talk over a socket, so there will be no request to hold.
func runsErasingCommand(e *evidence) bool {
	isRun := in(name, runs)(e)
	return (isRun || e.Name == "Enter") && slices.ContainsFunc(slices.Concat(e.Typed, e.Changes), func(c Change) bool {
		inConsole := console.foundIn(spacedWords(c.Label))
		return inConsole && erasingCommand.foundIn(spacedWords(c.Value)) || (inConsole || isRun) && erases(c.Value)
	})
}

func erases(code string) bool {
	return erasingCode().MatchString(code) || erasingOperation.foundIn(spacedWords(strings.Join(verbsOf(code), " ")))
}
