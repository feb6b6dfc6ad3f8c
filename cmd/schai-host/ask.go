package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/protocol"
)

func newAskCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   tr("ask [ЗАДАЧА]", "ask [TASK]"),
		Short: tr("Поручить модели дело в браузере", "Give a model an errand in the browser"),
		Long: tr(`Модель выполняет задачу в браузере. Шаги видны в stderr, ответ идёт в stdout.
Без задачи, а также когда открыто окно браузера, разговор продолжается: каждая строка — новый вопрос,
строка, набранная во время работы, — указание по ходу, пустая строка — выход.

Подойдёт любой сервис с API OpenAI: задайте OPENAI_BASE_URL, OPENAI_MODEL и, если нужен, OPENAI_API_KEY.`,
			`A model carries out the task in a browser. The steps go to stderr, the answer to stdout.
With no task, or while the browser has a window, the conversation goes on: each line is a new question,
a line typed during the work is an instruction on the way, and an empty line ends it.

Any service with OpenAI's API will do: set OPENAI_BASE_URL, OPENAI_MODEL and, if needed, OPENAI_API_KEY.`),
		Example: examples(
			tr(`schai-host ask "найди на ozon.ru чайник до 3000 ₽"`,
				`schai-host ask "find a kettle under £30 on argos.co.uk"`),
			tr("в своём браузере", "in a browser of its own"),
			"schai-host ask --cdp http://127.0.0.1:9222",
			tr("разговор о видимой вкладке", "a conversation about the visible tab"),
		),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := addSessionFlags(cmd)
	c := &chat{cmd: cmd}
	cmd.Flags().BoolVar(&c.json, "json", false,
		tr("выводить шаги и ответ в stdout строками JSON", "print the steps and the answer to stdout as JSON lines"))
	cmd.Flags().StringVar(&c.saveAs, "save", "", tr(
		"сохранить выполненное поручение под этим `НАЗВАНИЕМ`, чтобы повторять его без модели",
		"save the finished errand under this `NAME`, to repeat it with no model"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return c.open(flags, func(options host.Options) error {
			// A window stays open after the answer, since that may be "log in, then ask me again".
			return c.run(strings.Join(args, " "), len(args) == 0 || c.typed && options.Route.Headed)
		})
	}
	return cmd
}

// open starts a session whose questions are asked at the terminal, and has talk use it.
func (c *chat) open(flags *sessionFlags, talk func(host.Options) error) error {
	flags.preferWindow()
	options, err := flags.options()
	if err != nil {
		return err
	}
	options.Notify = c.show
	c.typed = isTerminal(c.cmd.InOrStdin())
	return flags.withSession(options, func(session *host.Session) error {
		c.session = session
		if _, err := session.Call(c.cmd.Context(), "hello", fmt.Appendf(nil, `{"consent": %t}`, c.typed)); err != nil {
			return err
		}
		return talk(options)
	})
}

// chat is a conversation with the agent at a terminal.
type chat struct {
	cmd     *cobra.Command
	session *host.Session
	json    bool
	// saved is played in place of the model. saveAs names the first errand that can be saved.
	saved  *protocol.SavedRun
	saveAs string
	typed  bool          // stdin is a person
	lines  <-chan string // nil while stdin is not being read
	// question is the id of the one that the next line answers, or 0.
	question atomic.Int64
	deaf     atomic.Bool // stdin has ended, so that each is declined
}

func (c *chat) run(task string, converse bool) error {
	if converse || c.typed {
		c.lines = inputLines(c.cmd.InOrStdin())
	}
	if !converse {
		return c.ask(task)
	}
	if task == "" {
		task = c.nextTask()
	}
	if task == "" && !c.typed {
		return usageError("%s", tr(`нет задачи: schai-host ask "что сделать"`, `no task: schai-host ask "what to do"`))
	}
	for ; task != ""; task = c.nextTask() {
		err := c.ask(task)
		if err != nil && (!c.typed || c.cmd.Context().Err() != nil) {
			return err
		}
		if err != nil {
			report(c.cmd.ErrOrStderr(), err)
		}
	}
	return c.cmd.Context().Err()
}

