package consent

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// What SQL, GraphQL, a shell's command or a few lines of code would do.

var (
	// statement finds what a GraphQL mutation or an SQL statement begins with, if it erases or lets someone in.
	statement = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?is)^\s*(?:mutation\b[^{]*\{\s*(\w+)|` +
			`(drop\s+(?:table|database|schema|user|view|procedure|function|trigger)|delete)\s+(?:from\s+)?\S|` +
			`(truncate)\s|create\s+or\s+(replace\s+table)\s|` +
			`(grant)\s.*\sto\s|(create\s+user|set\s+password)\s|` +
			`alter\s+table\s.*\b(drop)\s+(?:column\s|\S+\s*(?:,|$)))`)
	})

	sqlComment = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)/\*.*?\*/|(?m)(--\s|^\s*#)[^\n]*`)
	})

	// someRows is a condition that names its rows, as "WHERE 1" and "WHERE id > 0" do not.
	someRows = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?is)\bwhere\b.*\pL[^\s<>!]*\s*(=|\bin\b)`)
	})

	// erasingCode is a shell's command where one may begin, or a library's call, that removes files or tables.
	erasingCode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)(?:^|[;&|!%("'])\s*(?:sudo\s+)?(?:rm|rmdir|shred)\s+\S|` +
			`\b(?:rmtree|unlink|rmdir|os\.remove|file\.remove|rm(?:Sync)?|unlinkSync|` +
			`drop(?:Database|_all|_table))\s*\(|` +
			`["']\s*(?:drop\s+(?:table|database)|delete\s+from|truncate\s+table)\s`)
	})

	// writtenFile finds the name that a copy, a move, a redirection or a library's call writes to.
	writtenFile = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)\b(?:cp|mv|tee|sed\s+-i)\s(?:.*\s)?(\S+)$|[^>]>\s*([^\s>]+)|` +
			`\bopen\(\s*["']([^"']+)["']\s*,\s*(?:mode\s*=\s*)?["']w|\b(?:to_\w+|write\w*|save\w*)\(\s*["']([^"']+)`)
	})

	console = phrases(`терминал*, консол*, команд*, terminal, console, shell, command, sql`)

	terminal = phrases(`терминал*, terminal, shell`)

	// harmlessCommand only looks, or makes something new. Where cp and a redirection write is judged by the file.
	harmlessCommand = phrases(`^(ls|ll|dir|pwd|cd|cat|head|tail|less|more|wc|grep|rg|find|sort|uniq|cut|diff|file|stat)
		^(du|df|free|top|ps|date|cal|echo|printf|whoami|id|uname|uptime|hostname|which|man|history|clear|tree|exit)
		^(mkdir|touch|cp|mv|ping|md5sum|sha256sum|seq|nl), ^git (status|log|diff|show|fetch|add|commit|branch$)
		^(pip|conda|npm|apt) (list|show), ^* (version|help)$`)

	// shellLine finds a notebook's line that goes to a shell, and commandEnd the signs that part a shell's commands.
	shellLine  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*!(.+)`) })
	commandEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[;|\n`]|&&|&\\s|[$<]\\(|-exec") })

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
		case len(words) > 2 && slices.Contains([]string{"replace into", "merge into"}, words[0]+" "+words[1]):
			verbs = append(verbs, "overwrite")
		case len(words) > 2 && words[0]+" "+words[1] == "alter user":
			verbs = append(verbs, "set password")
		case len(words) > 0 && words[0] == "update" && slices.Contains(words, "set") && !someRows().MatchString(one):
			verbs = append(verbs, "overwrite")
		}
	}
	return verbs
}

// commandsOf returns what a key or a button gives a terminal, a console or a notebook to run. These talk over a socket,
// so there will be no request to hold.
func commandsOf(e *evidence) []Change {
	isRun := in(name, runs)(e)
	return slices.DeleteFunc(slices.Concat(e.Typed, e.Changes), func(c Change) bool {
		return !isRun && (!isEnter(e) || !isConsole(c))
	})
}

func isConsole(c Change) bool { return console.foundIn(spacedWords(c.Label)) }

func runsErasingCommand(e *evidence) bool {
	return slices.ContainsFunc(commandsOf(e), func(c Change) bool {
		return isConsole(c) && erasingCommand.foundIn(spacedWords(c.Value)) || erases(c.Value)
	})
}

// runsUnknownCommand turns the question round for a shell, which can do harm in more ways than any list would hold.
func runsUnknownCommand(e *evidence) bool {
	var lines []string
	for _, c := range commandsOf(e) {
		if terminal.foundIn(spacedWords(c.Label)) {
			lines = append(lines, c.Value)
		}
		for _, match := range shellLine().FindAllStringSubmatch(c.Value, -1) {
			lines = append(lines, match[1])
		}
	}
	return slices.ContainsFunc(commandEnd().Split(strings.Join(lines, "\n"), -1), func(command string) bool {
		return strings.TrimSpace(command) != "" && !harmlessCommand.foundIn(spacedWords(command))
	})
}

// overwritesAFile holds for running what writes to a file that the page lists, and so one that is there already.
func overwritesAFile(e *evidence) bool {
	if e.Place == nil {
		return false
	}
	isListed := func(match []string) bool {
		file := path.Base(strings.Trim(strings.Join(match[1:], ""), `"'`))
		return path.Ext(file) != "" && slices.Contains(strings.FieldsFunc(e.Place.Start, unicode.IsControl), file)
	}
	return slices.ContainsFunc(commandsOf(e), func(c Change) bool {
		return slices.ContainsFunc(writtenFile().FindAllStringSubmatch(c.Value, -1), isListed)
	})
}

func erases(code string) bool {
	return erasingCode().MatchString(code) || erasingOperation.foundIn(spacedWords(strings.Join(verbsOf(code), " ")))
}
