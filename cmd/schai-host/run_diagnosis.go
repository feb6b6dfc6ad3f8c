package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/private"
)

// diagnosis is what may explain a step that has failed.
type diagnosis struct {
	Troubles   []placedTrouble `json:"troubles,omitempty"`
	Screenshot string          `json:"screenshot,omitempty"`
	// noScreenshot says why there is none, if one was wanted.
	noScreenshot error
}

// placedTrouble is a trouble, and the line that was being played when it last happened.
type placedTrouble struct {
	actions.Trouble
	// File is given if it is not that of the step that has failed.
	File string `json:"file,omitempty"`
	Line int    `json:"line"`
}

// begunStep is where a step is written, and when it began.
type begunStep struct {
	source string
	line   int
	at     time.Time
}

func (r *runner) diagnose(ctx context.Context) (d diagnosis) {
	if r.shoot == nil || ctx.Err() != nil {
		return d
	}
	d.Screenshot, d.noScreenshot = r.shoot(ctx, r.session) // first, since its reading may learn more secrets
	for _, trouble := range r.session.Troubles() {
		placed := placedTrouble{Trouble: trouble}
		for _, step := range r.begun {
			if !step.at.After(trouble.At) {
				placed.File, placed.Line = step.source, step.line
			}
		}
		if placed.File == r.begun[len(r.begun)-1].source {
			placed.File = ""
		}
		d.Troubles = append(d.Troubles, placed)
	}
	return d
}

// String gives lines that go under the step's error. It is empty if there is nothing to add.
func (d diagnosis) String() string {
	var text strings.Builder
	for _, t := range d.Troubles {
		kind := tr("ошибка на странице", "page error")
		if t.Kind == "request" {
			kind = tr("запрос не удался", "failed request")
		}
		if t.File != "" {
			kind += ", " + t.File
		}
		fmt.Fprintf(&text, "\n  %s, %s: %s", kind, tr("строка %d", "line %d", t.Line), t.Text)
		if t.Times > 1 {
			fmt.Fprintf(&text, " ×%d", t.Times)
		}
	}
	if d.Screenshot != "" {
		text.WriteString("\n  " + tr("снимок экрана: %s", "screenshot: %s", d.Screenshot))
	} else if d.noScreenshot != nil {
		text.WriteString("\n  " + tr("снимка экрана нет: %v", "no screenshot: %v", d.noScreenshot))
	}
	return text.String()
}

// screenshots keeps those of one run in a folder, or with none keeps nothing.
type screenshots struct {
	dir   string
	paths []string
}

// keep saves a picture of the tab under the script's name, in place of an earlier run's, and returns its path.
func (s *screenshots) keep(ctx context.Context, session *host.Session, script string) (string, error) {
	if s.dir == "" {
		return "", nil
	}
	picture, err := session.Screenshot(ctx)
	if err != nil {
		return "", err
	}
	name := strings.TrimSuffix(filepath.Base(script), filepath.Ext(script)) + "-failed"
	path := filepath.Join(s.dir, name+".png")
	for n := 2; slices.Contains(s.paths, path); n++ {
		path = filepath.Join(s.dir, fmt.Sprintf("%s-%d.png", name, n))
	}
	s.paths = append(s.paths, path)
	if err := os.MkdirAll(s.dir, 0o755); err != nil {
		return "", err
	}
	if err := private.Export(path, picture); err != nil {
		return "", err
	}
	return path, nil
}