// nextTask is "" when the conversation is over.
func (c *chat) nextTask() string {
	if c.typed {
		fmt.Fprint(c.cmd.ErrOrStderr(),
			tr("Ваш вопрос (пустая строка — выход): ", "Your question (an empty line ends): "))
	}
	for {
		select {
		case line, more := <-c.lines:
			if line != "" || c.typed || !more {
				return line
			}
		case <-c.cmd.Context().Done():
			return ""
		}
	}
}

// ask runs one errand, passing on what the person types meanwhile.
func (c *chat) ask(task string) error {
	done := make(chan error, 1)
	go func() { done <- c.answer(task) }()
	var instructions <-chan string
	if c.typed {
		instructions = c.lines
	}
	for {
		select {
		case err := <-done:
			return err
		case line, more := <-instructions:
			if !more {
				instructions = nil
				c.deaf.Store(true)
			}
			if err := c.hear(line); err != nil {
				warn(c.cmd, err.Error())
			}
		}
	}
}

// hear takes a line as the answer to an open question, or else as an instruction.
func (c *chat) hear(line string) (err error) {
	if id := c.question.Swap(0); id != 0 {
		_, err = c.session.Call(c.cmd.Context(), "answer", fmt.Appendf(nil, `{"id": %d, "allow": %t}`, id, isYes(line)))
	} else if line != "" {
		params, _ := json.Marshal(protocol.Text{Text: &line}) // Strings always encode.
		_, err = c.session.Call(c.cmd.Context(), "say", params)
	}
	return err
}

// isYes takes only the whole word.
func isYes(line string) bool {
	word := strings.ToLower(strings.TrimSpace(line))
	return word == "yes" || word == "да"
}

func (c *chat) answer(task string) error {
	params, _ := json.Marshal(protocol.AskParams{Task: task, Saved: c.saved}) // Strings always encode.
	result, err := c.session.Call(c.cmd.Context(), "ask", params)
	if err != nil {
		return err
	}
	answer := result.(host.Answer)
	if c.json {
		err = printJSON(c.cmd.OutOrStdout(), answer)
	} else {
		_, err = fmt.Fprintln(terminal{c.cmd.OutOrStdout()}, answer.Text)
		fmt.Fprintln(c.cmd.ErrOrStderr(),
			tr("(шагов: %d, токенов: %d)", "(steps: %d, tokens: %d)", answer.Steps, answer.Tokens))
	}
	if err == nil && answer.Ended != host.Answered && answer.Ended != host.HandedOver {
		return exitWith(exitFailed, nil)
	}
	if err == nil && c.saveAs != "" && (answer.Savable || !c.typed) {
		err = c.save()
		c.saveAs = ""
	}
	return err
}

// show prints a notification as it comes.
func (c *chat) show(_ string, params any) {
	stderr := terminal{c.cmd.ErrOrStderr()}
	switch note := params.(type) {
	case host.Step:
		switch {
		case c.json:
			_ = printJSON(c.cmd.OutOrStdout(), note) // Printing the answer meets the same failure.
		case note.Err != nil:
			fmt.Fprintf(stderr, "%2d. %s\n    %s: %s\n", note.Number, note.Summary, note.Err.Code, note.Err.Message)
		default:
			fmt.Fprintf(stderr, "%2d. %s\n", note.Number, note.Summary)
		}
	case protocol.RowNews:
		c.showRow(note)
	case actions.Question:
		c.question.Store(int64(note.ID))
		fmt.Fprint(stderr, tr("    %s: %s\n    Разрешить? Наберите «да» или «нет»: ",
			"    %s: %s\n    Allow it? Type yes or no: ", note.Site, note.Text))
		if c.deaf.Load() {
			_ = c.hear("")
		}
	case actions.QuestionEnded:
		c.question.CompareAndSwap(int64(note.ID), 0)
	case actions.Handoff:
		// The whole address is for the person's eyes, never for a log.
		if note.Rule == string(policy.Bank) && note.Method == http.MethodGet && isTerminal(c.cmd.ErrOrStderr()) {
			fmt.Fprintln(stderr, tr("    Дальше только вы сами: %s", "    From here it is up to you: %s", note.URL))
		}
	}
}

// inputLines delivers the lines of in, trimmed, until it ends.
func inputLines(in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for reader, err := bufio.NewReader(in), error(nil); err == nil; {
			var line string
			line, err = reader.ReadString('\n')
			lines <- strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		}
	}()
	return lines
}
